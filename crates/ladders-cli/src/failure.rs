//! Why a command did not do its job.

use std::io;

use ladders::{Code, Diagnostic, Setting, Severity, parse};

use crate::Status;
use crate::output::{ERROR, complain, diagnose, remark};

pub(crate) enum Failure {
    /// What the library found.
    Faults(Vec<Diagnostic>),
    /// What only a command line can get wrong.
    Usage { cause: String, cure: String },
    /// Why the one submission could not be marked, in whole sentences.
    NotMarked(String),
    /// Standard output could not be written.
    Output(io::Error),
    /// The control was cancelled while input was awaited.
    Interrupted,
    /// The answer, which has been printed, is no.
    No,
}

impl Failure {
    pub(crate) fn usage(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self::Usage { cause: cause.into(), cure: cure.into() }
    }

    pub(crate) fn report(self) -> Status {
        match self {
            Self::Faults(diagnostics) => {
                diagnose(&diagnostics);
                if diagnostics.iter().all(|fault| fault.code == Code::Impossible) {
                    return Status::No;
                }
            }
            Self::No => return Status::No,
            Self::Usage { cause, cure } => complain(Severity::Error, &cause, None, Some(&cure)),
            Self::NotMarked(reason) => remark(&format!("{ERROR}Not marked:{ERROR:#} {reason}")),
            Self::Interrupted => return Status::Interrupted,
            // The reader has seen all that it wanted, as `head` does.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Done;
            }
            Self::Output(cause) if cause.kind() == io::ErrorKind::Interrupted => {
                return Status::Interrupted;
            }
            Self::Output(cause) => {
                let cause = format!("cannot write to standard output: {cause}");
                complain(Severity::Error, &cause, None, Some("send it somewhere else"));
            }
        }
        Status::BadInput
    }
}

impl From<ladders::Error> for Failure {
    fn from(error: ladders::Error) -> Self {
        Self::Faults(error.diagnostics().to_vec())
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self::Faults(vec![fault])
    }
}

impl From<ladders_grade::Error> for Failure {
    fn from(error: ladders_grade::Error) -> Self {
        Self::usage(error.cause, error.cure)
    }
}

/// Gathers the faults of a command line, so that they are reported together.
#[derive(Default)]
pub(crate) struct Faults(Vec<Diagnostic>);

impl Faults {
    /// The value, or `None` after noting why there is none.
    pub(crate) fn keep<T>(&mut self, result: Result<T, ladders::Error>) -> Option<T> {
        result.map_err(|error| self.0.extend_from_slice(error.diagnostics())).ok()
    }

    /// A flag's value, if it was given and can be read.
    pub(crate) fn read<T>(
        &mut self,
        flag: &Option<String>,
        parse: impl FnOnce(&str) -> Result<T, ladders::Error>,
    ) -> Option<T> {
        self.keep(parse(flag.as_deref()?))
    }

    /// The same for a whole number from 0.
    pub(crate) fn count(&mut self, flag: &Option<String>, setting: Setting) -> Option<u64> {
        self.read(flag, |text| parse::count(text, setting))
    }

    /// The items of a flag that may be repeated, as far as they can be read.
    pub(crate) fn read_all<T>(
        &mut self,
        lists: &[String],
        parse: impl Fn(&str) -> Result<Vec<T>, ladders::Error>,
    ) -> Vec<T> {
        lists.iter().filter_map(|list| self.keep(parse(list))).flatten().collect()
    }

    /// The faults, if there are any, or else the value.
    pub(crate) fn or<T>(self, value: Option<T>) -> Result<T, Failure> {
        value.filter(|_| self.0.is_empty()).ok_or(Failure::Faults(self.0))
    }
}

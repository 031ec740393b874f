//! Why a command did not do its job.

use std::error::Error;
use std::io;

use ladders::{Code, Diagnostic, Severity};

use crate::Status;
use crate::output::{ERROR, complain, diagnose, remark};

pub(crate) enum Failure {
    /// What the library found.
    Faults(Vec<Diagnostic>),
    /// What the parser has to say, which may be the help.
    Parser(clap::Error),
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

    pub(crate) fn may_be_a_slip(&self) -> bool {
        match self {
            Self::Parser(usage) => usage.use_stderr(),
            other => matches!(other, Self::Faults(_)),
        }
    }

    pub(crate) fn report(self) -> Status {
        match self {
            Self::Faults(diagnostics) => {
                diagnose(&diagnostics);
                if diagnostics.iter().all(|fault| fault.code == Code::Impossible) {
                    return Status::No;
                }
            }
            Self::Parser(usage) => {
                // There is nowhere left to report a failure to print.
                let _ = usage.print();
                if !usage.use_stderr() {
                    return Status::Done;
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

impl From<clap::Error> for Failure {
    fn from(usage: clap::Error) -> Self {
        match usage.source().and_then(|cause| cause.downcast_ref::<ladders::Error>()) {
            Some(error) => error.clone().into(),
            None => Self::Parser(usage),
        }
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

//! Gathers diagnostics, so that all faults are reported together.

use std::collections::BTreeMap;

use super::{Code, Diagnostic, Error, Severity};
use crate::diagnostic::words::grouped;

#[derive(Default)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    counts: BTreeMap<(Severity, Code), u64>,
    /// For the index of one that is kept, how many more it stands for.
    repeats: BTreeMap<usize, u64>,
}

impl Findings {
    /// A board with a million like faults is best described by a few and their number.
    const KEPT_OF_A_KIND: u64 = 20;

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(diagnostic, |diagnostic| diagnostic);
    }

    /// Like `push`, but first lets `finish` do costly work on a diagnostic that will be kept.
    pub(crate) fn push_with(
        &mut self,
        diagnostic: Diagnostic,
        finish: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        let count = self.counts.entry((diagnostic.severity, diagnostic.code)).or_default();
        *count += 1;
        if *count <= Self::KEPT_OF_A_KIND {
            self.kept.push(finish(diagnostic));
        }
    }

    /// Whether this has been said already. Errors that have one cure are taken to have one cause.
    #[cfg(feature = "formats")]
    pub(crate) fn count_repeat(&mut self, new: &Diagnostic) -> bool {
        let is_error = new.severity == Severity::Error;
        let is_like = |old: &Diagnostic| {
            (old.severity, old.code, &old.cure) == (new.severity, new.code, &new.cure)
                && (is_error || old.message == new.message)
        };
        let found = self.kept.iter().position(is_like);
        if let Some(index) = found.filter(|_| is_error) {
            *self.repeats.entry(index).or_default() += 1;
        }
        found.is_some()
    }

    /// How many errors there have been.
    pub(crate) fn errors(&self) -> u64 {
        self.counts
            .iter()
            .filter(|((severity, _), _)| *severity == Severity::Error)
            .map(|(_, count)| count)
            .sum()
    }

    /// The value, or `None` after noting why there is none.
    pub(crate) fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    /// The warnings, or an error if anything worse was found.
    pub(crate) fn into_warnings(mut self) -> Result<Vec<Diagnostic>, Error> {
        for (&(severity, code), &count) in &self.counts {
            if count > Self::KEPT_OF_A_KIND {
                let last = self.kept.iter().rposition(|d| (d.severity, d.code) == (severity, code));
                if let Some(last) = last {
                    *self.repeats.entry(last).or_default() += count - Self::KEPT_OF_A_KIND;
                }
            }
        }
        for (index, more) in self.repeats {
            self.kept[index].message += &format!(" (and {} more like it)", grouped(more));
        }
        if self.kept.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
            return Err(Error(self.kept));
        }
        Ok(self.kept)
    }
}

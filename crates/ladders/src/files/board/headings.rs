//! Headings such as `Ladders`, which give the jumps below them their kind.

use crate::files::names::Kind;
use crate::files::reading::{Reading, several_boards};

#[derive(Default)]
pub(super) struct Headings {
    /// The column of each kind in the latest heading.
    kinds: Vec<(usize, Option<Kind>)>,
    /// The kinds that have had a heading, with how many jumps there were before it.
    earlier: Vec<(Kind, usize)>,
}

impl Headings {
    /// For a sheet whose name may give a kind.
    pub(super) fn under(kind: Option<Kind>) -> Self {
        Self { kinds: vec![(0, kind)], earlier: Vec::new() }
    }

    pub(super) fn kind_above(&self, column: usize) -> Option<Kind> {
        let heading = self.kinds.iter().rfind(|&&(its, _)| its <= column).or(self.kinds.first());
        heading.and_then(|&(_, kind)| kind)
    }

    pub(super) fn read(
        &mut self,
        reading: &mut Reading,
        kinds: Vec<(usize, Option<Kind>)>,
        at: usize,
    ) {
        let jumps = reading.jumps().len();
        for kind in kinds.iter().filter_map(|&(_, kind)| kind) {
            // A heading may come twice in a row, as in `Snakes: 2` and then `Snakes`.
            if self.earlier.iter().any(|&(earlier, before)| earlier == kind && before < jumps) {
                reading.report_once(at, several_boards("this heading comes a second time"));
            }
            let is_of_kind = |&(from, to): &(i64, i64)| (to > from) == (kind == Kind::Ladder);
            if self.earlier.is_empty() && reading.jumps().iter().any(is_of_kind) {
                reading.report_once(at, several_boards("such jumps stand above this heading too"));
            }
            self.earlier.retain(|&(earlier, _)| earlier != kind);
            self.earlier.push((kind, jumps));
        }
        self.kinds = kinds;
    }

    /// What follows has no kind.
    pub(super) fn end(&mut self) {
        self.kinds.clear();
    }
}

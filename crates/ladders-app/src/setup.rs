//! What the page is working on: a board file that may have faults, and who plays.

use std::collections::BTreeMap;

use ladders::{Draft, Entry, Error, Game, Seating, Setting, Unit};
use serde::Deserialize;

use super::refusal::{Fault, Refusal};

/// Squares beyond this many are too small to point at.
pub(super) const SQUARES: [f64; 2] = [1.0, 400.0];
/// There are this many colours of token.
const PLAYERS: [f64; 2] = [1.0, 8.0];
const SECONDS_PER_TURN: [f64; 2] = [1.0, 3_600.0];

#[derive(Deserialize)]
pub(super) struct Setup {
    board: Board,
    pub players: u64,
    pub seconds_per_turn: f64,
}

#[derive(Deserialize)]
struct Board {
    name: Option<String>,
    size: i64,
    jumps: Vec<(i64, i64)>,
    roll_again: Vec<i64>,
    miss_turn: Vec<i64>,
    labels: BTreeMap<i64, String>,
    rules: Rules,
}

#[derive(Deserialize)]
struct Rules {
    overshoot: String,
    die: String,
    start: i64,
    chains: String,
    again: String,
    third: String,
    enter: Option<i64>,
    capture: bool,
}

impl Setup {
    pub(super) fn game(&self) -> Result<Game, Refusal> {
        let mut unread = Vec::new();
        let draft = self.draft(&mut unread)?;
        Ok(unread.pop().map_or_else(|| draft.check(), Err)?)
    }

    /// The game without its faulty parts, which can be drawn while they are mended, and the errors.
    /// A setting that is past the page's limits is brought within them.
    pub(super) fn sound_part(&mut self) -> Result<(Game, Vec<Fault>), Refusal> {
        let past_limits =
            Vec::from_iter(self.limits().filter_map(Result::err).flat_map(|r| r.faults));
        let clamp = |value: f64, [least, most]: [f64; 2]| value.clamp(least, most);
        self.board.size = clamp(self.board.size as f64, SQUARES) as i64;
        self.players = clamp(self.players as f64, PLAYERS) as u64;
        self.seconds_per_turn = clamp(self.seconds_per_turn, SECONDS_PER_TURN);

        let mut errors = Vec::new();
        let mut draft = self.draft(&mut errors)?;
        let game = loop {
            let error = match draft.clone().check() {
                Ok(game) => break game,
                Err(error) => error,
            };
            let before = draft.clone();
            errors_of(&error)
                .filter_map(|fault| fault.entry)
                .for_each(|e| leave_out(&mut draft, e));
            // Each round deals with twenty faults of a kind, and only an odd request needs many.
            if draft == before || errors.len() == 50 {
                return Err(error.into());
            }
            errors.push(error);
        };
        let errors = errors.iter().flat_map(errors_of).map(Fault::from);
        Ok((game, past_limits.into_iter().chain(errors).collect()))
    }

    fn limits(&self) -> impl Iterator<Item = Result<(), Refusal>> + use<> {
        [
            Refusal::unless_within("size", self.board.size as f64, SQUARES),
            Refusal::unless_within("players", self.players as f64, PLAYERS),
            Refusal::unless_within("seconds_per_turn", self.seconds_per_turn, SECONDS_PER_TURN),
        ]
        .into_iter()
    }

    /// Minutes come from turns, so the page counts nothing else.
    pub(super) fn seating(&self) -> Seating {
        let mut seating = Seating::default();
        (seating.players, seating.count) = (Some(self.players), Some(Unit::Turns));
        seating
    }

    /// A rule that cannot be read is left at its default, and its error is added to `unread`.
    pub(super) fn draft(&self, unread: &mut Vec<Error>) -> Result<Draft, Refusal> {
        fn read<T: std::str::FromStr<Err = Error>>(
            word: &str,
            unread: &mut Vec<Error>,
        ) -> Option<T> {
            word.parse().map_err(|error| unread.push(error)).ok()
        }
        let (board, rules) = (&self.board, &self.board.rules);
        self.limits().try_for_each(|within| within)?;

        let mut draft = Draft::new(board.size, board.jumps.clone());
        draft.name = board.name.clone();
        (draft.roll_again, draft.miss_turn) = (board.roll_again.clone(), board.miss_turn.clone());
        draft.labels = board.labels.clone().into_iter().collect();
        let chosen = &mut draft.rules;
        (chosen.overshoot, chosen.die) = (read(&rules.overshoot, unread), read(&rules.die, unread));
        (chosen.chains, chosen.again) = (read(&rules.chains, unread), read(&rules.again, unread));
        (chosen.third, chosen.start) = (read(&rules.third, unread), Some(rules.start));
        (chosen.enter, chosen.capture) = (Some(rules.enter), Some(rules.capture));
        Ok(draft)
    }
}

fn errors_of(error: &Error) -> impl Iterator<Item = &ladders::Diagnostic> {
    error.diagnostics().iter().filter(|fault| fault.severity == ladders::Severity::Error)
}

fn leave_out(draft: &mut Draft, entry: Entry) {
    match entry {
        Entry::Jump(from, to) => draft.jumps.retain(|&jump| jump != (from, to)),
        Entry::Label(square) => draft.labels.retain(|label| label.0 != square),
        Entry::Mark(square) => {
            draft.roll_again.retain(|&marked| marked != square);
            draft.miss_turn.retain(|&marked| marked != square);
        }
        Entry::Setting(Setting::Start) => draft.rules.start = None,
        Entry::Setting(Setting::Enter) => draft.rules.enter = None,
        Entry::Setting(Setting::Third) => draft.rules.third = None,
        Entry::Setting(_) => (draft.rules.again, draft.rules.third) = (None, None),
        _ => {}
    }
}

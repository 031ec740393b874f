//! What the page is working on: a board file that may have faults, and who plays.

use ladders::draw::BoardOptions;
use ladders::shared::Rule;
use ladders::{Diagnostic, Draft, Entry, Error, Game, Seating, Setting, Severity, Unit};
use serde::Deserialize;

use crate::refusal::{Fault, Refusal};

/// Squares beyond this many are too small to point at.
pub(crate) const SQUARES: [f64; 2] = [1.0, 400.0];
/// There are this many colours of token.
const PLAYERS: [f64; 2] = [1.0, 8.0];
const SECONDS_PER_TURN: [f64; 2] = [1.0, 3_600.0];

#[derive(Deserialize)]
pub(crate) struct Setup {
    pub board: Draft,
    pub players: u64,
    pub seconds_per_turn: f64,
}

impl Setup {
    pub(crate) fn game(&self) -> Result<Game, Refusal> {
        Ok(self.draft()?.check()?)
    }

    /// The draft, if it is within the page's limits.
    pub(crate) fn draft(&self) -> Result<Draft, Refusal> {
        let faults = self.past_limits();
        if faults.is_empty() { Ok(self.board.clone()) } else { Err(faults.into()) }
    }

    /// The game without its faulty parts, which can be drawn while they are mended, and the errors.
    /// A setting that is past the page's limits is brought within them.
    pub(crate) fn sound_part(&mut self) -> Result<(Game, Vec<Fault>), Refusal> {
        let mut faults = self.past_limits();
        let clamp = |value: f64, [least, most]: [f64; 2]| value.clamp(least, most);
        self.board.size = Some(clamp(self.size(), SQUARES) as i64);
        self.players = clamp(self.players as f64, PLAYERS) as u64;
        self.seconds_per_turn = clamp(self.seconds_per_turn, SECONDS_PER_TURN);

        let mut draft = self.board.clone();
        // Each round deals with twenty faults of a kind, and only an odd request needs many.
        for round in 0..50 {
            let error = match draft.clone().check() {
                Ok(game) => return Ok((game, faults)),
                Err(error) => error,
            };
            for fault in errors_of(&error) {
                // A rule that fails only later does so because another was left out.
                if round == 0 || !matches!(fault.entry, Some(Entry::Setting(_))) {
                    faults.push(fault.into());
                }
                leave_out(&mut draft, fault.entry)?;
            }
        }
        Ok((draft.check()?, faults))
    }

    fn size(&self) -> f64 {
        self.board.size.unwrap_or(0) as f64
    }

    fn past_limits(&self) -> Vec<Fault> {
        let checks = [
            Refusal::unless_within("size", self.size(), SQUARES),
            Refusal::unless_within("players", self.players as f64, PLAYERS),
            Refusal::unless_within("seconds_per_turn", self.seconds_per_turn, SECONDS_PER_TURN),
        ];
        checks.into_iter().filter_map(Result::err).flat_map(|refusal| refusal.faults).collect()
    }

    /// Minutes come from turns, so the page counts nothing else.
    pub(crate) fn seating(&self) -> Seating {
        let mut seating = Seating::default();
        seating.players = Some(self.players);
        seating.count = Some(Unit::Turns);
        seating
    }

    pub(crate) fn drawing(&self, heat: Option<&str>) -> Result<BoardOptions, Error> {
        let mut options = BoardOptions::default();
        options.players = Some(self.players);
        options.seconds_per_turn = Some(self.seconds_per_turn);
        options.heat = heat.map(str::parse).transpose()?;
        Ok(options)
    }
}

fn errors_of(error: &Error) -> impl Iterator<Item = &Diagnostic> {
    error.diagnostics().iter().filter(|fault| fault.severity == Severity::Error)
}

fn leave_out(draft: &mut Draft, entry: Option<Entry>) -> Result<(), Error> {
    match entry {
        Some(Entry::Jump(from, to)) => draft.jumps.retain(|&jump| jump != (from, to)),
        Some(Entry::Label(square)) => draft.labels.retain(|label| label.square != Some(square)),
        // A faulty card is one of many, whose places would shift.
        Some(Entry::Card(_)) => draft.questions.clear(),
        Some(Entry::Mark(square)) => {
            draft.roll_again.retain(|&marked| marked != square);
            draft.miss_turn.retain(|&marked| marked != square);
        }
        Some(Entry::Setting(Setting::Columns)) => {
            draft.print.get_or_insert_default().columns = None
        }
        Some(Entry::Setting(setting)) => {
            if let Some(rule) = Rule::named(setting.name()) {
                rule.set(&mut draft.rules, &rule.default())?;
            }
        }
        _ => {}
    }
    Ok(())
}

//! The checked job: which jumps to place, where they may go, and how a board is judged.

use super::looks;
use super::options::{DesignOptions, Target};
use crate::design::candidates::Trials;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::lengths::Shares;
use crate::game::{Game, Grid, Jump};
use crate::runtime::{Control, limits};
use crate::solve::{MeanStatus, solve_seating_quickly};
use crate::step::Seating;

/// A jump that is to be placed for its looks.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub is_ladder: bool,
    pub wanted_rows: f64,
}

pub(super) struct Brief<'a> {
    pub base: &'a Game,
    pub grid: Grid,
    pub target: Target,
    pub trials: Trials,
    /// `None` for a jump of any kind and shape.
    pub slots: Vec<Option<Slot>>,
}

/// Jumps to add, one for each slot, and what the solver says of them.
#[derive(Clone)]
pub(super) struct Candidate {
    pub jumps: Vec<Jump>,
    pub mean: f64,
    /// See [`Target::miss`].
    pub miss: f64,
}

impl<'a> Brief<'a> {
    pub(super) fn new(
        base: &'a Game,
        options: &DesignOptions,
        target: Target,
        seating: &Seating,
    ) -> Result<Self, Error> {
        let (board, grid) = (&base.board, Grid::new(base.board.size, options.columns)?);
        let mut this =
            Self { base, grid, target, trials: Trials::new(base, seating), slots: Vec::new() };
        // Words will move to whatever squares stay free, and so need as many.
        let open = (1..board.size).filter(|&square| this.is_open(square)).count();
        let room = open.saturating_sub(base.worded.len()) as u64 / 2;
        if let Some(most) = options.any {
            // These jumps may share their ends, unless words need the squares.
            this.slots = vec![
                None;
                most.min(if base.worded.is_empty() { board.size.into() } else { room })
                    as usize
            ];
            return Ok(this);
        }

        let usual = (u64::from(board.size) + 6) / 12;
        let more = |has: usize| usual.saturating_sub(has as u64).max(1);
        let ladders =
            options.ladders.unwrap_or_else(|| more(board.ladders().count()).min((room / 2).max(1)));
        let snakes = options.snakes.unwrap_or_else(|| {
            more(board.snakes().count()).min(room.saturating_sub(ladders).max(1))
        });
        let jumps = ladders.saturating_add(snakes);
        if jumps > 0 && grid.rows() < 2 {
            let fault = Diagnostic::error(
                Code::Impossible,
                "a jump must leave its row, but the board has only one",
            );
            return Err(fault
                .cure_by(Setting::Columns, "choose fewer columns, or a larger board")
                .into());
        } else if jumps > room {
            let beside = if base.worded.is_empty() {
                String::new()
            } else {
                format!(" beside {}", counted(base.worded.len() as u64, "word"))
            };
            let message = format!(
                "the board has no room for {} and {}{beside}",
                counted(ladders, "more ladder"),
                counted(snakes, "more snake")
            );
            let enough = jumps
                .saturating_mul(2)
                .saturating_add(u64::from(board.size) + base.worded.len() as u64)
                - open as u64;
            let cure =
                format!("do with fewer, or give the board at least {}", counted(enough, "square"));
            return Err(Diagnostic::error(Code::Impossible, message)
                .cure_by(Setting::Size, cure)
                .into());
        }
        for (is_ladder, count) in [(true, ladders as usize), (false, snakes as usize)] {
            this.slots.extend((0..count).map(|place| {
                Some(Slot { is_ladder, wanted_rows: looks::wanted_rows(grid, place, count) })
            }));
        }
        Ok(this)
    }

    /// Whether a square has nothing on it that a good-looking jump must keep off.
    fn is_open(&self, square: u32) -> bool {
        let board = &self.base.board;
        let is_marked = board.roll_again.contains(&square) || board.miss_turn.contains(&square);
        (self.base.rules.start + 1..board.size).contains(&square)
            && !is_marked
            && board.jumps.iter().all(|jump| jump.from != square && jump.to != square)
    }

    /// The board's own jumps, and those that are placed in other slots.
    fn others<'b>(&'b self, jumps: &'b [Jump], slot: usize) -> impl Iterator<Item = Jump> {
        let placed = jumps.iter().enumerate().filter(move |&(other, _)| other != slot);
        placed.map(|(_, jump)| jump).chain(&self.base.board.jumps).copied()
    }

    pub(super) fn allows(&self, jumps: &[Jump], slot: usize, jump: Jump) -> bool {
        let (Jump { from, to }, size) = (jump, self.base.board.size);
        let makes_no_chain =
            |other: Jump| other.from != from && other.from != to && other.to != from;
        match self.slots[slot] {
            None => {
                from != to
                    && (1..size).contains(&from)
                    && (1..=size).contains(&to)
                    && self.others(jumps, slot).all(makes_no_chain)
            }
            Some(Slot { is_ladder, .. }) => {
                jump.is_ladder() == is_ladder
                    && looks::is_shapely(self.grid, jump)
                    && self.others(jumps, slot).all(|other| makes_no_chain(other) && other.to != to)
                    && self.is_open(from)
                    && self.is_open(to)
            }
        }
    }

    /// What a jump in a slot adds to how bad the board looks.
    pub(super) fn flaw(&self, jumps: &[Jump], slot: usize, jump: Jump) -> f64 {
        let Some(Slot { wanted_rows, .. }) = self.slots[slot] else { return 0.0 };
        let has_label = |square: &&u32| {
            self.base.board.labels.contains_key(square) && !self.base.worded.contains(square)
        };
        let hidden_labels = [jump.from, jump.to].iter().filter(has_label).count() as f64;
        let shared: f64 =
            self.others(jumps, slot).map(|other| looks::shared_flaw(self.grid, jump, other)).sum();
        looks::own_flaw(self.grid, jump, wanted_rows) + shared + 6.0 * hidden_labels
    }

    /// Whether neither kind of jump is more than twice as many as the other.
    pub(super) fn is_balanced(&self) -> bool {
        let ladders = self.slots.iter().flatten().filter(|slot| slot.is_ladder).count();
        let snakes = self.slots.iter().flatten().count() - ladders;
        ladders.max(snakes) <= 2 * ladders.min(snakes)
    }

    /// `None` if it misses by the `worst` or more, if a token could be trapped, or if the game is too
    /// long to solve.
    pub(super) fn judge(&self, jumps: &[Jump], worst: f64) -> Option<Candidate> {
        let game = self.trials.with(jumps).ok()?;
        let solution = self
            .trials
            .solve(&game)
            .ok()
            .filter(|solution| solution.mean_status == MeanStatus::Ok)?;
        let (mean, std_dev) = solution.mean.zip(solution.std_dev)?;
        let mut miss = self.target.miss(mean, None);
        // By Cantelli's inequality nine in ten are within three deviations, which saves the distribution.
        if miss < worst && self.target.max_p90.is_some_and(|most| mean + 3.0 * std_dev > most) {
            let solved = solve_seating_quickly(
                &game,
                self.trials.seating(),
                Control::new().meter(limits::QUICK_WORK),
            );
            miss = self
                .target
                .miss(mean, Shares::of(solved.distribution?.into_iter(), 1.0).quantile(0.9));
        }
        (miss < worst).then(|| Candidate { jumps: jumps.to_vec(), mean, miss })
    }
}

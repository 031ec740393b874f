//! The search problem: which jumps to place, where they may go, and how a board is judged.

use super::candidates::{CandidateSolver, Length, Sifted};
use super::looks;
use super::options::{DesignOptions, Target};
use super::size::jumps_for_questions;
use crate::chain::Transitions;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::{Game, Grid, Jump, Quiz};
use crate::runtime::Control;
use crate::step::{Seating, Token};

/// A jump that is to be placed for its looks.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub is_ladder: bool,
    pub wanted_rows: f64,
}

#[derive(Clone)]
pub(super) struct Problem<'a> {
    pub base: &'a Game,
    pub grid: Grid,
    pub target: Target,
    pub solver: CandidateSolver,
    /// One for each jump to place. They are all `None` if jumps may be of any kind and shape.
    pub slots: Vec<Option<Slot>>,
    /// The board's own jumps that no token can take.
    idle_jumps: Vec<Jump>,
}

/// Jumps to add, one for each slot, and what the solver says of them.
#[derive(Clone)]
pub(super) struct Candidate {
    pub jumps: Vec<Jump>,
    pub length: Length,
    /// See [`Target::miss`].
    pub miss: f64,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        base: &'a Game,
        options: &DesignOptions,
        target: Target,
        seating: &Seating,
    ) -> Result<Self, Error> {
        let board = &base.board;
        let grid = board.grid(options.columns)?;
        let mut solver = CandidateSolver::new(base, seating, options.columns)?;
        solver.lays_question_marks = base.deals_cards();
        let idle_jumps = idle_jumps(base)?;
        let mut this = Self { base, grid, target, solver, slots: Vec::new(), idle_jumps };
        let size = u64::from(board.size);
        let open = (1..board.size).filter(|&square| this.is_open(square)).count() as u64;
        // Words will move to whatever squares are left, and do best where no jump begins.
        let words = base.worded.len() as u64;
        let roomy = (open / 2).min(open.saturating_sub(words));
        // A question where a jump begins is asked only if the jump asks it.
        let asks = |kind| base.rules.quiz.contains(&kind);
        let all_jumps_ask = asks(Quiz::Ladders) && asks(Quiz::Snakes);
        let words_need_squares = asks(Quiz::Labels) && !all_jumps_ask;
        let room = if words_need_squares { roomy } else { open / 2 };
        if let Some(most) = options.any {
            // These jumps may share their ends, unless words need the squares.
            let room = if words == 0 { size } else { roomy };
            this.slots = vec![None; most.min(room) as usize];
            return Ok(this);
        }

        // By default there is one of each kind for every twelve squares, or one for each question, as far as
        // there is room.
        let for_questions = jumps_for_questions(base);
        let [wanted_ladders, wanted_snakes] = for_questions.map(|it| it.max((size + 6) / 12));
        let usual =
            |wanted: u64, has: usize, room| wanted.saturating_sub(has as u64).min(room).max(1);
        let usual_room = if for_questions == [0, 0] { roomy } else { open / 2 };
        let for_ladders = usual_room * wanted_ladders / (wanted_ladders + wanted_snakes).max(1);
        let ladders =
            options.ladders.unwrap_or(usual(wanted_ladders, board.ladders().count(), for_ladders));
        let room_left = usual_room.saturating_sub(ladders);
        let snakes =
            options.snakes.unwrap_or(usual(wanted_snakes, board.snakes().count(), room_left));
        let jumps = ladders.saturating_add(snakes);
        if jumps > 0 && grid.rows() < 2 {
            let message = "a jump must leave its row, but the board has only one";
            let cure = "choose fewer columns, or a larger board";
            let fault = Diagnostic::error(Code::Impossible, message);
            return Err(fault.cure_by(Setting::Columns, cure).into());
        }
        if jumps > room {
            let ladders = counted(ladders, "more ladder");
            let snakes = counted(snakes, "more snake");
            let mut message = format!("the board has no room for {ladders} and {snakes}");
            let mut needed = jumps.saturating_mul(2);
            if words > 0 && words_need_squares {
                message += &format!(" beside {}", counted(words, "question"));
                needed = needed.max(jumps.saturating_add(words));
            }
            let enough = needed.saturating_add(size) - open;
            let cure =
                format!("do with fewer, or give the board at least {}", counted(enough, "square"));
            let fault = Diagnostic::error(Code::Impossible, message);
            return Err(fault.cure_by(Setting::Size, cure).into());
        }
        this.set_counts(ladders as usize, snakes as usize);
        Ok(this)
    }

    pub(super) fn set_counts(&mut self, ladders: usize, snakes: usize) {
        self.slots.clear();
        for (is_ladder, count) in [(true, ladders), (false, snakes)] {
            for place in 0..count {
                let wanted_rows = looks::wanted_rows(self.grid, place, count);
                self.slots.push(Some(Slot { is_ladder, wanted_rows }));
            }
        }
    }

    /// The same problem for tokens that are not tied.
    pub(super) fn stand_in(&self) -> Self {
        Self { solver: self.solver.stand_in(), ..self.clone() }
    }

    pub(super) fn takes_any_jumps(&self) -> bool {
        self.slots.first().is_some_and(Option::is_none)
    }

    pub(super) fn new_ladders(&self) -> usize {
        self.slots.iter().flatten().filter(|slot| slot.is_ladder).count()
    }

    pub(super) fn new_snakes(&self) -> usize {
        self.slots.iter().flatten().filter(|slot| !slot.is_ladder).count()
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
        let Jump { from, to } = jump;
        let size = self.base.board.size;
        let makes_no_chain =
            |other: Jump| other.from != from && other.from != to && other.to != from;
        match self.slots[slot] {
            None => {
                from != to
                    && (1..size).contains(&from)
                    && (1..=size).contains(&to)
                    && self.others(jumps, slot).all(makes_no_chain)
                    && !self.silences_question(jump)
            }
            Some(Slot { is_ladder, .. }) => {
                jump.is_ladder() == is_ladder
                    && looks::is_well_shaped(self.grid, jump)
                    && self.others(jumps, slot).all(|other| makes_no_chain(other) && other.to != to)
                    && self.is_open(from)
                    && !self.silences_question(jump)
                    && self.is_open(to)
            }
        }
    }

    /// Whether a square has a label that stays there, whatever jumps are added.
    fn has_own_label(&self, square: u32) -> bool {
        self.base.board.labels.contains_key(&square) && !self.base.worded.contains(&square)
    }

    fn silences_question(&self, jump: Jump) -> bool {
        let quiz = &self.base.rules.quiz;
        quiz.contains(&Quiz::Labels)
            && !quiz.contains(&Quiz::on(jump))
            && self.has_own_label(jump.from)
    }

    /// What a jump in a slot adds to how bad the board looks.
    pub(super) fn ugliness(&self, jumps: &[Jump], slot: usize, jump: Jump) -> f64 {
        let Some(Slot { wanted_rows, .. }) = self.slots[slot] else { return 0.0 };
        let has_label = |&&square: &&u32| self.has_own_label(square);
        let hidden_labels = [jump.from, jump.to].iter().filter(has_label).count() as f64;
        let others = self.others(jumps, slot);
        let shared: f64 = others.map(|other| looks::shared_ugliness(self.grid, jump, other)).sum();
        looks::own_ugliness(self.grid, jump, wanted_rows) + shared + 6.0 * hidden_labels
    }

    /// Whether neither kind of jump is more than twice as many as the other.
    pub(super) fn is_balanced(&self) -> bool {
        self.new_ladders() <= 2 * self.new_snakes() && self.new_snakes() <= 2 * self.new_ladders()
    }

    /// Solves the board with these jumps. `None` if it misses by the `worst` or more, if a token could
    /// be trapped, if a jump would be there only for show, or if the game is too long to solve.
    pub(super) fn evaluate(&self, jumps: &[Jump], worst: f64) -> Option<Candidate> {
        let game = self.solver.with(jumps)?;
        let (length, miss) = if self.solver.are_tied {
            let solution = self.solver.measure(&game).ok()?;
            let length = Length { mean: solution.sure_mean()?, p90: solution.quantile(0.9) };
            (length, self.target.allowing_for(solution.std_error).miss(length.mean, length.p90))
        } else {
            let Sifted::Lasts(length) = self.solver.sift(&game, Some(self.target)) else {
                return None;
            };
            (length, self.target.miss(length.mean, length.p90))
        };
        let will_do = miss < worst && (self.takes_any_jumps() || self.uses_every_jump(&game));
        will_do.then(|| Candidate { jumps: jumps.to_vec(), length, miss })
    }

    /// Whether tokens can take every jump, but for those that were idle before.
    fn uses_every_jump(&self, game: &Game) -> bool {
        idle_jumps(game).is_ok_and(|idle| idle.iter().all(|jump| self.idle_jumps.contains(jump)))
    }
}

/// The jumps that no token from the start can take.
fn idle_jumps(game: &Game) -> Result<Vec<Jump>, Error> {
    Ok(Transitions::new(game, [Token::on(game.rules.start)], &Control::new())?.idle_jumps())
}

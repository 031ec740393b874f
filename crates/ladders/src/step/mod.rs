//! What one roll does to one token under the house rules, and to its player's turn.

mod movement;
mod players;
mod position;

pub(crate) use self::movement::{Motion, Path, advance};
pub(crate) use self::players::Players;
pub use self::players::Seating;
pub(crate) use self::position::{Position, Seat, SideEffect, Win};
use crate::game::die::{Die, Outcome, Throw};
use crate::game::{Again, Chains, Game, Jump, Quiz, Rules, Third};

/// All that the rules in force need to know about a token. What they do not need is as it would
/// be between turns, so that tokens with the same future are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Token {
    pub square: u32,
    /// How many rolls in a row have earned another.
    streak: u8,
    /// Where the turn began.
    turn_start: u32,
}

impl Token {
    /// A token between turns.
    pub(crate) fn on(square: u32) -> Self {
        Self { square, streak: 0, turn_start: square }
    }
}

/// What follows a roll. Its value is the number of turns that the roll uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterRoll {
    RollAgain = 0,
    TurnOver = 1,
    MissTurn = 2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub motion: Motion,
    pub token: Token,
    pub after_roll: AfterRoll,
    /// Whether the rule `third` acted.
    pub third: bool,
    /// The kind of question that was asked where the token landed.
    pub question: Option<Quiz>,
}

/// What the simulator and the solver must know of a game's rules, to choose their methods.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    /// Whether a turn can have several rolls, or none.
    pub uneven_turns: bool,
    /// Whether a [`Token`] in the middle of a turn is more than its square.
    pub memory: bool,
    /// Whether doubles differ from other ways to make their total.
    pub doubles: bool,
    /// Whether one token can change what becomes of another.
    pub interaction: bool,
    /// Whether answers matter, as well as the die.
    pub answers: bool,
}

impl Game {
    pub(crate) fn needs(&self) -> Needs {
        // Every field is named, so that a new rule does not compile until it is weighed here.
        let Rules {
            overshoot: _,
            die: _,
            start: _,
            chains: _,
            again,
            third,
            enter: _,
            capture,
            jump_after_bounce: _,
            ref quiz,
            success: _,
        } = self.rules;
        let has_marks = !self.board.roll_again.is_empty() || !self.board.miss_turn.is_empty();
        Needs {
            uneven_turns: again != Again::None || has_marks,
            memory: third != Third::Allow,
            doubles: again == Again::Doubles,
            interaction: capture,
            answers: !quiz.is_empty(),
        }
    }

    /// All that chance can do in one step. In a quiz, each of the die's outcomes comes with a wrong
    /// answer and then with a right one, but for an answer that has no chance.
    pub(crate) fn outcomes(&self) -> Vec<Outcome> {
        self.outcomes_of(&self.rules.die)
    }

    /// The same for any die. [`Self::answers`] times its denominator must fit 64 bits.
    pub(crate) fn outcomes_of(&self, die: &Die) -> Vec<Outcome> {
        let (right, all) = self.answers();
        let with_answers = |Outcome { throw, weight }| {
            [(false, all - right), (true, right)].map(|(is_right, share)| Outcome {
                throw: Throw { is_right, ..throw },
                weight: weight * share,
            })
        };
        let outcomes = die.outcomes(self.needs().doubles).into_iter().flat_map(with_answers);
        outcomes.filter(|outcome| outcome.weight > 0).collect()
    }

    /// The chance of a right answer, as (numerator, denominator). Without a quiz it is 1.
    pub(crate) fn answers(&self) -> (u64, u64) {
        if self.needs().answers { self.rules.success.fraction() } else { (1, 1) }
    }

    /// Whether there are no extra rolls and no missed turns.
    pub fn every_roll_is_a_turn(&self) -> bool {
        !self.needs().uneven_turns
    }

    #[inline(always)]
    pub(crate) fn step(&self, token: Token, throw: Throw) -> Step {
        let board = &self.board;
        let rules = &self.rules;
        let earns_another = match rules.again {
            Again::None => false,
            Again::Highest => throw.total == rules.die.highest(),
            Again::Doubles => throw.doubles,
        };
        let third = earns_another && token.streak == 2;
        let waits = token.square == rules.start
            && !rules.enter.is_empty()
            && rules.enter.binary_search(&throw.total).is_err();
        let mut motion = match rules.third {
            Third::Cancel if third => Motion::rest(Path::Placed, token.turn_start),
            Third::Restart if third => Motion::rest(Path::Placed, rules.start),
            _ if waits => Motion::rest(Path::Waiting, token.square),
            _ => advance(board.size, rules.overshoot, token.square, throw.total, |landed| {
                self.track[landed as usize]
            }),
        };
        if motion.path == Path::Bounced && !rules.jump_after_bounce {
            motion.to = motion.landed;
        }
        let question = self.question(motion);
        match (question, throw.is_right) {
            (Some(Quiz::Ladders), false) | (Some(Quiz::Snakes), true) => motion.to = motion.landed,
            (Some(Quiz::Labels), false) => {
                motion = Motion { to: token.square, is_undone: true, ..motion };
            }
            _ => {}
        }

        let ends_on = |marked: &[u32]| motion.moved() && marked.binary_search(&motion.to).is_ok();
        let after_roll = if motion.to == board.size {
            AfterRoll::TurnOver
        } else if ends_on(&board.miss_turn) {
            AfterRoll::MissTurn
        } else if !third && (earns_another || ends_on(&board.roll_again)) {
            AfterRoll::RollAgain
        } else {
            AfterRoll::TurnOver
        };

        let mut next = Token::on(motion.to);
        if after_roll == AfterRoll::RollAgain && rules.third != Third::Allow {
            next.streak = if earns_another { token.streak + 1 } else { 0 };
            if rules.third == Third::Cancel {
                next.turn_start = token.turn_start;
            }
        }
        Step { motion, token: next, after_roll, third, question }
    }

    /// The kind of question that a motion leads to. A jump asks only if it would be taken.
    #[inline(always)]
    fn question(&self, motion: Motion) -> Option<Quiz> {
        let kind = (*self.asks.get(motion.landed as usize)?)?;
        let would_jump = motion.to != motion.landed;
        (motion.moved() && (kind == Quiz::Labels || would_jump)).then_some(kind)
    }

    /// The jumps that a motion took, in order.
    pub(crate) fn jumps_taken(&self, motion: Motion) -> impl Iterator<Item = Jump> {
        let jump_on = |square| self.board.jump_on(square).map(|at| self.board.jumps[at]);
        let first = if motion.to == motion.landed { None } else { jump_on(motion.landed) };
        std::iter::successors(first, move |jump| {
            jump_on(jump.to).filter(|_| self.rules.chains == Chains::Follow)
        })
    }
}

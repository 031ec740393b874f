//! What a roll did, as plain data.

use serde::Serialize;

use crate::game::die::{Roll, Throw};
use crate::game::{Game, Jump, Third};
use crate::step::{AfterRoll, Path, Position, SideEffect, Step};

/// Something that happened during a move, besides going forward. Seats count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's words name its fields")]
pub enum Event {
    /// The token went to the finish, and came back `to` a square.
    Bounce { to: u32 },
    /// The token did not move, since the roll was too high.
    Stay,
    /// The token did not leave the start, since that `needs` another roll.
    Wait { needs: u32 },
    /// The token climbed a ladder `from` its foot `to` its top.
    Ladder { from: u32, to: u32 },
    /// The token slid down a snake `from` its head `to` its tail.
    Snake { from: u32, to: u32 },
    /// A third roll in a row ended the turn.
    End,
    /// A third roll in a row sent the token back `to` where the turn began.
    Cancel { to: u32 },
    /// A third roll in a row sent the token back `to` the start.
    Restart { to: u32 },
    /// The same player rolls again.
    RollAgain,
    /// The player will miss their next turn.
    MissTurn,
    /// The token of another `player` was sent back `to` the start.
    Capture { player: usize, to: u32 },
    /// After this move, the `turn` of a `player` who misses it passed without a roll.
    Pass { player: usize, turn: u64 },
    /// The player answered the question on a `square`, and was `right` or not.
    Answer { square: u32, right: bool },
}

/// What one roll did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The turn, counted from 1 over all players, missed ones included.
    pub turn: u64,
    /// The seat that rolled, counted from 1.
    pub player: usize,
    /// The total rolled.
    pub roll: u32,
    /// Each die, or only the total if that is all that was given, and any answer.
    #[serde(skip)]
    pub dice: Roll,
    /// Where the token stood.
    pub from: u32,
    /// Where it landed: after overshoot, before any jump.
    pub landed: u32,
    /// Where it ended up.
    pub to: u32,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// The index of the card that was asked, among the board's `questions`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<usize>,
}

impl Move {
    /// Plays a throw, which `dice` showed, and records what it did.
    pub(super) fn play(game: &Game, position: &mut Position, throw: Throw, dice: Roll) -> Self {
        let Position { turn, roller, .. } = *position;
        let from = position.seats[roller].token.square;
        let mut captures = Vec::new();
        let mut passes = Vec::new();
        let step = position.play(game, throw, |effect| match effect {
            SideEffect::Captured { seat } => {
                captures.push(Event::Capture { player: seat + 1, to: game.rules.start });
            }
            SideEffect::MissedTurn { seat, turn } => {
                passes.push(Event::Pass { player: seat + 1, turn })
            }
        });
        let events = on_the_way(game, step, throw)
            .chain(captures)
            .chain(afterwards(game, step))
            .chain(passes);
        Self {
            turn,
            player: roller + 1,
            roll: throw.total,
            dice,
            from,
            landed: step.motion.landed,
            to: step.motion.to,
            events: events.collect(),
            card: None,
        }
    }
}

fn on_the_way(game: &Game, step: Step, throw: Throw) -> impl Iterator<Item = Event> {
    let motion = step.motion;
    let path = match motion.path {
        Path::Bounced => Some(Event::Bounce { to: motion.landed }),
        Path::Blocked => Some(Event::Stay),
        Path::Waiting => game.rules.enter.first().map(|&needs| Event::Wait { needs }),
        Path::Placed if game.rules.third == Third::Cancel => Some(Event::Cancel { to: motion.to }),
        Path::Placed => Some(Event::Restart { to: motion.to }),
        Path::Still | Path::Forward => None,
    };
    let answer =
        step.question.map(|_| Event::Answer { square: motion.landed, right: throw.is_right });
    path.into_iter().chain(answer).chain(game.jumps_taken(motion).map(|Jump { from, to }| {
        if to > from { Event::Ladder { from, to } } else { Event::Snake { from, to } }
    }))
}

fn afterwards(game: &Game, step: Step) -> Option<Event> {
    match step.after_roll {
        AfterRoll::RollAgain => Some(Event::RollAgain),
        AfterRoll::MissTurn => Some(Event::MissTurn),
        AfterRoll::TurnOver => {
            let ended =
                step.third && game.rules.third == Third::End && step.motion.to != game.board.size;
            ended.then_some(Event::End)
        }
    }
}

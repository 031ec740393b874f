//! Applies rolls one at a time, and tells what each did.

mod replay;

use serde::Serialize;

pub use self::replay::{PlayOptions, Replay, play};
use crate::chain::{Stalemate, Transitions};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::die::{Roll, Throw};
use crate::game::lengths::Unit;
use crate::game::{Game, Third};
use crate::runtime::Control;
use crate::step::{AfterRoll, Path, Players, Position, Seating, SideEffect, Step};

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
    /// Each die, or only the total if that is all that was given.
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
}

/// A game in progress.
///
/// ```
/// use ladders::{Control, Draft, Event, Referee, Seating};
///
/// let game = Draft::new(9, [(4, 7), (8, 2)]).check()?;
/// let mut referee = Referee::new(&game, &Seating::default(), &Control::new())?;
/// assert_eq!(referee.roll(&4.into())?.events, [Event::Ladder { from: 4, to: 7 }]);
/// referee.roll(&2.into())?;
/// assert_eq!(referee.winner(), Some(1));
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee<'a> {
    pub(crate) game: &'a Game,
    pub(crate) players: Players,
    pub(crate) position: Position,
}

impl<'a> Referee<'a> {
    /// Seats the players.
    pub fn new(game: &'a Game, seating: &Seating, control: &Control) -> Result<Self, Error> {
        let mut findings = Findings::default();
        let players = Players::seat(game, seating, &mut findings);
        findings.into_warnings()?;
        // The graph is needed only to refuse a turn that cannot end.
        if players.len() > 1 && !game.every_roll_is_a_turn() {
            Transitions::of_players(game, &players, control)?;
        }
        Ok(Self { game, position: Position::new(&players.seats), players })
    }

    /// Plays one roll. One that the die cannot show is an error, and changes nothing; so is one
    /// after a game [is over](Self::is_over).
    pub fn roll(&mut self, roll: &Roll) -> Result<Move, Error> {
        if self.is_over() {
            return Err(Diagnostic::error(Code::Conflict, "the game is over")
                .cure("begin another")
                .into());
        }
        Ok(self.apply(read(self.game, roll, &"the roll")?, roll.clone()))
    }

    /// Each seat's square.
    pub fn squares(&self) -> Vec<u32> {
        self.position.seats.iter().map(|seat| seat.token.square).collect()
    }

    /// The seat that rolls next, counted from 1.
    pub fn player(&self) -> usize {
        self.position.roller + 1
    }

    /// The seat that has finished, counted from 1.
    pub fn winner(&self) -> Option<usize> {
        self.position.win.map(|win| win.seat + 1)
    }

    /// Whether one of several players has won. A lone player may roll on, and stays on the finish.
    pub fn is_over(&self) -> bool {
        self.position.win.is_some() && self.players.len() > 1
    }

    /// What the game's length is counted in.
    pub fn unit(&self) -> Unit {
        self.players.unit
    }

    /// The game's length, once it is won.
    pub fn length(&self) -> Option<u64> {
        self.position.win.map(|win| self.players.length(win.turn, win.roll))
    }

    /// Whether no token can reach the finish any more. Each call surveys the board afresh.
    pub fn is_stalemate(&self, control: &Control) -> Result<bool, Error> {
        let transitions = Transitions::of_players(self.game, &self.players, control)?;
        Ok(Stalemate::new(&transitions, &self.players).holds_now(&self.position))
    }

    pub(crate) fn apply(&mut self, throw: Throw, dice: Roll) -> Move {
        let Position { turn, roller, .. } = self.position;
        let from = self.position.seats[roller].token.square;
        let mut side_effects = Vec::new();
        let step = self.position.play(self.game, throw, |effect| {
            side_effects.push(match effect {
                SideEffect::Captured { seat } => {
                    Event::Capture { player: seat + 1, to: self.game.rules.start }
                }
                SideEffect::MissedTurn { seat, turn } => Event::Pass { player: seat + 1, turn },
            });
        });
        let captures =
            side_effects.iter().take_while(|event| matches!(event, Event::Capture { .. })).count();
        let passes = side_effects.split_off(captures);
        let events = on_the_way(self.game, step)
            .chain(side_effects)
            .chain(afterwards(self.game, step))
            .chain(passes);
        let (landed, to) = (step.motion.landed, step.motion.to);
        Move {
            turn,
            player: roller + 1,
            roll: throw.total,
            dice,
            from,
            landed,
            to,
            events: events.collect(),
        }
    }
}

fn on_the_way(game: &Game, Step { motion, .. }: Step) -> impl Iterator<Item = Event> {
    let path = match motion.path {
        Path::Bounced => Some(Event::Bounce { to: motion.landed }),
        Path::Blocked => Some(Event::Stay),
        Path::Waiting => game.rules.enter.map(|needs| Event::Wait { needs }),
        Path::Placed if game.rules.third == Third::Cancel => Some(Event::Cancel { to: motion.to }),
        Path::Placed => Some(Event::Restart { to: motion.to }),
        Path::Still | Path::Forward => None,
    };
    path.into_iter().chain(game.jumps_taken(motion).map(|jump| match jump.is_ladder() {
        true => Event::Ladder { from: jump.from, to: jump.to },
        false => Event::Snake { from: jump.from, to: jump.to },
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

/// The throw that a roll stands for. A fault calls the roll `which`.
pub(crate) fn read(
    game: &Game,
    roll: &Roll,
    which: &dyn std::fmt::Display,
) -> Result<Throw, Diagnostic> {
    let die = &game.rules.die;
    let Some(throw) = die.read(roll) else {
        let message =
            format!("{which} is {roll}, which the die {} cannot show", quoted(&die.to_string()));
        let cure = "correct the roll, or name the die that was rolled";
        return Err(Diagnostic::error(Code::ImpossibleRoll, message).cure_by(Setting::Die, cure));
    };
    if roll.is_total() && game.needs().doubles {
        let message = format!("{which} is the total {roll}, but doubles matter in this game");
        let cure = format!("give each die, like {}", die.faces_of(throw));
        return Err(Diagnostic::error(Code::ImpossibleRoll, message).cure(cure));
    }
    Ok(throw)
}

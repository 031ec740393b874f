//! Applies rolls one at a time, and tells what each did.

use serde::Serialize;

use crate::control::Control;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::die::Roll;
use crate::game::Game;
use crate::movement::Path;
use crate::words::quoted;

/// Something that happened during a move, besides going forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The token went to the finish and back.
    Bounce {
        /// Where it came back to.
        to: u32,
    },
    /// The token did not move, since the roll was too high.
    Stay,
    /// The token climbed a ladder.
    Ladder {
        /// Its foot.
        from: u32,
        /// Its top.
        to: u32,
    },
    /// The token slid down a snake.
    Snake {
        /// Its head.
        from: u32,
        /// Its tail.
        to: u32,
    },
}

/// What one roll did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The turn, counted from 1.
    pub turn: u64,
    /// The seat that rolled, counted from 1.
    pub player: usize,
    /// The total rolled.
    pub roll: u32,
    /// Where the token stood.
    pub from: u32,
    /// Where it landed: after overshoot, before any jump.
    pub landed: u32,
    /// Where it ended up.
    pub to: u32,
    /// What happened on the way, in order.
    pub events: Vec<Event>,
}

/// A game in progress.
///
/// ```
/// use ladders::{Draft, Event, Referee};
///
/// let game = Draft::new(9, [(4, 7), (8, 2)]).check()?;
/// let mut referee = Referee::new(&game);
/// assert_eq!(referee.roll(&4.into())?.events, [Event::Ladder { from: 4, to: 7 }]);
/// referee.roll(&2.into())?;
/// assert_eq!(referee.winner(), Some(1));
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee<'a> {
    game: &'a Game,
    square: u32,
    turns: u64,
    finished_on_turn: Option<u64>,
}

impl<'a> Referee<'a> {
    /// Puts a token on the start.
    pub fn new(game: &'a Game) -> Self {
        Self { game, square: game.rules.start, turns: 0, finished_on_turn: None }
    }

    /// Plays one roll. A roll that the die cannot show is an error, and changes nothing.
    pub fn roll(&mut self, roll: &Roll) -> Result<Move, Error> {
        let total = self.game.rules.die.read(roll);
        Ok(self.apply(total.ok_or_else(|| impossible(self.game, "the roll", roll))?))
    }

    /// Each seat's square.
    pub fn squares(&self) -> Vec<u32> {
        vec![self.square]
    }

    /// The seat that has finished, counted from 1.
    pub fn winner(&self) -> Option<usize> {
        self.finished_on_turn.map(|_| 1)
    }

    fn apply(&mut self, roll: u32) -> Move {
        let from = self.square;
        let motion = self.game.step(from, roll);
        self.square = motion.to;
        self.turns += 1;
        if motion.to == self.game.board.size {
            self.finished_on_turn.get_or_insert(self.turns);
        }

        let overshoot = match motion.path {
            Path::Bounced => Some(Event::Bounce { to: motion.landed }),
            Path::Blocked => Some(Event::Stay),
            Path::Still | Path::Forward => None,
        };
        let jumps = self.game.jumps_taken(motion).map(|jump| match jump.is_ladder() {
            true => Event::Ladder { from: jump.from, to: jump.to },
            false => Event::Snake { from: jump.from, to: jump.to },
        });
        let events = overshoot.into_iter().chain(jumps).collect();
        Move {
            turn: self.turns,
            player: 1,
            roll,
            from,
            landed: motion.landed,
            to: motion.to,
            events,
        }
    }
}

fn impossible(game: &Game, which: &str, roll: &Roll) -> Diagnostic {
    let die = quoted(&game.rules.die.to_string());
    Diagnostic::error(
        Code::ImpossibleRoll,
        format!("{which} is {roll}, which the die {die} cannot show"),
    )
    .cure_by(Setting::Die, "correct the roll, or name the die that was rolled")
}

/// What [`play`] is to referee.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// The rolls, in order.
    pub rolls: Vec<Roll>,
}

/// The record of a refereed game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The roller's square after each roll.
    pub positions: Vec<u32>,
    /// What each roll did.
    pub moves: Vec<Move>,
    /// Each seat's square at the end.
    #[serde(rename = "final")]
    pub final_squares: Vec<u32>,
    /// The seat that finished, counted from 1.
    pub winner: Option<usize>,
    /// The turn of the first arrival at the finish, counted from 1.
    pub finished_on_turn: Option<u64>,
    /// How many rolls were not played. One player uses every roll, even after the finish.
    pub unused_rolls: usize,
    /// What was doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// Referees a list of rolls.
pub fn play(game: &Game, options: &PlayOptions, control: &Control) -> Result<Replay, Error> {
    let mut findings = Findings::default();
    let read = |(roll, place): (&Roll, usize)| {
        let fault = || impossible(game, &format!("roll {place} of the list"), roll);
        findings.keep(game.rules.die.read(roll).ok_or_else(fault))
    };
    let totals: Vec<u32> = options.rolls.iter().zip(1..).filter_map(read).collect();
    findings.into_warnings()?;

    let mut referee = Referee::new(game);
    let mut moves = Vec::with_capacity(totals.len());
    for &total in &totals {
        control.check()?;
        moves.push(referee.apply(total));
    }
    Ok(Replay {
        positions: moves.iter().map(|played| played.to).collect(),
        final_squares: referee.squares(),
        winner: referee.winner(),
        finished_on_turn: referee.finished_on_turn,
        unused_rolls: totals.len() - moves.len(),
        moves,
        warnings: game.warnings.clone(),
    })
}

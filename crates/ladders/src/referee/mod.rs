//! Applies rolls one at a time, and tells what each did.

mod events;
mod replay;

use std::fmt::Display;
use std::sync::Arc;

pub use self::events::{Event, Move};
pub use self::replay::{PlayOptions, Replay, play, play_each};
use crate::chain::{Stalemate, Transitions};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::die::{Roll, Throw};
use crate::game::lengths::Unit;
use crate::game::{Deal, Game, Quiz};
use crate::runtime::Control;
use crate::step::{Players, Position, Seating};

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
    deal: Deal,
    /// The indices of the deck's cards, as they were shuffled.
    order: Arc<[usize]>,
}

/// A question that a player must answer. It is a card of the deck or, without one, the square's label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Where the token lands.
    pub square: u32,
    /// What the answer decides.
    pub kind: Quiz,
    /// What to give [`Board::card`](crate::Board::card), if there is a deck.
    pub card: Option<usize>,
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
        let position = Position::new(&players.seats);
        let deal = Deal::default();
        let order = deal.order(game.board.questions.len()).into();
        Ok(Self { game, players, position, deal, order })
    }

    /// Takes up the board's deck at this place. By default that is `0:0`.
    pub fn with_deck(self, deal: Deal) -> Self {
        Self { deal, order: deal.order(self.order.len()).into(), ..self }
    }

    /// Where the deck stands now, and so where another game would go on with it.
    pub fn deck(&self) -> Deal {
        self.deal
    }

    /// Plays one roll. One that the die cannot show is an error, and changes nothing; so is one
    /// after a game [is over](Self::is_over).
    pub fn roll(&mut self, roll: &Roll) -> Result<Move, Error> {
        if self.is_over() {
            let fault = Diagnostic::error(Code::Conflict, "the game is over");
            return Err(fault.cure("begin another").into());
        }
        let throw = read(self.game, roll, &"the roll")?;
        Ok(self.play(throw, roll, &"the roll")?)
    }

    /// The question that a roll would lead to. If there is one, [`roll`](Self::roll) needs it
    /// [with an answer](Roll::with_answer).
    pub fn question(&self, roll: &Roll) -> Result<Option<Question>, Error> {
        Ok(self.question_after(read(self.game, roll, &"the roll")?))
    }

    fn question_after(&self, throw: Throw) -> Option<Question> {
        let step = self.game.step(self.position.seats[self.position.roller].token, throw);
        let place = self.deal.dealt.checked_rem(self.order.len() as u64);
        let card = place.map(|place| self.order[place as usize]);
        step.question.map(|kind| Question { square: step.motion.landed, kind, card })
    }

    /// A fault calls the roll `which`.
    fn play(&mut self, throw: Throw, roll: &Roll, which: &dyn Display) -> Result<Move, Diagnostic> {
        let dice = roll.with_answer(None);
        let (message, cure) = match (self.question_after(throw), roll.answer()) {
            (Some(Question { square, .. }), None) => (
                format!("{which} is {roll}, which leads to a question on square {square}"),
                format!("write {dice}y for a right answer, or {dice}n for a wrong one"),
            ),
            (None, Some(_)) => (
                format!("{which} is {roll}, which has an answer, but leads to no question"),
                format!("write {dice}"),
            ),
            (question, _) => {
                let card = question.and_then(|question| question.card);
                self.deal.dealt += u64::from(card.is_some());
                let played = Move::play(self.game, &mut self.position, throw, roll.clone());
                return Ok(Move { card, ..played });
            }
        };
        Err(Diagnostic::error(Code::Answer, message).cure(cure))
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

    /// The seats that are furthest ahead, counted from 1. They win if time runs out.
    pub fn leaders(&self) -> Vec<usize> {
        let squares = self.squares();
        let furthest = squares.iter().max();
        (1..=squares.len()).filter(|&seat| Some(&squares[seat - 1]) == furthest).collect()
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
}

/// The throw that a roll stands for. A fault calls the roll `which`.
fn read(game: &Game, roll: &Roll, which: &dyn Display) -> Result<Throw, Diagnostic> {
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

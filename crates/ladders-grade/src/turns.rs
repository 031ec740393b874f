//! What should happen in a turn, step by step: for the handouts, and for the board beside a student's trace.

use ladders::{Control, Event, Game, Overshoot, Referee, Seating};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Error;
use crate::course::Course;
use crate::exercise::Exercise;
use crate::referee::Board;

pub(crate) struct Turn {
    /// They have gaps for the course's words.
    pub sentences: Vec<String>,
    /// The squares where the token begins, turns on its way, and ends.
    way: Vec<u32>,
}

/// A cell of the column "Sends you to".
pub(crate) fn sends(square: u32, to: u32) -> String {
    match to.cmp(&square) {
        std::cmp::Ordering::Greater => format!("**{to}**, up a ladder"),
        std::cmp::Ordering::Less => format!("**{to}**, down a {{snake}}"),
        std::cmp::Ordering::Equal => to.to_string(),
    }
}

/// The token is on a square of the board, and the die has this face.
pub(crate) fn told(game: &Game, from: u32, roll: u32) -> Turn {
    let finish = game.board().size;
    if from == finish {
        let sentence =
            format!("The token is on the finish, and rolls {roll}. It stays on {finish}.");
        return Turn { sentences: vec![sentence], way: vec![finish] };
    }
    let mut seating = Seating::default();
    seating.from = Some(vec![from.into()]);
    let made = Referee::new(game, &seating, &Control::new())
        .and_then(|mut referee| referee.roll(&roll.into()))
        .expect("the exercises have only such turns");
    let (aimed, landed) = (from + roll, made.landed);
    let mut sentences = vec![format!("The token is on {from}, and rolls {roll}.")];
    let mut way = vec![from];
    if aimed <= finish {
        sentences.push(format!("It goes to {from} + {roll} = {aimed}."));
    } else {
        let excess = aimed - finish;
        sentences.push(format!(
            "{from} + {roll} = {aimed} is past the finish, by {aimed} − {finish} = {excess}."
        ));
        sentences.push(match game.rules().overshoot {
            Overshoot::Bounce if excess > finish => format!("It bounces back as far as {landed}."),
            Overshoot::Bounce => format!("It bounces back to {finish} − {excess} = {landed}."),
            Overshoot::Stay => format!("So it stays on {landed}."),
            _ => format!("So it lands on {landed}."),
        });
        way.extend((landed != from).then_some(finish));
    }
    way.push(landed);
    for event in &made.events {
        let (words, to) = match event {
            Event::Ladder { to, .. } => ("A ladder takes it up", to),
            Event::Snake { to, .. } => ("A {snake} takes it down", to),
            _ => continue,
        };
        sentences.push(format!("{words} to {to}."));
        way.push(*to);
    }
    Turn { sentences, way }
}

/// A call that the checker has traced.
#[derive(Deserialize)]
pub(crate) struct Call {
    /// The arguments of `make_track`, in the referee exercise.
    #[serde(default)]
    board: (u32, Vec<u32>, Vec<u32>),
    /// The square and the roll of each of its turns.
    turns: Vec<(u32, u32)>,
}

/// The call's board as a picture, and what should happen in each of its turns.
pub(crate) fn on_its_board(course: &Course, call: &Call) -> Result<Value, Error> {
    let game = match &course.exercise {
        Exercise::Simulation(game) => Game::clone(game),
        Exercise::Referee(overshoot) => {
            let (size, starts, ends) = &call.board;
            let jumps: Vec<_> = starts.iter().copied().zip(ends.iter().copied()).collect();
            Board::new(*size, &jumps).game(*overshoot)?
        }
    };
    let turn = |&(from, roll): &(u32, u32)| {
        let Turn { sentences, way } = told(&game, from, roll);
        json!({"words": course.fill(&sentences.join(" ")), "way": way})
    };
    Ok(
        json!({"svg": course.picture(&game)?, "turns": call.turns.iter().map(turn).collect::<Value>()}),
    )
}

//! A failed call on its board: step by step, where the token should go, and where the student's code sent it.

use ladders::draw::{self, BoardOptions};
use ladders::{Control, Event, Game, Move, Overshoot, Referee, Seating};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Error;
use crate::course::Course;
use crate::exercise::Exercise;
use crate::referee::Board;

/// As the checker tells of it.
#[derive(Deserialize)]
pub(crate) struct FailedCall {
    test: String,
    /// The arguments of `make_track`, in the referee exercise.
    #[serde(default)]
    board: (u32, Vec<u32>, Vec<u32>),
    /// Those after the first.
    arguments: Value,
    /// The result as Python spells it, unless there was none.
    got: Option<String>,
}

#[derive(Serialize)]
struct Step {
    /// What should happen.
    words: String,
    from: u32,
    /// Where the token turns on its way: on the finish if it bounces, and where the roll takes it.
    by: Vec<u32>,
    right: u32,
    /// It may be off the board.
    yours: Option<i64>,
    /// What the student's code did, if that is wrong.
    fault: Option<String>,
}

pub(crate) fn trace(course: &Course, call: &FailedCall) -> Result<Value, Error> {
    let game = match &course.exercise {
        Exercise::Simulation(game) => Game::clone(game),
        Exercise::Referee(overshoot) => {
            let (size, starts, ends) = &call.board;
            let jumps: Vec<_> = starts.iter().copied().zip(ends.iter().copied()).collect();
            Board::new(*size, &jumps).game(*overshoot)?
        }
    };
    let got = call.got.as_deref().unwrap_or_default();
    let number = |value: &Value| value.as_u64().unwrap_or_default() as u32;
    let rolls: Vec<u32> = call.arguments[0].as_array().into_iter().flatten().map(number).collect();
    let steps = match call.test.as_str() {
        "make_track" => squares(&game, &numbers_in_list(got)),
        "move" => {
            let mut steps =
                rolled(&game, number(&call.arguments[0]), &[number(&call.arguments[1])])?;
            compare(&mut steps[0], got.parse().ok());
            steps
        }
        "play" => played(&game, &rolls, got)?,
        _ => counted(&game, &rolls, got)?,
    };
    let mut options = BoardOptions::default();
    options.players = Some(1);
    Ok(json!({"svg": draw::board(&game, &options, &Control::new())?.svg(), "steps": steps}))
}

/// The items of the first list in a result, each if it is a whole number.
fn numbers_in_list(got: &str) -> Vec<Option<i64>> {
    let list = got.split_once('[').and_then(|(_, rest)| rest.split_once(']'));
    list.map_or("", |(items, _)| items)
        .split_terminator(", ")
        .map(|item| item.parse().ok())
        .collect()
}

fn compare(step: &mut Step, yours: Option<i64>) {
    step.yours = yours;
    step.fault = match yours {
        Some(square) if square == i64::from(step.right) => None,
        Some(square) => Some(format!("Your code sends it to {square}.")),
        None => Some("Your code gives no square for this.".into()),
    };
}

/// A step for each square of a track.
fn squares(game: &Game, yours: &[Option<i64>]) -> Vec<Step> {
    let mut steps = Vec::new();
    for from in 0..=game.board().size {
        let (right, words) = match game.board().jumps.iter().find(|jump| jump.from == from) {
            Some(jump) => (jump.to, format!("Square {from} sends a token to {}.", jump.to)),
            None => (from, format!("Square {from} has no jump, so a token stays on {from}.")),
        };
        let mut step = Step { words, from, by: Vec::new(), right, yours: None, fault: None };
        compare(&mut step, yours.get(from as usize).copied().flatten());
        steps.push(step);
    }
    let is_too_long = yours.len() > steps.len();
    blame_last(
        &mut steps,
        is_too_long.then(|| "Your track goes on past this square, which is the finish.".into()),
    );
    steps
}

fn played(game: &Game, rolls: &[u32], got: &str) -> Result<Vec<Step>, Error> {
    let mut steps = rolled(game, 0, rolls)?;
    let yours = numbers_in_list(got);
    for (index, step) in steps.iter_mut().enumerate() {
        compare(step, yours.get(index).copied().flatten());
    }
    let is_too_long = yours.len() > steps.len();
    blame_last(
        &mut steps,
        is_too_long.then(|| "Your list goes on, though that was the last roll.".into()),
    );

    let arrival = steps.iter().position(|step| step.right == game.board().size);
    let right_turn = arrival.map_or("-1".into(), |index| (index + 1).to_string());
    let your_turn =
        got.strip_suffix(')').and_then(|rest| rest.rsplit_once("], ")).map(|(_, turn)| turn);
    let fault = your_turn.filter(|&turn| turn != right_turn).map(|turn| {
        format!("The turn of its arrival is {right_turn}, and your code gives {turn}.")
    });
    let end = arrival.map_or(steps.len(), |index| index + 1);
    blame_last(&mut steps[..end], fault);
    Ok(steps)
}

/// A simulation tells only how long its game was.
fn counted(game: &Game, rolls: &[u32], got: &str) -> Result<Vec<Step>, Error> {
    let mut steps = rolled(game, game.rules().start, rolls)?;
    let (end, fault) = match got.parse::<usize>() {
        Ok(count) if (1..steps.len()).contains(&count) => {
            (count, format!("Your code returns {count}, as if the game ended here."))
        }
        Ok(count) => (steps.len(), format!("The game ends here, and your code returns {count}.")),
        Err(_) if got == "more" => (steps.len(), "The game ends here, and your code goes on rolling. It may have gone another way before.".into()),
Err(_) => (steps.len(), "The game ends here, and your code gives no count.".into()),
    };
    blame_last(&mut steps[..end], Some(fault));
    Ok(steps)
}

fn blame_last(steps: &mut [Step], fault: Option<String>) {
    if let Some(last) = steps.last_mut() {
        last.fault = last.fault.take().or(fault);
    }
}

/// A step for each roll.
fn rolled(game: &Game, start: u32, rolls: &[u32]) -> Result<Vec<Step>, Error> {
    let finish = game.board().size;
    let mut steps = Vec::new();
    let mut from = start;
    for &roll in rolls {
        let (words, by, right) = if from == finish {
            (
                format!("The token is on the finish, and rolls {roll}. It stays on {finish}."),
                Vec::new(),
                finish,
            )
        } else {
            let mut seating = Seating::default();
            seating.from = Some(vec![from.into()]);
            let made = Referee::new(game, &seating, &Control::new())?.roll(&roll.into())?;
            let bounces = made.events.iter().any(|event| matches!(event, Event::Bounce { .. }));
            let by = if bounces { vec![finish, made.landed] } else { vec![made.landed] };
            (told(game, &made), by, made.to)
        };
        steps.push(Step { words, from, by, right, yours: None, fault: None });
        from = right;
    }
    Ok(steps)
}

fn told(game: &Game, made: &Move) -> String {
    let mut words = format!("The token is on {}, and rolls {}.", made.from, made.roll);
    let overshoots = made.from + made.roll > game.board().size;
    words += &match game.rules().overshoot {
        Overshoot::Bounce if overshoots => format!(" It bounces back to {}.", made.landed),
        Overshoot::Stay if overshoots => {
            format!(" That is too high, so it stays on {}.", made.landed)
        }
        _ => format!(" It goes to {}.", made.landed),
    };
    for event in &made.events {
        match event {
            Event::Ladder { to, .. } => words += &format!(" A ladder takes it up to {to}."),
            Event::Snake { to, .. } => words += &format!(" A snake takes it down to {to}."),
            _ => {}
        }
    }
    words
}

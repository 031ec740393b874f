//! The referee exercise, as the checker reads it. Results are spelt as Python spells them, which for
//! lists and pairs of numbers is as `Debug` does.

mod cases;
mod lesson;
mod mistakes;

use std::collections::BTreeSet;

use fastrand::Rng;
use ladders::Overshoot;
use serde_json::{Map, Value, json};

pub(crate) use self::cases::{Board, TRACK30_ROLLS, track10, track30};
use self::cases::{Rolls, SIDES, Turn};
pub(crate) use self::lesson::lesson;
use self::mistakes::Mistake;
use crate::calls;

pub(crate) fn functions(overshoot: Overshoot, seed: u64) -> Map<String, Value> {
    let rng = &mut Rng::with_seed(seed);
    let boards = cases::boards(rng);
    let turns = cases::turns(rng);
    let games = cases::games(rng, overshoot);
    let of_move = mistakes::of_move(overshoot);
    let functions = [
        (
            "make_track",
            function(
                &["size", "starts", "ends"],
                boards,
                make_track,
                mistakes::MAKE_TRACK,
                overshoot,
            ),
        ),
        ("move", function(&["track", "position", "roll"], turns, move_token, &of_move, overshoot)),
        ("play", function(&["track", "rolls"], games, play, mistakes::PLAY, overshoot)),
    ];
    functions.into_iter().map(|(key, function)| (key.into(), function)).collect()
}

/// The game that shows whether `play` relies on `move`. The handout has it, so it is no secret.
pub(crate) fn probe(overshoot: Overshoot) -> Value {
    let right = format!("{:?}", track30().play(overshoot, &TRACK30_ROLLS));
    json!({"arguments": [track30().track().squares(), TRACK30_ROLLS], "right": right})
}

fn function<Call>(
    parameters: &[&str],
    calls: BTreeSet<Call>,
    case: fn(&Call, Overshoot) -> Value,
    mistakes: &[Mistake<Call>],
    overshoot: Overshoot,
) -> Value {
    let cases: Vec<Value> = calls.iter().map(|call| case(call, overshoot)).collect();
    let mut known = Vec::new();
    for (hint, result) in mistakes {
        known.push(calls::mistake(hint, &cases, calls.iter().map(|call| result(call, overshoot))));
    }
    calls::function(parameters, cases, known)
}

/// The arguments of `make_track`.
fn arguments(board: &Board) -> Value {
    let (starts, ends): (Vec<u32>, Vec<u32>) = board.jumps.iter().copied().unzip();
    json!([board.size, starts, ends])
}

fn make_track(board: &Board, _: Overshoot) -> Value {
    let right = format!("{:?}", board.track().squares());
    json!({"board": arguments(board), "arguments": arguments(board), "right": right})
}

fn move_token(turn: &Turn, overshoot: Overshoot) -> Value {
    let size = turn.board.size;
    let landed = Board::new(size, &[]).move_token(overshoot, turn.position, turn.roll);
    let needs = match turn.position == size {
        true => &["finish"],
        false => calls::needs(landed != turn.right(overshoot), turn.position + turn.roll > size),
    };
    json!({
        "needs": needs,
        "board": arguments(&turn.board),
        "arguments": [turn.board.track().squares(), turn.position, turn.roll],
        "right": turn.right(overshoot).to_string(),
    })
}

/// `moves` has the result of every roll from every square, to stand in for a faulty `move`.
fn play(game: &Rolls, overshoot: Overshoot) -> Value {
    let track = game.board.track();
    let moves_from = |square| -> Vec<u32> {
        (1..=SIDES).map(|roll| game.board.move_token(overshoot, square, roll)).collect()
    };
    json!({
        "board": arguments(&game.board),
        "arguments": [track.squares(), game.rolls],
        "right": format!("{:?}", game.right(overshoot)),
        "moves": (0..=game.board.size).map(moves_from).collect::<Vec<_>>(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_mistake_shows_among_some_hundred_calls() {
        for overshoot in [Overshoot::Bounce, Overshoot::Stay, Overshoot::Win] {
            for function in functions(overshoot, 1).values() {
                assert!(function["cases"].as_array().unwrap().len() > 200);
                for mistake in function["mistakes"].as_array().unwrap() {
                    assert!(
                        mistake["wrong"].as_array().unwrap().len() > 10,
                        "{overshoot} {mistake}"
                    );
                }
            }
        }
    }
}

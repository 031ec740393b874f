//! The referee exercise, as the checker reads it. Results are spelt as Python spells them, which for
//! lists and pairs of numbers is as `Debug` does.

mod cases;
mod mistakes;

use std::collections::BTreeSet;

use fastrand::Rng;
use ladders::Overshoot;
use serde_json::{Map, Value, json};

pub(crate) use self::cases::{Board, TRACK30_ROLLS, track10, track30};
use self::cases::{Rolls, SIDES, Turn};
use self::mistakes::Mistake;
use crate::calls;

pub(crate) fn functions(
    overshoot: Overshoot,
    seed: u64,
    fill: &dyn Fn(&str) -> String,
) -> Map<String, Value> {
    let rng = &mut Rng::with_seed(seed);
    let boards = cases::boards(rng);
    let turns = cases::turns(rng);
    let games = cases::games(rng, overshoot);
    let variant = Variant { fill, overshoot };
    let make_track =
        variant.function(&["size", "starts", "ends"], boards, make_track, mistakes::MAKE_TRACK);
    let move_token = variant.function(
        &["track", "position", "roll"],
        turns,
        move_token,
        &mistakes::of_move(overshoot),
    );
    let play = variant.function(&["track", "rolls"], games, play, mistakes::PLAY);
    let functions = [("make_track", make_track), ("move", move_token), ("play", play)];
    functions.into_iter().map(|(key, function)| (key.into(), function)).collect()
}

/// The game that shows whether `play` relies on `move`. The handout has it, so it is no secret.
pub(crate) fn probe(overshoot: Overshoot) -> Value {
    let right = format!("{:?}", track30().play(overshoot, &TRACK30_ROLLS));
    json!({"arguments": [track30().track().squares(), TRACK30_ROLLS], "right": right})
}

struct Variant<'a> {
    fill: &'a dyn Fn(&str) -> String,
    overshoot: Overshoot,
}

impl Variant<'_> {
    fn function<Call>(
        &self,
        parameters: &[&str],
        calls: BTreeSet<Call>,
        case: fn(&Call, Overshoot) -> Value,
        mistakes: &[Mistake<Call>],
    ) -> Value {
        let cases: Vec<Value> = calls.iter().map(|call| case(call, self.overshoot)).collect();
        let mut known = Vec::new();
        for (hint, result) in mistakes {
            let results = calls.iter().map(|call| result(call, self.overshoot));
            known.push(calls::mistake(&(self.fill)(hint), &cases, results));
        }
        calls::function(parameters, cases, known)
    }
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
    json!({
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
            for function in functions(overshoot, 1, &str::to_owned).values() {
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

//! The calls that a submission is tried with, smallest first, and the engine's results for them.
//!
//! The assignment leaves chains undefined, and bounces past square 0, so no call has either.

use std::collections::BTreeSet;

use fastrand::Rng;
use ladders::Track;
use serde_json::{Value, json};

use crate::mistakes::{self, Mistake};

const RANDOM_CALLS: usize = 300;
const SIDES: u32 = 6;

/// A call of `make_track`. In each kind of call, the order of the fields sorts the smaller first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Board {
    pub size: u32,
    jump_count: usize,
    pub jumps: Vec<(u32, u32)>,
}

/// A call of `move`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn {
    pub board: Board,
    pub roll: u32,
    pub position: u32,
}

/// A call of `play`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rolls {
    squares_and_rolls: usize,
    pub board: Board,
    pub rolls: Vec<u32>,
}

impl Board {
    fn new(size: u32, jumps: &[(u32, u32)]) -> Self {
        Self { size, jump_count: jumps.len(), jumps: jumps.into() }
    }

    /// Small boards are the likeliest, since they make the clearest feedback.
    fn random(rng: &mut Rng) -> Self {
        let largest = [8, 15, 30, 100][rng.usize(..4)];
        let size = rng.u32(3..=largest);
        let mut squares: Vec<u32> = (1..size).collect();
        rng.shuffle(&mut squares);
        let most_jumps = (size as usize / 3).min(8);
        let (starts, others) = squares.split_at(rng.usize(..=most_jumps));
        let ends = [others, &[0, size]].concat();
        let jumps = starts.iter().map(|&start| (start, ends[rng.usize(..ends.len())]));
        Self::new(size, &jumps.collect::<Vec<_>>())
    }

    pub(crate) fn track(&self) -> Track {
        let jumps = self.jumps.iter().map(|&(from, to)| (from.into(), to.into()));
        Track::new(self.size.into(), jumps).expect("the jumps begin on squares of their own")
    }

    /// The square after each roll, and the turn of the arrival or −1.
    pub(crate) fn play(&self, rolls: &[u32]) -> (Vec<u32>, i64) {
        let (squares, arrival) = self.track().play(rolls);
        (squares, arrival.map_or(-1, |turn| turn as i64))
    }

    /// The highest roll that bounces no further than square 0.
    fn highest_roll(&self, position: u32) -> u32 {
        SIDES.min(2 * self.size - position)
    }
}

impl Turn {
    pub(crate) fn right(&self) -> u32 {
        self.board.track().move_token(self.position, self.roll).expect("it is on the track")
    }
}

impl Rolls {
    fn new(board: Board, rolls: &[u32]) -> Self {
        let squares_and_rolls = board.size as usize + rolls.len();
        Self { squares_and_rolls, board, rolls: rolls.into() }
    }

    /// Half of the games go on to the finish, and past it.
    fn random(rng: &mut Rng) -> Self {
        let board = Board::random(rng);
        let track = board.track();
        let mut rolls = Vec::new();
        let mut left = rng.usize(..=board.size.min(30) as usize);
        let mut waits_for_the_finish = rng.bool();
        while (left > 0 || waits_for_the_finish) && rolls.len() < 60 {
            rolls.push(rng.u32(1..=board.highest_roll(board.size)));
            left = left.saturating_sub(1);
            if waits_for_the_finish && track.play(&rolls).1.is_some() {
                waits_for_the_finish = false;
                left = rng.usize(..4);
            }
        }
        Self::new(board, &rolls)
    }

    pub(crate) fn right(&self) -> (Vec<u32>, i64) {
        self.board.play(&self.rolls)
    }
}

/// Each function's parameters, cases and known mistakes, as the autograder reads them. Results are
/// spelt as Python spells them, which for lists and pairs of numbers is as `Debug` does.
pub(crate) fn functions(seed: u64) -> Value {
    let rng = &mut Rng::with_seed(seed);
    let make_track = |board: &Board| {
        let (starts, ends): (Vec<u32>, Vec<u32>) = board.jumps.iter().copied().unzip();
        let right = format!("{:?}", board.track().squares());
        json!({"arguments": [board.size, starts, ends], "right": right})
    };
    let move_token = |turn: &Turn| {
        let arguments = json!([turn.board.track().squares(), turn.position, turn.roll]);
        json!({"arguments": arguments, "right": turn.right().to_string()})
    };
    let play = |game: &Rolls| {
        let track = game.board.track();
        let moves_from = |square| -> Vec<Option<u32>> {
            (1..=SIDES).map(|roll| track.move_token(square, roll).ok()).collect()
        };
        let moves: Vec<_> = (0..=game.board.size).map(moves_from).collect();
        let right = format!("{:?}", game.right());
        json!({"arguments": [track.squares(), game.rolls], "right": right, "moves": moves})
    };
    json!({
        "make_track": function(&["size", "starts", "ends"], boards(rng), make_track, mistakes::MAKE_TRACK),
        "move": function(&["track", "position", "roll"], turns(rng), move_token, mistakes::MOVE),
        "play": function(&["track", "rolls"], games(rng), play, mistakes::PLAY),
    })
}

fn function<Call>(
    parameters: &[&str],
    calls: BTreeSet<Call>,
    case: impl Fn(&Call) -> Value,
    mistakes: &[Mistake<Call>],
) -> Value {
    let cases: Vec<Value> = calls.iter().map(case).collect();
    let mut known = Vec::new();
    for (hint, result) in mistakes {
        let mut wrong: Vec<(usize, String)> = calls.iter().map(result).enumerate().collect();
        wrong.retain(|(index, text)| cases[*index]["right"] != *text);
        known.push(json!({"hint": hint, "wrong": wrong}));
    }
    json!({"parameters": parameters, "mistakes": known, "cases": cases})
}

fn track10() -> Board {
    Board::new(10, &[(2, 7), (9, 4)])
}

fn track30() -> Board {
    Board::new(30, &[(3, 12), (17, 5)])
}

/// No jumps, a ladder to the finish, a snake to the start, and a snake beside the finish.
fn small_boards() -> [Board; 5] {
    let jumps: [&[(u32, u32)]; 5] = [&[], &[(1, 4)], &[(2, 0)], &[(3, 1)], &[(3, 0), (1, 2)]];
    jumps.map(|jumps| Board::new(4, jumps))
}

fn boards(rng: &mut Rng) -> BTreeSet<Board> {
    let examples = [track10(), track30(), Board::new(6, &[(5, 1)]), Board::new(1, &[])];
    let random = (0..RANDOM_CALLS).map(|_| Board::random(rng));
    random.chain(examples).chain(small_boards()).collect()
}

fn turns(rng: &mut Rng) -> BTreeSet<Turn> {
    let mut turns = BTreeSet::new();
    for board in small_boards().into_iter().chain([track10(), Board::new(2, &[])]) {
        for position in 0..=board.size {
            let turn = |roll| Turn { board: board.clone(), roll, position };
            turns.extend((1..=board.highest_roll(position)).map(turn));
        }
    }
    for _ in 0..RANDOM_CALLS {
        let board = Board::random(rng);
        let first = if rng.bool() { board.size.saturating_sub(SIDES) } else { 0 };
        let position = rng.u32(first..=board.size);
        let roll = rng.u32(1..=board.highest_roll(position));
        turns.insert(Turn { board, roll, position });
    }
    // No token rests where a jump begins, so a solution need not allow for it.
    turns.retain(|turn| turn.board.jumps.iter().all(|&(start, _)| start != turn.position));
    turns
}

fn games(rng: &mut Rng) -> BTreeSet<Rolls> {
    let mut games: BTreeSet<Rolls> = (0..RANDOM_CALLS).map(|_| Rolls::random(rng)).collect();
    let short_lists: [&[u32]; 6] = [&[], &[1], &[4], &[3, 2], &[4, 1], &[2, 2, 3]];
    for board in small_boards() {
        games.extend(short_lists.map(|rolls| Rolls::new(board.clone(), rolls)));
    }
    games.extend([
        Rolls::new(track10(), &[2, 1, 2, 1, 3]),
        Rolls::new(track10(), &[6, 3]),
        Rolls::new(track10(), &[2, 3, 4, 1, 5]),
        Rolls::new(track30(), &[3, 5, 6, 4, 2, 6, 5, 3, 6, 6, 1, 4]),
    ]);
    games
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_call_is_one_that_the_assignment_leaves_undefined() {
        for rng in &mut [1, 2, 3].map(Rng::with_seed) {
            let mut boards = boards(rng);
            let mut turns = turns(rng);
            for game in games(rng) {
                let squares = [0].into_iter().chain(game.right().0);
                for (position, roll) in squares.zip(game.rolls) {
                    turns.insert(Turn { board: game.board.clone(), roll, position });
                }
                boards.insert(game.board);
            }
            for Turn { board, roll, position } in turns {
                assert!(position + roll <= 2 * board.size);
                boards.insert(board);
            }
            for Board { jumps, .. } in boards {
                assert!(jumps.iter().all(|jump| jumps.iter().all(|other| other.0 != jump.1)));
            }
        }
    }

    #[test]
    fn every_known_mistake_shows_among_some_hundred_calls() {
        for function in functions(1).as_object().unwrap().values() {
            assert!(function["cases"].as_array().unwrap().len() > 200);
            for mistake in function["mistakes"].as_array().unwrap() {
                assert!(mistake["wrong"].as_array().unwrap().len() > 10, "{mistake}");
            }
        }
    }
}

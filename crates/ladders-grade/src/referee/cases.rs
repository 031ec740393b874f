//! The calls that a submission is tried with, smallest first, and the engine's results for them.
//!
//! The assignment leaves chains undefined, and bounces past square 0, so no call has either.

use std::collections::BTreeSet;

use fastrand::Rng;
use ladders::{Draft, Game, Overshoot, Track};

const RANDOM_CALLS: usize = 300;
pub(super) const SIDES: u32 = 6;
/// Sizes of tracks and of games that are past the limits that students build in: 100, 1,000, and 256,
/// above which `is` and `==` part ways.
const LARGE: [u32; 3] = [120, 300, 1_100];
/// The game that the assignment ends with.
pub(crate) const TRACK30_ROLLS: [u32; 12] = [3, 5, 6, 4, 2, 6, 5, 3, 6, 6, 1, 4];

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
    pub(crate) fn new(size: u32, jumps: &[(u32, u32)]) -> Self {
        Self { size, jump_count: jumps.len(), jumps: jumps.into() }
    }

    /// Small boards are the likeliest, since they make the clearest feedback.
    fn random(rng: &mut Rng) -> Self {
        let largest = [8, 15, 30, 100][below(rng, 4)];
        let size = rng.u32(3..=largest);
        let mut squares: Vec<u32> = (1..size).collect();
        squares.sort_by_cached_key(|_| rng.u64(..));
        let most_jumps = (size as usize / 3).min(8);
        let (starts, others) = squares.split_at(below(rng, most_jumps + 1));
        let ends = [others, &[0, size]].concat();
        let jumps = starts.iter().map(|&start| (start, ends[below(rng, ends.len())]));
        Self::new(size, &jumps.collect::<Vec<_>>())
    }

    /// A ladder and a snake, of which only the snake is near the finish.
    fn large(size: u32) -> Self {
        Self::new(size, &[(size - 20, size - 10), (size - 1, size - 7)])
    }

    pub(crate) fn track(&self) -> Track {
        let jumps = self.jumps.iter().map(|&(from, to)| (from.into(), to.into()));
        Track::new(self.size.into(), jumps).expect("the jumps begin on squares of their own")
    }

    pub(crate) fn game(&self, overshoot: Overshoot) -> Result<Game, ladders::Error> {
        let jumps = self.jumps.iter().map(|&(from, to)| (from.into(), to.into()));
        let mut draft = Draft::new(self.size.into(), jumps);
        draft.rules.overshoot = Some(overshoot);
        draft.check()
    }

    pub(crate) fn move_token(&self, overshoot: Overshoot, position: u32, roll: u32) -> u32 {
        let track = self.track().with_overshoot(overshoot);
        track.move_token(position, roll).expect("the cases stay on their boards")
    }

    /// The square after each roll, and the turn of the arrival or −1.
    pub(crate) fn play(&self, overshoot: Overshoot, rolls: &[u32]) -> (Vec<u32>, i64) {
        let (squares, arrival) = self.track().with_overshoot(overshoot).play(rolls);
        (squares, arrival.map_or(-1, |turn| turn as i64))
    }

    /// The highest roll that bounces no further than square 0.
    fn highest_roll(&self, position: u32) -> u32 {
        SIDES.min(2 * self.size - position)
    }
}

impl Turn {
    pub(crate) fn right(&self, overshoot: Overshoot) -> u32 {
        self.board.move_token(overshoot, self.position, self.roll)
    }
}

impl Rolls {
    fn new(board: Board, rolls: &[u32]) -> Self {
        let squares_and_rolls = board.size as usize + rolls.len();
        Self { squares_and_rolls, board, rolls: rolls.into() }
    }

    /// Half of the games go on to the finish, and past it.
    fn random(rng: &mut Rng, overshoot: Overshoot) -> Self {
        let board = Board::random(rng);
        let track = board.track().with_overshoot(overshoot);
        let mut rolls = Vec::new();
        let mut left = rng.u32(..=board.size.min(30));
        let mut waits_for_the_finish = rng.bool();
        while (left > 0 || waits_for_the_finish) && rolls.len() < 60 {
            rolls.push(rng.u32(1..=board.highest_roll(board.size)));
            left = left.saturating_sub(1);
            if waits_for_the_finish && track.play(&rolls).1.is_some() {
                waits_for_the_finish = false;
                left = rng.u32(..4);
            }
        }
        Self::new(board, &rolls)
    }

    pub(crate) fn right(&self, overshoot: Overshoot) -> (Vec<u32>, i64) {
        self.board.play(overshoot, &self.rolls)
    }
}

/// `Rng::usize` and `Rng::shuffle` would make other calls in a browser, where a `usize` has 32 bits.
fn below(rng: &mut Rng, count: usize) -> usize {
    rng.u32(..count as u32) as usize
}

pub(crate) fn track10() -> Board {
    Board::new(10, &[(2, 7), (9, 4)])
}

pub(crate) fn track30() -> Board {
    Board::new(30, &[(3, 12), (17, 5)])
}

/// No jumps, a ladder to the finish, a snake to the start, and a snake beside the finish.
fn small_boards() -> [Board; 5] {
    let jumps: [&[(u32, u32)]; 5] = [&[], &[(1, 4)], &[(2, 0)], &[(3, 1)], &[(3, 0), (1, 2)]];
    jumps.map(|jumps| Board::new(4, jumps))
}

pub(super) fn boards(rng: &mut Rng) -> BTreeSet<Board> {
    let examples = [track10(), track30(), Board::new(6, &[(5, 1)]), Board::new(1, &[])];
    let random = (0..RANDOM_CALLS).map(|_| Board::random(rng));
    let many_jumps: Vec<_> = (1..=300).map(|jump| (3 * jump, 3 * jump + 1)).collect();
    let large = LARGE.map(Board::large).into_iter().chain([Board::new(1_200, &many_jumps)]);
    random.chain(examples).chain(small_boards()).chain(large).collect()
}

pub(super) fn turns(rng: &mut Rng) -> BTreeSet<Turn> {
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
    for size in LARGE {
        for position in [size - 22, size - 4, size] {
            turns.extend((1..=SIDES).map(|roll| Turn {
                board: Board::large(size),
                roll,
                position,
            }));
        }
    }
    // No token rests where a jump begins, so a solution need not allow for it.
    turns.retain(|turn| turn.board.jumps.iter().all(|&(start, _)| start != turn.position));
    turns
}

pub(super) fn games(rng: &mut Rng, overshoot: Overshoot) -> BTreeSet<Rolls> {
    let mut games: BTreeSet<Rolls> =
        (0..RANDOM_CALLS).map(|_| Rolls::random(rng, overshoot)).collect();
    let short_lists: [&[u32]; 6] = [&[], &[1], &[4], &[3, 2], &[4, 1], &[2, 2, 3]];
    for board in small_boards() {
        games.extend(short_lists.map(|rolls| Rolls::new(board.clone(), rolls)));
    }
    games.extend([
        Rolls::new(track10(), &[2, 1, 2, 1, 3]),
        Rolls::new(track10(), &[6, 3]),
        Rolls::new(track10(), &[2, 3, 4, 1, 5]),
        Rolls::new(track30(), &TRACK30_ROLLS),
    ]);
    for size in LARGE {
        games.insert(Rolls::new(Board::new(size, &[]), &vec![1; size as usize + 2]));
        games.insert(Rolls::new(Board::new(size, &[(1, size - 1)]), &[1, 1, 1]));
    }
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
            for game in games(rng, Overshoot::Bounce) {
                let squares = [0].into_iter().chain(game.right(Overshoot::Bounce).0);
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
}

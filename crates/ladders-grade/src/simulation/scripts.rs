//! Chooses the games whose rolls are fed to a student's function.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;
use ladders::{Control, Game, Referee, Seating};

use super::{play, sides};

/// So many beginnings of games are tried, shortest first.
const BEGINNINGS: usize = 2_000;
const RANDOM_GAMES: usize = 100;
/// Longer than any limit that a student is likely to set.
const LONG_GAME: usize = 1_100;

/// The rolls of whole games, shortest first.
pub(crate) fn scripts(game: &Game, seed: u64) -> Vec<Vec<u32>> {
    let rng = &mut Rng::with_seed(seed);
    let mut beginnings = every_roll_from_every_square(game);
    beginnings.extend(vec![Vec::new(); RANDOM_GAMES]);
    beginnings.push(dawdling(game, rng));
    let mut scripts: BTreeSet<Vec<u32>> = shortest_games(game).collect();
    for beginning in beginnings {
        let random = std::iter::repeat_with(|| rng.u32(1..=sides(game)));
        let (moves, _) = play(game, beginning.into_iter().chain(random));
        scripts.insert(moves.iter().map(|made| made.roll).collect());
    }
    let mut scripts: Vec<_> = scripts.into_iter().collect();
    scripts.sort_by_key(Vec::len);
    scripts
}

fn square_after(game: &Game, rolls: &[u32]) -> u32 {
    let (moves, _) = play(game, rolls.iter().copied());
    moves.last().map_or(game.rules().start, |last| last.to)
}

fn followed_by(rolls: &[u32], roll: u32) -> Vec<u32> {
    [rolls, &[roll]].concat()
}

fn shortest_games(game: &Game) -> impl Iterator<Item = Vec<u32>> {
    let mut waiting = VecDeque::from([Vec::new()]);
    let beginnings = std::iter::from_fn(move || {
        let rolls = waiting.pop_front()?;
        let is_whole = square_after(game, &rolls) == game.board().size;
        if !is_whole {
            waiting.extend((1..=sides(game)).map(|roll| followed_by(&rolls, roll)));
        }
        Some(is_whole.then_some(rolls))
    });
    beginnings.take(BEGINNINGS).flatten()
}

/// For each such roll, the shortest beginning that ends with it, and the shortest game that has it.
fn every_roll_from_every_square(game: &Game) -> Vec<Vec<u32>> {
    let finish = game.board().size;
    let mut reached = BTreeSet::from([game.rules().start, finish]);
    let mut waiting = VecDeque::from([(game.rules().start, Vec::new())]);
    let mut steps = Vec::new();
    while let Some((from, way)) = waiting.pop_front() {
        for roll in 1..=sides(game) {
            let rolls = followed_by(&way, roll);
            let to = square_after(game, &rolls);
            if reached.insert(to) {
                waiting.push_back((to, rolls.clone()));
            }
            steps.push((from, roll, to, rolls));
        }
    }

    let mut way_home = BTreeMap::from([(finish, Vec::new())]);
    let mut waiting = VecDeque::from([finish]);
    while let Some(square) = waiting.pop_front() {
        for &(from, roll, ..) in steps.iter().filter(|(_, _, to, _)| *to == square) {
            if !way_home.contains_key(&from) {
                way_home.insert(from, [&[roll], &way_home[&square][..]].concat());
                waiting.push_back(from);
            }
        }
    }
    let both = |(_, _, to, rolls): (u32, u32, u32, Vec<u32>)| {
        [[&rolls[..], &way_home[&to]].concat(), rolls]
    };
    steps.into_iter().flat_map(both).collect()
}

/// The beginning of a game that keeps off the finish while it can.
fn dawdling(game: &Game, rng: &mut Rng) -> Vec<u32> {
    let mut rolls = Vec::new();
    let mut seating = Seating::default();
    for _ in 0..4 * LONG_GAME {
        let roll = rng.u32(1..=sides(game));
        let mut referee = Referee::new(game, &seating, &Control::new()).expect("it has been there");
        let to = referee.roll(&roll.into()).expect("the die has this face").to;
        if to != game.board().size && rolls.len() < LONG_GAME {
            rolls.push(roll);
            seating.from = Some(vec![to.into()]);
        }
    }
    rolls
}

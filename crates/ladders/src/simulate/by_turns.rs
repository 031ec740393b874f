//! Plays a batch of games side by side, turn for turn, where turns differ in their number of rolls.
//! One look-up plays most turns whole, and the few games whose turn goes on are played again.

use std::mem::take;

use super::batches::{Batch, should_compact};
use super::entries::{Tokens, token};
use super::kernel::{GROUP, Simd, keep_first, update, with_simd};
use super::options::Plan;
use super::stream::Stream;
use super::tally::Tally;
use super::turn_table::{ENDED, FINISHED, FLAGGED, ROLLS_SHIFT, TurnEntries, TurnTable};
use crate::game::lengths::Unit;
use crate::runtime::{Control, Stop};
use crate::step::Win;

/// How many groups go through each stage together.
const CHUNK: usize = 32;

pub(super) fn play(table: &TurnTable, batch: &Batch) -> Result<Tally, Stop> {
    // To count each game's rolls takes a third of the time, and seldom matters.
    let uncounted = match &table.short {
        _ if batch.plan.players.unit == Unit::Rolls => None,
        Some(short) => play_by(table, &**short, false, batch)?,
        None => play_by(table, &table.long, false, batch)?,
    };
    match uncounted {
        Some(tally) => Ok(tally),
        None => Ok(play_by(table, &table.long, true, batch)?.expect("their rolls were counted")),
    }
}

fn play_by(
    table: &TurnTable,
    next: &impl TurnEntries,
    counts_rolls: bool,
    batch: &Batch,
) -> Result<Option<Tally>, Stop> {
    with_simd!(batch.plan.cpu, |simd| {
        Games::new(simd, table, next, batch, counts_rolls).play(batch.control)
    })
}

/// The games of a batch, side by side.
struct Games<'a, S, E: TurnEntries> {
    simd: S,
    table: &'a TurnTable,
    next: &'a E,
    plan: &'a Plan,
    stream: Stream<S>,
    /// For each seat, its token in each game.
    seats: Vec<Vec<[E::Token; GROUP]>>,
    /// All seats' rolls in each game. It is empty unless they are counted.
    rolls: Vec<[u64; GROUP]>,
    /// No game has had more rolls than this.
    most_rolls: u64,
    running: usize,
    turn: u64,
    /// How many games were won on this turn, unless rolls are counted.
    won: u64,
    tally: Tally,
}

impl<'a, S: Simd, E: TurnEntries> Games<'a, S, E> {
    fn new(
        simd: S,
        table: &'a TurnTable,
        next: &'a E,
        batch: &Batch<'a>,
        counts_rolls: bool,
    ) -> Self {
        let groups = batch.games.div_ceil(GROUP);
        let line_of = |&start| {
            let mut line = vec![[token(start); GROUP]; groups];
            keep_first(&mut line, batch.games);
            line
        };
        Self {
            simd,
            table,
            next,
            plan: batch.plan,
            stream: Stream::new(simd, batch.plan.seed, batch.number),
            seats: table.starts.iter().map(line_of).collect(),
            rolls: if counts_rolls { vec![[0; GROUP]; groups] } else { Vec::new() },
            most_rolls: 0,
            running: batch.games,
            turn: 0,
            won: 0,
            tally: Tally::default(),
        }
    }

    fn counts_rolls(&self) -> bool {
        !self.rolls.is_empty()
    }

    /// `None` if a game may have had its most rolls, and they were not counted.
    fn play(mut self, control: &Control) -> Result<Option<Tally>, Stop> {
        let mut places = self.running;
        while self.running > 0 {
            for seat in 0..self.seats.len() {
                if !self.play_turn(seat, control)? {
                    return Ok(None);
                }
            }
            if self.running > 0 && should_compact(self.running, places) {
                self.compact();
                control.advance((places - self.running) as u64);
                places = self.running;
            }
        }
        control.advance(places as u64);
        Ok(Some(self.tally))
    }

    /// Returns whether the turn could be played to its end.
    fn play_turn(&mut self, seat: usize, control: &Control) -> Result<bool, Stop> {
        self.turn += 1;
        let mut tokens = take(&mut self.seats[seat]);
        let mut rolls = take(&mut self.rolls);
        let mut flagged = self.pass(&mut tokens, &mut rolls);
        self.seats[seat] = tokens;
        self.rolls = rolls;
        loop {
            control.check()?;
            if self.most_rolls >= self.plan.max_rolls && !self.counts_rolls() {
                return Ok(false);
            }
            flagged.retain(|&game| self.rolls_again(game, seat));
            if flagged.is_empty() {
                let win = Win { seat, turn: self.turn, roll: 0 };
                self.tally.record(self.plan, win, take(&mut self.won));
                return Ok(true);
            }
            let all_tokens = self.seats[seat].as_flattened();
            let mut tokens = line_up(flagged.iter().map(|&game| all_tokens[game]).collect());
            let mut rolls = vec![[0; GROUP]; tokens.len()];
            self.pass(&mut tokens, &mut rolls);
            for (at, &game) in flagged.iter().enumerate() {
                self.seats[seat].as_flattened_mut()[game] = tokens.as_flattened()[at];
                self.add_rolls(game, rolls.as_flattened()[at]);
            }
        }
    }

    /// Plays one word's rolls for each token, and lists those that need a closer look. It adds up as many
    /// `rolls` as there are.
    fn pass(&mut self, tokens: &mut Tokens<E>, rolls: &mut [[u64; GROUP]]) -> Vec<usize> {
        let Self { simd, table, .. } = *self;
        self.most_rolls += u64::from(table.dealing.rolls);
        // Once a game may have had its most rolls, all that are running need a look.
        let least_flagged = if self.most_rolls < self.plan.max_rolls { E::FLAGGED } else { 1 };
        let mut words = [[0; GROUP]; CHUNK];
        let mut flagged = Vec::new();
        let mut rolls = rolls.chunks_mut(CHUNK);
        for (chunk, tokens) in tokens.chunks_mut(CHUNK).enumerate() {
            let words = &mut words[..tokens.len()];
            self.stream.deal(&table.dealing, words);
            self.next.roll(simd, &table.columns, words, tokens);
            if let Some(rolls) = rolls.next() {
                update(simd, rolls, tokens, |rolls, entry| {
                    rolls + u64::from((entry.into() & !FLAGGED) >> ROLLS_SHIFT)
                });
            }
            list_at_least(simd, tokens, least_flagged, chunk * CHUNK * GROUP, &mut flagged);
        }
        flagged
    }

    /// Returns the game's rolls so far, or 0 if they are not counted.
    fn add_rolls(&mut self, game: usize, more: u64) -> u64 {
        let Some(rolls) = self.rolls.as_flattened_mut().get_mut(game) else { return 0 };
        *rolls += more;
        *rolls
    }

    /// Whether `seat`, which has just rolled, rolls again in a game. A game that is over is counted.
    fn rolls_again(&mut self, game: usize, seat: usize) -> bool {
        let entry: u32 = self.seats[seat].as_flattened()[game].into();
        let is_finished = entry & E::TOKEN == FINISHED;
        let again = entry & !E::TOKEN == E::FLAGGED && !is_finished;
        let roll = self.add_rolls(game, u64::from(again) * u64::from(self.table.dealing.rolls));
        let is_trapped = |tokens: &Vec<[E::Token; GROUP]>| {
            tokens.as_flattened()[game].into() & E::TOKEN >= self.table.first_trapped
        };
        if is_finished && self.counts_rolls() {
            self.tally.record(self.plan, Win { seat, turn: self.turn, roll }, 1);
        } else if is_finished {
            self.won += 1;
        } else if roll >= self.plan.max_rolls {
            self.tally.cut_off += 1;
        } else if self.seats.iter().all(is_trapped) {
            self.tally.trapped += 1;
        } else {
            return again;
        }
        for tokens in &mut self.seats {
            tokens.as_flattened_mut()[game] = token(ENDED);
        }
        self.running -= 1;
        false
    }

    /// Moves the running games to the front, in order, and drops the rest.
    fn compact(&mut self) {
        if self.counts_rolls() {
            let rolls = self.rolls.as_flattened_mut();
            let mut kept = 0;
            for (game, &token) in self.seats[0].as_flattened().iter().enumerate() {
                rolls[kept] = rolls[game];
                kept += usize::from(token.into() != ENDED);
            }
            keep_first(&mut self.rolls, self.running);
        }
        for tokens in &mut self.seats {
            self.next.compact(self.simd, tokens);
            keep_first(tokens, self.running);
        }
    }
}

/// Lists the places, counted from `first`, of the tokens that are not below `least`.
fn list_at_least(
    simd: impl Simd,
    chunk: &[[impl Copy + Into<u32>; GROUP]],
    least: u32,
    first: usize,
    list: &mut Vec<usize>,
) {
    simd.run(
        #[inline(always)]
        || {
            // Whether a group has one cannot be predicted, so those that do are listed without a branch.
            let mut groups = [(0, 0); CHUNK + 1];
            let mut count = 0;
            for (group, number) in chunk.iter().zip(0u32..) {
                let found = simd.at_least(std::array::from_fn(|at| group[at].into()), least);
                groups[count] = (number, found);
                count += usize::from(found != 0);
            }
            let mut at = 0;
            while at < count {
                let (number, found) = &mut groups[at];
                list.push(first + *number as usize * GROUP + found.trailing_zeros() as usize);
                *found &= *found - 1;
                at += usize::from(*found == 0);
            }
        },
    );
}

/// Games in groups, the last of which is filled with games that have ended.
fn line_up<T: Copy + Default>(mut games: Vec<T>) -> Vec<[T; GROUP]> {
    games.resize(games.len().next_multiple_of(GROUP), T::default());
    games.as_chunks().0.to_vec()
}

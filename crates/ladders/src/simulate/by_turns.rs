//! Plays a batch of games side by side, turn for turn, where turns differ in their number of rolls.
//! One look-up plays most turns whole, and the few games whose turn goes on are played again.

use std::mem::take;

use super::batches::{Batch, should_compact};
use super::entries::roll_long;
use super::kernel::{GROUP, Simd, keep_first, update, with_simd};
use super::options::Plan;
use super::stream::{Dealing, Stream};
use super::table::{Columns, Rows, name};
use super::tally::Tally;
use crate::chain::{Fate, State, Transitions};
use crate::runtime::{Control, Resource, Stop};
use crate::step::{AfterRoll, Win};

pub(super) struct TurnTable {
    dealing: Dealing,
    next: Vec<u32>,
    columns: Columns,
    starts: Vec<u32>,
    first_trapped: u32,
}

/// An entry holds a token in these bits, the number of rolls used in the next two, and `FLAGGED`.
const TOKEN: u32 = (1 << ROLLS_SHIFT) - 1;
const ROLLS_SHIFT: u32 = 29;
/// Set if the token finished or is trapped. With 0 rolls, it means that the token used all of the
/// word's rolls and rolls again.
const FLAGGED: u32 = 1 << 31;

/// How many groups go through each stage together.
const CHUNK: usize = 32;

/// The token of a game that has ended, and that of a token on the finish.
const ENDED: u32 = 0;
const FINISHED: u32 = 1;

impl TurnTable {
    pub(super) fn new(transitions: &Transitions, control: &Control) -> Result<Self, Stop> {
        let small = transitions.game.board.size <= 300;
        let dealing = Dealing::new(transitions.outcomes(), if small { 3 } else { 1 });
        let (columns, outcomes) = Columns::new(&dealing, dealing.rolls, !small);

        let can_miss_turn = states_that_miss_a_turn(transitions, control)?;
        let mut row = Vec::new();
        let rows = Rows::build(transitions, outcomes.len(), control, |rows, state| {
            row.clear();
            row.extend(outcomes.iter().map(|outcomes| entry(transitions, state, outcomes)));
            rows.add(name(state), &row);
            if can_miss_turn[state.index()] {
                row.fill(name(state));
                rows.add(name_missing_turn(transitions, state), &row);
            }
        })?;
        if rows.entries.len() > TOKEN as usize {
            return Err(Stop::TooCostly(Resource::Memory));
        }
        let starts = rows.starts(transitions);
        let first_trapped = rows.first_trapped.unwrap_or(u32::MAX);
        Ok(Self { dealing, next: rows.into_entries(TOKEN), columns, starts, first_trapped })
    }

    pub(super) fn play(&self, batch: &Batch) -> Result<Tally, Stop> {
        with_simd!(batch.plan.cpu, |simd| Games::new(simd, self, batch).play(batch.control))
    }
}

/// For each state, whether a roll can leave a token there with its next turn to miss. This is read
/// off the edges, so it holds whatever rule made the token miss it.
fn states_that_miss_a_turn(
    transitions: &Transitions,
    control: &Control,
) -> Result<Vec<bool>, Stop> {
    let mut misses = vec![false; transitions.len()];
    for state in transitions.with_fate(Fate::Live).chain(transitions.with_fate(Fate::Trapped)) {
        control.check()?;
        for edge in transitions.edges(state) {
            misses[edge.to.index()] |= edge.after_roll == AfterRoll::MissTurn;
        }
    }
    Ok(misses)
}

/// A token that misses its next turn has a row of its own, which leads to its state without a roll.
fn name_missing_turn(transitions: &Transitions, state: State) -> u32 {
    name(state) + transitions.len() as u32
}

/// Where some rolls lead from `state`, if they are played until the turn ends.
fn entry(transitions: &Transitions, mut state: State, outcomes: &[usize]) -> u32 {
    let mut after_roll = AfterRoll::RollAgain;
    let mut rolls = 0;
    while after_roll == AfterRoll::RollAgain && rolls < outcomes.len() {
        let edge = transitions.edge(state, outcomes[rolls]);
        state = edge.to;
        after_roll = edge.after_roll;
        rolls += 1;
    }
    let token = match after_roll {
        _ if state == transitions.finish() => FINISHED,
        AfterRoll::MissTurn => name_missing_turn(transitions, state),
        AfterRoll::RollAgain | AfterRoll::TurnOver => name(state),
    };
    if after_roll == AfterRoll::RollAgain {
        return FLAGGED | token;
    }
    let flag = if transitions.fate(state) == Fate::Live { 0 } else { FLAGGED };
    flag | (rolls as u32) << ROLLS_SHIFT | token
}

/// The games of a batch, side by side.
struct Games<'a, S> {
    simd: S,
    table: &'a TurnTable,
    plan: &'a Plan,
    stream: Stream<S>,
    /// For each seat, its token in each game.
    seats: Vec<Vec<[u32; GROUP]>>,
    /// All seats' rolls in each game.
    rolls: Vec<[u64; GROUP]>,
    /// No game has had more rolls than this.
    most_rolls: u64,
    running: usize,
    turn: u64,
    tally: Tally,
}

impl<'a, S: Simd> Games<'a, S> {
    fn new(simd: S, table: &'a TurnTable, batch: &Batch<'a>) -> Self {
        Self {
            simd,
            table,
            plan: batch.plan,
            stream: Stream::new(simd, batch.plan.seed, batch.number),
            seats: table.starts.iter().map(|&start| line_up(vec![start; batch.games])).collect(),
            rolls: line_up(vec![0; batch.games]),
            most_rolls: 0,
            running: batch.games,
            turn: 0,
            tally: Tally::default(),
        }
    }

    fn play(mut self, control: &Control) -> Result<Tally, Stop> {
        let mut places = self.running;
        while self.running > 0 {
            for seat in 0..self.seats.len() {
                self.play_turn(seat, control)?;
            }
            if should_compact(self.running, places) {
                self.compact();
                control.advance((places - self.running) as u64);
                places = self.running;
            }
        }
        Ok(self.tally)
    }

    fn play_turn(&mut self, seat: usize, control: &Control) -> Result<(), Stop> {
        self.turn += 1;
        let mut tokens = take(&mut self.seats[seat]);
        let mut rolls = take(&mut self.rolls);
        let mut flagged = self.pass(&mut tokens, &mut rolls);
        self.seats[seat] = tokens;
        self.rolls = rolls;
        loop {
            control.check()?;
            flagged.retain(|&game| self.rolls_again(game, seat));
            if flagged.is_empty() {
                return Ok(());
            }
            let all_tokens = self.seats[seat].as_flattened();
            let mut tokens = line_up(flagged.iter().map(|&game| all_tokens[game]).collect());
            let mut rolls = vec![[0; GROUP]; tokens.len()];
            self.pass(&mut tokens, &mut rolls);
            for (at, &game) in flagged.iter().enumerate() {
                self.seats[seat].as_flattened_mut()[game] = tokens.as_flattened()[at];
                self.rolls.as_flattened_mut()[game] += rolls.as_flattened()[at];
            }
        }
    }

    /// Plays one word's rolls for each token, and lists those that need a closer look.
    fn pass(&mut self, tokens: &mut [[u32; GROUP]], rolls: &mut [[u64; GROUP]]) -> Vec<usize> {
        let Self { simd, table, .. } = *self;
        self.most_rolls += u64::from(table.dealing.rolls);
        // Once a game may have had its most rolls, all that are running need a look.
        let least_flagged = if self.most_rolls < self.plan.max_rolls { FLAGGED } else { 1 };
        let mut words = [[0; GROUP]; CHUNK];
        let mut flagged = Vec::new();
        let chunks = tokens.chunks_mut(CHUNK).zip(rolls.chunks_mut(CHUNK));
        for (chunk, (tokens, rolls)) in chunks.enumerate() {
            let words = &mut words[..tokens.len()];
            self.stream.deal(&table.dealing, words);
            roll_long::<TOKEN>(&table.next, simd, &table.columns, words, tokens);
            update(simd, rolls, tokens, |rolls, entry| {
                rolls + u64::from((entry & !FLAGGED) >> ROLLS_SHIFT)
            });

            let first = chunk * CHUNK * GROUP;
            simd.run(
                #[inline(always)]
                || {
                    for (group, first) in tokens.iter().zip((first..).step_by(GROUP)) {
                        let mut found = simd.at_least(*group, least_flagged);
                        while found != 0 {
                            flagged.push(first + found.trailing_zeros() as usize);
                            found &= found - 1;
                        }
                    }
                },
            );
        }
        flagged
    }

    /// Whether `seat`, which has just rolled, rolls again in a game. A game that is over is counted.
    fn rolls_again(&mut self, game: usize, seat: usize) -> bool {
        let entry = |tokens: &[[u32; GROUP]]| tokens.as_flattened()[game];
        let is_trapped = |tokens: &Vec<_>| entry(tokens) & TOKEN >= self.table.first_trapped;
        let again = entry(&self.seats[seat]) & !TOKEN == FLAGGED;
        let roll = &mut self.rolls.as_flattened_mut()[game];
        *roll += u64::from(again) * u64::from(self.table.dealing.rolls);
        if entry(&self.seats[seat]) & TOKEN == FINISHED {
            self.tally.record(self.plan, Win { seat, turn: self.turn, roll: *roll }, 1);
        } else if *roll >= self.plan.max_rolls {
            self.tally.cut_off += 1;
        } else if self.seats.iter().all(is_trapped) {
            self.tally.trapped += 1;
        } else {
            return again;
        }
        for tokens in &mut self.seats {
            tokens.as_flattened_mut()[game] = ENDED;
        }
        self.running -= 1;
        false
    }

    /// Moves the running games to the front, in order, and drops the rest.
    fn compact(&mut self) {
        let mut running = vec![0; self.running + 1];
        let mut kept = 0;
        for (&token, game) in self.seats[0].as_flattened().iter().zip(0u32..) {
            running[kept] = game;
            kept += usize::from(token != ENDED);
        }
        keep(&mut self.rolls, &running[..kept]);
        for tokens in &mut self.seats {
            keep(tokens, &running[..kept]);
        }
    }
}

/// Games in groups, the last of which is filled with games that have ended.
fn line_up<T: Copy + Default>(mut games: Vec<T>) -> Vec<[T; GROUP]> {
    games.resize(games.len().next_multiple_of(GROUP), T::default());
    games.as_chunks().0.to_vec()
}

fn keep<T: Copy + Default>(line: &mut Vec<[T; GROUP]>, games: &[u32]) {
    let values = line.as_flattened_mut();
    for (place, &game) in games.iter().enumerate() {
        values[place] = values[game as usize];
    }
    keep_first(line, games.len());
}

//! Plays games that each have a generator of their own, side by side in lanes. Capture needs this, and so
//! does a game that is under way.
//!
//! Every pass plays one roll in each lane. A lane's seats are listed from its roller on, and move up when the
//! die is passed, so lanes need not keep in step. After a few passes, each game that has ended gives its
//! lane to the next.

use std::array::from_fn;
use std::hint::select_unpredictable as select;
use std::slice::from_mut;

use super::batches::Batch;
use super::kernel::{GROUP, Lanes, Simd, update, with_simd};
use super::lane_table::{
    Draw, FINISHED, LaneTable, OWES_TURN, PASSES_DIE, PLACE, SPARES, TRAPPED, Tickets, UNSURE,
};
use super::one_by_one;
use super::stream::Stream;
use super::tally::{Tally, WinCounts};
use crate::chain::Stalemate;
use crate::game::Game;
use crate::game::die::fair_pick;
use crate::runtime::Stop;
use crate::step::Position;

const LANES: usize = 2 * GROUP;
/// How many lanes are moved together, in registers.
const BLOCK: usize = 16;
/// How many passes are made between two looks at which games have ended.
const PASSES: usize = 8;
/// A longer game might overflow a lane's counts, since each roll may cost two turns.
const MOST_ROLLS: u64 = 1 << 30;

/// A figure for each lane.
type Line = [u32; LANES];
/// A word from each lane's generator.
type Words = [Lanes; LANES / 8];

pub(super) fn play(
    game: &Game,
    table: &LaneTable,
    stalemate: &Stalemate,
    batch: &Batch,
) -> Result<Tally, Stop> {
    let (mut tally, unsettled) =
        with_simd!(batch.plan.cpu, |simd| Games::new(simd, game, table, stalemate, batch).play())?;
    batch.control.advance(tally.games());
    tally.merge(one_by_one::play_numbered(game, stalemate, unsettled, batch)?);
    Ok(tally)
}

struct Games<'a, S> {
    simd: S,
    table: &'a LaneTable<'a>,
    stalemate: &'a Stalemate<'a>,
    batch: &'a Batch<'a>,
    /// The seats before the first roll, and that of a token that was captured.
    first_seats: Vec<u32>,
    captured: u32,
    streams: [Stream<S>; LANES / 8],
    /// From the roller on.
    seats: Vec<Line>,
    /// How many turns and rolls are over. The winning ones are not counted.
    turns: Line,
    rolls: Line,
    /// The number of each lane's game.
    numbers: [u64; LANES],
    /// A bit for each lane that has a game. The others roll on, and nobody looks at them.
    running: u64,
    /// How many of the batch's games have begun.
    begun: usize,
    /// The generators of the latest eight.
    fresh: Stream<S>,
    wins: WinCounts<'a>,
    /// The rare games that must be played again, one by one.
    unsettled: Vec<u64>,
}

impl<'a, S: Simd> Games<'a, S> {
    fn new(
        simd: S,
        game: &Game,
        table: &'a LaneTable,
        stalemate: &'a Stalemate,
        batch: &'a Batch,
    ) -> Self {
        let fresh = Stream::of_games(simd, batch.plan.seed, batch.first_game);
        let mut games = Self {
            simd,
            table,
            stalemate,
            batch,
            first_seats: batch.plan.players.seats.iter().map(|&seat| table.encode(seat)).collect(),
            captured: table.encode(game.captured_seat()),
            streams: [fresh; _],
            seats: vec![[0; LANES]; batch.plan.players.len()],
            turns: [0; LANES],
            rolls: [0; LANES],
            numbers: [0; LANES],
            running: u64::MAX,
            begun: 0,
            fresh,
            wins: WinCounts::new(batch.plan),
            unsettled: Vec::new(),
        };
        (0..LANES).for_each(|lane| games.begin_next(lane));
        games
    }

    /// Also returns the games that it could not settle.
    fn play(mut self) -> Result<(Tally, Vec<u64>), Stop> {
        let Self { simd, table, .. } = self;
        let most_rolls = self.batch.plan.max_rolls.min(MOST_ROLLS) as u32;
        let mut words = vec![[[0; 8]; _]; PASSES * table.draws.len()];
        let [mut places, mut moves, mut captures] = [[0; LANES]; 3];
        while self.running != 0 {
            self.batch.control.check()?;
            simd.run(
                #[inline(always)]
                || generate(&mut self.streams, &mut words),
            );
            let mut unfair = 0;
            for words in words.chunks(table.draws.len()) {
                unfair |= throw(simd, table, words, &mut places);
                update(simd, from_mut(&mut places), &self.seats[..1], |column, seat| {
                    column + (seat & PLACE)
                });
                look_up(&table.moves, &places, &mut moves);
                let captures = match &table.captures {
                    Some(all) => look_up(all, &places, &mut captures),
                    None => &moves,
                };
                simd.run(
                    #[inline(always)]
                    || self.apply(&moves, captures),
                );
                if table.has_missed_turns {
                    let owing = self.lanes_where(|seat, _| seat & OWES_TURN != 0);
                    each_bit(owing).for_each(|lane| self.pass_owed_turns(lane));
                }
            }
            // A search for a stalemate is due at each power of two.
            let is_due =
                |seat: u32, rolls: u32| seat & TRAPPED != 0 && rolls & rolls.wrapping_sub(1) == 0;
            let flagged = self.lanes_where(|seat, rolls| {
                (seat & FINISHED != 0) | (rolls >= most_rolls) | is_due(seat, rolls)
            });
            for lane in each_bit((flagged | unfair) & self.running) {
                self.attend_to(lane, unfair >> lane & 1 == 1);
            }
        }
        Ok((self.wins.into_tally(), self.unsettled))
    }

    /// Plays each lane's move.
    #[inline(always)]
    fn apply(&mut self, moves: &Line, captures: &Line) {
        let captured = self.captured;
        let (front, others) = self.seats.split_first_mut().expect("somebody plays");
        for block in 0..LANES / BLOCK {
            // Copies cannot overlap, which lets the compiler put all of this on vectors.
            let to = moves.as_chunks::<BLOCK>().0[block];
            let captures = captures.as_chunks::<BLOCK>().0[block].map(|it| it & (PLACE | SPARES));
            let passes_die = |lane: usize| to[lane] & PASSES_DIE != 0;
            let turns = &mut self.turns.as_chunks_mut::<BLOCK>().0[block];
            *turns = from_fn(|lane| turns[lane].wrapping_add(passes_die(lane).into()));
            let rolls = &mut self.rolls.as_chunks_mut::<BLOCK>().0[block];
            *rolls = from_fn(|lane| rolls[lane].wrapping_add((to[lane] & FINISHED == 0).into()));

            // Where the die is passed, each seat moves up one, and the roller goes to the back.
            let mut behind = to;
            for line in others.iter_mut().rev() {
                let line = &mut line.as_chunks_mut::<BLOCK>().0[block];
                let is_captured = |lane: usize| line[lane] & PLACE == captures[lane];
                let seats = from_fn(|lane| select(is_captured(lane), captured, line[lane]));
                *line = from_fn(|lane| select(passes_die(lane), behind[lane], seats[lane]));
                behind = seats;
            }
            front.as_chunks_mut::<BLOCK>().0[block] =
                from_fn(|lane| select(passes_die(lane), behind[lane], to[lane]));
        }
    }

    /// A bit for each lane whose roller's seat and count of rolls pass a test.
    fn lanes_where(&self, test: impl Fn(u32, u32) -> bool) -> u64 {
        let groups =
            self.seats[0].as_chunks::<GROUP>().0.iter().zip(self.rolls.as_chunks::<GROUP>().0);
        self.simd.run(
            #[inline(always)]
            || {
                let mut bits = 0;
                for (seats, rolls) in groups.rev() {
                    let mut passed = [0; GROUP];
                    for lane in 0..GROUP {
                        passed[lane] = test(seats[lane], rolls[lane]).into();
                    }
                    bits = bits << GROUP | u64::from(self.simd.at_least(passed, 1));
                }
                bits
            },
        )
    }

    /// Counts a lane's game if it has ended, and begins the next.
    fn attend_to(&mut self, lane: usize, had_unfair_word: bool) {
        let rolls = u64::from(self.rolls[lane]);
        let max_rolls = self.batch.plan.max_rolls;
        let are_trapped = || self.seats.iter().all(|line| line[lane] & TRAPPED != 0);
        if had_unfair_word || rolls >= MOST_ROLLS {
            self.unsettled.push(self.numbers[lane]);
        } else if self.seats[0][lane] & FINISHED != 0 {
            self.wins.record(u64::from(self.turns[lane]) + 1, rolls + 1);
        } else if rolls >= max_rolls && are_trapped() {
            // The lane has run past the limit, so it cannot tell which came first.
            self.unsettled.push(self.numbers[lane]);
        } else if rolls >= max_rolls {
            self.wins.tally.cut_off += 1;
        } else if are_trapped() && self.is_stalemate(lane) {
            self.wins.tally.trapped += 1;
        } else {
            return;
        }
        self.begin_next(lane);
    }

    fn is_stalemate(&self, lane: usize) -> bool {
        let seats: Vec<_> = self.seats.iter().map(|line| self.table.decode(line[lane])).collect();
        self.stalemate.holds(&Position { rolls: self.rolls[lane].into(), ..Position::new(&seats) })
    }

    fn pass_owed_turns(&mut self, lane: usize) {
        while self.seats[0][lane] & OWES_TURN != 0 {
            let mut behind = self.seats[0][lane] & !OWES_TURN;
            for line in self.seats.iter_mut().rev() {
                std::mem::swap(&mut line[lane], &mut behind);
            }
            self.turns[lane] = self.turns[lane].wrapping_add(1);
        }
    }

    fn begin_next(&mut self, lane: usize) {
        if self.begun == self.batch.games {
            self.running &= !(1 << lane);
            return;
        }
        let number = self.batch.first_game + self.begun as u64;
        if self.begun.is_multiple_of(8) {
            self.fresh = Stream::of_games(self.simd, self.batch.plan.seed, number);
        }
        self.streams[lane / 8].replace(lane % 8, &self.fresh, self.begun % 8);
        for (line, &seat) in self.seats.iter_mut().zip(&self.first_seats) {
            line[lane] = seat;
        }
        self.turns[lane] = 0;
        self.rolls[lane] = 0;
        self.numbers[lane] = number;
        self.begun += 1;
    }
}

#[inline(always)]
fn generate<S: Simd>(streams: &mut [Stream<S>; LANES / 8], lines: &mut [Words]) {
    for (eighth, stream) in streams.iter_mut().enumerate() {
        // A copy lives in registers.
        let mut copy = *stream;
        for line in &mut *lines {
            line[eighth] = copy.block();
        }
        *stream = copy;
    }
}

/// Finds each lane's column, from a word for each draw. It returns a bit for each lane that had an unfair word.
fn throw(simd: impl Simd, table: &LaneTable, words: &[Words], columns: &mut Line) -> u64 {
    let is_settled = match &table.tickets {
        Tickets::AreColumns => draw_tickets(simd, &table.draws, words, columns),
        Tickets::Listed(listed) => {
            let mut tickets = [0; LANES];
            draw_tickets(simd, &table.draws, words, &mut tickets)
                && look_up(listed, &tickets, columns)
                    .iter()
                    .fold(true, |all, &it| all & (it != UNSURE))
        }
        Tickets::TooMany => false,
    };
    if is_settled {
        return 0;
    }
    let mut unfair = 0;
    for (lane, column) in columns.iter_mut().enumerate() {
        let mut words = words.iter().map(|line| line.as_flattened()[lane]);
        *column = table.column(|bound| {
            let picked = words.next().and_then(|word| fair_pick(word, bound));
            unfair |= u64::from(picked.is_none()) << lane;
            picked.unwrap_or(0)
        });
    }
    unfair
}

/// Tells whether all of the tickets are sure.
fn draw_tickets(simd: impl Simd, draws: &[Draw], words: &[Words], tickets: &mut Line) -> bool {
    draws.iter().zip(words).enumerate().all(|(number, (draw, words))| {
        let Draw { bound, base, .. } = *draw;
        let shift = draw.shift() as u32;
        let tickets = &mut *tickets;
        let are_fair = || words.as_flattened().iter().all(|&word| fair_pick(word, bound).is_some());
        (base == bound || are_fair())
            && simd.run(
                #[inline(always)]
                move || match number {
                    0 => add_digits(words, base as u32, tickets, |_| 0),
                    _ => add_digits(words, base as u32, tickets, |ticket| ticket * shift),
                },
            )
    })
}

/// Draws a number below `bound` in each lane, as the next digit of its ticket, and tells whether all are sure.
///
/// The upper half of a word picks what the whole word would, and is fair, unless the lower half of its
/// product is 0 or within the bound of overflowing.
#[inline(always)]
fn add_digits(words: &Words, bound: u32, tickets: &mut Line, shift: impl Fn(u32) -> u32) -> bool {
    let bound = u64::from(bound);
    let mut doubts = 0;
    for (word, ticket) in words.as_flattened().iter().zip(tickets) {
        let product = (word >> 32) * bound;
        *ticket = shift(*ticket) + (product >> 32) as u32;
        doubts |= product.wrapping_sub(1) ^ (product + bound);
    }
    doubts >> 32 == 0
}

/// It is kept out of line for the reason that [`entries`](super::entries) gives.
#[inline(never)]
fn look_up<'a>(table: &[u32], places: &Line, found: &'a mut Line) -> &'a Line {
    // A few at a time, so that the loop itself costs little.
    for (found, places) in found.as_chunks_mut::<8>().0.iter_mut().zip(places.as_chunks::<8>().0) {
        for (found, &place) in found.iter_mut().zip(places) {
            *found = table[place as usize];
        }
    }
    found
}

/// The numbers of the bits that are set.
fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

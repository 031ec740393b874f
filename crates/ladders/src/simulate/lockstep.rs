//! Plays a batch of games side by side. All have had the same number of rolls, so counting those
//! that finish on each roll gives the histogram, and no game needs a counter of its own.
//!
//! This is the only simulation loop. It is compiled once for each kernel.

use super::kernel::{Cpu, GROUP, Simd, Words};
use super::options::Plan;
use super::stream::{Dealing, Stream};
use super::table::{Columns, Entries, Table};
use super::tally::Tally;
use super::token::Token;
use crate::control::{Control, Stop};

/// How many groups go through each stage together, with their words, in the first-level cache.
const CHUNK: usize = 32;

pub(super) struct Batch<'a> {
    pub number: u64,
    pub games: usize,
    pub plan: &'a Plan,
    pub dealing: &'a Dealing,
    pub control: &'a Control,
}

impl Batch<'_> {
    pub(super) fn play(&self, table: &Table) -> Result<Tally, Stop> {
        match self.plan.cpu {
            Cpu::Portable(simd) => self.play_on(simd, table),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) => self.play_on(simd, table),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(simd) => self.play_on(simd, table),
        }
    }

    fn play_on(&self, simd: impl Simd, table: &Table) -> Result<Tally, Stop> {
        match &table.next {
            Entries::Short(next) => play::<u16>(simd, self, table, next),
            Entries::Long(next) => play::<u32>(simd, self, table, next),
        }
    }
}

fn play<T: Token>(
    simd: impl Simd,
    batch: &Batch,
    table: &Table,
    next: &T::Entries,
) -> Result<Tally, Stop> {
    let Batch { plan, dealing, control, .. } = *batch;
    let mut stream = Stream::new(simd, plan.seed, batch.number);
    let mut words = [[0; GROUP]; CHUNK];
    let mut tokens = vec![[T::of(table.start); GROUP]; batch.games.div_ceil(GROUP)];
    close_ranks(&mut tokens, batch.games);

    let mut tally = Tally::default();
    let (mut places, mut running, mut rolls) = (batch.games, batch.games, 0);
    while running > 0 && rolls < plan.max_rolls {
        control.check()?;
        let mut finished = [0; Dealing::MOST_ROLLS as usize];
        let finished = &mut finished[..dealing.rolls as usize];
        let mut trapped = 0;
        for tokens in tokens.chunks_mut(CHUNK) {
            let words = &mut words[..tokens.len()];
            stream.deal(dealing, words);
            for finished in finished.chunks_mut(table.rolls as usize) {
                simd.run(
                    #[inline(always)]
                    || add_columns(simd, &table.columns, words, tokens),
                );
                T::look_up(next, tokens);
                for (finished, roll) in finished.iter_mut().zip(1..) {
                    *finished += count(simd, tokens, roll);
                }
                if table.has_traps {
                    trapped += count(simd, tokens, table.rolls as u16 + 1);
                }
            }
        }

        for &mut games in finished {
            rolls += 1;
            match rolls <= plan.max_rolls {
                true => tally.record(rolls, games as u64),
                false => tally.cut_off += games as u64,
            }
            running -= games;
        }
        tally.trapped += trapped as u64;
        running -= trapped;

        // Games that have ended cost a look-up each, but so does a squeeze: wait for a fifth.
        if 5 * running <= 4 * places {
            T::squeeze(simd, &mut tokens);
            close_ranks(&mut tokens, running);
            control.advance((places - running) as u64);
            places = running;
        }
    }
    control.advance(places as u64);
    tally.cut_off += running as u64;
    Ok(tally)
}

/// Uses up the next digit of each game's word.
#[inline(always)]
fn add_columns<T: Token>(
    simd: impl Simd,
    columns: &Columns,
    words: &mut [Words],
    tokens: &mut [[T; GROUP]],
) {
    let groups = tokens.iter_mut().zip(words);
    match columns {
        &Columns::Tickets(base) => {
            for (tokens, words) in groups {
                let tickets;
                (tickets, *words) = simd.multiply(*words, base);
                T::add(simd, tokens, tickets);
            }
        }
        Columns::Outcomes(outcomes) => {
            for (tokens, words) in groups {
                let tickets;
                (tickets, *words) = simd.multiply(*words, outcomes.len() as u16);
                T::add(simd, tokens, tickets.map(|ticket| outcomes[usize::from(ticket)]));
            }
        }
        Columns::Dealt => {
            for (tokens, outcomes) in groups {
                T::add(simd, tokens, *outcomes);
            }
        }
    }
}

/// A chunk is too short to overflow the 16-bit sum, which packs the most into a vector.
fn count<T: Token>(simd: impl Simd, chunk: &[[T; GROUP]], wanted: u16) -> usize {
    let matches = chunk.as_flattened().iter().map(move |&token| u16::from(token == wanted.into()));
    simd.run(
        #[inline(always)]
        || matches.fold(0, u16::wrapping_add),
    )
    .into()
}

/// Keeps the first `games` places, and fills their last group with games that have ended.
fn close_ranks<T: Token>(tokens: &mut Vec<[T; GROUP]>, games: usize) {
    tokens.truncate(games.div_ceil(GROUP));
    tokens.as_flattened_mut()[games..].fill(0.into());
}

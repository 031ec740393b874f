//! The `fast` random stream, which deals exactly fair rolls to a batch of games.
//!
//! A word w of b bits picks one of n tickets as ⌊w·n / 2^b⌋. Throwing away the words whose
//! w·n mod 2^b is below 2^b mod n leaves each ticket the same number of words (Lemire, "Fast
//! Random Integer Generation in an Interval", 2019). With n = dᵏ, the ticket's k digits in base d
//! are k independent rolls, and multiplying the word by d brings them out one at a time.

use super::kernel::{GROUP, Lanes, Simd, Words, words};
use crate::die::{Outcome, fair_pick, running_totals};

/// How words become rolls of some die. An outcome holds as many tickets as its weight.
pub(super) struct Dealing {
    /// The sum of the weights.
    pub tickets: u64,
    /// How many rolls one word holds.
    pub rolls: u32,
    /// For each outcome, its tickets and those of the outcomes before it.
    ends: Vec<u64>,
}

impl Dealing {
    /// The most tickets for a 16-bit word to pick from. At most one block in eight is then unfair.
    const NARROW: u64 = 256;
    pub(super) const MOST_ROLLS: u32 = 8;

    pub(super) fn new(outcomes: &[Outcome], most_rolls: u32) -> Self {
        let ends = running_totals(outcomes.iter().map(|outcome| outcome.weight));
        let tickets = ends[ends.len() - 1];
        let fit = |&rolls: &u32| tickets.checked_pow(rolls).is_some_and(|n| n <= Self::NARROW);
        Self { tickets, rolls: (1..=most_rolls).rfind(fit).unwrap_or(1), ends }
    }

    pub(super) fn outcomes(&self) -> usize {
        self.ends.len()
    }

    /// Whether 16-bit words will do. If not, a 64-bit word is dealt for each roll.
    pub(super) fn is_narrow(&self) -> bool {
        self.tickets <= Self::NARROW
    }

    /// The outcome that holds a ticket.
    #[inline(always)]
    pub(super) fn outcome(&self, ticket: u64) -> usize {
        self.ends.partition_point(|&end| end <= ticket)
    }
}

/// Eight SFC64 generators (Chris Doty-Humphrey's "small fast chaotic" generator) side by side.
#[derive(Clone, Copy)]
pub(super) struct Stream<S> {
    simd: S,
    a: Lanes,
    b: Lanes,
    c: Lanes,
    counter: Lanes,
}

impl<S: Simd> Stream<S> {
    /// SFC64's step is invertible and counts, so generators that begin differently share no
    /// state for 2^64 steps: no two seeds or batches overlap.
    pub(super) fn new(simd: S, seed: u64, batch: u64) -> Self {
        const WARM_UP: usize = 18;
        let c = std::array::from_fn(|lane| lane as u64);
        let mut stream = Self { simd, a: [seed; 8], b: [batch; 8], c, counter: [1; 8] };
        simd.run(
            #[inline(always)]
            move || {
                for _ in 0..WARM_UP {
                    stream.block();
                }
                stream
            },
        )
    }

    /// Gives each game a word for its next `dealing.rolls` rolls or, if the dealing is not narrow,
    /// the outcome of its next roll.
    pub(super) fn deal(&mut self, dealing: &Dealing, groups: &mut [Words]) {
        self.simd.run(
            #[inline(always)]
            || {
                // A copy lives in registers.
                let mut stream = *self;
                match dealing.is_narrow() {
                    true => stream.deal_words(dealing, groups),
                    false => stream.deal_outcomes(dealing, groups),
                }
                *self = stream;
            },
        );
    }

    #[inline(always)]
    fn block(&mut self) -> Lanes {
        let Self { simd, a, b, c, counter } = *self;
        let output = simd.add(simd.add(a, counter), b);
        self.a = simd.xor(b, simd.shift_right(b, 11));
        self.b = simd.add(c, simd.shift_left(c, 3));
        self.c = simd.add(simd.xor(simd.shift_left(c, 24), simd.shift_right(c, 40)), output);
        self.counter = simd.add(counter, [1; 8]);
        output
    }

    /// Gives each group of games the next block in which every word is fair.
    #[inline(always)]
    fn deal_words(&mut self, dealing: &Dealing, groups: &mut [Words]) {
        let tickets = dealing.tickets.pow(dealing.rolls) as u16;
        let unfair = tickets.wrapping_neg() % tickets;
        // An unfair block is overwritten rather than skipped, which no branch could predict.
        let mut dealt = 0;
        while let Some(group) = groups.get_mut(dealt) {
            *group = words(self.block());
            let (_, remainders) = self.simd.multiply(*group, tickets);
            dealt += usize::from(!self.simd.any_below(remainders, unfair));
        }
    }

    /// Gives each game the outcome that the next fair 64-bit word picks. Each group begins on a
    /// new block.
    #[inline(always)]
    fn deal_outcomes(&mut self, dealing: &Dealing, groups: &mut [Words]) {
        for outcomes in groups {
            let mut dealt = 0;
            while dealt < GROUP {
                for word in self.block() {
                    if let Some(ticket) = fair_pick(word, dealing.tickets).filter(|_| dealt < GROUP)
                    {
                        outcomes[dealt] = dealing.outcome(ticket) as u16;
                        dealt += 1;
                    }
                }
            }
        }
    }
}

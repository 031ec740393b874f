//! The few operations that the simulation loop needs vector instructions for.

use crate::simulate::table::RUNNING;

/// Games are handled this many at a time: 512 bits of 16-bit words.
pub(crate) const GROUP: usize = 32;

/// A word for each game of a group.
pub(crate) type Words = [u16; GROUP];
/// The same 512 bits, as the generators see them.
pub(crate) type Lanes = [u64; 8];

/// A set of instructions. Holding one proves that the CPU runs it.
pub(crate) trait Simd: Copy {
    /// Compiles `work` for these instructions. That covers only what is inlined into it, so mark
    /// it `inline(always)`. Each stage is a function of its own, and has the registers to itself.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// Wraps around.
    fn add(self, a: Lanes, b: Lanes) -> Lanes;
    fn xor(self, a: Lanes, b: Lanes) -> Lanes;
    fn shift_left(self, a: Lanes, bits: u64) -> Lanes;
    fn shift_right(self, a: Lanes, bits: u64) -> Lanes;

    /// The high and the low half of each word's product.
    fn multiply(self, words: Words, by: u16) -> (Words, Words);
    fn any_below(self, words: Words, bound: u16) -> bool;
    /// A bit for each value, from the lowest up, that is set if the value is not below `bound`.
    fn at_least(self, values: [u32; GROUP], bound: u32) -> u32;
    /// Does what [`compact`] does.
    fn compact(self, groups: &mut [Words]);
    /// The same for tokens of 32 bits.
    fn compact_long(self, groups: &mut [[u32; GROUP]]) {
        compact(groups.as_flattened_mut());
    }
}

/// Each lane as four words, the least significant first.
#[inline(always)]
pub(crate) fn words(lanes: Lanes) -> Words {
    bytemuck::cast::<Lanes, Words>(lanes.map(u64::to_le)).map(u16::from_le)
}

/// Moves the running games to the front, in order. What is left behind them is of no use.
pub(crate) fn compact<T: Copy + Into<u32>>(tokens: &mut [T]) {
    let mut kept = 0;
    for at in 0..tokens.len() {
        let token = tokens[at];
        tokens[kept] = token;
        kept += usize::from(token.into() >= RUNNING.into());
    }
}

/// How many values pass a test. The sum has 16 bits, which pack the most into a vector, so take a
/// long line in chunks.
pub(crate) fn count<T: Copy>(
    simd: impl Simd,
    chunk: &[[T; GROUP]],
    test: impl Fn(T) -> bool,
) -> usize {
    let passed = chunk.as_flattened().iter().map(move |&value| u16::from(test(value)));
    simd.run(
        #[inline(always)]
        || passed.fold(0, u16::wrapping_add),
    )
    .into()
}

/// Replaces each value of `a` by what `rule` makes of it and the same place in `b`.
pub(crate) fn update<A: Copy, B: Copy, const N: usize>(
    simd: impl Simd,
    a: &mut [[A; N]],
    b: &[[B; N]],
    rule: impl Fn(A, B) -> A,
) {
    let pairs = a.as_flattened_mut().iter_mut().zip(b.as_flattened());
    simd.run(
        #[inline(always)]
        move || pairs.for_each(|(a, &b)| *a = rule(*a, b)),
    );
}

/// Keeps the first `games` places, and fills their last group with games that have ended.
pub(crate) fn keep_first<T: Copy + Default>(line: &mut Vec<[T; GROUP]>, games: usize) {
    line.truncate(games.div_ceil(GROUP));
    line.as_flattened_mut()[games..].fill(T::default());
}

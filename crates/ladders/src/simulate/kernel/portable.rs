//! The kernel for any CPU: a group is four 128-bit vectors, which `wide` maps to what the target
//! always has, such as SSE2 or NEON.

use bytemuck::{Pod, cast};
use wide::{u16x8, u32x4, u64x2};

use super::simd::{GROUP, Lanes, Simd, Words, compact};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[inline(always)]
fn by_quarters<T: Pod, V: Pod>(a: T, b: T, operation: impl Fn(V, V) -> V) -> T {
    let a: [V; 4] = cast(a);
    let b: [V; 4] = cast(b);
    cast([0, 1, 2, 3].map(|quarter| operation(a[quarter], b[quarter])))
}

impl Simd for Portable {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        by_quarters(a, b, |a: u64x2, b| a + b)
    }

    #[inline(always)]
    fn xor(self, a: Lanes, b: Lanes) -> Lanes {
        by_quarters(a, b, |a: u64x2, b| a ^ b)
    }

    #[inline(always)]
    fn shift_left(self, a: Lanes, bits: u64) -> Lanes {
        by_quarters(a, a, |a: u64x2, _| a << bits as u32)
    }

    #[inline(always)]
    fn shift_right(self, a: Lanes, bits: u64) -> Lanes {
        by_quarters(a, a, |a: u64x2, _| a >> bits as u32)
    }

    #[inline(always)]
    fn multiply(self, words: Words, by: u16) -> (Words, Words) {
        let by = [by; _];
        (by_quarters(words, by, u16x8::mul_keep_high), by_quarters(words, by, |a: u16x8, b| a * b))
    }

    #[inline(always)]
    fn any_below(self, words: Words, bound: u16) -> bool {
        let [a, b, c, d]: [u16x8; 4] = cast(words);
        let short_by = |words| u16x8::splat(bound).saturating_sub(words);
        (short_by(a) | short_by(b) | short_by(c) | short_by(d)) != u16x8::splat(0)
    }

    #[inline(always)]
    fn at_least(self, values: [u32; GROUP], bound: u32) -> u32 {
        let quads: [u32x4; 8] = cast(values);
        let below = |quad: &u32x4| quad.simd_lt(u32x4::splat(bound)).to_bitmask();
        !quads.iter().rfold(0, |bits, quad| bits << 4 | below(quad))
    }

    fn compact(self, groups: &mut [Words]) {
        compact(groups.as_flattened_mut());
    }
}

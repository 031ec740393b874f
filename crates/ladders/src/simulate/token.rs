//! A token is one number, its place in the table: 16 bits for a short table, 32 for a long.
//!
//! Look-ups are kept out of line, and so out of the kernels: they are plain loads on every CPU,
//! since gathers are slower than that on many.

use super::kernel::{GROUP, Simd, Words, squeeze};

/// No 16-bit token can index past a table of this length, so its look-ups need no check.
pub(super) const SHORT: usize = 1 << 16;

pub(super) trait Token: Copy + Default + Ord + From<u16> {
    type Entries: ?Sized;

    fn of(place: u32) -> Self;
    /// The token, or the highest 16-bit one if it is higher.
    fn narrow(self) -> u16;
    fn add(simd: impl Simd, group: &mut [Self; GROUP], columns: Words);
    fn look_up(next: &Self::Entries, groups: &mut [[Self; GROUP]]);
    fn squeeze(simd: impl Simd, groups: &mut [[Self; GROUP]]);
}

impl Token for u16 {
    type Entries = [u16; SHORT];

    fn of(place: u32) -> Self {
        place as u16
    }

    #[inline(always)]
    fn narrow(self) -> u16 {
        self
    }

    #[inline(always)]
    fn add(simd: impl Simd, group: &mut Words, columns: Words) {
        // No token leaves the table, so no word carries into the next.
        *group = bytemuck::cast(simd.add(bytemuck::cast(*group), bytemuck::cast(columns)));
    }

    #[inline(never)]
    fn look_up(next: &Self::Entries, groups: &mut [Words]) {
        for group in groups {
            // Loads and stores bound this loop, so tokens come and go in pairs.
            for pair in group.as_chunks_mut::<2>().0 {
                let both: u32 = bytemuck::cast(*pair);
                let [low, high] =
                    [both & 0xffff, both >> 16].map(|token| u32::from(next[token as usize]));
                *pair = bytemuck::cast(low | high << 16);
            }
        }
    }

    #[inline(always)]
    fn squeeze(simd: impl Simd, groups: &mut [Words]) {
        simd.squeeze(groups);
    }
}

impl Token for u32 {
    type Entries = [u32];

    fn of(place: u32) -> Self {
        place
    }

    #[inline(always)]
    fn narrow(self) -> u16 {
        self.min(u16::MAX.into()) as u16
    }

    #[inline(always)]
    fn add(_: impl Simd, group: &mut [u32; GROUP], columns: Words) {
        group.iter_mut().zip(columns).for_each(|(token, column)| *token += u32::from(column));
    }

    #[inline(never)]
    fn look_up(next: &[u32], groups: &mut [[u32; GROUP]]) {
        for group in groups {
            group.iter_mut().for_each(|token| *token = next[*token as usize]);
        }
    }

    /// Games on a board this large are long, so squeezes are rare.
    fn squeeze(_: impl Simd, groups: &mut [[u32; GROUP]]) {
        squeeze(groups.as_flattened_mut());
    }
}

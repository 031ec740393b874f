//! Tables of up to 256 entries, which AVX-512 holds in registers and looks up by shuffles.

use super::entries::{Entries, Tokens, padded};
use super::kernel::{Avx512, Cpu, Shuffles, Simd, Vbmi, Words};
use super::table::Columns;

/// Tokens are as narrow as the CPU can shuffle.
pub(super) enum RegisterTable {
    Bytes(InRegisters<Vbmi>),
    Words(InRegisters<Avx512>),
}

/// A table, and a kernel that can hold it.
pub(super) struct InRegisters<K> {
    pub kernel: K,
    shuffles: Shuffles,
}

impl RegisterTable {
    pub(super) fn new(cpu: Cpu, columns: &Columns, entries: &[u32]) -> Option<Self> {
        let (base, columns) = match columns {
            Columns::Tickets(base) => (*base, None),
            Columns::Outcomes(outcomes) => (outcomes.len() as u16, Some(padded(outcomes)?)),
        };
        let shuffles = Shuffles { base, columns, next: padded(entries)? };
        match cpu {
            Cpu::Vbmi(kernel) => Some(Self::Bytes(InRegisters { kernel, shuffles })),
            Cpu::Avx512(kernel) => Some(Self::Words(InRegisters { kernel, shuffles })),
            Cpu::Portable(_) | Cpu::Avx2(_) => None,
        }
    }
}

impl Entries for InRegisters<Vbmi> {
    type Token = u8;

    fn roll(&self, _: impl Simd, _: &Columns, words: &mut [Words], tokens: &mut Tokens<Self>) {
        self.kernel.roll(&self.shuffles, words, tokens);
    }

    fn count(&self, _: impl Simd, tokens: &Tokens<Self>, wanted: u8) -> usize {
        self.kernel.count(tokens, wanted)
    }

    fn compact(&self, _: impl Simd, tokens: &mut Tokens<Self>) {
        self.kernel.compact(tokens);
    }
}

impl Entries for InRegisters<Avx512> {
    type Token = u16;

    fn roll(&self, _: impl Simd, _: &Columns, words: &mut [Words], tokens: &mut [Words]) {
        self.kernel.roll(&self.shuffles, words, tokens);
    }

    fn compact(&self, simd: impl Simd, tokens: &mut [Words]) {
        simd.compact(tokens);
    }
}

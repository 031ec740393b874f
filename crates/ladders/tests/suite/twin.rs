//! The simulator's slow twin: `docs/simulation.md`, followed word for word, with another
//! implementation of the generator and none of the engine's code.

use std::collections::BTreeMap;

use rand_sfc::Sfc64;
use rand_sfc::rand_core::{Rng, SeedableRng};

use crate::model::Model;

/// The histogram of the finished games.
pub(crate) fn simulate(model: &Model, games: u64, seed: u64, max_rolls: u64) -> Vec<(u64, u64)> {
    let mut histogram = BTreeMap::new();
    let (mut batch, mut played) = (0, 0);
    while played < games {
        let size = played.clamp(64, 65_536).min(games - played);
        for length in play_batch(model, Generators::new(seed, batch), size as usize, max_rolls) {
            *histogram.entry(length).or_default() += 1;
        }
        (batch, played) = (batch + 1, played + size);
    }
    histogram.into_iter().collect()
}

fn play_batch(model: &Model, mut generators: Generators, games: usize, max_rolls: u64) -> Vec<u64> {
    let hopeful = model.hopeful();
    let mut line = vec![Some(model.start); games];
    let (mut lengths, mut rolls_before) = (Vec::new(), 0);
    while !line.is_empty() && rolls_before < max_rolls {
        let mut rolls_in_pass = 0;
        for group in line.chunks_mut(32) {
            for (place, tickets) in group.iter_mut().zip(generators.deal(model)) {
                rolls_in_pass = tickets.len() as u64;
                for (ticket, length) in tickets.into_iter().zip(rolls_before + 1..) {
                    let Some(square) = *place else { break };
                    let to = model.step(square, face(model, ticket));
                    if to == model.size && length <= max_rolls {
                        lengths.push(length);
                    }
                    *place = (to != model.size && hopeful.contains(&to)).then_some(to);
                }
            }
        }
        rolls_before += rolls_in_pass;
        if 5 * line.iter().filter(|place| place.is_none()).count() >= line.len() {
            line.retain(Option::is_some);
        }
    }
    lengths
}

fn face(model: &Model, mut ticket: u128) -> u32 {
    for (&face, &weight) in &model.die {
        match ticket.checked_sub(weight.into()) {
            Some(rest) => ticket = rest,
            None => return face,
        }
    }
    unreachable!("every ticket belongs to a face")
}

struct Generators(Vec<Sfc64>);

impl Generators {
    fn new(seed: u64, batch: u64) -> Self {
        let state = |lane: u64| [seed, batch, lane].map(u64::to_le_bytes).concat();
        Self((0..8).map(|lane| Sfc64::from_seed(state(lane).try_into().unwrap())).collect())
    }

    fn block(&mut self) -> Vec<u128> {
        self.0.iter_mut().map(|generator| generator.next_u64().into()).collect()
    }

    /// The tickets of each of 32 games for one pass.
    fn deal(&mut self, model: &Model) -> Vec<Vec<u128>> {
        let d = u128::from(model.die.values().sum::<u64>());
        if d > 256 {
            let mut dealt = Vec::new();
            while dealt.len() < 32 {
                let fair = self.block().into_iter().filter_map(|word| pick(word, 64, d));
                dealt.extend(fair.map(|ticket| vec![ticket]));
            }
            dealt.truncate(32);
            return dealt;
        }
        let k = (1..=8).take_while(|&k| d.pow(k) <= 256).last().unwrap();
        loop {
            let words =
                self.block().into_iter().flat_map(|x| [0, 16, 32, 48].map(|by| (x >> by) % 65_536));
            if let Some(picks) =
                words.map(|word| pick(word, 16, d.pow(k))).collect::<Option<Vec<_>>>()
            {
                let digits =
                    |pick: u128| (0..k).rev().map(|place| pick / d.pow(place) % d).collect();
                return picks.into_iter().map(digits).collect();
            }
        }
    }
}

/// The number below `n` that a word picks, if the word is fair.
fn pick(word: u128, bits: u32, n: u128) -> Option<u128> {
    let range = 1 << bits;
    (word * n % range >= range % n).then_some(word * n / range)
}

#[test]
fn every_number_is_picked_by_equally_many_words() {
    for n in 1..=256 {
        let mut words = vec![0; n as usize];
        (0..1 << 16)
            .filter_map(|word| pick(word, 16, n))
            .for_each(|picked| words[picked as usize] += 1);
        assert_eq!(words, vec![65_536 / n; n as usize], "n = {n}");
    }
}

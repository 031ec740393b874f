//! The simulator's slow twin: `docs/simulation.md`, followed word for word, with none of the
//! engine's code.

use std::collections::{BTreeMap, HashSet};

use ladders::Unit;
use rand_sfc::Sfc64;
use rand_sfc::rand_core::{Rng, SeedableRng};

use crate::scenario::{GameState, Scenario, Throw, Token, total_and_doubles};

/// The histogram of the finished games, and how many each seat won.
pub(crate) fn simulate(
    scenario: &Scenario,
    games: u64,
    seed: u64,
    max_rolls: u64,
) -> (Vec<(u64, u64)>, Vec<u64>) {
    let throws = scenario.throws();
    let wins = vec![0; scenario.from.len()];
    let tickets = throws.values().sum::<u64>().into();
    let (histogram, generators) = Default::default();
    let mut twin = Twin {
        scenario,
        throws,
        tickets,
        max_rolls,
        histogram,
        wins,
        can_finish: scenario.tokens_that_can_finish(),
        generators,
    };
    let mut batch = 0;
    let mut played = 0;
    while played < games {
        let size = played.clamp(64, 65_536).min(games - played);
        twin.generators = (0..8).map(|lane| generator(seed, batch, lane)).collect();
        let line = (0..size).map(|_| Some(GameState::new(scenario))).collect();
        if scenario.capture && scenario.from.len() > 1 {
            (played..played + size).for_each(|game| twin.play_alone(generator(seed, game, 8)));
        } else if !scenario.turns_are_uneven()
            || (scenario.from.len(), scenario.unit) == (1, Unit::Rolls)
        {
            twin.play_by_rolls(line);
        } else {
            twin.play_by_turns(line);
        }
        batch += 1;
        played += size;
    }
    (twin.histogram.into_iter().collect(), twin.wins)
}

struct Twin<'a> {
    scenario: &'a Scenario,
    throws: BTreeMap<Throw, u64>,
    tickets: u128,
    max_rolls: u64,
    histogram: BTreeMap<u64, u64>,
    wins: Vec<u64>,
    can_finish: HashSet<Token>,
    generators: Vec<Sfc64>,
}

/// `None` holds the place of a game that has ended.
type Line = Vec<Option<GameState>>;

impl Twin<'_> {
    fn play_by_rolls(&mut self, mut line: Line) {
        let k = self.rolls_in_a_word(8);
        while !line.is_empty() {
            let passes: Vec<_> =
                self.scenario.from.iter().map(|_| self.deal(line.len(), k)).collect();
            for (at, place) in line.iter_mut().enumerate() {
                for throw in
                    (0..k as usize).flat_map(|roll| passes.iter().map(move |pass| pass[at][roll]))
                {
                    self.roll(place, throw);
                }
                self.end_if_trapped(place);
            }
            close_up(&mut line);
        }
    }

    fn play_by_turns(&mut self, mut line: Line) {
        let k = self.rolls_in_a_word(if self.scenario.model.size <= 300 { 3 } else { 1 });
        let mut turn = 0;
        while !line.is_empty() {
            turn += 1;
            let in_turn =
                |place: &Option<GameState>| place.as_ref().is_some_and(|game| game.turn == turn);
            let mut rolling: Vec<_> = (0..line.len()).collect();
            while !rolling.is_empty() {
                for (&at, throws) in rolling.iter().zip(self.deal(rolling.len(), k)) {
                    for throw in throws {
                        if in_turn(&line[at]) {
                            self.roll(&mut line[at], throw);
                        }
                    }
                    self.end_if_trapped(&mut line[at]);
                }
                rolling.retain(|&at| in_turn(&line[at]));
            }
            if turn % self.scenario.from.len() as u64 == 0 {
                close_up(&mut line);
            }
        }
    }

    fn play_alone(&mut self, mut generator: Sfc64) {
        let mut below = |n| {
            std::iter::repeat_with(|| generator.next_u64().into())
                .find_map(|word| pick(word, 64, n))
                .unwrap()
        };
        let rolls = self.scenario.rolls();
        let mut place = Some(GameState::new(self.scenario));
        while place.is_some() {
            let (total, doubles) = match self.scenario.dice {
                Some((dice, sides)) => {
                    let faces: Vec<_> = (0..dice).map(|_| 1 + below(sides.into()) as u32).collect();
                    total_and_doubles(&faces)
                }
                None => holder(&rolls, below(rolls.values().sum::<u64>().into())),
            };
            let (right, all) = self.scenario.success;
            let is_right =
                self.scenario.quiz.is_empty() || below(all.into()) >= (all - right).into();
            self.roll(&mut place, (total, doubles, is_right));
        }
    }

    fn roll(&mut self, place: &mut Option<GameState>, throw: Throw) {
        let Some(game) = place else { return };
        let won = game.play(self.scenario, throw);
        if won {
            *self.histogram.entry(self.scenario.length(game.turn, game.rolls)).or_default() += 1;
            self.wins[game.seat()] += 1;
        }
        place.take_if(|game| won || game.rolls == self.max_rolls);
    }

    fn end_if_trapped(&self, place: &mut Option<GameState>) {
        place.take_if(|game| !game.tokens.iter().any(|token| self.can_finish.contains(token)));
    }

    fn rolls_in_a_word(&self, most: u32) -> u32 {
        (1..=most).take_while(|&k| self.tickets.pow(k) <= 256).last().unwrap_or(1)
    }

    fn throw(&self, ticket: u128) -> Throw {
        holder(&self.throws, ticket)
    }

    /// `k` throws for each of at least so many places.
    fn deal(&mut self, places: usize, k: u32) -> Vec<Vec<Throw>> {
        let d = self.tickets;
        let picks: Vec<_> = (0..places.div_ceil(32)).flat_map(|_| self.picks(d.pow(k))).collect();
        let throws =
            |pick: u128| (0..k).rev().map(|place| self.throw(pick / d.pow(place) % d)).collect();
        picks.into_iter().map(throws).collect()
    }

    /// A number below `n` for each place of a group.
    fn picks(&mut self, n: u128) -> Vec<u128> {
        loop {
            let block = self.block().into_iter();
            let words = block.flat_map(|x| [0, 16, 32, 48].map(|by| (x >> by) % 65_536));
            if n > 256 {
                return words.map(|word| self.wide_ticket(word)).collect();
            } else if let Some(picks) = words.map(|word| pick(word, 16, n)).collect() {
                return picks;
            }
        }
    }

    fn wide_ticket(&mut self, word: u128) -> u128 {
        let d = self.tickets;
        let ticket = |u| (word * d + u) / 65_536;
        if self.throw(ticket(0)) == self.throw(ticket(d - 1)) {
            return ticket(0);
        }
        ticket(std::iter::repeat_with(|| self.block()[0]).find_map(|x| pick(x, 64, d)).unwrap())
    }

    fn block(&mut self) -> Vec<u128> {
        self.generators.iter_mut().map(|generator| generator.next_u64().into()).collect()
    }
}

/// Tickets are given out in order, to each as many as its weight.
fn holder<T: Copy>(weights: &BTreeMap<T, u64>, mut ticket: u128) -> T {
    for (&holder, &weight) in weights {
        match ticket.checked_sub(weight.into()) {
            Some(rest) => ticket = rest,
            None => return holder,
        }
    }
    unreachable!("every ticket has a holder")
}

fn close_up(line: &mut Line) {
    if 5 * line.iter().filter(|place| place.is_none()).count() >= line.len() {
        line.retain(Option::is_some);
    }
}

fn generator(a: u64, b: u64, c: u64) -> Sfc64 {
    Sfc64::from_seed([a, b, c].map(u64::to_le_bytes).concat().try_into().unwrap())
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

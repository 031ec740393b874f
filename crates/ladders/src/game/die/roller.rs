//! Rolls a die for one game after another. `docs/simulation.md` specifies both generators.

use rand_mt::Mt;
use rand_sfc::Sfc64;
use rand_sfc::rand_core::{Rng as _, SeedableRng};

use super::{Die, Roll, Throw};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::choice::choice;
use crate::game::{Game, Rules};
use crate::runtime::{limits, random_seed};

choice! {
    /// Where rolls come from.
    #[derive(Default)]
    pub enum Rng for Rng {
        /// The program's own stream, made for speed.
        #[default]
        Fast = "fast",
        /// What CPython draws from `random.seed(seed)` and `random.randint(1, N)`.
        Python = "python",
    }
}

/// A seeded die, for playing with a [`Referee`](crate::Referee). It does not answer a quiz's
/// questions. [`play`](crate::play) does, from the same stream, so in a quiz its rolls differ.
#[derive(Clone, Debug)]
pub struct Roller<'a> {
    die: &'a Die,
    seed: u64,
    generator: Generator,
}

#[derive(Clone, Debug)]
enum Generator {
    Fast(Sfc64),
    Python(Box<Mt>),
}

impl<'a> Roller<'a> {
    /// Without a seed, it takes a random one.
    pub fn new(die: &'a Die, rng: Rng, seed: Option<u64>) -> Result<Self, Error> {
        let mut findings = Findings::default();
        let seed = check_seed(die, rng, seed, &mut findings);
        findings.into_warnings().map(|_| Self::seeded(die, rng, seed))
    }

    /// The same for a game's die, if the generator suits its rules.
    pub fn for_game(game: &'a Game, rng: Rng, seed: Option<u64>) -> Result<Self, Error> {
        check_answers(&game.rules, rng)?;
        Self::new(&game.rules.die, rng, seed)
    }

    pub(crate) fn seeded(die: &'a Die, rng: Rng, seed: u64) -> Self {
        let generator = match rng {
            Rng::Fast => Generator::Fast(fast(seed, 0)),
            Rng::Python => {
                // `random.seed` keys the Mersenne Twister with the seed's 32-bit words, low word
                // first, as few as hold it.
                let words = [seed as u32, (seed >> 32) as u32];
                let used = if words[1] == 0 { 1 } else { 2 };
                Generator::Python(Mt::new_with_key(words.into_iter().take(used)).into())
            }
        };
        Self { die, seed, generator }
    }

    /// The seed, which gives these rolls again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The next roll.
    pub fn roll(&mut self) -> Roll {
        let die = self.die;
        Roll::new((0..die.dice).map(|_| face_by(die, |n| self.below(n)).into()).collect(), None)
    }

    /// The fast generator begins afresh for each game, so that no game depends on where the one
    /// before it was stopped. Python's runs on, as in a student's program.
    pub(crate) fn begin_game(&mut self, number: u64) {
        if let Generator::Fast(generator) = &mut self.generator {
            *generator = fast(self.seed, number);
        }
    }

    /// The next roll and its answer, as the rules see them.
    #[inline]
    pub(crate) fn throw(&mut self, rules: &Rules) -> Throw {
        throw_by(rules, |n| self.below(n))
    }

    /// Whether the next answer is right. In a quiz one follows every roll, whether or not it is used.
    pub(crate) fn answer(&mut self, rules: &Rules) -> bool {
        answer_by(rules, |n| self.below(n))
    }

    #[inline]
    fn below(&mut self, n: u64) -> u64 {
        loop {
            let drawn = match &mut self.generator {
                Generator::Fast(generator) => fair_pick(generator.next_u64(), n),
                // `randint` takes as many top bits of a word as n has, until they are below n.
                Generator::Python(generator) => {
                    let drawn = u64::from(generator.next_u32() >> (n as u32).leading_zeros());
                    (drawn < n).then_some(drawn)
                }
            };
            if let Some(drawn) = drawn {
                return drawn;
            }
        }
    }
}

/// The throw that comes of drawing numbers, each `below` some bound. The bounds are the same for every throw.
#[inline]
pub(crate) fn throw_by(rules: &Rules, mut below: impl FnMut(u64) -> u64) -> Throw {
    let die = &rules.die;
    let first = face_by(die, &mut below);
    let mut throw = Throw::new(first, die.dice > 1);
    for _ in 1..die.dice {
        let face = face_by(die, &mut below);
        throw = Throw::new(throw.total + face, throw.doubles && face == first);
    }
    Throw { is_right: answer_by(rules, below), ..throw }
}

#[inline]
fn answer_by(rules: &Rules, below: impl FnOnce(u64) -> u64) -> bool {
    let (right, all) = rules.success.fraction();
    rules.quiz.is_empty() || below(all) >= all - right
}

#[inline]
fn face_by(die: &Die, below: impl FnOnce(u64) -> u64) -> u32 {
    if die.dice > 1 {
        return 1 + below((die.highest() / die.dice).into()) as u32;
    }
    let ticket = below(die.denominator());
    let evenly = die.denominator() == die.totals.len() as u64;
    let index =
        if evenly { ticket as usize } else { die.ends.partition_point(|&end| end <= ticket) };
    die.totals[index].0
}

/// The number of a game's own generator. The lockstep batches use those from 0 to 7.
pub(crate) const OWN_GENERATOR: u64 = 8;
const DECK_GENERATOR: u64 = 9;

fn fast(seed: u64, game: u64) -> Sfc64 {
    Sfc64::from_seed(bytemuck::cast([seed, game, OWN_GENERATOR].map(u64::to_le)))
}

/// A deck has a generator of its own, so that to shuffle it changes no roll.
pub(crate) fn deck_generator(seed: u64) -> Sfc64 {
    Sfc64::from_seed(bytemuck::cast([seed, 0, DECK_GENERATOR].map(u64::to_le)))
}

/// The Fisher–Yates shuffle.
pub(crate) fn shuffle<T>(items: &mut [T], generator: &mut Sfc64) {
    for last in (1..items.len()).rev() {
        items.swap(last, (generator.next_u64() % (last as u64 + 1)) as usize);
    }
}

/// The number below `n` that a word picks, unless it is one of the few words that would make some
/// numbers likelier than others (Lemire, "Fast Random Integer Generation in an Interval", 2019).
#[inline(always)]
pub(crate) fn fair_pick(word: u64, n: u64) -> Option<u64> {
    let product = u128::from(word) * u128::from(n);
    let picked = (product >> 64) as u64;
    let remainder = product as u64;
    // The first test only spares the division.
    (remainder >= n || remainder >= n.wrapping_neg() % n).then_some(picked)
}

/// Fails if the generator would have to answer questions, and cannot.
pub(crate) fn check_answers(rules: &Rules, rng: Rng) -> Result<(), Diagnostic> {
    if rng == Rng::Fast || rules.quiz.is_empty() {
        return Ok(());
    }
    let message = "Python's generator only rolls the die, and cannot answer a quiz";
    Err(Diagnostic::error(Code::Conflict, message).cure_by(Setting::Rng, "choose fast"))
}

/// The seed to use, after noting any fault in it or in the choice of generator.
pub(crate) fn check_seed(die: &Die, rng: Rng, seed: Option<u64>, findings: &mut Findings) -> u64 {
    if rng == Rng::Python && !die.is_plain() {
        let die = quoted(&die.spelling);
        let message = format!("Python's randint rolls one fair die, and {die} is not one");
        let cure = "choose a die like d6, or the fast generator";
        findings.push(Diagnostic::error(Code::Conflict, message).cure_by(Setting::Die, cure));
    }
    let seed = seed.unwrap_or_else(random_seed);
    let seed = limits::within(Setting::Seed, "the seed", seed, 0..=limits::SEED - 1);
    findings.keep(seed).unwrap_or(0)
}

//! Fractions, from the same elimination done modulo many primes.
//!
//! With Δ the system's determinant, Δ times the mean and Δ² times the mean square are whole numbers
//! of known size, so their remainders fix them. No number grows until the last step.

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use serde::{Deserialize, Serialize};

use super::arithmetic::{Arithmetic, Modulo};
use super::cost;
use super::elimination::Elimination;
use super::spans::{LinkLimit, Spans};
use super::system::{Link, System};
use crate::chain::{Fate, Reach, State, Transitions, reaching};
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::lengths::Unit;
use crate::runtime::Control;

/// Primes have this many bits, and a little more.
const PRIME_BITS: u32 = 62;
/// To put a number together from p primes, reduce it and spell it takes about this many times p² multiplications.
const WORK_OF_A_FRACTION: f64 = 16.0;
const MOST_WORK: f64 = (1u64 << 33) as f64;

/// Fractions in lowest terms, such as `300/31` or `6`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exact {
    /// The mean length, unless a game may never end.
    pub mean: Option<String>,
    /// The variance of the length, unless a game may never end.
    pub variance: Option<String>,
    /// The chance that the game ends.
    pub finish_probability: String,
    /// The chance of reaching the square that was asked about, if one was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<String>,
    /// With the table of squares: the mean length from each square, from 0, unless a game from there may never end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remaining: Option<Vec<Option<String>>>,
}

impl Exact {
    fn new(mean: Option<String>, variance: Option<String>, finish_probability: &str) -> Self {
        Self {
            mean,
            variance,
            finish_probability: finish_probability.into(),
            reach: None,
            remaining: None,
        }
    }
}

pub(super) fn exact(
    transitions: &Transitions,
    unit: Unit,
    control: &Control,
) -> Result<Exact, Error> {
    let system = System::live(transitions, control)?;
    let Some(start) = system.row_of(transitions.roots()[0]) else {
        return Ok(Exact::new(None, None, "0"));
    };
    if transitions.has_traps() {
        return Ok(Exact::new(None, None, &finish_probability(&system, start, control)?));
    }
    moments(&system, start, unit, control)
}

/// The mean and the variance, for a token in the row `start` that is sure to finish.
pub(super) fn moments(
    system: &System,
    start: usize,
    unit: Unit,
    control: &Control,
) -> Result<Exact, Error> {
    let [determinant, first, second] =
        &wholes(system, 2.0, 3, control, |modulo, elimination, determinant| {
            let scaled = |number| modulo.multiply(number, determinant);
            let [mean, square] = elimination.mean_and_square(start, cost_in(modulo, unit));
            vec![scaled(mean), scaled(scaled(square))]
        })?[..]
    else {
        unreachable!("there are three")
    };
    let variance = fraction(&(second - first.sqr()), &determinant.sqr());
    Ok(Exact::new(Some(fraction(first, determinant)), Some(variance), "1"))
}

/// The chance that a token in the row `start` finishes.
pub(super) fn finish_probability(
    system: &System,
    start: usize,
    control: &Control,
) -> Result<String, Error> {
    let mut chances = fractions(system, 1, control, |modulo, elimination| {
        let finishing = elimination.expect(|link| modulo.whole((link.to() == system.len()).into()));
        vec![finishing[start]]
    })?;
    Ok(chances.remove(0))
}

/// The mean number of rolls of the first token, unless a game may never end.
pub(crate) fn exact_mean(
    transitions: &Transitions,
    control: &Control,
) -> Result<Option<String>, Error> {
    Ok(exact(transitions, Unit::Rolls, control)?.mean)
}

/// For each square from 0, the mean length from there, if a token comes there and is then sure to finish.
pub(crate) fn exact_remaining(
    transitions: &Transitions,
    unit: Unit,
    control: &Control,
) -> Result<Vec<Option<String>>, Error> {
    let at_risk =
        reaching(transitions, |edge| transitions.fate(edge.to) == Fate::Trapped, control)?;
    let is_sure = |state: State| {
        transitions.fate(state) == Fate::Live && at_risk[state.index()] == Reach::Never
    };
    let system = System::new(transitions, is_sure, |edge| Some(edge.to), control)?;
    let means = fractions(&system, system.len(), control, |modulo, elimination| {
        let mut means = elimination.expect(cost_in(modulo, unit));
        means.truncate(system.len());
        means
    })?;
    let finish = transitions.finish();
    let mut remaining = vec![None; finish.index()];
    for (state, mean) in system.states.iter().zip(means).filter(|(state, _)| **state < finish) {
        remaining[state.index()] = Some(mean);
    }
    remaining.push(Some("0".into()));
    Ok(remaining)
}

/// The fundamental matrix, whose rows and columns are the squares from which a token can finish.
pub(crate) struct Visits {
    pub squares: Vec<u32>,
    /// The mean number of rolls that a token from the row's square makes from the column's.
    pub rows: Vec<Vec<String>>,
}

pub(crate) fn exact_visits(transitions: &Transitions, control: &Control) -> Result<Visits, Error> {
    let system = System::live(transitions, control)?;
    let rows = system.len();
    let by_column = fractions(&system, rows * rows, control, |modulo, elimination| {
        let column = |column: usize| {
            let mut gains = vec![0; rows];
            gains[column] = modulo.whole(system.denominator);
            elimination.solve(&gains, &[]).into_iter().take(rows)
        };
        (0..rows).flat_map(column).collect()
    })?;
    let row = |row: usize| by_column[row..].iter().step_by(rows).cloned().collect();
    let squares = system.states.iter().map(|state| state.0).collect();
    Ok(Visits { squares, rows: (0..rows).map(row).collect() })
}

fn cost_in(modulo: Modulo, unit: Unit) -> impl Fn(Link) -> u64 {
    let costs = [0, 1, 2].map(|number| modulo.whole(number));
    move |link| costs[cost(unit, link.after_roll()) as usize]
}

/// `count` solutions of the system as fractions, from their `remainders` for each prime.
fn fractions(
    system: &System,
    count: usize,
    control: &Control,
    remainders: impl Fn(Modulo, &Elimination<Modulo>) -> Vec<u64>,
) -> Result<Vec<String>, Error> {
    let wholes = wholes(system, 1.0, count + 1, control, |modulo, elimination, determinant| {
        remainders(modulo, elimination)
            .into_iter()
            .map(|it| modulo.multiply(it, determinant))
            .collect()
    })?;
    let reduced = |whole| control.check().map(|()| fraction(whole, &wholes[0]));
    Ok(wholes[1..].iter().map(reduced).collect::<Result<_, _>>()?)
}

/// `count` whole numbers: Δ, and then those whose `remainders` are given for each prime, with that of Δ.
/// They may be as large as Δ times a mean, to the `power`.
fn wholes(
    system: &System,
    power: f64,
    count: usize,
    control: &Control,
    remainders: impl Fn(Modulo, &Elimination<Modulo>, u64) -> Vec<u64>,
) -> Result<Vec<UBig>, Error> {
    // A minor of n rows is at most the product of its diagonal, dⁿ. A mean is a sum of n such terms
    // over Δ, and a mean square of n².
    let rows = system.len().max(1) as f64;
    let bits = power * (rows * (system.denominator as f64).log2() + rows.log2() + 4.0);
    let primes = (bits / f64::from(PRIME_BITS)).ceil();
    let spans = Spans::of(system, LinkLimit::NONE);
    let work = primes * (spans.cost(system).work as f64 + 6.0 * system.work() as f64)
        + count.saturating_sub(3) as f64 * WORK_OF_A_FRACTION * primes * primes;
    if work > MOST_WORK {
        let message = format!(
            "exact fractions would take {work:.1e} multiplications, past the limit of 2^33"
        );
        let cure = "choose a smaller board, or do without fractions";
        return Err(Diagnostic::error(Code::Limit, message).cure_by(Setting::Exact, cure).into());
    }
    control.meter(u64::MAX).spend(work as u64)?;

    let mut wholes = vec![UBig::ZERO; count];
    let mut modulus = UBig::ONE;
    let mut used = 0.0;
    for prime in (1u64 << PRIME_BITS..).filter(|&n| primal_check::miller_rabin(n)) {
        if used >= primes {
            break;
        }
        control.check()?;
        let modulo = Modulo::new(prime);
        // Each elimination is quick, and would only make the progress flicker.
        let elimination = Elimination::new(modulo, system, &spans, &Control::new())?;
        let divisors = elimination.divisors.iter();
        let inverse = divisors.fold(modulo.whole(1), |product, &it| modulo.multiply(product, it));
        let determinant = modulo.divisor(inverse);
        // The prime happens to divide a pivot.
        if determinant == 0 {
            continue;
        }
        let remainders =
            [determinant].into_iter().chain(remainders(modulo, &elimination, determinant));

        // The Chinese remainder theorem, a prime at a time.
        let divisor = modulo.divisor(modulo.whole(&modulus % prime));
        for (whole, remainder) in wholes.iter_mut().zip(remainders) {
            let lacking = modulo.add(remainder, modulo.whole(prime - &*whole % prime));
            *whole += &modulus * modulo.remainder(modulo.divide(lacking, divisor));
        }
        modulus *= prime;
        used += 1.0;
        control.report(used / primes);
    }
    Ok(wholes)
}

/// In lowest terms, such as `300/31` or `6`.
pub(crate) fn fraction(above: &UBig, below: &UBig) -> String {
    let factor = above.gcd(below);
    let above = above / &factor;
    let below = below / &factor;
    if below.is_one() { above.to_string() } else { format!("{above}/{below}") }
}

/// A fraction's value, however long its two numbers are.
pub(crate) fn decimal(fraction: &str) -> f64 {
    let (above, below) = fraction.split_once('/').unwrap_or((fraction, "1"));
    let scaled = |number: &str| format!("{number}e-{}", below.len()).parse().unwrap_or(f64::NAN);
    scaled(above) / scaled(below)
}

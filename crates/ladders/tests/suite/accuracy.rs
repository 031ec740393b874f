//! Fractions, and the accuracy of floating point on large and hard boards.

use std::collections::BTreeMap;

use dashu_int::UBig;
use ladders::{
    Chains, Code, Control, Draft, Error, Exact, Game, MeanStatus, Solution, SolveOptions,
};
use proptest::prelude::*;
use rand_sfc::Sfc64;
use rand_sfc::rand_core::{Rng, SeedableRng};

use crate::scenario::{Scenario, scenarios};
use crate::{assert_close, gates, preset, seeded, with_die};

fn solve(
    game: &Game,
    control: &Control,
    change: impl FnOnce(&mut SolveOptions),
) -> Result<Solution, Error> {
    let mut options = SolveOptions::default();
    options.brief = true;
    change(&mut options);
    ladders::solve(game, &options, control)
}

fn exactly(game: &Game) -> (Solution, Exact) {
    let solution = solve(game, &Control::new(), |options| options.exact = true).unwrap();
    (solution.clone(), solution.exact.unwrap())
}

fn as_float(fraction: &str) -> f64 {
    let (above, below) = fraction.split_once('/').unwrap_or((fraction, "1"));
    let [above, below] = [above, below].map(|whole| whole.parse::<UBig>().unwrap());
    let scale = 512;
    let whole = &above / &below;
    let rest = ((above % &below) << scale) / below;
    whole.to_f64().value() + rest.to_f64().value() / 2f64.powi(scale as i32)
}

/// A jump for every ten squares, to anywhere within `span`.
fn random_jumps(size: i64, span: i64) -> BTreeMap<i64, i64> {
    let mut generator = Sfc64::seed_from_u64(1);
    let mut between =
        |least: i64, most: i64| least + (generator.next_u64() % (most - least + 1) as u64) as i64;
    let jump = |_| {
        let from = between(1, size - 1);
        (from, between((from - span).max(0), (from + span).min(size)))
    };
    (0..size / 10).map(jump).collect()
}

fn game(size: i64, jumps: BTreeMap<i64, i64>) -> Game {
    let mut draft = Draft::new(size, jumps);
    draft.rules.chains = Some(Chains::Single);
    draft.check().unwrap()
}

/// The table of squares always comes from elimination, whatever gives the mean.
fn assert_methods_agree(game: &Game) -> f64 {
    let solution = solve(game, &Control::new(), |options| options.squares = true).unwrap();
    assert_eq!(solution.mean_status, MeanStatus::Ok);
    assert_close(
        solution.mean.unwrap(),
        solution.usage.unwrap().squares[0].remaining.unwrap(),
        1e-10,
    );
    solution.mean.unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn floating_point_agrees_with_fractions(scenario in scenarios(50)) {
        let scenario = Scenario { from: vec![scenario.from[0]], ..scenario };
        let solution = solve(&scenario.game(), &Control::new(), |options| (options.seating, options.exact) = (scenario.seating(), true)).unwrap();
        let exact = solution.exact.unwrap();
        let finish_probability = as_float(&exact.finish_probability);
        prop_assert!((solution.finish_probability - finish_probability).abs() <= 1e-13 * finish_probability + 1e-140);
        prop_assert_eq!(solution.mean_status == MeanStatus::Infinite, exact.mean.is_none());
        if let Some(mean) = solution.mean {
            assert_close(mean, as_float(&exact.mean.unwrap()), 1e-13);
        }
        if let Some(std_dev) = solution.std_dev.filter(|&std_dev| std_dev < 1e150) {
            assert_close(std_dev, as_float(&exact.variance.unwrap()).sqrt(), 1e-9);
        }
    }
}

/// The variance of `mini` comes from Python's `fractions`.
#[test]
fn fractions_are_in_lowest_terms() {
    let fractions = |game: &Game| {
        let Exact { mean, variance, finish_probability, .. } = exactly(game).1;
        [mean.unwrap_or_default(), variance.unwrap_or_default(), finish_probability]
    };
    assert_eq!(fractions(&preset("mini")), ["300/31", "63852/961", "1"]);
    assert_eq!(fractions(&with_die(Draft::new(5, []), "d1")), ["5", "0", "1"]);
    assert_eq!(fractions(&with_die(Draft::new(1, []), "0:0.25,1:3/4")), ["4/3", "4/9", "1"]);
    assert_eq!(fractions(&with_die(Draft::new(9, []), "2,4")), ["", "", "0"]);
}

#[test]
fn a_prime_that_divides_a_pivot_is_passed_over() {
    // The least prime above 2^62 is the weight of leaving square 0.
    let exact = exactly(&with_die(Draft::new(1, []), "0:1,1:4611686018427388039")).1;
    assert_eq!(exact.mean.unwrap(), "4611686018427388040/4611686018427388039");
}

#[test]
fn a_thousand_squares_are_right_to_thirteen_digits() {
    for game in
        [game(1_000, random_jumps(1_000, 1_000)), game(1_000, random_jumps(1_000, 50)), gates(99)]
    {
        let (solution, exact) = exactly(&game);
        assert_close(solution.mean.unwrap(), as_float(&exact.mean.unwrap()), 1e-13);
    }
}

#[test]
fn fractions_are_refused_at_once_where_they_cannot_be_had() {
    let attempt = |size, players| {
        solve(&game(size, BTreeMap::new()), &Control::new(), |options| {
            options.exact = true;
            options.seating.players = Some(players);
        })
    };
    assert!(attempt(200_000, 1).unwrap_err().has(Code::Limit));
    assert!(attempt(10, 2).unwrap_err().has(Code::Conflict));
}

/// Far from the start, a d6 lands k squares before the finish with the chance (7 − k)/21, which
/// gives the mean by Wald's identity.
#[test]
fn rounding_does_not_pile_up_over_a_million_squares() {
    let solution = solve(&game(1_000_000, BTreeMap::new()), &Control::new(), |_| {}).unwrap();
    assert_close(solution.mean.unwrap(), 1e6 / 3.5 + 100.0 / 21.0, 1e-11);
}

#[test]
fn gates_are_right_wherever_they_stand_among_other_jumps() {
    const GATES_30: f64 = 1.424_950_500_726_07e41;
    for (size, span) in [(100_000, 50), (30_000, 30_000)] {
        for (first, back_to_start) in
            [(0, true), (size / 2, false), (size - 310, true), (size - 310, false)]
        {
            let mut jumps = random_jumps(size, span);
            let stretch = first..=first + 310;
            jumps.retain(|from, to| !stretch.contains(from) && !stretch.contains(to));
            let heads = (1..=30).flat_map(|gate| (0..5).map(move |at| first + 10 * gate + at));
            jumps.extend(heads.map(|head| (head, if back_to_start { 1 } else { first + 1 })));
            let mean = assert_methods_agree(&game(size, jumps));
            // Where every game passes the gates once, the rest of the board hardly counts.
            if first == 0 || first == size - 310 && !back_to_start {
                assert_close(mean, GATES_30, 1e-9);
            }
        }
    }
}

/// Two halves with far jumps of their own, of which the first leads to the second.
fn two_halves(half: i64) -> Game {
    let first = random_jumps(half, half);
    let second = first.iter().map(|(from, to)| (from + half, (to + half + 7).min(2 * half)));
    game(2 * half, first.clone().into_iter().chain(second).collect())
}

#[test]
fn where_iteration_stalls_elimination_takes_over_or_the_mean_is_called_uncertain() {
    assert_methods_agree(&two_halves(25_000));

    let solution = solve(&two_halves(60_000), &Control::with_budget(1 << 30), |_| {}).unwrap();
    assert_eq!((solution.mean_status, solution.std_dev), (MeanStatus::Uncertain, None));
    assert!(solution.warnings.iter().any(|warning| warning.code == Code::Uncertain));
}

#[test]
fn a_costly_distribution_can_be_forced() {
    let slow = with_die(Draft::new(60_000, []), "d6");
    let omitted = |force| {
        solve(&slow, &Control::new(), |options| (options.brief, options.force) = (false, force))
            .unwrap()
            .details
            .unwrap()
            .omitted
    };
    assert_eq!((omitted(false).len(), omitted(true).len()), (4, 0));
}

/// Rows of five snakes, each ten squares on from `first`, that lead back to the square after it.
fn gates_from(first: i64, gates: i64) -> impl Iterator<Item = (i64, i64)> {
    (1..=gates).flat_map(move |gate| (0..5).map(move |at| (first + 10 * gate + at, first + 1)))
}

#[test]
fn the_deviation_is_right_where_huge_means_add_up() {
    let stages = game(120 * 320, (0..120).flat_map(|stage| gates_from(320 * stage, 30)).collect());
    let solution = solve(&stages, &Control::new(), |_| {}).unwrap();
    // Each stage's length is all but exponential, and so deviates by as much as its mean.
    assert_close(solution.std_dev.unwrap(), solution.mean.unwrap() / 120f64.sqrt(), 1e-6);
}

#[test]
fn chances_below_floating_point_still_count() {
    // Past the gates lie both a trap and the finish.
    for gates in [100, 228, 238, 260] {
        let past = 10 * gates + 20;
        let wall = (10..=15).map(|head| (past + head, past + 8)).chain([(past + 1, past + 18)]);
        let (solution, exact) =
            exactly(&game(past + 20, gates_from(0, gates).chain(wall).collect()));
        assert_close(solution.finish_probability, as_float(&exact.finish_probability), 1e-12);
    }
    // A token meets a mean of 1e324 only after 27 rolls in a row of one in 10^12.
    let shortcuts = (1..=27).map(|step| (2 * step - 1, 2_500));
    let heads = (0..27).map(|step| (2 * step + 101, 100));
    let (solution, exact) = exactly(&with_die(
        Draft::new(2_500, shortcuts.chain(heads).chain([(56, 100), (160, 2_500)])),
        "1:1000000000000,2:1",
    ));
    assert_eq!(solution.mean_status, MeanStatus::Ok);
    assert_close(solution.mean.unwrap(), as_float(&exact.mean.unwrap()), 1e-12);
}

#[test]
fn a_race_is_not_called_before_its_rare_long_games() {
    let two = |game: &Game| {
        solve(game, &Control::new(), |options| options.seating.players = Some(2)).unwrap()
    };
    let mut draft = Draft::new(9, [(1, 9), (3, 2), (5, 2), (7, 2)]);
    draft.rules.overshoot = Some(ladders::Overshoot::Win);
    assert_eq!(two(&with_die(draft, "1:1000000000,2:1")).mean_status, MeanStatus::Uncertain);

    let slow = two(&with_die(Draft::new(1, []), "0:99999,1:1"));
    assert_eq!(slow.mean_status, MeanStatus::Ok);
    assert_close(slow.mean.unwrap(), 1e5, 1e-13);
}

use ladders::{Code, Control, Draft, Overshoot, Rng, SimulateOptions, Simulation};
use proptest::prelude::*;

use crate::model::{Model, fair, models};
use crate::{codes, fit, gates, preset, seeded, simulated, trap, with_die};

const LONGEST: usize = 200;

fn misfit(simulation: &Simulation, truth: &Model) -> f64 {
    fit::misfit(
        simulation.games,
        &fit::by_length(&simulation.histogram, LONGEST),
        &truth.distribution(LONGEST),
    )
}

fn cut_short(model: &Model, games: u64, rng: Rng) -> Simulation {
    simulated(&model.game(), games, |options| {
        options.rng = rng;
        options.max_rolls = Some(LONGEST as u64);
    })
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn histograms_fit_the_true_distribution(model in models(60)) {
        let misfit = misfit(&cut_short(&model, 100_000, Rng::Fast), &model);
        prop_assert!(misfit < 4.0, "{misfit}");
    }
}

#[test]
fn many_games_fit_their_own_die_and_no_other() {
    let mini = |die: &[(u32, u64)]| Model::new(9, &[(4, 7), (8, 2)], die);
    let nearly_fair = mini(&[(1, 43), (2, 43), (3, 43), (4, 43), (5, 42), (6, 42)]);
    let loaded = mini(&[(1, 167), (2, 200), (5, 633)]);
    for (model, games, rng) in [
        (&mini(&fair(6)), 20_000_000, Rng::Fast),
        (&mini(&fair(6)), 2_000_000, Rng::Python),
        (&nearly_fair, 10_000_000, Rng::Fast),
        (&loaded, 2_000_000, Rng::Fast),
    ] {
        assert!(misfit(&cut_short(model, games, rng), model) < 4.0, "{model:?}");
    }
    // This is the bias of taking a byte modulo 6.
    assert!(misfit(&cut_short(&nearly_fair, 10_000_000, Rng::Fast), &mini(&fair(6))) > 8.0);
}

#[test]
fn the_first_games_of_neighbouring_seeds_are_unrelated() {
    let model = Model::new(9, &[(4, 7), (8, 2)], &fair(6));
    let game = model.game();
    let mut firsts = simulated(&game, 1, |_| {});
    let mut histogram = std::collections::BTreeMap::new();
    for seed in 0..20_000 {
        let length = simulated(&game, 1, |options| options.seed = Some(seed)).min.unwrap();
        *histogram.entry(length).or_default() += 1;
    }
    firsts.games = 20_000;
    firsts.histogram = histogram.into_iter().collect();
    assert!(misfit(&firsts, &model) < 4.0);
}

#[test]
fn seeds_differ_and_a_random_one_repeats() {
    let random = || simulated(&preset("classic"), 1_000, |options| options.seed = None);
    let first = random();
    let second = random();
    assert_ne!(first.histogram, second.histogram);
    assert_eq!(first, simulated(&preset("classic"), 1_000, |options| options.seed = first.seed));
}

fn python(game: &ladders::Game, seed: u64, skip: u64, games: u64) -> Simulation {
    simulated(game, games, |options| {
        options.rng = Rng::Python;
        options.seed = Some(seed);
        options.skip = skip;
        options.lengths = true;
    })
}

/// The lengths come from CPython 3.11: `random.seed(seed)`, then `random.randint(1, sides)` until
/// the rolls add up to 3,000.
#[test]
fn python_draws_what_cpython_draws() {
    for (seed, die, lengths) in [
        (0, "d6", [876, 842, 868, 852, 842, 856]),
        (1, "d8", [671, 666, 667, 670, 661, 671]),
        (7, "d2", [2020, 2010, 2015, 1992, 1996, 1998]),
        (1 << 32, "d1", [3000; 6]),
        ((1 << 32) + 5, "d20", [269, 279, 283, 265, 299, 280]),
        ((1 << 53) - 1, "d1000", [8, 10, 7, 6, 6, 7]),
    ] {
        let mut draft = Draft::new(3_000, []);
        draft.rules.overshoot = Some(Overshoot::Win);
        assert_eq!(
            python(&with_die(draft, die), seed, 0, 6).lengths.unwrap(),
            lengths.map(Some),
            "{die}"
        );
    }
}

/// The figures come from Python's `statistics` module.
#[test]
fn figures_describe_the_tutorials_first_ten_games() {
    let ten = python(&preset("mini"), 1, 0, 10);
    assert_eq!(ten.lengths.unwrap(), [21, 23, 4, 8, 3, 40, 14, 7, 3, 4].map(Some));
    assert_eq!((ten.mean, ten.wins), (Some(12.7), vec![1.0]));
    assert!((ten.std_dev.unwrap() - 12.092_697_520_955_914).abs() < 1e-12);
    assert!((ten.std_error.unwrap() - 3.824_046_722_169_243).abs() < 1e-12);
    assert_eq!([ten.min, ten.mode, ten.median, ten.max], [3, 3, 7, 40].map(Some));
    let quantiles = [(0.1, 3), (0.25, 4), (0.5, 7), (0.75, 21), (0.9, 23), (0.99, 40)];
    assert_eq!(ten.quantiles.unwrap(), quantiles);
    assert_eq!(python(&preset("mini"), 1, 8, 2).lengths.unwrap(), [Some(3), Some(4)]);
    assert_eq!(python(&preset("mini"), 1, 0, 1).std_dev, None);
}

#[test]
fn trapped_games_are_unfinished() {
    for rng in [Rng::Fast, Rng::Python] {
        let mut draft = trap();
        draft.rules.overshoot = Some(Overshoot::Stay);
        let got = simulated(&draft.check().unwrap(), 600_000, |options| options.rng = rng);
        assert!(got.unfinished.abs_diff(500_000) < 1_500, "{}", got.unfinished);
        assert!((got.wins[0] - 1.0 / 6.0).abs() < 0.003);
        assert!((got.mean.unwrap() - 7.0).abs() < 0.1);
        assert_eq!(
            (got.exact_mean, got.partial, got.warnings[0].code),
            (None, false, Code::Trapped)
        );
    }
}

#[test]
fn a_finish_out_of_reach_is_an_answer() {
    let got = simulated(&with_die(Draft::new(9, []), "2,4,6"), 10u64.pow(15), |_| {});
    assert_eq!(
        (got.unfinished, got.mean, got.median, got.quantiles),
        (got.games, None, None, None)
    );
}

#[test]
fn a_game_that_ends_on_the_last_roll_allowed_is_finished() {
    let five_steps = with_die(Draft::new(5, []), "d1");
    for rng in [Rng::Fast, Rng::Python] {
        let play = |most| {
            simulated(&five_steps, 100, |options| {
                options.rng = rng;
                options.max_rolls = Some(most);
            })
        };
        assert_eq!(play(5).histogram, [(5, 100)]);
        let cut = play(4);
        assert_eq!(
            (cut.unfinished, cut.partial, cut.warnings[0].code),
            (100, false, Code::MaxRolls)
        );
    }
}

#[test]
fn a_simulation_stops_if_its_first_games_all_reach_the_default_limit() {
    for rng in [Rng::Fast, Rng::Python] {
        let got = simulated(&gates(10), 1_000_000, |options| options.rng = rng);
        assert_eq!((got.games, got.unfinished, got.partial), (64, 64, true));
        assert_eq!(got.warnings[0].code, Code::TooLong);
        assert!(got.exact_mean.unwrap() > 1e14);
    }
}

#[test]
fn skipped_games_show_too_that_games_are_too_long() {
    let got =
        simulated(&gates(10), 10, |options| (options.rng, options.skip) = (Rng::Python, 1_000_000));
    assert_eq!((got.games, got.partial, got.warnings[0].code), (0, true, Code::TooLong));
}

/// The lengths come from a loop in CPython 3.11 that gives up on a game after 50 rolls.
#[test]
fn python_draws_all_the_rolls_allowed_even_in_a_trap() {
    let mut draft = trap();
    draft.rules.overshoot = Some(Overshoot::Stay);
    let got = simulated(&draft.check().unwrap(), 12, |options| {
        options.rng = Rng::Python;
        options.lengths = true;
        options.max_rolls = Some(50);
    });
    let finished = got
        .lengths
        .unwrap()
        .into_iter()
        .zip(1..)
        .filter_map(|(length, game)| Some((game, length?)));
    assert_eq!(finished.collect::<Vec<_>>(), [(2, 10), (5, 2)]);
}

#[test]
fn capture_frees_a_trapped_token_only_if_another_can_get_to_it() {
    // With these dice, a token on 8 or 9 can never move.
    let mut draft = Draft::new(10, []);
    draft.rules.overshoot = Some(Overshoot::Stay);
    draft.rules.capture = Some(true);
    let game = with_die(draft, "3,4");
    let from = |squares: [i64; 2]| {
        simulated(&game, 1_000, |options| options.seating.from = Some(squares.into()))
    };
    assert_eq!((from([8, 9]).unfinished, from([8, 9]).warnings[0].code), (1_000, Code::Trapped));
    // Whichever way the second token goes, it is stuck: beside the first, or on it, which frees it.
    let freed = from([8, 5]);
    assert!(freed.wins[0] > 0.1 && freed.unfinished > 400);
    assert_eq!(
        freed.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(),
        [Code::Trapped]
    );
}

#[test]
fn cancelling_keeps_the_games_played() {
    for rng in [Rng::Fast, Rng::Python] {
        let mut options = SimulateOptions::default();
        options.games = Some(10u64.pow(15));
        options.rng = rng;
        let control = Control::new();
        let got = std::thread::scope(|scope| {
            scope.spawn(|| {
                while control.progress().is_none_or(|progress| progress.done < 1_000_000) {
                    std::thread::yield_now();
                }
                control.cancel();
            });
            ladders::simulate(&preset("mini"), &options, &control).unwrap()
        });
        assert!(got.partial && got.games > 0 && got.unfinished == 0);
        assert!((got.mean.unwrap() - 300.0 / 31.0).abs() < 6.0 * got.std_error.unwrap());
    }
}

#[test]
fn bad_options_are_reported_together() {
    let mut options = SimulateOptions::default();
    options.games = Some(0);
    options.seed = Some(1 << 53);
    options.threads = Some(0);
    options.quantiles = Some(vec![0.5, 1.0, f64::NAN]);
    options.lengths = true;
    let error = ladders::simulate(&preset("mini"), &options, &Control::new()).unwrap_err();
    use Code::{BadValue, Conflict, Limit};
    assert_eq!(codes(&error), [Limit, Limit, Limit, BadValue, BadValue, Conflict]);
}

#[test]
fn simulations_of_one_game_merge_even_after_being_saved() {
    let of = |name, seed| simulated(&preset(name), 1_000, |options| options.seed = Some(seed));
    let saved: ladders::Simulation =
        serde_json::from_str(&serde_json::to_string(&of("mini", 2)).unwrap()).unwrap();
    let sum = of("mini", 1).merge(&saved).unwrap();
    assert_eq!((sum.games, sum.seed, &sum.seeds[..]), (2_000, None, &[1, 2][..]));
    let means = of("mini", 1).mean.unwrap() + saved.mean.unwrap();
    crate::assert_close(sum.mean.unwrap(), means / 2.0, 1e-15);
    for other in [saved, of("classic", 3)] {
        assert!(sum.merge(&other).unwrap_err().has(ladders::Code::Conflict));
    }
}

use ladders::{Code, Control, Draft, Game, MeanStatus, Overshoot, Solution, SolveOptions};
use proptest::prelude::*;

use crate::model::models;
use crate::{assert_close, gates, preset, seeded, trap, with_die};

fn solved(game: &Game) -> Solution {
    ladders::solve(game, &SolveOptions::default(), &Control::new()).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn it_agrees_with_summing_the_distribution(model in models(30)) {
        let distribution = model.distribution(3_000);
        // The sums are only complete where games are short, and no face is all but impossible.
        prop_assume!(distribution[2_900..].iter().sum::<f64>() < 1e-18 && model.die.values().all(|&w| w < 60));
        let moment = |f: &dyn Fn(f64) -> f64| (0..).zip(&distribution).map(|(n, p)| p * f(n.into())).sum::<f64>();

        let got = solved(&model.game());
        assert_close(got.finish_probability, moment(&|_| 1.0), 1e-11);
        if moment(&|_| 1.0) > 1.0 - 1e-11 {
            let mean = moment(&|n| n);
            assert_close(got.mean.unwrap(), mean, 1e-11);
            assert_close(got.std_dev.unwrap().powi(2), moment(&|n| (n - mean).powi(2)), 1e-10);
        } else {
            prop_assert_eq!((got.mean_status, got.mean, got.std_dev), (MeanStatus::Infinite, None, None));
        }
    }
}

#[test]
fn mini_takes_300_over_31_rolls() {
    assert_close(solved(&preset("mini")).mean.unwrap(), 300.0 / 31.0, 1e-15);
}

#[test]
fn means_stay_accurate_where_the_finish_is_all_but_out_of_reach() {
    for (count, mean) in [
        (10, 1.108_044_342_839_20e14),
        (20, 3.973_547_962_659_25e27),
        (30, 1.424_950_500_726_07e41),
    ] {
        let got = solved(&gates(count));
        assert_close(got.mean.unwrap(), mean, 1e-13);
        // So many fresh starts make the length as good as exponential.
        assert_close(got.std_dev.unwrap(), mean, 1e-11);
    }
}

#[test]
fn a_mean_beyond_floating_point_is_not_infinite() {
    assert!(solved(&gates(200)).std_dev.unwrap() > 1e270);
    let got = solved(&gates(300));
    assert_eq!(
        (got.mean_status, got.mean, got.finish_probability),
        (MeanStatus::Overflow, None, 1.0)
    );
}

#[test]
fn a_small_spread_keeps_its_digits_on_a_long_board() {
    let got = solved(&with_die(Draft::new(100_000, []), "0:1,1:999999"));
    // Each square takes a geometric number of rolls.
    let p: f64 = 0.999_999;
    assert_close(got.std_dev.unwrap(), (100_000.0 * 1e-6f64).sqrt() / p, 1e-9);
    assert_eq!(solved(&with_die(Draft::new(1_000, []), "d1")).std_dev, Some(0.0));
}

#[test]
fn only_a_trap_that_can_be_reached_matters() {
    let mut draft = trap();
    draft.rules.overshoot = Some(Overshoot::Stay);
    assert_close(solved(&draft.clone().check().unwrap()).finish_probability, 1.0 / 6.0, 1e-15);
    draft.rules.start = Some(18);
    assert_close(solved(&draft.check().unwrap()).mean.unwrap(), 6.0, 1e-15);
}

#[test]
fn work_stops_at_the_budget_or_when_cancelled() {
    let attempt = |control| {
        ladders::solve(&preset("classic"), &SolveOptions::default(), control).unwrap_err()
    };
    let thrifty = Control::with_budget(100);
    let cancelled = Control::new();
    cancelled.cancel();
    assert!(attempt(&thrifty).has(Code::TooCostly));
    assert!(attempt(&cancelled).has(Code::Interrupted));
}

#[test]
fn too_many_edges_are_refused() {
    let game = with_die(Draft::new(300_000, []), "d1000");
    assert!(
        ladders::solve(&game, &SolveOptions::default(), &Control::new())
            .unwrap_err()
            .has(Code::Limit)
    );
}

#[test]
fn a_chance_too_small_for_floating_point_is_not_impossible() {
    // Only a run of 2,199 twos gets past the snakes, which lead into a trap.
    let mut draft =
        Draft::new(4_402, [2, 3].into_iter().chain((5..4_402).step_by(2)).map(|head| (head, 1)));
    draft.rules.start = Some(4);
    let got = solved(&with_die(draft, "1,2"));
    let details = got.details.unwrap();
    assert!(got.finish_probability > 0.0);
    assert_eq!(
        (details.min, details.mean_if_finished, details.traps),
        (Some(2_199), Some(2_199.0), vec![1])
    );
}

#[test]
fn a_distribution_that_is_too_much_work_is_left_out() {
    let got = solved(&gates(10));
    let details = got.details.unwrap();
    assert_eq!(details.omitted, ["median", "mode", "quantiles", "distribution"]);
    assert_eq!(
        (details.distribution, details.median, got.warnings[0].code),
        (None, None, Code::TooCostly)
    );
    assert!(details.min.is_some() && got.mean.is_some());
}

#[test]
fn a_tie_goes_to_the_lesser_length() {
    // The lengths 1 and 2 are equally likely, although a third and a sixth are not exact.
    let mut draft = Draft::new(4, []);
    draft.rules.overshoot = Some(Overshoot::Win);
    let details = solved(&with_die(draft, "2:1/3,3:1/6,4:1/2")).details.unwrap();
    assert_eq!((details.median, details.mode), (Some(1), Some(1)));
}

#[test]
fn a_jump_is_used_without_end_only_inside_a_trap() {
    let mut draft = trap();
    draft.rules.overshoot = Some(Overshoot::Stay);
    let mut options = SolveOptions::default();
    options.squares = true;
    let usage =
        ladders::solve(&draft.check().unwrap(), &options, &Control::new()).unwrap().usage.unwrap();
    assert_close(usage.jump_uses[0].2.unwrap(), 1.0 / 6.0, 1e-15);
    assert_eq!(usage.jump_uses[1], (10, 8, None));
    assert_close(usage.squares[2].visits.unwrap(), 1.0 / 6.0, 1e-15);
    assert_eq!((usage.squares[2].remaining, usage.squares[8].visits), (None, None));
}

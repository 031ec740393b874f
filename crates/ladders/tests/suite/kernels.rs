//! Every kernel that this CPU runs gives the slow twin's tally, on any number of threads.

use ladders::shared::Kernel;
use ladders::{Again, Quiz, Unit};
use proptest::prelude::*;

use crate::model::{Model, fair, models};
use crate::scenario::{Scenario, scenarios};
use crate::{seeded, simulated, twin};

fn assert_twins(model: &Model, games: u64, seed: u64, max_rolls: u64) {
    assert_scenario_twins(&Scenario::plain(model.clone()), games, seed, max_rolls);
}

fn assert_scenario_twins(scenario: &Scenario, games: u64, seed: u64, max_rolls: u64) {
    let (histogram, wins) = twin::simulate(scenario, games, seed, max_rolls);
    for kernel in Kernel::available() {
        for threads in [1, 3] {
            let got = simulated(&scenario.game(), games, |options| {
                options.seed = Some(seed);
                options.max_rolls = Some(max_rolls);
                options.kernel = Some(kernel);
                options.threads = Some(threads);
                options.seating = scenario.seating();
            });
            assert_eq!(got.histogram, histogram, "{kernel} on {threads} threads");
            assert_eq!(
                got.wins,
                wins.iter().map(|&won| won as f64 / games as f64).collect::<Vec<_>>()
            );
            assert_eq!(
                (got.games, got.unfinished),
                (games, games - wins.iter().sum::<u64>()),
                "{kernel}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn under_any_mix_of_rules(scenario in scenarios(30), games in 1..700u64, seed in 0..1u64 << 53, max_rolls in 1..300u64) {
        assert_scenario_twins(&scenario, games, seed, max_rolls);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn under_any_mix_of_rules_on_larger_boards(scenario in scenarios(700), seed in 0..1u64 << 53) {
        assert_scenario_twins(&scenario, 100, seed, 900);
    }
}

#[test]
fn for_many_games_and_many_players() {
    for (size, players, games) in [(20, 3, 6_000), (20, 100, 300), (70_000, 3, 3_000)] {
        let scenario =
            Scenario::plain(Model::new(size, &[(2, size - 9), (size - 1, size - 15)], &fair(6)));
        for again in [Again::None, Again::Highest] {
            let scenario =
                Scenario { from: vec![0; players], again, unit: Unit::Turns, ..scenario.clone() };
            assert_scenario_twins(&scenario, games, 1, 60 * players as u64);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn on_small_boards(model in models(40), games in 1..3_000u64, seed in 0..1u64 << 53, max_rolls in 1..150u64) {
        assert_twins(&model, games, seed, max_rolls);
    }

    #[test]
    fn on_boards_too_large_for_several_rolls_a_look_up(model in models(2_500), seed in 0..1u64 << 53) {
        assert_twins(&model, 150, seed, 500);
    }
}

#[test]
fn through_batches_of_the_full_size() {
    assert_twins(&Model::new(9, &[(4, 7), (8, 2)], &fair(6)), 200_000, 7, 1_000);
}

#[test]
fn where_a_short_table_is_just_full() {
    for size in 301..=304 {
        assert_twins(&Model::new(size, &[], &fair(6)), 200, 1, 1_000);
    }
    for size in 65_514..=65_517 {
        assert_twins(
            &Model { start: 1, ..Model::new(size, &[(3, size - 40)], &fair(6)) },
            200,
            1,
            60,
        );
    }
}

#[test]
fn where_a_table_of_bytes_is_just_full() {
    for size in 232..=240 {
        assert_twins(&Model::new(size, &[], &fair(6)), 97, 1, 1_000);
    }
}

#[test]
fn where_words_often_leave_the_roll_unsettled() {
    // Each face but the last has about one word, or less.
    for (sides, games) in [(900, 20_000), (24, 60_000)] {
        let weight = |face| if face < sides { 1 } else { 70_000 };
        let die: Vec<_> = (1..=sides).map(|face| (face, weight(face))).collect();
        assert_twins(&Model::new(2 * sides, &[], &die), games, 2, 12);
    }
}

#[test]
fn on_a_long_table_with_each_kind_of_die() {
    let jumps = [(2, 69_960), (3, 69_900), (69_990, 69_950)];
    for die in [fair(6), vec![(1, 3), (2, 1), (3, 9)], vec![(1, 300), (2, 1), (3, 900)], fair(256)]
    {
        assert_twins(&Model::new(70_000, &jumps, &die), 500, 3, 400);
    }
}

#[test]
fn with_the_largest_dice() {
    for sides in [16, 17, 255, 256, 257, 1_000] {
        assert_twins(&Model::new(120, &[(50, 3)], &fair(sides)), 300, 5, 300);
    }
}

/// With the first die, half a word leaves about one roll in 65,000 in doubt. The second has too many
/// tickets to list. With the third, about one word in a hundred is unfair.
#[test]
fn where_lanes_need_the_whole_word() {
    for weight in [35_534, 99_991, (1 << 58) + 12_345] {
        let model =
            Model::new(40, &[(30, 4)], &[(1, 1), (2, 30_000 * (weight / 35_534)), (3, weight)]);
        let scenario = Scenario { capture: true, from: vec![0, 0], ..Scenario::plain(model) };
        assert_scenario_twins(&scenario, 12_000, 4, 1_000);
    }
}

/// Lanes add the dice up, unless doubles matter. The second quiz has too many answers to list.
#[test]
fn with_capture_and_many_dice() {
    let model = Model::new(60, &[(9, 22), (30, 4), (41, 12)], &fair(6));
    let scenario = Scenario { capture: true, from: vec![0, 0], ..Scenario::plain(model) };
    for dice in [Some((3, 6)), Some((11, 2))] {
        let plain = Scenario { dice, ..scenario.clone() };
        let doubles = Scenario { again: Again::Doubles, ..plain.clone() };
        let quiz = |success| Scenario { quiz: vec![Quiz::Snakes], success, ..plain.clone() };
        for scenario in [&plain, &doubles, &quiz((2, 3)), &quiz((70_001, 100_000))] {
            assert_scenario_twins(scenario, 100, 6, 50);
        }
    }
}

#[test]
fn with_capture_among_many_players() {
    let model = Model::new(40, &[(3, 22), (30, 4)], &fair(6));
    let scenario = Scenario { capture: true, unit: Unit::Turns, ..Scenario::plain(model) };
    for (players, games) in [(3, 3_000), (30, 70)] {
        let miss_turn = [7, 8, 22].into();
        let scenario = Scenario {
            from: vec![0; players],
            miss_turn,
            again: Again::Highest,
            ..scenario.clone()
        };
        assert_scenario_twins(&scenario, games, 1, 3_000);
    }
}

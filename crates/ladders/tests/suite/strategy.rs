//! The best strategy, against trying every policy.

use std::collections::BTreeMap;

use ladders::{
    Control, Draft, Game, Label, MeanStatus, Quiz, SolveOptions, Strategy, StrategyOptions,
};
use proptest::collection::{btree_map, vec};
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};

use crate::model::{Model, models};
use crate::{assert_close, gates, seeded};

type Die = BTreeMap<u32, u64>;

fn best(game: &Game, dice: &[&str], optional_ladders: bool) -> Strategy {
    let mut options = StrategyOptions::default();
    options.choose = dice.iter().map(|die| die.parse().unwrap()).collect();
    options.optional_ladders = optional_ladders;
    options.exact = game.board().size < 50;
    ladders::strategy(game, &options, &Control::new()).unwrap()
}

/// The mean from each square, with a die for each and these ladders left. It may be infinite.
fn means(model: &Model, dice: &[&Die], declined: &[u32]) -> Vec<f64> {
    let mut model = model.clone();
    model.jumps.retain(|from, _| !declined.contains(from));
    let size = model.size as usize;
    // Each row has the chances of coming to each square, and then the rolls that this takes.
    let mut rows = vec![vec![0.0; size + 2]; size];
    for (square, (row, die)) in rows.iter_mut().zip(dice).enumerate() {
        for (&roll, &weight) in *die {
            row[model.step(square as u32, roll) as usize] +=
                weight as f64 / die.values().sum::<u64>() as f64;
        }
        row[size + 1] = 1.0;
    }
    for square in 0..size {
        let mut own = rows[square].clone();
        own[square] = 0.0;
        let leaving: f64 = own[..=size].iter().sum();
        own.iter_mut().filter(|term| **term > 0.0).for_each(|term| *term /= leaving);
        // A token that never leaves is counted as finishing, after endless rolls.
        own[size] += f64::from(leaving == 0.0);
        rows[square] = own.clone();
        for row in &mut rows {
            let chance = std::mem::take(&mut row[square]);
            for (term, own) in row.iter_mut().zip(&own).filter(|_| chance > 0.0) {
                *term += chance * own;
            }
        }
    }
    rows.iter().map(|row| row[size + 1]).collect()
}

/// The least mean from each square, over every policy.
fn least_means(model: &Model, dice: &[Die], optional_ladders: bool) -> Vec<f64> {
    let is_optional = |&(from, to): &(&u32, &u32)| optional_ladders && to > from;
    let feet: Vec<u32> = model.jumps.iter().filter(is_optional).map(|(&from, _)| from).collect();
    let mut least = vec![f64::INFINITY; model.size as usize];
    for policy in 0..dice.len().pow(model.size) {
        let die_on = |square| &dice[policy / dice.len().pow(square) % dice.len()];
        let chosen: Vec<&Die> = (0..model.size).map(die_on).collect();
        for bits in 0..1 << feet.len() {
            let declined: Vec<u32> =
                (0..feet.len()).filter(|at| bits >> at & 1 == 1).map(|at| feet[at]).collect();
            for (least, mean) in least.iter_mut().zip(means(model, &chosen, &declined)) {
                *least = least.min(mean);
            }
        }
    }
    least
}

fn assert_same_mean(got: Option<f64>, expected: f64) {
    assert_eq!(got.is_some(), expected.is_finite(), "{got:?} is not {expected}");
    assert_close(got.unwrap_or(0.0), got.map_or(0.0, |_| expected), 1e-9);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_policy_is_better(model in models(7), dice in vec(btree_map(0..5u32, 1..4u64, 1..4), 1..=3), optional_ladders in any::<bool>()) {
        let spell = |die: &Die| die.iter().map(|(face, weight)| format!("{face}:{weight}")).collect::<Vec<_>>().join(",");
        // A die that shows only 0 is none.
        let dice: Vec<Die> = dice.into_iter().map(|die| if die.keys().eq([&0]) { Die::from([(0, 5), (1, 1)]) } else { die }).collect();
        let spellings: Vec<String> = dice.iter().map(spell).collect();
        let best = best(&model.game(), &spellings.iter().map(String::as_str).collect::<Vec<_>>(), optional_ladders);

        let least = least_means(&model, &dice, optional_ladders);
        let advised: Vec<&Die> = best.squares.iter().filter_map(|choice| Some(&dice[choice.die?])).collect();
        let if_followed = means(&model, &advised, &best.declined);
        for ((choice, &least), if_followed) in best.squares.iter().zip(&least).zip(if_followed) {
            assert_same_mean(choice.remaining, least);
            assert_same_mean(choice.remaining, if_followed);
        }
        let start = model.start as usize;
        prop_assert_eq!(best.mean, best.squares[start].remaining);
        prop_assert_eq!(best.mean_status, if best.mean.is_some() { MeanStatus::Ok } else { MeanStatus::Infinite });
        prop_assert!(optional_ladders || best.declined.is_empty());
        for (die, &alone) in dice.iter().zip(&best.alone) {
            assert_same_mean(alone, means(&model, &vec![die; least.len()], &[])[start]);
        }
        let value = |fraction: String| fraction.split('/').map(|part| part.parse::<f64>().unwrap()).reduce(|above, below| above / below).unwrap();
        assert_same_mean(best.exact.unwrap().mean.map(value), least[start]);
    }
}

#[test]
fn with_nothing_to_choose_it_is_the_solvers_mean_under_any_rules() {
    let mut draft = Draft::new(30, [(3, 12), (17, 5), (28, 9)]);
    draft.miss_turn = vec![6];
    draft.labels = vec![Label::on(8, "Why?")];
    draft.rules.enter = Some(vec![6]);
    draft.rules.jump_after_bounce = Some(false);
    draft.rules.quiz = Some(vec![Quiz::Ladders, Quiz::Snakes, Quiz::Labels]);
    let game = draft.check().unwrap();
    let solved = ladders::solve(&game, &SolveOptions::default(), &Control::new()).unwrap();
    for dice in [&[][..], &["d6", "d6"]] {
        let best = best(&game, dice, false);
        assert_close(best.mean.unwrap(), solved.mean.unwrap(), 1e-12);
        assert!(best.squares[..30].iter().all(|choice| choice.die == Some(0)));
    }
}

/// With any one of these dice, a game takes more than 10^30 rolls or never ends.
#[test]
fn a_choice_can_make_a_hopeless_game_short() {
    let best = best(&gates(30), &["d6", "1:1", "6:1"], false);
    assert!(
        best.alone.iter().all(|alone| alone.is_none_or(|mean| mean > 1e30)),
        "{:?}",
        best.alone
    );
    assert!(best.mean_status == MeanStatus::Ok && best.mean.unwrap() < 160.0, "{:?}", best.mean);
}

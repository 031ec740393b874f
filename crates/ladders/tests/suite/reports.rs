//! A report that is read back from JSON may have been edited, and must not make anything panic.

use ladders::{Control, Seating, Simulation, Solution, SolveOptions, draw};
use proptest::prelude::*;
use proptest::sample::Index;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{codes, preset, seeded, simulated};

fn odd_values() -> Vec<Value> {
    let lists =
        [json!([]), json!([[0, 0]]), json!([[9, 1], [2, 1]]), json!([[u64::MAX, u64::MAX]])];
    let numbers = [json!(0), json!(1), json!(u64::MAX), json!(-1.0), json!(1e308), json!(5e-324)];
    lists.into_iter().chain(numbers).chain([Value::Null]).collect()
}

/// Each edit chooses a field, a part of that and a part of that, and its new value.
fn edits() -> impl Strategy<Value = Vec<([Index; 3], Value)>> {
    prop::collection::vec((any::<[Index; 3]>(), prop::sample::select(odd_values())), 1..8)
}

/// The report with those of the edits that leave it readable.
fn edited<T: DeserializeOwned>(mut report: Value, edits: &[([Index; 3], Value)]) -> T {
    for ([field, parts @ ..], value) in edits {
        let mut copy = report.clone();
        let fields = copy.as_object_mut().unwrap();
        let field = field.index(fields.len());
        let mut place = fields.values_mut().nth(field).unwrap();
        for part in parts.iter().filter(|_| !value.is_array()) {
            if let Some(length @ 1..) = place.as_array().map(Vec::len) {
                place = &mut place[part.index(length)];
            }
        }
        *place = value.clone();
        if serde_json::from_value::<T>(copy.clone()).is_ok() {
            report = copy;
        }
    }
    serde_json::from_value(report).unwrap()
}

fn two_players() -> Seating {
    let mut seating = Seating::default();
    seating.players = Some(2);
    seating
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_edited_simulation_is_drawn_and_merged(edits in edits()) {
        let game = preset("mini");
        let made = simulated(&game, 200, |options| options.seating = two_players());
        let report: Simulation = edited(json!(made), &edits);
        if let Some(median) = report.quantile(0.5) {
            prop_assert!(report.histogram.iter().any(|&(length, _)| length == median));
        }
        let picture = draw::histogram(&game, &two_players(), &report, &Control::new());
        prop_assert!(picture.svg().trim_end().ends_with("</svg>"));
        let other = simulated(&game, 200, |options| {
            options.seating = two_players();
            options.seed = Some(2);
        });
        if let Ok(sum) = report.merge(&other) {
            prop_assert_eq!(sum.games, report.games + 200);
        }
    }

    #[test]
    fn an_edited_solution_is_drawn(edits in edits()) {
        let game = preset("mini");
        let mut options = SolveOptions::default();
        options.seating = two_players();
        let made = ladders::solve(&game, &options, &Control::new()).unwrap();
        let report: Solution = edited(json!(made), &edits);
        match draw::distribution(&game, &two_players(), &report) {
            Ok(picture) => prop_assert!(picture.svg().trim_end().ends_with("</svg>")),
            Err(_) => prop_assert_eq!(report.quantile(0.5), None),
        }
    }
}

#[test]
fn counts_that_do_not_add_up_are_not_merged() {
    let game = preset("mini");
    let mut first = simulated(&game, 200, |_| {});
    let second = simulated(&game, 200, |options| options.seed = Some(2));
    first.unfinished = 201;
    assert_eq!(codes(&first.merge(&second).unwrap_err()), [ladders::Code::BadValue]);
}

//! The page's requests, asked without a browser or a server.

use ladders::Control;
use ladders::shared::RULES;
use ladders_app::Request;
use serde_json::{Value, json};

fn ask(name: &str, fields: Value) -> Value {
    let answer = Request::new(name, fields).and_then(|request| request.answer(&Control::new()));
    answer.unwrap_or_else(|refusal| json!(refusal))
}

fn setup(size: u32, miss_turn: &[u32], rules: Value) -> Value {
    let board = json!({
        "size": size, "jumps": [], "roll_again": [], "miss_turn": miss_turn, "labels": {}, "rules": rules,
    });
    json!({"board": board, "players": 2, "seconds_per_turn": 10})
}

#[test]
fn solved_and_simulated_chances_allow_for_an_owed_turn_and_a_run_of_sixes() {
    let owing = setup(12, &[6], json!({"overshoot": "win", "capture": true}));
    let rules =
        json!({"overshoot": "win", "capture": true, "again": "highest", "third": "restart"});
    for (setup, rolls, truth) in [(owing, "6", 0.56), (setup(30, &[], rules), "6 6", 0.80)] {
        let request =
            json!({"setup": setup, "names": [], "rolls": rolls, "step": 2, "roll": false});
        for (budget, margin) in [(u64::MAX, json!(null)), (0, json!("simulated to within 0.7%"))] {
            let request = Request::new("play", request.clone()).ok().unwrap();
            let answer = request.answer(&Control::with_budget(budget)).ok().unwrap();
            assert!((answer["chances"][0].as_f64().unwrap() - truth).abs() < 0.015, "{answer}");
            assert_eq!(answer["margin"], margin);
        }
    }
}

#[test]
fn every_rule_has_a_control_whose_values_are_taken() {
    let table = ask("presets", json!({}));
    let rows = table["rules"].as_array().unwrap();
    assert_eq!(rows.len(), RULES.len());
    for row in rows {
        let rules = json!({row["key"].as_str().unwrap(): row["default"]});
        let answer = ask("odds", json!({"setup": setup(9, &[], rules)}));
        assert_eq!(answer["faults"], json!([]), "{row}");
    }
}

#[test]
fn a_faulty_rule_is_named_once_and_the_board_is_still_drawn() {
    for (rules, setting) in [
        (json!({"again": "doubles", "third": "end"}), json!("again")),
        (json!({"enter": 7}), json!("enter")),
        (json!({"start": "far"}), json!("start")),
    ] {
        let request = json!({"setup": setup(9, &[], rules)});
        let answer = ask("odds", request.clone());
        let settings: Value = answer["faults"]
            .as_array()
            .unwrap()
            .iter()
            .map(|fault| fault["setting"].clone())
            .collect();
        assert_eq!(settings, json!([setting]));
        assert!(answer["figures"].is_null());
        assert!(ask("picture", request)["svg"].is_string());
    }
}

#[test]
fn an_unknown_rule_is_refused_by_name() {
    let answer = ask("odds", json!({"setup": setup(9, &[], json!({"gravity": true}))}));
    assert!(answer["faults"][0]["message"].as_str().unwrap().contains("gravity"), "{answer}");
}

#[test]
fn a_link_gains_the_later_rules_and_keeps_its_faults() {
    let board = json!({"size": 9, "jumps": [[4, 17]], "rules": {"die": "d", "start": null}});
    let opened = &ask("link", json!({"board": board}))["board"];
    assert_eq!((&opened["jumps"], &opened["rules"]["die"]), (&board["jumps"], &json!("d")));
    assert_eq!((&opened["rules"]["start"], &opened["rules"]["quiz"]), (&json!(0), &json!([])));

    let written_by_hand = json!({"board": {"size": 9, "snakes": [[8, 2]]}});
    assert_eq!(ask("link", written_by_hand)["board"]["jumps"], json!([[8, 2]]));
}

#[test]
fn the_bars_hold_all_games_in_whole_rounds() {
    let earlier = json!({"mean": 1.0, "games": null});
    let answer = ask("odds", json!({"setup": setup(100, &[], json!({})), "earlier": earlier}));
    let bars = answer["figures"]["bars"].as_array().unwrap();
    let total: f64 = bars.iter().map(|share| share.as_f64().unwrap()).sum();
    assert!((total - 1.0).abs() < 1e-6, "{total}");
    assert_eq!(answer["figures"]["bar_width"], 2);
    assert!(answer["change"].as_str().unwrap().ends_with("min) longer on average."));
}

#[test]
fn every_name_is_a_request() {
    for name in Request::NAMES {
        assert!(!ask(name, json!({})).to_string().contains("unknown variant"), "{name}");
    }
    assert!(ask("other", json!({})).to_string().contains("unknown variant"));
}

#[test]
fn labels_that_lose_their_squares_fill_a_designed_board_in_order() {
    let mut setup = setup(100, &[90], json!({}));
    setup["board"]["labels"] = json!({"0": "Go", "50": "cat", "80": "dog", "100": "Home"});
    setup["board"]["answers"] = json!({"80": "Hund"});
    let answer = ask("design", json!({"setup": setup, "within": 4, "size": 30, "seed": 1}));
    let labels = answer["board"]["labels"].as_object().unwrap();
    let square_of = |text| labels.iter().find(|label| label.1 == text).unwrap().0;
    let squares = ["Go", "cat", "dog", "Home"].map(|text| square_of(text).parse::<u32>().unwrap());
    assert!(squares.is_sorted() && squares[0] == 0 && squares[3] == 30, "{squares:?}");
    assert_eq!(answer["board"]["answers"][square_of("dog")], "Hund");
    assert!(answer["faults"][0]["message"].as_str().unwrap().contains("labels were moved"));
    assert!(answer["faults"][1]["message"].as_str().unwrap().ends_with("left out: 90"));
}

#[test]
fn a_design_that_misses_gets_advice_that_the_page_can_follow() {
    let setup = setup(100, &[], json!({}));
    let answer = ask("design", json!({"setup": setup, "within": 600, "size": 16, "seed": 1}));
    assert_eq!(answer["faults"][0]["cure"], "ask for fewer minutes, or for more squares");
}

#[test]
fn the_swings_of_a_long_game_end_on_its_winning_roll() {
    let request = json!({"setup": setup(100, &[], json!({})), "rolls": "1 ".repeat(205)});
    let answer = ask("swings", request);
    let points = answer["points"].as_array().unwrap();
    assert!((40..=61).contains(&points.len()), "{}", points.len());
    assert_eq!(points[0]["step"], 0);
    assert_eq!(points[points.len() - 1]["step"], 199);
    assert_eq!(points[points.len() - 1]["chances"], json!([1.0, 0.0]));
}

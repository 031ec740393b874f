//! Our own board file, which is read strictly, and text that only claims to be one.

use ladders::shared::{FORMAT, Form, RULES, spelt};
use ladders::{Changes, Code, Error, FileType, Game, Label, Source};
use serde_json::{Value, json};

use crate::codes;
use crate::files::{faults, load};

const CSV: &str = "type,from,to,value\nformat,,,1\nsize,,,9\nladder,4,7,\n";

fn load_named(name: &str, text: &str) -> Result<Game, Error> {
    ladders::load(&[Source::read(name, text.as_bytes())?], &Changes::default())
}

#[test]
fn other_spellings_of_a_value_mean_the_same() {
    let plain = load(&["format = 1\nsize = 30\njumps = [[3, 12]]\nmiss_turn = [5]"]).unwrap();
    for text in [
        r#"{"format": 1.0, "size": 30.0, "jumps": [["3", 1.2e1]], "miss_turn": ["5"]}"#,
        r#"{"format": "1", "size": 30, "size": 30, "jumps": [], "jumps": [[3, 12]], "miss_turn": [5],
            "name": null, "colour": null, "labels": {"4": null}, "rules": {"enter": "None"},
            "rules": {"die": null}, "mean": 1e999, "warnings": [{"a": [[[{}]]]}]}"#,
        "size = 0x1e\nladders = [[3.0, '12']]\nmiss_turn = [5]\nrules.enter = 'none'\n'format' = 1",
    ] {
        let game = load(&[text]).unwrap();
        assert_eq!(game.board(), plain.board(), "{text}");
        assert_eq!(game.rules(), plain.rules(), "{text}");
        assert_eq!(game.warnings(), [], "{text}");
    }
}

#[test]
fn another_file_or_a_change_may_complete_it() {
    let own = r#"{"format": 1, "ladders": [[4, 7]]}"#;
    assert_eq!(load(&[own, "size 9\n8 2"]).unwrap().board().jumps.len(), 2);
    assert_eq!(faults(&[CSV, "size 10"]), ["Conflict b:1:1"]);

    let mut changes = Changes::default();
    changes.size = Some(12);
    let sources = [Source::read("a", own.as_bytes()).unwrap()];
    assert_eq!(ladders::load(&sources, &changes).unwrap().board().size, 12);
}

#[test]
fn every_fault_in_json_and_csv_has_its_place() {
    let json = r#" {"format": 1, "name": "é", "size": 9, "size": 8,
"jumps": [[4, 17], [1]], "sankes": [],
"rules": {"start": 9, "die": 6}}"#;
    let expected = [
        "Conflict a:1:40",
        "OffBoard a:2:11",
        "BadValue a:2:20",
        "UnknownKey a:2:26",
        "OffBoard a:3:20",
        "BadValue a:3:30",
    ];
    assert_eq!(faults(&[json]), expected);
    assert!(load(&[json]).unwrap_err().to_string().contains("did you mean \"snakes\"?"));

    let csv = format!("{CSV}snake,2,5,\nladder,3,17,\nthird,,,never\n");
    assert_eq!(faults(&[&csv]), ["Conflict a:5:7", "OffBoard a:6:8", "BadValue a:7:9"]);
}

#[test]
fn our_csv_may_be_reshaped_but_gain_no_unknown_row() {
    for separator in [",", ";", "\t"] {
        let read = |text: &str| load(&[&text.replace(',', separator)]);
        assert_eq!(read(&format!("{CSV}\n# A note\nSnake,8,2,")).unwrap().warnings(), []);
        for row in ["colour,,,red", "colour,,,5"] {
            assert_eq!(codes(&read(&format!("{CSV}{row}")).unwrap_err()), [Code::UnknownKey]);
        }
        let newer = CSV.replace(",1\n", &format!(",{}\n", FORMAT + 1));
        assert_eq!(codes(&read(&newer).unwrap_err()), [Code::NewerFormat]);
    }
}

#[test]
fn what_is_neither_json_nor_toml_may_still_be_literals() {
    for (name, text) in [
        ("a", r#"{"format":1,"size":9,"jumps":{(4,7)}}"#),
        ("a", "format: 1\nsize: 9"),
        ("a.JSON", "{\"size\": 9,\n // A note\n}"),
        ("a.toml", "size = 9\nsnakes = {8: 2}"),
        ("a", "{size: 9}"),
    ] {
        let game = load_named(name, text).unwrap();
        assert_eq!((game.board().size, game.warnings()), (9, &[][..]), "{text}");
    }
    assert!(load(&["{format: 1, size: 9, colour: 'red'}"]).unwrap_err().has(Code::UnknownKey));
    assert!(load(&["{format: 99, size: 9}"]).unwrap_err().has(Code::NewerFormat));
}

#[test]
fn an_unknown_escape_is_refused() {
    assert_eq!(faults(&[r#"{"format": 1, "size": 9, "name": "a\qb"}"#]), ["Syntax a:1:34"]);
}

#[test]
fn every_language_takes_every_rule() {
    for rule in RULES {
        let values: Vec<Value> = match rule.form {
            Form::Words { words, .. } => words.iter().map(|word| json!(word)).collect(),
            Form::Bool { .. } => vec![json!(true), json!(false)],
            _ => Vec::new(),
        };
        for value in values {
            let key = rule.key();
            let json = serde_json::to_string(&value).unwrap();
            // Some values need another rule beside them.
            let others = match key {
                "again" => "die = '2d6'",
                "third" => "again = 'highest'",
                _ => "",
            };
            for text in [
                format!("format = {FORMAT}\nsize = 9\n[rules]\n{key} = {json}"),
                format!("type,from,to,value\nformat,,,{FORMAT}\nsize,,,9\n{key},,,{json}"),
                format!(r#"{{"size": 9, "rules": {{"{key}": {json}}}}}"#),
                format!("size 9\n{key}: {}", spelt(&value)).to_uppercase(),
            ] {
                let files = if others.is_empty() { vec![&*text] } else { vec![&text, others] };
                assert_eq!(rule.value(load(&files).unwrap().rules()), value, "{text}");
            }
        }
    }
}

#[test]
fn the_limit_on_nesting_holds_in_keys_that_are_passed_over() {
    let nested = |depth| {
        let lists = "[".repeat(depth) + &"]".repeat(depth);
        load(&[&format!(r#"{{"format": 1, "size": 9, "warnings": {lists}}}"#)])
    };
    assert!(nested(63).is_ok());
    assert!(nested(64).unwrap_err().has(Code::Limit));
    assert!(nested(100_000).unwrap_err().has(Code::Limit));
}

#[test]
fn toml_holds_a_line_that_begins_with_a_byte_order_mark() {
    let mut draft = ladders::Draft::new(9, []);
    draft.labels = vec![Label::on(1, "\u{feff}one\n\u{feff}two")];
    let game = draft.check().unwrap();
    let (text, _) = FileType::Toml.text(&game);
    assert_eq!(load(&[&text]).unwrap().board(), game.board());
}

#[test]
fn one_roll_to_enter_is_a_number_and_several_are_a_list() {
    let file = |enter| format!("format = 2\nsize = 999\n[rules]\ndie = 'd200'\nenter = {enter}");
    let (text, _) = FileType::Toml.text(&load(&[&file("[6]")]).unwrap());
    assert!(text.starts_with("format = 3\n") && text.contains("\nenter = 6\n"), "{text}");

    // With a comma alone between them, these would be one number.
    let game = load(&[&file("[200, 1]")]).unwrap();
    assert_eq!(game.rules().enter, [1, 200]);
    let report = serde_json::to_string(&game).unwrap();
    assert!(report.contains(r#""enter":[1,200]"#), "{report}");
    let old_report = report.replace(r#""enter":[1,200]"#, r#""enter":1,"enter_rolls":[1,200]"#);
    let files = [FileType::Toml, FileType::Json, FileType::Csv].map(|kind| kind.text(&game).0);
    for text in files.iter().chain([&report, &old_report]) {
        assert_eq!(load(&[text]).unwrap().rules(), game.rules(), "{text}");
    }
}

#[test]
fn a_roll_may_stand_for_the_highest() {
    for text in
        ["format = 2\nsize = 9\n[rules]\nagain = 6", &format!("{CSV}again,,,6"), "size 9\nagain: 6"]
    {
        assert_eq!(load(&[text]).unwrap().rules().again, ladders::Again::Highest, "{text}");
        assert_eq!(codes(&load(&[&text.replace('6', "5")]).unwrap_err()), [Code::Conflict]);
    }
}

#[test]
fn a_value_that_runs_past_the_last_column_is_not_cut_short_in_silence() {
    assert_eq!(faults(&[&format!("{CSV}enter,,,1,6\n")]), ["BadValue a:5:11"]);
    assert_eq!(faults(&[&format!("{CSV}die,,,1,2,3\n")]), ["BadValue a:5:9"]);
    assert_eq!(faults(&[&format!("{CSV}label,5,,Hop, skip\n")]), ["BadValue a:5:15"]);
    assert_eq!(load(&[&format!("{CSV}start,,,1,# as at home\n")]).unwrap().warnings(), []);
}

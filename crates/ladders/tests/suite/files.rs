use std::fs;

use ladders::{Changes, Code, Diagnostic, Draft, Error, Game, Jump, Label, Overshoot, Source};
use proptest::prelude::*;

use crate::scenario::scenarios;
use crate::{codes, preset, seeded};

pub(crate) fn load(files: &[&str]) -> Result<Game, Error> {
    let source =
        |(text, name): (&&str, char)| Source::read(&name.to_string(), text.as_bytes()).unwrap();
    ladders::load(&files.iter().zip('a'..).map(source).collect::<Vec<_>>(), &Changes::default())
}

/// Each fault's code and place.
pub(crate) fn faults(files: &[&str]) -> Vec<String> {
    let error = load(files).unwrap_err();
    let describe =
        |fault: &Diagnostic| format!("{:?} {}", fault.code, fault.place.as_ref().unwrap());
    error.diagnostics().iter().map(describe).collect()
}

pub(crate) fn warning_codes(game: &Game) -> Vec<Code> {
    game.warnings().iter().map(|warning| warning.code).collect()
}

const MINI: &str = r#"
format = 1
name = "Mini"
size = 9
ladders = [[4, 7]]
snakes = [[8, 2]]
roll_again = []
miss_turn = []

[rules]
overshoot = "bounce"
die = "d6"

[labels]
5 = "Name a fruit"
"#;

/// Any text, but often one that means something in a board file or a spreadsheet.
fn words() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        "(?s).{0,4}",
        prop::sample::select(&[
            "=", "+", "-", "@", "'", "\"", ",", ";", "\t", "\n", " ", "#", "3", "12", "from", "to",
            "snakes", "size", " = [", "true"
        ])
        .prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_saved_reads_back_the_same(scenario in scenarios(200), name in words(), label in words()) {
        let mut draft = scenario.draft();
        draft.name = Some(name);
        draft.labels = vec![Label::on(1, label)];
        let game = draft.check().unwrap();
        let folder = tempfile::tempdir().unwrap();
        for file in ["board.toml", "board.JSON", "board.csv"] {
            let path = folder.path().join(file);
            let lost = ladders::save(&game, &path).unwrap();
            let read = ladders::load(&[Source::named(path).unwrap()], &Changes::default()).unwrap();
            prop_assert_eq!((&read.board().jumps, read.rules()), (&game.board().jumps, game.rules()));
            prop_assert_eq!(read.board() == game.board(), lost.is_empty());
            prop_assert!(lost.is_empty() || file == "board.csv");
            prop_assert!(read.warnings().iter().all(|warning| game.warnings().iter().any(|old| old.code == warning.code)));
        }
        let report = load(&[&serde_json::to_string(&game).unwrap()]).unwrap();
        prop_assert_eq!((report.board(), report.rules()), (game.board(), game.rules()));
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn a_damaged_file_is_read_or_refused_with_a_cure(json: bool, at: prop::sample::Index, cut in 0..9usize, junk: [u8; 2]) {
        let whole = if json { serde_json::to_string(&load(&[MINI]).unwrap()).unwrap() } else { MINI.into() };
        let (before, after) = whole.as_bytes().split_at(at.index(whole.len()));
        let damaged = [before, &junk[..cut % 3], after.get(cut..).unwrap_or_default()].concat();
        if let Err(error) = ladders::load(&[Source::read("a", &damaged[..]).unwrap()], &Changes::default()) {
            prop_assert!(error.diagnostics().iter().any(|fault| fault.cure.is_some()), "{error}");
        }
    }

    #[test]
    fn any_bytes_are_read_or_refused_with_a_cure(pieces in prop::collection::vec(prop_oneof![
        4 => prop::sample::select(&["[", "]", "{", "}", "(", ",", ";", "\t", "\n", "\n", " ", ": ", "=", "- ", "\"", "#", "-1", "0", "3", "12", "97", "9223372036854775807", "from", "to", "top", "snakes", "size", "square", "label", "é", "&a", "*a", "\"\\L", "'", ")", "x", "ladders", "new ", "<", ">", "==", "/*", "--", ".", "+", "array(", "text", "answer", "Q:", "A:", "|", "type", "case ", "name", "index", "data", "columns"]).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 0..3),
    ], 0..30)) {
        let source = Source::read("a", &pieces.concat()[..]).unwrap();
        for sources in [vec![source.clone()], vec![Source::named("mini").unwrap(), source.into_labels().unwrap()]] {
            if let Err(error) = ladders::load(&sources, &Changes::default()) {
                prop_assert!(error.diagnostics().iter().any(|fault| fault.cure.is_some()), "{error}");
            }
        }
    }

    /// `serde_json` is the twin of the reader of literals.
    #[test]
    fn json_text_is_read_as_json_means_it(units in prop::collection::vec((any::<char>(), any::<bool>()), 0..8)) {
        let spell = |&(c, escaped): &(char, bool)| match escaped {
            true => c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
            false => serde_json::to_string(&c).unwrap().trim_start_matches('"').strip_suffix('"').unwrap().to_owned(),
        };
        let name = format!("\"{}\"", units.iter().map(spell).collect::<String>());
        let game = load(&[&format!("{{\"size\": 9, \"name\": {name}}}")]).unwrap();
        prop_assert_eq!(&game.board().name, &Some(serde_json::from_str(&name).unwrap()));
    }
}

#[test]
fn text_in_a_csv_is_no_formula() {
    let mut draft = Draft::new(9, []);
    draft.name = Some("=1+1".into());
    draft.labels = (1..)
        .zip(["+A1", "-A1", "@A1", " =A1", "a;=A1", "a\r=A1"])
        .map(|(square, text)| Label::on(square, text))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.csv");
    assert_eq!(ladders::save(&draft.check().unwrap(), &file).unwrap().len(), 2);
    let text = fs::read_to_string(&file).unwrap();
    let cells = text
        .lines()
        .filter(|row| row.starts_with(['n', 'l']))
        .map(|row| row.rsplit(',').next().unwrap());
    assert_eq!(
        cells.collect::<Vec<_>>(),
        ["'=1+1", "'+A1", "'-A1", "'@A1", "'=A1", "\"a;=A1\"", "a =A1"]
    );
}

#[test]
fn a_label_keeps_its_square_and_words_apart() {
    let labels = |row| {
        let game = load(&[&format!("type;from;to;value\nsize;;;20\nladder;3;11;\n{row}")])?;
        Ok::<_, Error>(game.board().labels.clone().into_iter().collect::<Vec<_>>())
    };
    for row in ["label;9;;7 up", "label;9,00;;7 up", "label;9E+00;;7 up"] {
        assert_eq!(labels(row).unwrap(), [(9, "7 up".into())], "{row}");
    }
    for row in ["label;9th;;7 up", "label;1,000;;7 up", "label;9: 7 up", "label 9th = 7 up"] {
        assert_eq!(codes(&labels(row).unwrap_err()), [Code::BadValue], "{row}");
    }
}

#[test]
fn toml_and_json_have_the_same_keys() {
    let json = r#"{"format": 1, "name": "Mini", "size": 9, "jumps": [[8, 2], [4, 7]], "mean": 3.5,
        "rules": {"overshoot": "bounce", "die": null}, "labels": {"5": "Name a fruit"}, "warnings": [{}]}"#;
    let toml = load(&[MINI]).unwrap();
    for other in [json.to_owned(), format!("\u{feff}{json}"), MINI.replace('\n', "\r\n")] {
        let other = load(&[&other]).unwrap();
        assert_eq!(
            (other.board(), other.rules(), other.warnings()),
            (toml.board(), toml.rules(), &[][..])
        );
    }
    assert_eq!(
        (&toml.board().jumps, toml.rules()),
        (&preset("mini").board().jumps, preset("mini").rules())
    );
    assert_eq!(toml.board().labels[&5], "Name a fruit");
}

#[test]
fn every_fault_has_its_place() {
    let toml = "format = 1\nsize = 30\nladders = [[3, 12], [25, 6], [14, 41], [1]]\nsankes = 2\n[rules]\ndie = 'é'\nstart = 30";
    let expected = [
        "Conflict a:3:21",
        "OffBoard a:3:30",
        "BadValue a:3:40",
        "UnknownKey a:4:1",
        "BadValue a:6:7",
        "OffBoard a:7:9",
    ];
    assert_eq!(faults(&[toml]), expected);
    assert_eq!(faults(&["{\"name\": \"é\", \"size\": 9.5}"]), ["BadValue a:1:23"]);
    assert_eq!(faults(&["{\"size\": 9,\n \"jumps\": [[1, 2] [3, 4]]}"]), ["Syntax a:2:19"]);
    assert_eq!(faults(&["size = 9\nsize = 10"]), ["Conflict a:2:1"]);
}

#[test]
fn without_a_format_an_unknown_key_may_hold_prose() {
    let game = load(&["size = 9\nauthor = 'Me'\nabout.school = 'Ours'"]).unwrap();
    assert_eq!(warning_codes(&game), [Code::UnknownKey; 2]);
    assert_eq!(faults(&["size = 9\ntags = ['a', 'b']"]), ["UnknownKey a:2:1"]);
    for jumps in ["[[8, 2]]", "{8 = 2}", "[{from = 8, to = 2}]", "[8, 5, 3]", "[['8', '2']]"] {
        let error = load(&[&format!("size = 9\nsankes = {jumps}")]).unwrap_err();
        assert!(error.to_string().ends_with("did you mean \"snakes\"?"), "{error}");
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let newer = ladders::shared::FORMAT + 1;
    let error = load(&[&format!("teleports = 3\nformat = {newer}")]).unwrap_err();
    assert_eq!(codes(&error), [Code::NewerFormat]);
    assert!(error.to_string().contains(&format!("format {newer}")));
}

#[test]
fn files_make_one_board_unless_they_disagree() {
    let game =
        load(&["size = 9\nladders = [[4, 7]]", r#"{"size": 9, "snakes": [[8, 2]]}"#]).unwrap();
    assert_eq!(game.board().jumps, [Jump { from: 4, to: 7 }, Jump { from: 8, to: 2 }]);
    assert_eq!(faults(&["size = 9", "size = 10"]), ["Conflict b:1:1"]);
    assert_eq!(faults(&[r#"{"size": 9, "size": 10}"#]), ["Conflict a:1:13"]);
}

#[test]
fn changes_override_the_file() {
    let mut changes = Changes::default();
    changes.size = Some(12);
    changes.rules.overshoot = Some(Overshoot::Win);
    let sources = [Source::read("a", MINI.as_bytes()).unwrap()];
    let game = ladders::load(&sources, &changes).unwrap();
    assert_eq!((game.board().size, game.rules().overshoot), (12, Overshoot::Win));

    changes.size = Some(0);
    assert_eq!(ladders::load(&sources, &changes).unwrap_err().diagnostics()[0].place, None);
}

#[test]
fn files_past_the_limits_are_refused() {
    assert!(Source::read("endless", std::io::repeat(b' ')).unwrap_err().has(Code::Limit));
    let nested =
        |depth| format!("{{\"size\": 9, \"players\": {}{}}}", "[".repeat(depth), "]".repeat(depth));
    assert!(load(&[&nested(63)]).is_ok());
    assert!(load(&[&nested(64)]).unwrap_err().has(Code::Limit));
    let brackets = "[".repeat(100_000);
    let aliases = (1..10)
        .map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9)));
    let deep_aliases = (1..70).map(|level| format!("a{level}: &a{level} [*a{}]\n", level - 1));
    for text in [
        nested(100_000),
        format!("x = {brackets}"),
        format!("const x = {brackets}"),
        format!("x: {brackets}"),
        format!("{}x = 1", "x.".repeat(10_000)),
        "- ".repeat(100_000),
        "A title\n".repeat(10_001),
        (0..10_001).map(|number| format!("key{number} = 1\n")).collect(),
        format!("size = 30\n{}", "[[a]]\nb.c.d.e.f.g.h.i.j.k=1\n".repeat(550_000)),
        format!("x = [[{}]]", "0,".repeat(1_000_001)),
    ] {
        assert!(load(&[&text]).unwrap_err().has(Code::Limit), "{text:.40}");
    }
    for text in [aliases.collect::<String>(), deep_aliases.collect()] {
        let error = load(&[&format!("a0: &a0 [1]\n{text}")]).unwrap_err();
        assert!(error.to_string().contains("alias"), "{error}");
    }
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("taken.toml")).unwrap();
    for name in ["taken.toml", "missing/board.toml", "board.txt"] {
        assert!(
            ladders::save(&preset("mini"), folder.path().join(name)).unwrap_err().has(Code::File)
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

//! A board's own wording and layout, and the sheets that go with it.

use ladders::draw::{self, BoardOptions, Paper, Picture};
use ladders::{Card, Changes, Code, Control, Draft, FileType, Game, Grid, Label, Quiz, Source};
use resvg::usvg::roxmltree::{Document, Node};

const SPANISH: &str = r#"format = 2
name = ""
size = 30
jumps = [[3, 12], [27, 24], [20, 0], [9, 2]]
roll_again = [5]
miss_turn = [6]

[print]
start = "Salida"
finish = "Meta"
roll_again = "Otra"
miss_turn = ""
footer = ""
first_square = "right"
in_words = [27, 20, 9]

[labels]
9 = "¡Ay!"
"#;

fn read(text: &str) -> Result<Game, ladders::Error> {
    ladders::load(&[Source::read("board", text.as_bytes())?], &Changes::default())
}

fn board(game: &Game, change: impl FnOnce(&mut BoardOptions)) -> Picture {
    let mut options = BoardOptions::default();
    change(&mut options);
    draw::board(game, &options, &Control::new()).unwrap()
}

/// All its text but the squares' numbers.
fn words(svg: &str) -> String {
    let svg = Document::parse(svg).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    let texts = texts.filter_map(|node| node.text()).filter(|text| text.parse::<u32>().is_err());
    texts.collect::<Vec<_>>().join(" ")
}

fn labelled(label: &str) -> Draft {
    let mut draft = Draft::new(30, []);
    draft.labels = vec![Label::on(5, label)];
    draft
}

#[test]
fn a_board_can_be_wholly_in_another_language_and_run_from_the_right() {
    let picture = board(&read(SPANISH).unwrap(), |_| {});
    assert_eq!(words(picture.svg()), "Salida Otra ¡Ay! Back to start Go back 3 Meta");
    assert!(picture.svg().contains(r#"data-from="3""#) && !picture.svg().contains("snake"));
    let svg = Document::parse(picture.svg()).unwrap();
    let column = |square| {
        let tile = svg.descendants().find(|node| node.attribute("data-square") == Some(square));
        tile.unwrap().attribute("x").unwrap().parse::<f64>().unwrap() as u32 / 100
    };
    assert_eq!(["0", "1", "6", "7"].map(column), [5, 5, 0, 0]);
}

#[test]
fn the_table_print_is_saved_or_warned_of() {
    let game = read(SPANISH).unwrap();
    for kind in [FileType::Toml, FileType::Json] {
        assert_eq!(read(&kind.text(&game).0).unwrap().board(), game.board());
    }
    assert_eq!(read(&SPANISH.replace("format = 2", "")).unwrap().board(), game.board());
    assert!(FileType::Csv.text(&game).1[0].message.contains("table print"));
    assert!(read(&SPANISH.replace("footer", "foter")).unwrap_err().has(Code::UnknownKey));
}

#[test]
fn long_questions_and_all_answers_get_sheets_and_nothing_is_cut() {
    let question = "Say it once more. ".repeat(400) + "Why?";
    let mut draft = labelled(&question);
    draft.labels.push(Label::answer_on(5, "Because"));
    draft.rules.quiz = Some(vec![Quiz::Labels]);
    let picture = board(&draft.check().unwrap(), |_| {});
    assert_eq!(picture.warnings(), []);
    assert_eq!(picture.lost_on_one_page().unwrap().code, Code::NotSaved);

    let pages: Vec<String> = picture.svg_pages().iter().map(|page| words(page)).collect();
    assert!(pages[0].contains(" ? ") && !pages[0].contains("Say") && !pages[0].contains("Because"));
    let under = |heading: &str| {
        let heading = format!("Snakes and Ladders · {heading} ");
        pages.iter().filter_map(|page| page.strip_prefix(&heading)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(under("Questions"), question);
    assert_eq!(under("Answers").replacen(" Because", "", 1), question);
    assert!(under("Answers").contains("Because"));
    let pdf = picture.pdf().unwrap();
    assert_eq!(String::from_utf8_lossy(&pdf).matches("/MediaBox").count(), pages.len());
}

#[test]
fn a_deck_is_printed_whole_as_cards_with_a_key_on_few_sheets() {
    let mut draft = labelled("?");
    draft.rules.quiz = Some(vec![Quiz::Labels]);
    draft.questions = crate::deck::cards(60);
    draft.questions[7].text = "Say <it> once & more. ".repeat(4) + "Why?";
    let game = draft.check().unwrap();
    let picture = board(&game, |options| options.paper = Some(Paper::A4));
    assert_eq!(picture.warnings(), []);
    let pages: Vec<String> = picture.svg_pages().iter().map(|page| words(page)).collect();
    assert_eq!(pages.len(), 4);
    assert!(pages[0].contains("the leader wins") && !pages[0].contains("What comes"));
    let sheets = pages[1..].join(" ");
    let (cards, key) = sheets.split_once("Answers").unwrap();
    let deck = &game.board().questions;
    for card in deck {
        let choices: Vec<String> = card.lettered_choices().collect();
        assert!(cards.contains(&format!("{} {}", card.text, choices.join(" "))), "{}", card.text);
    }
    let answers: Vec<String> = deck.iter().filter_map(|card| card.lettered_answer()).collect();
    assert_eq!(key.trim(), answers.join(" "));
}

/// The sheets of a deck whose first card has this answer.
fn sheets_of_a_deck(mut draft: Draft, cards: usize, first_answer: &str) -> Vec<String> {
    draft.questions = vec![Card::new("Why?"); cards];
    draft.questions[0].answer = Some(first_answer.into());
    board(&draft.check().unwrap(), |options| options.paper = Some(Paper::A4)).svg_pages()
}

#[test]
fn the_heading_of_a_key_stays_with_its_first_row() {
    for cards in 1..45 {
        for sheet in sheets_of_a_deck(labelled("?"), cards, &"Because. ".repeat(30)) {
            assert!(!words(&sheet).ends_with("Answers"), "{cards} cards");
        }
    }
}

#[test]
fn a_number_in_a_key_stands_on_the_side_where_reading_begins() {
    for (draft, is_right) in [(labelled("?"), false), (read(SPANISH).unwrap().draft(), true)] {
        let sheet = sheets_of_a_deck(draft, 1, "Because").pop().unwrap();
        let svg = Document::parse(&sheet).unwrap();
        let x_of = |text| -> f64 {
            let is_it = |node: &Node| node.is_element() && node.text() == Some(text);
            svg.descendants().rfind(is_it).unwrap().attribute("x").unwrap().parse().unwrap()
        };
        assert_eq!(x_of("1") > x_of("Because"), is_right);
    }
}

#[test]
fn the_tiles_of_a_poster_join_up() {
    let picture = board(&Draft::new(100, []).check().unwrap(), |options| {
        options.tiles = "2x2".parse().ok();
        options.paper = Some(Paper::Letter);
    });
    let view = |page: &String| -> Vec<f64> {
        let svg = Document::parse(page).unwrap();
        assert_eq!(svg.root_element().attribute("width"), Some("215.9mm"));
        let view = svg.root_element().attribute("viewBox").unwrap();
        view.split([' ', ',']).map(|number| number.parse().unwrap()).collect()
    };
    let views: Vec<_> = picture.svg_pages().iter().map(view).collect();
    let [first, right, below, _] = &views[..] else { panic!("{} tiles", views.len()) };
    // Each has a margin of 14 mm on every side.
    let margins = 28.0 * first[2] / 215.9;
    assert!((right[0] - first[0] - (first[2] - margins)).abs() < 0.2);
    assert!((below[1] - first[1] - (first[3] - margins)).abs() < 0.2);
    assert!(words(&picture.svg_pages()[0]).ends_with("A1 · → A2 · ↓ B1"));
}

#[test]
fn whether_a_label_fits_does_not_depend_on_the_paper() {
    let mut cut = Vec::new();
    for words in 10..40 {
        let game = labelled(&"word ".repeat(words)).check().unwrap();
        let on = |paper| board(&game, |options| options.paper = paper).warnings().to_vec();
        assert_eq!(on(None), on(Some(Paper::A4)), "{words} words");
        cut.push(!on(None).is_empty());
    }
    assert!(cut.contains(&true) && cut.contains(&false));
}

#[test]
fn lines_break_with_hyphens_and_in_their_direction() {
    let set = |label| words(board(&labelled(label).check().unwrap(), |_| {}).svg());
    let long = "Donaudampfschifffahrtsgesellschaft";
    assert!(!set(long).contains(long) && set(long).replace("- ", "").contains(long));
    assert!(set("Schiff\u{ad}fahrts\u{ad}gesellschaft").contains("- gesellschaft"));
    assert!(set("٥ × ٧ = ؟").contains("\u{202b}٥"));
}

#[test]
fn no_default_grid_ends_in_a_stub() {
    for size in 1..=2_500 {
        let grid = Grid::new(size, None).unwrap();
        let in_top_row = size - (grid.rows() - 1) * grid.columns();
        assert!(2 * in_top_row >= grid.columns(), "{size}");
        assert!(
            size < 12 || grid.columns().abs_diff(grid.rows()) <= grid.rows().min(grid.columns()),
            "{size}"
        );
    }
    assert_eq!(Grid::new(50, None).unwrap().columns(), 10);
}

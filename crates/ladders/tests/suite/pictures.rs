//! What matters in a picture, read back from its SVG and its pixels.

use std::collections::BTreeMap;

use ladders::draw::{self, BoardOptions, Heat, Paper, Picture, Theme};
use ladders::{Chains, Code, Control, Draft, Game, Grid, Label, Seating, SolveOptions};
use proptest::prelude::*;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::{Document, Node};

use crate::{codes, preset, seeded, simulated, trap, with_die};

fn board(game: &Game, change: impl FnOnce(&mut BoardOptions)) -> Picture {
    let mut options = BoardOptions::default();
    change(&mut options);
    draw::board(game, &options, &Control::new()).unwrap()
}

fn labelled(name: &str, label: &str) -> Game {
    let mut draft = Draft::new(9, []);
    draft.name = Some(name.into());
    draft.labels = vec![Label::on(5, label)];
    draft.check().unwrap()
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|c: char| !c.is_ascii_digit() && !".-".contains(c))
        .filter_map(|number| number.parse().ok())
        .collect()
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn of_class<'a>(svg: &'a Document, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.attribute("class") == Some(class))
}

fn tiles<'a>(svg: &'a Document) -> BTreeMap<u32, Node<'a, 'a>> {
    svg.descendants()
        .filter_map(|node| Some((node.attribute("data-square")?.parse().unwrap(), node)))
        .collect()
}

fn holds(rect: Node, point: &[f64]) -> bool {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(rect, name));
    (x..x + width).contains(&point[0]) && (y..y + height).contains(&point[1])
}

fn texts(picture: &Picture) -> Vec<String> {
    let svg = Document::parse(picture.svg()).unwrap();
    svg.descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap_or_default().into())
        .collect()
}

/// The first length of each of the bars that a plot begins with, and its height.
fn bars(picture: &Picture, group: usize) -> Vec<(u64, f64)> {
    let svg = Document::parse(picture.svg()).unwrap();
    let bars = of_class(&svg, "bars").nth(group).unwrap().children().filter(Node::is_element);
    bars.map(|bar| (number(bar, "data-first") as u64, number(bar, "height"))).collect()
}

#[track_caller]
fn assert_in_proportion(bars: &[(u64, f64)], weight: impl Fn(u64) -> f64) {
    let &(tallest, most) = bars.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    for &(first, height) in bars {
        assert!(
            (height - most * weight(first) / weight(tallest)).abs() < 0.02,
            "the bar at {first}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_end_of_a_jump_lies_in_its_square(
        size in 2..150i64,
        pairs in prop::collection::vec(any::<[u8; 2]>(), 0..25),
        columns in prop::option::of(2..15u64),
        paper in prop::option::of(Just(Paper::A4)),
        has_labels: bool,
    ) {
        let jumps: BTreeMap<_, _> = pairs.iter().map(|&[from, to]| (1 + i64::from(from) % (size - 1), i64::from(to) % (size + 1))).collect();
        let mut draft = Draft::new(size, jumps);
        draft.rules.chains = Some(Chains::Single);
        draft.labels = (1..size).step_by(2).filter(|_| has_labels).map(|square| Label::on(square, "Hop")).collect::<Vec<_>>();
        let game = draft.check().unwrap();
        let picture = board(&game, |options| (options.columns, options.paper) = (columns, paper));
        let svg = Document::parse(picture.svg()).unwrap();
        let tiles = tiles(&svg);
        let mut drawn = Vec::new();
        let mut heads = of_class(&svg, "head");
        for jump in of_class(&svg, "ladder").chain(of_class(&svg, "snake")) {
            let [from, to] = ["data-from", "data-to"].map(|end| number(jump, end) as u32);
            let paths: Vec<_> = jump.children().filter_map(|path| Some(numbers(path.attribute("d")?))).collect();
            let ends = if to > from {
                let rails = &paths[paths.len() - 1];
                vec![(from, &rails[0..2]), (to, &rails[2..4]), (from, &rails[4..6]), (to, &rails[6..8])]
            } else {
                let head = numbers(heads.next().unwrap().attribute("transform").unwrap());
                prop_assert!(holds(tiles[&from], &head));
                vec![(from, &paths[0][..2]), (to, &paths[0][paths[0].len() / 2..])]
            };
            prop_assert!(ends.iter().all(|(square, point)| holds(tiles[square], point)), "{from}→{to}");
            drawn.push((from, to));
        }
        drawn.sort_unstable();
        prop_assert_eq!(drawn, game.board().jumps.iter().map(|jump| (jump.from, jump.to)).collect::<Vec<_>>());

        let view = numbers(svg.root_element().attribute("viewBox").unwrap());
        for text in svg.descendants().filter(|node| node.has_tag_name("text")) {
            prop_assert!((view[1]..view[1] + view[3]).contains(&number(text, "y")));
        }
    }

    #[test]
    fn any_text_stays_text(text in "(?s).{1,12}") {
        let picture = board(&labelled(&text, &text), |_| {});
        let svg = Document::parse(picture.svg()).unwrap();
        prop_assert!(svg.descendants().filter(|node| node.has_tag_name("text")).all(|text| text.children().all(|child| child.is_text())));
    }
}

#[test]
fn squares_zigzag_up_from_the_bottom_left() {
    let picture = board(&Draft::new(8, []).check().unwrap(), |options| options.columns = Some(3));
    let svg = Document::parse(picture.svg()).unwrap();
    let cell = |tile: &Node| ["x", "y"].map(|axis| (number(*tile, axis) / 100.0) as u32);
    assert_eq!(
        tiles(&svg).values().map(cell).collect::<Vec<_>>(),
        [[0, 3], [0, 2], [1, 2], [2, 2], [2, 1], [1, 1], [0, 1], [0, 0], [1, 0]]
    );
    assert_eq!(
        [9, 10, 30, 37, 100, 400].map(|size| Grid::new(size, None).unwrap().columns()),
        [3, 4, 6, 8, 10, 20]
    );
}

#[test]
fn a_label_is_set_as_it_was_written_or_with_a_warning() {
    let markup = board(&labelled("<b>Tom & é</b>", "<b>Tom & é</b>"), |_| {});
    assert_eq!(
        (texts(&markup).join(" ").matches("<b>Tom & é</b>").count(), markup.warnings()),
        (2, &[][..])
    );

    let warning = |label: &str| board(&labelled("Mine", label), |_| {}).warnings()[0].code;
    let long = "Say it again. ".repeat(30);
    assert_eq!(warning(&long), Code::TextCut);
    let pages = board(&labelled("Mine", &long), |_| {}).svg_pages();
    assert_eq!(pages[1].matches("again").count(), 30);
    assert!(
        texts(&board(&labelled("Mine", "3 שלום?"), |_| {}))
            .iter()
            .any(|line| line.starts_with("\u{202b}3"))
    );
    // No character has been given this number.
    assert_eq!(warning("\u{3ffff}"), Code::MissingGlyph);
}

#[test]
fn a_label_keeps_inside_its_square() {
    let pixels = |label| {
        Pixmap::decode_png(&board(&labelled("Mine", label), |_| {}).png().unwrap()).unwrap()
    };
    let plain = pixels("");
    let worded = pixels("Donaudampfschifffahrt: WWWWW WWW, and tell us why you like it");
    let picture = board(&labelled("Mine", ""), |_| {});
    let svg = Document::parse(picture.svg()).unwrap();
    let view = numbers(svg.root_element().attribute("viewBox").unwrap());
    let middle = tiles(&svg)[&5];
    let width = plain.width() as usize;
    let scale = view[2] / f64::from(plain.width());
    let changed: Vec<_> =
        (0..plain.pixels().len()).filter(|&at| plain.pixels()[at] != worded.pixels()[at]).collect();
    assert!(changed.len() > 1_000);
    assert!(changed.iter().all(|at| holds(
        middle,
        &[view[0] + (at % width) as f64 * scale, view[1] + (at / width) as f64 * scale]
    )));
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let mut draft = ladders::Preset::named("track30").unwrap().draft();
    draft.rules.capture = Some(true);
    let game = draft.check().unwrap();
    let files = || {
        let picture = board(&game, |options| options.paper = Some(Paper::Letter));
        (picture.svg().to_owned(), picture.png().unwrap(), picture.pdf().unwrap())
    };
    let first = files();
    assert!(first == files());
    let pdf = String::from_utf8_lossy(&first.2);
    assert!(
        pdf.contains("[0 0 612 792")
            && pdf.contains("/FontFile2")
            && !pdf.contains("/Subtype/Image")
            && !pdf.contains("/Subtype /Image")
    );
}

#[test]
fn teachers_get_blank_boards_and_grey_ones() {
    let blank = board(&preset("classic"), |options| {
        options.blank = true;
        options.theme = Theme::BlackAndWhite;
    });
    assert!(!blank.svg().contains("data-from") && !blank.svg().contains("typical"));
    let grey = board(&preset("mini"), |options| options.theme = Theme::BlackAndWhite);
    let pixels = Pixmap::decode_png(&grey.png().unwrap()).unwrap();
    assert!(
        pixels
            .pixels()
            .iter()
            .all(|pixel| pixel.red() == pixel.green() && pixel.green() == pixel.blue())
    );
    assert!(
        10 * pixels.pixels().iter().filter(|pixel| pixel.red() < 255).count()
            < 2 * pixels.pixels().len()
    );
}

#[test]
fn the_footer_tells_the_rules_and_the_length() {
    let footer = |game: &Game| {
        texts(&board(game, |options| {
            options.players = Some(3);
            options.seconds_per_turn = Some(30.0);
        }))
        .join(" ")
    };
    // For three, the median is 58 turns and the mean is 64.2.
    assert!(footer(&preset("classic")).ends_with("a roll too high does not move. If time runs out, the leader wins. A typical game for 3 players: 58 turns, or 29 minutes. The average is 32 minutes."));
    assert!(footer(&trap().check().unwrap()).contains("trapped"));
    assert!(footer(&crate::gates(30)).contains("very long"));
}

#[test]
fn a_heat_map_is_darker_where_the_figure_is_higher() {
    for heat in [Heat::Visits, Heat::Remaining] {
        let mut options = SolveOptions::default();
        options.squares = true;
        let squares = ladders::solve(&preset("classic"), &options, &Control::new())
            .unwrap()
            .usage
            .unwrap()
            .squares;
        let picture = board(&preset("classic"), |options| options.heat = Some(heat));
        let svg = Document::parse(picture.svg()).unwrap();
        let shade = |(square, tile): (u32, Node)| {
            let [_, red, green, blue] =
                u32::from_str_radix(tile.attribute("fill")?.strip_prefix('#')?, 16)
                    .ok()?
                    .to_be_bytes()
                    .map(f64::from);
            let figures = squares[square as usize];
            Some((
                if heat == Heat::Visits { figures.visits? } else { figures.remaining? },
                0.3 * red + 0.6 * green + 0.1 * blue,
            ))
        };
        let mut shades: Vec<_> = tiles(&svg).into_iter().filter_map(shade).collect();
        shades.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(shades.len(), 100 - 19);
        assert!(
            shades.windows(2).all(|two| two[1].1 <= two[0].1 + 1.0)
                && shades[0].1 > shades[80].1 + 150.0
        );
    }
}

#[test]
fn bars_follow_the_counts() {
    for (game, is_long) in [(preset("mini"), false), (crate::gates(2), true)] {
        let simulation = simulated(&game, 3_000, |_| {});
        let picture = draw::histogram(&game, &Seating::default(), &simulation, &Control::new());
        let width = texts(&picture)
            .iter()
            .find_map(|text| text.strip_prefix("Each bar spans "))
            .map_or(1, |span| numbers(span)[0] as u64);
        assert_eq!(width.is_multiple_of(10), is_long);
        let count = |first: u64| {
            simulation
                .histogram
                .iter()
                .filter(|(length, _)| (first..first + width).contains(length))
                .map(|&(_, games)| games as f64)
                .sum::<f64>()
        };
        let bars = bars(&picture, 0);
        assert_in_proportion(&bars, count);
        assert!(bars.iter().map(|&(first, _)| count(first)).sum::<f64>() >= 2_997.0);
        for words in [
            "Number of rolls to finish the game",
            "Number of rolls",
            "Frequency",
            "Exact expectation",
        ] {
            assert!(texts(&picture).contains(&words.into()), "{words}");
        }
    }
}

#[test]
fn a_distribution_shows_its_chances_and_each_seat() {
    let game = preset("mini");
    let mut options = SolveOptions::default();
    options.seating.players = Some(3);
    let solution = ladders::solve(&game, &options, &Control::new()).unwrap();
    let picture = draw::distribution(&game, &options.seating, &solution).unwrap();
    let details = solution.details.as_ref().unwrap();
    let chances: BTreeMap<_, _> = details.distribution.clone().unwrap().into_iter().collect();
    assert_in_proportion(&bars(&picture, 0), |length| chances[&length]);
    assert_in_proportion(&bars(&picture, 1), |seat| details.wins[seat as usize - 1]);
    assert!(
        texts(&picture)
            .contains(&format!("90th percentile: {} turns", solution.quantile(0.9).unwrap()))
    );

    options.brief = true;
    let brief = ladders::solve(&game, &options, &Control::new()).unwrap();
    assert_eq!(
        codes(&draw::distribution(&game, &options.seating, &brief).unwrap_err()),
        [Code::TooCostly]
    );
}

#[test]
fn odd_games_still_give_sound_pictures() {
    let one_square = Draft::new(1, []).check().unwrap();
    for game in [
        one_square,
        with_die(Draft::new(9, []), "2,4"),
        with_die(Draft::new(500, []), "d1"),
        trap().check().unwrap(),
    ] {
        let solution = ladders::solve(&game, &SolveOptions::default(), &Control::new()).unwrap();
        for picture in [
            draw::distribution(&game, &Seating::default(), &solution).unwrap(),
            draw::histogram(
                &game,
                &Seating::default(),
                &simulated(&game, 1, |_| {}),
                &Control::new(),
            ),
            board(&game, |options| options.heat = Some(Heat::Visits)),
            board(&game, |options| options.heat = Some(Heat::Remaining)),
        ] {
            Document::parse(picture.svg()).unwrap();
            assert!(
                !picture.svg().contains("NaN") && !picture.svg().contains("\"inf"),
                "{}",
                picture.svg()
            );
        }
    }
}

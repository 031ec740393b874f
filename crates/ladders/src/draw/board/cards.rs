//! A deck's cards, to cut out, and their key. The cards are all of one size, so that they can be shuffled.

use super::pages::{HEADING, INK, Pages};
use crate::diagnostic::{Code, Diagnostic, Entry};
use crate::draw::sheet::Sheet;
use crate::draw::svg::{Anchor, Area, Font, Svg, at};
use crate::draw::wrap::{directed, runs_left, wrap};
use crate::game::{Board, Card, Side};

/// Lengths here are in points.
const MARGIN: f64 = 28.0;
const PADDING: f64 = 7.0;
/// The line for a card's number.
const NUMBER: f64 = 9.0;
/// A smaller card is hard to hold.
const LEAST_HEIGHT: f64 = 70.0;
/// Every card's words fit in the smallest type, and those of nine in ten in the usual type.
const SMALLEST: f64 = 8.0;
const USUAL: f64 = 10.0;
const LARGEST: f64 = 14.0;
const LEADING: f64 = 1.25;
const KEY_TEXT: f64 = 9.0;
const KEY_COLUMNS: usize = 4;
const KEY_NUMBER: f64 = 28.0;

/// `size` is that of the paper in millimetres, and the `headings` are those of the cards and the key.
pub(super) fn sheets(
    board: &Board,
    headings: &[String; 2],
    size: [f64; 2],
) -> Result<Vec<Sheet>, Diagnostic> {
    let cards: Vec<Card> =
        (0..board.questions.len()).filter_map(|index| board.card(index)).collect();
    if cards.is_empty() {
        return Ok(Vec::new());
    }
    let side = board.print.first_square;
    let mut pages = Pages::new(size, MARGIN, &headings[0]);
    let (columns, rows) = densest_grid(&cards, pages.body)?;
    let height = (pages.body.height - HEADING) / rows as f64;
    for (first, row) in (1..).step_by(columns).zip(cards.chunks(columns)) {
        let (svg, area) = pages.next_row(height);
        for ((card, area), number) in row.iter().zip(cells(area, columns, side)).zip(first..) {
            draw_card(svg, card, number, area);
        }
    }
    draw_key(&mut pages, &cards, &headings[1], side);
    Ok(pages.into_sheets())
}

/// The columns and rows that put most cards on a sheet.
fn densest_grid(cards: &[Card], body: Area) -> Result<(usize, usize), Diagnostic> {
    let heights = |columns: usize, size| {
        let width = body.width / columns as f64 - 2.0 * PADDING;
        cards.iter().map(move |card| height_of(card, size, width) + NUMBER + 2.0 * PADDING)
    };
    let grid = |columns| {
        let mut usual: Vec<f64> = heights(columns, USUAL).collect();
        usual.sort_unstable_by(f64::total_cmp);
        let tallest = heights(columns, SMALLEST).fold(LEAST_HEIGHT, f64::max);
        let height = tallest.max(usual[usual.len() * 9 / 10].min(body.height - HEADING));
        (columns, ((body.height - HEADING) / height) as usize)
    };
    let grids = [1, 2, 3, 4].map(grid).into_iter().filter(|&(_, rows)| rows > 0);
    // Where several take as few sheets, three columns give cards of the best shape.
    let densest = grids
        .min_by_key(|(columns, rows)| (cards.len().div_ceil(columns * rows), columns.abs_diff(3)));
    densest.ok_or_else(|| {
        let index =
            heights(1, SMALLEST).position(|height| height > body.height - HEADING).unwrap_or(0);
        let message = format!("question {} is too long for a sheet of paper", index + 1);
        Diagnostic::error(Code::Limit, message).cure("shorten it").about(Entry::Card(index))
    })
}

/// The question in bold type if there are choices, and then those.
fn paragraphs(card: &Card, size: f64) -> impl Iterator<Item = (String, Font<'static>)> {
    let font = Font::new(size, INK);
    let question = (card.text.clone(), if card.choices.is_empty() { font } else { font.bold() });
    [question].into_iter().chain(card.lettered_choices().map(move |choice| (choice, font)))
}

fn height_of(card: &Card, size: f64, width: f64) -> f64 {
    let lines: usize =
        paragraphs(card, size).map(|(text, font)| wrap(&text, font, width).lines.len()).sum();
    lines as f64 * LEADING * size
}

fn draw_card(svg: &mut Svg, card: &Card, number: usize, area: Area) {
    svg.rect(area, 0.0, format_args!(r##"fill="none" stroke="#888888" stroke-width="0.5""##));
    let room = area.inset(PADDING);
    svg.text(room.point(0.5, 0.0) + at(0.0, 2.0), &number.to_string(), Font::new(7.0, "#555555"));
    let fits = |&size: &f64| {
        let are_words_whole = paragraphs(card, size)
            .all(|(text, font)| wrap(&text, font, room.width).words_are_whole);
        are_words_whole && height_of(card, size, room.width) <= room.height - NUMBER
    };
    let sizes =
        std::iter::successors(Some(LARGEST), |size| Some(size - 1.0).filter(|&it| it > SMALLEST));
    let size = { sizes }.find(fits).unwrap_or(SMALLEST);
    let mut y = room.corner.y + (NUMBER + room.height - height_of(card, size, room.width)) / 2.0;
    let anchor = match card.choices.is_empty() {
        true => Anchor::Middle,
        false if runs_left(&card.text) => Anchor::End,
        false => Anchor::Start,
    };
    for (text, font) in paragraphs(card, size) {
        let lines = directed(wrap(&text, font, room.width).lines, &card.text);
        y = draw_lines(svg, &lines, font.anchored(anchor), room, y);
    }
}

/// Sets lines across the `room` from `top` down, and returns where they end.
fn draw_lines(svg: &mut Svg, lines: &[String], font: Font, room: Area, top: f64) -> f64 {
    let x = room.point([0.0, 0.5, 1.0][font.anchor as usize], 0.0).x;
    let mut y = top;
    for line in lines {
        svg.text(at(x, y + LEADING * font.size / 2.0), line, font);
        y += LEADING * font.size;
    }
    y
}

/// The key follows the last cards, on their sheet if there is room.
fn draw_key(pages: &mut Pages, cards: &[Card], heading: &str, side: Side) {
    // Each number stands where the reading of its answer begins.
    let (anchor, indent) = match side {
        Side::Left => (Anchor::Start, KEY_NUMBER),
        Side::Right => (Anchor::End, PADDING),
    };
    let font = Font::new(KEY_TEXT, INK).anchored(anchor);
    let answers =
        (1..).zip(cards).filter_map(|(number, card)| Some((number, card.lettered_answer()?)));
    let answers: Vec<(usize, String)> = answers.collect();
    // A very long answer needs the whole width, or it would be taller than the sheet.
    let columns =
        if answers.iter().any(|(_, answer)| answer.len() > 400) { 1 } else { KEY_COLUMNS };
    let width = pages.body.width / columns as f64 - KEY_NUMBER - PADDING;
    for (index, row) in answers.chunks(columns).enumerate() {
        let wrapped =
            |answer: &str| directed(wrap(&answer.replace('\n', " "), font, width).lines, answer);
        let texts: Vec<Vec<String>> = row.iter().map(|(_, answer)| wrapped(answer)).collect();
        let lines = texts.iter().map(Vec::len).max().unwrap_or(1);
        let height = lines as f64 * LEADING * KEY_TEXT + 3.0;
        if index == 0 {
            pages.begin_section(heading, height);
        }
        let (svg, area) = pages.next_row(height);
        for (((number, _), lines), area) in row.iter().zip(texts).zip(cells(area, columns, side)) {
            draw_lines(svg, &[number.to_string()], font.bold(), area, area.corner.y);
            let room = Area::new(area.corner + at(indent, 0.0), width, area.height);
            draw_lines(svg, &lines, font, room, area.corner.y);
        }
    }
}

/// A row's cells, from the side where reading begins.
fn cells(row: Area, columns: usize, side: Side) -> impl Iterator<Item = Area> {
    let width = row.width / columns as f64;
    (0..columns).map(move |column| {
        let column = if side == Side::Right { columns - 1 - column } else { column };
        Area::new(row.corner + at(column as f64 * width, 0.0), width, row.height)
    })
}

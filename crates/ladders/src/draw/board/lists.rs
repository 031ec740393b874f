//! The sheets that go with a board: the questions and other labels that are too long for their squares, and their
//! key. A deck's `cards` follow those.

use super::cards;
use super::pages::{INK, Pages};
use crate::diagnostic::{Code, Diagnostic};
use crate::draw::fonts::Weight;
use crate::draw::sheet::Sheet;
use crate::draw::svg::{Anchor, Font, at, polyline};
use crate::draw::wrap::{directed, runs_left, wrap};
use crate::game::{Board, Card, Side};
use crate::runtime::limits;
use crate::wording::joined;

/// Lengths here are in points.
const MARGIN: f64 = 48.0;
const TEXT: f64 = 11.0;
const LINE: f64 = 1.4 * TEXT;
/// The column of the squares' numbers.
const NUMBERS: f64 = 38.0;
const GAP: f64 = 16.0;

/// A square's question, and its answer if that is to be shown.
struct Item<'a> {
    square: u32,
    question: &'a str,
    answer: &'a str,
}

/// `size` is that of the paper, in millimetres.
pub(super) fn sheets(
    board: &Board,
    title: &str,
    too_long: &[u32],
    size: [f64; 2],
) -> Result<Vec<Sheet>, Diagnostic> {
    let item = |square: u32, answer| Item {
        square,
        question: board.labels.get(&square).map_or("", String::as_str),
        answer,
    };
    let questions: Vec<Item> = too_long.iter().map(|&square| item(square, "")).collect();
    let key: Vec<Item> =
        board.answers.iter().map(|(&square, answer)| item(square, answer)).collect();
    let bytes = questions.iter().chain(&key).map(|item| item.question.len() + item.answer.len());
    if bytes.chain(board.questions.iter().map(Card::bytes)).sum::<usize>() > limits::LISTED_BYTES {
        let message = "the questions and answers are past the limit of 1 MiB for printing";
        return Err(Diagnostic::error(Code::Limit, message).cure("shorten them"));
    }

    let print = &board.print;
    let headings =
        [(&print.questions, "Questions"), (&print.answers, "Answers")].map(|(own, english)| {
            let parts = [title, own.as_deref().unwrap_or(english)];
            joined(parts.into_iter().filter(|part| !part.is_empty()), " · ")
        });
    let mut sheets = Vec::new();
    for (items, heading) in [questions, key].iter().zip(&headings) {
        let mut pages = Pages::new(size, MARGIN, heading);
        draw_list(&mut pages, items, print.first_square);
        sheets.extend(pages.into_sheets());
    }
    sheets.extend(cards::sheets(board, &headings, size)?);
    Ok(sheets)
}

/// The numbers stand on the `side` where reading begins.
fn draw_list(pages: &mut Pages, items: &[Item], side: Side) {
    let body = pages.body;
    let has_answers = items.iter().any(|item| !item.answer.is_empty());
    let answers = if has_answers { 0.33 * body.width } else { 0.0 };
    let questions = body.width - NUMBERS - answers;
    // A text in the column that begins so far in from the numbers' side.
    let cell = |text: &str, weight, indent: f64, width: f64| {
        let (x, anchor) = match side {
            Side::Left if runs_left(text) => (indent + width, Anchor::End),
            Side::Left => (indent, Anchor::Start),
            Side::Right => (body.width - indent, Anchor::End),
        };
        let font = Font { weight, anchor, ..Font::new(TEXT, INK) };
        Cell { lines: directed(wrap(text, font, width).lines, text), font, x }
    };
    for item in items {
        let cells = [
            cell(&item.square.to_string(), Weight::Bold, 0.0, NUMBERS),
            cell(item.question, Weight::Regular, NUMBERS, questions - GAP),
            cell(item.answer, Weight::Bold, NUMBERS + questions, answers),
        ];
        let lines = cells.iter().map(|cell| cell.lines.len()).max().unwrap_or(0);
        // An item stays on one sheet, unless it is longer than a whole one.
        pages.make_room(LINE / 2.0 + lines as f64 * LINE);
        let (svg, gap) = pages.next_row(LINE / 2.0);
        svg.stroke(&polyline([gap.point(0.0, 0.5), gap.point(1.0, 0.5)]), "#bbbbbb", 0.5);
        for line in 0..lines {
            let (svg, row) = pages.next_row(LINE);
            for Cell { lines, font, x } in cells.iter().filter(|cell| line < cell.lines.len()) {
                svg.text(row.corner + at(*x, LINE / 2.0), &lines[line], *font);
            }
        }
    }
}

struct Cell {
    lines: Vec<String>,
    font: Font<'static>,
    x: f64,
}

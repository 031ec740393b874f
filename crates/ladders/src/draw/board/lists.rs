//! The sheets that go with a board: the questions and other labels that are too long for their squares, and their
//! key. A deck's `cards` follow those.

use super::cards;
use crate::diagnostic::{Code, Diagnostic};
use crate::draw::fonts::Weight;
use crate::draw::sheet::{POINTS_PER_MILLIMETRE, Page, Sheet};
use crate::draw::svg::{Anchor, Area, Font, Svg, at, polyline};
use crate::draw::wrap::{directed, fit, runs_left, wrap};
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
const INK: &str = "black";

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
    for (items, heading) in [questions, key].iter().zip(headings.clone()) {
        sheets.extend(List { heading, size, side: print.first_square }.sheets(items));
    }
    sheets.extend(cards::sheets(board, &headings, size)?);
    Ok(sheets)
}

struct List {
    heading: String,
    size: [f64; 2],
    /// Where the numbers stand.
    side: Side,
}

impl List {
    fn view(&self) -> Area {
        let [width, height] = self.size.map(|side| side * POINTS_PER_MILLIMETRE);
        Area::new(at(0.0, 0.0), width, height)
    }

    fn sheets(&self, items: &[Item]) -> Vec<Sheet> {
        let body = self.view().inset(MARGIN);
        let bottom = body.point(0.0, 1.0).y;
        let has_answers = items.iter().any(|item| !item.answer.is_empty());
        let answers = if has_answers { 0.33 * body.width } else { 0.0 };
        let questions = body.width - NUMBERS - answers;

        let mut pages: Vec<Svg> = Vec::new();
        let mut y = f64::INFINITY;
        for item in items {
            let cells = [
                self.cell(&item.square.to_string(), Weight::Bold, 0.0, NUMBERS),
                self.cell(item.question, Weight::Regular, NUMBERS, questions - GAP),
                self.cell(item.answer, Weight::Bold, NUMBERS + questions, answers),
            ];
            let rows = cells.iter().map(|cell| cell.lines.len()).max().unwrap_or(0);
            for row in 0..rows {
                // An item stays on one page, unless it is longer than a whole one.
                let needed = if row == 0 { rows } else { 1 };
                if y + LINE * needed as f64 > bottom {
                    pages.push(self.begin_page());
                    y = body.corner.y + 3.0 * LINE;
                }
                let svg = pages.last_mut().expect("the first line begins a page");
                if row == 0 {
                    let rule =
                        [0.0, 1.0].map(|across| at(body.point(across, 0.0).x, y - 0.25 * LINE));
                    svg.stroke(&polyline(rule), "#bbbbbb", 0.5);
                }
                for Cell { lines, font, x } in cells.iter().filter(|cell| row < cell.lines.len()) {
                    svg.text(at(*x, y + LINE / 2.0), &lines[row], *font);
                }
                y += LINE;
            }
            y += 0.5 * LINE;
        }
        let page = Page::of_paper(self.view(), self.size[0]);
        pages.into_iter().map(|svg| Sheet::new(svg, page)).collect()
    }

    /// A text in the column that begins so far in from the numbers' side.
    fn cell(&self, text: &str, weight: Weight, indent: f64, width: f64) -> Cell {
        let (x, anchor) = match self.side {
            Side::Left if runs_left(text) => (MARGIN + indent + width, Anchor::End),
            Side::Left => (MARGIN + indent, Anchor::Start),
            Side::Right => (self.view().width - MARGIN - indent, Anchor::End),
        };
        let font = Font { weight, anchor, ..Font::new(TEXT, INK) };
        Cell { lines: directed(wrap(text, font, width).lines, text), font, x }
    }

    fn begin_page(&self) -> Svg {
        let mut svg = Svg::default();
        let room = Area { height: 2.0 * LINE, ..self.view().inset(MARGIN) };
        let heading = fit(&self.heading, Font::new(18.0, INK).bold(), 18.0, room);
        svg.text(room.point(0.5, 0.5), &heading.lines.concat(), heading.font);
        svg
    }
}

struct Cell {
    lines: Vec<String>,
    font: Font<'static>,
    x: f64,
}

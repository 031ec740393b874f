//! The words on the squares: how large they are set, and where they stand.

use super::layout::SIDE;
use super::routes::Route;
use super::squares::{Part, Squares};
use crate::diagnostic::{Code, Diagnostic, Entry, Findings};
use crate::draw::emoji::as_picture;
use crate::draw::svg::{Area, Font, Point, Svg, at};
use crate::draw::wrap::{Fitted, LEADING, fit, wrap};
use crate::game::QUESTION_MARK;

/// On a board of ten columns that fills A4, this is type of about 5 points.
const SMALLEST: f64 = 9.0;
const LARGEST: f64 = 20.0;
const LARGEST_PICTURE: f64 = 62.0;
/// Between the words and the sides of their square.
const PADDING: f64 = 7.0;
/// How much of a square's height the end of a jump takes.
const END_OF_JUMP: f64 = 38.0;
/// Half the width of a jump.
const REACH: f64 = 13.0;

pub(super) struct Labels<'a> {
    squares: &'a Squares<'a>,
    blocks: Vec<Block<'a>>,
    /// The squares whose words do not fit, and go on a sheet of their own.
    pub too_long: Vec<u32>,
}

/// Some lines, and the room in which they may stand anywhere.
struct Block<'a> {
    square: u32,
    text: Fitted<'a>,
    room: Area,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Words,
    Caption,
    Picture,
    QuestionMark,
}

impl<'a> Labels<'a> {
    pub(super) fn new(squares: &'a Squares, findings: &mut Findings) -> Self {
        let mut this = Self { squares, blocks: Vec::new(), too_long: Vec::new() };
        let largest = this.largest_size();
        for square in squares.all() {
            let area = squares.layout.square(square);
            let label = squares.label(square);
            let top = squares.badge(square).0.height + 6.0;
            let mut room = Area::new(
                area.corner + at(PADDING, top),
                SIDE - 2.0 * PADDING,
                area.height - 6.0 - top,
            );
            if let Some(caption) = squares.caption(square) {
                room.height -= this.add_caption(square, caption, label.is_some(), room, findings);
            }
            if let Some(label) = label {
                this.add_label(square, &label, largest, room, findings);
            }
        }
        this
    }

    /// Short labels are set not much larger than most, so that the board looks even.
    fn largest_size(&self) -> f64 {
        let squares = self.squares;
        let height = squares.layout.square_height - squares.badge(1).0.height - 12.0;
        let room = Area::new(at(0.0, 0.0), SIDE - 2.0 * PADDING, height);
        let labels = squares.all().filter_map(|square| squares.label(square));
        let fitted = labels.map(|label| fit(&label, Font::new(LARGEST, ""), SMALLEST, room));
        let mut sizes: Vec<f64> = fitted.filter(|it| !it.is_cut).map(|it| it.font.size).collect();
        sizes.sort_unstable_by(f64::total_cmp);
        sizes.get(sizes.len() / 3).map_or(LARGEST, |size| (1.1 * size).clamp(13.0, LARGEST))
    }

    /// Puts it at the foot of the room, and returns the height that it takes.
    fn add_caption(
        &mut self,
        square: u32,
        caption: &str,
        has_label: bool,
        room: Area,
        findings: &mut Findings,
    ) -> f64 {
        let (size, most_height) = if has_label { (11.0, 22.0) } else { (19.0, 30.0) };
        let font = Font::new(size, self.squares.ink(square)).bold();
        let text = fit(caption, font, SMALLEST, Area { height: most_height, ..room });
        if text.is_cut {
            findings
                .push(cut_short(&format!("what the table print has for square {square}"), &text));
        }
        let height = size_of(&text).y + 1.0;
        let room = Area::new(room.point(0.0, 1.0) - at(0.0, height), room.width, height);
        self.blocks.push(Block { square, text, room, kind: Kind::Caption });
        height
    }

    fn add_label(
        &mut self,
        square: u32,
        label: &str,
        size: f64,
        room: Area,
        findings: &mut Findings,
    ) {
        let squares = self.squares;
        let mut font = Font::new(size, squares.ink(square));
        if let Some(picture) = as_picture(label) {
            // It may reach a little behind the number, where an emoji has only a corner.
            let room = Area::new(room.corner - at(0.0, 9.0), room.width, room.height + 11.0);
            let text = fit(&picture, Font { size: LARGEST_PICTURE, ..font }, SMALLEST, room);
            return self.blocks.push(Block { square, text, room, kind: Kind::Picture });
        }
        if label == QUESTION_MARK {
            return self.blocks.push(self.question_mark(square, room));
        }
        if squares.is_jump_in_words(square) {
            font = font.bold();
        }

        // Squares are taller on some paper. What fits must not depend on that, or the screen would mislead.
        let stretch = if square == 0 { 0.0 } else { squares.layout.square_height - SIDE };
        let is_question = self.is_question(square);
        let smallest = if is_question { self.smallest_question() } else { SMALLEST };
        let unstretched = Area { height: room.height - stretch, ..room };
        let tightest = fit(label, Font { size: smallest, ..font }, smallest, unstretched);
        let (text, room) = if !tightest.is_cut {
            self.set_beside_jump(square, label, font, smallest, room)
        } else if is_question {
            self.too_long.push(square);
            return self.blocks.push(self.question_mark(square, room));
        } else {
            let mut warning = cut_short(&format!("the label of square {square}"), &tightest);
            if self.has_own_label(square) {
                self.too_long.push(square);
                warning.message += "; in print it is also whole, on a sheet of its own";
            }
            findings.push(warning.about(Entry::Label(square.into())));
            (tightest, room)
        };
        self.blocks.push(Block { square, text, room, kind: Kind::Words });
    }

    fn question_mark(&self, square: u32, room: Area) -> Block<'a> {
        let font = Font::new(40.0, self.squares.ink(square)).bold();
        let (text, room) = self.set_beside_jump(square, QUESTION_MARK, font, SMALLEST, room);
        Block { square, text, room, kind: Kind::QuestionMark }
    }

    /// Moves each label that a jump runs through to a clear part of its square. A question for which
    /// there is none goes on the sheet.
    pub(super) fn make_way(&mut self, routes: &[Route]) {
        for index in 0..self.blocks.len() {
            let block = &self.blocks[index];
            let Block { square, room, .. } = *block;
            let near = block.points_near(routes);
            let is_crossed =
                block.kind == Kind::Words && crossings(block.clearest_area(&near), &near) > 0;
            if !is_crossed || !self.has_own_label(square) {
                continue;
            }
            let label = &self.squares.game.board.labels[&square];
            let font = block.text.font;
            let smallest =
                if self.is_question(square) { self.smallest_question() } else { 0.7 * font.size };
            let fitted = clear_parts(room, &near)
                .map(|part| (fit(label, font, smallest.max(SMALLEST), part), part));
            let whole = fitted.filter(|(text, part)| {
                !text.is_cut && size_of(text).y <= part.height && !breaks_a_word(label, text, *part)
            });
            if let Some((text, room)) = whole.max_by(|a, b| a.0.font.size.total_cmp(&b.0.font.size))
            {
                self.blocks[index] = Block { square, text, room, kind: Kind::Words };
            } else if self.is_question(square) {
                self.too_long.push(square);
                self.blocks[index] = self.question_mark(square, room);
            }
        }
        self.too_long.sort_unstable();
        self.too_long.dedup();
    }

    fn is_question(&self, square: u32) -> bool {
        let game = self.squares.game;
        let is_asked = game.asks.get(square as usize).is_some_and(Option::is_some);
        self.has_own_label(square) && (is_asked || game.board.answers.contains_key(&square))
    }

    /// Otherwise its words are a figure of the heat map, or stand for a jump.
    fn has_own_label(&self, square: u32) -> bool {
        self.squares.heat.is_none() && self.squares.game.board.labels.contains_key(&square)
    }

    /// A question has a sheet to go to, and so need not be smaller than about 7 points on A4.
    fn smallest_question(&self) -> f64 {
        let grid = self.squares.layout.grid;
        let across =
            f64::from(grid.columns().min(grid.rows())).max(f64::from(grid.columns()) / 1.4);
        (1.3 * across).clamp(SMALLEST, 13.0)
    }

    /// Leaves a part of the room to the end of a jump, unless the text would suffer much.
    fn set_beside_jump(
        &self,
        square: u32,
        label: &str,
        font: Font<'a>,
        smallest: f64,
        room: Area,
    ) -> (Fitted<'a>, Area) {
        let whole = fit(label, font, smallest, room);
        let area = self.squares.layout.square(square);
        let bottom = room.point(0.0, 1.0).y;
        let (top, bottom) = match self.squares.kept_part(square) {
            None => return (whole, room),
            Some(Part::Upper) => ((area.corner.y + END_OF_JUMP + 8.0).min(bottom - 20.0), bottom),
            Some(Part::Lower) => (room.corner.y, area.point(0.0, 1.0).y - END_OF_JUMP),
        };
        let rest = Area::new(at(room.corner.x, top), room.width, bottom - top);
        let beside = fit(label, font, smallest, rest);
        let will_do = !beside.is_cut && beside.font.size >= 0.7 * whole.font.size;
        if will_do { (beside, rest) } else { (whole, room) }
    }

    /// Where the words stand, unless a jump makes them move.
    pub(super) fn areas(&self) -> impl Iterator<Item = Area> {
        self.blocks.iter().map(|block| block.area(0.5, 0.5))
    }

    pub(super) fn draw(&self, svg: &mut Svg, routes: &[Route]) {
        for block in &self.blocks {
            let area = block.clearest_area(&block.points_near(routes));
            let Fitted { lines, font, .. } = &block.text;
            let height = LEADING * font.size;
            for (line, row) in lines.iter().zip(0..) {
                let middle = area.point(0.5, 0.0) + at(0.0, (f64::from(row) + 0.5) * height);
                if matches!(block.kind, Kind::Words | Kind::Caption) {
                    // A strip of the square's own colour lets a jump beneath show only faintly.
                    let size = at(font.width(line) + 4.0, height);
                    let strip = Area::new(middle - size * 0.5, size.x, size.y);
                    let fill = self.squares.colour(block.square);
                    svg.rect(strip, 3.0, format_args!(r#"fill="{fill}" fill-opacity="0.8""#));
                }
                svg.text(middle, line, *font);
            }
        }
    }
}

impl Block<'_> {
    /// What it covers at these shares of the way across and down its room.
    fn area(&self, across: f64, down: f64) -> Area {
        let size = size_of(&self.text);
        let spare = at(self.room.width, self.room.height) - size;
        Area::new(self.room.corner + at(across * spare.x, down * spare.y), size.x, size.y)
    }

    fn points_near(&self, routes: &[Route]) -> Vec<Point> {
        let points = routes.iter().flat_map(|route| &route.points).copied();
        points.filter(|&it| self.room.inset(-REACH).holds(it)).collect()
    }

    /// The middle of its room, unless it is crossed less elsewhere.
    fn clearest_area(&self, near: &[Point]) -> Area {
        let shares = [0.5, 1.0, 0.0];
        let areas =
            shares.into_iter().flat_map(|across| shares.map(|down| self.area(across, down)));
        areas.min_by_key(|&area| crossings(area, near)).expect("there are places to choose from")
    }
}

/// How many of the jumps' points lie on or against an area.
fn crossings(area: Area, points: &[Point]) -> usize {
    points.iter().filter(|&&point| area.inset(-REACH).holds(point)).count()
}

/// For each of some widths, from either side of the room, the tallest part that no jump crosses.
fn clear_parts(room: Area, points: &[Point]) -> impl Iterator<Item = Area> {
    let from_either_side = |share: f64| [(0.0, share), (1.0 - share, share)];
    let spans = move |shares: &'static [f64]| shares.iter().copied().flat_map(from_either_side);
    spans(&[1.0, 0.85, 0.7, 0.55]).filter_map(move |(left, width)| {
        let part = |(top, height)| {
            Area::new(room.point(left, top), width * room.width, height * room.height)
        };
        spans(&[1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3])
            .map(part)
            .find(|&part| crossings(part, points) == 0)
    })
}

fn breaks_a_word(label: &str, text: &Fitted, room: Area) -> bool {
    !wrap(label, text.font, room.width).words_are_whole
}

fn size_of(Fitted { lines, font, .. }: &Fitted) -> Point {
    let widest = lines.iter().map(|line| font.width(line)).fold(0.0, f64::max);
    at(widest, lines.len() as f64 * LEADING * font.size)
}

fn cut_short(what: &str, text: &Fitted) -> Diagnostic {
    let letters: usize = text.lines.iter().map(|line| line.chars().count()).sum();
    Diagnostic::warning(Code::TextCut, format!("{what} is too long, and was cut short"))
        .cure(format!("shorten it to about {letters} letters"))
}

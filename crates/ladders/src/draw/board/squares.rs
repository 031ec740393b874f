//! The squares: their tiles, which lie beneath the jumps, and their words, which lie above.

use std::collections::BTreeSet;
use std::f64::consts::PI;
use std::ops::RangeInclusive;

use super::heat::HeatMap;
use super::layout::{Layout, SIDE};
use super::style::Style;
use crate::diagnostic::{Code, Diagnostic, Entry, Findings};
use crate::draw::svg::{Area, Font, Point, Svg, at, coordinates, polyline};
use crate::draw::wrap::{LEADING, fit};
use crate::game::{Game, Jump};

/// On a board of ten columns that fills A4, this is type of about 5 points.
const SMALLEST_LABEL: f64 = 9.0;

pub(super) struct Squares<'a> {
    game: &'a Game,
    pub layout: &'a Layout,
    style: &'a Style,
    heat: Option<&'a HeatMap>,
    /// Those where a jump begins or ends.
    ends: BTreeSet<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Plain,
    Start,
    Finish,
    RollAgain,
    MissTurn,
}

impl<'a> Squares<'a> {
    pub(super) fn new(
        game: &'a Game,
        jumps: &[Jump],
        layout: &'a Layout,
        style: &'a Style,
        heat: Option<&'a HeatMap>,
    ) -> Self {
        Self {
            game,
            layout,
            style,
            heat,
            ends: jumps.iter().flat_map(|jump| [jump.from, jump.to]).collect(),
        }
    }

    pub(super) fn size(&self) -> u32 {
        self.game.board.size
    }

    /// Square 0 is left out if tokens start elsewhere and nothing brings them there.
    pub(super) fn has_zero(&self) -> bool {
        let board = &self.game.board;
        let rules = &self.game.rules;
        rules.start == 0
            || rules.die.highest() > board.size
            || self.ends.contains(&0)
            || board.labels.contains_key(&0)
    }

    pub(super) fn all(&self) -> RangeInclusive<u32> {
        u32::from(!self.has_zero())..=self.size()
    }

    fn role(&self, square: u32) -> Role {
        let board = &self.game.board;
        match square {
            _ if square == board.size => Role::Finish,
            _ if board.roll_again.binary_search(&square).is_ok() => Role::RollAgain,
            _ if board.miss_turn.binary_search(&square).is_ok() => Role::MissTurn,
            _ if square == self.game.rules.start => Role::Start,
            _ => Role::Plain,
        }
    }

    fn colour(&self, square: u32) -> String {
        let style = self.style;
        let (column, row) = self.layout.grid.cell(square).unwrap_or_default();
        let colour = match (self.heat, self.role(square)) {
            (Some(heat), _) => return heat.colour(square),
            (_, Role::Plain) => style.tiles[(column + 2 * row) as usize % style.tiles.len()],
            (_, Role::Start) => style.start,
            (_, Role::Finish) => style.finish,
            (_, Role::RollAgain) => style.roll_again,
            (_, Role::MissTurn) => style.miss_turn,
        };
        colour.into()
    }

    /// A label, or in a heat map the square's figure.
    fn label(&self, square: u32) -> Option<String> {
        match self.heat {
            Some(heat) => heat.figure(square),
            None => self
                .game
                .board
                .labels
                .get(&square)
                .filter(|label| !label.trim().is_empty())
                .cloned(),
        }
    }

    pub(super) fn has_words(&self, square: u32) -> bool {
        self.role(square) != Role::Plain || self.label(square).is_some()
    }

    /// The plate that a square's number stands on.
    pub(super) fn badge(&self, square: u32) -> (Area, Font<'_>) {
        // Squares print smaller on a large board and larger on a small one, and numbers make up for it.
        let side = f64::from(self.layout.grid.columns().max(self.layout.grid.rows()));
        let size = (11.0 + 0.8 * side).clamp(15.0, 26.0)
            * if self.style.thickness < 0.8 { 0.8 } else { 1.0 };
        let font = Font::new(size, self.style.ink).bold();
        let width = (font.width(&square.to_string()) + 0.55 * size).max(1.4 * size);
        (Area::new(self.layout.square(square).corner + at(5.0, 5.0), width, 1.4 * size), font)
    }

    /// Where a jump's end is best put: clear of the number, and of any words.
    pub(super) fn anchor(&self, square: u32) -> Point {
        let area = self.layout.square(square);
        if self.has_words(square) { area.point(0.58, 0.42) } else { area.point(0.55, 0.57) }
    }

    pub(super) fn draw_tiles(&self, svg: &mut Svg) {
        for square in self.all() {
            let fill = self.colour(square);
            let outline = self.style.outline;
            svg.rect(
                self.layout.square(square).inset(1.8),
                7.0,
                format_args!(r#"fill="{fill}" stroke="{outline}" data-square="{square}""#),
            );
            self.draw_icon(svg, square);
        }
    }

    /// It fills the square if nothing else does, and otherwise shrinks into a corner.
    fn draw_icon(&self, svg: &mut Svg, square: u32) {
        let area = self.layout.square(square);
        let ink = self.style.ink;
        let role = self.role(square);
        let is_crowded = self.label(square).is_some() || self.ends.contains(&square) || square == 0;
        let (middle, scale) = match self.badge(square).0.width {
            _ if is_crowded => (area.corner + at(84.0, 16.0), 0.45),
            45.0.. => (area.point(0.5, 0.55), 0.68),
            _ => (area.point(0.54, 0.48), 1.0),
        };
        let shape = match role {
            Role::Plain | Role::Start => return,

            Role::Finish => {
                let corner = |n: i32| {
                    at((f64::from(n) * PI / 5.0).sin(), -(f64::from(n) * PI / 5.0).cos())
                        * if n % 2 == 0 { 25.0 } else { 11.0 }
                };
                format!(r#"<path d="{}Z"/>"#, polyline((0..10).map(corner)))
            }
            Role::RollAgain => {
                let pips = [(-8, -8), (8, -8), (0, 0), (-8, 8), (8, 8)]
                    .map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="2" fill="{ink}"/>"#));
                format!(
                    r#"<g transform="rotate(14)"><rect x="-16" y="-16" width="32" height="32" rx="7"/>{}</g>"#,
                    pips.concat()
                )
            }
            Role::MissTurn => {
                r#"<circle r="19"/><path d="M-5.5,-8V8M5.5,-8V8" stroke-width="6"/>"#.into()
            }
        };
        let middle = coordinates(middle);
        svg.markup(format_args!(r#"<g transform="translate({middle}) scale({scale})" fill="white" stroke="{ink}" stroke-width="2.2">{shape}</g>"#));
    }

    /// Short labels are set not much larger than most, so that the board looks even.
    fn largest_label(&self) -> f64 {
        let most = Font::new(20.0, "");
        let room = Area::new(
            at(0.0, 0.0),
            SIDE - 14.0,
            self.layout.square_height - self.badge(1).0.height - 12.0,
        );
        let mut sizes: Vec<_> = self
            .all()
            .filter_map(|square| {
                Some(fit(&self.label(square)?, most, SMALLEST_LABEL, room).font.size)
            })
            .collect();
        sizes.sort_by(f64::total_cmp);
        sizes.get(sizes.len() / 3).map_or(most.size, |size| (1.1 * size).clamp(13.0, most.size))
    }

    pub(super) fn draw_words(&self, svg: &mut Svg, findings: &mut Findings) {
        let largest = self.largest_label();
        for square in self.all() {
            let area = self.layout.square(square);
            let (badge, font) = self.badge(square);
            svg.rect(
                badge,
                badge.height / 2.0,
                format_args!(r#"fill="white" fill-opacity="0.92""#),
            );
            svg.text(badge.point(0.5, 0.5), &square.to_string(), font);

            let ink = self.heat.map_or(self.style.ink, |heat| heat.ink(square));
            let label = self.label(square);
            let mut bottom = area.height - 6.0;
            let caption =
                ["", "START", "FINISH", "Roll again", "Miss a turn"][self.role(square) as usize];
            if !caption.is_empty() {
                let font = Font::new(if label.is_some() { 11.0 } else { 19.0 }, ink)
                    .bold()
                    .shrunk_to(SIDE - 16.0, caption);
                self.draw_line(
                    svg,
                    square,
                    area.corner + at(SIDE / 2.0, bottom - 0.65 * font.size),
                    caption,
                    font,
                );
                bottom -= 1.25 * font.size;
            }
            let Some(label) = label else { continue };
            let below = |top: f64| {
                let room = Area::new(area.corner + at(7.0, top), SIDE - 14.0, bottom - top);
                (room, fit(&label, Font::new(largest, ink), SMALLEST_LABEL, room))
            };
            // The upper part of a square is kept for the end of a jump, unless the label needs it.
            let leaves_room = (self.ends.contains(&square) || self.heat.is_some())
                .then(|| below((0.6 * area.height).min(bottom - 20.0)));
            let (room, fitted) = leaves_room
                .filter(|(_, fitted)| !fitted.is_cut)
                .unwrap_or_else(|| below(badge.height + 6.0));
            for (line, row) in fitted.lines.iter().zip(0..) {
                let below_middle = (f64::from(row) + 0.5 - fitted.lines.len() as f64 / 2.0)
                    * LEADING
                    * fitted.font.size;
                self.draw_line(
                    svg,
                    square,
                    room.point(0.5, 0.5) + at(0.0, below_middle),
                    line,
                    fitted.font,
                );
            }
            if fitted.is_cut {
                let warning = Diagnostic::warning(
                    Code::TextCut,
                    format!("the label of square {square} is too long, and was cut short"),
                );
                findings.push(warning.about(Entry::Label(square.into())).cure(format!(
                    "shorten it to about {} letters",
                    fitted.lines.iter().map(|line| line.chars().count()).sum::<usize>()
                )));
            }
        }
    }

    /// A strip of the square's own colour lets a jump that passes beneath show only faintly.
    fn draw_line(&self, svg: &mut Svg, square: u32, middle: Point, line: &str, font: Font) {
        let size = at(font.width(line) + 4.0, LEADING * font.size);
        svg.rect(
            Area::new(middle - size * 0.5, size.x, size.y),
            3.0,
            format_args!(r#"fill="{}" fill-opacity="0.8""#, self.colour(square)),
        );
        svg.text(middle, line, font);
    }
}

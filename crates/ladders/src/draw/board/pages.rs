//! Sheets of paper that fill up from the top, each under a heading. Lengths here are in points.

use crate::draw::sheet::{POINTS_PER_MILLIMETRE, Page, Sheet};
use crate::draw::svg::{Area, Font, Svg, at};
use crate::draw::wrap::fit;

/// The height that a heading takes.
pub(super) const HEADING: f64 = 24.0;
pub(super) const INK: &str = "black";

pub(super) struct Pages {
    page: Page,
    /// What lies within the margins.
    pub body: Area,
    heading: String,
    all: Vec<Svg>,
    /// The height that is left on the last sheet.
    room: f64,
}

impl Pages {
    /// `size` is that of the paper, in millimetres.
    pub(super) fn new(size: [f64; 2], margin: f64, heading: &str) -> Self {
        let [width, height] = size.map(|side| side * POINTS_PER_MILLIMETRE);
        let view = Area::new(at(0.0, 0.0), width, height);
        let page = Page::of_paper(view, size[0]);
        Self { page, body: view.inset(margin), heading: heading.into(), all: Vec::new(), room: 0.0 }
    }

    /// Begins a new sheet, unless this much fits on the last.
    pub(super) fn make_room(&mut self, height: f64) {
        // Rows that fill the sheet exactly may pass its end by rounding.
        if height > self.room + 0.01 {
            self.all.push(Svg::default());
            self.room = self.body.height;
            self.draw_heading();
        }
    }

    /// The sheet and the area of one more row.
    pub(super) fn next_row(&mut self, height: f64) -> (&mut Svg, Area) {
        self.make_room(height);
        let corner = self.body.corner + at(0.0, self.body.height - self.room);
        self.room -= height;
        let svg = self.all.last_mut().expect("the first row begins a sheet");
        (svg, Area::new(corner, self.body.width, height))
    }

    /// Goes on under another heading, on the same sheet if the `first_row` below it fits there too.
    pub(super) fn begin_section(&mut self, heading: &str, first_row: f64) {
        self.heading = heading.into();
        if self.room > 2.0 * HEADING + first_row {
            self.room -= HEADING;
            self.draw_heading();
        } else {
            self.room = 0.0;
        }
    }

    fn draw_heading(&mut self) {
        let room = Area { height: 0.8 * HEADING, ..self.body };
        let heading = fit(&self.heading, Font::new(12.0, INK).bold(), 12.0, room);
        let (svg, row) = self.next_row(HEADING);
        svg.text(row.point(0.5, 0.4), &heading.lines.concat(), heading.font);
    }

    pub(super) fn into_sheets(self) -> Vec<Sheet> {
        self.all.into_iter().map(|svg| Sheet::new(svg, self.page)).collect()
    }
}

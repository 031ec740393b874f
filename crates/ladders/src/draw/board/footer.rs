//! What stands below the grid, beside the start: a legend, the rules and the length of a game.

use super::heat::HeatMap;
use super::layout::{Layout, SIDE};
use super::length;
use super::options::BoardOptions;
use super::style::Style;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::draw::fonts::Weight;
use crate::draw::svg::{Anchor, Area, Font, Svg, at};
use crate::draw::wrap::{directed, runs_left, wrap};
use crate::game::Game;
use crate::runtime::Control;
use crate::wording;

const MOST_BYTES: usize = 4_000;

pub(super) struct Footer<'a> {
    layout: &'a Layout,
    heat: Option<&'a HeatMap>,
    paragraphs: Vec<(String, Weight)>,
}

impl<'a> Footer<'a> {
    pub(super) fn new(
        game: &Game,
        options: &BoardOptions,
        heat: Option<&'a HeatMap>,
        layout: &'a Layout,
        control: &Control,
    ) -> Result<Self, Error> {
        let rules = (wording::instructions(game), Weight::Regular);
        let paragraphs = match (heat, &game.board.print.footer) {
            _ if options.bare => Vec::new(),
            (Some(heat), _) if heat.has_scale() => vec![(heat.caption(), Weight::Bold), rules],
            // The rules would tell the players to roll the board's own die.
            (Some(strategy), _) => vec![(strategy.caption(), Weight::Bold)],
            (None, Some(own)) if own.len() > MOST_BYTES => {
                let message = format!("the footer is past the limit of {MOST_BYTES} bytes");
                return Err(Diagnostic::error(Code::Limit, message).cure("shorten it").into());
            }
            (None, Some(own)) => vec![(own.clone(), Weight::Regular)],
            (None, None) if options.blank => {
                vec![("Draw your own ladders and snakes, then play!".into(), Weight::Bold), rules]
            }
            (None, None) => {
                let is_a_race = options.players != Some(1);
                let ending = if is_a_race { " If time runs out, the leader wins." } else { "" };
                let length = length::sentence(game, options, control)?;
                vec![(rules.0 + ending, rules.1), (length, Weight::Bold)]
            }
        };
        Ok(Self { layout, heat, paragraphs })
    }

    /// Returns where the bottom of the page is.
    pub(super) fn draw(&self, svg: &mut Svg, style: &Style, has_zero: bool) -> f64 {
        let &Layout { text, frame, left, width, .. } = self.layout;
        let start = self.layout.square(0);
        let font = Font::new(text, style.ink).anchored(Anchor::Start);
        let bottom = start.point(0.0, 1.0).y + frame;
        let (indent, top) = match has_zero {
            // A narrow grid stands in the middle of the page, and leaves no room beside the start.
            true if left < -2.0 * frame => (frame, bottom),
            true => (SIDE + frame + text - left, start.corner.y),
            false => (frame, start.corner.y),
        };
        let x = if start.corner.x > 0.0 { left } else { left + indent };
        let width = width - indent;
        let mut y = top + 0.7 * text;
        if let Some(heat) = self.heat.filter(|heat| heat.has_scale()) {
            heat.draw_legend(svg, Area::new(at(x, y), width, 1.1 * text), font);
            y += 3.0 * text;
        }
        for (paragraph, weight) in &self.paragraphs {
            let (x, anchor) =
                if runs_left(paragraph) { (x + width, Anchor::End) } else { (x, Anchor::Start) };
            let font = Font { weight: *weight, anchor, ..font };
            for line in directed(wrap(paragraph, font, width).lines, paragraph) {
                svg.text(at(x, y + 0.65 * text), &line, font);
                y += 1.3 * text;
            }
            y += 0.2 * text;
        }
        if has_zero { y.max(bottom) } else { y }
    }
}

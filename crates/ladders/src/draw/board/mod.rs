//! A board to print and play on.

mod cards;
mod chute;
mod footer;
mod frame;
mod heat;
mod labels;
mod ladder;
mod layout;
mod length;
mod lists;
mod options;
mod pages;
mod paper;
mod routes;
mod snake;
mod squares;
mod style;

use self::footer::Footer;
use self::heat::HeatMap;
use self::labels::Labels;
use self::layout::Layout;
pub use self::options::{BoardOptions, Heat, Paper, Theme, Tiles};
use self::squares::Squares;
use self::style::Style;
use super::picture::Picture;
use super::sheet::Sheet;
use super::svg::{Area, Font, Svg, at};
use super::wrap::{LEADING, fit};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::{Game, Grid};
use crate::runtime::Control;
use crate::solve::Strategy;

/// Draws a board with its name, its rules and the typical length of a game.
pub fn board(game: &Game, options: &BoardOptions, control: &Control) -> Result<Picture, Error> {
    if options.blank && options.heat.is_some() {
        let fault = Diagnostic::error(Code::Conflict, "a blank board has no heat map");
        return Err(fault.cure_by(Setting::Heat, "choose one of the two").into());
    }
    let grid = game.board.grid(options.columns)?;
    let heat = options.heat.map(|heat| HeatMap::new(game, heat, options.theme, control));
    draw(game, grid, heat.transpose()?, options, control)
}

/// Draws the board that a strategy is for, with the die to roll on each square and the ladders to leave.
/// It takes no notice of `blank` and `heat`.
pub fn strategy(
    game: &Game,
    strategy: &Strategy,
    options: &BoardOptions,
    control: &Control,
) -> Result<Picture, Error> {
    let grid = game.board.grid(options.columns)?;
    let choices = HeatMap::of_strategy(game, strategy, options.theme);
    draw(game, grid, Some(choices), &BoardOptions { blank: false, ..options.clone() }, control)
}

fn draw(
    game: &Game,
    grid: Grid,
    heat: Option<HeatMap>,
    options: &BoardOptions,
    control: &Control,
) -> Result<Picture, Error> {
    let board = &game.board;
    let one_sheet = options.paper.filter(|_| options.tiles.is_none());
    let layout = Layout::new(grid, one_sheet);
    let footer = Footer::new(game, options, heat.as_ref(), &layout, control)?;
    let style = Style::new(game, options.theme, heat.is_some());
    let jumps = if options.blank { &[][..] } else { &board.jumps };
    let squares = Squares::new(game, jumps, &layout, &style, heat.as_ref());
    let mut findings = Findings::default();
    let mut labels = Labels::new(&squares, &mut findings);

    let mut svg = Svg::default();
    let usual_title = board.print.reworded("Snakes and Ladders");
    let title = board.name.as_deref().map_or(&*usual_title, str::trim);
    let top = match options.bare || title.is_empty() {
        true => -layout.frame,
        false => draw_title(&mut svg, title, &layout, &style, &mut findings),
    };
    frame::draw(&mut svg, &squares, &style);
    squares.draw_tiles(&mut svg);
    frame::draw_walls(&mut svg, &squares, &style);
    // Ladders lie flat, and snakes crawl over them.
    let routes = routes::plan(&squares, labels.areas());
    labels.make_way(&routes);
    let (ladders, snakes): (Vec<_>, Vec<_>) =
        routes.iter().partition(|route| route.jump.is_ladder());
    ladders.iter().for_each(|route| ladder::draw(&mut svg, route, &style));
    if board.print.chutes {
        snakes.iter().for_each(|route| chute::draw(&mut svg, route, &style));
    } else {
        snake::draw_all(&mut svg, &snakes, &style);
    }
    squares.draw_numbers(&mut svg);
    labels.draw(&mut svg, &routes);
    let bottom = footer.draw(&mut svg, &style, squares.has_zero());

    let drawn = Area::new(at(layout.left, top), layout.width, bottom - top);
    let whole = Sheet::new(svg, paper::page(drawn, &layout, one_sheet));
    let paper = options.paper.unwrap_or(Paper::A4);
    let mut set = match options.tiles {
        Some(tiles) => paper::poster(&whole, drawn, paper, tiles),
        None => vec![whole.clone()],
    };
    if !options.bare && heat.is_none() {
        let is_wide = set[0].page.view.width > set[0].page.view.height;
        let size = paper.turned(is_wide && (options.paper.is_some() || options.tiles.is_some()));
        set.extend(lists::sheets(board, title, &labels.too_long, size)?);
    }
    if set.len() == 1 && options.tiles.is_none() {
        set.clear();
    }
    Ok(Picture::new(title, whole, set, findings.into_warnings()?))
}

/// Returns where its top is.
fn draw_title(
    svg: &mut Svg,
    title: &str,
    layout: &Layout,
    style: &Style,
    findings: &mut Findings,
) -> f64 {
    let size = 3.0 * layout.text;
    let area = Area::new(at(layout.left, 0.0), layout.width, 1.01 * LEADING * size);
    let fitted = fit(title, Font::new(size, style.title).bold(), size / 3.0, area);
    let line = LEADING * fitted.font.size;
    let bottom = -layout.frame - 0.8 * layout.text;
    let top = bottom - line * fitted.lines.len() as f64;
    for (text, row) in fitted.lines.iter().zip(0..) {
        svg.text(
            at(area.point(0.5, 0.0).x, top + line * (f64::from(row) + 0.5)),
            text,
            fitted.font,
        );
    }
    if fitted.is_cut {
        findings.push(
            Diagnostic::warning(Code::TextCut, "the board's name is too long, and was cut short")
                .cure("shorten it"),
        );
    }
    top
}

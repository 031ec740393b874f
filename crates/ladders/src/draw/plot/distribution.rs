//! The solver's chance of each length, of having finished by then, and of each seat's winning.

use super::panel::{Heights, INK, Panel, TEXT, legend};
use super::{ACROSS, CURVE, LEFT, LONG, MIDDLE, WIDTH, begin, end};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::draw::picture::Picture;
use crate::draw::svg::{Area, Font, Svg, at};
use crate::game::Game;
use crate::solve::{MeanStatus, Solution};
use crate::step::Seating;
use crate::wording::percent;

/// Up to this many seats have their chances written above their bars.
const MOST_FIGURES: usize = 12;

/// Draws the distribution of a game's length with its median and 90th percentile, the chance of
/// having finished by each length, and with several players each seat's chance to win.
///
/// It is an error if the solution is brief, or left its distribution out as too costly.
pub fn distribution(game: &Game, seating: &Seating, solution: &Solution) -> Result<Picture, Error> {
    let Some((details, chances)) = solution
        .details
        .as_ref()
        .and_then(|details| Some((details, details.distribution.as_ref()?)))
    else {
        let fault = Diagnostic::error(
            Code::TooCostly,
            "there is no plot, since the distribution was not worked out",
        );
        return Err(fault
            .cure_by(Setting::Force, "plot a simulation instead, or allow minutes of work")
            .into());
    };
    let unit = solution.unit;
    let finishing = solution.finish_probability;
    let (mut svg, title) = begin(game, seating, unit, "exact chances");
    let [Some(first), Some(median), Some(long), Some(last)] =
        [1e-5, 0.5, 0.9, 0.999].map(|q| solution.quantile(q))
    else {
        return Ok(end(
            svg,
            &title,
            100.0,
            [if finishing > 0.0 { "Hardly any game ends." } else { "No game ever ends." }.into()],
        ));
    };
    let bins = super::bins(first, last);
    let bars: Vec<_> = super::bars(bins, chances)
        .into_iter()
        .map(|(begin, chance)| (begin, 100.0 * chance))
        .collect();
    let label = format!("Number of {unit}");
    let span = super::span(bins);

    let highest = bars.iter().map(|&(_, height)| height).fold(0.0, f64::max);
    let chance = if bins.width > 1 {
        format!("Chance, for each {} {unit}", grouped(bins.width))
    } else {
        "Chance".into()
    };
    let upper = Panel::draw(
        &mut svg,
        Area::new(at(LEFT, 118.0), ACROSS, 270.0),
        &label,
        span,
        &Heights { label: &chance, highest, sign: "%", finest: 0.0 },
    );
    upper.bars(&mut svg, &bars, bins.width as f64);

    let heights =
        Heights { label: "Chance of having finished", highest: 100.0, sign: "%", finest: 0.0 };
    let lower =
        Panel::draw(&mut svg, Area::new(at(LEFT, 470.0), ACROSS, 250.0), &label, span, &heights);
    let mut so_far = 100.0
        * chances
            .iter()
            .take_while(|&&(length, _)| (length as f64) < bars[0].0)
            .map(|&(_, chance)| chance)
            .sum::<f64>();
    let mut points = vec![(span.0, so_far)];
    for &(begin, chance) in &bars {
        let length = begin + bins.width as f64 - 0.5;
        // Single lengths are steps, but within a wider bar the chance rises all along.
        if bins.width == 1 || points.len() == 1 {
            points.push((if bins.width == 1 { length } else { begin }, so_far));
        }
        so_far += chance;
        points.push((length, so_far));
    }
    lower.curve(&mut svg, points.into_iter().chain([(span.1, so_far)]), CURVE);

    let marks = [(MIDDLE, "Median", median), (LONG, "90th percentile", long)];
    for (line, _, length) in marks {
        [&upper, &lower].iter().for_each(|panel| panel.mark(&mut svg, length as f64, line));
    }
    legend(
        &mut svg,
        at(WIDTH / 2.0, 95.0),
        &marks.map(|(line, name, length)| (line, format!("{name}: {} {unit}", grouped(length)))),
    );

    let bottom =
        if details.wins.len() > 1 { draw_seats(&mut svg, &details.wins, 822.0) } else { 790.0 };
    let note = (solution.mean_status == MeanStatus::Infinite).then(|| {
        format!(
            "A game ends with a chance of {}. The median and the percentile are of those that do.",
            percent(finishing, 3)
        )
    });
    Ok(end(svg, &title, bottom, note))
}

/// Returns where it ends.
fn draw_seats(svg: &mut Svg, wins: &[f64], top: f64) -> f64 {
    let heights = Heights {
        label: "Chance to win",
        highest: 100.0 * wins.iter().copied().fold(0.0, f64::max),
        sign: "%",
        finest: 0.0,
    };
    let panel = Panel::draw(
        svg,
        Area::new(at(LEFT, top), ACROSS, 170.0),
        "Player, in the order of play",
        (0.3, wins.len() as f64 + 0.7),
        &heights,
    );
    let bars: Vec<_> = wins
        .iter()
        .zip(1..)
        .map(|(chance, seat)| (f64::from(seat) - 0.3, 100.0 * chance))
        .collect();
    panel.bars(svg, &bars, 0.6);
    for (&chance, seat) in wins.iter().zip(1..).filter(|_| wins.len() <= MOST_FIGURES) {
        svg.text(
            panel.point(seat.into(), 100.0 * chance) - at(0.0, 13.0),
            &percent(chance, 3),
            Font::new(TEXT, INK),
        );
    }
    top + 240.0
}

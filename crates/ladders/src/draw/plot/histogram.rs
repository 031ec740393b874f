//! The lengths of simulated games, beside what the solver expects.

use super::panel::{Heights, Panel, legend};
use super::{ACROSS, CURVE, LEFT, MIDDLE, WIDTH, begin, end};
use crate::diagnostic::words::{counted, grouped};
use crate::draw::picture::Picture;
use crate::draw::svg::{Area, at};
use crate::game::Game;
use crate::game::lengths::Shares;
use crate::runtime::Control;
use crate::simulate::Simulation;
use crate::solve::solve_seating_quickly;
use crate::step::Seating;
use crate::wording::{percent, significant};

/// About a second, which a picture is worth.
const CURVE_WORK: u64 = 1 << 30;

/// Draws the histogram of a simulation of this game and seating, with its mean. The exact
/// expectation is a curve over it, where the solver can find that within about a second.
pub fn histogram(
    game: &Game,
    seating: &Seating,
    simulation: &Simulation,
    control: &Control,
) -> Picture {
    let &Simulation { unit, games, unfinished, seed, .. } = simulation;
    let partial = if simulation.partial { ", stopped early" } else { "" };
    let seeds = match seed {
        Some(seed) => format!("seed {seed}"),
        None => counted(simulation.seeds.len() as u64, "seed"),
    };
    let (mut svg, title) =
        begin(game, seating, unit, &format!("{}, {seeds}{partial}", counted(games, "game")));
    let mut notes = Vec::new();
    if unfinished > 0 {
        let all = counted(games, "game");
        notes.push(format!("Not shown: {} of {all} did not finish.", grouped(unfinished)));
    }
    let (Some(mean), Some(shortest), Some(longest)) =
        (simulation.mean, simulation.min, simulation.max)
    else {
        return end(svg, &title, 100.0, notes);
    };

    let chances = simulation
        .exact_distribution
        .clone()
        .or_else(|| solve_seating_quickly(game, seating, control.meter(CURVE_WORK)).distribution);
    // After only a few games, the axis still shows where most of the curve is.
    let likely = |q| {
        Shares::of(chances.iter().flatten().copied(), 1.0).quantile(q).filter(|_| unfinished == 0)
    };
    let first = likely(0.01).unwrap_or(shortest).min(shortest);
    let last = likely(0.97).unwrap_or(0);
    // A few very long games would squeeze all the others against the axis.
    let whole = super::bins(first, longest.max(last));
    let bins = match simulation.quantile(0.999) {
        Some(nearly_all) if whole.width > 1 => super::bins(first, nearly_all.max(last)),
        _ => whole,
    };
    let counts: Vec<_> =
        simulation.histogram.iter().map(|&(length, games)| (length, games as f64)).collect();
    let beyond: u64 = simulation
        .histogram
        .iter()
        .filter(|&&(length, _)| length > bins.end())
        .map(|&(_, games)| games)
        .sum();
    notes.extend((beyond > 0).then(|| {
        format!(
            "Not shown: {} ({}) took more than {} {unit}, up to {}.",
            counted(beyond, "game"),
            percent(beyond as f64 / games as f64, 3),
            grouped(bins.end()),
            grouped(longest)
        )
    }));
    notes.extend(
        (bins.width > 1).then(|| format!("Each bar spans {} {unit}.", grouped(bins.width))),
    );

    let expected = chances.map(|chances| {
        super::bars(bins, &chances)
            .into_iter()
            .map(|(begin, chance)| (begin + bins.width as f64 / 2.0, chance * games as f64))
            .collect::<Vec<_>>()
    });
    let bars = super::bars(bins, &counts);
    let highest =
        bars.iter().chain(expected.iter().flatten()).map(|&(_, height)| height).fold(0.0, f64::max);

    let area = Area::new(at(LEFT, 118.0), ACROSS, 410.0);
    let heights = Heights { label: "Frequency", highest, sign: "", finest: 1.0 };
    let panel =
        Panel::draw(&mut svg, area, &format!("Number of {unit}"), super::span(bins), &heights);
    panel.bars(&mut svg, &bars, bins.width as f64);
    let mut entries = Vec::new();
    if let Some(expected) = expected {
        panel.curve(&mut svg, expected, CURVE);
        entries.push((CURVE, "Exact expectation".into()));
    }
    panel.mark(&mut svg, mean, MIDDLE);
    entries.push((
        MIDDLE,
        format!(
            "Mean{}: {} {unit}",
            if unfinished > 0 { " of the finished games" } else { "" },
            significant(mean, 5)
        ),
    ));
    legend(&mut svg, at(WIDTH / 2.0, 95.0), &entries);
    end(svg, &title, 598.0, notes)
}

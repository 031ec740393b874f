//! What simulated and solved games have in common: how long they take, and who wins.

use std::io::{self, Write};

use ladders::shared::{counted, duration, grouped, measured, percent};
use ladders::{Game, MeanStatus, Seating, Solution, Unit};

use super::histogram::write_histogram;
use super::{write_answer, write_list};

/// What the user asked for, as far as the report does not say.
pub(crate) struct Request {
    pub seating: Seating,
    pub seconds_per_turn: Option<f64>,
    pub quantiles: bool,
}

/// The lengths of the games that finish.
pub(super) struct Lengths<'a> {
    pub unit: Unit,
    pub players: usize,
    /// Whether every game does.
    pub all_finish: bool,
    /// In proportion to the chance of each length.
    pub weights: &'a [(u64, f64)],
    pub median: u64,
    pub nine_in_ten: u64,
    pub nearly_all: u64,
}

impl<'a> Lengths<'a> {
    /// `None` if there are no quantiles, since no game finishes or they were not worked out.
    pub(super) fn new(
        unit: Unit,
        players: usize,
        all_finish: bool,
        weights: &'a [(u64, f64)],
        quantile: impl Fn(f64) -> Option<u64>,
    ) -> Option<Self> {
        let median = quantile(0.5)?;
        let nine_in_ten = quantile(0.9)?;
        let nearly_all = quantile(0.99)?;
        Some(Self { unit, players, all_finish, weights, median, nine_in_ten, nearly_all })
    }

    pub(super) fn solved(solution: &'a Solution) -> Option<Self> {
        let details = solution.details.as_ref()?;
        let all_finish = solution.mean_status != MeanStatus::Infinite;
        let weights = details.distribution.as_ref()?;
        Self::new(solution.unit, details.wins.len(), all_finish, weights, |q| solution.quantile(q))
    }

    /// The answer to a parent's question: minutes, and goes each. It is left out for one player
    /// unless a pace was given.
    pub(super) fn write_minutes(
        &self,
        out: &mut dyn Write,
        game: &Game,
        request: &Request,
    ) -> io::Result<()> {
        let players = self.players as u64;
        let turns_each = match self.unit {
            _ if players == 1 && request.seconds_per_turn.is_none() => return Ok(()),
            Unit::Rolls if !game.every_roll_is_a_turn() => {
                let advice = "Turns differ in their rolls here, so for minutes use --count turns.";
                return writeln!(out, "{advice}\n");
            }
            Unit::Rounds => players,
            _ => 1,
        };
        let seconds = game
            .seconds_per_turn(request.seconds_per_turn)
            .map_err(|fault| io::Error::other(fault.message))?;
        let turns = [self.median, self.nine_in_ten].map(|length| length * turns_each);
        let [typical, long] = turns.map(|turns| duration(turns as f64 * seconds));
        let game = if self.all_finish { "game" } else { "finished game" };
        let who = counted(players, "player");
        let times = format!("typically takes {typical}, and nine in ten are over within {long}");
        write_answer(out, &format!("A {game} for {who} {times}."))?;
        let [typical, long] = turns.map(|turns| grouped(turns.div_ceil(players)));
        let goes = if typical == "1" { "go" } else { "goes" };
        writeln!(out, "That is about {typical} {goes} each, or {long} in a long game.")?;
        let pace = format!("{seconds} {}", if seconds == 1.0 { "second" } else { "seconds" });
        writeln!(out, "The times rest on an assumption: {pace} a turn (--seconds-per-turn).\n")
    }

    pub(super) fn write_median(&self, out: &mut dyn Write) -> io::Result<()> {
        let games = if self.all_finish { "the games" } else { "the finished games" };
        let median = measured(self.median, self.unit);
        let most = grouped(self.nine_in_ten);
        writeln!(out, "Half of {games} end within {median}, and nine in ten within {most}.")
    }

    pub(super) fn write_histogram(
        &self,
        out: &mut dyn Write,
        exact: Option<&[(u64, f64)]>,
    ) -> io::Result<()> {
        writeln!(out)?;
        write_histogram(out, &self.unit.to_string(), self.weights, exact, self.nearly_all)
    }
}

pub(super) fn write_quantiles(
    out: &mut dyn Write,
    quantiles: Option<&[(f64, u64)]>,
    request: &Request,
) -> io::Result<()> {
    let Some(quantiles) = quantiles.filter(|_| request.quantiles) else { return Ok(()) };
    let spell =
        |&(q, length): &(f64, u64)| format!("{} within {}", percent(q, 12), grouped(length));
    write_list(out, "Quantiles:", quantiles.iter().map(spell))
}

pub(super) fn write_wins(out: &mut dyn Write, heading: &str, wins: &[f64]) -> io::Result<()> {
    if wins.len() == 1 {
        return Ok(());
    }
    let spell = |(&share, player): (&f64, usize)| format!("player {player} {}", percent(share, 3));
    write_list(out, heading, wins.iter().zip(1..).map(spell))
}

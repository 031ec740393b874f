//! Referees one whole game, from a list of rolls or from a seed.

use serde::Serialize;

use crate::chain::{Stalemate, Transitions};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::Game;
use crate::game::die::{Rng, Roll, Roller};
use crate::game::lengths::Unit;
use crate::referee::{Move, Referee, read};
use crate::runtime::Control;
use crate::step::Seating;

/// What [`play`] is to referee.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Who plays.
    pub seating: Seating,
    /// The rolls, in order. Without them, the die is rolled until the game ends.
    pub rolls: Option<Vec<Roll>>,
    /// Without `rolls`: below 2^53. By default, a random one, which the report gives.
    pub seed: Option<u64>,
    /// Without `rolls`: where they come from. By default, the fast generator.
    pub rng: Option<Rng>,
}

/// The record of a refereed game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The roller's square after each roll.
    pub positions: Vec<u32>,
    /// What each roll did.
    pub moves: Vec<Move>,
    /// Each seat's square at the end.
    #[serde(rename = "final")]
    pub final_squares: Vec<u32>,
    /// The seat that finished, counted from 1.
    pub winner: Option<usize>,
    /// The turn of the first arrival at the finish, counted from 1.
    pub finished_on_turn: Option<u64>,
    /// What `length` is counted in.
    pub unit: Unit,
    /// The game's length, if it was won.
    pub length: Option<u64>,
    /// How many rolls were not played. One player uses every roll; several stop at the win.
    pub unused_rolls: usize,
    /// The seed, if the die was rolled.
    pub seed: Option<u64>,
    /// Where the rolls came from, if the die was rolled.
    pub rng: Option<Rng>,
    /// What was doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// Referees a list of rolls, or rolls the die for one game.
pub fn play(game: &Game, options: &PlayOptions, control: &Control) -> Result<Replay, Error> {
    let mut moves = Vec::new();
    let replay = play_each(game, options, control, |played| moves.push(played))?;
    Ok(Replay { moves, ..replay })
}

/// Like [`play`], but each move goes to `on_move` and not into the record, which so stays small.
pub fn play_each(
    game: &Game,
    options: &PlayOptions,
    control: &Control,
    mut on_move: impl FnMut(Move),
) -> Result<Replay, Error> {
    let mut referee = Referee::new(game, &options.seating, control)?;
    let mut warnings = game.warnings.clone();
    let mut positions = Vec::new();
    let mut record = |played: Move| {
        positions.push(played.to);
        on_move(played);
    };
    let (seed, rng) = match &options.rolls {
        Some(_) if options.seed.is_some() || options.rng.is_some() => {
            let message = "the rolls are listed, so there is no use for a seed or a generator";
            let cure = "leave out the list to have the die rolled";
            let fault = Diagnostic::error(Code::Conflict, message);
            return Err(fault.cure_by(Setting::Rolls, cure).into());
        }
        Some(rolls) => {
            play_listed(&mut referee, rolls, &mut record, control)?;
            (None, None)
        }
        None => {
            let rng = options.rng.unwrap_or_default();
            let mut roller = Roller::for_game(game, rng, options.seed)?;
            play_rolled(&mut referee, &mut roller, &mut record, &mut warnings, control)?;
            (Some(roller.seed()), Some(rng))
        }
    };
    Ok(Replay {
        final_squares: referee.squares(),
        winner: referee.winner(),
        finished_on_turn: referee.position.win.map(|win| win.turn),
        unit: referee.unit(),
        length: referee.length(),
        unused_rolls: options.rolls.as_ref().map_or(0, |rolls| rolls.len() - positions.len()),
        positions,
        moves: Vec::new(),
        seed,
        rng,
        warnings,
    })
}

fn play_listed(
    referee: &mut Referee,
    rolls: &[Roll],
    record: &mut dyn FnMut(Move),
    control: &Control,
) -> Result<(), Error> {
    let mut findings = Findings::default();
    let read = |(roll, place): (&Roll, usize)| {
        findings.keep(read(referee.game, roll, &format_args!("roll {place} of the list")))
    };
    let throws: Vec<_> = rolls.iter().zip(1..).filter_map(read).collect();
    findings.into_warnings()?;

    for ((throw, roll), place) in throws.into_iter().zip(rolls).zip(1..) {
        control.check()?;
        if referee.is_over() {
            break;
        }
        record(referee.play(throw, roll, &format_args!("roll {place} of the list"))?);
    }
    Ok(())
}

fn play_rolled(
    referee: &mut Referee,
    roller: &mut Roller,
    record: &mut dyn FnMut(Move),
    warnings: &mut Vec<Diagnostic>,
    control: &Control,
) -> Result<(), Error> {
    // Every move is kept, so this is lower than a simulation's limit.
    let most_rolls = u64::from(referee.game.board.size).max(1_000_000);
    let transitions = Transitions::of_players(referee.game, &referee.players, control)?;
    let stalemate = Stalemate::new(&transitions, &referee.players);
    while referee.winner().is_none() {
        control.check()?;
        if stalemate.holds(&referee.position) {
            let message = "stopped, since no token can reach the finish any more";
            warnings.push(Diagnostic::warning(Code::Trapped, message));
            break;
        }
        if referee.position.rolls == most_rolls {
            let rolls = grouped(most_rolls);
            let message = format!("stopped, since the game had not ended after {rolls} rolls");
            let cure = "the exact solver tells how long it would take";
            warnings.push(Diagnostic::warning(Code::MaxRolls, message).cure(cure));
            break;
        }
        let roll = roller.roll();
        let is_right = roller.answer(&referee.game.rules);
        let answer = referee.question(&roll)?.map(|_| is_right);
        record(referee.roll(&roll.with_answer(answer))?);
    }
    Ok(())
}

//! Referees one whole game, from a list of rolls or from a seed.

use serde::Serialize;

use crate::chain::{Stalemate, Transitions};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::die::{Rng, Roll, Roller};
use crate::game::lengths::Unit;
use crate::game::{Deal, Game};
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
    /// Where to take up the board's deck. By default it is shuffled by the seed, or by 0 if the
    /// rolls are listed.
    pub deck: Option<Deal>,
}

impl PlayOptions {
    /// Seats the players and shuffles the deck, for a game whose rolls come from this `seed`.
    pub fn referee<'a>(
        &self,
        game: &'a Game,
        seed: Option<u64>,
        control: &Control,
    ) -> Result<Referee<'a>, Error> {
        let deal = self.deck.unwrap_or(Deal { seed: seed.unwrap_or(0), dealt: 0 });
        Ok(Referee::new(game, &self.seating, control)?.with_deck(deal))
    }

    /// The game's warnings, and one more if a deck will go unused.
    pub fn warnings(&self, game: &Game) -> Vec<Diagnostic> {
        let mut warnings = game.warnings.clone();
        if game.rules.quiz.is_empty() && !game.board.questions.is_empty() {
            let message = "no card of the deck is asked, since there is no quiz";
            let warning = Diagnostic::warning(Code::IdleQuestion, message);
            warnings.push(warning.cure_by(Setting::Quiz, "choose where questions are asked"));
        } else if game.board.questions.is_empty() && self.deck.is_some() {
            let warning = Diagnostic::warning(Code::Ignored, "the board has no deck to take up");
            warnings.push(warning.cure_by(Setting::Questions, "give it one"));
        }
        warnings
    }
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
    /// Where the game took up the deck, if it deals cards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck: Option<Deal>,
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
    if options.rolls.is_some() && (options.seed.is_some() || options.rng.is_some()) {
        let message = "the rolls are listed, so there is no use for a seed or a generator";
        let cure = "leave out the list to have the die rolled";
        return Err(Diagnostic::error(Code::Conflict, message)
            .cure_by(Setting::Rolls, cure)
            .into());
    }
    let rng = options.rolls.is_none().then(|| options.rng.unwrap_or_default());
    let mut roller = rng.map(|rng| Roller::for_game(game, rng, options.seed)).transpose()?;
    let seed = roller.as_ref().map(Roller::seed);
    let mut referee = options.referee(game, seed, control)?;
    let deck = game.deals_cards().then(|| referee.deck());
    let mut warnings = options.warnings(game);
    let mut positions = Vec::new();
    let mut record = |played: Move| {
        positions.push(played.to);
        on_move(played);
    };
    if let Some(rolls) = &options.rolls {
        play_listed(&mut referee, rolls, &mut record, control)?;
    } else if let Some(roller) = &mut roller {
        play_rolled(&mut referee, roller, &mut record, &mut warnings, control)?;
    }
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
        deck,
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

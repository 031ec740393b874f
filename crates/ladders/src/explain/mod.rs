//! Works out the mean of a small game as a textbook would, in exact fractions.

mod equations;
mod lesson;
mod moves;
mod worksheet;

use serde::Serialize;

pub use self::moves::Outcome;
pub use self::worksheet::{Sheet, Worksheet, WorksheetOptions, worksheet};
use crate::chain::{Fate, State, Transitions};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::lengths::Unit;
use crate::game::{Draft, Game, Jump};
use crate::runtime::{Control, limits};
use crate::solve::{exact_mean, exact_remaining, exact_visits, fraction};
use crate::step::{Players, Seating, Token};
use crate::wording::document;

/// The way to a game's mean number of rolls. Fractions are text, like `294/31`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The squares where a token can rest, ascending. The finish is the last, even if no token gets there.
    pub states: Vec<u32>,
    /// The chance of going from the row's state to the column's in one roll.
    pub matrix: Vec<Vec<String>>,
    /// For each state, the mean number of rolls left. `None` if a game from there may never end.
    pub remaining: Vec<Option<String>>,
    /// For each state, the mean number of rolls made from it. `None` for a trap.
    pub visits: Vec<Option<String>>,
    /// The mean number of rolls from the start. `None` if a game may never end.
    pub mean: Option<String>,
    /// The jumps whose removal would leave the mean as it is.
    pub idle_jumps: Vec<(u32, u32)>,
    /// What was doubtful.
    pub warnings: Vec<Diagnostic>,
    /// For each state but the finish, what each roll does. It is not serialised.
    #[serde(skip)]
    pub outcomes: Vec<Vec<Outcome>>,
    #[serde(skip)]
    document: String,
}

/// A game as a small Markov chain.
struct Chain {
    start: u32,
    states: Vec<u32>,
    /// For each state, the weight of the rolls that lead to each. A row adds up to the `denominator`.
    weights: Vec<Vec<u64>>,
    denominator: u64,
}

/// Explains the mean number of rolls of one token, on a board with up to 40 squares where it can rest.
///
/// ```
/// let game = ladders::Draft::new(9, [(4, 7), (8, 2)]).check()?;
/// let explained = ladders::explain(&game, &Default::default(), &ladders::Control::new())?;
/// assert_eq!(explained.mean.as_deref(), Some("300/31"));
/// assert!(explained.text().contains("31x₁ = 294"));
/// # Ok::<(), ladders::Error>(())
/// ```
pub fn explain(game: &Game, seating: &Seating, control: &Control) -> Result<Explanation, Error> {
    let start = check(game, seating)?;
    let transitions = Transitions::new(game, [start], control)?;
    let chain = Chain::new(&transitions)?;
    let of_states = |by_square: &[Option<String>]| -> Vec<_> {
        chain.states.iter().map(|&square| by_square[square as usize].clone()).collect()
    };
    let remaining = exact_remaining(&transitions, Unit::Rolls, control)?;
    let mean = remaining[start.square as usize].clone();
    let fundamental = exact_visits(&transitions, control)?;
    let mut visits = vec![None; remaining.len()];
    if let Ok(row) = fundamental.squares.binary_search(&start.square) {
        for (&square, fraction) in fundamental.squares.iter().zip(&fundamental.rows[row]) {
            visits[square as usize] = Some(fraction.clone());
        }
    }
    visits[game.board.size as usize] = Some("0".into());

    let fractions = |row: &Vec<u64>| {
        row.iter().map(|&it| fraction(&it.into(), &chain.denominator.into())).collect()
    };
    let mut explanation = Explanation {
        states: chain.states.clone(),
        matrix: chain.weights.iter().map(fractions).collect(),
        remaining: of_states(&remaining),
        visits: of_states(&visits),
        idle_jumps: idle_jumps(game, start, mean.as_deref(), control)?,
        mean,
        warnings: game.warnings.clone(),
        outcomes: chain.squares().iter().map(|&square| moves::from(&transitions, square)).collect(),
        document: String::new(),
    };
    explanation.document = lesson::write(&transitions, &chain, &explanation, &fundamental);
    Ok(explanation)
}

impl Explanation {
    /// For a terminal.
    pub fn text(&self) -> String {
        document::text(&self.document)
    }

    /// As Markdown.
    pub fn markdown(&self) -> String {
        document::markdown(&self.document)
    }

    /// As one HTML file, with a picture of the `game` that was explained.
    #[cfg(feature = "svg")]
    pub fn html(&self, game: &Game) -> String {
        document::page(&self.html_within_a_page(Some(game)))
    }

    /// For our own front ends, and no promise.
    #[cfg(feature = "svg")]
    #[doc(hidden)]
    pub fn html_within_a_page(&self, pictured: Option<&Game>) -> String {
        document::html(&self.document, pictured.map(picture))
    }
}

/// With no footer, since that tells how long a game takes.
#[cfg(feature = "svg")]
fn picture(game: &Game) -> String {
    use crate::draw::{BoardOptions, board};
    let options = BoardOptions { bare: true, ..BoardOptions::default() };
    board(game, &options, &Control::new()).map_or(String::new(), |picture| picture.svg().into())
}

/// The token whose game can be explained.
fn check(game: &Game, seating: &Seating) -> Result<Token, Error> {
    let mut findings = Findings::default();
    let players = Players::seat(game, seating, &mut findings);
    let mut refuse = |setting, what: &str, cure: &str| {
        let fault = Diagnostic::error(Code::Conflict, format!("the working by hand {what}"));
        findings.push(fault.cure_by(setting, cure));
    };
    if players.len() > 1 {
        refuse(
            Setting::Players,
            "is for one token, and not for several players",
            "seat one, or solve the game instead",
        );
    } else if !players.every_roll_counts(game) {
        refuse(Setting::Count, "counts rolls, which here differ from turns", "count rolls");
    }
    if game.needs().memory {
        let what = "has one equation for each square, and the rule third needs more";
        refuse(Setting::Third, what, "choose allow");
    }
    // As in `what_if`, the game is solved again without each jump.
    if u64::from(game.board.size) > limits::DESIGNED_SQUARES {
        findings.push(too_large(
            game.board.size as usize,
            "squares",
            limits::DESIGNED_SQUARES as usize,
        ));
    }
    findings.into_warnings()?;
    Ok(players.seats[0].token)
}

fn too_large(count: usize, what: &str, most: usize) -> Diagnostic {
    let [count, most] = [count, most].map(|number| grouped(number as u64));
    let message = format!("this board has {count} {what}, and an explanation takes up to {most}");
    Diagnostic::error(Code::Limit, message)
        .cure("solve it instead, with exact fractions if you like, or choose a smaller board")
}

impl Chain {
    fn new(transitions: &Transitions) -> Result<Self, Diagnostic> {
        let is_reached = |state: &State| transitions.fate(*state) != Fate::Unreached;
        let states: Vec<u32> =
            transitions.states().filter(is_reached).map(|state| state.0).collect();
        if states.len() > limits::EXPLAINED_STATES {
            return Err(too_large(
                states.len(),
                "squares where a token can rest",
                limits::EXPLAINED_STATES,
            ));
        }
        let row = |&square: &u32| {
            let mut row = vec![0; states.len()];
            for edge in transitions.edges(State(square)) {
                row[states.partition_point(|&state| state < edge.to.0)] += edge.weight;
            }
            row
        };
        let weights = states.iter().map(row).collect();
        Ok(Self {
            start: transitions.roots()[0].0,
            states,
            weights,
            denominator: transitions.denominator(),
        })
    }

    /// The states from which a token rolls.
    fn squares(&self) -> &[u32] {
        &self.states[..self.states.len() - 1]
    }
}

/// The jumps that some roll takes, from some square where a token can rest.
fn jumps_in_use(transitions: &Transitions, chain: &Chain) -> Vec<Jump> {
    let game = transitions.game;
    let edges = chain.squares().iter().flat_map(|&square| transitions.edges(State(square)));
    let taken: Vec<Jump> = edges.flat_map(|edge| game.jumps_taken(edge.motion)).collect();
    game.board.jumps.iter().copied().filter(|jump| taken.contains(jump)).collect()
}

fn idle_jumps(
    game: &Game,
    start: Token,
    mean: Option<&str>,
    control: &Control,
) -> Result<Vec<(u32, u32)>, Error> {
    let mut idle = Vec::new();
    for jump in game.board.jumps.iter().filter(|_| mean.is_some()) {
        // Words keep their squares, since in a quiz they are questions.
        let mut draft = Draft { print: None, ..game.clone().with_words_pinned().draft() };
        draft.jumps.retain(|&other| other != jump.pair());
        let Ok(without) = draft.check() else { continue };
        if exact_mean(&Transitions::new(&without, [start], control)?, control)?.as_deref() == mean {
            idle.push((jump.from, jump.to));
        }
    }
    Ok(idle)
}

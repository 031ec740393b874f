//! Where each roll leads from a square, and why.

use serde::Serialize;

use super::fraction;
use crate::chain::Transitions;
use crate::game::Quiz;
use crate::step::{Path, Token};

/// What one roll does from one square.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The roll, with whatever else the rules need to know of it.
    pub roll: String,
    /// Its chance.
    pub chance: String,
    /// Where the token then rests.
    pub to: u32,
    /// All that happens on the way, in words.
    pub why: String,
    /// A letter of [`LETTERS`] for each thing that is more than a step forward.
    #[serde(skip)]
    pub(super) letters: String,
}

pub(super) const LETTERS: [(char, &str); 5] = [
    ('B', "a bounce back from the finish"),
    ('L', "a ladder"),
    ('S', "a snake"),
    ('N', "no move"),
    ('U', "a move that a wrong answer undoes"),
];

pub(super) fn from(transitions: &Transitions, square: u32) -> Vec<Outcome> {
    let game = transitions.game;
    let outcome = |one: &crate::game::die::Outcome| {
        let throw = one.throw;
        let step = game.step(Token::on(square), throw);
        let landed = step.motion.landed;
        let (letter, first) = match step.motion.path {
            Path::Forward => ("", format!("goes to {landed}")),
            Path::Bounced => ("B", format!("bounces back to {landed}")),
            Path::Blocked => ("N", format!("would go past the finish, and so stays on {square}")),
            Path::Waiting => ("N", format!("may not enter with that, and stays on {square}")),
            Path::Still | Path::Placed => ("N", format!("stays on {square}")),
        };
        let mut letters = String::from(letter);
        let mut parts = vec![first];
        if step.motion.is_undone {
            letters.push('U');
            parts.push(format!("back to {square} for the wrong answer"));
        } else if matches!(step.question, Some(Quiz::Ladders | Quiz::Snakes))
            && step.motion.to == landed
        {
            parts.push("stays there after the answer".into());
        } else {
            for jump in game.jumps_taken(step.motion) {
                let (letter, way) =
                    if jump.is_ladder() { ('L', "up the ladder") } else { ('S', "down the snake") };
                letters.push(letter);
                parts.push(format!("{way} to {}", jump.to));
            }
        }
        let doubles = if throw.doubles { ", doubles" } else { "" };
        let answer = match (game.needs().answers, throw.is_right) {
            (false, _) => "",
            (true, true) => ", right",
            (true, false) => ", wrong",
        };
        Outcome {
            roll: format!("{}{doubles}{answer}", throw.total),
            chance: fraction(one.weight, transitions.denominator()),
            to: step.motion.to,
            why: parts.join(", then "),
            letters,
        }
    };
    transitions.outcomes().iter().map(outcome).collect()
}

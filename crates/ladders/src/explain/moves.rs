//! Where each roll leads from a square, and why.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::chain::Transitions;
use crate::game::Quiz;
use crate::game::die::Throw;
use crate::solve::fraction;
use crate::step::{Path, Token};

/// What one roll does from one square.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The roll, and in a quiz whether the answer is right.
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
    // Doubles can only earn another roll, so they share a column with their total.
    let mut rolls = BTreeMap::new();
    for one in transitions.outcomes() {
        rolls.entry((one.throw.total, one.throw.is_right)).or_insert((one.throw, 0)).1 +=
            one.weight;
    }
    let outcome = |(throw, weight): (Throw, u64)| {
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
        let answer = match (game.needs().answers, throw.is_right) {
            (false, _) => "",
            (true, true) => ", right",
            (true, false) => ", wrong",
        };
        Outcome {
            roll: format!("{}{answer}", throw.total),
            chance: fraction(&weight.into(), &transitions.denominator().into()),
            to: step.motion.to,
            why: parts.join(", then "),
            letters,
        }
    };
    rolls.into_values().map(outcome).collect()
}

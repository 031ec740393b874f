//! The rules of a game and who plays it, put together from the table of rules.

use super::{counted, joined};
use crate::diagnostic::Setting;
use crate::game::Game;
use crate::game::rules::{RULES, Rule};
use crate::step::Seating;

/// A few words for each rule that is worth them, for a heading or a caption. The die comes first.
pub fn summaries(game: &Game) -> impl Iterator<Item = (Setting, String)> {
    let mut rules: Vec<&Rule> = RULES.iter().collect();
    rules.sort_by_key(|rule| rule.setting != Setting::Die);
    rules.into_iter().filter_map(|rule| Some((rule.setting, (rule.summary)(&game.rules)?)))
}

/// How to play, in one sentence that begins with the roll and ends with the win.
pub fn instructions(game: &Game) -> String {
    let mut rules: Vec<&Rule> = RULES.iter().collect();
    rules.sort_by_key(|rule| (rule.setting != Setting::Die, rule.setting == Setting::Overshoot));
    let parts = rules.into_iter().filter_map(|rule| (rule.instruction)(game));
    joined(parts, "; ") + "."
}

/// Who plays, if that was chosen.
pub fn players(seating: &Seating) -> Option<String> {
    match &seating.from {
        Some(from) => Some(format!("playing from {}", joined(from, ", "))),
        None => seating.players.map(|players| counted(players, "player")),
    }
}

//! The rules of a game and who plays it, put together from the table of rules.

use super::{counted, joined};
use crate::diagnostic::Setting;
use crate::game::rules::{RULES, Rule};
use crate::game::{Game, Jump};
use crate::step::Seating;

/// A few words for each rule that is worth them, for a heading or a caption. The die comes first.
pub fn summaries(game: &Game) -> impl Iterator<Item = (Setting, String)> {
    let mut rules: Vec<&Rule> = RULES.iter().collect();
    rules.sort_by_key(|rule| rule.setting != Setting::Die);
    rules.into_iter().filter_map(|rule| Some((rule.setting, (rule.summary)(&game.rules)?)))
}

/// How to play, in one sentence that begins with the roll and ends with the win.
pub fn instructions(game: &Game) -> String {
    // The rows above the die's are about the finish.
    let about_the_finish = |rule: &&Rule| rule.setting != Setting::Die;
    let rules =
        RULES.iter().skip_while(about_the_finish).chain(RULES.iter().take_while(about_the_finish));
    let parts = rules.filter_map(|rule| (rule.instruction)(game));
    game.board.print.reworded(&joined(parts, "; ")) + "."
}

/// `ladder 3→12` or `snake 17→5`.
pub fn jump(jump: Jump) -> String {
    format!("{} {jump}", if jump.is_ladder() { "ladder" } else { "snake" })
}

/// Who plays, if that was chosen.
pub fn players(seating: &Seating) -> Option<String> {
    match &seating.from {
        Some(from) => Some(format!("playing from {}", joined(from, ", "))),
        None => seating.players.map(|players| counted(players, "player")),
    }
}

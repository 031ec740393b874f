//! A move, told in lines. For one player without a name and without explanations, these are the
//! referee exercise's transcript to the letter.
//!
//! A board that has its own words for play is in another language, so its moves are explained by signs.

use serde::Serialize;

use crate::diagnostic::words::{either, joined};
use crate::game::die::Roll;
use crate::game::{Card, Game, Print, Quiz};
use crate::referee::{Event, Move, Question};

/// Tells the moves of one game.
pub struct Narrator<'a> {
    game: &'a Game,
    names: &'a [String],
    players: usize,
}

/// The few words that play needs.
#[derive(Serialize)]
#[expect(missing_docs, reason = "each is named for its key in the table `print`")]
pub struct PlayWords<'a> {
    pub roll: &'a str,
    pub right: &'a str,
    pub wrong: &'a str,
    pub show_answer: &'a str,
    pub wins: &'a str,
}

impl<'a> Narrator<'a> {
    /// The `names` are in seat order. There may be none.
    pub fn new(game: &'a Game, names: &'a [String], players: usize) -> Self {
        Self { game, names, players }
    }

    /// The name of a seat, counted from 1.
    pub fn name(&self, player: usize) -> String {
        let unnamed = if self.uses_signs() { "#" } else { "Player " };
        self.names
            .get(player - 1)
            .filter(|name| !name.is_empty())
            .cloned()
            .unwrap_or_else(|| format!("{unnamed}{player}"))
    }

    /// Whether the board has words of its own for play, so that no English is to be spoken.
    pub fn uses_signs(&self) -> bool {
        let Print { roll, right, wrong, show_answer, wins, .. } = &self.game.board.print;
        [roll, right, wrong, show_answer, wins].iter().any(|word| word.is_some())
    }

    /// The board's words. For those that it lacks there are signs, or English if it has none at all.
    pub fn words(&self) -> PlayWords<'a> {
        let print = &self.game.board.print;
        let word = |own: &'a Option<String>, sign, english| {
            let own = own.as_deref().filter(|own| !own.trim().is_empty());
            own.unwrap_or(if self.uses_signs() { sign } else { english })
        };
        PlayWords {
            roll: word(&print.roll, "🎲", "Roll"),
            right: word(&print.right, "✓", "Right"),
            wrong: word(&print.wrong, "✗", "Wrong"),
            show_answer: word(&print.show_answer, "👁", "Show the answer"),
            wins: word(&print.wins, "🏆", "wins!"),
        }
    }

    /// That these seats have won. When time runs out, several may share the lead.
    pub fn wins(&self, players: &[usize]) -> String {
        let names = joined(players.iter().map(|&player| self.name(player)), " & ");
        let is_shared = players.len() > 1 && !self.uses_signs();
        format!("{names} {}", if is_shared { "win!" } else { self.words().wins })
    }

    /// What is put to the player: a card of the deck, or else the square's label.
    pub fn card(&self, square: u32, card: Option<usize>) -> Card {
        let board = &self.game.board;
        card.and_then(|index| board.card(index)).unwrap_or_else(|| {
            let own = if self.uses_signs() { "?" } else { "Ask a question of your own." };
            let label = board.labels.get(&square).filter(|label| !label.trim().is_empty());
            let answer = board.answers.get(&square).cloned();
            Card { answer, ..Card::new(label.map_or(own, String::as_str)) }
        })
    }

    /// The squares whose words are read out after a move: where the token landed, and where a jump
    /// took it. In a quiz, a question that was not asked is kept for later.
    pub fn squares_read_out(&self, played: &Move) -> Vec<u32> {
        if matches!(played.events.first(), Some(Event::Stay | Event::Wait { .. })) {
            return Vec::new();
        }
        if played.to == played.landed || !self.game.rules.quiz.is_empty() {
            return vec![played.landed];
        }
        vec![played.landed, played.to]
    }

    /// Whether there is any need to say who.
    pub fn says_who(&self) -> bool {
        self.players > 1 || !self.names.is_empty()
    }

    /// A move's lines. To `explain` is to add one for each bounce, jump and house rule that acted.
    pub fn tell(&self, played: &Move, explain: bool) -> String {
        if explain && self.uses_signs() {
            return self.in_signs(played);
        }
        let Move { turn, player, to, .. } = played;
        let dice = played.dice.with_answer(None);
        let mut lines =
            format!("Turn {turn}: {}rolled {dice}, now on square {to}", self.who(*player));
        for &event in &played.events {
            // Without these, the next line about that player would make no sense.
            let affects_others = matches!(event, Event::Capture { .. } | Event::Pass { .. });
            if explain || affects_others {
                lines += if matches!(event, Event::Pass { .. }) { "\n" } else { "\n  " };
                lines += &self.event(event, played);
            }
        }
        lines
    }

    /// The same as clauses that can each stand alone, for a table that is watching: the roll, and then
    /// all that it led to.
    pub fn clauses(&self, played: &Move) -> Vec<String> {
        if self.uses_signs() {
            return vec![self.in_signs(played)];
        }
        let Move { player, to, .. } = played;
        let dice = played.dice.with_answer(None);
        let roll = format!("{} rolled {dice}, now on square {to}", self.name(*player));
        let clause = |&event: &Event| match event {
            Event::RollAgain => format!("{} rolls again", self.name(*player)),
            Event::Pass { player, .. } => format!("{} misses a turn", self.name(player)),
            _ => self.event(event, played),
        };
        std::iter::once(roll).chain(played.events.iter().map(clause)).collect()
    }

    /// Who must answer after a roll, and what the answer decides.
    pub fn ask(&self, player: usize, roll: &Roll, question: Question) -> Vec<String> {
        let Question { square, kind, .. } = question;
        if self.uses_signs() {
            return vec![format!("{} 🎲 {roll} → {square} ?", self.name_among_signs(player))];
        }
        let to = self.game.track[square as usize];
        let stake = match kind {
            Quiz::Ladders => format!("a right answer climbs the ladder to {to}"),
            Quiz::Snakes => format!("a right answer escapes the {} to {to}", self.snake()),
            Quiz::Labels => "a wrong answer takes the move back".into(),
        };
        vec![
            format!("{} rolled {roll}, and has a question on square {square}", self.name(player)),
            stake,
        ]
    }

    /// Like `Ana 🎲 3: 5 → 8 ✓ ↗ 14`.
    fn in_signs(&self, played: &Move) -> String {
        let Move { player, from, landed, to, .. } = *played;
        let name = |player| self.name_among_signs(player);
        let mut signs =
            format!("{} 🎲 {}: {from} → {landed}", name(player), played.dice.with_answer(None));
        for &event in &played.events {
            signs += &match event {
                Event::Answer { right: true, .. } => " ✓".into(),
                Event::Answer { square, .. }
                    if self.game.asks[square as usize] == Some(Quiz::Labels) =>
                {
                    format!(" ✗ ↩ {to}")
                }
                Event::Answer { .. } => " ✗".into(),
                Event::Ladder { to, .. } => format!(" ↗ {to}"),
                Event::Snake { to, .. } => format!(" ↘ {to}"),
                Event::RollAgain => " ↻".into(),
                Event::MissTurn => " ⏸".into(),
                Event::Capture { player, to } => format!(" · {} ↩ {to}", name(player)),
                Event::Pass { player, .. } => format!(" · {} ⏸", name(player)),
                // The squares have told these.
                Event::Bounce { .. }
                | Event::Stay
                | Event::Wait { .. }
                | Event::End
                | Event::Cancel { .. }
                | Event::Restart { .. } => continue,
            };
        }
        signs
    }

    /// After a name in Arabic or Hebrew the numbers would run against their arrows, but for a left-to-right mark.
    fn name_among_signs(&self, player: usize) -> String {
        let name = self.name(player);
        if name.is_ascii() { name } else { format!("\u{200e}{name}\u{200e}") }
    }

    fn answer(&self, square: u32, right: bool, played: &Move) -> String {
        let how = if right { "rightly" } else { "wrongly" };
        let outcome = match (self.game.asks[square as usize], right) {
            (Some(Quiz::Ladders), false) => ", so stayed below the ladder".into(),
            (Some(Quiz::Snakes), true) => format!(", and escaped the {}", self.snake()),
            (Some(Quiz::Labels), false) => format!(", so went back to {}", played.to),
            _ => String::new(),
        };
        format!("answered {how} on square {square}{outcome}")
    }

    fn snake(&self) -> String {
        self.game.board.print.reworded("snake")
    }

    fn who(&self, player: usize) -> String {
        if self.says_who() { self.name(player) + " " } else { String::new() }
    }

    fn event(&self, event: Event, played: &Move) -> String {
        let excess = || played.roll - (self.game.board.size - played.from);
        match event {
            Event::Bounce { to } => {
                format!("went {} past the finish, and bounced back to {to}", excess())
            }
            Event::Stay => {
                format!("would go {} past the finish, so stayed on {}", excess(), played.from)
            }
            Event::Wait { .. } => {
                format!("needs a roll of {} to leave the start", either(&self.game.rules.enter))
            }
            Event::Ladder { from, to } => format!("climbed the ladder from {from} to {to}"),
            Event::Snake { from, to } => {
                format!("slid down the {} from {from} to {to}", self.snake())
            }
            Event::End => "that is the third in a row, so the turn ends".into(),
            Event::Cancel { to } => {
                format!("that is the third in a row, so back to {to}, where the turn began")
            }
            Event::Restart { to } => {
                format!("that is the third in a row, so back to the start, on {to}")
            }
            Event::Answer { square, right } => self.answer(square, right, played),
            Event::RollAgain => "rolls again".into(),
            Event::MissTurn => format!("square {} costs the next turn", played.to),
            Event::Capture { player, to } => {
                format!("sent {} back to square {to}", self.name(player))
            }
            Event::Pass { player, turn } => {
                format!("Turn {turn}: {}missed this turn", self.who(player))
            }
        }
    }
}

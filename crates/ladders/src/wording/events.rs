//! A move, told in lines. For one player without a name and without explanations, these are the
//! referee exercise's transcript to the letter.

use crate::diagnostic::words::either;
use crate::game::die::Roll;
use crate::game::{Game, Quiz};
use crate::referee::{Event, Move, Question};

/// Tells the moves of one game.
pub struct Narrator<'a> {
    game: &'a Game,
    names: &'a [String],
    players: usize,
}

impl<'a> Narrator<'a> {
    /// What is read out where a question is asked on a square that has no label.
    pub const OWN_QUESTION: &'static str = "Ask a question of your own.";

    /// The `names` are in seat order. There may be none.
    pub fn new(game: &'a Game, names: &'a [String], players: usize) -> Self {
        Self { game, names, players }
    }

    /// The name of a seat, counted from 1.
    pub fn name(&self, player: usize) -> String {
        self.names.get(player - 1).cloned().unwrap_or_else(|| format!("Player {player}"))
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
    pub fn ask(&self, player: usize, roll: &Roll, question: Question) -> [String; 2] {
        let Question { square, kind } = question;
        let to = self.game.track[square as usize];
        let stake = match kind {
            Quiz::Ladders => format!("a right answer climbs the ladder to {to}"),
            Quiz::Snakes => format!("a right answer escapes the snake to {to}"),
            Quiz::Labels => "a wrong answer takes the move back".into(),
        };
        [
            format!("{} rolled {roll}, and has a question on square {square}", self.name(player)),
            stake,
        ]
    }

    fn answer(&self, square: u32, right: bool, played: &Move) -> String {
        let how = if right { "rightly" } else { "wrongly" };
        let outcome = match (self.game.questions[square as usize], right) {
            (Some(Quiz::Ladders), false) => ", so stayed below the ladder".into(),
            (Some(Quiz::Snakes), true) => ", and escaped the snake".into(),
            (Some(Quiz::Labels), false) => format!(", so went back to {}", played.to),
            _ => String::new(),
        };
        format!("answered {how} on square {square}{outcome}")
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
            Event::Snake { from, to } => format!("slid down the snake from {from} to {to}"),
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

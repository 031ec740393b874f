//! How many questions a game of a quiz asks.

use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::Game;
use crate::referee::{Event, PlayOptions, play_each};
use crate::runtime::Control;
use crate::step::Seating;

/// These give the mean to about 2%.
const GAMES: u64 = 500;
const MOST_ROLLS: u64 = 1_000_000;

/// The mean of some seeded games, if there is a quiz.
pub(super) fn questions_in_a_game(game: &Game, seating: &Seating) -> Result<Option<u64>, Error> {
    if game.rules.quiz.is_empty() {
        return Ok(None);
    }
    let mut options = PlayOptions { seating: seating.clone(), ..PlayOptions::default() };
    let (mut games, mut rolls, mut questions) = (0, 0, 0);
    while games < GAMES && rolls < MOST_ROLLS {
        options.seed = Some(games);
        play_each(game, &options, &Control::new(), |played| {
            rolls += 1;
            questions +=
                u64::from(played.events.iter().any(|it| matches!(it, Event::Answer { .. })));
        })?;
        games += 1;
    }
    Ok(Some((questions + games / 2) / games))
}

pub(super) fn warn_of_repeats(game: &Game, asked: u64) -> Option<Diagnostic> {
    let cards = game.board.questions.len() as u64;
    if !game.deals_cards() || cards >= asked {
        return None;
    }
    let asked = counted(asked, "question");
    let message =
        format!("a game asks about {asked}, but the deck has {cards}, so some will come again");
    let cure = "add more questions, or ask for a shorter game";
    Some(Diagnostic::warning(Code::SmallDeck, message).cure_by(Setting::Questions, cure))
}

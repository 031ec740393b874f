//! The mistakes that students make in a simulation.

use ladders::{Draft, Game, Overshoot};

use super::{SPARE_ROLL, play, sides};

/// The result of a game that wants still more.
const MORE: &str = "more";

/// A known mistake, as the game that it plays.
pub(super) struct Mistake {
    pub hint: String,
    pub game: Game,
    /// What it takes from each roll.
    shortfall: u32,
    /// What it adds to the number of rolls.
    pub miscount: i64,
}

impl Mistake {
    pub(super) fn result(&self, script: &[u32]) -> String {
        let rolls = script.iter().chain([&SPARE_ROLL]).map(|roll| roll - self.shortfall);
        match play(&self.game, rolls) {
            (moves, true) => (moves.len() as i64 + self.miscount).to_string(),
            (_, false) => MORE.into(),
        }
    }
}

/// For a token that goes past the finish, and so never lands on it.
pub(super) fn result_if_running_on(game: &Game, script: &[u32]) -> String {
    let (moves, _) = play(game, script.iter().copied());
    let overshoots = moves.iter().any(|made| made.from + made.roll > game.board().size);
    if overshoots { MORE.into() } else { script.len().to_string() }
}

pub(super) const LATE_WIN: &str = "Your code rolls again after a ladder has taken the token to the finish. \
    Take the jump before the loop looks whether the game is over.";

/// For code that takes a jump only at the start of the next pass. A bounce then takes the token off the finish.
pub(super) fn result_if_late(game: &Game, script: &[u32]) -> String {
    let (moves, _) = play(game, script.iter().copied());
    match moves.last() {
        Some(last) if last.landed == last.to => script.len().to_string(),
        _ if game.rules().overshoot == Overshoot::Bounce => MORE.into(),
        _ => (script.len() + 1).to_string(),
    }
}

pub(super) fn overshoot_hint(game: &Game) -> &'static str {
    match game.rules().overshoot {
        Overshoot::Bounce => {
            "Your code has no bounce. With too high a roll, the token should come back from the finish."
        }
        Overshoot::Stay => {
            "Your code does something else with too high a roll. The token should stay where it is."
        }
        _ => "Your code does something else with too high a roll. The token should finish.",
    }
}

pub(super) fn mistakes(game: &Game) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    let mut add = |hint: &str, shortfall, miscount, change: &dyn Fn(&mut Draft)| {
        let mut draft = game.draft();
        change(&mut draft);
        mistakes.extend(draft.check().map(|game| Mistake {
            hint: hint.into(),
            game,
            shortfall,
            miscount,
        }));
    };
    add("The count in your code is one too high. A game of two rolls returns 2.", 0, 1, &|_| {});
    add(
        "The count in your code is one too low. The roll that finishes counts too.",
        0,
        -1,
        &|_| {},
    );

    let sides = sides(game);
    let from_zero = ladders::shared::joined(0..sides, ",");
    let hint = format!(
        "In your code, the die runs from 0 to {}. It should run from 1 to {sides}.",
        sides - 1
    );
    add(&hint, 1, 0, &|draft| draft.rules.die = from_zero.parse().ok());

    for overshoot in [Overshoot::Bounce, Overshoot::Stay, Overshoot::Win] {
        if overshoot != game.rules().overshoot {
            add(overshoot_hint(game), 0, 0, &|draft| draft.rules.overshoot = Some(overshoot));
        }
    }
    if game.rules().overshoot == Overshoot::Bounce && game.rules().jump_after_bounce {
        let hint = "Your code takes no jump after a bounce. Look for one once the bounce is over.";
        add(hint, 0, 0, &|draft| draft.rules.jump_after_bounce = Some(false));
    }
    add("No jump is ever taken in your code.", 0, 0, &|draft| draft.jumps.clear());
    add("{Snake}s are not taken in your code.", 0, 0, &|draft| {
        draft.jumps.retain(|(from, to)| to > from)
    });
    add("Ladders are not taken in your code.", 0, 0, &|draft| {
        draft.jumps.retain(|(from, to)| to < from)
    });
    let start = game.rules().start;
    let hint = format!(
        "In your code, the token begins on square {}, but the start is square {start}.",
        start + 1
    );
    add(&hint, 0, 0, &|draft| draft.rules.start = Some(start + 1));
    mistakes
}

//! The file that students begin with, and the words for the rules that it shares with the handout.

use ladders::shared::joined;
use ladders::{Chains, Game, Jump, Overshoot};

use crate::course::Course;
use crate::exercise::Exercise;
use crate::referee::{Board, TRACK30_ROLLS};
use crate::simulation::sides;

/// The file that students begin with.
pub fn starter(course: &Course) -> String {
    let text = match &course.exercise {
        Exercise::Referee(overshoot) => {
            let board = Board::new(6, &[(5, 1)]);
            include_str!("kit/referee-starter.txt")
                .replace("{overshoot}", overshoot_words(*overshoot))
                .replace("{track}", &format!("{:?}", board.track().squares()))
                .replace("{moved}", &board.move_token(*overshoot, 4, 3).to_string())
                .replace("{played}", &format!("{:?}", board.play(*overshoot, &[5, 5, 2])))
                .replace("{rolls}", &format!("{TRACK30_ROLLS:?}"))
        }
        Exercise::Simulation(game) => include_str!("kit/simulation-starter.txt")
            .replace("{rules}", &rules_of_simulation(game))
            .replace("{sides}", &sides(game).to_string()),
    };
    course.fill(&text).replace("{bans}", &course.bans.in_words())
}

pub(crate) fn overshoot_words(overshoot: Overshoot) -> &'static str {
    match overshoot {
        Overshoot::Bounce => {
            "If that is past the finish, it bounces back by the steps that were too many."
        }
        Overshoot::Stay => "If that would be past the finish, it stays where it is.",
        _ => "If that would be past the finish, it lands on the finish.",
    }
}

/// A list, with lines that are short enough for a docstring.
pub(crate) fn rules_of_simulation(game: &Game) -> String {
    let board = game.board();
    let rules = game.rules();
    let mut items = vec![
        format!(
            "One token begins on square {}. The game ends when it is on square {}.",
            rules.start, board.size
        ),
        format!(
            "Each roll of a die, from 1 to {}, moves it forward.\n  {}",
            sides(game),
            overshoot_words(rules.overshoot)
        ),
    ];
    if rules.overshoot == Overshoot::Bounce && sides(game) > board.size + 1 {
        items.push("A bounce goes back no further than square 0.".into());
    }
    let mut jumping =
        String::from("If it lands where a ladder or a {snake} begins, it goes to the other end.");
    if rules.overshoot == Overshoot::Bounce {
        let is_so = if rules.jump_after_bounce {
            "is so after a bounce too"
        } else {
            "is not so after a bounce"
        };
        jumping += &format!("\n  That {is_so}.");
    }
    if board.jumps.iter().any(|jump| board.jumps.iter().any(|next| next.from == jump.to)) {
        let takes =
            if rules.chains == Chains::Follow { "takes that too" } else { "does not take that" };
        jumping += &format!("\n  If another begins there, it {takes}.");
    }
    items.push(jumping);
    items.push(list_jumps("Ladders", board.ladders().collect()));
    items.push(list_jumps("{Snake}s", board.snakes().collect()));
    format!("- {}", items.join("\n- "))
}

fn list_jumps(kind: &str, jumps: Vec<Jump>) -> String {
    if jumps.is_empty() {
        return format!("{kind}: none.");
    }
    let line = |some: &[Jump]| {
        joined(some.iter().map(|jump| format!("{} to {}", jump.from, jump.to)), ", ")
    };
    format!("{kind}: {}.", joined(jumps.chunks(6).map(line), ",\n  "))
}

//! The values in the simulation's handout. The mean is what it asks for, so that is none of them.

use ladders::shared::document::table;
use ladders::shared::joined;
use ladders::{Game, Move};

use super::{play, scripts, sides};
use crate::kit::question;
use crate::starter::rules_of_simulation;
use crate::turns::{sends, told};

pub(crate) fn lesson(game: &Game, seed: u64) -> String {
    let scripts = scripts(game, seed);
    let games: Vec<Vec<Move>> =
        scripts.iter().map(|rolls| play(game, rolls.iter().copied()).0).collect();
    let finish = game.board().size;
    let kinds: [&dyn Fn(&Move) -> bool; 3] =
        [&|made| made.to > made.landed, &|made| made.to < made.landed, &|made| {
            made.from + made.roll > finish
        }];
    let kinds_in = |moves: &[Move]| kinds.iter().filter(|is| moves.iter().any(is)).count();
    let rolls_of = |moves: &[Move]| joined(moves.iter().map(|made| made.roll), ", ");

    // The games are in the order of their lengths, so this is the shortest that shows the most.
    let worked =
        games.iter().min_by_key(|moves| kinds.len() - kinds_in(moves)).expect("there are games");
    let step = |(made, count): (&Move, u32)| {
        vec![
            count.to_string(),
            told(game, made.from, made.roll).sentences.join(" "),
            made.to.to_string(),
        ]
    };
    let steps =
        table(&["Rolls so far", "What happens", "Square"], worked.iter().zip(1..).map(step));

    let mut chosen: Vec<&Vec<Move>> =
        kinds.iter().filter_map(|is| games.iter().find(|moves| moves.iter().any(is))).collect();
    chosen.push(&games[games.len() / 4]);
    chosen.sort_by_key(|moves| (moves.len(), rolls_of(moves)));
    chosen.dedup_by_key(|moves| rolls_of(moves));
    let example = |moves: &Vec<Move>| {
        vec![
            rolls_of(moves),
            joined(moves.iter().map(|made| made.to), ", "),
            moves.len().to_string(),
        ]
    };
    let examples =
        table(&["Rolls", "Square after each", "Result"], chosen.into_iter().map(example));

    let is_new =
        |made: &&Move| worked.iter().all(|seen| (seen.from, seen.roll) != (made.from, made.roll));
    let hardest = games
        .iter()
        .flatten()
        .filter(is_new)
        .min_by_key(|made| kinds.len() - kinds_in(std::slice::from_ref(made)));
    let asked = hardest.unwrap_or(&worked[0]);
    let move_question = question(
        &format!(
            "The token is on {}, and rolls {}. On which square is it after that turn?",
            asked.from, asked.roll
        ),
        &asked.to.to_string(),
        &told(game, asked.from, asked.roll).sentences[1..].join(" "),
    );
    let shortest_question = question(
        "What is the smallest number that `{play_game}()` can return?",
        &games[0].len().to_string(),
        &format!(
            "One such game has the rolls {}. If your function ever returns less, it has a mistake.",
            rolls_of(&games[0])
        ),
    );

    let jumps = game
        .board()
        .jumps
        .iter()
        .map(|jump| vec![jump.from.to_string(), sends(jump.from, jump.to)]);
    include_str!("lesson.txt")
        .replace("{rules}", &rules_of_simulation(game))
        .replace("{jumps}", &table(&["Square", "Sends you to"], jumps))
        .replace("{sides}", &sides(game).to_string())
        .replace("{rolls}", &rolls_of(worked))
        .replace("{length}", &worked.len().to_string())
        .replace("{steps}", &steps)
        .replace("{examples}", &examples)
        .replace("{move question}", &move_question)
        .replace("{shortest question}", &shortest_question)
}

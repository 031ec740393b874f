//! The assignment, as students read it. Every result in it is the engine's.

use ladders::draw::{self, BoardOptions};
use ladders::shared::joined;
use ladders::{Control, Game, Overshoot};
use pulldown_cmark::{Options, Parser};

use crate::course::Course;
use crate::exercise::Exercise;
use crate::referee::{Board, TRACK30_ROLLS, track10, track30};
use crate::simulation;
use crate::starter::{overshoot_words, rules_of_simulation};

const STYLE: &str = "body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; }
code { font-family: ui-monospace, monospace; }
pre { padding: 0.6rem; background: #f3f3f3; overflow-x: auto; }
table { border-collapse: collapse; }
th, td { padding: 0.2rem 1.2rem 0.2rem 0; border-bottom: 1px solid #ccc; text-align: left; vertical-align: top; }
svg { display: block; width: auto; height: auto; max-width: 100%; max-height: 24rem; margin: auto; }
h2 { break-after: avoid; }
pre, table { break-inside: avoid; }";

/// The assignment as Markdown.
pub fn handout_markdown(course: &Course) -> String {
    text(course).replace("{picture}\n\n", "")
}

/// The assignment as one HTML file, with a picture of the board.
pub fn handout_html(course: &Course) -> String {
    let markdown = text(course);
    let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, Parser::new_ext(&markdown, Options::ENABLE_TABLES));
    let body = body.replace("<p>{picture}</p>", &picture(course).unwrap_or_default());
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}\n</style>\n{body}</html>\n"
    )
}

fn picture(course: &Course) -> Result<String, ladders::Error> {
    let game = match &course.exercise {
        Exercise::Simulation(game) => Game::clone(game),
        Exercise::Referee(overshoot) => track10().game(*overshoot)?,
    };
    let mut options = BoardOptions::default();
    options.players = Some(1);
    Ok(draw::board(&game, &options, &Control::new())?.svg().into())
}

fn text(course: &Course) -> String {
    let task = match &course.exercise {
        Exercise::Referee(overshoot) => referee(*overshoot),
        Exercise::Simulation(game) => simulation(game, course.seed),
    };
    course.fill(&(task + &marks(course)))
}

fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    format!(
        "| {} |\n|{}\n{}",
        head.join(" | "),
        "---|".repeat(head.len()),
        joined(rows.into_iter().map(line), "\n")
    )
}

fn examples(calls: impl IntoIterator<Item = (String, String)>) -> String {
    let row = |(call, result)| vec![format!("`{call}`"), format!("`{result}`")];
    table(&["Call", "Result"], calls.into_iter().map(row))
}

fn referee(overshoot: Overshoot) -> String {
    let made = [track10(), Board::new(6, &[(5, 1)]), Board::new(3, &[])].map(|board| {
        let (starts, ends): (Vec<u32>, Vec<u32>) = board.jumps.iter().copied().unzip();
        let call = format!("{{make_track}}({}, {starts:?}, {ends:?})", board.size);
        (call, format!("{:?}", board.track().squares()))
    });
    let moved = [(3, 3), (0, 2), (7, 3), (8, 4), (6, 5), (10, 3)].map(|(position, roll)| {
        let call = format!("{{move}}(track, {position}, {roll})");
        (call, track10().move_token(overshoot, position, roll).to_string())
    });
    let played = [&[2, 1, 2, 1, 3][..], &[6, 3], &[2, 5, 2], &[]].map(|rolls| {
        (format!("{{play}}(track, {rolls:?})"), format!("{:?}", track10().play(overshoot, rolls)))
    });

    let (squares, arrival) = track30().play(overshoot, &TRACK30_ROLLS);
    let mut game = String::new();
    for (index, (roll, square)) in TRACK30_ROLLS.iter().zip(squares).enumerate() {
        game += &format!("Turn {}: rolled {roll}, now on square {square}\n", index + 1);
    }
    game += &format!("Reached square 30 on turn {arrival}");
    let no_bounce_past =
        if overshoot == Overshoot::Bounce { " No bounce goes past square 0." } else { "" };

    include_str!("referee-handout.txt")
        .replace("{track}", &format!("{:?}", track10().track().squares()))
        .replace("{overshoot}", overshoot_words(overshoot))
        .replace("{make_track examples}", &examples(made))
        .replace("{move examples}", &examples(moved))
        .replace("{play examples}", &examples(played))
        .replace("{game}", &game)
        .replace("{no_bounce_past}", no_bounce_past)
}

fn simulation(game: &Game, seed: u64) -> String {
    let scripts = simulation::scripts(game, seed);
    let moves_of = |rolls: &Vec<u32>| simulation::play(game, rolls.iter().copied()).0;
    let shortest_with = |wanted: &dyn Fn(&ladders::Move) -> bool| {
        scripts.iter().find(|rolls| moves_of(rolls).iter().any(wanted))
    };
    let mut chosen: Vec<&Vec<u32>> = Vec::new();
    chosen.extend(scripts.first());
    chosen.extend(shortest_with(&|made| made.to > made.landed));
    chosen.extend(shortest_with(&|made| made.to < made.landed));
    chosen.extend(shortest_with(&|made| made.from + made.roll > game.board().size));
    chosen.sort_by_key(|rolls| (rolls.len(), *rolls));
    chosen.dedup();
    let row = |rolls: &Vec<u32>| {
        let squares = joined(moves_of(rolls).iter().map(|made| made.to), ", ");
        vec![joined(rolls, ", "), squares, rolls.len().to_string()]
    };
    let examples = table(&["Rolls", "Square after each", "Result"], chosen.into_iter().map(row));

    let solution = simulation::solution(game).expect("the game was checked");
    // Four standard errors of the mean of 10,000 games.
    let margin = 4.0 * solution.std_dev.unwrap_or_default() / 100.0;
    include_str!("simulation-handout.txt")
        .replace("{rules}", &rules_of_simulation(game))
        .replace("{sides}", &simulation::sides(game).to_string())
        .replace("{examples}", &examples)
        .replace("{margin}", &format!("{:.1}", margin + 0.05))
        .replace("{mean}", &format!("{:.2}", solution.mean.unwrap_or_default()))
}

fn marks(course: &Course) -> String {
    let mut rows = Vec::new();
    let mut total = 0.0;
    for test in &course.tests {
        let is_off = test.key == "ruff" && course.ruff.is_empty();
        let Some(points) = test.points.filter(|&points| points > 0.0 && !is_off) else { continue };
        let mut what = match test.key {
            "docstring" => "The docstring at the top has your name and the date".into(),
            "play_calls_move" => "`{play}` gets its squares from your `{move}`".into(),
            "ruff" => {
                format!("`ruff check` finds nothing, with the rules {}", course.ruff.join(", "))
            }
            function => format!("`{}` is right", course.name(function)),
        };
        if test.is_hidden {
            what += ". You see this result once grades are published.";
        }
        rows.push(vec![what, points.to_string()]);
        total += points;
    }
    rows.push(vec!["**In all**".into(), format!("**{}**", crate::results::rounded(total))]);
    let imports = match course.exercise {
        Exercise::Referee(_) => "Python's own modules",
        Exercise::Simulation(_) => "Python's own modules, matplotlib and NumPy",
    };
    format!(
        "\n## Marks\n\n{}\n{}\nYour file must run on Python 3.{}, and be saved as UTF-8. It may import nothing but {imports}.\n",
        table(&["What", "Points"], rows),
        course.bans.in_words(),
        course.python,
    )
}

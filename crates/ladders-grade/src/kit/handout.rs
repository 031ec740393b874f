//! The assignment as a lesson. Every result in it is the engine's.

use ladders::shared::document::{self, escaped, table};
use ladders::shared::joined;

use crate::course::{Construct, Course};
use crate::exercise::Exercise;
use crate::{referee, simulation};

/// The assignment as Markdown.
pub fn handout_markdown(course: &Course) -> String {
    document::markdown(&text(course))
}

/// The assignment as one HTML file, with a picture of the board.
pub fn handout_html(course: &Course) -> String {
    document::page(&handout_body(course))
}

pub(crate) fn handout_body(course: &Course) -> String {
    let picture = course.exercise.example_game().and_then(|game| course.picture(&game));
    let markdown = text(course);
    document::html(&(markdown.clone() + &answers_on_paper(&markdown)), picture.ok())
}

/// A question whose answer is folded away. The course's page adds a field, and compares it with the `answer`.
pub(crate) fn question(asked: &str, answer: &str, reason: &str) -> String {
    format!(
        "**Predict.** {asked}\n\n<details data-answer=\"{answer}\">\n<summary>Show the answer</summary>\n\n\
         `{answer}`. {reason}\n\n</details>"
    )
}

/// The folded answers again, in a list that only a printer shows.
fn answers_on_paper(markdown: &str) -> String {
    let folded =
        markdown.split("</summary>").skip(1).filter_map(|rest| rest.split_once("</details>"));
    let list = document::numbered(folded.map(|(answer, _)| answer.trim().to_owned()));
    format!(
        "\n<section class=\"answers\">\n\n## Answers to the predictions\n\n{list}\n\n</section>\n"
    )
}

fn text(course: &Course) -> String {
    let (title, lesson) = match &course.exercise {
        Exercise::Referee(overshoot) => {
            ("A referee for {Snake}s and Ladders", referee::lesson(*overshoot))
        }
        Exercise::Simulation(game) => {
            ("How long is a game of {Snake}s and Ladders?", simulation::lesson(game, course.seed))
        }
    };
    let imports = match course.exercise {
        Exercise::Referee(_) => "Python's own modules",
        Exercise::Simulation(_) => "Python's own modules, matplotlib and NumPy",
    };
    let rest = (lesson + include_str!("handing-in.txt"))
        .replace("{getting ready}", include_str!("getting-ready.txt").trim_end())
        .replace("{marks}", &marks(course))
        .replace("{bans}", &bans(course))
        .replace("{imports}", imports)
        .replace("{minor}", &course.python.to_string());

    // The teacher's words are added last, so that nothing in them is taken for a gap.
    let own = &course.handout;
    let title = own.title.as_deref().map_or_else(|| course.fill(title), escaped);
    let mut paragraphs = vec![format!("# {title}")];
    paragraphs.extend(own.due.as_deref().map(|due| format!("**Due:** {}", escaped(due))));
    let lines: Vec<&str> = own.introduction.as_deref().unwrap_or_default().lines().collect();
    let introduction = lines.split(|line| line.trim().is_empty()).filter(|it| !it.is_empty());
    paragraphs.extend(introduction.map(|lines| escaped(&lines.join(" "))));
    paragraphs.push(course.fill(&rest));
    paragraphs.join("\n\n")
}

fn marks(course: &Course) -> String {
    let mut rows = Vec::new();
    let mut total = 0.0;
    for test in &course.tests {
        let is_off = test.key == "ruff" && course.ruff.is_empty();
        let Some(points) = test.points.filter(|&points| points > 0.0 && !is_off) else { continue };
        let mut what = match test.key {
            "docstring" => "The docstring at the top has your name and the date.".into(),
            "play_calls_move" => "`{play}` gets its squares from your `{move}`.".into(),
            "ruff" => format!(
                "The style checker ruff finds nothing, with the rules {}.",
                course.ruff.join(", ")
            ),
            function if course.is_partial => {
                let behaviours =
                    course.exercise.behaviours(function).into_iter().map(|it| it.words);
                format!(
                    "`{{{function}}}` earns an equal share for each of these: {}.",
                    joined(behaviours, "; ")
                )
            }
            function => format!("`{{{function}}}` is right."),
        };
        if test.is_hidden {
            what += " You see this result once grades are published.";
        }
        rows.push(vec![what, points.to_string()]);
        total += points;
    }
    rows.push(vec!["**In all**".into(), format!("**{}**", crate::results::rounded(total))]);
    table(&["What", "Points"], rows)
}

fn bans(course: &Course) -> String {
    if course.bans.is_empty() {
        return String::new();
    }
    let in_a_loop = match course.bans.constructs.contains(&Construct::In) {
        true => {
            " The `in` of a `for` loop, as in `for roll in rolls:`, is fine. Only a test such as `if square in starts:` is banned."
        }
        false => " A `for` loop, with its `in`, is fine.",
    };
    format!(
        "\n## What you may not use\n{}\nAll of that is good Python, which you will use later. Here it would do \
         the very work that you are meant to practise, and you can do without it.{in_a_loop}\n",
        course.bans.in_words()
    )
}

//! The autograder's results, for a student and for a class.

use std::io::{self, Write};

use ladders::wording::{counted, csv_cell};
use ladders_grade::{Graded, Results, Test, Verdict};
use unicode_width::UnicodeWidthStr;

use crate::output::{ALERT, BOLD, DIM, ERROR, GOOD};
use crate::text::printable;

const COLUMNS: [&str; 9] = [
    "make_track",
    "move",
    "play",
    "bans",
    "imports",
    "docstring",
    "play_calls_move",
    "ruff",
    "loading",
];

/// What went wrong, on one line.
fn note(results: &Results) -> String {
    let failed: Vec<&str> = results.failed().map(|test| test.tags[0].as_str()).collect();
    match results.output.lines().next() {
        Some(fault) => fault.into(),
        None if failed.is_empty() => String::new(),
        None => format!("Failed: {}", failed.join(", ")),
    }
}

pub(crate) fn write_feedback(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    if !results.output.is_empty() {
        writeln!(out, "{ALERT}{}{ALERT:#}\n", results.output)?;
    }
    for test in &results.tests {
        let (style, word) = match test.status {
            Some(Verdict::Passed) => (GOOD, "passed"),
            Some(Verdict::Failed) => (ERROR, "FAILED"),
            None => (DIM, "not run"),
        };
        let points = test.score.zip(test.max_score).map(|(got, most)| format!(" ({got}/{most})"));
        writeln!(out, "{style}{word:<7}{style:#} {}{}", test.name, points.unwrap_or_default())?;
        if test.status != Some(Verdict::Passed) {
            for line in test.output.lines() {
                writeln!(out, "          {line}")?;
            }
        }
    }
    writeln!(out, "\n{BOLD}Score: {} of {}{BOLD:#}", results.score, results.max_score())
}

pub(crate) fn write_summary(out: &mut dyn Write, class: &[Graded]) -> io::Result<()> {
    let name = |graded: &Graded| printable(&graded.path.to_string_lossy());
    let widest = class.iter().map(|graded| name(graded).width()).max().unwrap_or(0);
    for graded in class {
        let name = name(graded);
        let gap = " ".repeat(widest - name.width());
        let score = format!("{}/{}", graded.results.score, graded.results.max_score());
        let row = format!("{name}{gap}  {score:>8}  {}", note(&graded.results));
        writeln!(out, "{}", row.trim_end())?;
    }
    let passed = class.iter().filter(|graded| graded.results.passed()).count();
    let mean = class.iter().map(|graded| graded.results.score).sum::<f64>() / class.len() as f64;
    let all = counted(class.len() as u64, "submission");
    writeln!(out, "\n{BOLD}{passed} of {all} passed. The mean score is {mean:.1}.{BOLD:#}")?;
    let mut tests = class.iter().flat_map(|graded| &graded.results.tests);
    if let Some(skipped) = tests.find(|test| test.status.is_none()) {
        writeln!(out, "{}: {}", skipped.name, skipped.output)?;
    }
    if passed < class.len() {
        writeln!(out, "{DIM}For a student's feedback, grade that submission alone.{DIM:#}")?;
    }
    Ok(())
}

pub(crate) fn write_csv(out: &mut dyn Write, class: &[Graded]) -> io::Result<()> {
    writeln!(out, "submission,score,max_score,{},note", COLUMNS.join(","))?;
    for Graded { path, results, .. } in class {
        let cell = |column| match results.tests.iter().find(|test| test.tags[0] == column) {
            Some(Test { score: Some(score), .. }) => score.to_string(),
            Some(Test { status: Some(Verdict::Passed), .. }) => "passed".into(),
            Some(Test { status: Some(Verdict::Failed), .. }) => "failed".into(),
            _ => String::new(),
        };
        let name = csv_cell(&printable(&path.to_string_lossy()));
        let cells = COLUMNS.map(cell).join(",");
        let note = csv_cell(&printable(&note(results)));
        writeln!(out, "{name},{},{},{cells},{note}", results.score, results.max_score())?;
    }
    Ok(())
}

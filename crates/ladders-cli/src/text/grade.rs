//! The checker's results, for a student and for a class.

use std::io::{self, Write};

use ladders_grade::Graded;
use ladders_grade::report::{commonest_mistakes, rows, summary};
use unicode_width::UnicodeWidthStr;

use crate::output::{BOLD, DIM, ERROR, GOOD};

/// The words are the checker's, since the self-check has them too. This adds colours.
pub(crate) fn write_feedback(out: &mut dyn Write, feedback: &str) -> io::Result<()> {
    let styles = [("passed", GOOD), ("FAILED", ERROR), ("not run", DIM), ("Score:", BOLD)];
    for line in feedback.lines() {
        match styles.iter().find(|(word, _)| line.starts_with(word)) {
            Some((word, style)) => writeln!(out, "{style}{word}{style:#}{}", &line[word.len()..])?,
            None => writeln!(out, "{line}")?,
        }
    }
    Ok(())
}

pub(crate) fn write_summary(out: &mut dyn Write, class: &[Graded]) -> io::Result<()> {
    let rows = rows(class);
    let widest = rows.iter().map(|[name, ..]| name.width()).max().unwrap_or(0);
    for [name, score, note] in &rows {
        let gap = " ".repeat(widest - name.width());
        writeln!(out, "{}", format!("{name}{gap}  {score:>10}  {note}").trim_end())?;
    }

    let summary = summary(class);
    writeln!(out, "\n{BOLD}{}{BOLD:#}", summary[0])?;
    summary[1..].iter().try_for_each(|line| writeln!(out, "{line}"))?;
    let mistakes = commonest_mistakes(class);
    if !mistakes.is_empty() {
        writeln!(out, "\nThe commonest mistakes, and how many made each:")?;
        for (students, mistake) in mistakes {
            writeln!(out, "{students:>5}  {mistake}")?;
        }
    }
    Ok(())
}

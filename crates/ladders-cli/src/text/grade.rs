//! The checker's results, for a student and for a class.

use std::io::{self, Write};

use ladders_grade::Graded;
use ladders_grade::report::{commonest_mistakes, summary};
use unicode_width::UnicodeWidthStr;

use crate::output::{BOLD, DIM, ERROR, GOOD};
use crate::text::printable;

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
    let name = |graded: &Graded| {
        let has_namesake = class.iter().filter(|other| other.student == graded.student).count() > 1;
        let place =
            if has_namesake { format!(" ({})", graded.path.display()) } else { String::new() };
        printable(&format!("{}{place}", graded.student))
    };
    let names: Vec<String> = class.iter().map(name).collect();
    let widest = names.iter().map(|name| name.width()).max().unwrap_or(0);
    for (name, graded) in names.iter().zip(class).filter(|(_, graded)| graded.was_reached()) {
        let gap = " ".repeat(widest - name.width());
        let row = format!("{name}{gap}  {:>10}  {}", graded.score_in_words(), graded.note());
        writeln!(out, "{}", row.trim_end())?;
    }

    writeln!(out, "\n{BOLD}{}{BOLD:#}", summary(class))?;
    let mistakes = commonest_mistakes(class);
    if !mistakes.is_empty() {
        writeln!(out, "\nThe commonest mistakes, and how many made each:")?;
        for (students, mistake) in mistakes {
            writeln!(out, "{students:>5}  {mistake}")?;
        }
    }
    Ok(())
}

//! The checker's results, for a student and for a class.

use std::io::{self, Write};

use ladders::wording::counted;
use ladders_grade::Graded;
use ladders_grade::report::commonest_mistakes;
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
    for (name, Graded { results, .. }) in names.iter().zip(class) {
        let gap = " ".repeat(widest - name.width());
        let score = format!("{}/{}", results.score, results.max_score());
        let row = format!("{name}{gap}  {score:>8}  {}", results.note());
        writeln!(out, "{}", row.trim_end())?;
    }

    let passed = class.iter().filter(|graded| graded.results.passed()).count();
    let mean = class.iter().map(|graded| graded.results.score).sum::<f64>() / class.len() as f64;
    let all = counted(class.len() as u64, "submission");
    writeln!(out, "\n{BOLD}{passed} of {all} passed. The mean score is {mean:.1}.{BOLD:#}")?;
    // A test that the course has switched off still has its points, of 0.
    let mut tests = class.iter().flat_map(|graded| &graded.results.tests);
    if let Some(skipped) = tests.find(|test| test.status.is_none() && test.max_score.is_none()) {
        writeln!(out, "{}: {}", skipped.name, skipped.output)?;
    }
    if passed < class.len() {
        writeln!(out, "\nThe commonest mistakes, and how many made each:")?;
        for (students, mistake) in commonest_mistakes(class) {
            writeln!(out, "{students:>5}  {mistake}")?;
        }
        writeln!(out, "\n{DIM}--feedback DIR saves each student's feedback.{DIM:#}")?;
    }
    Ok(())
}

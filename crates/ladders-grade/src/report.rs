//! A class's results: the table of grades, the commonest mistakes, and a name for each file of feedback.

use std::collections::{BTreeMap, BTreeSet};

use ladders::wording::{counted, csv_cell};

use crate::{Course, Graded, Test, Verdict};

const MOST_MISTAKES: usize = 8;
/// In characters. Most file systems take 255 bytes.
const LONGEST_NAME: usize = 50;

/// The table of grades, a line for each row.
pub fn csv_rows(course: &Course, class: &[Graded]) -> Vec<String> {
    // The test `loading` is shown first, and has the last column.
    let mut tests: Vec<&str> = course.tests.iter().map(|test| test.key).collect();
    tests.rotate_left(1);
    let mut rows = vec![format!("submission,score,max_score,{},note,student", tests.join(","))];
    let text = |text: &str| csv_cell(&text.replace(char::is_control, "\u{fffd}"));
    for Graded { path, student, results, .. } in class {
        let cell = |key: &&str| match results.tests.iter().find(|test| test.tags[0] == *key) {
            Some(Test { score: Some(score), .. }) => score.to_string(),
            Some(Test { status: Some(Verdict::Passed), .. }) => "passed".into(),
            Some(Test { status: Some(Verdict::Failed), .. }) => "failed".into(),
            _ => String::new(),
        };
        let mut cells = vec![
            text(&path.to_string_lossy()),
            results.score.to_string(),
            results.max_score().to_string(),
        ];
        cells.extend(tests.iter().map(cell));
        cells.extend([text(&results.note()), text(student)]);
        rows.push(cells.join(","));
    }
    rows
}

/// The same as a file. Without the byte-order mark, Excel would garble accents.
pub fn csv_file(course: &Course, class: &[Graded]) -> String {
    format!("\u{feff}{}\r\n", csv_rows(course, class).join("\r\n"))
}

/// How many passed, and the mean score.
pub fn summary(class: &[Graded]) -> String {
    let passed = class.iter().filter(|graded| graded.results.passed()).count();
    let mean = class.iter().map(|graded| graded.results.score).sum::<f64>() / class.len() as f64;
    let all = counted(class.len() as u64, "submission");
    let mut words = format!("{passed} of {all} passed. The mean score is {mean:.1}.");
    // A test that the course has switched off still has its points, of 0.
    let mut tests = class.iter().flat_map(|graded| &graded.results.tests);
    if let Some(skipped) = tests.find(|test| test.status.is_none() && test.max_score.is_none()) {
        words += &format!("\n{}: {}", skipped.name, skipped.output);
    }
    words
}

/// How many students made each of the commonest mistakes, and what it is.
pub fn commonest_mistakes(class: &[Graded]) -> Vec<(usize, &str)> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for mistake in class.iter().flat_map(|graded| &graded.mistakes) {
        *counts.entry(mistake).or_default() += 1;
    }
    let mut mistakes: Vec<_> =
        counts.into_iter().map(|(mistake, count)| (count, mistake)).collect();
    mistakes.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    mistakes.truncate(MOST_MISTAKES);
    mistakes
}

/// For each student, a file's name that every system takes, and that no other student has.
pub fn feedback_names(class: &[Graded]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let mut names = Vec::new();
    for Graded { student, .. } in class {
        let safe = |c: char| if c.is_control() || r#"/\:*?"<>|."#.contains(c) { '_' } else { c };
        let stem: String = student.trim().chars().map(safe).take(LONGEST_NAME).collect();
        let mut name = format!("{stem} feedback.txt");
        for namesake in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem} ({namesake}) feedback.txt");
        }
        names.push(name);
    }
    names
}

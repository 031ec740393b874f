//! A class's results: the table of grades, the commonest mistakes, and a name for each file of feedback.

use std::collections::{BTreeMap, BTreeSet};

use ladders::shared::{counted, csv_cell, is_unprintable, printable};

use crate::{Course, Graded, Marks, Results, Test, Verdict};

/// How the name of each file of feedback ends.
pub const FEEDBACK_ENDING: &str = " feedback.txt";
/// How the name of a folder of earlier feedback begins. A number follows.
pub const EARLIER_FEEDBACK: &str = "earlier-";

const MOST_MISTAKES: usize = 8;
/// In characters. Most file systems take 255 bytes.
const LONGEST_NAME: usize = 50;

/// The table of grades, a line for each row.
pub fn csv_rows(course: &Course, class: &[Graded]) -> Vec<String> {
    // The test `loading` is shown first, and has the last column.
    let mut tests: Vec<&str> = course.tests.iter().map(|test| test.key).collect();
    tests.rotate_left(1);
    let heading = format!("submission,score,max_score,{},note,student,status", tests.join(","));
    let mut rows = vec![heading];
    let text = |text: &str| csv_cell(&printable(text));
    for graded in class {
        let mut cells = vec![text(&graded.path.to_string_lossy())];
        match graded.marks() {
            Some(Marks { results, .. }) => {
                cells.extend([results.score.to_string(), results.max_score().to_string()]);
                cells.extend(tests.iter().map(|key| test_cell(results, key)));
            }
            None => cells.extend(vec![String::new(); 2 + tests.len()]),
        }
        cells.extend([text(&graded.note()), text(&graded.student), graded.status().into()]);
        rows.push(cells.join(","));
    }
    rows
}

fn test_cell(results: &Results, key: &str) -> String {
    match results.tests.iter().find(|test| test.tags[0] == key) {
        Some(Test { score: Some(score), .. }) => score.to_string(),
        Some(Test { status: Some(Verdict::Passed), .. }) => "passed".into(),
        Some(Test { status: Some(Verdict::Failed), .. }) => "failed".into(),
        _ => String::new(),
    }
}

/// The table of grades as a file. Without the byte-order mark, Excel would garble accents.
pub fn csv_file(course: &Course, class: &[Graded]) -> String {
    format!("\u{feff}{}\r\n", csv_rows(course, class).join("\r\n"))
}

/// How many passed, how many were not marked, and the mean score of the rest.
pub fn summary(class: &[Graded]) -> String {
    let reached = class.iter().filter(|graded| graded.was_reached()).count();
    let passed = class.iter().filter(|graded| graded.passed()).count();
    let marked: Vec<&Marks> = class.iter().filter_map(Graded::marks).collect();
    let mut words = String::new();
    if reached < class.len() {
        words += &format!("Stopped after {reached} of {}. ", class.len());
    }
    words += &format!("{passed} of {} passed.", counted(reached as u64, "submission"));
    if marked.len() < reached {
        words += &format!(" {} could not be marked.", reached - marked.len());
    }
    if !marked.is_empty() {
        let total: f64 = marked.iter().map(|marks| marks.results.score).sum();
        words += &format!(" The mean score is {:.1}.", total / marked.len() as f64);
    }
    // A test that the course has switched off still has its points, of 0.
    let mut tests = marked.iter().flat_map(|marks| &marks.results.tests);
    if let Some(skipped) = tests.find(|test| test.status.is_none() && test.max_score.is_none()) {
        words += &format!("\n{}: {}", skipped.name, skipped.output);
    }
    words
}

/// How many students made each of the commonest mistakes, and what it is.
pub fn commonest_mistakes(class: &[Graded]) -> Vec<(usize, &str)> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for mistake in class.iter().filter_map(Graded::marks).flat_map(|marks| &marks.mistakes) {
        *counts.entry(mistake).or_default() += 1;
    }
    let mut mistakes: Vec<_> =
        counts.into_iter().map(|(mistake, count)| (count, mistake)).collect();
    mistakes.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    mistakes.truncate(MOST_MISTAKES);
    mistakes
}

/// The name and text of each file of feedback. Students who were not reached have none.
pub fn feedback_files(class: &[Graded]) -> Vec<(String, String)> {
    let names = feedback_names(class.iter().map(|graded| graded.student.as_str()));
    let reached = names.into_iter().zip(class).filter(|(_, graded)| graded.was_reached());
    reached.map(|(name, graded)| (name, graded.feedback())).collect()
}

/// For each student, a file's name that every system takes, and that no other student has.
pub fn feedback_names<'a>(students: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let mut names = Vec::new();
    for student in students {
        let safe = |c: char| if is_unprintable(c) || r#"/\:*?"<>|."#.contains(c) { '_' } else { c };
        let stem: String = student.trim().chars().map(safe).take(LONGEST_NAME).collect();
        let mut name = format!("{stem}{FEEDBACK_ENDING}");
        for namesake in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem} ({namesake}){FEEDBACK_ENDING}");
        }
        names.push(name);
    }
    names
}

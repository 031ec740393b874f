//! A class's results: the table of grades, the summary, and each student's file of feedback.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use ladders::shared::{counted, csv_cell, is_unprintable, printable};

use crate::{Course, Graded, Marks, Results, Test, Verdict};

/// How the name of each file of feedback ends.
pub const FEEDBACK_ENDING: &str = " feedback.txt";

const MOST_MISTAKES: usize = 8;
/// Of the others who have the same file, a note names so many.
const MOST_TWINS: usize = 5;
/// In bytes. Most file systems take 255.
const LONGEST_NAME: usize = 200;

/// What to call each student. Namesakes are told apart by their id, or else by where their work is.
pub fn names(class: &[Graded]) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for graded in class {
        *counts.entry(graded.student.name.to_lowercase()).or_default() += 1;
    }
    let name = |Graded { student, .. }: &Graded| {
        let place = student.path.to_string_lossy();
        let key = if student.id.is_empty() { &*place } else { &student.id };
        let is_plain = key.is_empty() || counts[&student.name.to_lowercase()] == 1;
        if is_plain { student.name.clone() } else { format!("{} ({key})", student.name) }
    };
    class.iter().map(name).collect()
}

/// The students who have the same file as another, in groups. A team that handed in one file is none.
fn identical(class: &[Graded]) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, graded) in class.iter().enumerate() {
        if let Some(digest) = graded.marks().and_then(|marks| marks.digest.as_deref()) {
            groups.entry(digest).or_default().push(index);
        }
    }
    let place = |index: &usize| class[*index].student.path.as_path();
    let has_copies =
        |group: &Vec<usize>| group.iter().map(place).collect::<BTreeSet<&Path>>().len() > 1;
    let mut groups: Vec<_> = groups.into_values().filter(has_copies).collect();
    groups.sort();
    groups
}

/// For each student, all that a teacher should know, on one line.
pub fn notes(class: &[Graded]) -> Vec<String> {
    let names = names(class);
    let mut twins = vec![String::new(); class.len()];
    for group in identical(class) {
        for &own in &group {
            let others = group.iter().filter(|&&other| other != own).take(MOST_TWINS);
            let others: Vec<&str> = others.map(|&other| names[other].as_str()).collect();
            let more = match group.len() - 1 - others.len() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            twins[own] = format!("Identical to the file of {}{more}.", others.join("; "));
        }
    }
    let note = |(graded, twins): (&Graded, String)| {
        let mut parts = vec![graded.note(), &graded.student.remark, &twins];
        parts.retain(|part| !part.is_empty());
        printable(&parts.join(" "))
    };
    class.iter().zip(twins).map(note).collect()
}

/// The name, score and note of each student whom the marking reached.
pub fn rows(class: &[Graded]) -> Vec<[String; 3]> {
    let all = class.iter().zip(names(class)).zip(notes(class));
    let row = |((graded, name), note): ((&Graded, String), String)| {
        let note = if graded.student.is_late { format!("Late. {note}") } else { note };
        [printable(&name), graded.score_in_words(), note.trim_end().into()]
    };
    all.filter(|((graded, _), _)| graded.was_reached()).map(row).collect()
}

/// The table of grades, a line for each row.
pub fn csv_rows(course: &Course, class: &[Graded]) -> Vec<String> {
    // The test `loading` is shown first, and has the last column.
    let mut tests: Vec<&str> = course.tests.iter().map(|test| test.key).collect();
    tests.rotate_left(1);
    let columns = tests.join(",");
    let mut rows =
        vec![format!("submission,score,max_score,{columns},note,student,status,id,late")];
    let text = |text: &str| csv_cell(&printable(text));
    for (graded, note) in class.iter().zip(notes(class)) {
        let student = &graded.student;
        let mut cells = vec![text(&student.path.to_string_lossy())];
        match graded.marks() {
            Some(Marks { results, .. }) => {
                cells.extend([results.score.to_string(), results.max_score().to_string()]);
                cells.extend(tests.iter().map(|key| test_cell(results, key)));
            }
            None => cells.extend(vec![String::new(); 2 + tests.len()]),
        }
        let late = if student.is_late { "yes" } else { "" };
        cells.extend([&note, &student.name, graded.status(), &student.id, late].map(text));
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

/// A line with the counts and the mean score, and then one for each thing to look at.
pub fn summary(class: &[Graded]) -> Vec<String> {
    let count = |test: fn(&Graded) -> bool| class.iter().filter(|graded| test(graded)).count();
    let handed_in = count(|graded| !graded.is_missing());
    let reached = count(|graded| graded.was_reached() && !graded.is_missing());
    let marked: Vec<&Marks> = class.iter().filter_map(Graded::marks).collect();
    let mut words = String::new();
    if reached < handed_in {
        words += &format!("Stopped after {reached} of {handed_in}. ");
    }
    words +=
        &format!("{} of {} passed.", count(Graded::passed), counted(reached as u64, "submission"));
    if marked.len() < reached {
        words += &format!(" {} could not be marked.", reached - marked.len());
    }
    if !marked.is_empty() {
        let total: f64 = marked.iter().map(|marks| marks.results.score).sum();
        words += &format!(" The mean score is {:.1}.", total / marked.len() as f64);
    }

    let mut lines = vec![words];
    lines.extend(test_not_run(class).map(|test| format!("{}: {}", test.name, test.output)));
    let those =
        |test: fn(&Graded) -> bool| (0..class.len()).filter(|&it| test(&class[it])).collect();
    let mut lists =
        vec![("Missing", those(Graded::is_missing)), ("Late", those(|it| it.student.is_late))];
    lists.extend(identical(class).into_iter().map(|group| ("Identical files", group)));
    let names = names(class);
    for (what, students) in lists.into_iter().filter(|(_, students)| !students.is_empty()) {
        let students: Vec<&str> = students.into_iter().map(|index| names[index].as_str()).collect();
        lines.push(printable(&format!("{what}: {}.", students.join("; "))));
    }
    lines
}

/// A test that this machine could not run. One that the course has switched off still has its points, of 0.
pub(crate) fn test_not_run(class: &[Graded]) -> Option<&Test> {
    let mut tests = class.iter().filter_map(Graded::marks).flat_map(|marks| &marks.results.tests);
    tests.find(|test| test.status.is_none() && test.max_score.is_none())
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

/// The name and text of a file of feedback, for each student whose work was reached.
pub fn feedback_files(class: &[Graded]) -> Vec<(String, String)> {
    let mut taken = BTreeSet::new();
    let mut files = Vec::new();
    for (graded, student) in class.iter().zip(names(class)) {
        // Every system must take the name, and no other student have it.
        let safe = |c: char| if is_unprintable(c) || r#"/\:*?"<>|."#.contains(c) { '_' } else { c };
        let mut stem: String = student.trim().chars().map(safe).collect();
        stem.truncate(stem.floor_char_boundary(LONGEST_NAME));
        let mut name = format!("{stem}{FEEDBACK_ENDING}");
        for namesake in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem} ({namesake}){FEEDBACK_ENDING}");
        }
        if graded.was_reached() && !graded.is_missing() {
            files.push((name, format!("{}\n\n{}", printable(&student), graded.feedback())));
        }
    }
    files
}

//! Finds each student's row in a gradebook. It never guesses between two.

use std::collections::BTreeMap;

use super::platforms::Shape;
use super::sheet::{Row, Sheet};
use crate::class::{Student, gradescope};

/// Besides its `id`, these columns tell a student whose download came from somewhere else.
const OTHER_IDS: [&str; 7] =
    ["SIS User ID", "SIS Login ID", "Username", "Student ID", "OrgDefinedId", "ID number", "Email"];

/// For each student, the rows that may be theirs.
pub(super) fn rows_of(sheet: &Sheet, shape: &Shape, students: &[&Student]) -> Vec<Vec<usize>> {
    let mut by_id = Index::default();
    // The other ids, mail addresses, and names as they are written.
    let mut by_key = Index::default();
    let mut by_name = Index::default();
    let other_ids: Vec<usize> = OTHER_IDS.iter().filter_map(|it| sheet.column(&[it])).collect();
    for (number, row) in sheet.rows.iter().enumerate().filter(|(_, row)| is_student(shape, row)) {
        by_id.add(&shape.id_in(row), number);
        by_key.add(&name_in(shape, row), number);
        by_name.add(&in_any_order(&name_in(shape, row)), number);
        for (column, cell) in row.iter().enumerate() {
            if other_ids.contains(&column) || cell.text.contains('@') {
                // Brightspace puts # before an id.
                by_key.add(cell.text.trim_start_matches('#'), number);
            }
        }
    }

    let rows = |student: &&Student| {
        if student.platform == shape.platform && shape.id.is_some() {
            return by_id.get(&student.id);
        }
        // The other platforms' ids mean nothing outside them. A folder may be named by an id.
        let id = if student.platform == gradescope::NAME { &student.id } else { "" };
        let by_keys = [id, &student.mail, &student.name].map(|key| by_key.get(key));
        let named = by_name.get(&in_any_order(&student.name));
        match by_keys.into_iter().find(|rows| !rows.is_empty()) {
            Some(rows) => rows,
            None if student.platform.is_empty() && named.is_empty() => by_id.get(&student.name),
            None => named,
        }
    };
    students.iter().map(rows).collect()
}

/// Canvas has rows for the columns' points and settings, with no id.
pub(super) fn is_student(shape: &Shape, row: &Row) -> bool {
    shape.id.is_none_or(|id| !row[id].text.is_empty())
}

pub(super) fn name_in(shape: &Shape, row: &Row) -> String {
    let parts: Vec<&str> = shape.names.iter().map(|&column| row[column].text.as_str()).collect();
    if parts.is_empty() { row[0].text.clone() } else { parts.join(" ") }
}

/// The same for `Sample, Robin` as for `robin_sample`.
fn in_any_order(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let mut words: Vec<&str> = name.split([' ', ',', '_', '-', '.']).collect();
    words.retain(|word| !word.is_empty());
    words.sort_unstable();
    words.join(" ")
}

/// The rows that have each key, in any letter case. No row has the empty key.
#[derive(Default)]
struct Index(BTreeMap<String, Vec<usize>>);

impl Index {
    fn add(&mut self, key: &str, row: usize) {
        let rows = self.0.entry(key.to_lowercase()).or_default();
        if !key.is_empty() && rows.last() != Some(&row) {
            rows.push(row);
        }
    }

    fn get(&self, key: &str) -> Vec<usize> {
        self.0.get(&key.to_lowercase()).cloned().unwrap_or_default()
    }
}

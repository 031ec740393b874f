//! Which columns of each platform's export tell a student, and which can take marks.
//! `docs/classes.md` tells where each shape is known from.

use super::sheet::{Row, Sheet};
use crate::class::platforms::{BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, numbers, regex};

pub(super) struct Shape {
    pub platform: &'static str,
    /// The column with the number or user name that the platform's downloads have too.
    pub id: Option<usize>,
    /// The columns that make up a student's name.
    pub names: Vec<usize>,
    /// The column that says whether work is late.
    pub status: Option<usize>,
    pub columns: Vec<Column>,
}

/// A column that can take marks.
pub(super) struct Column {
    pub index: usize,
    /// Its heading, less what the platform adds.
    pub title: String,
    /// Its points, as the export spells them. They may be empty.
    pub points: String,
}

impl Shape {
    pub(super) fn of(sheet: &Sheet) -> Option<Self> {
        [canvas, blackboard, brightspace, moodle].into_iter().find_map(|shape| shape(sheet))
    }

    /// The row's `id`, as a download has it. Moodle puts a word for "Participant" before the number.
    pub(super) fn id_in(&self, row: &Row) -> String {
        let text = self.id.map_or("", |id| &row[id].text);
        match numbers(text).last() {
            Some(number) if self.platform == MOODLE => number.to_string(),
            _ => text.into(),
        }
    }
}

/// The columns whose headings fit a pattern, which has the group `title`, and may have `points`.
fn columns(sheet: &Sheet, pattern: &str) -> Vec<Column> {
    let pattern = regex(pattern);
    let column = |index: usize| {
        let found = pattern.captures(&sheet.headings[index].text)?;
        let points = found.name("points").map_or("", |points| points.as_str());
        Some(Column { index, title: found["title"].into(), points: points.into() })
    };
    (0..sheet.headings.len()).filter_map(column).collect()
}

/// `Student,ID,…,Section,PA1 (881)`. The row `Points Possible` has no `ID`.
fn canvas(sheet: &Sheet) -> Option<Shape> {
    let id = sheet.column(&["ID"])?;
    sheet.column(&["Section"]).and(sheet.column(&["Student", "LastName"]))?;
    let has_points = |row: &&Row| row.iter().any(|cell| cell.number().is_some());
    let no_students =
        sheet.rows.iter().filter(|row| row.get(id).is_some_and(|it| it.text.is_empty()));
    let points = no_students.into_iter().find(has_points);
    let mut columns = columns(sheet, r"^(?<title>.*?) *\(\d+\)$");
    for column in &mut columns {
        let cell = points.and_then(|row| row.get(column.index));
        column.points = cell.map_or(String::new(), |cell| cell.text.clone());
    }
    columns.retain(|column| !column.points.contains("read only"));
    Some(Shape { platform: CANVAS, id: Some(id), names: (0..id).collect(), status: None, columns })
}

/// `Last Name,First Name,Username,…,PA1 [Total Pts: 20 Score] |2730988`, in the site's language.
/// A total's points are "up to" a number, and it takes no marks.
fn blackboard(sheet: &Sheet) -> Option<Shape> {
    let pattern = r"^(?<title>.*?) *(?:\[[^\]:]*: *(?<points>[\d.,]+)[^\]]*\])? *\| *\d+$";
    let mut columns = columns(sheet, pattern);
    let first = columns.first()?.index;
    columns.retain(|column| !regex(r"\[[^\]]*:[^\]]*\]$").is_match(&column.title));
    // Blackboard writes no zeros at the end of its decimals, so 1,000 is a thousand.
    for column in &mut columns {
        column.points = regex(r"[.,](\d\d0)$").replace(&column.points, "$1").into();
    }
    let id = sheet.column(&["Username"]).or((first > 2).then_some(2))?;
    let names = (0..id.min(2)).collect();
    Some(Shape { platform: BLACKBOARD, id: Some(id), names, status: None, columns })
}

/// `OrgDefinedId,…,PA1 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator`. Its ids are not a download's.
fn brightspace(sheet: &Sheet) -> Option<Shape> {
    sheet.column(&["End-of-Line Indicator"])?;
    let pattern = r"(?i)^(?<title>.*?) Points Grade(?: <.*?MaxPoints:(?<points>[\d.,]+).*)?$";
    let names = ["First Name", "Last Name"].iter().filter_map(|it| sheet.column(&[it])).collect();
    let columns = columns(sheet, pattern);
    Some(Shape { platform: BRIGHTSPACE, id: None, names, status: None, columns })
}

/// `Identifier,Full name,…,Status,Grade,Maximum Grade,…`. The headings are in the teacher's language, so
/// the cells tell: `Participant 17` first, and the grade just before the points that all rows share.
fn moodle(sheet: &Sheet) -> Option<Shape> {
    let identifier = regex(r"^\D+\d+$");
    let all = |test: &dyn Fn(&Row) -> bool| sheet.rows.iter().all(test);
    let first = sheet.rows.first().filter(|_| sheet.uneven_line().is_none())?;
    let has_marks = |index: &usize| {
        let points = &first[index + 1];
        let is_mark = |row: &Row| row[*index].text.is_empty() || row[*index].number().is_some();
        points.number().is_some() && all(&|row| is_mark(row) && row[index + 1].text == points.text)
    };
    // Three columns at least follow the grade: its points, whether it can be changed, and when it was.
    let index = (2..first.len().saturating_sub(3)).rev().find(has_marks)?;
    let title = sheet.headings[index].text.clone();
    let columns = vec![Column { index, title, points: first[index + 1].text.clone() }];
    // Under blind marking there are no names, and the status comes next.
    let status = sheet.column(&["Status"]);
    let names = if index > 2 && status != Some(1) { vec![1] } else { vec![0] };
    let shape = Shape { platform: MOODLE, id: Some(0), names, status, columns };
    all(&|row| identifier.is_match(&row[0].text)).then_some(shape)
}

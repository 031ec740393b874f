//! Fills in one column of a gradebook that a platform has exported.

mod matching;
mod platforms;
mod sheet;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use ladders::shared::{counted, joined, printable, quoted_path};

use self::matching::{is_student, name_in};
use self::platforms::{Column, Shape};
use self::sheet::{MOST_BYTES, Sheet, number};
use crate::class::Student;
use crate::{Course, Error, Graded, Outcome, report};

/// Blackboard's sign for work that waits. It is no mark.
const WAITING: &str = "Needs Grading";

/// An export whose shape is known.
pub struct Gradebook {
    /// In quotes.
    file: String,
    sheet: Sheet,
    shape: Shape,
}

/// A gradebook with the column to fill, and each student's place in it.
pub struct Plan<'a> {
    book: &'a Gradebook,
    column: &'a Column,
    /// For each student, the rows that may be theirs.
    rows: Vec<Vec<usize>>,
    /// For each row, how many students it may be for.
    claims: Vec<usize>,
}

/// The copy to upload, and what a teacher should know of it.
pub struct Upload {
    /// The file.
    pub bytes: Vec<u8>,
    /// What was filled in, what was replaced, and what was left alone, a sentence to a line.
    pub lines: Vec<String>,
    /// Whether every mark found its cell.
    pub is_complete: bool,
}

impl Gradebook {
    /// Reads an export.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let most = MOST_BYTES as u64 + 1;
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(
            |cause| {
                let cause = format!("cannot read {}: {cause}", quoted_path(path));
                Error::new(cause, "name the gradebook that the platform exported")
            },
        )?;
        Self::parse(&path.to_string_lossy(), &bytes)
    }

    pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let file = quoted_path(name);
        let sheet = Sheet::read(name, bytes)?;
        if let Some(line) = sheet.uneven_line() {
            let cause =
                format!("{file}, line {line}: this row does not have one cell for each heading");
            return Err(Error::new(
                cause,
                "export the gradebook again, and give that file as it is",
            ));
        }
        let Some(shape) = Shape::of(&sheet) else {
            return Err(Error::new(
                format!("{file} is no gradebook from Canvas, Moodle, Blackboard or Brightspace"),
                "export it as CSV; from Moodle, take the assignment's offline grading worksheet, marked in points",
            ));
        };
        if shape.columns.is_empty() {
            let cause = format!("{file} has no column that takes marks");
            let cure = format!("make the assignment in {}, and export again", shape.platform);
            return Err(Error::new(cause, cure));
        }
        Ok(Self { file, sheet, shape })
    }

    /// The headings of the columns that can take marks.
    pub(crate) fn headings(&self) -> Vec<&str> {
        self.shape.columns.iter().map(|column| self.heading(column)).collect()
    }

    fn heading(&self, column: &Column) -> &str {
        &self.sheet.headings[column.index].text
    }

    /// A whole heading or title goes before a start of one, so that `PA1` is not also `PA10`.
    fn column(&self, wanted: Option<&str>) -> Result<&Column, Error> {
        let title = wanted.unwrap_or_default().trim().to_lowercase();
        let heading = |column: &Column| self.heading(column).to_lowercase();
        let all = || self.shape.columns.iter();
        let mut fitting: Vec<&Column> =
            all().filter(|it| heading(it) == title || it.title.to_lowercase() == title).collect();
        if fitting.is_empty() {
            fitting = all().filter(|column| heading(column).starts_with(&title)).collect();
        }
        let (count, file) = (fitting.len(), &self.file);
        let cause = match (&fitting[..], wanted.map(quoted_path)) {
            ([only], _) => return Ok(only),
            ([], Some(title)) => format!("{file} has no column for marks that begins with {title}"),
            (_, Some(title)) => format!("{count} columns of {file} fit {title}"),
            (_, None) => format!("{file} has {count} columns for marks"),
        };
        let choices = if fitting.is_empty() { all().collect() } else { fitting };
        let choices = choices.into_iter().map(|column| quoted_path(self.heading(column)));
        Err(Error::new(cause, format!("name one of these (--column): {}", joined(choices, ", "))))
    }

    /// Finds the column, and the students' rows. It needs no marks, so that bad input is refused before the work.
    pub fn plan(&self, title: Option<&str>, students: &[&Student]) -> Result<Plan<'_>, Error> {
        let column = self.column(title)?;
        let rows = self.rows_of(students)?;
        let mut claims = vec![0; self.sheet.rows.len()];
        rows.iter().flatten().for_each(|&row| claims[row] += 1);
        Ok(Plan { book: self, column, rows, claims })
    }

    /// For each student, the rows that may be theirs. It fails if this is not their class's gradebook.
    pub(crate) fn rows_of(&self, students: &[&Student]) -> Result<Vec<Vec<usize>>, Error> {
        let rows = matching::rows_of(&self.sheet, &self.shape, students);
        // Either may be one section of the other. Another class may share a few students.
        let enrolled = self.sheet.rows.iter().filter(|row| is_student(&self.shape, row)).count();
        let found = rows.iter().filter(|rows| !rows.is_empty()).count();
        if 2 * found >= enrolled.max(1).min(students.len()) {
            return Ok(rows);
        }
        let all = counted(students.len() as u64, "student");
        let cause = format!("{} has {found} of the {all} who handed work in", self.file);
        let has_ids = |it: &&Student| it.platform == self.shape.platform && it.id.is_empty();
        let cure = if self.shape.names.is_empty() {
            "export it again with first and last names, since a download has no other key"
        } else if students.iter().any(has_ids) {
            "download the work again once it is no longer anonymous"
        } else {
            "it may be another class's: export the gradebook of this one"
        };
        Err(Error::new(cause, cure))
    }
}

impl Plan<'_> {
    /// The one row of a student, if it can be nobody else's.
    fn row_of(&self, student: usize) -> Option<usize> {
        match self.rows.get(student)?[..] {
            [row] if self.claims[row] == 1 => Some(row),
            _ => None,
        }
    }

    /// Adds what only the gradebook knows: who handed nothing in, and on Moodle who was late.
    pub fn complete(&self, class: &mut Vec<Graded>) {
        let Gradebook { sheet, shape, .. } = self.book;
        for (index, graded) in class.iter_mut().enumerate() {
            if let Some((row, status)) = self.row_of(index).zip(shape.status) {
                graded.student.is_late |=
                    sheet.rows[row][status].text.split(" - ").any(|part| part.ends_with(" late"));
            }
        }
        for (row, &claims) in sheet.rows.iter().zip(&self.claims) {
            if claims == 0 && is_student(shape, row) {
                let (name, id) = (name_in(shape, row), shape.id_in(row));
                let student = Student { name, id, ..Student::default() };
                class.push(Graded { student, outcome: Outcome::Missing });
            }
        }
    }

    /// The copy with the marks in it. The class is that of the plan, in the same order.
    pub fn fill(&self, course: &Course, class: &[Graded]) -> Result<Upload, Error> {
        refuse_part_marks(course, class)?;
        let points = number(&self.column.points).filter(|&points| points > 0.0);
        let mut cells = Vec::new();
        let mut changes = Vec::new();
        let (mut unknown, mut in_doubt, mut unmarked) = (Vec::new(), Vec::new(), Vec::new());
        let (mut placed, mut most) = (0, 0.0);
        for (index, (graded, name)) in class.iter().zip(report::names(class)).enumerate() {
            let name = printable(&name);
            match (graded.marks(), self.row_of(index)) {
                _ if graded.is_missing() => {}
                (_, None) if self.rows[index].is_empty() => unknown.push(name),
                (_, None) => in_doubt.push(name),
                (None, Some(_)) => unmarked.push(name),
                (Some(marks), Some(row)) => {
                    most = marks.results.max_score();
                    let scale = points.filter(|_| most > 0.0).map_or(1.0, |points| points / most);
                    let mark = (marks.results.score * scale * 100.0).round() / 100.0;
                    let cell = &self.book.sheet.rows[row][self.column.index];
                    placed += 1;
                    if cell.number() == Some(mark) {
                        continue;
                    }
                    if !["", WAITING].contains(&cell.text.as_str()) {
                        changes
                            .push(format!("Changed {name}: {} to {mark}.", printable(&cell.text)));
                    }
                    cells.push((row, cell, self.spelt(mark)));
                }
            }
        }

        let heading = quoted_path(self.book.heading(self.column));
        let scaling = match points {
            Some(points) if points != most => format!("scaled from {most} to its {points} points"),
            Some(points) => format!("out of its {points} points"),
            None => format!("out of {most}, since the export states no points for it"),
        };
        let mut lines = vec![format!("{heading} has {}, {scaling}.", counted(placed, "mark"))];
        lines.extend(changes);
        let is_complete = unknown.is_empty() && in_doubt.is_empty();
        for (names, why) in [
            (unknown, "Not in the gradebook"),
            (in_doubt, "Left alone, since they cannot be told from another student"),
            (unmarked, "Left alone, since they were not marked"),
        ] {
            lines.extend((!names.is_empty()).then(|| format!("{why}: {}.", names.join("; "))));
        }
        cells.sort_by_key(|&(row, ..)| row);
        let cells: Vec<_> = cells.into_iter().map(|(_, cell, mark)| (cell, mark)).collect();
        Ok(Upload { bytes: self.book.sheet.filled(&cells), lines, is_complete })
    }

    /// With the decimal sign that the column's points have.
    fn spelt(&self, mark: f64) -> String {
        let points = &self.column.points;
        let has_comma = points.rfind(',') > points.rfind('.');
        if has_comma { mark.to_string().replace('.', ",") } else { mark.to_string() }
    }
}

/// A gradebook cannot say that a mark leaves out a test, or that the marking was stopped.
fn refuse_part_marks(course: &Course, class: &[Graded]) -> Result<(), Error> {
    let cause = "the gradebook was not filled in, since";
    if !class.iter().all(Graded::was_reached) {
        return Err(Error::new(format!("{cause} the marking was stopped"), "mark the whole class"));
    }
    // A course that chooses no rules for ruff has asked for that.
    match report::test_not_run(class).filter(|_| !course.ruff.is_empty()) {
        Some(test) => Err(Error::new(
            format!("{cause} the test \"{}\" was not run", test.name),
            "run `pip install ruff`, or give that test 0 points in the settings",
        )),
        None => Ok(()),
    }
}

//! What the course's page asks: JSON in, and JSON out.

use std::collections::BTreeMap;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::shared::quoted_path;
use ladders::{Diagnostic, Preset, Severity, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::assignment::{PROGRAM, Reader, assignment};
use crate::class::{Found, Student};
use crate::course::{Construct, Course};
use crate::gradebook::Gradebook;
use crate::turns::{Call, on_its_board};
use crate::{Error, Graded, Outcome, class, kit, report};

#[derive(Deserialize)]
struct Request {
    /// The text of the settings file.
    settings: String,
    /// The board file that it names, if it does.
    board: Option<File>,
    #[serde(flatten)]
    wanted: Wanted,
}

#[derive(Deserialize)]
#[serde(tag = "wanted", rename_all = "snake_case")]
enum Wanted {
    /// What files say, in whichever encoding.
    Texts {
        files: Vec<File>,
    },
    /// All that a form needs to show.
    Settings,
    Checker {
        is_for_student: bool,
    },
    /// The handout and the starter, for the student's view.
    Lesson,
    Handout,
    Starter,
    SelfCheck,
    Bundle,
    Class {
        files: Vec<File>,
        students_at: Option<usize>,
    },
    /// The columns of a gradebook that can take marks, unless it is not that of the students.
    Columns {
        gradebook: File,
        students: Vec<Student>,
    },
    Report {
        class: Vec<Answered>,
        gradebook: Option<File>,
        column: Option<String>,
    },
    Trace {
        call: Call,
    },
}

#[derive(Deserialize)]
struct File {
    name: String,
    base64: String,
}

/// A student, and the checker's answer on their work, unless the marking was stopped before it.
#[derive(Deserialize)]
struct Answered {
    student: Student,
    is_missing: bool,
    answer: Option<Value>,
}

impl Answered {
    fn graded(self) -> Result<Graded, Error> {
        let outcome = match self.answer {
            Some(answer) => Outcome::read(answer).map_err(damaged)?,
            None if self.is_missing => Outcome::Missing,
            None => Outcome::NotReached,
        };
        Ok(Graded { student: self.student, outcome })
    }
}

/// Answers one question.
pub fn answer(question: Value) -> Result<Value, Error> {
    let Request { settings, board, wanted } = serde_json::from_value(question).map_err(damaged)?;
    let board = board.map(File::decoded).transpose()?;
    let course = Course::parse("the settings", &settings, &|name| match &board {
        Some((its_name, bytes)) if name.ends_with(its_name) => {
            Ok(Source::read(name, Cursor::new(bytes))?)
        }
        _ => Err(Error::new(
            format!("the board file {} is missing", quoted_path(name)),
            "open it together with the settings",
        )),
    })?;
    Ok(match wanted {
        Wanted::Texts { files } => {
            let text = |file: File| {
                let (name, bytes) = file.decoded()?;
                // The board beside the settings may be a workbook, which is no text.
                Ok(match ladders::shared::decode(&name, &bytes) {
                    Ok(text) => json!({"text": text, "faults": []}),
                    Err(error) => json!({"text": "", "faults": as_faults(error.diagnostics())}),
                })
            };
            json!({"texts": files.into_iter().map(text).collect::<Result<Value, Error>>()?})
        }
        Wanted::Settings => described(&course),
        Wanted::Checker { is_for_student } => {
            let reader = if is_for_student { Reader::Student } else { Reader::Teacher };
            let files: BTreeMap<_, _> = PROGRAM.iter().copied().collect();
            json!({"files": files, "assignment": assignment(&course, reader).to_string()})
        }
        Wanted::Lesson => {
            json!({"handout": kit::handout_body(&course), "starter": kit::starter(&course)})
        }
        Wanted::Handout => file("handout.html", kit::handout_html(&course).as_bytes()),
        Wanted::Starter => file(&course.file, kit::starter(&course).as_bytes()),
        Wanted::SelfCheck => {
            let name = if course.file.eq_ignore_ascii_case("check.py") {
                "self_check.py"
            } else {
                "check.py"
            };
            file(name, kit::self_check(&course).as_bytes())
        }
        Wanted::Bundle => file("autograder.zip", &kit::bundle(&course)),
        Wanted::Class { files, students_at } => {
            let files: Vec<_> = files.into_iter().map(File::decoded).collect::<Result<_, _>>()?;
            found(class::among_files(&course, &files, students_at)?)
        }
        Wanted::Columns { gradebook, students } => {
            let gradebook = gradebook.into_gradebook()?;
            gradebook.rows_of(&Vec::from_iter(&students))?;
            json!({"columns": gradebook.headings()})
        }
        Wanted::Report { class, gradebook, column } => {
            let class = class.into_iter().map(Answered::graded).collect::<Result<_, _>>()?;
            reported(&course, class, gradebook, column.as_deref())?
        }
        Wanted::Trace { call } => on_its_board(&course, &call)?,
    })
}

fn file(name: &str, bytes: &[u8]) -> Value {
    json!({"name": name, "base64": BASE64_STANDARD.encode(bytes)})
}

fn found(found: Found) -> Value {
    match found {
        Found::Doubt(doubt) => json!({"class": [], "reading": [], "doubt": doubt}),
        Found::Class(class) => {
            let row = |one: &class::Submission| json!({"student": one.student, "handed_in": one.question()});
            let reading = [vec![class.layout()], class.left_out()].concat();
            json!({"class": class.submissions.iter().map(row).collect::<Value>(), "reading": reading})
        }
    }
}

fn reported(
    course: &Course,
    mut class: Vec<Graded>,
    gradebook: Option<File>,
    column: Option<&str>,
) -> Result<Value, Error> {
    let mut upload = Value::Null;
    if let Some(export) = gradebook {
        let name = format!("upload-{}", export.name);
        let gradebook = export.into_gradebook()?;
        let plan = gradebook.plan(column, &Vec::from_iter(class.iter().map(|it| &it.student)))?;
        plan.complete(&mut class);
        let filled = plan.fill(course, &class)?;
        upload = json!({"file": file(&name, &filled.bytes), "lines": filled.lines});
    }
    Ok(json!({
        "rows": report::rows(&class),
        "summary": report::summary(&class),
        "mistakes": report::commonest_mistakes(&class),
        "grades": file("grades.csv", report::csv_file(course, &class).as_bytes()),
        "feedback": file("feedback.zip", &kit::zip(&report::feedback_files(&class))),
        "upload": upload,
    }))
}

fn as_faults(diagnostics: &[Diagnostic]) -> Value {
    let fault = |it: &Diagnostic| {
        let place = it.place.as_ref().map(ToString::to_string);
        let is_error = it.severity == Severity::Error;
        json!({"is_error": is_error, "message": it.message, "cure": it.cure, "place": place})
    };
    diagnostics.iter().map(fault).collect()
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this link is damaged: {cause}"), "ask for it again, and copy all of it")
}

impl File {
    fn into_gradebook(self) -> Result<Gradebook, Error> {
        let (name, bytes) = self.decoded()?;
        Gradebook::parse(&name, &bytes)
    }

    fn decoded(self) -> Result<(String, Vec<u8>), Error> {
        Ok((self.name, BASE64_STANDARD.decode(self.base64).map_err(damaged)?))
    }
}

/// Every setting, with its default filled in, and the choices that there are.
fn described(course: &Course) -> Value {
    let kind = course.exercise.terms().kind;
    let overshoot = course.exercise.overshoot();
    let construct = |one: Construct| {
        let is_banned = course.bans.constructs.contains(&one);
        json!({"key": one, "words": one.spelling().0, "is_banned": is_banned})
    };
    json!({
        "warnings": as_faults(course.exercise.board_warnings()),
        "kind": kind,
        "file": course.file,
        "overshoot": overshoot,
        "python": format!("3.{}", course.python),
        "board": course.board,
        "presets": Preset::ALL.iter().map(|preset| preset.name).collect::<Value>(),
        "names": course.names,
        "tests": course.tests,
        "constructs": Construct::ALL.map(construct),
        "calls": course.bans.calls,
        "penalty": course.bans.penalty,
        "ruff": course.ruff,
        "seed": course.seed.to_string(),
        "seconds": course.seconds,
        "partial": course.is_partial,
        "hints": course.has_hints,
        "handout": course.handout,
    })
}

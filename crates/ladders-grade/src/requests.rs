//! What the course's page asks: JSON in, and JSON out.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::shared::{printable, quoted_path};
use ladders::{Diagnostic, Preset, Severity, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::assignment::{PROGRAM, Reader, assignment};
use crate::course::{Construct, Course};
use crate::trace::{FailedCall, trace};
use crate::{Error, Graded, Outcome, class, kit, report};

#[derive(Deserialize)]
struct Question {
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
    Handout,
    Starter,
    SelfCheck,
    Bundle,
    Class {
        files: Vec<File>,
    },
    Report {
        class: Vec<Answered>,
    },
    Trace {
        call: FailedCall,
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
    path: PathBuf,
    student: String,
    answer: Option<Value>,
}

impl Answered {
    fn graded(self) -> Result<Graded, Error> {
        let outcome =
            self.answer.map_or(Ok(Outcome::NotReached), Outcome::read).map_err(damaged)?;
        Ok(Graded { path: self.path, student: self.student, outcome })
    }
}

/// Answers one question.
pub fn answer(question: Value) -> Result<Value, Error> {
    let Question { settings, board, wanted } = serde_json::from_value(question).map_err(damaged)?;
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
    let file =
        |name: &str, bytes: &[u8]| json!({"name": name, "base64": BASE64_STANDARD.encode(bytes)});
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
        Wanted::Class { files } => {
            let files = files.into_iter().map(File::decoded).collect::<Result<_, _>>()?;
            let row = |one: &class::Submission| {
                let handed_in = one.question();
                json!({"path": one.path, "student": one.student, "handed_in": handed_in})
            };
            json!({"class": class::among_files(&course, files)?.iter().map(row).collect::<Value>()})
        }
        Wanted::Report { class } => {
            let class: Vec<Graded> =
                class.into_iter().map(Answered::graded).collect::<Result<_, _>>()?;
            let row =
                |one: &Graded| json!([printable(&one.student), one.score_in_words(), one.note()]);
            json!({
                "rows": class.iter().filter(|one| one.was_reached()).map(row).collect::<Value>(),
                "summary": report::summary(&class),
                "mistakes": report::commonest_mistakes(&class),
                "grades": file("grades.csv", report::csv_file(&course, &class).as_bytes()),
                "feedback": file("feedback.zip", &kit::zip(&report::feedback_files(&class))),
            })
        }
        Wanted::Trace { call } => trace(&course, &call)?,
    })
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
    })
}

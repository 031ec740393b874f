//! Gradescope's export has a numbered folder for each submission, and one file that names the students.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScanError};

use super::Student;
use super::tree::Entry;
use crate::Error;

pub(crate) const NAME: &str = "Gradescope";
pub(super) const METADATA: &str = "submission_metadata.yml";

/// For each folder's name, the student or the members of the group who handed it in.
pub(super) type Submitters = BTreeMap<String, Vec<Student>>;

pub(super) fn submitters(metadata: &Entry) -> Result<Submitters, Error> {
    let cause = match metadata {
        Entry::File(bytes) => match parse(&String::from_utf8_lossy(bytes)) {
            Ok(found) => return Ok(found),
            Err(cause) => cause.to_string(),
        },
        Entry::Unreadable(cause) => cause.clone(),
        _ => "it is no file".into(),
    };
    Err(Error::new(format!("{METADATA} cannot be read: {cause}"), "export the submissions again"))
}

/// Where the parser is, in one list or mapping.
enum Place {
    InList,
    BeforeKey,
    Under(String),
}

fn parse(metadata: &str) -> Result<Submitters, ScanError> {
    let mut found = Submitters::new();
    let mut path = Vec::new();
    for event in Parser::new_from_str(metadata) {
        let text = match event?.0 {
            Event::MappingStart(..) => {
                if let Some((folder, [])) = within_submitters(&path) {
                    found.entry(folder.into()).or_default().push(Student::default());
                }
                path.push(Place::BeforeKey);
                continue;
            }
            Event::SequenceStart(..) => {
                path.push(Place::InList);
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                path.pop();
                String::new()
            }
            // The parser spells a value that is left out as a tilde.
            Event::Scalar(text, ..) if text != "~" => text.into_owned(),
            _ => String::new(),
        };
        if let Some((folder, [Place::Under(key)])) = within_submitters(&path)
            && let Some(student) = found.get_mut(folder).and_then(|group| group.last_mut())
        {
            match key.as_str() {
                ":name" => student.name.clone_from(&text),
                ":sid" => student.id.clone_from(&text),
                ":email" => student.mail.clone_from(&text),
                _ => {}
            }
        }
        match path.last_mut() {
            Some(place @ Place::BeforeKey) => *place = Place::Under(text),
            Some(place @ Place::Under(_)) => *place = Place::BeforeKey,
            _ => {}
        }
    }
    for student in found.values_mut().flatten() {
        student.platform = NAME.into();
        if student.id.is_empty() {
            student.id.clone_from(&student.mail);
        }
    }
    Ok(found)
}

/// The submission in whose list of submitters the parser is, and the rest of its path.
fn within_submitters(path: &[Place]) -> Option<(&str, &[Place])> {
    match path {
        [Place::Under(folder), Place::Under(list), Place::InList, rest @ ..] => {
            (list == ":submitters").then_some((folder, rest))
        }
        _ => None,
    }
}

//! Tells whose work is whose in the downloads of Gradescope, Moodle, Blackboard and Canvas.
//! `docs/grading.md` has each layout, and where it is known from.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser};

use super::tree::Folder;
use crate::Error;

pub(super) const GRADESCOPE_NAMES: &str = "submission_metadata.yml";

/// One student's part of a download.
#[derive(Default)]
pub(super) struct Work {
    /// What the names of their files begin with.
    pub prefix: String,
    pub student: String,
    pub folder: Folder,
}

/// What a platform put in the name of a file or a folder.
struct Label<'a> {
    /// It differs from student to student.
    key: &'a str,
    student: String,
    /// Of several, only the last counts.
    attempt: &'a str,
    /// The student's own name for it.
    own_name: &'a str,
}

type Platform = fn(&str) -> Option<Label>;

/// The one that names this folder's files, if any does.
fn platform(folder: &Folder) -> Option<Platform> {
    let names = || folder.files.keys().chain(folder.folders.keys());
    let uses = |platform: Platform| names().filter_map(|name| platform(name)).count();
    if uses(moodle) > 0 {
        Some(moodle)
    } else if uses(blackboard) > 0 {
        Some(blackboard)
    } else {
        // A student's own file could look like Canvas's by chance, but most of theirs would not.
        (2 * uses(canvas) > names().count()).then_some(canvas)
    }
}

pub(super) fn is_labelled(name: &str) -> bool {
    moodle(name).or(blackboard(name)).or(canvas(name)).is_some()
}

pub(super) fn is_download(folder: &Folder) -> bool {
    folder.files.contains_key(GRADESCOPE_NAMES) || platform(folder).is_some()
}

/// Takes each student's work out of a download. What the platform did not name is left in it.
pub(super) fn take_work(download: &mut Folder) -> Result<Vec<Work>, Error> {
    if let Some(names) = download.files.remove(GRADESCOPE_NAMES) {
        if let Some(cause) = download.faults.get(GRADESCOPE_NAMES) {
            return Err(unreadable_names(cause));
        }
        return take_from_gradescope(download, &String::from_utf8_lossy(&names));
    }
    let Some(platform) = platform(download) else { return Ok(Vec::new()) };
    let mut names: Vec<String> =
        download.files.keys().chain(download.folders.keys()).cloned().collect();
    names.sort();
    let mut class: BTreeMap<&str, (&str, Work)> = BTreeMap::new();
    for name in &names {
        let Some(label) = platform(name) else { continue };
        let (attempt, work) = class.entry(label.key).or_default();
        if work.prefix.is_empty() || label.attempt > *attempt {
            *attempt = label.attempt;
            *work = Work {
                prefix: label.key.into(),
                student: label.student,
                folder: Folder::default(),
            };
        }
        if is_receipt(name) {
            let receipt = download.files.remove(name).unwrap_or_default();
            work.student =
                name_in_receipt(&String::from_utf8_lossy(&receipt)).unwrap_or(&work.student).into();
        } else {
            work.folder.take(download, name, label.own_name);
        }
    }
    Ok(class.into_values().map(|(_, work)| work).collect())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_17_assignsubmission_file`, and then `_chutes.py` unless it is a folder.
fn moodle(name: &str) -> Option<Label<'_>> {
    let (key, rest) = name.split_once("_assignsubmission_")?;
    let student =
        key.rsplit_once('_').filter(|(_, id)| is_number(id)).map_or(key, |(name, _)| name);
    let (kind, own_name) = rest.split_once('_').unwrap_or((rest, ""));
    Some(Label {
        key,
        student: student.into(),
        attempt: "",
        own_name: if own_name.is_empty() { kind } else { own_name },
    })
}

/// `Title_username_attempt_2026-09-30-14-05-59`, and then `_chutes.py`, or `.txt` for the receipt.
fn blackboard(name: &str) -> Option<Label<'_>> {
    let (key, rest) = name.split_once("_attempt_")?;
    let (attempt, rest) = rest.split_at_checked("2026-09-30-14-05-59".len())?;
    let username = key.rsplit('_').next()?;
    let label = Label {
        key,
        student: username.into(),
        attempt,
        own_name: rest.strip_prefix('_').unwrap_or(rest),
    };
    attempt.split('-').all(is_number).then_some(label)
}

pub(super) fn is_receipt(name: &str) -> bool {
    blackboard(name).is_some_and(|label| label.own_name == ".txt")
}

/// Its first line is `Name: Full Name (username)`, with the first word in the site's language.
fn name_in_receipt(receipt: &str) -> Option<&str> {
    let (_, rest) = receipt.lines().next()?.split_once(':')?;
    Some(rest.rsplit_once('(').map_or(rest, |(name, _)| name).trim())
}

/// `lastfirst_17_4242_chutes.py` or `lastfirst_17_text.html`. `_LATE` may follow the name, and
/// `anon_Ab3xY` take the place of name and number.
fn canvas(name: &str) -> Option<Label<'_>> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_anonymous = matches!(parts[..], ["anon", ..] | ["LATE", "anon", ..]);
    let id = match is_anonymous {
        true => parts.iter().position(|&part| part == "anon")? + 1,
        false => 1 + parts[1..].iter().position(|part| is_number(part))?,
    };
    let own_name = match parts.get(id + 1..)? {
        [file_id, _, ..] if is_number(file_id) => name.splitn(id + 3, '_').last()?,
        [page @ ("text.html" | "link.html")] => page,
        _ => return None,
    };
    let mut student = parts[..id + usize::from(is_anonymous)].to_vec();
    student.retain(|&part| part != "LATE");
    let key = &name[..parts[..=id].join("_").len()];
    Some(Label { key, student: student.join("_"), attempt: "", own_name })
}

fn unreadable_names(cause: impl std::fmt::Display) -> Error {
    Error::new(
        format!("{GRADESCOPE_NAMES} cannot be read: {cause}"),
        "export the submissions again",
    )
}

/// Each member of a group gets the group's work.
fn take_from_gradescope(download: &mut Folder, metadata: &str) -> Result<Vec<Work>, Error> {
    let submitters = submitters(metadata).map_err(unreadable_names)?;
    let mut class = Vec::new();
    for (prefix, students) in submitters {
        let folder = download.folders.remove(&prefix).unwrap_or_default();
        class.extend(students.into_iter().map(|student| Work {
            prefix: prefix.clone(),
            student,
            folder: folder.clone(),
        }));
    }
    Ok(class)
}

/// For each submission, the `:name` of each of its `:submitters`.
fn submitters(metadata: &str) -> Result<BTreeMap<String, Vec<String>>, saphyr_parser::ScanError> {
    enum Place {
        InList,
        BeforeKey,
        Under(String),
    }
    let mut found: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut path = Vec::new();
    for event in Parser::new_from_str(metadata) {
        let text = match event?.0 {
            Event::MappingStart(..) => {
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
            Event::Scalar(text, ..) => text.into_owned(),
            _ => String::new(),
        };
        if let [Place::Under(folder), Place::Under(list), Place::InList, Place::Under(key)] =
            &path[..]
            && list == ":submitters"
            && key == ":name"
        {
            found.entry(folder.clone()).or_default().push(text.clone());
        }
        match path.last_mut() {
            Some(place @ Place::BeforeKey) => *place = Place::Under(text),
            Some(place @ Place::Under(_)) => *place = Place::BeforeKey,
            _ => {}
        }
    }
    Ok(found)
}

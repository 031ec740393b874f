//! Tells a student's solution, and the files that we made ourselves, from other files.

use regex_lite::Regex;

use super::platforms::regex;
use super::tree::{Entry, Folder, is_archive};
use crate::assignment::{definition_pattern, file_pattern};
use crate::{Course, kit, report};

pub(super) struct Signs {
    /// The name that the course asks for.
    pub file: String,
    file_pattern: Regex,
    definition: Regex,
    starter: String,
}

impl Signs {
    pub(super) fn new(course: &Course) -> Self {
        Self {
            file: course.file.clone(),
            file_pattern: regex(&file_pattern(course)),
            definition: regex(&definition_pattern(course)),
            starter: kit::starter(course),
        }
    }

    /// Whether this is the course's file name, or that of a copy such as `chutes (1).py`.
    pub(super) fn has_courses_name(&self, name: &str) -> bool {
        self.file_pattern.is_match(&name.to_lowercase())
    }

    pub(super) fn defines_a_function(&self, code: &[u8]) -> bool {
        self.definition.is_match(&String::from_utf8_lossy(code))
    }

    pub(super) fn is_solution(&self, name: &str, code: &[u8]) -> bool {
        self.has_courses_name(name) || self.defines_a_function(code)
    }

    /// Whether there is a solution here, or an archive that could not be opened and may hold one.
    pub(super) fn may_hold_solution(&self, name: &str, entry: &Entry) -> bool {
        match entry {
            Entry::Folder(folder) => {
                folder.iter().any(|(name, it)| self.may_hold_solution(name, it))
            }
            _ => is_archive(name) || self.solutions(name, entry) > 0,
        }
    }

    /// How many files here have the course's name, or its first function. What cannot be read may be one.
    pub(super) fn solutions(&self, name: &str, entry: &Entry) -> usize {
        match entry {
            Entry::Folder(folder) => folder.iter().map(|(name, it)| self.solutions(name, it)).sum(),
            Entry::File(bytes) => usize::from(self.is_solution(name, bytes)),
            Entry::Unreadable(_) => 1,
            Entry::Link | Entry::Ignored(_) => 0,
        }
    }

    pub(super) fn is_starter(&self, name: &str, entry: &Entry) -> bool {
        name == self.file
            && matches!(entry, Entry::File(bytes) if *bytes == self.starter.as_bytes())
    }

    /// A teacher's kit may lie beside the class.
    pub(super) fn is_of_the_kit(&self, name: &str, entry: &Entry) -> bool {
        match entry {
            Entry::File(bytes) => kit::is_self_check(bytes),
            Entry::Folder(folder) => is_bundle(folder) && self.solutions(name, entry) == 0,
            _ => false,
        }
    }
}

fn is_bundle(folder: &Folder) -> bool {
    let checker = folder.get("autograder").and_then(Entry::as_folder);
    checker.is_some_and(|checker| checker.contains_key("assignment.json"))
}

/// A file of our feedback, or a folder that has some, and no code.
pub(super) fn is_feedback(name: &str, entry: &Entry) -> bool {
    match entry {
        Entry::Folder(folder) => {
            let has_some = folder.iter().any(|(name, it)| is_feedback(name, it));
            let has_more = |(name, it): (&String, &Entry)| match it {
                Entry::File(bytes) => !bytes.is_empty(),
                _ => !is_feedback(name, it),
            };
            has_some && !folder.iter().any(has_more)
        }
        _ => name.ends_with(report::FEEDBACK_ENDING),
    }
}

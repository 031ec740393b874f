//! Tells the students apart, among the files, folders and zips that were named.

mod platforms;
mod tree;

use std::fs;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::shared::quoted_path;
use regex_lite::Regex;
use serde_json::{Value, json};

use self::platforms::{is_download, is_labelled, take_work};
use self::tree::{Folder, Reader, has_ending, read_code};
use crate::assignment::file_pattern;
use crate::{Course, Error, kit, report};

/// What one student handed in.
pub struct Submission {
    /// Where it is. That may be within a zip.
    pub path: PathBuf,
    /// The name that their platform gives, or else that of their folder or file.
    pub student: String,
    handed_in: HandedIn,
}

enum HandedIn {
    /// It is checked whatever its name.
    File(String, Vec<u8>),
    /// The checker looks among these paths for the course's file.
    Folder(Vec<(String, Vec<u8>)>),
    /// Something that may be their work could not be read here, for this cause.
    Unreadable(PathBuf, String),
}

impl Submission {
    /// Whether it is one file that is written for the simulation exercise.
    pub fn is_a_simulation(&self) -> bool {
        let HandedIn::File(_, bytes) = &self.handed_in else { return false };
        String::from_utf8_lossy(bytes).contains("def play_game(")
    }

    /// As the checker takes it.
    pub(crate) fn question(&self) -> Value {
        let file = |name: &str, bytes: &[u8]| json!([name, BASE64_STANDARD.encode(bytes)]);
        match &self.handed_in {
            HandedIn::File(name, bytes) => json!({"file": file(name, bytes)}),
            HandedIn::Folder(files) => {
                json!({"folder": files.iter().map(|(name, bytes)| file(name, bytes)).collect::<Value>()})
            }
            HandedIn::Unreadable(path, cause) => {
                json!({"unreadable": format!("cannot read {}: {cause}", quoted_path(path))})
            }
        }
    }
}

/// Reads each student's work. The folder `skipped` is not searched.
pub fn find_submissions(
    course: &Course,
    named: &[PathBuf],
    skipped: Option<&Path>,
) -> Result<Vec<Submission>, Error> {
    let skipped = skipped.and_then(|path| path.canonicalize().ok());
    let mut reader = Reader::default();
    reader.skipped = skipped.as_deref();
    let mut class = Class::new(course);
    for path in named {
        let kind = fs::metadata(path).map_err(|cause| unreadable(path, &cause))?;
        let folder = if kind.is_dir() {
            reader.folder(path, 0)?
        } else if !kind.is_file() {
            let cure = "name a student's file, or a folder or zip of submissions";
            return Err(Error::new(
                format!("{} is not a file or a folder", quoted_path(path)),
                cure,
            ));
        } else if has_ending(&last_name(path), ".zip") {
            match fs::File::open(path) {
                Ok(file) => open_zip(&mut reader, path, file)?,
                Err(cause) => {
                    class.add_file(path, Err(cause.to_string()));
                    continue;
                }
            }
        } else {
            class.add_file(path, read_code(path).map_err(|cause| cause.to_string()));
            continue;
        };
        if named.len() > 1 {
            class.add_student_or_group(path, folder)?;
        } else {
            class.add_group(path, folder)?;
        }
    }
    Ok(class.found)
}

/// The same for files that were dropped on the page together.
pub(crate) fn among_files(
    course: &Course,
    files: Vec<(String, Vec<u8>)>,
) -> Result<Vec<Submission>, Error> {
    let mut reader = Reader::default();
    let mut class = Class::new(course);
    match &files[..] {
        [(name, bytes)] if has_ending(name, ".zip") => {
            let path = Path::new(name);
            class.add_group(path, open_zip(&mut reader, path, Cursor::new(bytes))?)?;
        }
        [(name, bytes)] => class.add_file(Path::new(name), Ok(bytes.clone())),
        _ => {
            let mut folder = Folder::default();
            for (name, bytes) in &files {
                if folder.files.contains_key(name) {
                    return Err(Error::new(
                        format!("two files are named {}", quoted_path(name)),
                        "zip their folders, and drop that",
                    ));
                }
                reader.add(&mut folder, name, Ok(&bytes[..]), 0)?;
            }
            class.add_group(Path::new(""), folder)?;
        }
    }
    Ok(class.found)
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    let cure = "name a student's file, or a folder or zip of submissions that you may read";
    Error::new(format!("cannot read {}: {cause}", quoted_path(path)), cure)
}

fn open_zip(reader: &mut Reader, path: &Path, file: impl Read + Seek) -> Result<Folder, Error> {
    reader.zip(file, 0)?.ok_or_else(|| {
        let cause = format!("{} is damaged, has a password, or is no zip", quoted_path(path));
        Error::new(cause, "download it again, or unzip it first")
    })
}

struct Class {
    /// The course's, in small letters.
    file: String,
    file_pattern: Regex,
    starter: String,
    /// How the `def` of one of the course's functions begins.
    definition: String,
    found: Vec<Submission>,
}

impl Class {
    fn new(course: &Course) -> Self {
        Self {
            file: course.file.to_lowercase(),
            file_pattern: Regex::new(&file_pattern(course)).expect("the name is escaped"),
            starter: kit::starter(course),
            definition: format!("def {}(", course.names[0].1),
            found: Vec::new(),
        }
    }

    /// A teacher's own kit may lie beside the class, and a student's self-check beside their work.
    fn drop_our_own(&self, group: &mut Folder) {
        group.folders.retain(|_, folder| !folder.files.contains_key("run_autograder"));
        group.folders.retain(|name, folder| !is_earlier_feedback(name, folder));
        // What has a student's name was handed in, even if by mistake.
        group.files.retain(|name, bytes| is_labelled(name) || !kit::is_self_check(bytes));
        let is_starter = |name: &str, bytes: &[u8]| {
            self.has_courses_name(name) && bytes == self.starter.as_bytes()
        };
        let mut others = group.files.iter().filter(|(name, bytes)| !is_starter(name, bytes));
        if others.any(|(name, _)| self.is_work(name)) || !self.folders_with_work(group).is_empty() {
            group.files.retain(|name, bytes| !is_starter(name, bytes));
        }
    }

    /// Each folder in a group is a student's or another group, and each loose file a student's.
    fn add_group(&mut self, path: &Path, mut group: Folder) -> Result<(), Error> {
        self.drop_our_own(&mut group);
        if !is_download(&group) && self.is_one_students(&group) {
            self.add_folder(path, last_name(path), group);
            return Ok(());
        }
        for work in take_work(&mut group)? {
            self.add_folder(&path.join(work.prefix), work.student, work.folder);
        }
        for (name, bytes) in group.files {
            if self.is_work(&name) {
                let contents = group.faults.remove(&name).map_or(Ok(bytes), Err);
                self.add_file(&path.join(name), contents);
            }
        }
        for (name, folder) in group.folders {
            self.add_student_or_group(&path.join(name), folder)?;
        }
        Ok(())
    }

    fn add_student_or_group(&mut self, path: &Path, folder: Folder) -> Result<(), Error> {
        if self.is_group(&folder) {
            return self.add_group(path, folder);
        }
        self.add_folder(path, last_name(path), folder);
        Ok(())
    }

    fn add_folder(&mut self, path: &Path, name: String, folder: Folder) {
        let student = name.strip_suffix(".zip").unwrap_or(&name).into();
        let handed_in = match folder.fault() {
            Some((inner, cause)) => HandedIn::Unreadable(path.join(inner), cause.into()),
            None => HandedIn::Folder(folder.into_files()),
        };
        self.found.push(Submission { path: path.into(), student, handed_in });
    }

    fn add_file(&mut self, path: &Path, contents: Result<Vec<u8>, String>) {
        let name = last_name(path);
        let student = match path.parent() {
            Some(folder) if name.to_lowercase() == self.file => last_name(folder),
            _ => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        };
        let handed_in = match contents {
            Ok(bytes) => HandedIn::File(name, bytes),
            Err(cause) => HandedIn::Unreadable(path.into(), cause),
        };
        self.found.push(Submission { path: path.into(), student, handed_in });
    }

    fn is_one_students(&self, folder: &Folder) -> bool {
        if folder.files.keys().any(|name| self.has_courses_name(name)) {
            // One more may be a draft.
            self.solutions(folder) <= 1
                && folder.files.keys().filter(|name| self.has_courses_name(name)).count() <= 2
                && self.folders_with_work(folder).is_empty()
        } else {
            folder.folders.is_empty()
                && folder.files.keys().filter(|name| self.is_work(name)).count() < 2
        }
    }

    /// How many files of other names have one of the course's functions.
    fn solutions(&self, folder: &Folder) -> usize {
        let others = folder
            .files
            .iter()
            .filter(|(name, _)| self.is_work(name) && !self.has_courses_name(name));
        others
            .filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains(&self.definition))
            .count()
    }

    /// One student's two drafts look the same, but a row too many is better than a student left out.
    fn is_group(&self, folder: &Folder) -> bool {
        let has_own_file = folder.files.keys().any(|name| self.has_courses_name(name));
        match self.folders_with_work(folder)[..] {
            _ if is_download(folder) || (!has_own_file && self.solutions(folder) > 1) => true,
            [] => false,
            [only] => self.is_group(only),
            _ => true,
        }
    }

    fn folders_with_work<'a>(&self, folder: &'a Folder) -> Vec<&'a Folder> {
        let has_work = |inner: &&Folder| {
            inner.files.keys().any(|name| self.is_work(name))
                || !inner.faults.is_empty()
                || !self.folders_with_work(inner).is_empty()
        };
        folder.folders.values().filter(has_work).collect()
    }

    fn is_work(&self, name: &str) -> bool {
        let is_test =
            name.starts_with("test_") || name.ends_with("_test.py") || name == "conftest.py";
        let could_be = self.is_named_alike(name)
            || [".py", ".ipynb", ".zip"].iter().any(|ending| has_ending(name, ending));
        could_be && (!is_test || name == self.file)
    }

    /// Or that of a copy, such as `chutes (1).py`.
    fn has_courses_name(&self, name: &str) -> bool {
        self.file_pattern.is_match(&name.to_lowercase())
    }

    fn is_named_alike(&self, name: &str) -> bool {
        name.to_lowercase().contains(self.file.trim_end_matches(".py"))
    }
}

fn is_earlier_feedback(name: &str, folder: &Folder) -> bool {
    name.starts_with(report::EARLIER_FEEDBACK)
        && folder.folders.is_empty()
        && folder.files.keys().all(|name| name.ends_with(report::FEEDBACK_ENDING))
}

/// `.` has one too.
fn last_name(path: &Path) -> String {
    let whole = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    whole.file_name().unwrap_or_default().to_string_lossy().into()
}

//! Tells the students apart, among the files, folders and zips that were named.

pub(crate) mod gradescope;
mod layout;
pub(crate) mod platforms;
mod signs;
mod tree;
mod work;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use ladders::shared::{counted, joined, printable, quoted_path};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::layout::{Item, items_in};
use self::signs::Signs;
use self::tree::{Entry, Reader, has_ending};
use self::work::Work;
use crate::{Course, Error};

/// Who handed something in, or should have.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Student {
    /// The name that their platform gives, or else that of their folder or file.
    pub name: String,
    /// Where their work is. That may be within a zip.
    pub path: PathBuf,
    /// The platform that named them, if any did.
    pub platform: String,
    /// That platform's number, user name or mail address for them.
    pub id: String,
    /// Their mail address, if the download has it.
    pub mail: String,
    /// Whether the platform says that the work is late.
    pub is_late: bool,
    /// Which of their attempts counts, if there are several.
    pub remark: String,
}

/// What one student handed in.
pub struct Submission {
    /// Whose it is.
    pub student: Student,
    work: Work,
}

impl Submission {
    fn new(student: Student, work: Work) -> Self {
        Self { student: Student { remark: work.remark.clone(), ..student }, work }
    }

    /// Whether it is one file that is written for the simulation exercise.
    pub fn is_a_simulation(&self) -> bool {
        let [(_, bytes)] = &self.work.files[..] else { return false };
        String::from_utf8_lossy(bytes).contains("def play_game(")
    }

    /// As the checker takes it. `None` if nothing was handed in.
    pub(crate) fn question(&self) -> Option<Value> {
        (!self.work.is_empty()).then(|| self.work.question())
    }
}

/// All that a download holds. Each file is a student's, or is left out.
#[derive(Default)]
pub struct Class {
    /// Each student's work.
    pub submissions: Vec<Submission>,
    layout: String,
    /// What each file or folder that is nobody's was taken for, and its path.
    left_out: Vec<(&'static str, PathBuf)>,
}

impl Class {
    /// How the download was read.
    pub fn layout(&self) -> String {
        format!("Read as {}.", self.layout)
    }

    /// A sentence for each kind of thing that was left out.
    pub fn left_out(&self) -> Vec<String> {
        let mut kinds: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (kind, path) in &self.left_out {
            kinds.entry(kind).or_default().push(quoted_path(path));
        }
        let sentence = |(kind, paths)| format!("Left out, as {kind}: {}.", joined(paths, ", "));
        kinds.into_iter().map(sentence).collect()
    }
}

/// What a search for students comes to.
pub enum Found {
    /// They could be told apart.
    Class(Class),
    /// The teacher must say at which level they are.
    Doubt(Doubt),
}

/// A layout that can be read in two ways.
#[derive(Serialize)]
pub struct Doubt {
    /// The folder that could be either a student's or a section's.
    pub cause: String,
    /// The shallower reading, and the deeper.
    pub readings: [Reading; 2],
}

/// The students that one level of folders would give.
#[derive(Serialize)]
pub struct Reading {
    /// The level, counted from 1.
    pub students_at: usize,
    /// How many they are, and the first few.
    pub students: String,
}

impl Reading {
    fn new(students_at: usize, class: &Class) -> Self {
        const MOST_NAMES: usize = 6;
        let count = class.submissions.len();
        let names = class.submissions.iter().map(|one| printable(&one.student.name));
        let names = joined(names.take(MOST_NAMES), ", ");
        let more = if count > MOST_NAMES { ", ..." } else { "" };
        Self {
            students_at,
            students: format!("{}: {names}{more}", counted(count as u64, "student")),
        }
    }
}

/// Reads each student's work. `students_at` is their level of folders, if the teacher has said so.
/// The folder `skipped` is not searched.
pub fn find(
    course: &Course,
    named: &[PathBuf],
    students_at: Option<usize>,
    skipped: Option<&Path>,
) -> Result<Found, Error> {
    let mut reader = Reader::default();
    reader.skipped = skipped.and_then(|path| path.canonicalize().ok());
    let mut entries = Vec::new();
    for path in named {
        let kind = fs::metadata(path).map_err(|cause| unreadable(path, &cause))?;
        let entry = if kind.is_dir() {
            reader.folder(path, 0)?
        } else if kind.is_file() {
            read_file(&mut reader, path, fs::File::open(path), named.len() == 1)?
        } else {
            return Err(unreadable(path, &"it is no file or folder"));
        };
        entries.push((path.clone(), entry));
    }
    among(course, &entries, students_at)
}

/// The same for files that were dropped on the page together.
pub(crate) fn among_files(
    course: &Course,
    files: &[(String, Vec<u8>)],
    students_at: Option<usize>,
) -> Result<Found, Error> {
    let mut reader = Reader::default();
    let mut entries = Vec::new();
    for (name, bytes) in files {
        let entry =
            read_file(&mut reader, name.as_ref(), Ok(Cursor::new(bytes)), files.len() == 1)?;
        entries.push((name.into(), entry));
    }
    among(course, &entries, students_at)
}

/// One folder or zip holds a class. Of several things, each is a student's.
fn among(
    course: &Course,
    entries: &[(PathBuf, Entry)],
    students_at: Option<usize>,
) -> Result<Found, Error> {
    let signs = Signs::new(course);
    let named =
        entries.iter().map(|(path, entry)| Item { path: path.clone(), entry, is_named: true });
    let mut named: Vec<Item> = named.collect();
    match entries {
        [(path, Entry::Folder(folder))] => {
            layout::read(&signs, items_in(path, folder), named.pop(), students_at)
        }
        _ => layout::read(&signs, named, None, students_at),
    }
}

/// A file that was named is a zip, or else is taken for code. Among several, a damaged zip is one student's.
fn read_file(
    reader: &mut Reader,
    path: &Path,
    file: io::Result<impl Read + Seek>,
    is_alone: bool,
) -> Result<Entry, Error> {
    let name = last_name(path);
    match file {
        Ok(file) if has_ending(&name, ".zip") => match reader.zip(file, 0)? {
            Some(folder) => Ok(folder),
            None if !is_alone => Ok(Entry::File(Vec::new())),
            None => Err(Error::new(
                format!("{} is damaged, has a password, or is no zip", quoted_path(path)),
                "download it again, or unzip it first",
            )),
        },
        file if name == gradescope::METADATA => reader.file(&name, file, 0),
        file => reader.code(&name, file),
    }
}

fn unreadable(path: &Path, cause: &dyn std::fmt::Display) -> Error {
    let cure = "name a student's file, or a folder or zip of submissions that you may read";
    Error::new(format!("cannot read {}: {cause}", quoted_path(path)), cure)
}

/// The last part of a path. For `.` it is the current folder's name.
fn last_name(path: &Path) -> String {
    let whole = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    whole.file_name().unwrap_or_default().to_string_lossy().into()
}

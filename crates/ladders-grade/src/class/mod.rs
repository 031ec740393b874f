//! Tells the students apart, among the files, folders and zips that were named.

mod platforms;
mod tree;

use std::fs;
use std::path::{Path, PathBuf};

use self::platforms::{is_download, take_work};
use self::tree::{Folder, Reader, has_ending, read_code, unreadable};
use crate::{Course, Error};

/// What one student handed in.
pub struct Submission {
    /// Where it is. That may be within a zip.
    pub path: PathBuf,
    /// The name that their platform gives, or else that of their folder or file.
    pub student: String,
    pub(crate) handed_in: HandedIn,
}

pub(crate) enum HandedIn {
    /// It is checked whatever its name.
    File(String, Vec<u8>),
    /// The checker looks among these paths for the course's file.
    Folder(Vec<(String, Vec<u8>)>),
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
    let mut class = Class { file: course.file.to_lowercase(), found: Vec::new() };
    for path in named {
        let kind = fs::metadata(path).map_err(|cause| unreadable(path, &cause))?;
        let folder = if kind.is_dir() {
            reader.folder(path, 0)?
        } else if !kind.is_file() {
            let cure = "name a student's file, or a folder or zip of submissions";
            return Err(Error::new(format!("{path:?} is not a file or a folder"), cure));
        } else if has_ending(&last_name(path), ".zip") {
            let file = fs::File::open(path).map_err(|cause| unreadable(path, &cause))?;
            reader.zip(file, 0)?.ok_or_else(|| {
                let cause = format!("{path:?} is damaged, has a password, or is no zip");
                Error::new(cause, "download it again, or unzip it and name the folder")
            })?
        } else {
            class.add_file(path, read_code(path)?);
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

struct Class {
    /// The course's, in small letters.
    file: String,
    found: Vec<Submission>,
}

impl Class {
    /// Each folder in a group is a student's or another group, and each loose file a student's.
    fn add_group(&mut self, path: &Path, mut group: Folder) -> Result<(), Error> {
        if !is_download(&group) && self.is_one_students(&group) {
            self.add_folder(path, last_name(path), group);
            return Ok(());
        }
        for work in take_work(&mut group)? {
            self.add_folder(&path.join(work.prefix), work.student, work.folder);
        }
        for (name, bytes) in group.files {
            if self.is_work(&name) {
                self.add_file(&path.join(name), bytes);
            }
        }
        for (name, folder) in group.folders {
            // A teacher's own bundle may lie beside the class.
            if !folder.files.contains_key("run_autograder") {
                self.add_student_or_group(&path.join(name), folder)?;
            }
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
        self.found.push(Submission {
            path: path.into(),
            student,
            handed_in: HandedIn::Folder(folder.into_files()),
        });
    }

    fn add_file(&mut self, path: &Path, bytes: Vec<u8>) {
        let name = last_name(path);
        let student = match path.parent() {
            Some(folder) if name.to_lowercase() == self.file => last_name(folder),
            _ => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        };
        self.found.push(Submission {
            path: path.into(),
            student,
            handed_in: HandedIn::File(name, bytes),
        });
    }

    fn is_one_students(&self, folder: &Folder) -> bool {
        let work: Vec<&String> = folder.files.keys().filter(|name| self.is_work(name)).collect();
        if work.iter().any(|name| name.to_lowercase() == self.file) {
            // One more may be their tests.
            let named_alike = work.iter().filter(|name| self.is_named_alike(name)).count();
            named_alike <= 2 && self.folders_with_work(folder).is_empty()
        } else {
            folder.folders.is_empty() && work.len() < 2
        }
    }

    /// One student's two drafts look the same, but a row too many is better than a student left out.
    fn is_group(&self, folder: &Folder) -> bool {
        match self.folders_with_work(folder)[..] {
            _ if is_download(folder) => true,
            [] => false,
            [only] => self.is_group(only),
            _ => true,
        }
    }

    fn folders_with_work<'a>(&self, folder: &'a Folder) -> Vec<&'a Folder> {
        let has_work = |inner: &&Folder| {
            let is_bundle = inner.files.contains_key("run_autograder");
            let has_files = inner.files.keys().any(|name| self.is_work(name));
            !is_bundle && (has_files || !self.folders_with_work(inner).is_empty())
        };
        folder.folders.values().filter(has_work).collect()
    }

    fn is_work(&self, name: &str) -> bool {
        self.is_named_alike(name)
            || [".py", ".ipynb", ".zip"].iter().any(|ending| has_ending(name, ending))
    }

    fn is_named_alike(&self, name: &str) -> bool {
        name.to_lowercase().contains(self.file.trim_end_matches(".py"))
    }
}

/// `.` has one too.
fn last_name(path: &Path) -> String {
    let whole = std::path::absolute(Path::new(".").join(path)).unwrap_or_default();
    whole.file_name().unwrap_or_default().to_string_lossy().into()
}

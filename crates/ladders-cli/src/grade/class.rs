//! Tells the students apart, among the files and folders that were named.

use std::fs;
use std::path::{Path, PathBuf};

use crate::failure::Failure;

const NAME: &str = "chutes.py";

/// A file or a folder for each student. The autograder finds the file within a student's folder.
pub(super) fn submissions(named: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut found = Vec::new();
    for path in named {
        let cure = "name a student's chutes.py, or a folder of submissions";
        let kind = fs::metadata(path)
            .map_err(|cause| Failure::usage(format!("cannot read {path:?}: {cause}"), cure))?;
        if kind.is_file() {
            found.push(path.clone());
        } else if !kind.is_dir() {
            return Err(Failure::usage(format!("{path:?} is not a file or a folder"), cure));
        } else if named.len() > 1 {
            add_student_or_group(path, &mut found);
        } else {
            add_group(path, &mut found);
        }
    }
    Ok(found)
}

/// Each folder in a group is a student's or another group, and each loose Python file a student's.
fn add_group(group: &Path, found: &mut Vec<PathBuf>) {
    let (folders, mut files) = contents(group);
    // Beside students' folders, a script of the teacher's is likelier than a submission.
    files.retain(|file| folders.is_empty() || name(file).to_lowercase().contains("chutes"));
    let is_one_students = group.join(NAME).is_file() && copies(group) == 1;
    if is_one_students || (folders.is_empty() && files.len() < 2) {
        return found.push(group.into());
    }
    found.extend(files);
    folders.iter().for_each(|folder| add_student_or_group(folder, found));
}

fn add_student_or_group(folder: &Path, found: &mut Vec<PathBuf>) {
    if copies(folder) > 1 && !folder.join(NAME).is_file() {
        add_group(folder, found);
    } else {
        found.push(folder.into());
    }
}

fn copies(folder: &Path) -> usize {
    let (folders, files) = contents(folder);
    let below: usize = folders.iter().map(|folder| copies(folder)).sum();
    below + files.iter().filter(|file| name(file) == NAME).count()
}

/// The folders and the Python files, by name, without links and without what tools leave behind.
fn contents(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| {
        let is_clutter = name(path).starts_with('.') || name(path).starts_with("__");
        let is_wanted = path.is_dir() || (path.is_file() && name(path).ends_with(".py"));
        is_wanted && !is_clutter && !path.is_symlink() && !path.join("pyvenv.cfg").exists()
    });
    paths.sort();
    paths.into_iter().partition(|path| path.is_dir())
}

fn name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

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

/// Each folder in a group is a student's or another group, and each loose file a student's.
fn add_group(group: &Path, found: &mut Vec<PathBuf>) {
    let (folders, files) = contents(group);
    let alike = files.iter().filter(|file| name(file).to_lowercase().contains("chutes")).count();
    let is_one_students = match group.join(NAME).is_file() {
        // One more may be their tests.
        true => alike <= 2 && !folders.iter().any(|folder| has_work(folder)),
        false => folders.is_empty() && files.len() < 2,
    };
    if is_one_students {
        return found.push(group.into());
    }
    found.extend(files);
    folders.iter().for_each(|folder| add_student_or_group(folder, found));
}

fn add_student_or_group(folder: &Path, found: &mut Vec<PathBuf>) {
    if is_group(folder) { add_group(folder, found) } else { found.push(folder.into()) }
}

/// One student's two drafts look the same, but a row too many is better than a student left out.
fn is_group(folder: &Path) -> bool {
    match &Vec::from_iter(contents(folder).0.into_iter().filter(|inner| has_work(inner)))[..] {
        [] => false,
        [only] => is_group(only),
        _ => true,
    }
}

fn has_work(folder: &Path) -> bool {
    let (folders, files) = contents(folder);
    !files.is_empty() || folders.iter().any(|folder| has_work(folder))
}

/// The folders, and the files that could be handed in, without links and what tools leave behind.
fn contents(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| {
        let name = name(path).to_lowercase();
        let is_clutter = name.starts_with('.') || name.starts_with("__");
        let is_work = [".py", ".ipynb", ".zip"].iter().any(|ending| name.ends_with(ending));
        let is_wanted = path.is_dir() || (path.is_file() && (is_work || name.contains("chutes")));
        is_wanted && !is_clutter && !path.is_symlink() && !path.join("pyvenv.cfg").exists()
    });
    paths.sort();
    paths.into_iter().partition(|path| path.is_dir())
}

fn name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

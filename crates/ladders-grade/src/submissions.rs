//! Tells the students apart, among the files and folders that were named.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;

const NAME: &str = "chutes.py";

/// A file or a folder for each student. The autograder finds the file within a student's folder.
pub fn find_submissions(named: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for path in named {
        let cure = "name a student's chutes.py, or a folder of submissions";
        let kind = fs::metadata(path)
            .map_err(|cause| Error::new(format!("cannot read {path:?}: {cause}"), cure))?;
        if kind.is_file() {
            found.push(path.clone());
        } else if !kind.is_dir() {
            return Err(Error::new(format!("{path:?} is not a file or a folder"), cure));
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
    let is_one_students = if group.join(NAME).is_file() {
        let named_alike = files.iter().filter(|file| lowercase_name(file).contains("chutes"));
        // One more may be their tests.
        named_alike.count() <= 2 && !folders.iter().any(|folder| has_work(folder))
    } else {
        folders.is_empty() && files.len() < 2
    };
    if is_one_students {
        found.push(group.into());
        return;
    }
    found.extend(files);
    for folder in &folders {
        add_student_or_group(folder, found);
    }
}

fn add_student_or_group(folder: &Path, found: &mut Vec<PathBuf>) {
    if is_group(folder) { add_group(folder, found) } else { found.push(folder.into()) }
}

/// One student's two drafts look the same, but a row too many is better than a student left out.
fn is_group(folder: &Path) -> bool {
    let (mut folders, _) = contents(folder);
    folders.retain(|inner| has_work(inner));
    match &folders[..] {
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
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| {
        let name = lowercase_name(path);
        let is_clutter = name.starts_with('.') || name.starts_with("__");
        let is_work = [".py", ".ipynb", ".zip"].iter().any(|ending| name.ends_with(ending));
        let is_wanted = path.is_dir() || (path.is_file() && (is_work || name.contains("chutes")));
        is_wanted && !is_clutter && !path.is_symlink() && !path.join("pyvenv.cfg").exists()
    });
    paths.sort();
    paths.into_iter().partition(|path| path.is_dir())
}

fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

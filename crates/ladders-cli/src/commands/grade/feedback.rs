//! The folder of feedback. What an earlier run left there is neither lost nor mixed with the new.

use std::path::{Path, PathBuf};
use std::{fs, io};

use ladders::shared::{printable, quoted_path, whole_file};
use ladders_grade::Graded;
use ladders_grade::report::{FEEDBACK_ENDING, feedback_files};

use crate::failure::Failure;
use crate::output::remark;
use crate::overwrite;

/// Makes the folder, and fails if the feedback could not be saved in it.
pub(super) fn prepare(folder: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|cause| unusable(folder, &cause))?;
    let earlier = feedback_in(folder).map_err(|cause| unusable(folder, &cause))?;
    earlier.iter().try_for_each(|path| overwrite::refuse(path, inputs))?;
    Ok(whole_file::check_writable(&folder.join(FEEDBACK_ENDING.trim()))?)
}

pub(super) fn save(folder: &Path, class: &[Graded]) -> Result<(), Failure> {
    let files = feedback_files(class);
    let earlier = feedback_in(folder).map_err(|cause| unusable(folder, &cause))?;
    let is_unchanged = |path: &PathBuf| {
        let new = files.iter().find(|(name, _)| path.ends_with(name));
        new.is_some_and(|(_, text)| whole_file::holds(path, text.as_bytes()))
    };
    if !earlier.iter().all(is_unchanged) {
        let subfolder = put_away(folder, &earlier).map_err(|cause| unusable(folder, &cause))?;
        remark(&format!("The earlier feedback is kept in {}.", shown(&subfolder)));
    }
    for (name, text) in &files {
        whole_file::write(&folder.join(name), text.as_bytes())?;
    }
    remark(&format!("Saved the feedback in {}.", shown(folder)));
    Ok(())
}

/// The files that are named as our feedback is named.
fn feedback_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.to_string_lossy().ends_with(FEEDBACK_ENDING) && !path.is_dir() {
            files.push(path);
        }
    }
    Ok(files)
}

/// Moves the files to a new numbered subfolder, and gives its path.
fn put_away(folder: &Path, files: &[PathBuf]) -> io::Result<PathBuf> {
    let mut subfolders = (1..).map(|number: u64| folder.join(format!("earlier-{number}")));
    let subfolder = subfolders.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    fs::create_dir(&subfolder)?;
    for file in files {
        fs::rename(file, subfolder.join(file.file_name().unwrap_or_default()))?;
    }
    Ok(subfolder)
}

fn unusable(folder: &Path, cause: &io::Error) -> Failure {
    Failure::usage(
        format!("cannot use the folder {}: {cause}", quoted_path(folder)),
        "name another",
    )
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

//! Saves what a teacher hands out and uploads.

use std::fs;
use std::path::PathBuf;

use ladders::shared::{quoted_path, whole_file};
use ladders_grade::{Course, kit};

use super::{Grade, inputs};
use crate::failure::Failure;
use crate::output::save;
use crate::overwrite;

pub(super) fn save_kit(args: &Grade, course: &Course) -> Result<(), Failure> {
    ladders_grade::try_ruffs_rules(course)?;
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    if let Some(path) = &args.starter {
        let path = path.clone().unwrap_or_else(|| course.file.clone().into());
        // It may be a student's work.
        if path.symlink_metadata().is_ok() {
            let cause = format!("{} exists already", quoted_path(&path));
            return Err(Failure::usage(cause, "move it away, or name another file"));
        }
        whole_file::check_writable(&path)?;
        files.push((path, kit::starter(course).into()));
    }
    if let Some(path) = &args.handout {
        whole_file::check(path, &[".md", ".html"])?;
        let is_markdown = whole_file::ending(path, &[".md"]).is_ok();
        let text =
            if is_markdown { kit::handout_markdown(course) } else { kit::handout_html(course) };
        files.push((path.clone(), text.into()));
    }
    if let Some(path) = &args.self_check {
        whole_file::check(path, &[".py"])?;
        if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&course.file)) {
            let cause = format!("{} is the students' own file", course.file);
            return Err(Failure::usage(cause, "call the self-check check.py"));
        }
        let is_taken = files.iter().any(|(other, _)| other == path)
            || fs::read(path).is_ok_and(|bytes| !kit::is_self_check(&bytes));
        if is_taken {
            let cause = format!("the self-check would replace {}", quoted_path(path));
            let cure = "call it check.py; or to check that file, leave out --self-check";
            return Err(Failure::usage(cause, cure));
        }
        files.push((path.clone(), kit::self_check(course).into()));
    }
    if let Some(path) = &args.bundle {
        whole_file::check(path, &[".zip"])?;
        files.push((path.clone(), kit::bundle(course)));
    }
    let inputs = inputs(args, course);
    files.iter().try_for_each(|(path, _)| overwrite::refuse(path, &inputs))?;
    files.iter().try_for_each(|(path, bytes)| save(path, bytes))
}

//! The files that a course hands out.

mod handout;

use std::io::{self, Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(crate) use self::handout::{handout_body, question};
pub use self::handout::{handout_html, handout_markdown};
use crate::assignment::{Reader, checker};
use crate::course::Course;
pub use crate::starter::starter;

/// The autograder as a zip, to upload to Gradescope.
pub fn bundle(course: &Course) -> Vec<u8> {
    let numpy = if course.exercise.terms().libraries.contains(&"numpy") { "numpy" } else { "" };
    let setup = include_str!("setup.sh")
        .replace("{minor}", &course.python.to_string())
        .replace("{numpy}", numpy);
    let mut files =
        vec![("run_autograder", include_str!("run_autograder").into()), ("setup.sh", setup)];
    files.extend(checker(course, Reader::Teacher));
    zip(&files)
}

/// Whether a file is a [`self_check`], of any course.
pub fn is_self_check(file: &[u8]) -> bool {
    file.starts_with(b"\"\"\"Checks your ")
}

/// One Python file that holds the checker, without the hidden tests.
pub fn self_check(course: &Course) -> String {
    let packed = zip(&checker(course, Reader::Student));
    // Editors are slow to show one long line.
    let lines: Vec<String> = packed.chunks(72).map(|chunk| BASE64_STANDARD.encode(chunk)).collect();
    course.fill(include_str!("self-check.txt")).replace("{checker}", &lines.join("\n"))
}

pub(crate) fn zip(files: &[(impl AsRef<str>, String)]) -> Vec<u8> {
    write_zip(files).expect("memory takes any zip")
}

fn write_zip(files: &[(impl AsRef<str>, String)]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        // Students' code runs as another user, who must not read the answers.
        let permissions = if text.starts_with("#!") { 0o755 } else { 0o600 };
        zip.start_file(name.as_ref(), SimpleFileOptions::default().unix_permissions(permissions))?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

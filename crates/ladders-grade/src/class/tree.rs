//! Folders and zips, read into memory. Nothing is unpacked to a disk, so no name in a zip can do harm.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use super::{gradescope, platforms};
use crate::Error;
use crate::assignment::{PARTS_OF_ENVIRONMENT, PYTHON_ENDINGS};

const MOST_FILES: usize = 100_000;
/// Of all that is read: code, names, and students' zips.
const MOST_BYTES: u64 = 512 << 20;
/// One more than the checker takes, so that it can tell the student.
const MOST_CODE_BYTES: u64 = (256 << 10) + 1;
/// For a zip, a notebook with its pictures, or a list of names.
const MOST_PACKED_BYTES: u64 = 64 << 20;
const MOST_DEPTH: usize = 32;
/// A student's zip, within a section's, within a course's.
const MOST_ZIPS_WITHIN: usize = 3;

/// The file that marks a virtual environment.
const ENVIRONMENT: &str = "pyvenv.cfg";

pub(super) type Folder = BTreeMap<String, Entry>;

pub(super) enum Entry {
    /// A file that is of no use to the checker is left empty.
    File(Vec<u8>),
    /// A zip that could be opened counts as a folder.
    Folder(Folder),
    /// The cause.
    Unreadable(String),
    /// A link could lead to a file that the student may not read, so it is not followed.
    Link,
    /// What is nobody's work, and what it was taken for.
    Ignored(&'static str),
}

impl Entry {
    pub(super) fn as_folder(&self) -> Option<&Folder> {
        match self {
            Self::Folder(folder) => Some(folder),
            _ => None,
        }
    }
}

pub(super) fn has_ending(name: &str, ending: &str) -> bool {
    name.to_lowercase().ends_with(ending)
}

pub(super) fn is_archive(name: &str) -> bool {
    [".zip", ".rar", ".7z", ".tar.gz"].iter().any(|ending| has_ending(name, ending))
}

pub(super) fn is_python(name: &str) -> bool {
    PYTHON_ENDINGS.iter().any(|ending| has_ending(name, ending))
}

/// What systems and tools leave behind. Nobody made these, so nobody is told of them.
fn is_clutter(name: &str) -> bool {
    name.starts_with("._") || ["__MACOSX", "__pycache__", ".DS_Store", ".git"].contains(&name)
}

fn is_part_of_environment(folder: &str) -> bool {
    PARTS_OF_ENVIRONMENT.contains(&&*folder.to_lowercase())
}

/// Marks the folders that are no work. A virtual environment stays only if there is code beside its parts, as after `python -m venv .`.
fn mark_ignored(entry: &mut Entry) {
    let Entry::Folder(folder) = entry else { return };
    let is_environment = folder.contains_key(ENVIRONMENT);
    folder.retain(|name, _| !(is_environment && is_part_of_environment(name)));
    if folder.contains_key("Submitted files") {
        let unfinished = Entry::Ignored("what students have not handed in on Teams");
        folder.entry("Working files".into()).and_modify(|entry| *entry = unfinished);
    }
    folder.values_mut().for_each(mark_ignored);
    if is_environment && !has_code(folder) {
        *entry = Entry::Ignored("a virtual environment");
    }
}

fn has_code(folder: &Folder) -> bool {
    folder.iter().any(|(name, entry)| entry.as_folder().map_or(is_python(name), has_code))
}

/// Counts what is read against the limits.
#[derive(Default)]
pub(super) struct Reader {
    files: usize,
    bytes: u64,
    /// A folder that is ours, and no student's, by its canonical path.
    pub skipped: Option<PathBuf>,
}

impl Reader {
    fn count(&mut self, files: usize, bytes: usize) -> Result<(), Error> {
        self.files += files;
        self.bytes += bytes as u64;
        let cause = if self.files > MOST_FILES {
            "the class is past the limit of 100,000 files"
        } else if self.bytes > MOST_BYTES {
            "the class is past the limit of 512 MiB of code and zips"
        } else {
            return Ok(());
        };
        Err(Error::new(cause, "name only the submissions, or grade them in parts"))
    }

    pub(super) fn folder(&mut self, path: &Path, depth: usize) -> Result<Entry, Error> {
        let listing = match fs::read_dir(path) {
            Ok(_) if depth > MOST_DEPTH => return Ok(too_deep()),
            Ok(listing) => listing,
            Err(cause) => return Ok(Entry::Unreadable(cause.to_string())),
        };
        let is_environment = path.join(ENVIRONMENT).exists();
        let mut folder = Folder::new();
        for found in listing.flatten() {
            self.count(1, 0)?;
            let name = found.file_name().to_string_lossy().into_owned();
            if is_clutter(&name) || (is_environment && is_part_of_environment(&name)) {
                continue;
            }
            let entry = match found.file_type() {
                _ if name.starts_with('.') => Entry::Ignored("hidden"),
                Ok(kind) if kind.is_dir() && self.skips(&found.path()) => continue,
                Ok(kind) if kind.is_dir() => self.folder(&found.path(), depth + 1)?,
                Ok(kind) if kind.is_file() => self.file(&name, fs::File::open(found.path()), 0)?,
                Ok(kind) if kind.is_symlink() => Entry::Link,
                Ok(_) => Entry::Unreadable("it is no file or folder".into()),
                Err(cause) => Entry::Unreadable(cause.to_string()),
            };
            folder.insert(name, entry);
        }
        let mut entry = Entry::Folder(folder);
        if depth == 0 {
            mark_ignored(&mut entry);
        }
        Ok(entry)
    }

    fn skips(&self, folder: &Path) -> bool {
        self.skipped.is_some() && folder.canonicalize().ok() == self.skipped
    }

    /// `None` if it is no zip.
    pub(super) fn zip(
        &mut self,
        file: impl Read + Seek,
        zips_around: usize,
    ) -> Result<Option<Entry>, Error> {
        let Ok(mut zip) = ZipArchive::new(BufReader::new(file)) else { return Ok(None) };
        self.count(zip.len(), 0)?;
        let mut root = Folder::new();
        for index in 0..zip.len() {
            let Ok(file) = zip.by_index(index) else { return Ok(None) };
            let Ok(path) = file.name().map(|name| name.replace('\\', "/")) else {
                return Ok(None);
            };
            let mut parts: Vec<&str> =
                path.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
            if parts.iter().any(|part| is_clutter(part)) {
                continue;
            }
            let entry = if let Some(at) = parts.iter().position(|part| part.starts_with('.')) {
                parts.truncate(at + 1);
                Entry::Ignored("hidden")
            } else if parts.len() > MOST_DEPTH {
                parts.truncate(MOST_DEPTH + 1);
                too_deep()
            } else if path.ends_with('/') {
                Entry::Folder(Folder::new())
            } else if file.is_symlink() {
                Entry::Link
            } else {
                self.file(parts.last().unwrap_or(&""), Ok(file), zips_around + 1)?
            };
            insert(&mut root, &parts, entry);
        }
        let mut entry = Entry::Folder(root);
        mark_ignored(&mut entry);
        Ok(Some(entry))
    }

    /// Reads as much of a file as is of use.
    pub(super) fn file(
        &mut self,
        name: &str,
        file: io::Result<impl Read>,
        zips_around: usize,
    ) -> Result<Entry, Error> {
        let is_zip = has_ending(name, ".zip");
        if is_zip && zips_around >= MOST_ZIPS_WITHIN {
            return Ok(too_deep());
        }
        if is_python(name) || platforms::is_receipt(name) {
            return self.code(name, file);
        }
        if !is_zip && name != gradescope::METADATA {
            return Ok(Entry::File(Vec::new()));
        }
        Ok(match self.read(file, MOST_PACKED_BYTES)? {
            Entry::File(bytes) if is_zip => {
                self.zip(Cursor::new(bytes), zips_around)?.unwrap_or(Entry::File(Vec::new()))
            }
            other => other,
        })
    }

    /// Reads a file as code, whatever its ending.
    pub(super) fn code(&mut self, name: &str, file: io::Result<impl Read>) -> Result<Entry, Error> {
        if !has_ending(name, ".ipynb") {
            return self.read(file, MOST_CODE_BYTES);
        }
        Ok(match self.read(file, MOST_PACKED_BYTES)? {
            Entry::File(bytes) => Entry::File(without_outputs(&bytes).unwrap_or_default()),
            other => other,
        })
    }

    fn read(&mut self, file: io::Result<impl Read>, most: u64) -> Result<Entry, Error> {
        let mut bytes = Vec::new();
        let read = file.and_then(|file| file.take(most).read_to_end(&mut bytes));
        self.count(0, bytes.len())?;
        bytes.shrink_to_fit();
        Ok(read.map_or_else(|cause| Entry::Unreadable(cause.to_string()), |_| Entry::File(bytes)))
    }
}

fn too_deep() -> Entry {
    Entry::Unreadable(format!(
        "it is past the limit of {MOST_DEPTH} folders or {MOST_ZIPS_WITHIN} zips within each other"
    ))
}

/// Makes the folders on the way. A zip may list a folder after the files in it.
fn insert(folder: &mut Folder, path: &[&str], entry: Entry) {
    match path {
        [] => {}
        [name] => drop(folder.entry((*name).into()).or_insert(entry)),
        [name, rest @ ..] => {
            let inner = folder.entry((*name).into()).or_insert(Entry::Folder(Folder::new()));
            if let Entry::Folder(inner) = inner {
                insert(inner, rest, entry);
            }
        }
    }
}

/// A notebook's pictures would take most of a class's memory.
fn without_outputs(notebook: &[u8]) -> serde_json::Result<Vec<u8>> {
    #[derive(Deserialize, Serialize)]
    struct Notebook {
        cells: Vec<Cell>,
    }
    #[derive(Deserialize, Serialize)]
    struct Cell {
        cell_type: String,
        source: serde_json::Value,
    }
    let json = notebook.strip_prefix("\u{feff}".as_bytes()).unwrap_or(notebook);
    serde_json::to_vec(&serde_json::from_slice::<Notebook>(json)?)
}

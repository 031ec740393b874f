//! Folders and zips, read into memory. Nothing is unpacked to a disk, so no name in a zip can do harm.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::platforms::{GRADESCOPE_NAMES, is_receipt};
use crate::Error;
use crate::assignment::PARTS_OF_ENVIRONMENT;

const MOST_FILES: usize = 100_000;
/// Of all that is read: code, names, and students' zips.
const MOST_BYTES: u64 = 512 << 20;
/// One more than the checker takes, so that it can tell the student.
const MOST_CODE_BYTES: u64 = (256 << 10) + 1;
const MOST_ZIP_BYTES: u64 = 64 << 20;
const MOST_DEPTH: usize = 32;
/// A student's zip, within a class's.
const MOST_ZIPS_WITHIN: usize = 2;

/// The file that marks a virtual environment.
const ENVIRONMENT: &str = "pyvenv.cfg";

/// A zip that could be opened counts as a folder.
#[derive(Clone, Default)]
pub(super) struct Folder {
    pub folders: BTreeMap<String, Folder>,
    /// Files that are of no use to the checker are left empty.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Why some of those files, which are left empty too, could not be read. The folder itself is `""`.
    pub faults: BTreeMap<String, String>,
}

impl Folder {
    /// Moves in the file or the folder that `other` has as `name`.
    pub(super) fn take(&mut self, other: &mut Folder, name: &str, new_name: &str) {
        self.files.extend(other.files.remove(name).map(|bytes| (new_name.into(), bytes)));
        self.folders.extend(other.folders.remove(name).map(|folder| (new_name.into(), folder)));
        self.faults.extend(other.faults.remove(name).map(|cause| (new_name.into(), cause)));
    }

    /// A file or folder at any depth that could not be read, by its path from here, and the cause.
    pub(super) fn fault(&self) -> Option<(PathBuf, &str)> {
        if let Some((name, cause)) = self.faults.first_key_value() {
            return Some((name.into(), cause));
        }
        self.folders.iter().find_map(|(name, folder)| {
            let (path, cause) = folder.fault()?;
            Some((Path::new(name).join(path), cause))
        })
    }

    /// Every file at any depth, by its path from here.
    pub(super) fn into_files(self) -> Vec<(String, Vec<u8>)> {
        let mut files: Vec<_> = self.files.into_iter().collect();
        for (name, folder) in self.folders {
            files.extend(
                folder
                    .into_files()
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        }
        files
    }

    /// A virtual environment stays only if there is code beside its parts, as after `python -m venv .`.
    fn drop_environments(&mut self) {
        if self.files.contains_key(ENVIRONMENT) {
            self.folders.retain(|name, _| !is_part_of_environment(name));
        }
        self.folders.values_mut().for_each(Self::drop_environments);
        self.folders
            .retain(|_, folder| !folder.files.contains_key(ENVIRONMENT) || folder.has_code());
    }

    fn has_code(&self) -> bool {
        self.files.keys().any(|name| has_ending(name, ".py"))
            || self.folders.values().any(Self::has_code)
    }
}

fn is_part_of_environment(folder: &str) -> bool {
    PARTS_OF_ENVIRONMENT.contains(&&*folder.to_lowercase())
}

pub(super) fn has_ending(name: &str, ending: &str) -> bool {
    name.to_lowercase().ends_with(ending)
}

/// What tools leave behind.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("__")
}

/// Counts what is read against the limits.
#[derive(Default)]
pub(super) struct Reader<'a> {
    files: usize,
    bytes: u64,
    /// A folder that is ours, and no student's.
    pub skipped: Option<&'a Path>,
}

impl Reader<'_> {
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

    /// A link could lead to a file that the student may not read, and is left out.
    pub(super) fn folder(&mut self, path: &Path, depth: usize) -> Result<Folder, Error> {
        let mut folder = Folder::default();
        let entries = match fs::read_dir(path) {
            Ok(entries) => entries,
            Err(cause) => {
                folder.faults.insert(String::new(), cause.to_string());
                return Ok(folder);
            }
        };
        for entry in entries.flatten() {
            self.count(1, 0)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = entry.path();
            let Some(kind) = entry.file_type().ok().filter(|_| !is_clutter(&name)) else {
                continue;
            };
            if kind.is_file() {
                self.add(&mut folder, &name, fs::File::open(&path), 0)?;
            } else if kind.is_dir() && depth < MOST_DEPTH && !self.skips(&path) {
                folder.folders.insert(name, self.folder(&path, depth + 1)?);
            }
        }
        if depth == 0 {
            folder.drop_environments();
        }
        Ok(folder)
    }

    fn skips(&self, folder: &Path) -> bool {
        let is_ours =
            self.skipped.is_some_and(|ours| folder.canonicalize().is_ok_and(|it| it == ours));
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        is_ours || is_part_of_environment(&name) && folder.with_file_name(ENVIRONMENT).exists()
    }

    /// `None` if it is no zip.
    pub(super) fn zip(
        &mut self,
        file: impl Read + Seek,
        zips_around: usize,
    ) -> Result<Option<Folder>, Error> {
        let Ok(mut zip) = ZipArchive::new(BufReader::new(file)) else { return Ok(None) };
        self.count(zip.len(), 0)?;
        let mut root = Folder::default();
        for index in 0..zip.len() {
            let Ok(entry) = zip.by_index(index) else { return Ok(None) };
            let Ok(path) = entry.name().map(|name| name.replace('\\', "/")) else {
                return Ok(None);
            };
            let mut parts: Vec<&str> =
                path.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
            if parts.len() > MOST_DEPTH
                || parts.iter().any(|part| is_clutter(part))
                || entry.is_symlink()
            {
                continue;
            }
            let name = if path.ends_with('/') { None } else { parts.pop() };
            let mut folder = &mut root;
            for part in parts {
                folder = folder.folders.entry(part.into()).or_default();
            }
            if let Some(name) = name {
                self.add(folder, name, Ok(entry), zips_around + 1)?;
            }
        }
        root.drop_environments();
        Ok(Some(root))
    }

    /// Reads as much of a file as is of use.
    pub(super) fn add(
        &mut self,
        folder: &mut Folder,
        name: &str,
        file: io::Result<impl Read>,
        zips_around: usize,
    ) -> Result<(), Error> {
        let is_zip = has_ending(name, ".zip") && zips_around < MOST_ZIPS_WITHIN;
        let most = if is_zip || name == GRADESCOPE_NAMES {
            MOST_ZIP_BYTES
        } else if has_ending(name, ".py") || is_receipt(name) {
            MOST_CODE_BYTES
        } else {
            0
        };
        let mut bytes = Vec::new();
        let read = file.and_then(|file| file.take(most).read_to_end(&mut bytes));
        if let Some(cause) = read.err().filter(|_| most > 0 && !is_receipt(name)) {
            folder.faults.insert(name.into(), cause.to_string());
            bytes.clear();
        }
        self.count(0, bytes.len())?;
        if !is_zip {
            folder.files.insert(name.into(), bytes);
        } else if let Some(unzipped) = self.zip(Cursor::new(bytes), zips_around)? {
            folder.folders.insert(name.into(), unzipped);
        } else {
            folder.files.insert(name.into(), Vec::new());
        }
        Ok(())
    }
}

/// A file that was named is taken for code, whatever its ending.
pub(super) fn read_code(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(MOST_CODE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

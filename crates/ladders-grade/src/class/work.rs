//! One student's work: their latest attempt, as the checker takes it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::shared::quoted_path;
use serde_json::{Value, json};

use super::platforms::{numbers, sortable};
use super::signs::Signs;
use super::tree::{Entry, Folder, is_archive, is_python};

/// Attempts are counted from 1 or so. Folders whose numbers are all past this are more likely students.
const HIGHEST_FIRST_ATTEMPT: u64 = 9;
/// A student may well have this many drafts in one folder.
const MOST_DRAFTS: usize = 3;

/// A file or folder, under the student's own name for it. A folder that is all theirs has no name.
pub(super) struct Part<'a> {
    pub name: String,
    pub path: PathBuf,
    pub entry: &'a Entry,
}

#[derive(PartialEq)]
pub(super) enum Crowding {
    No,
    /// It counts only if most folders of the class are like it.
    Possible,
    Likely,
}

#[derive(Clone, Default)]
pub(super) struct Work {
    /// Where the attempt that counts is, or its solution if the platform keeps files loose.
    pub path: PathBuf,
    /// By their paths within the work. The checker chooses among them.
    pub files: Vec<(String, Vec<u8>)>,
    /// One file that is checked whatever it is.
    pub is_one_file: bool,
    /// Why it cannot be marked, and the cure.
    obstacle: Option<[String; 2]>,
    /// The same for something that was not opened. That matters only if no solution lies beside it.
    unopened: Option<[String; 2]>,
    /// Which attempt counts, if there are several.
    pub remark: String,
    /// How many folders down it parts into several that each hold a solution, and are no attempts.
    pub fork_depth: Option<usize>,
}

impl Work {
    /// `attempts` has the parts that were handed in at each time. That is empty where the platform keeps one.
    pub(super) fn new(signs: &Signs, attempts: &BTreeMap<String, Vec<Part>>) -> Self {
        let mut work = Self::default();
        let mut times: Vec<&String> = attempts.keys().collect();
        times.sort_by_key(|time| sortable(time));
        if let [unknown, _, ..] = times[..]
            && sortable(unknown).is_none()
        {
            let cause = format!("which attempt is the latest cannot be told from \"{unknown}\"");
            work.obstacle = Some([cause, "take the earlier ones out".into()]);
        }
        let has_solution = |time: &str| {
            attempts[time].iter().any(|part| signs.may_hold_solution(&part.name, part.entry))
        };
        let latest = work.latest(&times, has_solution);
        let parts = &attempts[latest];
        let main = parts.iter().find(|part| signs.solutions(&part.name, part.entry) > 0);
        work.path.clone_from(&main.unwrap_or(&parts[0]).path);
        for part in parts {
            work.add(signs, &part.name, &part.path, part.entry, 1);
        }
        let is_solution = |(name, code): &(String, Vec<u8>)| {
            signs.is_solution(name.rsplit('/').next().unwrap_or(name), code)
        };
        if work.unopened.is_some() && !work.files.iter().any(is_solution) {
            work.obstacle = work.unopened.take();
        }
        work
    }

    /// The last of the attempts. One that holds no solution, such as a note to the teacher, is passed over.
    fn latest<'a>(&mut self, names: &[&'a String], has_solution: impl Fn(&str) -> bool) -> &'a str {
        let count = names.len();
        let index = names.iter().rposition(|name| has_solution(name)).unwrap_or(count - 1);
        if count > 1 {
            let latest = if index + 1 == count { "latest" } else { "latest with a solution" };
            self.remark = format!("Of {count} attempts, the {latest} counts: {}.", names[index]);
        }
        names[index]
    }

    fn add(&mut self, signs: &Signs, name: &str, path: &Path, entry: &Entry, depth: usize) {
        match entry {
            // A zip that could be opened is a folder.
            Entry::File(_) if is_archive(&path.to_string_lossy()) => {
                let cause = format!(
                    "{} is damaged, too large, locked or packed in an unusual way",
                    quoted_path(path)
                );
                self.unopened = Some([cause, "unpack it yourself, or ask for it again".into()]);
            }
            Entry::File(bytes) => self.files.push((name.into(), bytes.clone())),
            Entry::Folder(folder) => {
                let earlier = self.earlier_attempts(signs, folder, depth);
                for (inner, entry) in folder.iter().filter(|(inner, _)| !earlier.contains(inner)) {
                    let name = if name.is_empty() { inner } else { &format!("{name}/{inner}") };
                    self.add(signs, name, &path.join(inner), entry, depth + 1);
                }
            }
            Entry::Unreadable(cause) => {
                let cause = format!("cannot read {}: {cause}", quoted_path(path));
                self.obstacle = Some([cause, "allow that, or download it again".into()]);
            }
            Entry::Link => {
                let cause =
                    format!("{} is a link, which could lead to any file", quoted_path(path));
                self.unopened = Some([cause, "put a copy in its place".into()]);
            }
            Entry::Ignored(_) => {}
        }
    }

    /// Subfolders whose names differ only by a number are attempts. This gives those that do not count.
    fn earlier_attempts<'a>(
        &mut self,
        signs: &Signs,
        folder: &'a Folder,
        depth: usize,
    ) -> Vec<&'a String> {
        let has_solution = |name: &str| signs.may_hold_solution(name, &folder[name]);
        let mut series: BTreeMap<String, Vec<&String>> = BTreeMap::new();
        for (name, _) in folder.iter().filter(|(_, entry)| entry.as_folder().is_some()) {
            let letters = name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
            series.entry(letters).or_default().push(name);
        }
        series.retain(|_, names| names.iter().any(|name| has_solution(name)));
        if series.len() > 1 || !series.values().all(|names| are_in_plain_order(names)) {
            self.fork_depth.get_or_insert(depth);
        }
        let mut earlier = Vec::new();
        for mut names in series.into_values() {
            names.sort_by_key(|name| numbers(name));
            let latest = self.latest(&names, has_solution);
            earlier.extend(names.into_iter().filter(|name| *name != latest));
        }
        // The checker takes a file of the course's name before any in a subfolder.
        if !earlier.is_empty() && folder.contains_key(&signs.file) {
            self.remark.clear();
        }
        earlier
    }

    /// Whether it looks like a folder with a file for each of several students.
    pub(super) fn crowding(&self, signs: &Signs) -> Crowding {
        let (mut copies, mut others) = (0, 0);
        for (path, bytes) in self.files.iter().filter(|(path, _)| is_python(path)) {
            let name = path.rsplit('/').next().unwrap_or_default();
            if signs.has_courses_name(name) {
                copies += 1;
            } else {
                others += usize::from(signs.defines_a_function(bytes));
            }
        }
        if others >= MOST_DRAFTS {
            Crowding::Likely
        } else if copies + others > MOST_DRAFTS || (copies == 0 && others > 1) {
            Crowding::Possible
        } else {
            Crowding::No
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty() && self.obstacle.is_none()
    }

    /// As the checker takes it.
    pub(super) fn question(&self) -> Value {
        let file = |(name, bytes): &(String, Vec<u8>)| json!([name, BASE64_STANDARD.encode(bytes)]);
        match (&self.obstacle, &self.files[..]) {
            (Some(obstacle), _) => json!({"obstacle": obstacle}),
            (None, [only]) if self.is_one_file => json!({"file": file(only)}),
            (None, files) => json!({"folder": files.iter().map(file).collect::<Value>()}),
        }
    }
}

/// Whether the names count up from a small number, in one place, or are dates that begin with the year.
fn are_in_plain_order(names: &[&String]) -> bool {
    let all: Vec<Vec<u64>> = names.iter().map(|name| numbers(name)).collect();
    let are_dates = all.iter().all(|own| matches!(own[..], [2000..2100, _, _, ..]));
    let places = 0..all.iter().map(Vec::len).max().unwrap_or(0);
    let numbers_at = |place| all.iter().map(|own| own.get(place).copied().unwrap_or(0)).collect();
    let changing: Vec<BTreeSet<u64>> =
        places.map(numbers_at).filter(|numbers: &BTreeSet<u64>| numbers.len() > 1).collect();
    let count_up = matches!(&changing[..], [only] if only.first() <= Some(&HIGHEST_FIRST_ATTEMPT));
    names.len() == 1 || are_dates || count_up
}

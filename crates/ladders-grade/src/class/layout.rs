//! Decides once, for a whole download, which level of folders tells the students apart.
//!
//! `read` has the steps. It goes down through folders that only wrap, and reads that level as a class.
//! It then asks whether that is really one student's project, and last whether some folder may hold
//! several students. Which of a student's files is marked is left to the checker, as it is at home.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ladders::shared::{counted, quoted_path};

use super::platforms::{self, BLACKBOARD, CANVAS, Label};
use super::signs::{Signs, is_feedback};
use super::tree::{Entry, Folder, has_ending, is_python};
use super::work::{Crowding, Part, Work};
use super::{Class, Doubt, Found, Reading, Student, Submission, gradescope, last_name};
use crate::Error;

#[derive(Clone)]
pub(super) struct Item<'a> {
    pub path: PathBuf,
    pub entry: &'a Entry,
    /// A file that was named is somebody's work, whatever it is.
    pub is_named: bool,
}

impl<'a> Item<'a> {
    fn name(&self) -> String {
        last_name(&self.path)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn label(&self) -> Option<Label> {
        platforms::label(&last_name(self.folder()), &self.name())
    }

    /// Whether it can be a student's by itself. A zip that is a file here could not be opened.
    fn may_be_work(&self) -> bool {
        match self.entry {
            Entry::File(_) => {
                self.is_named || is_python(&self.name()) || has_ending(&self.name(), ".zip")
            }
            Entry::Ignored(_) => false,
            Entry::Folder(_) | Entry::Unreadable(_) | Entry::Link => true,
        }
    }

    /// `name` is the student's own for it, if that is not the name that it has.
    fn part(&self, name: String) -> Part<'a> {
        let keeps_its_name = name.is_empty() && self.entry.as_folder().is_none();
        let name = if keeps_its_name { self.name() } else { name };
        Part { name, path: self.path.clone(), entry: self.entry }
    }
}

pub(super) fn items_in<'a>(path: &Path, folder: &'a Folder) -> Vec<Item<'a>> {
    let item = |(name, entry)| Item { path: path.join(name), entry, is_named: false };
    folder.iter().map(item).collect()
}

/// The files and folders so many levels down, with the loose files of the levels above.
#[derive(Clone)]
struct Level<'a> {
    signs: &'a Signs,
    depth: usize,
    items: Vec<Item<'a>>,
    /// The one folder that holds all the work, if there is one.
    wrapper: Option<Item<'a>>,
}

/// `whole` is the one folder or zip that holds the `items`, if there is one. It is level 0.
pub(super) fn read<'a>(
    signs: &'a Signs,
    items: Vec<Item<'a>>,
    whole: Option<Item<'a>>,
    students_at: Option<usize>,
) -> Result<Found, Error> {
    let mut level = Level { signs, depth: 1, items, wrapper: whole };
    match students_at {
        Some(0) => return Ok(Found::Class(level.as_one_student()?)),
        Some(depth) => return Ok(Found::Class(level.down_to(depth)?.class()?)),
        None => {}
    }
    while level.only_wraps() {
        level = level.next();
    }
    let class = level.class()?;
    if level.is_one_students(&class) {
        return Ok(Found::Class(level.as_one_student()?));
    }
    let Some((place, further)) = level.doubtful_folder(&class) else {
        return Ok(Found::Class(class));
    };
    let cause = format!(
        "{} holds several solutions, which may be several students' or one student's drafts",
        quoted_path(place)
    );
    let deeper = level.clone().down_to(level.depth + further)?;
    let readings =
        [Reading::new(level.depth, &class), Reading::new(deeper.depth, &deeper.class()?)];
    Ok(Found::Doubt(Doubt { cause, readings }))
}

impl<'a> Level<'a> {
    /// Whether an item is none of the teacher's own. What has a student's name was handed in, even if by mistake.
    fn was_handed_in(&self, item: &Item) -> bool {
        let name = item.name();
        let is_other_work = |other: &Item| {
            other.path != item.path && self.signs.solutions(&other.name(), other.entry) > 0
        };
        let is_ours = is_feedback(&name, item.entry)
            || self.signs.is_of_the_kit(&name, item.entry)
            || (self.signs.is_starter(&name, item.entry) && self.items.iter().any(is_other_work));
        !is_ours || item.is_named || item.label().is_some()
    }

    fn work(&self) -> impl Iterator<Item = &Item<'a>> {
        self.items.iter().filter(|item| item.may_be_work() && self.was_handed_in(item))
    }

    /// Whether this level is one folder round everything, or several of a platform's downloads.
    fn only_wraps(&self) -> bool {
        let work: Vec<&Item> = self.work().collect();
        let (downloads, others): (Vec<&Item>, _) =
            work.iter().partition(|item| is_download(self.signs, item));
        let is_students = |item: &&Item| {
            item.entry.as_folder().is_some() && self.signs.solutions("", item.entry) > 0
        };
        let is_one_folder = matches!(work[..], [only] if only.entry.as_folder().is_some());
        let are_downloads = !downloads.is_empty() && !others.iter().any(is_students);
        (is_one_folder || are_downloads) && self.platform().is_none()
    }

    fn platform(&self) -> Option<String> {
        if self.items.iter().any(|item| item.name() == gradescope::METADATA) {
            return Some(gradescope::NAME.into());
        }
        platform_of(self.signs, &self.items).map(|(platform, _)| platform)
    }

    fn next(self) -> Self {
        let work: Vec<&Item> = self.work().collect();
        let wrapper = match work[..] {
            [only] => Some(only.clone()),
            _ => None,
        };
        let mut items = Vec::new();
        for item in &self.items {
            match item.entry.as_folder().filter(|_| self.was_handed_in(item)) {
                Some(folder) => items.extend(items_in(&item.path, folder)),
                None => items.push(item.clone()),
            }
        }
        Self { signs: self.signs, depth: self.depth + 1, items, wrapper }
    }

    fn down_to(mut self, depth: usize) -> Result<Self, Error> {
        while self.depth < depth {
            if self.work().all(|item| item.entry.as_folder().is_none()) {
                let cause = format!("there is nothing {depth} levels down");
                return Err(Error::new(cause, format!("the deepest level is {}", self.depth)));
            }
            self = self.next();
        }
        Ok(self)
    }

    /// Whether there is no work here, or else one project: a single solution, with tests and helpers round it.
    fn is_one_students(&self, class: &Class) -> bool {
        let solutions = |item: &Item| self.signs.solutions(&item.name(), item.entry);
        let is_main = |item: &Item| [&self.signs.file, "src"].contains(&&*item.name());
        let is_project = self.work().map(solutions).sum::<usize>() == 1
            && self.work().any(|item| is_main(item) && solutions(item) == 1);
        class.submissions.is_empty() || (is_project && self.platform().is_none())
    }

    /// The folder round this level as one student's work.
    fn as_one_student(&self) -> Result<Class, Error> {
        let Some(whole) = &self.wrapper else { return self.class() };
        // Any other folder or file of code is named, since it might have been somebody else's.
        let is_stray = |item: &&Item| self.signs.solutions(&item.name(), item.entry) == 0;
        let strays = self.work().filter(is_stray).map(|item| ("no solution", item.path.clone()));
        Ok(Class {
            submissions: vec![self.submission(whole)],
            layout: "one student's work".into(),
            left_out: strays.collect(),
        })
    }

    /// A folder that may hold several students, and how many levels further down they would be.
    fn doubtful_folder<'c>(&self, class: &'c Class) -> Option<(&'c Path, usize)> {
        let is_plain = |it: &&Submission| it.student.platform.is_empty() && !it.work.is_one_file;
        let folders: Vec<&Submission> = class.submissions.iter().filter(is_plain).collect();
        if let Some(forked) = folders.iter().find(|it| it.work.fork_depth.is_some()) {
            return Some((&forked.student.path, forked.work.fork_depth?));
        }
        let crowding = |folder: &Submission| folder.work.crowding(self.signs);
        let crowded: Vec<_> = folders.iter().filter(|it| crowding(it) != Crowding::No).collect();
        let are_most = 2 * crowded.len() > folders.len();
        let folder = crowded.into_iter().find(|it| are_most || crowding(it) == Crowding::Likely)?;
        let files = folder.work.files.iter().filter(|(name, _)| is_python(name));
        Some((&folder.student.path, files.map(|(name, _)| name.split('/').count()).min()?))
    }

    /// A platform's names tell students apart. Any other folder, or loose file of code, is one student's.
    fn class(&self) -> Result<Class, Error> {
        let platform = self.platform();
        let mut submitters = gradescope::Submitters::new();
        for metadata in self.items.iter().filter(|item| item.name() == gradescope::METADATA) {
            submitters.extend(gradescope::submitters(metadata.entry)?);
        }

        let mut class = Class::default();
        let mut labelled = Vec::new();
        for item in &self.items {
            let name = item.name();
            let label = item.label().filter(|it| Some(&it.student.platform) == platform.as_ref());
            if let Some(label) = label {
                labelled.push((item, label));
            } else if let Some(group) = submitters.remove(&name) {
                let Submission { work, .. } = self.submission(item);
                let path = &item.path;
                let member =
                    |it| Submission::new(Student { path: path.clone(), ..it }, work.clone());
                class.submissions.extend(group.into_iter().map(member));
            } else if is_feedback(&name, item.entry) && !item.is_named {
                continue;
            } else if !self.was_handed_in(item) {
                class.left_out.push(("part of the course's kit", item.path.clone()));
            } else if item.may_be_work() {
                class.submissions.push(self.submission(item));
            } else if let Entry::Ignored(kind) = item.entry {
                class.left_out.push((kind, item.path.clone()));
            } else if name != gradescope::METADATA {
                class.left_out.push(("no Python", item.path.clone()));
            }
        }
        let absent = submitters.into_values().flatten();
        class.submissions.extend(absent.map(|student| Submission::new(student, Work::default())));
        class.submissions.extend(self.by_label(labelled));

        let students = counted(class.submissions.len() as u64, "student");
        class.layout = match (platform, &self.wrapper) {
            (Some(platform), _) => format!("a download from {platform}, with {students}"),
            (None, Some(wrapper)) => {
                let place = quoted_path(&wrapper.path);
                format!("{students}, one for each folder or Python file in {place}")
            }
            (None, None) => format!("{students}, one for each folder or Python file"),
        };
        Ok(class)
    }

    /// A folder or a loose file as one student's.
    fn submission(&self, item: &Item) -> Submission {
        let attempts = BTreeMap::from([(String::new(), vec![item.part(String::new())])]);
        let mut work = Work::new(self.signs, &attempts);
        work.is_one_file = matches!(item.entry, Entry::File(_));
        let mut name = item.name();
        let folder = last_name(item.folder());
        if name.eq_ignore_ascii_case(&self.signs.file) && !folder.is_empty() {
            name = folder;
        } else if work.is_one_file || is_python(&name) || has_ending(&name, ".zip") {
            name = without_endings(&name).into();
        }
        Submission::new(Student { name, path: item.path.clone(), ..Student::default() }, work)
    }

    /// Gathers the files and attempts of each student whom a platform names.
    fn by_label(&self, labelled: Vec<(&Item<'a>, Label)>) -> Vec<Submission> {
        type Attempts<'a> = BTreeMap<String, Vec<Part<'a>>>;
        let ids: Vec<String> = labelled.iter().map(|(_, it)| it.student.id.clone()).collect();
        let mut students: BTreeMap<(String, String), (Student, Attempts)> = BTreeMap::new();
        for (item, Label { mut student, time, file }) in labelled {
            let key = (student.name.clone(), student.id.clone());
            let is_late = student.is_late;
            if student.platform == BLACKBOARD {
                student.id = platforms::username(&key.1, &ids).into();
                student.name.clone_from(&student.id);
            }
            let (student, attempts) = students.entry(key).or_insert((student, Attempts::new()));
            student.is_late |= is_late;
            let parts = attempts.entry(time).or_default();
            // Canvas numbers its files in the order that they came.
            parts.retain(|earlier| file.is_empty() || earlier.name != file);
            match item.entry {
                Entry::File(receipt) if platforms::is_receipt(&item.name()) => {
                    let receipt = String::from_utf8_lossy(receipt);
                    if let Some((name, username)) = platforms::read_receipt(&receipt) {
                        (student.name, student.id) = (name.into(), username.into());
                    }
                    parts.push(item.part("receipt.txt".into()));
                }
                _ => parts.push(item.part(file)),
            }
        }
        let submission = |(mut student, attempts): (Student, Attempts)| {
            let work = Work::new(self.signs, &attempts);
            student.path = work.path.clone();
            Submission::new(student, work)
        };
        students.into_values().map(submission).collect()
    }
}

/// The platform that names at least half of the work here, and how many students it names.
fn platform_of(signs: &Signs, items: &[Item]) -> Option<(String, usize)> {
    let mut named: BTreeMap<String, Vec<(Student, &Item)>> = BTreeMap::new();
    let mut others = 0;
    for item in items {
        match item.label().map(|label| label.student) {
            Some(student) => {
                named.entry(student.platform.clone()).or_default().push((student, item))
            }
            None => others += usize::from(item.may_be_work()),
        }
    }
    let (platform, named) = named.into_iter().max_by_key(|(_, named)| named.len())?;
    let students: BTreeSet<_> = named.iter().map(|(it, _)| (&it.name, &it.id)).collect();
    // Names like hw_1_2041_ann.py or ann_2026_09_30.py look like Canvas's, but their ids tell nobody apart.
    let ids: BTreeSet<_> =
        students.iter().map(|(name, id)| if id.is_empty() { name } else { id }).collect();
    let solutions = named.iter().filter(|(_, item)| signs.solutions("", item.entry) > 0);
    let is_by_chance = platform == CANVAS && ids.len() == 1 && solutions.count() > 1;
    (named.len() >= others && !is_by_chance).then_some((platform, students.len()))
}

/// Whether a folder, or the one folder in it, has a platform's names for several students.
fn is_download(signs: &Signs, item: &Item) -> bool {
    let Some(folder) = item.entry.as_folder() else { return false };
    match &items_in(&item.path, folder)[..] {
        [only] => is_download(signs, only),
        _ if folder.contains_key(gradescope::METADATA) => true,
        items => platform_of(signs, items).is_some_and(|(_, students)| students > 1),
    }
}

/// `ann.lee` for `ann.lee.py.txt`.
fn without_endings(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, _)) if has_ending(stem, ".py") => without_endings(stem),
        Some((stem, _)) => stem,
        None => name,
    }
}

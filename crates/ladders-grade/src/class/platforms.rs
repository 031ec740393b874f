//! What the platforms put in the names of the files and folders that they hand to a teacher.
//! `docs/classes.md` tells where each pattern is known from.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Student;

pub(crate) const CANVAS: &str = "Canvas";
pub(crate) const MOODLE: &str = "Moodle";
pub(crate) const BLACKBOARD: &str = "Blackboard";
pub(crate) const BRIGHTSPACE: &str = "Brightspace";

/// Each is tried on `folder/name`. `file` is the student's own name for their file.
const PATTERNS: [(&str, &str); 7] = [
    // Full Name_17_assignsubmission_file/, or the same with _chutes.py
    (MOODLE, r"/(?<student>.+?)(?:_(?<id>\d+))?_assignsubmission_[^_]+_?(?<file>.*)$"),
    // Title_username_attempt_2026-09-30-14-05-59_chutes.py
    (BLACKBOARD, r"/(?<id>.+?_.+?)_attempt_(?<time>\d{4}(?:-\d\d){5})_?(?<file>.*)$"),
    // 397063-2557369 - Full Name - Sep 24, 2024 926 PM/, or the same with " - chutes.py"
    (
        BRIGHTSPACE,
        r"/(?<id>\d+)-\d+ ?- (?<student>.+?) ?- (?<time>[^-]{0,20}20\d\d.*?)(?: - (?<file>.+))?$",
    ),
    // LATE_anon_Ab3xY_4242_chutes.py
    (CANVAS, r"/(?<late>LATE_)?(?<student>anon_[^_]{5})_(?:\d+_(?<file>.+)|(?:text|link)\.html)$"),
    // team_12_170_4242_chutes.py
    (CANVAS, r"/(?<student>[^_/]+(?:_[^_/]*[^\d_/][^_/]*)*_\d\d)_(?<id>\d+)_\d{3,}_(?<file>.+)$"),
    // lastfirst_LATE_17_4242_chutes.py, or team_1_17_text.html
    (
        CANVAS,
        r"/(?<student>.+?(?:_\d)?)_(?<late>LATE_)?(?<id>\d+)_(?:\d+_(?<file>.+)|(?:text|link)\.html)$",
    ),
    ("Teams", r"^Submitted files/(?<student>.+)$"),
];

static PLATFORMS: LazyLock<[(&str, Regex); 7]> =
    LazyLock::new(|| PATTERNS.map(|(platform, pattern)| (platform, regex(pattern))));
/// What Canvas adds to the name of a file that is uploaded again.
static REUPLOAD: LazyLock<Regex> =
    LazyLock::new(|| regex(r"-(?:\d|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.\w+)$"));
/// `Sep 24, 2024 926 PM`, `24 September 2024 9:26 p.m.` or `2024-09-24 21_26`.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)^(?<date>.+?),? (?<hour>\d\d?) ?[:_.h]? ?(?<minute>\d\d) ?(?<half>[ap])?[.m ]*$")
});

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("our patterns are sound")
}

/// What a platform put in one name.
pub(super) struct Label {
    pub student: Student,
    /// When it was handed in, if the platform keeps each attempt.
    pub time: String,
    /// The student's own name for the file. It is empty for a folder that the platform made.
    pub file: String,
}

pub(super) fn label(folder: &str, name: &str) -> Option<Label> {
    let path = format!("{folder}/{name}");
    let (platform, found) =
        PLATFORMS.iter().find_map(|(platform, it)| Some((*platform, it.captures(&path)?)))?;
    let part = |group| found.name(group).map_or("", |it| it.as_str()).to_owned();
    let student = Student {
        name: part("student"),
        id: part("id"),
        is_late: found.name("late").is_some(),
        platform: platform.into(),
        ..Student::default()
    };
    let file = match platform {
        CANVAS => REUPLOAD.replace(&part("file"), "$1").into(),
        _ => part("file"),
    };
    Some(Label { student, time: part("time"), file })
}

/// Blackboard adds a receipt to each attempt.
pub(super) fn is_receipt(name: &str) -> bool {
    name.ends_with(".txt") && label("", name).is_some_and(|label| label.file == ".txt")
}

/// The name and user name in a receipt. Its first line is `Name: Full Name (username)`, with the
/// first word in the site's language.
pub(super) fn read_receipt(receipt: &str) -> Option<(&str, &str)> {
    let (_, rest) = receipt.lines().next()?.split_once(':')?;
    let (name, username) = rest.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim(), username))
}

/// Blackboard's `Title_username` can have `_` in either part. The title is what all have in common.
pub(super) fn username<'a>(own: &'a str, all: &[String]) -> &'a str {
    let mut titles = own.rmatch_indices('_').map(|(at, _)| &own[..=at]);
    let shared = titles.find(|title| all.iter().all(|other| other.starts_with(title)));
    let title = shared.map(str::len).or(own.rfind('_').map(|at| at + 1));
    &own[title.unwrap_or(0)..]
}

/// The numbers in a name, from left to right.
pub(crate) fn numbers(name: &str) -> Vec<u64> {
    let runs = name.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap_or(u64::MAX)).collect()
}

/// A time as numbers that sort, from the year down. `None` if its spelling is unknown.
pub(super) fn sortable(time: &str) -> Option<Vec<u64>> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    if !time.contains(' ') {
        return Some(numbers(time));
    }
    let found = TIME.captures(time)?;
    let date = found["date"].to_lowercase();
    let month = MONTHS.iter().position(|month| date.contains(month));
    let mut parts = match (&numbers(&date)[..], month) {
        (&[day, year @ 2000..2100], Some(month)) => vec![year, month as u64 + 1, day],
        (&[year @ 2000..2100, month, day], None) => vec![year, month, day],
        _ => return None,
    };
    let hour: u64 = found["hour"].parse().ok()?;
    parts.push(match found.name("half").map(|half| half.as_str()) {
        Some("a" | "A") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    });
    parts.push(found["minute"].parse().ok()?);
    Some(parts)
}

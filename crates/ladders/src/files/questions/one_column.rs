//! A list whose lines have no usual separator. They may still have bullets, numbers or answers in them.

use super::headings::warn_of_heading;
use super::key::numbered;
use super::{Purpose, Row};
use crate::files::cells::Cell;
use crate::files::document::{offset, trim};
use crate::files::reading::Reading;

/// What people put between a term and its meaning.
const SEPARATORS: [&str; 6] = ["---", "→", "=>", "->", "::", DASHES[0]];
/// A word processor changes some dashes and not others, so these count as one separator.
const DASHES: [&str; 3] = [" - ", " – ", " — "];

/// A header over the one column says that the lines hold no answers.
pub(super) fn read(reading: &mut Reading, rows: &mut Vec<Row>, has_header: bool, purpose: Purpose) {
    if purpose == Purpose::Deck && !has_header && alternates(rows) {
        return pair_up(reading, rows);
    }
    strip_bullets(reading, rows, purpose);
    if has_header {
        return;
    }
    match own_separator(rows) {
        Some(mark) => split(reading, rows, mark, purpose),
        None => doubt_answers(reading, rows, purpose),
    }
}

fn are_most(rows: &[Row], test: impl Fn(&str) -> bool) -> bool {
    2 * rows.iter().filter(|row| test(&row[0].text)).count() > rows.len()
}

fn asks(row: &Row) -> bool {
    row[0].text.ends_with('?')
}

/// Whether about every second line is a question, and the next is none.
fn alternates(rows: &[Row]) -> bool {
    let is_numbered = |row: &Row| numbered(&row[0].text).is_some();
    let pairs =
        rows.windows(2).filter(|two| asks(&two[0]) && !asks(&two[1]) && !is_numbered(&two[1]));
    rows.len() > 3 && 5 * pairs.count() >= 2 * rows.len()
}

/// Makes one row of each question and the line below it, which is its answer.
fn pair_up(reading: &mut Reading, rows: &mut Vec<Row>) {
    let mut lines = std::mem::take(rows).into_iter();
    while let Some(mut row) = lines.next() {
        let Some(answer) = lines.next().filter(|answer| asks(&row) && !asks(answer)) else {
            let message = "this is no question with its answer below it, as most lines are".into();
            let cure = "put \"Answer:\" before each answer; if there are no answers, make the first line the word \"Questions\"";
            return reading.refuse(row[0].at, message, cure);
        };
        row.extend(answer);
        rows.push(row);
    }
    strip_bullets(reading, rows, Purpose::Deck);
}

/// If all lines have a bullet or a number, but for some above them, those are a title.
fn strip_bullets(reading: &mut Reading, rows: &mut Vec<Row>, purpose: Purpose) {
    let stripped = |text: &str| {
        let after_bullet = text.strip_prefix(['-', '*', '•']).and_then(|it| it.strip_prefix(' '));
        let words = after_bullet.or(numbered(text).map(|(_, words)| words))?;
        Some(trim(words).to_owned()).filter(|words| !words.is_empty())
    };
    let titles = rows.iter().take_while(|row| stripped(&row[0].text).is_none()).count();
    let texts: Option<Vec<String>> =
        rows[titles..].iter().map(|row| stripped(&row[0].text)).collect();
    let Some(texts) = texts.filter(|texts| texts.len() > titles) else { return };
    for title in rows.drain(..titles) {
        if purpose == Purpose::Labels || title[0].text.contains('?') {
            warn_of_heading(reading, &title, purpose);
        }
    }
    for (row, text) in rows.iter_mut().zip(texts) {
        row[0].text = text.into();
    }
}

/// The mark that stands between words in most lines.
pub(super) fn own_separator(rows: &[Row]) -> Option<&'static str> {
    SEPARATORS.into_iter().find(|mark| {
        are_most(rows, |line| parts(line, mark).is_some_and(|it| is_answered(it, mark)))
    })
}

/// A line that has several marks is parted at the one after its question mark, or not at all.
fn parts<'a>(line: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let spellings: &[&str] = if mark == DASHES[0] { &DASHES } else { &[mark] };
    let marks: Vec<_> = spellings.iter().flat_map(|mark| line.match_indices(mark)).collect();
    let after_question = marks.iter().find(|(at, _)| trim(&line[..*at]).ends_with('?'));
    let &(at, mark) = after_question.or(marks.first().filter(|_| marks.len() == 1))?;
    let (question, answer) = (&line[..at], &line[at + mark.len()..]);
    Some((trim(question), trim(answer)))
        .filter(|(question, answer)| !question.is_empty() && !answer.is_empty())
}

/// In `12 - 5`, `x - y` or `cat → ?`, the mark is part of the question.
fn is_answered((question, answer): (&str, &str), mark: &str) -> bool {
    let last_word = question.rsplit(' ').next().unwrap_or_default();
    let is_word =
        last_word.chars().filter(|c| c.is_alphabetic()).count() > 1 || !last_word.is_ascii();
    let may_be_minus = mark.starts_with(' ') && !is_word && !question.ends_with('?');
    !may_be_minus && answer.contains(char::is_alphanumeric) && !answer.ends_with('?')
}

fn split(reading: &mut Reading, rows: &mut Vec<Row>, mark: &str, purpose: Purpose) {
    let name = format!("\"{}\"", trim(mark));
    if purpose == Purpose::Labels {
        let message =
            format!("what follows each {name} was taken to be an answer, and is not shown");
        reading.assume(
            rows[0][0].at,
            message,
            "if it is part of the label, put a row that says words above",
        );
    }
    rows.retain_mut(|row| {
        let Cell { at, text } = row.remove(0);
        let Some((question, answer)) = parts(&text, mark) else {
            let message =
                format!("this line has no single {name} before an answer, as the others have");
            reading.refuse(at, message, "write all the lines in one way");
            return false;
        };
        let cell = |part: &str| Cell { at: at + offset(&text, part), text: part.to_owned().into() };
        row.extend([cell(question), cell(answer)]);
        true
    });
}

/// In lines like `What is 3+4? 7` or `3 + 4 = 7`, an answer may be about to be shown with its question.
fn doubt_answers(reading: &mut Reading, rows: &[Row], purpose: Purpose) {
    let marks: &[&str] =
        if purpose == Purpose::Deck { &["? ", "=", ": ", ". (", ", "] } else { &["? "] };
    let goes_on = |line: &str, mark| {
        let is_open = line.ends_with(['?', '_', '…']) || mark == ", " && line.ends_with(['.', '!']);
        line.split_once(mark).is_some_and(|(_, rest)| !rest.is_empty()) && !is_open
    };
    let Some(mark) = marks.iter().find(|&&mark| are_most(rows, |line| goes_on(line, mark))) else {
        return;
    };
    let mark = trim(mark);
    if purpose == Purpose::Deck {
        let message =
            format!("what follows each \"{mark}\" may be the answer, or part of the question");
        let cure = "put a tab or \" -> \" before each answer; if there are no answers, make the first line the word \"Questions\"";
        reading.refuse(rows[0][0].at, message, cure);
    } else {
        let message = "what follows each \"?\" was taken to be part of the question".into();
        reading.assume(rows[0][0].at, message, "if it is the answer, put a comma after each \"?\"");
    }
}

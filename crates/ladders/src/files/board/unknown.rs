//! Keys and columns that are not known. One passes only if it can hold nothing of a board.

use crate::diagnostic::words::{closest, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::document::Malformed;
use crate::files::names::{OUR_KEYS, is_among, squashed, words};
use crate::files::numbers;
use crate::files::reading::Reading;
use crate::files::tree::{Node, Value};
use crate::game::rules::{RULES, Rule};

use super::pairs;

/// True and false, as programs and spreadsheets write them.
const TRUTH_VALUES: &str = "true false yes no on off t f y n enabled disabled active inactive \
    wahr falsch vrai faux verdadero falso ja nein oui non";

/// Each is compared with all our names, so millions would take minutes.
pub(super) fn check_strays(count: usize, what: &str, at: usize) -> Result<(), Malformed> {
    if count <= 10_000 {
        return Ok(());
    }
    let cause = format!("the {what} are past the limit of 10,000");
    Err(Malformed::limit(at, cause, "give only the board, as JSON, TOML or CSV"))
}

/// Passes over a key or a column with a warning, or refuses it.
pub(super) fn key(reading: &mut Reading, name: &str, at: usize, holds_prose: bool) {
    let quoted = quoted(name);
    let fault =
        |message: String, cure: &str| Diagnostic::error(Code::UnknownKey, message).cure(cure);
    let diagnostic = if squashed(name) == "dice" {
        let message = format!("{quoted} may be the number of dice or of their sides");
        fault(message, "write die = \"2d6\" for two dice, or die = \"d4\" for four sides")
    } else if let Some(ours) = resembled(name) {
        fault(format!("{quoted} is not known here"), &format!("did you mean {ours:?}?"))
    } else if reading.current.has_format {
        let cure = format!("take {quoted} out, or put # before it");
        fault(format!("{quoted} is not known in a board file that has a format"), &cure)
    } else if holds_prose && !numbers::has_two_together(name) {
        let message = format!("{quoted} is not known, and was ignored");
        Diagnostic::warning(Code::UnknownKey, message).cure("if it is only a note, all is well")
    } else {
        let message = format!("{quoted} is not known, and what it holds may change the board");
        let cure = format!(
            "take {quoted} out; or write jumps like jumps = [[3, 12], [17, 5]], \
            and rules like overshoot = \"stay\""
        );
        fault(message, &cure)
    };
    reading.report_once(at, diagnostic);
}

/// Passes over who plays, or a title that has a number. Our own reports add such things to a board.
pub(super) fn aside(reading: &mut Reading, text: &str, at: usize) {
    if !reading.current.has_format {
        reading.report_once(
            at,
            Diagnostic::warning(Code::Ignored, format!("{} was ignored", quoted(text))),
        );
    }
}

/// Passes over prose in a column that has no heading.
pub(super) fn note(reading: &mut Reading, at: usize) {
    reading.report_once(
        at,
        Diagnostic::warning(Code::UnknownKey, "the notes beside the jumps were ignored"),
    );
}

/// The name of ours that another is a slip away from, or that it holds if that is a rule's.
pub(super) fn resembled(name: &str) -> Option<&'static str> {
    let ours: Vec<&str> = OUR_KEYS.iter().copied().chain(RULES.iter().map(Rule::key)).collect();
    // Short names are a slip away from too many words, as `name` is from `game`.
    let letters = squashed(name);
    let is_close = |ours: &&str| {
        ours.len() > 4 && 3 * strsim::damerau_levenshtein(&letters, ours) <= ours.len()
    };
    // A column `question` beside the jumps is a note on each, and no deck.
    let close = closest(&letters, &ours).filter(is_close).filter(|_| letters != "question");
    let is_named = |key: &&str| words(name).any(|word| word.eq_ignore_ascii_case(key));
    close.or_else(|| RULES.iter().map(Rule::key).find(is_named))
}

/// Whether a text is words or a date, and no number, truth value or jump.
pub(super) fn is_prose(text: &str) -> bool {
    let has_letters = text.contains(char::is_alphabetic);
    let is_value = is_among(text, TRUTH_VALUES) || pairs::numbers_in(text).is_some();
    !is_value
        && (has_letters || numbers::is_date(text) || !text.is_ascii() && numbers::count(text) == 0)
}

/// Whether a cell that has no heading is a note. With two numbers, it may be a second jump.
pub(super) fn is_note(text: &str) -> bool {
    is_prose(text) && (numbers::count(text) < 2 || numbers::is_date(text))
}

pub(super) fn holds_prose(node: &Node) -> bool {
    match &node.value {
        Value::Null => true,
        Value::Text(text) => text.is_empty() || is_prose(text),
        Value::Other(written) => numbers::is_date(written),
        Value::Map(members) => members.iter().all(|it| is_prose(&it.key) && holds_prose(&it.node)),
        Value::Bool(_) | Value::Integer(_) | Value::List(_) => false,
    }
}

//! Turns bytes into text, for every file that users give: boards, labels, settings and rolls.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::words::quoted_path;
use crate::diagnostic::{Code, Diagnostic};

/// The detector is slow, and is sure long before it has seen this much that is not ASCII.
const SAMPLE: usize = 1 << 20;

/// The text of the file `name`, with a warning if its letters may not be those that were meant.
pub fn decode<'a>(name: &str, bytes: &'a [u8]) -> (Cow<'a, str>, Option<Diagnostic>) {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let guess = detector.guess(None, Utf8Detection::Allow);
    // A byte-order mark overrules the guess.
    let (text, encoding, is_damaged) = guess.decode(bytes);

    let doubt = if is_damaged {
        format!("has bytes that are no letters in {}", encoding.name())
    } else if encoding == guess && guess != UTF_8 {
        format!("is not in UTF-8, and was taken to be in {}", encoding.name())
    } else {
        return (text, None);
    };
    let warning = Diagnostic::warning(Code::Assumed, format!("{} {doubt}", quoted_path(name)));
    (text, Some(warning.cure("see that its letters are right, and save it as UTF-8")))
}

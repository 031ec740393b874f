//! Breaks text into lines, and fits it into an area.

use unicode_segmentation::UnicodeSegmentation;

use super::svg::{Area, Font};

/// The distance between lines, in units of the font's size.
pub(super) const LEADING: f64 = 1.17;

/// Text in lines that are no wider than `width`, and whether no word had to be broken for that.
pub(super) fn wrap(text: &str, font: Font, width: f64) -> (Vec<String>, bool) {
    let mut lines = Vec::new();
    let mut words_are_whole = true;
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in words(paragraph) {
            let fits = font.width(word.trim_end()) <= width;
            words_are_whole &= fits;
            for piece in if fits { vec![word] } else { word.graphemes(true).collect() } {
                if !line.is_empty() && font.width(&line) + font.width(piece.trim_end()) > width {
                    lines.push(std::mem::take(&mut line));
                }
                line += if line.is_empty() { piece.trim_start() } else { piece };
            }
        }
        lines.push(line);
    }
    (lines.iter().map(|line| line.trim_end().replace('\t', " ")).collect(), words_are_whole)
}

/// Each with the spaces after it. Chinese and Japanese have none, and break after any character.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut begin = 0;
    unicode_linebreak::linebreaks(text)
        .map(move |(end, _)| &text[std::mem::replace(&mut begin, end)..end])
}

pub(super) struct Fitted<'a> {
    pub lines: Vec<String>,
    pub font: Font<'a>,
    /// Whether the end was cut off, since it did not fit even in the smallest type.
    pub is_cut: bool,
}

/// The largest type, from that of `set` down to `smallest`, in which the text fills no more than the area.
pub(super) fn fit<'a>(text: &str, mut font: Font<'a>, smallest: f64, area: Area) -> Fitted<'a> {
    // No area holds more, and so a huge text takes no longer than a long one.
    let head = &text[..text.floor_char_boundary(2_000)];
    loop {
        let (mut lines, words_are_whole) = wrap(head, font, area.width);
        let room = ((area.height / (LEADING * font.size)) as usize).max(1);
        // A long word is broken only when the type is about as small as it goes.
        if lines.len() <= room && (words_are_whole || font.size <= 1.15 * smallest) {
            return Fitted { lines: directed(lines, text), font, is_cut: head.len() < text.len() };
        }
        if font.size <= smallest {
            lines.truncate(room);
            let last = &mut lines[room - 1];
            while font.width(last) + font.width("…") > area.width && last.pop().is_some() {}
            last.push('…');
            return Fitted { lines: directed(lines, text), font, is_cut: true };
        }
        font.size = (0.96 * font.size).max(smallest);
    }
}

/// SVG lays a line out from left to right, which puts the numbers and stops of Hebrew or Arabic at the
/// wrong end, unless it is embedded the other way.
fn directed(lines: Vec<String>, text: &str) -> Vec<String> {
    let first = text.chars().find(|c| c.is_alphabetic());
    let is_leftward = matches!(
        first,
        Some('\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
    );
    lines
        .into_iter()
        .map(|line| if is_leftward { format!("\u{202b}{line}\u{202c}") } else { line })
        .collect()
}

//! The words in a field that Anki or Moodle keeps as HTML.

use pulldown_cmark::{Event, Parser};

use crate::files::document::trim;
use crate::files::workbook::UNKNOWN;

pub(super) fn to_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = with_entities(pieces.next().unwrap_or_default());
    for piece in pieces {
        let is_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        let Some((tag, after)) = piece.split_once('>').filter(|_| is_tag) else {
            text += &format!("<{}", with_entities(piece));
            continue;
        };
        let name = tag.trim_end_matches('/').split(' ').next().unwrap_or_default();
        text += match name.to_ascii_lowercase().as_str() {
            "img" => return format!("{UNKNOWN}a picture, which a card cannot show"),
            "br" | "div" | "/div" | "p" | "/p" | "li" | "tr" => "\n",
            // Without a mark, x² would become x2.
            "sup" if after.chars().all(char::is_alphanumeric) => "^",
            "sup" => {
                text += &format!("^({})", with_entities(after));
                continue;
            }
            _ => "",
        };
        text += &with_entities(after);
    }
    let lines: Vec<&str> = text.lines().map(trim).filter(|line| !line.is_empty()).collect();
    lines.join("\n").replace('\u{a0}', " ")
}

/// Turns `&eacute;` and the like into letters. Markdown has the same names, so its parser knows them.
fn with_entities(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '#');
        let Some((name, after)) = piece.split_once(';').filter(|(name, _)| is_name(name)) else {
            decoded += &format!("&{piece}");
            continue;
        };
        for event in Parser::new(&format!("&{name};")) {
            if let Event::Text(letters) = event {
                decoded += &letters;
            }
        }
        decoded += after;
    }
    decoded
}

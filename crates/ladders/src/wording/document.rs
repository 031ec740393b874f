//! How handouts, explanations and worksheets are written: in Markdown, of which text and HTML are made.

use super::joined;

/// Where a picture stands. Markdown and text have none, so the words must do without it.
/// A table follows it, and stands beside it where there is room.
pub const PICTURE: &str = "<figure></figure>";
/// The style sheet for HTML.
pub const STYLE: &str = include_str!("document.css");
/// The columns of plain text.
const WIDTH: usize = 100;

/// A table with these headings.
pub fn table(head: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let heading = line(head.iter().map(|cell| cell.as_ref().into()).collect());
    let rows = joined(rows.into_iter().map(line), "\n");
    format!("{heading}\n|{}\n{rows}", "---|".repeat(head.len()))
}

/// A list that counts from 1.
pub fn numbered(items: impl IntoIterator<Item = String>) -> String {
    joined(items.into_iter().zip(1..).map(|(item, number)| format!("{number}. {item}")), "\n")
}

/// A user's text as one paragraph, in which nothing is markup.
pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    let words = super::printable(&joined(text.split_whitespace(), " "));
    let first_letter = words.find(char::is_alphabetic).unwrap_or(words.len());
    for (at, c) in words.char_indices() {
        // Before the first word, these would begin a list or a rule.
        if r"\`*_[]<>&#|~{}".contains(c) || (at < first_letter && "-+=.)".contains(c)) {
            safe.push('\\');
        }
        safe.push(c);
    }
    safe
}

/// The document as a Markdown file.
pub fn markdown(document: &str) -> String {
    document.replace(&format!("{PICTURE}\n\n"), "")
}

/// The document for a terminal. It may have headings, paragraphs, lists of one line each, and tables.
pub fn text(document: &str) -> String {
    let block = |block: &str| {
        if block.starts_with('|') {
            aligned(block)
        } else if block.starts_with('#') {
            let heading = unmarked(block.trim_start_matches(['#', ' ']));
            format!("{heading}\n{}", "-".repeat(heading.chars().count()))
        } else if block.starts_with("- ") {
            joined(block.lines().map(|item| wrapped(&unmarked(item), "  ")), "\n")
        } else {
            wrapped(&unmarked(block), "")
        }
    };
    joined(markdown(document).trim_end().split("\n\n").map(block), "\n\n") + "\n"
}

fn unmarked(text: &str) -> String {
    let mut plain = String::new();
    let mut letters = text.chars();
    while let Some(c) = letters.next() {
        match c {
            '\\' => plain.extend(letters.next()),
            '*' | '`' => {}
            _ => plain.push(c),
        }
    }
    plain
}

fn wrapped(paragraph: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                *line += &format!(" {word}")
            }
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

fn aligned(table: &str) -> String {
    let cells =
        |line: &str| line.trim_matches('|').split('|').map(|it| unmarked(it.trim())).collect();
    let rows: Vec<Vec<String>> =
        table.lines().filter(|it| !it.starts_with("|-")).map(cells).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}"));
        padded.collect::<String>().trim_end().to_owned()
    };
    joined(rows.iter().map(line), "\n")
}

/// The document as HTML to stand within a page, with its `pictures` in their places.
#[cfg(feature = "svg")]
pub fn html(document: &str, pictures: impl IntoIterator<Item = String>) -> String {
    use pulldown_cmark::{Options, Parser};
    let mut plain = String::new();
    pulldown_cmark::html::push_html(&mut plain, Parser::new_ext(document, Options::ENABLE_TABLES));
    // A wide table scrolls by itself, which a keyboard must be able to do too.
    let plain = plain
        .replace("<table>", r#"<div class="table" tabindex="0"><table>"#)
        .replace("</table>", "</table></div>");
    let mut parts = plain.split(PICTURE);
    let mut html = parts.next().unwrap_or_default().to_owned();
    let mut pictures = pictures.into_iter();
    for after in parts {
        html += &match pictures.next() {
            Some(picture) => {
                let after = after.replacen("</table>", "</table></div>", 1);
                format!(r#"<div class="beside"><figure>{picture}</figure>{after}"#)
            }
            None => after.into(),
        };
    }
    html
}

/// That HTML as a file of its own. Its title is its first heading.
pub fn page(html: &str) -> String {
    let title = html.split_once("<h1>").and_then(|(_, rest)| rest.split_once("</h1>"));
    titled_page(title.map_or("", |(title, _)| title), html)
}

/// HTML as a file of its own, under a `title` that is HTML too.
pub fn titled_page(title: &str, html: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<main class=\"document\">\n{html}</main>\n</html>\n"
    )
}

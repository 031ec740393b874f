//! How our documents are written: in Markdown, which is then also made into one HTML file.

use ladders::shared::joined;
use pulldown_cmark::{Options, Parser};

/// Where a picture stands. Markdown has none, so the text must do without it.
pub(super) const PICTURE: &str = "<figure></figure>";

pub(crate) fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    format!(
        "| {} |\n|{}\n{}",
        head.join(" | "),
        "---|".repeat(head.len()),
        joined(rows.into_iter().map(line), "\n")
    )
}

pub(crate) fn numbered(steps: impl IntoIterator<Item = String>) -> String {
    joined(steps.into_iter().zip(1..).map(|(step, number)| format!("{number}. {step}")), "\n")
}

/// A question whose answer is folded away. The course's page adds a field, and compares it with the `answer`.
pub(crate) fn question(asked: &str, answer: &str, reason: &str) -> String {
    format!(
        "**Predict.** {asked}\n\n<details data-answer=\"{answer}\">\n<summary>Show the answer</summary>\n\n\
         `{answer}`. {reason}\n\n</details>"
    )
}

/// A user's text as one paragraph, in which nothing is markup.
pub(super) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    let words = joined(text.split_whitespace(), " ");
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

pub(super) fn without_picture(markdown: &str) -> String {
    markdown.replace(&format!("{PICTURE}\n\n"), "")
}

/// The body of the page. A table that follows the picture stands beside it.
pub(super) fn body(markdown: &str, picture: &str) -> String {
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, Parser::new_ext(markdown, Options::ENABLE_TABLES));
    match body.split_once(PICTURE) {
        Some((before, after)) => {
            let after = after.replacen("</table>", "</table></div>", 1);
            format!("{before}<div class=\"beside\"><figure>{picture}</figure>{after}")
        }
        None => body,
    }
}

/// The whole file. Its title is the body's first heading.
pub(super) fn page(body: &str) -> String {
    let title = body.split_once("<h1>").and_then(|(_, rest)| rest.split_once("</h1>"));
    let title = title.map_or("", |(title, _)| title);
    let style = include_str!("document.css");
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<main class=\"document\">\n{body}</main>\n</html>\n"
    )
}

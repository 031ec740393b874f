//! A file as text. This is the one place where bytes become text.

use std::borrow::Cow;

use crate::diagnostic::words::{quoted, quoted_path};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::runtime::limits;

/// Why the rest of a document cannot be read, and the byte where that showed.
#[derive(Debug)]
pub(crate) struct Malformed {
    pub at: usize,
    pub fault: Diagnostic,
}

impl Malformed {
    pub(crate) fn syntax(at: usize, cause: String, cure: &str) -> Self {
        Self { at, fault: Diagnostic::error(Code::Syntax, cause).cure(cure) }
    }

    pub(crate) fn limit(at: usize, cause: String, cure: &str) -> Self {
        Self { at, fault: Diagnostic::error(Code::Limit, cause).cure(cure) }
    }

    /// Whether it is a fault in whichever language the text was meant.
    pub(crate) fn is_certain(&self) -> bool {
        self.fault.code != Code::Syntax
    }
}

/// A file's contents, and what to call it.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Text whose lines end in `\n`. That of a sheet is its cells with tabs between them.
pub(crate) struct Document<'a> {
    pub file: &'a str,
    pub sheet: Option<String>,
    pub is_hidden: bool,
    pub text: Cow<'a, str>,
}

impl Document<'_> {
    /// That of the sheet, or of the file without its folder.
    pub(crate) fn name(&self) -> &str {
        self.sheet.as_deref().or(self.file.rsplit(['/', '\\']).next()).unwrap_or_default()
    }

    /// The warning that a sheet was left out.
    pub(crate) fn ignored(&self) -> Diagnostic {
        let message =
            format!("the sheet {} of {} was ignored", quoted(self.name()), quoted_path(self.file));
        Diagnostic::warning(Code::Ignored, message).cure("to read it, save it as a file of its own")
    }

    /// Whether the file's name has this ending, in any letter case.
    pub(crate) fn has_ending(&self, ending: &str) -> bool {
        self.file.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
    }
}

impl File {
    /// Its text, unless it is some other kind of file.
    pub(crate) fn text(&self) -> Result<Document<'_>, Diagnostic> {
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&self.bytes);
        let start = text.trim_start();
        let what = match &self.bytes[..] {
            [0xD0, 0xCF, 0x11, 0xE0, ..] => "an old or encrypted Office file",
            [b'%', b'P', b'D', b'F', ..] => "a PDF",
            [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => "a picture",
            [b'{', b'\\', b'r', b't', b'f', ..] => "rich text",
            _ if text.trim_end_matches('\0').contains('\0') => {
                "no text, or UTF-16 without its mark"
            }
            _ if start.starts_with('{')
                && text.contains("\"nbformat\":")
                && text.contains("\"cell_type\":") =>
            {
                let cure = "paste the cell that has the board or the words into a file of its own, \
                    like jumps = [[3, 12], [17, 5]]";
                return Err(self.unsupported("a notebook").cure(cure));
            }
            _ if start.starts_with('<') && !start.starts_with("<?php") => "XML or HTML",
            _ if is_damaged => return Err(not_utf8(&self.name, &text)),
            _ => {
                let text = tidied(text);
                return Ok(Document { file: &self.name, sheet: None, is_hidden: false, text });
            }
        };
        Err(self.unsupported(what))
    }

    pub(crate) fn unsupported(&self, what: &str) -> Diagnostic {
        let message = format!("{} is {what}, which cannot be read", quoted_path(&self.name));
        Diagnostic::error(Code::Unsupported, message).cure(
            "save it as xlsx, or as CSV or plain text in UTF-8, with a jump or a label on each line",
        )
    }
}

/// The text of a file in UTF-8, or in UTF-16 with its byte-order mark. Messages call it `name`.
pub fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) => Err(not_utf8(name, &text).into()),
    }
}

/// In the `text`, a replacement character stands for each byte that is no letter.
fn not_utf8(name: &str, text: &str) -> Diagnostic {
    let message = format!("{} is not in UTF-8, so its letters cannot be told", quoted_path(name));
    let cure = "save it as UTF-8; in a spreadsheet choose \"CSV UTF-8\", or give the xlsx itself";
    let document =
        Document { file: name, sheet: None, is_hidden: false, text: tidied(text.into()) };
    let at = document.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    document.locate(at, Diagnostic::error(Code::Unsupported, message).cure(cure))
}

pub(crate) fn too_large(what: &str) -> Diagnostic {
    let limit = limits::FILE_BYTES >> 20;
    Diagnostic::error(
        Code::Limit,
        format!("{what} is larger than the limit of {limit} MiB for a board file"),
    )
    .cure("keep only the board in it, or split it into several files")
}

fn tidied(text: Cow<'_, str>) -> Cow<'_, str> {
    // Files that were joined have marks in the middle, and old programs end theirs with Ctrl-Z.
    let body = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let is_fenced = body.trim_start().starts_with("```");
    if body.len() == text.len()
        && !is_fenced
        && !body.contains('\r')
        && !body.contains("\n\u{feff}")
    {
        return text;
    }
    let body = body.replace("\r\n", "\n").replace('\r', "\n").replace("\n\u{feff}", "\n");
    if !is_fenced {
        return body.into();
    }
    // The fences round text that was copied from Markdown leave empty lines.
    let unfenced = |line| if trim(line).starts_with("```") { "" } else { line };
    body.split('\n').map(unfenced).collect::<Vec<_>>().join("\n").into()
}

/// The first lines of a text that are neither blank nor comments.
pub(crate) fn significant_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.take(1_000).map(|line| &line[..line.floor_char_boundary(1_000)])
}

/// Without white space at its ends, or what passes for it in text that was pasted.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}

/// The byte of `text` where `part`, which is a slice of it, begins.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

//! Turns a file's bytes into text, whatever its encoding and line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::{Code, Diagnostic};
use crate::files::import::workbook;
use crate::runtime::limits;

/// The cure for a file that is nothing like a board.
pub(crate) const EXAMPLE: &str = "list one jump on each line, like 3,12 then 17,5; or write TOML, like jumps = [[3, 12], [17, 5]]";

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
    pub text: Cow<'a, str>,
}

impl Document<'_> {
    /// That of the sheet, or of the file without its folder.
    pub(crate) fn name(&self) -> &str {
        self.sheet.as_deref().or(self.file.rsplit(['/', '\\']).next()).unwrap_or_default()
    }
}

impl File {
    /// At least one document.
    pub(crate) fn open(&self) -> Result<Vec<Document<'_>>, Diagnostic> {
        let what = match &self.bytes[..] {
            [b'P', b'K', 3, 4, ..] => return workbook::sheets(self),
            [0xD0, 0xCF, 0x11, 0xE0, ..] => "an old or encrypted Office file",
            [b'%', b'P', b'D', b'F', ..] => "a PDF",
            [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => "a picture",
            [b'{', b'\\', b'r', b't', b'f', ..] => "rich text",
            bytes => match decode(bytes) {
                text if text.contains('\0') => "neither text nor a workbook",
                text if text.trim_start().starts_with('<') => "XML or HTML",
                text => return Ok(vec![Document { file: &self.name, sheet: None, text }]),
            },
        };
        Err(self.unsupported(what))
    }

    pub(crate) fn unsupported(&self, what: &str) -> Diagnostic {
        Diagnostic::error(
            Code::Unsupported,
            format!("{:?} is {what}, which cannot be read as a board", self.name),
        )
        .cure("save it as xlsx, CSV or plain text, with one jump on each line, like 3,12")
    }
}

pub(crate) fn too_large(what: &str) -> Diagnostic {
    let limit = limits::FILE_BYTES >> 20;
    Diagnostic::error(
        Code::Limit,
        format!("{what} is larger than the limit of {limit} MiB for a board file"),
    )
    .cure("keep only the board in it, or split it into several files")
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // UTF-16 without its mark shows by the zero in each letter or digit.
    let zeros = |side: usize| {
        bytes.iter().take(400).skip(side).step_by(2).filter(|&&byte| byte == 0).count()
    };
    let often = bytes.len().min(400) / 4;
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| match [zeros(0), zeros(1)] {
        [even, odd] if odd > often.max(even) => (UTF_16LE, 0),
        [even, odd] if even > often.max(odd) => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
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
    // The fences round text that was copied from Markdown become comments.
    if is_fenced { body.replacen("```", "#``", 1).replace("\n```", "\n#``") } else { body }.into()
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

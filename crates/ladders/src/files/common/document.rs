//! Turns a file's bytes into text, whatever its encoding and line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::{Code, Diagnostic};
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
    pub text: Cow<'a, str>,
}

impl Document<'_> {
    /// That of the sheet, or of the file without its folder.
    pub(crate) fn name(&self) -> &str {
        self.sheet.as_deref().or(self.file.rsplit(['/', '\\']).next()).unwrap_or_default()
    }

    /// Whether the file's name has this ending, in any letter case.
    pub(crate) fn has_ending(&self, ending: &str) -> bool {
        self.file.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
    }
}

impl File {
    /// Its text, unless it is some other kind of file.
    pub(crate) fn text(&self) -> Result<Document<'_>, Diagnostic> {
        let what = match &self.bytes[..] {
            [0xD0, 0xCF, 0x11, 0xE0, ..] => "an old or encrypted Office file",
            [b'%', b'P', b'D', b'F', ..] => "a PDF",
            [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => "a picture",
            [b'{', b'\\', b'r', b't', b'f', ..] => "rich text",
            bytes => match decode(bytes) {
                text if text.contains('\0') => "neither text nor a workbook",
                text if text.trim_start().starts_with('<') => "XML or HTML",
                text => return Ok(Document { file: &self.name, sheet: None, text }),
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

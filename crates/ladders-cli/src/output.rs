//! Standard output and standard error. Styles reach only a terminal that wants them.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use ladders::shared::joined;
use ladders::{Diagnostic, Game, Offer, Place, Severity};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::args::flag_name;
use crate::failure::Failure;
use crate::text::printable;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const BAR: Style = AnsiColor::Cyan.on_default();
pub(crate) const ALERT: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Prints a result that is meant for people.
pub(crate) fn print_text(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    print(AutoStream::auto(io::stdout().lock()), write)
}

/// Prints a result that is meant for programs, byte for byte.
pub(crate) fn print_data(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    print(io::stdout().lock(), write)
}

pub(crate) fn print_json(report: &impl Serialize) -> Result<(), Failure> {
    print_data(|out| {
        serde_json::to_writer(&mut *out, report)?;
        writeln!(out)
    })
}

fn print(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::new(out);
    write(&mut out).and_then(|()| out.flush()).map_err(Failure::Output)
}

/// Whether standard error takes styles.
pub(crate) fn errors_are_styled() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

pub(crate) fn diagnose(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let Diagnostic { severity, message, place, cure, setting, .. } = diagnostic;
        let flag = setting.map(|setting| format!(" (--{})", flag_name(setting)));
        let cure = cure.clone().map(|cure| cure + &flag.unwrap_or_default());
        complain(*severity, message, place.as_deref(), cure.as_deref());
    }
    for offer in diagnostics.iter().filter_map(|diagnostic| diagnostic.offer.as_deref()) {
        let advice = "if its lists are the whole board, give this in place of the file";
        remark(&format!("  {BOLD}help:{BOLD:#} {advice}: {}", as_flags(offer)));
    }
}

fn as_flags(offer: &Offer) -> String {
    let size = offer.size.map_or("N".into(), |size| size.to_string());
    let jumps = offer.jumps.iter().map(|(from, to)| format!("{from}:{to}"));
    format!("--size {size} --jumps {}", joined(jumps, ","))
}

pub(crate) fn complain(severity: Severity, cause: &str, place: Option<&Place>, cure: Option<&str>) {
    let (style, word) = match severity {
        Severity::Error => (ERROR, "error"),
        _ => (ALERT, "warning"),
    };
    let mut text = format!("{style}{word}:{style:#} {}", printable(cause));
    if let Some(place) = place {
        text += &format!("\n   {BAR}-->{BAR:#} {}", printable(&place.to_string()));
    }
    if let Some(Place { line, excerpt: Some(excerpt), .. }) = place {
        let [before, marked, after] = [&excerpt.before, &excerpt.marked, &excerpt.after]
            .map(|part| printable(&part.replace('\t', "    ")));
        let number = format!("{line:>5}");
        let margin = " ".repeat(number.len());
        let indent = " ".repeat(before.width());
        let carets = "^".repeat(marked.width().max(1));
        text += format!("\n{BAR}{number} |{BAR:#} {before}{marked}{after}").trim_end();
        text += &format!("\n{margin} {BAR}|{BAR:#} {indent}{style}{carets}{style:#}");
    }
    if let Some(cure) = cure {
        text += &format!("\n  {BOLD}help:{BOLD:#} {cure}");
    }
    remark(&text);
}

/// Prints a line on standard error.
pub(crate) fn remark(text: &str) {
    // There is nowhere left to report a failure to print.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(crate) fn remark_on_saving(path: &Path) {
    remark(&format!("Saved as {}.", printable(&path.to_string_lossy())));
}

/// For output that has no line for the rules.
pub(crate) fn remark_on_overshoot(game: &Game) {
    if game.overshoot_is_default() {
        remark(
            "note: a roll past the finish bounces back, which is only the default (--overshoot)",
        );
    }
}

/// Writes a file, and says so.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    diagnose(ladders::shared::whole_file::write(path, bytes)?.as_slice());
    remark_on_saving(path);
    Ok(())
}

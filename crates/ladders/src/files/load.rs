//! Finds a board by its name, and hands each of its files to the strict reader or to the importer.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crate::diagnostic::words::{quoted_path, suggest};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::files::common::{Collector, Document, File, too_large, workbook};
use crate::files::import::reading::Reading;
use crate::files::import::sheets;
use crate::files::{labels, native};
use crate::game::{Changes, Draft, Game, Preset};
use crate::runtime::limits;

/// Where a board, or a part of one, comes from.
#[derive(Clone, Debug)]
pub struct Source(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// A whole board, with what messages call it.
    Whole(String, Box<Draft>),
    File(File),
    Labels(File),
}

impl Source {
    /// The file of this name or, if there is none, the preset.
    pub fn named(name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name.as_ref();
        let name = path.to_string_lossy();
        if let Some(preset) = Preset::named(&name).filter(|_| !path.is_file()) {
            return Ok(Self(Kind::Whole(format!("the preset {name}"), Box::new(preset.draft()))));
        }
        match fs::File::open(path) {
            Ok(file) => Self::read(&name, file),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                let presets: Vec<&str> = Preset::ALL.iter().map(|preset| preset.name).collect();
                let cure = match path.extension() {
                    Some(_) => "check the file's name and folder".into(),
                    None if name.starts_with(|c: char| c.is_ascii_digit()) => {
                        "if it belongs to a list, leave out the spaces, as in 3,5,6".into()
                    }
                    None => suggest(&name, &presets),
                };
                let message = format!("there is no file or preset named {}", quoted_path(path));
                Err(Diagnostic::error(Code::File, message).cure(cure).into())
            }
            Err(cause) => Err(unreadable(&name, &cause)),
        }
    }

    /// A board file from any reader, such as standard input. Messages call it `name`.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| unreadable(name, &cause))? as u64 > limits::FILE_BYTES {
            return Err(too_large(&quoted_path(name)).into());
        }
        Ok(Self(Kind::File(File { name: name.into(), bytes })))
    }

    /// Makes this a table of labels for the board that other sources give. It has a column of squares
    /// and one of text, or one column of [`words`](Draft::words).
    pub fn into_labels(self) -> Result<Self, Error> {
        match self.0 {
            Kind::File(file) | Kind::Labels(file) => Ok(Self(Kind::Labels(file))),
            Kind::Whole(name, _) => {
                let fault =
                    Diagnostic::error(Code::File, format!("{name} is not a table of labels"));
                Err(fault.cure_by(Setting::Labels, "name a CSV, xlsx or text file").into())
            }
        }
    }

    /// The board in a file, yet to be checked, and what was assumed in reading it.
    #[doc(hidden)]
    pub fn unchecked(&self) -> Result<(Draft, Vec<Diagnostic>), Error> {
        match &self.0 {
            Kind::Whole(_, draft) => Ok((Draft::clone(draft), Vec::new())),
            Kind::File(file) | Kind::Labels(file) => {
                read_alone(file, |read| Ok((read.draft, read.findings.into_warnings()?)))
            }
        }
    }

    /// A file as text that reads the same, for somebody to mend. A workbook of several sheets has none.
    #[doc(hidden)]
    pub fn text(&self) -> Option<String> {
        let (Kind::File(file) | Kind::Labels(file)) = &self.0 else { return None };
        let for_labels = matches!(self.0, Kind::Labels(_));
        let documents = open(file, for_labels, &mut Findings::default()).ok()?;
        let [only] = sheets::filled(&documents)[..] else { return None };
        Some(only.text.to_string())
    }

    /// Fails unless this is our own board file, which alone may be edited in place.
    #[doc(hidden)]
    pub fn check_rewrite(&self) -> Result<(), Error> {
        let Kind::File(file) = &self.0 else { return Ok(()) };
        let document = file.text(&mut Findings::default()).ok();
        let is_ours = document.is_some_and(|document| native::read::is_ours(&document));
        // One that was retyped, or reshaped by a spreadsheet, still has its format.
        if is_ours || read_alone(file, |read| Ok(read.format.is_some()))? {
            return Ok(());
        }
        let name = quoted_path(&file.name);
        let message = format!("{name} would be lost, since boards are saved in another form");
        Err(Diagnostic::error(Code::File, message).cure("save under another name").into())
    }
}

impl From<Draft> for Source {
    fn from(draft: Draft) -> Self {
        Self(Kind::Whole("the draft".into(), Box::new(draft)))
    }
}

fn unreadable(name: &str, cause: &io::Error) -> Error {
    Diagnostic::error(Code::File, format!("cannot read {}: {cause}", quoted_path(name)))
        .cure("name a board file that you may read")
        .into()
}

/// Makes a game of one preset or draft, or of files that make one board together, with some changes.
/// With no source, the changes spell out the whole board.
///
/// ```
/// use ladders::{Changes, Source};
///
/// let mut changes = Changes::default();
/// changes.remove = vec![87];
/// let game = ladders::load(&[Source::named("classic")?], &changes)?;
/// assert_eq!(game.board().snakes().count(), 9);
/// # Ok::<(), ladders::Error>(())
/// ```
pub fn load(sources: &[Source], changes: &Changes) -> Result<Game, Error> {
    let mut wholes = Vec::new();
    let mut boards = Vec::new();
    let mut labels = Vec::new();
    for Source(kind) in sources {
        match kind {
            Kind::Whole(name, draft) => wholes.push((name, draft)),
            Kind::File(file) => boards.push(file),
            Kind::Labels(file) => labels.push(file),
        }
    }
    let draft = match wholes[..] {
        [] => Draft::default(),
        [(_, draft)] if boards.is_empty() => Draft::clone(draft),
        [(name, _), ..] => {
            let message = format!("{name} is a whole board, and takes no other");
            let cure = "name one preset, or files that make one board together";
            return Err(Diagnostic::error(Code::Conflict, message).cure(cure).into());
        }
    };
    read(draft, &boards, &labels, changes, |mut reading| {
        reading.collector.draft.change(changes, &mut reading.collector.findings);
        reading.settle_size();
        reading.settle_rules();
        reading.collector.check(changes)
    })
}

fn read_alone<T>(file: &File, finish: fn(Collector) -> Result<T, Error>) -> Result<T, Error> {
    read(Draft::default(), &[file], &[], &Changes::default(), |reading| finish(reading.collector))
}

/// Adds to `draft` the files of the board and the tables of labels, and hands the reading to `finish`.
fn read<T>(
    draft: Draft,
    boards: &[&File],
    labels: &[&File],
    changes: &Changes,
    finish: impl FnOnce(Reading) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut unreadable = Findings::default();
    let mut reading = Reading::new(draft, changes);
    let mut open =
        |file, for_labels| unreadable.keep(open(file, for_labels, &mut reading.collector.findings));
    let boards: Vec<_> = boards.iter().filter_map(|file| open(file, false)).collect();
    let labels: Vec<_> = labels.iter().filter_map(|file| open(file, true)).collect();

    for file in &boards {
        for document in sheets::with_the_board(file, &mut reading) {
            let read = native::read::document(&mut reading.collector, document);
            if unreadable.keep(read) == Some(false) {
                unreadable.keep(reading.read_board(document));
            }
        }
    }
    for file in &labels {
        let document = labels::sheet(file, &mut reading);
        unreadable.keep(reading.read_labels(document));
    }
    // What a board lacks for want of a file is not worth reporting.
    unreadable.into_warnings()?;
    finish(reading)
}

/// A file's text, or the sheets of a workbook. There is at least one document.
fn open<'a>(
    file: &'a File,
    for_labels: bool,
    findings: &mut Findings,
) -> Result<Vec<Document<'a>>, Diagnostic> {
    if file.bytes.starts_with(b"PK\x03\x04") {
        workbook::sheets(file, for_labels)
    } else {
        Ok(vec![file.text(findings)?])
    }
}

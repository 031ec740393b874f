//! Finds a board by its name, and makes a game of its files.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crate::design::{DesignOptions, ROOMY_SIZE, resized_to_suit};
use crate::diagnostic::words::{quoted_path, suggest};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting, Severity};
use crate::files::document::{Document, File, too_large, trim};
use crate::files::questions::{self, Purpose};
use crate::files::reading::{Reading, USUAL_SIZE};
use crate::files::{board, workbook};
use crate::game::{Changes, Draft, Game, Label, Preset, Quiz};
use crate::runtime::limits;

/// Where a board, or a part of one, comes from.
#[derive(Clone, Debug)]
pub struct Source(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// A whole board, with what messages call it.
    Whole(String, Box<Draft>),
    File(File),
    List(File, Purpose),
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
    /// and one of text, or one column of words, which fill the free squares.
    pub fn into_labels(self) -> Result<Self, Error> {
        self.into_list(Purpose::Labels, Setting::Labels)
    }

    /// Makes this a bank of questions, to be the deck of the board that other sources give.
    pub fn into_questions(self) -> Result<Self, Error> {
        self.into_list(Purpose::Deck, Setting::Questions)
    }

    fn into_list(self, purpose: Purpose, setting: Setting) -> Result<Self, Error> {
        match self.0 {
            Kind::File(file) | Kind::List(file, _) => Ok(Self(Kind::List(file, purpose))),
            Kind::Whole(name, _) => {
                let message = format!("{name} is not a table of {}s", purpose.noun());
                let fault = Diagnostic::error(Code::File, message);
                Err(fault.cure_by(setting, "name a CSV, xlsx or text file").into())
            }
        }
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
    load_by(sources, changes, |reading| reading.finish())
}

fn load_by(
    sources: &[Source],
    changes: &Changes,
    finish: fn(Reading) -> Result<Game, Error>,
) -> Result<Game, Error> {
    let mut wholes = Vec::new();
    let mut boards = Vec::new();
    let mut lists = Vec::new();
    for Source(kind) in sources {
        match kind {
            Kind::Whole(name, draft) => wholes.push((name, draft)),
            Kind::File(file) => boards.push(file),
            Kind::List(file, purpose) => lists.push((file, *purpose)),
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
    read(draft, &boards, &lists, changes, finish)
}

/// Like [`load`], for a board that is to be designed. Where nothing gives a size, it has 100 squares,
/// or in a quiz as many as suit the questions and the `options`. A deck makes it a quiz.
pub fn load_to_design(
    sources: &[Source],
    changes: &Changes,
    options: &DesignOptions,
) -> Result<Game, Error> {
    let load = |size| load_by(sources, &Changes { size, ..changes.clone() }, finish_to_design);
    let has_board = sources.iter().any(|Source(kind)| !matches!(kind, Kind::List(..)));
    let has_deck = sources.iter().any(|Source(kind)| matches!(kind, Kind::List(_, Purpose::Deck)));
    if has_board || changes.size.is_some() {
        load(changes.size)
    } else if changes.rules.has_quiz() || has_deck || !changes.questions.is_empty() {
        resized_to_suit(&load(Some(ROOMY_SIZE))?, options)
    } else {
        load(Some(USUAL_SIZE))
    }
}

fn finish_to_design(mut reading: Reading) -> Result<Game, Error> {
    let has_deck = !reading.draft.questions.is_empty() || !reading.changes.questions.is_empty();
    if has_deck && !reading.draft.rules.has_quiz() {
        reading.draft.rules.quiz = Some(vec![Quiz::Labels]);
    }
    let mut game = reading.finish()?;
    // The squares that ask are yet to be chosen.
    game.warnings.retain(|warning| !has_deck || warning.code != Code::IdleQuestion);
    Ok(game)
}

/// The board in a source, yet to be checked, and what was assumed in reading it.
pub fn unchecked(source: &Source) -> Result<(Draft, Vec<Diagnostic>), Error> {
    match &source.0 {
        Kind::Whole(_, draft) => Ok((Draft::clone(draft), Vec::new())),
        Kind::File(file) | Kind::List(file, _) => {
            read_alone(file, |read| Ok((read.draft, read.findings.into_warnings()?)))
        }
    }
}

/// How many questions or words a file holds, if it is plainly a list of them, and no board.
pub fn list_instead(source: &Source) -> Option<usize> {
    let Kind::File(file) = &source.0 else { return None };
    let roomy = Changes::new(ROOMY_SIZE, []);
    let read_as =
        |purpose| read(Draft::default(), &[], &[(file, purpose)], &roomy, |it| it.finish());
    let deck = read_as(Purpose::Deck).map_or(Vec::new(), |game| game.board.questions);
    if deck.iter().any(|card| {
        !card.choices.is_empty() && card.answer.is_some() && card.text.contains(char::is_alphabetic)
    }) {
        return Some(deck.len());
    }
    let labels = read_as(Purpose::Labels).ok()?.draft().labels;
    let is_question = |label: &Label| {
        label.answer.is_some() || label.text.as_ref().is_some_and(|text| text.contains('?'))
    };
    // Sums look like code. But so does a board with a slip, whose lines are no questions.
    let may_be_board = |document| {
        board::has_part_of_board(document).unwrap_or_else(|| !labels.iter().all(is_question))
    };
    let is_list = labels.len() > 1 && !open(file, false).ok()?.iter().any(may_be_board);
    is_list.then_some(labels.len())
}

/// A file as text that reads the same, for somebody to mend. A workbook of several sheets has none.
pub fn text_to_mend(source: &Source) -> Option<String> {
    let (Kind::File(file) | Kind::List(file, _)) = &source.0 else { return None };
    let documents = open(file, matches!(source.0, Kind::List(..))).ok()?;
    let [only] = filled(&documents)[..] else { return None };
    Some(only.text.to_string())
}

/// Fails unless a source is our own board file, which alone may be edited in place.
pub fn check_rewrite(source: &Source) -> Result<(), Error> {
    let Kind::File(file) = &source.0 else { return Ok(()) };
    let has_our_shape = file.text().is_ok_and(|document| board::has_our_shape(&document));
    if has_our_shape || read_alone(file, |read| Ok(read.current.has_format))? {
        return Ok(());
    }
    let name = quoted_path(&file.name);
    let message = format!("{name} would be lost, since boards are saved in another form");
    Err(Diagnostic::error(Code::File, message).cure("save under another name").into())
}

fn read_alone<T>(file: &File, finish: fn(Reading) -> Result<T, Error>) -> Result<T, Error> {
    read(Draft::default(), &[file], &[], &Changes::default(), finish)
}

/// Adds to `draft` the files of the board and the lists of labels or questions, and hands the reading to `finish`.
fn read<T>(
    draft: Draft,
    boards: &[&File],
    lists: &[(&File, Purpose)],
    changes: &Changes,
    finish: impl FnOnce(Reading) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut unreadable = Findings::default();
    let boards: Vec<_> =
        boards.iter().filter_map(|file| unreadable.keep(open(file, false))).collect();
    let lists: Vec<_> = lists
        .iter()
        .filter_map(|&(file, purpose)| Some((unreadable.keep(open(file, true))?, purpose)))
        .collect();
    let mut reading = Reading::new(draft, changes);
    for file in &boards {
        let shown = shown(file, &mut reading.findings);
        unreadable.keep(board::read(&mut reading, &shown));
    }
    for (file, purpose) in &lists {
        let shown = shown(file, &mut reading.findings);
        unreadable.keep(questions::read(&mut reading, &shown, *purpose));
    }
    // What a board lacks for want of a file is not worth reporting.
    let finished = unreadable.into_warnings().and_then(|_| finish(reading));
    finished.map_err(|error| with_offer(error, &boards))
}

/// Where the one file is code that cannot be read, its literals may still give a board.
fn with_offer(mut error: Error, boards: &[Vec<Document>]) -> Error {
    let is_about_code = |fault: &&mut Diagnostic| {
        fault.severity == Severity::Error && matches!(fault.code, Code::Syntax | Code::UnknownKey)
    };
    if let [documents] = boards
        && let Some(fault) = error.0.iter_mut().rfind(is_about_code)
    {
        fault.offer = board::offer(&documents[0]).map(Box::new);
    }
    error
}

/// A file's text, or the sheets of a workbook. There is at least one document.
fn open(file: &File, for_labels: bool) -> Result<Vec<Document<'_>>, Diagnostic> {
    if file.bytes.starts_with(b"PK\x03\x04") {
        workbook::sheets(file, for_labels)
    } else {
        Ok(vec![file.text()?])
    }
}

/// The documents that are not empty, or else the first.
fn filled<'a>(documents: &'a [Document<'a>]) -> Vec<&'a Document<'a>> {
    let filled: Vec<_> = documents.iter().filter(|it| !trim(&it.text).is_empty()).collect();
    if filled.is_empty() { vec![&documents[0]] } else { filled }
}

/// The documents to read. A hidden sheet gives way to any other.
fn shown<'a>(documents: &'a [Document<'a>], findings: &mut Findings) -> Vec<&'a Document<'a>> {
    let mut shown = filled(documents);
    if shown.iter().any(|sheet| !sheet.is_hidden) {
        shown
            .extract_if(.., |sheet| sheet.is_hidden)
            .for_each(|sheet| findings.push(sheet.ignored()));
    }
    shown
}

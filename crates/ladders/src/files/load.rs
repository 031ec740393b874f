//! Finds a board by its name: a file or a preset.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crate::diagnostic::words::suggest;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::files::import::{self, File, too_large};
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
                let message = format!("there is no file or preset named {name:?}");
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
            return Err(too_large(&format!("{name:?}")).into());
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
}

impl From<Draft> for Source {
    fn from(draft: Draft) -> Self {
        Self(Kind::Whole("the draft".into(), Box::new(draft)))
    }
}

fn unreadable(name: &str, cause: &io::Error) -> Error {
    Diagnostic::error(Code::File, format!("cannot read {name:?}: {cause}"))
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
    let (mut wholes, mut boards, mut labels) = (Vec::new(), Vec::new(), Vec::new());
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
    import::read(draft, &boards, &labels, changes)
}

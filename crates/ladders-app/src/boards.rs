//! Where the page's boards come from and go to: presets and files.

use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::draw::Picture;
use ladders::{Changes, Control, Error, FileType, Preset, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::picture::Looks;
use crate::refusal::{Refusal, faults};
use crate::setup::{SQUARES, Setup};

pub(crate) fn presets() -> Result<Value, Refusal> {
    let entry = |preset: &Preset| {
        let game = preset.draft().check()?;
        Ok(json!({"name": preset.name, "board": game.file()}))
    };
    Preset::ALL.iter().map(entry).collect()
}

#[derive(Deserialize)]
pub(crate) struct Read {
    files: Vec<File>,
    size: Option<i64>,
    /// The files are a table of labels for this.
    labels_for: Option<Setup>,
}

#[derive(Deserialize)]
struct File {
    /// It is for messages only.
    name: String,
    base64: String,
}

pub(crate) fn read(question: Read) -> Result<Value, Refusal> {
    let mut sources = Vec::new();
    for File { name, base64 } in &question.files {
        let damaged = |cause| Refusal::new(format!("the file came damaged: {cause}"), "try again");
        let bytes = BASE64_STANDARD.decode(base64).map_err(damaged)?;
        let source = Source::read(name, &bytes[..])?;
        sources.push(if question.labels_for.is_some() { source.into_labels()? } else { source });
    }
    if let Some(setup) = question.labels_for {
        let mut draft = setup.game()?.draft();
        draft.labels.clear();
        draft.answers.clear();
        sources.push(draft.into());
    }
    let mut changes = Changes::default();
    changes.size = question.size;
    let game = ladders::load(&sources, &changes)?;
    Refusal::unless_within("size", game.board().size.into(), SQUARES)?;
    Ok(json!({"board": game.file(), "faults": faults(game.warnings())}))
}

#[derive(Deserialize)]
pub(crate) struct Save {
    setup: Setup,
    ending: Ending,
    #[serde(flatten)]
    looks: Looks,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Toml,
    Json,
    Csv,
    Svg,
    #[cfg(feature = "print")]
    Png,
    #[cfg(feature = "print")]
    Pdf,
}

pub(crate) fn save(question: Save, control: &Control) -> Result<Value, Refusal> {
    let game = question.setup.game()?;
    let file = |kind: FileType| {
        let (text, warnings) = kind.text(&game);
        (text.into_bytes(), warnings)
    };
    let picture = |bytes: fn(&Picture) -> Result<Vec<u8>, Error>| -> Result<_, Error> {
        let picture = question.looks.draw(&game, &question.setup, control)?;
        Ok((bytes(&picture)?, picture.warnings().to_vec()))
    };
    let (bytes, warnings) = match question.ending {
        Ending::Toml => file(FileType::Toml),
        Ending::Json => file(FileType::Json),
        Ending::Csv => file(FileType::Csv),
        Ending::Svg => picture(|picture| Ok(picture.svg().into()))?,
        #[cfg(feature = "print")]
        Ending::Png => picture(Picture::png)?,
        #[cfg(feature = "print")]
        Ending::Pdf => picture(Picture::pdf)?,
    };
    Ok(json!({"base64": BASE64_STANDARD.encode(bytes), "faults": faults(&warnings)}))
}

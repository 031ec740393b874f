//! The boards that the page offers, and the files that it saves.

use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::draw::Picture;
use ladders::shared::GameFile;
use ladders::{Control, Draft, Error, FileType, Preset};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::picture::Looks;
use crate::refusal::{Refusal, faults};
use crate::setup::Setup;

pub(crate) fn presets() -> Result<Value, Refusal> {
    let entry = |preset: &Preset| {
        let game = preset.draft().check()?;
        Ok(json!({"name": preset.name, "is_solo": preset.is_solo, "board": GameFile::from(&game)}))
    };
    Preset::ALL.iter().map(entry).collect()
}

/// What New board gives.
pub(crate) fn blank() -> Result<Value, Refusal> {
    Ok(json!(GameFile::from(&Draft::new(100, []).check()?)))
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
    /// What a PDF would hold, for the browser to print: a list of SVGs, in JSON.
    Pages,
    #[cfg(feature = "print")]
    Png,
    #[cfg(feature = "print")]
    Pdf,
}

impl Ending {
    fn has_one_page(&self) -> bool {
        match self {
            Self::Pages => false,
            #[cfg(feature = "print")]
            Self::Pdf => false,
            _ => true,
        }
    }
}

pub(crate) fn save(request: Save, control: &Control) -> Result<Value, Refusal> {
    let game = request.setup.game()?;
    let file = |kind: FileType| {
        let (text, warnings) = kind.text(&game);
        (text.into_bytes(), warnings)
    };
    let picture = |bytes: fn(&Picture) -> Result<Vec<u8>, Error>| -> Result<_, Error> {
        let picture = request.looks.draw(&game, &request.setup, control)?;
        let mut warnings = picture.warnings().to_vec();
        warnings.extend(picture.lost_on_one_page().filter(|_| request.ending.has_one_page()));
        Ok((bytes(&picture)?, warnings))
    };
    let (bytes, warnings) = match request.ending {
        Ending::Toml => file(FileType::Toml),
        Ending::Json => file(FileType::Json),
        Ending::Csv => file(FileType::Csv),
        Ending::Svg => picture(|picture| Ok(picture.svg().into()))?,
        Ending::Pages => picture(|picture| Ok(json!(picture.svg_pages()).to_string().into()))?,
        #[cfg(feature = "print")]
        Ending::Png => picture(Picture::png)?,
        #[cfg(feature = "print")]
        Ending::Pdf => picture(Picture::pdf)?,
    };
    Ok(json!({"base64": BASE64_STANDARD.encode(bytes), "faults": faults(&warnings)}))
}

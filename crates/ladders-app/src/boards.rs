//! Where the page's boards come from and go to: presets, files and the designer.

use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::{
    Changes, Control, DesignOptions, Draft, FileType, Preset, SolveOptions, Source, draw,
};
use serde::Deserialize;
use serde_json::{Value, json};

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
        sources.push(draft.into());
    }
    let mut changes = Changes::default();
    changes.size = question.size;
    let game = ladders::load(&sources, &changes)?;
    Refusal::unless_within("size", game.board().size.into(), SQUARES)?;
    Ok(json!({"board": game.file(),  "faults": faults(game.warnings())}))
}

#[derive(Deserialize)]
pub(crate) struct Save {
    setup: Setup,
    ending: Ending,
    paper: Option<String>,
    theme: String,
    heat: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Toml,
    Json,
    Csv,
    Png,
    Pdf,
}

pub(crate) fn save(question: Save, control: &Control) -> Result<Value, Refusal> {
    let game = question.setup.game()?;
    let mut options = question.setup.drawing(question.heat.as_deref())?;
    options.paper = question.paper.as_deref().map(str::parse).transpose()?;
    options.theme = question.theme.parse()?;
    let picture = |format: fn(&draw::Picture) -> _| {
        let picture = draw::board(&game, &options, control)?;
        Ok::<_, Refusal>((format(&picture)?, picture.warnings().to_vec()))
    };
    let file = |kind: FileType| {
        let (text, warnings) = kind.text(&game);
        (text.into_bytes(), warnings)
    };
    let (bytes, warnings) = match question.ending {
        Ending::Toml => file(FileType::Toml),
        Ending::Json => file(FileType::Json),
        Ending::Csv => file(FileType::Csv),
        Ending::Png => picture(draw::Picture::png)?,
        Ending::Pdf => picture(draw::Picture::pdf)?,
    };
    Ok(json!({"base64": BASE64_STANDARD.encode(bytes), "faults": faults(&warnings)}))
}

#[derive(Deserialize)]
pub(crate) struct Design {
    setup: Setup,
    minutes: f64,
    /// By default, one that suits the time.
    size: Option<i64>,
}

/// A new board for the setup's rules. The designer cannot allow for capture, so it goes without.
pub(crate) fn design(question: Design, control: &Control) -> Result<Value, Refusal> {
    let Design { setup, minutes, size } = question;
    Refusal::unless_within("minutes", minutes, [0.5, 600.0])?;
    let mut rules = setup.whole_draft()?.rules;
    rules.capture = None;
    let empty = |size| {
        let mut draft = Draft::new(size, []);
        draft.rules = rules.clone();
        draft.check()
    };
    let size = match size {
        Some(size) => size,
        None => {
            let mut options = SolveOptions::default();
            options.seating = setup.seating();
            options.brief = true;
            let hundred = ladders::solve(&empty(100)?, &options, control)?.mean;
            let turns = 60.0 * minutes / setup.seconds_per_turn;
            neat_size(hundred.map_or(100.0, |mean| 100.0 * turns / mean))
        }
    };
    Refusal::unless_within("size", size as f64, SQUARES)?;

    let mut options = DesignOptions::default();
    options.seating = setup.seating();
    options.threads = Some(1);
    options.minutes = Some(minutes);
    options.seconds_per_turn = Some(setup.seconds_per_turn);
    let design = ladders::design(&empty(size)?, &options, control)?;
    let minutes = design.solution.mean.map(|mean| mean * setup.seconds_per_turn / 60.0);
    Ok(
        json!({"board": design.game.file(), "minutes": minutes, "faults": faults(design.game.warnings())}),
    )
}

/// The nearest size whose rows are all full. Snakes can stretch a game a good deal, so it leans to
/// the small.
fn neat_size(wanted: f64) -> i64 {
    let sizes = [16, 20, 25, 30, 36, 49, 64, 81, 100, 144];
    sizes.into_iter().rfind(|&size| size as f64 <= 1.05 * wanted).unwrap_or(sizes[0])
}

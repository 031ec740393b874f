//! Where the page's boards come from and go to: presets, files and the designer.

use axum::http::StatusCode;
use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::{
    Changes, Control, DesignOptions, Draft, FileType, Preset, SolveOptions, Source, draw,
};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::odds::drawing;
use super::refusal::{Refusal, faults};
use super::setup::{SQUARES, Setup};

pub(super) fn presets(_: IgnoredAny, _: &Control) -> Result<Value, Refusal> {
    let entry =
        |preset: &Preset| Ok(json!({"name": preset.name, "board": preset.draft().check()?}));
    let presets: Result<Value, Refusal> = Preset::ALL.iter().map(entry).collect();
    Ok(json!({"presets": presets?}))
}

#[derive(Deserialize)]
pub(super) struct Read {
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

pub(super) fn read(request: Read, _: &Control) -> Result<Value, Refusal> {
    let mut sources = Vec::new();
    for File { name, base64 } in &request.files {
        let bytes = BASE64_STANDARD.decode(base64).map_err(|cause| {
            Refusal::new(
                StatusCode::BAD_REQUEST,
                format!("the file came damaged: {cause}"),
                "try again",
            )
        })?;
        let source = Source::read(name, &bytes[..])?;
        sources.push(if request.labels_for.is_some() { source.into_labels()? } else { source });
    }
    if let Some(setup) = request.labels_for {
        let mut draft = setup.game()?.draft();
        draft.labels.clear();
        sources.push(draft.into());
    }
    let mut changes = Changes::default();
    changes.size = request.size;
    let game = ladders::load(&sources, &changes)?;
    Refusal::unless_within("size", game.board().size.into(), SQUARES)?;
    Ok(json!({"board": game, "faults": faults(game.warnings())}))
}

#[derive(Deserialize)]
pub(super) struct Save {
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

pub(super) fn save(request: Save, control: &Control) -> Result<Value, Refusal> {
    let game = request.setup.game()?;
    let mut options = drawing(&request.setup, request.heat.as_deref())?;
    options.paper = request.paper.as_deref().map(str::parse).transpose()?;
    options.theme = request.theme.parse()?;
    let picture = |format: fn(&draw::Picture) -> _| {
        let picture = draw::board(&game, &options, control)?;
        Ok::<_, Refusal>((format(&picture)?, picture.warnings().to_vec()))
    };
    let file = |kind: FileType| {
        let (text, warnings) = kind.text(&game);
        (text.into_bytes(), warnings)
    };
    let (bytes, warnings) = match request.ending {
        Ending::Toml => file(FileType::Toml),
        Ending::Json => file(FileType::Json),
        Ending::Csv => file(FileType::Csv),
        Ending::Png => picture(draw::Picture::png)?,
        Ending::Pdf => picture(draw::Picture::pdf)?,
    };
    Ok(json!({"base64": BASE64_STANDARD.encode(bytes), "faults": faults(&warnings)}))
}

#[derive(Deserialize)]
pub(super) struct Design {
    setup: Setup,
    minutes: f64,
    /// By default, one that suits the time.
    size: Option<i64>,
}

/// A new board for the setup's rules. The designer cannot allow for capture, so it goes without.
pub(super) fn design(
    Design { setup, minutes, size }: Design,
    control: &Control,
) -> Result<Value, Refusal> {
    Refusal::unless_within("minutes", minutes, [0.5, 600.0])?;
    let mut unread = Vec::new();
    let mut rules = setup.draft(&mut unread)?.rules;
    unread.pop().map_or(Ok(()), Err)?;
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
            (options.seating, options.brief) = (setup.seating(), true);
            let hundred = ladders::solve(&empty(100)?, &options, control)?.mean;
            let turns = 60.0 * minutes / setup.seconds_per_turn;
            neat_size(hundred.map_or(100.0, |mean| 100.0 * turns / mean))
        }
    };
    Refusal::unless_within("size", size as f64, SQUARES)?;

    let mut options = DesignOptions::default();
    (options.seating, options.threads) = (setup.seating(), Some(1));
    (options.minutes, options.seconds_per_turn) = (Some(minutes), Some(setup.seconds_per_turn));
    let design = ladders::design(&empty(size)?, &options, control)?;
    let minutes = design.solution.mean.map(|mean| mean * setup.seconds_per_turn / 60.0);
    Ok(json!({"board": design.game, "minutes": minutes, "faults": faults(design.game.warnings())}))
}

/// The nearest size whose rows are all full. Snakes can stretch a game a good deal, so it leans to
/// the small.
fn neat_size(wanted: f64) -> i64 {
    let sizes = [16, 20, 25, 30, 36, 49, 64, 81, 100, 144];
    sizes.into_iter().rfind(|&size| size as f64 <= 1.05 * wanted).unwrap_or(sizes[0])
}

//! Reads what was opened, dropped or pasted: a board, labels for one, or a bank of questions.

use base64::prelude::{BASE64_STANDARD, Engine};
use ladders::shared::{GameFile, list_instead, load_to_design, text_to_mend, unchecked};
use ladders::{Changes, DesignOptions, Draft, Error, RuleOverrides, Severity, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::{Mend, Refusal, faults};
use crate::setup::{SQUARES, Setup};

#[derive(Deserialize)]
pub(crate) struct Read {
    files: Vec<File>,
    size: Option<i64>,
    /// The size of the board that is open, if a bare list of jumps is to go on that.
    pasted_on: Option<i64>,
    /// The files are labels to add to this.
    labels_for: Option<Setup>,
}

#[derive(Deserialize)]
struct File {
    /// It is for messages only.
    name: String,
    base64: String,
}

impl File {
    fn source(&self) -> Result<Source, Refusal> {
        let damaged = |cause| Refusal::new(format!("the file came damaged: {cause}"), "try again");
        let bytes = BASE64_STANDARD.decode(&self.base64).map_err(damaged)?;
        Ok(Source::read(&self.name, &bytes[..])?)
    }
}

pub(crate) fn read(request: Read) -> Result<Value, Refusal> {
    let mut sources = Vec::new();
    for file in &request.files {
        let source = file.source()?;
        sources.push(if request.labels_for.is_some() { source.into_labels()? } else { source });
    }
    let drafts: Vec<Option<Draft>> =
        sources.iter().map(|source| Some(unchecked(source).ok()?.0)).collect();
    let pasted = request.pasted_on.and_then(|_| drafts.first()?.as_ref());
    let is_bare = pasted.is_some_and(has_only_jumps);
    let names_no_rule = |draft: &Draft| draft.rules == RuleOverrides::default();
    let holds_jumps = |size: &i64| {
        pasted.iter().flat_map(|draft| &draft.jumps).all(|(from, to)| from < size && to <= size)
    };

    let mut changes = Changes::default();
    changes.size = request.size.or(request.pasted_on.filter(|size| is_bare && holds_jumps(size)));
    if let Some(setup) = &request.labels_for {
        sources.push(setup.game()?.draft().into());
    }
    let game = ladders::load(&sources, &changes).map_err(|error| Refusal {
        mend: mend(&error, &request.files, &sources),
        words: if let [only] = &sources[..] { list_instead(only) } else { None },
        ..error.into()
    })?;
    Refusal::unless_within("size", game.board().size.into(), SQUARES)?;
    // A shape, such as a zigzag matrix, may imply rules that it does not name.
    let has_usual_rules = game.rules() == Draft::new(100, []).check()?.rules();
    let lacks_rules = has_usual_rules && drafts.iter().flatten().all(names_no_rule);
    Ok(json!({
        "board": GameFile::from(&game),
        "is_bare": is_bare,
        "lacks_rules": lacks_rules,
        "faults": faults(game.warnings()),
    }))
}

#[derive(Deserialize)]
pub(crate) struct Questions {
    file: File,
}

/// The cards in a bank, and the quiz and the pace that a deck has unless others are chosen.
pub(crate) fn questions(Questions { file }: Questions) -> Result<Value, Refusal> {
    let sources = [file.source()?.into_questions()?];
    let game = load_to_design(&sources, &Changes::new(1, []), &DesignOptions::default());
    let game =
        game.map_err(|error| Refusal { mend: mend(&error, &[file], &sources), ..error.into() })?;
    Ok(json!({
        "questions": game.board().questions,
        "quiz": game.rules().quiz,
        "seconds_per_turn": game.seconds_per_turn(None).ok(),
        "faults": faults(game.warnings()),
    }))
}

fn has_only_jumps(draft: &Draft) -> bool {
    let mut bare = Draft::default();
    bare.jumps = draft.jumps.clone();
    *draft == bare
}

/// The text of the first file that has an error.
fn mend(error: &Error, files: &[File], sources: &[Source]) -> Option<Mend> {
    let errors = error.diagnostics().iter().filter(|fault| fault.severity == Severity::Error);
    let place = errors.filter_map(|fault| fault.place.as_deref()).next();
    let file = match place {
        Some(place) => files.iter().position(|file| file.name == place.file)?,
        None if files.len() == 1 => 0,
        None => return None,
    };
    Some(Mend { file, text: text_to_mend(&sources[file])?, line: place.map(|place| place.line) })
}

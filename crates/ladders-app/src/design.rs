//! A new board whose games end within a number of minutes.

use ladders::shared::{GameFile, QUESTION_MARK, counted, joined, short_duration, suitable_size};
use ladders::{Code, Control, DesignOptions, Diagnostic, Draft, Game, Preset, Setting};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::{Fault, Refusal};
use crate::setup::{SQUARES, Setup};

const FOR_LONGER: &str = "ask for fewer minutes, or for more squares";
const FOR_SHORTER: &str = "ask for more minutes, or for fewer squares";

#[derive(Deserialize)]
pub(crate) struct Design {
    setup: Setup,
    within: f64,
    /// By default, one that suits the time.
    size: Option<i64>,
    seed: Option<u64>,
}

/// New jumps for the setup's board.
pub(crate) fn design(request: Design, control: &Control) -> Result<Value, Refusal> {
    let Design { setup, within, size, seed } = request;
    Refusal::unless_within("minutes", within, [0.5, 600.0])?;
    let mut notes = Vec::new();
    let mut draft = setup.draft()?;
    draft.jumps.clear();
    if let Some(print) = &mut draft.print {
        print.in_words.clear();
    }
    // The squares that ask a deck's cards depend on the new jumps.
    if !draft.questions.is_empty() {
        draft.labels.retain(|label| label.text.as_deref() != Some(QUESTION_MARK));
    }
    // With other jumps, it is that preset no longer.
    draft.name.take_if(|name| Preset::ALL.iter().any(|it| it.draft().name.as_ref() == Some(name)));
    let mut options = DesignOptions::default();
    options.seating = setup.seating();
    options.threads = Some(1);
    options.seed = seed;
    options.within = Some(within);
    options.seconds_per_turn = Some(setup.seconds_per_turn);
    // A quiz's questions go where they will be asked, which depends on the new jumps.
    if draft.rules.has_quiz() {
        free_labels(&mut draft);
    }
    let size = match size {
        Some(size) => size,
        None => suitable_size(&draft, &options)?.min(SQUARES[1] as i64),
    };
    Refusal::unless_within("size", size as f64, SQUARES)?;
    resize(&mut draft, size, &mut notes);

    let designed = draft.check().and_then(|base| ladders::design(&base, &options, control));
    let design = designed.map_err(|error| {
        Refusal::from(error.diagnostics().iter().map(with_advice).collect::<Vec<_>>())
    })?;

    let time = |turns: f64| short_duration(turns * setup.seconds_per_turn);
    let quantile = |q| design.solution.quantile(q).map(|turns| time(turns as f64));
    let mean = design.solution.mean;
    let long = design.solution.quantile(0.9);
    let is_short = long.is_some_and(|turns| turns as f64 * setup.seconds_per_turn < 60.0 * within);
    notes.extend(missed_target(&design.game, is_short));
    let warnings = design.game.warnings().iter();
    let is_of_search =
        |warning: &&Diagnostic| matches!(warning.code, Code::Estimated | Code::SmallDeck);
    notes.extend(warnings.filter(is_of_search).map(Fault::from));
    Ok(json!({
        "board": GameFile::from(&design.game),
        "mean": mean.map(time),
        "typical": quantile(0.5),
        "long": quantile(0.9),
        "asked": design.asked,
        "success": match design.game.rules() {
            rules if rules.quiz.is_empty() => String::new(),
            rules => format!(", and that {} of the answers are right", rules.success),
        },
        "faults": notes,
    }))
}

/// Turns labels into words for any square, but for those of the start and the finish.
fn free_labels(draft: &mut Draft) {
    let between = i64::from(draft.rules.start.unwrap_or(0)) + 1..draft.size.unwrap_or(0);
    for label in draft.labels.iter_mut().filter(|label| label.text.is_some()) {
        label.square.take_if(|square| between.contains(square));
    }
}

/// Labels keep their squares if all of those are left. Otherwise they fill the free squares in order.
fn resize(draft: &mut Draft, size: i64, notes: &mut Vec<Fault>) {
    let old_finish = draft.size;
    let is_gone = |square: i64| square >= size && Some(square) != old_finish;
    if draft.labels.iter().filter_map(|label| label.square).any(is_gone) {
        free_labels(draft);
        let size = counted(size as u64, "square");
        notes.push(Fault::warning(format!("to fit on {size}, the labels were moved, in order")));
    }
    draft.size = Some(size);
    for label in draft.labels.iter_mut().filter(|label| label.square == old_finish) {
        label.square = Some(size);
    }

    let marks = [&mut draft.roll_again, &mut draft.miss_turn];
    let lost = marks.into_iter().flat_map(|marks| marks.extract_if(.., |square| *square >= size));
    let lost: Vec<i64> = lost.collect();
    if !lost.is_empty() {
        let message = format!("these special squares were left out: {}", joined(lost, ", "));
        notes.push(Fault::warning(message).with_cure("to keep them, ask for more squares"));
    }
}

/// The engine's cures speak of settings that only the command has.
fn with_advice(diagnostic: &Diagnostic) -> Fault {
    let fault = Fault::from(diagnostic);
    match (diagnostic.code, diagnostic.setting) {
        (Code::Impossible, Some(Setting::Ladders | Setting::Within)) => {
            fault.with_cure(FOR_SHORTER)
        }
        (Code::Impossible, Some(Setting::Snakes)) => fault.with_cure(FOR_LONGER),
        (Code::Impossible, None) => fault.with_cure("ask for more squares, or change the rules"),
        (Code::Impossible | Code::OffBoard, _) => fault.with_cure("ask for more squares"),
        _ => fault,
    }
}

/// The game's other warnings come with its odds.
fn missed_target(game: &Game, is_short: bool) -> Option<Fault> {
    let missed = game.warnings().iter().find(|warning| warning.code == Code::TargetMissed)?;
    Some(Fault::from(missed).with_cure(if is_short { FOR_LONGER } else { FOR_SHORTER }))
}

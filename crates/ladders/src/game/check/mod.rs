//! The one validation, which turns a draft into a game.

mod deck;
mod jumps;
mod quiz;
mod rules;
mod squares;
mod words;

use self::deck::check_deck;
use self::jumps::{check_in_words, ends_of_chains, jumps, warn_of_chains};
pub(crate) use self::rules::check_again_on;
use self::rules::rules;
use self::squares::{check_marks_act, marks, texts};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Findings, Setting};
use crate::game::{Board, Chains, Draft, Game};
use crate::runtime::limits;

/// `findings` holds what was found while the draft was put together.
pub(crate) fn check(draft: Draft, mut findings: Findings) -> Result<Game, Error> {
    // Without a size, the largest board lets the search for other faults go on.
    let size = findings.keep(size(draft.size)).unwrap_or(limits::SQUARES);
    let (placed, words): (Vec<_>, Vec<_>) =
        draft.labels.into_iter().partition(|it| it.square.is_some());
    let jumps = jumps(&draft.jumps, size, &mut findings);
    let [labels, answers] = texts(placed, size, &mut findings);
    let mut board = Board {
        name: draft.name,
        size,
        jumps,
        roll_again: marks(&draft.roll_again, size, &mut findings),
        miss_turn: marks(&draft.miss_turn, size, &mut findings),
        labels,
        answers,
        questions: draft.questions,
        print: draft.print.unwrap_or_default(),
    };
    check_in_words(&mut board, &mut findings);
    check_columns(board.print.columns, &mut findings);
    check_deck(&board.questions, &mut findings);
    let chosen = draft.rules;
    let rules = rules(&chosen, &board, &mut findings);
    let worded = words::place(words, draft.spread_words, &mut board, &rules, &mut findings);
    let asks = quiz::questions(&board, &rules, &mut findings);
    if chosen.chains.is_none() {
        warn_of_chains(&board, &mut findings);
    }
    let ends: Vec<u32> = match rules.chains {
        Chains::Single => board.jumps.iter().map(|jump| jump.to).collect(),
        Chains::Follow => ends_of_chains(&board, &mut findings),
    };
    check_marks_act(&board, &rules, &ends, &mut findings);
    let warnings = findings.into_warnings()?;

    let mut track: Vec<u32> = (0..=size).collect();
    for (jump, end) in board.jumps.iter().zip(ends) {
        track[jump.from as usize] = end;
    }
    Ok(Game {
        board,
        rules,
        overshoot_is_default: chosen.overshoot.is_none(),
        chains_are_default: chosen.chains.is_none(),
        success_is_default: chosen.success.is_none(),
        again_on: chosen.again_on,
        worded,
        warnings,
        track,
        asks,
    })
}

fn size(size: Option<i64>) -> Result<u32, Diagnostic> {
    let fault = match size {
        None => Diagnostic::error(Code::NoSize, "the board has no size"),
        Some(size) if (1..=limits::SQUARES.into()).contains(&size) => return Ok(size as u32),
        Some(size) => {
            let limit = grouped(limits::SQUARES.into());
            let message = format!("the size {size} is outside the limits of 1 to {limit} squares");
            Diagnostic::error(Code::Limit, message)
        }
    };
    let cure = "give the number of the last square";
    Err(fault.about(Entry::Setting(Setting::Size)).cure_by(Setting::Size, cure))
}

fn check_columns(columns: Option<u64>, findings: &mut Findings) {
    if let Some(columns) = columns.filter(|it| !(1..=limits::DRAWN_SIDE).contains(it)) {
        let message = format!("a board cannot have {columns} columns");
        let cure = format!("choose from 1 to {}", limits::DRAWN_SIDE);
        let fault = Diagnostic::error(Code::Limit, message).cure(cure);
        findings.push(fault.about(Entry::Setting(Setting::Columns)));
    }
}

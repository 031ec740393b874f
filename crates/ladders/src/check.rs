//! The one validation, which turns a draft into a game.

use std::collections::BTreeMap;

use crate::board::{Board, Jump};
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Findings, Setting};
use crate::draft::Draft;
use crate::game::Game;
use crate::limits;
use crate::rules::{Chains, Rules};
use crate::words::grouped;

/// `findings` holds what was found while the draft was put together.
pub(crate) fn check(draft: Draft, mut findings: Findings) -> Result<Game, Error> {
    // Without a size, the largest board lets the search for other faults go on.
    let size = findings.keep(size(draft.size)).unwrap_or(limits::SQUARES);
    let board = Board {
        name: draft.name,
        size,
        jumps: jumps(&draft.jumps, size, &mut findings),
        labels: labels(draft.labels, size, &mut findings),
    };
    let chosen = draft.rules;
    let rules = Rules {
        overshoot: chosen.overshoot.unwrap_or_default(),
        die: chosen.die.unwrap_or_default(),
        start: findings.keep(start(chosen.start.unwrap_or(0), size)).unwrap_or(0),
        chains: chosen.chains.unwrap_or_default(),
    };
    if let Some(doubt) = rules.die.doubt() {
        findings.push(doubt.about(Entry::Setting(Setting::Die)));
    }
    if chosen.chains.is_none() {
        warn_of_chains(&board, &mut findings);
    }
    let ends = match rules.chains {
        Chains::Single => board.jumps.iter().map(|jump| jump.to).collect(),
        Chains::Follow => ends_of_chains(&board, &mut findings),
    };
    let warnings = findings.into_warnings()?;

    let mut track: Vec<u32> = (0..=size).collect();
    for (jump, end) in board.jumps.iter().zip(ends) {
        track[jump.from as usize] = end;
    }
    Ok(Game { board, rules, overshoot_is_default: chosen.overshoot.is_none(), warnings, track })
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

fn start(start: i64, size: u32) -> Result<u32, Diagnostic> {
    on_board(start, size - 1).ok_or_else(|| {
        Diagnostic::error(Code::OffBoard, format!("a token cannot start on square {start}"))
            .about(Entry::Setting(Setting::Start))
            .cure_by(Setting::Start, format!("choose a square from 0 to {}", size - 1))
    })
}

fn on_board(square: i64, size: u32) -> Option<u32> {
    u32::try_from(square).ok().filter(|&square| square <= size)
}

fn jumps(pairs: &[(i64, i64)], size: u32, findings: &mut Findings) -> Vec<Jump> {
    let sound = |&(from, to): &(i64, i64)| {
        findings.keep(jump(from, to, size).map_err(|fault| fault.about(Entry::Jump(from, to))))
    };
    let mut jumps: Vec<Jump> = pairs.iter().filter_map(sound).collect();
    jumps.sort_by_key(|jump| jump.from);
    jumps.dedup_by(|later, first| {
        if later == first {
            let message = format!("the jump {later} is listed twice, and counts once");
            findings.push(Diagnostic::warning(Code::RepeatedJump, message).about(entry(*later)));
        } else if later.from == first.from {
            let message = format!("two jumps begin on square {}: {first} and {later}", first.from);
            let cure = "keep one; to replace a jump of the board, first remove it";
            let fault = Diagnostic::error(Code::Conflict, message).cure_by(Setting::Remove, cure);
            findings.push(fault.about(entry(*later)));
        }
        later.from == first.from
    });
    jumps
}

/// The jump, or why it is left out.
fn jump(from: i64, to: i64, size: u32) -> Result<Jump, Diagnostic> {
    let says = |what: &str| format!("the jump {from}→{to} {what}");
    let (Some(foot), Some(top)) = (on_board(from, size), on_board(to, size)) else {
        let message = says(&format!("is off the board, whose squares are 0 to {size}"));
        let fault = Diagnostic::error(Code::OffBoard, message);
        return Err(match from.min(to) {
            ..0 => fault.cure("give the square where the jump ends, not its length"),
            _ => fault.cure_by(Setting::Size, "move the jump, or make the board larger"),
        });
    };
    if foot == top {
        Err(Diagnostic::warning(Code::JumpToItself, says("goes nowhere, and was dropped")))
    } else if foot == 0 {
        Err(Diagnostic::error(
            Code::JumpFromEnd,
            says("begins on square 0, which is off the board"),
        )
        .cure("if your board numbers its first square 0, add 1 to every square"))
    } else if foot == size {
        Err(Diagnostic::error(Code::JumpFromEnd, says("begins on the finish"))
            .cure_by(Setting::Size, "move the jump, or make the board larger"))
    } else {
        Ok(Jump { from: foot, to: top })
    }
}

fn labels(labels: Vec<(i64, String)>, size: u32, findings: &mut Findings) -> BTreeMap<u32, String> {
    let mut placed = BTreeMap::new();
    for (square, text) in labels {
        let fault = match on_board(square, size) {
            None => Diagnostic::error(
                Code::OffBoard,
                format!("square {square} has a label, but is off the board"),
            )
            .cure_by(Setting::Size, "move the label, or make the board larger"),
            Some(square) if *placed.entry(square).or_insert_with(|| text.clone()) == text => {
                continue;
            }
            Some(_) => Diagnostic::error(Code::Conflict, format!("square {square} has two labels"))
                .cure("keep one"),
        };
        findings.push(fault.about(Entry::Label(square)));
    }
    placed
}

fn warn_of_chains(board: &Board, findings: &mut Findings) {
    for &jump in &board.jumps {
        if let Some(next) = board.jump_on(jump.to) {
            let next = board.jumps[next];
            let message = format!("the jump {jump} ends where {next} begins; a token stops there");
            let cure = "choose single to stop there, or follow to go on";
            let warning = Diagnostic::warning(Code::Chain, message).cure_by(Setting::Chains, cure);
            findings.push(warning.about(entry(jump)));
        }
    }
}

/// Where each jump leads when chains are followed. Each jump is walked once, however many
/// chains run through it.
fn ends_of_chains(board: &Board, findings: &mut Findings) -> Vec<u32> {
    let mut ends: Vec<Option<u32>> = vec![None; board.jumps.len()];
    let mut walked = vec![false; board.jumps.len()];
    let mut chain = Vec::new();
    for first in &board.jumps {
        let mut square = first.from;
        let end = loop {
            let Some(at) = board.jump_on(square) else { break square };
            if let Some(end) = ends[at] {
                break end;
            }
            let jump = board.jumps[at];
            if std::mem::replace(&mut walked[at], true) {
                let message = format!("following the jump {jump} leads back to it, without end");
                let fault = Diagnostic::error(Code::ChainLoop, message)
                    .cure_by(Setting::Chains, "move one jump of the loop, or choose single");
                findings.push(fault.about(entry(jump)));
                break square;
            }
            chain.push(at);
            square = jump.to;
        };
        for at in chain.drain(..) {
            ends[at] = Some(end);
        }
    }
    ends.into_iter().flatten().collect()
}

fn entry(jump: Jump) -> Entry {
    Entry::Jump(jump.from.into(), jump.to.into())
}

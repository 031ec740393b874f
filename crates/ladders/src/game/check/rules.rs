//! Checks that the rules mean something together.

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Entry, Findings, Setting};
use crate::game::{Again, Board, RuleOverrides, Rules, Third};

pub(super) fn rules(chosen: &RuleOverrides, board: &Board, findings: &mut Findings) -> Rules {
    let mut report =
        |setting, fault: Diagnostic| findings.push(fault.about(Entry::Setting(setting)));
    let start = board.first_square(chosen.start.unwrap_or(0), Setting::Start);
    let die = chosen.die.clone().unwrap_or_default();
    let rules = Rules {
        overshoot: chosen.overshoot.unwrap_or_default(),
        start: start.map_err(|fault| report(Setting::Start, fault)).unwrap_or(0),
        chains: chosen.chains.unwrap_or_default(),
        again: chosen.again.unwrap_or_default(),
        third: chosen.third.unwrap_or_default(),
        enter: chosen.enter.flatten().and_then(|roll| die.total(roll)),
        capture: chosen.capture.unwrap_or_default(),
        die,
    };
    if let Some(doubt) = rules.die.doubt() {
        report(Setting::Die, doubt);
    }

    let die = quoted(&rules.die.to_string());
    let conflict = |message: String| Diagnostic::error(Code::Conflict, message);
    if rules.again == Again::Doubles && !rules.die.has_several_dice() {
        let fault =
            conflict(format!("rolling again after doubles takes several dice, and {die} is one"));
        report(Setting::Again, fault.cure_by(Setting::Die, "choose dice like 2d6"));
    }
    if rules.third != Third::Allow && rules.again == Again::None {
        let fault = conflict(format!(
            "third is {}, but no roll earns another, so there is no third in a row",
            rules.third
        ));
        report(Setting::Third, fault.cure_by(Setting::Again, "choose highest or doubles"));
    }
    if let (Some(roll), None) = (chosen.enter.flatten(), rules.enter) {
        let fault = conflict(format!(
            "a token would enter on a roll of {roll}, which the die {die} cannot show"
        ));
        report(Setting::Enter, fault.cure_by(Setting::Enter, "choose a roll that it can show"));
    }
    rules
}

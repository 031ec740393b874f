//! Checks that the rules mean something together.

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Entry, Findings, Setting};
use crate::game::die::Die;
use crate::game::{Again, Board, Overshoot, RuleOverrides, Rules, Third};

pub(super) fn rules(chosen: &RuleOverrides, board: &Board, findings: &mut Findings) -> Rules {
    let mut report =
        |setting, fault: Diagnostic| findings.push(fault.about(Entry::Setting(setting)));
    for (setting, fault) in &chosen.faults {
        report(*setting, fault.clone());
    }
    let mut rules = Rules::new(chosen);
    rules.enter.sort_unstable();
    rules.enter.dedup();
    rules.quiz.sort_unstable();
    rules.quiz.dedup();
    if let Err(fault) = board.start_square(rules.start.into(), Setting::Start) {
        report(Setting::Start, fault);
        rules.start = 0;
    }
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
    if let Some(fault) =
        check_again_on(chosen.again_on, &rules.die).filter(|_| rules.again == Again::Highest)
    {
        report(Setting::Again, fault);
    }
    if rules.third != Third::Allow && rules.again == Again::None {
        let fault = conflict(format!(
            "third is {}, but no roll earns another, so there is no third in a row",
            rules.third
        ));
        report(Setting::Third, fault.cure_by(Setting::Again, "choose highest or doubles"));
    }
    if !rules.jump_after_bounce && rules.overshoot != Overshoot::Bounce {
        let message =
            format!("jump_after_bounce has no effect, since overshoot is {}", rules.overshoot);
        let doubt = Diagnostic::warning(Code::Ignored, message);
        report(Setting::JumpAfterBounce, doubt.cure_by(Setting::Overshoot, "choose bounce"));
    }
    for roll in rules.enter.iter().filter(|&&roll| rules.die.total(roll.into()).is_none()) {
        let message =
            format!("a token would enter on a roll of {roll}, which the die {die} cannot show");
        let cure = match roll {
            1_000.. => "choose a roll that it can show; in a list, put a space after each comma",
            _ => "choose a roll that it can show",
        };
        report(Setting::Enter, conflict(message).cure_by(Setting::Enter, cure));
    }
    rules
}

/// A `roll` that was named for the rule `again` stands for the highest, and so must be that.
pub(crate) fn check_again_on(roll: Option<u32>, die: &Die) -> Option<Diagnostic> {
    let highest = die.highest();
    let roll = roll.filter(|&roll| roll != highest)?;
    let message =
        format!("only the highest roll can earn another, which for {die} is {highest}, not {roll}");
    Some(
        Diagnostic::error(Code::Conflict, message)
            .cure_by(Setting::Again, "choose highest or doubles"),
    )
}

//! Finds the squares that ask questions, and checks that a quiz makes sense.

use crate::diagnostic::words::first_few;
use crate::diagnostic::{Code, Diagnostic, Entry, Findings, Setting};
use crate::game::{Board, Chance, Jump, Quiz, Rules};
use crate::runtime::limits;

impl Quiz {
    /// The kind of quiz that asks where this jump begins.
    pub(crate) fn on(jump: Jump) -> Self {
        if jump.is_ladder() { Self::Ladders } else { Self::Snakes }
    }
}

/// For each square, the kind of question that it has. Without a quiz, it is empty.
pub(super) fn questions(
    board: &Board,
    rules: &Rules,
    findings: &mut Findings,
) -> Vec<Option<Quiz>> {
    check_success(rules, findings);
    if rules.quiz.is_empty() {
        return Vec::new();
    }
    let mut questions = vec![None; board.size as usize + 1];
    for (&square, label) in &board.labels {
        let asks = square != rules.start && square != board.size && !label.trim().is_empty();
        questions[square as usize] = asks.then_some(Quiz::Labels);
    }
    for &jump in &board.jumps {
        questions[jump.from as usize] = Some(Quiz::on(jump));
    }
    for question in &mut questions {
        question.take_if(|kind| !rules.quiz.contains(kind));
    }
    warn_of_idle_questions(board, rules, &questions, findings);
    questions
}

fn check_success(Rules { quiz, success, die, .. }: &Rules, findings: &mut Findings) {
    let (right, all) = success.fraction();
    let fault = if quiz.is_empty() {
        if *success == Chance::default() {
            return;
        }
        Diagnostic::warning(Code::Ignored, "success has no effect, since there is no quiz")
            .cure_by(Setting::Quiz, "choose where questions are asked")
    } else if u128::from(die.denominator()) * u128::from(all) >= limits::DENOMINATOR {
        let message = "the chances of the die and of an answer have a common denominator \
            that is not below the limit of 2^63";
        Diagnostic::error(Code::Limit, message).cure_by(Setting::Success, "round the chance")
    } else if right == 0 {
        Diagnostic::warning(Code::BadValue, "no answer is ever right")
            .cure_by(Setting::Success, "choose a chance above 0")
    } else {
        return;
    };
    findings.push(fault.about(Entry::Setting(Setting::Success)));
}

fn warn_of_idle_questions(
    board: &Board,
    rules: &Rules,
    questions: &[Option<Quiz>],
    findings: &mut Findings,
) {
    // What was refused may have been the questions.
    if findings.errors() > 0 {
        return;
    }
    let asks_labels = rules.quiz.contains(&Quiz::Labels);
    if asks_labels && !questions.contains(&Some(Quiz::Labels)) {
        let message = "the quiz is on labels, but no square has one that would be asked";
        let warning = Diagnostic::warning(Code::IdleQuestion, message);
        let warning = match board.questions.is_empty() {
            true => warning.cure_by(Setting::Labels, "give the questions as labels"),
            false => warning.cure_by(Setting::Quiz, "label some squares ?, or ask at the jumps"),
        };
        return findings.push(warning);
    }
    // Only an answer shows that a label is meant as a question.
    let is_idle = |&square: &u32| questions[square as usize].is_none();
    let idle: Vec<u32> = board.answers.keys().copied().filter(is_idle).collect();
    if idle.is_empty() {
        return;
    }
    let message = format!("the questions on these squares are never asked: {}", first_few(&idle));
    let cure = match asks_labels {
        true => "move them, or ask at ladders and snakes too",
        false => "ask on labels too",
    };
    findings.push(Diagnostic::warning(Code::IdleQuestion, message).cure_by(Setting::Quiz, cure));
}

//! A board as somebody wrote it down, faults and all.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::{Card, Game, Grid, Print, RuleOverrides, check};

/// An unchecked board with the rules chosen for it.
///
/// ```
/// use ladders::{Draft, Overshoot};
///
/// let mut draft = Draft::new(9, [(4, 7), (8, 2)]);
/// draft.rules.overshoot = Some(Overshoot::Stay);
/// assert_eq!(draft.check()?.board().ladders().count(), 1);
///
/// let faults = Draft::new(9, [(4, 17), (9, 2)]).check().unwrap_err();
/// assert_eq!(faults.diagnostics().len(), 2);
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    /// What the board is called.
    pub name: Option<String>,
    /// The finish.
    pub size: Option<i64>,
    /// Ladders and snakes, as `(from, to)`.
    pub jumps: Vec<(i64, i64)>,
    /// The squares that give one more roll.
    pub roll_again: Vec<i64>,
    /// The squares that end the turn and cost the next.
    pub miss_turn: Vec<i64>,
    /// Words printed on squares, with any answers.
    pub labels: Vec<Label>,
    /// A deck, from which a quiz takes its questions.
    pub questions: Vec<Card>,
    /// The rules chosen.
    pub rules: RuleOverrides,
    /// How the board is worded and laid out in print.
    pub print: Option<Print>,
    /// As [`Changes`]: the squares whose jumps are taken away, before any are added.
    pub remove: Vec<i64>,
    /// If words are to be spread over the whole board and clear of the jumps, its grid.
    pub(crate) spread_words: Option<Grid>,
}

/// A draft that is laid over another board, such as a preset or a file. Its jumps and marks are added,
/// and its labels replace those on their own squares. Whatever else it sets replaces what was there.
pub type Changes = Draft;

/// Words for a square, and the answer to them if they are a question.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Labels without a square fill the free ones in order: those between the start and the finish
    /// that have no end of a jump, no mark and no label. After those come the squares where jumps end,
    /// and then the rest. A ladder's foot or a snake's head comes first if a quiz asks there.
    pub square: Option<i64>,
    /// Without it, this only gives the square an answer.
    pub text: Option<String>,
    /// It never shows on the board.
    pub answer: Option<String>,
}

impl Label {
    /// Words for one square.
    pub fn on(square: i64, text: impl Into<String>) -> Self {
        Self { square: Some(square), ..Self::word(text) }
    }

    /// Words for the next free square.
    pub fn word(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    /// The answer to the question that a square has.
    pub fn answer_on(square: i64, answer: impl Into<String>) -> Self {
        Self { square: Some(square), text: None, answer: Some(answer.into()) }
    }

    /// A label for each square that has a text or an answer, in order.
    pub(crate) fn by_square(
        texts: BTreeMap<i64, String>,
        mut answers: BTreeMap<i64, String>,
    ) -> Vec<Self> {
        let with_answer =
            |(square, text)| Self { answer: answers.remove(&square), ..Self::on(square, text) };
        let mut labels: Vec<Self> = texts.into_iter().map(with_answer).collect();
        labels.extend(answers.into_iter().map(|(square, answer)| Self::answer_on(square, answer)));
        labels
    }
}

impl Draft {
    /// A board with the default rules.
    pub fn new(size: i64, jumps: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self { size: Some(size), jumps: jumps.into_iter().collect(), ..Self::default() }
    }

    /// The game, or all of the draft's faults.
    pub fn check(self) -> Result<Game, Error> {
        self.check_with(&Changes::default())
    }

    /// Makes the changes, then checks.
    pub fn check_with(mut self, changes: &Changes) -> Result<Game, Error> {
        let mut findings = Findings::default();
        self.change(changes, &mut findings);
        check(self, findings)
    }

    pub(crate) fn change(&mut self, changes: &Changes, findings: &mut Findings) {
        let doomed: BTreeSet<i64> = changes.remove.iter().copied().collect();
        let removed = self.jumps.extract_if(.., |(from, _)| doomed.contains(from));
        for square in doomed.difference(&removed.map(|(from, _)| from).collect()) {
            let message = format!("no jump begins on square {square}, so none can be removed");
            let cure = "name the foot of a ladder or the head of a snake";
            findings
                .push(Diagnostic::error(Code::BadValue, message).cure_by(Setting::Remove, cure));
        }
        self.jumps.extend(&changes.jumps);
        self.roll_again.extend(&changes.roll_again);
        self.miss_turn.extend(&changes.miss_turn);
        self.relabel(changes.labels.clone());
        if !changes.questions.is_empty() {
            self.questions = changes.questions.clone();
        }
        self.name = changes.name.clone().or(self.name.take());
        self.size = changes.size.or(self.size);
        self.print = changes.print.clone().or(self.print.take());
        self.rules.change(&changes.rules);
    }

    /// Adds labels in the place of those on their squares. The answer to a question that is replaced
    /// goes with it.
    pub(crate) fn relabel(&mut self, labels: Vec<Label>) {
        let squares = |test: fn(&&Label) -> bool| -> BTreeSet<i64> {
            labels.iter().filter(test).filter_map(|label| label.square).collect()
        };
        let relabelled = squares(|label| label.text.is_some());
        let answered = squares(|label| label.answer.is_some());
        self.labels.retain(|old| !old.square.is_some_and(|square| relabelled.contains(&square)));
        for old in &mut self.labels {
            old.answer.take_if(|_| old.square.is_some_and(|square| answered.contains(&square)));
        }
        self.labels.extend(labels);
    }
}

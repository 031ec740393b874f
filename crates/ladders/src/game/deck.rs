//! A deck of questions, and the order in which a game deals it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::die::{deck_generator, shuffle};
use super::{Board, Game, Quiz};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::runtime::limits;

/// The label of a square that asks a card.
pub const QUESTION_MARK: &str = "?";

/// One question of a deck.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Card {
    /// The question.
    pub text: String,
    /// The answers to choose from. There may be none.
    #[serde(default)]
    pub choices: Vec<String>,
    /// The right answer. If there are choices, it is the text of one.
    pub answer: Option<String>,
}

impl Card {
    /// A question with no choices and no answer.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Whether a choice is the answer.
    pub fn is_right(&self, choice: &str) -> bool {
        self.answer.as_deref() == Some(choice)
    }

    /// The index of the right choice, if there is one.
    pub fn right_choice(&self) -> Option<usize> {
        self.choices.iter().position(|choice| self.is_right(choice))
    }

    /// The choices after their letters, like `B) Neon`.
    pub fn lettered_choices(&self) -> impl Iterator<Item = String> {
        ('A'..='Z').zip(&self.choices).map(|(letter, choice)| format!("{letter}) {choice}"))
    }

    /// The answer, after its letter if it is a choice.
    pub fn lettered_answer(&self) -> Option<String> {
        match self.right_choice() {
            Some(index) => self.lettered_choices().nth(index),
            None => self.answer.clone(),
        }
    }

    /// The index to which the first choice may move without changing what any choice means.
    fn another_place(&self) -> usize {
        let has = |choice: &String, word| choice.split([' ', ',', '.']).any(|it| it == word);
        // As in "Both A and B".
        if self.choices.iter().any(|choice| has(choice, "B")) {
            return 0;
        }
        // Such a choice must stay below the others.
        let sums_up = |choice: &String| {
            has(choice, "above") || choice.starts_with("None of") || choice.starts_with("All of")
        };
        match self.choices.iter().take_while(|choice| !sums_up(choice)).count() {
            0 => self.choices.len() - 1,
            places => self.text.bytes().map(usize::from).sum::<usize>() % places,
        }
    }

    /// The bytes of all its texts.
    pub(crate) fn bytes(&self) -> usize {
        self.choices.iter().chain(&self.answer).chain([&self.text]).map(String::len).sum()
    }
}

impl Board {
    /// A card of the deck, as it is asked and printed.
    ///
    /// Some programs shuffle the choices themselves, so their banks always list the right one first.
    /// In such a deck it is moved to a place that depends on the card's words.
    pub fn card(&self, index: usize) -> Option<Card> {
        let mut card = self.questions.get(index)?.clone();
        let right_choices = || self.questions.iter().filter_map(Card::right_choice);
        let is_always_first = right_choices().take(100).all(|choice| choice == 0);
        if is_always_first && right_choices().nth(1).is_some() && card.right_choice().is_some() {
            let place = card.another_place();
            card.choices[..=place].rotate_left(1);
        }
        Some(card)
    }
}

impl Game {
    /// The game with a `?` on each jump that asks. If labels ask, every other bare square gets one too.
    pub(crate) fn with_question_marks(mut self) -> Self {
        let Self { board, rules, asks, .. } = &mut self;
        let mut is_bare = vec![rules.quiz.contains(&Quiz::Labels); asks.len()];
        let ends = board.jumps.iter().flat_map(|jump| [jump.from, jump.to]);
        for square in ends.chain(board.roll_again.iter().chain(&board.miss_turn).copied()) {
            is_bare[square as usize] = false;
        }
        for square in rules.start + 1..board.size {
            let ask = &mut asks[square as usize];
            let may_ask = ask.is_some() || is_bare[square as usize];
            if may_ask && !board.labels.contains_key(&square) && !board.print.is_in_words(square) {
                ask.get_or_insert(Quiz::Labels);
                board.labels.insert(square, QUESTION_MARK.into());
            }
        }
        self
    }

    /// The game with no `?` that [`with_question_marks`](Self::with_question_marks) could have laid.
    pub(crate) fn without_question_marks(&self) -> Result<Self, Error> {
        let mut draft = self.draft();
        draft.labels.retain(|it| !self.deals_cards() || it.text.as_deref() != Some(QUESTION_MARK));
        Ok(Self { warnings: self.warnings.clone(), ..draft.check()? })
    }
}

/// Where a game takes up a deck. It is written `SEED:N`, like `7:12`.
///
/// The deck is shuffled once and then dealt round and round, so no card comes again before all others have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deal {
    /// What decides the order of the cards. It is below 2^53.
    pub seed: u64,
    /// How many cards have been dealt before.
    pub dealt: u64,
}

impl Deal {
    /// The index of each of `count` cards, in the order in which they come.
    pub(crate) fn order(self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        shuffle(&mut order, &mut deck_generator(self.seed));
        order
    }
}

impl FromStr for Deal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |part: &str| part.trim().parse().ok().filter(|&number| number < limits::SEED);
        let (seed, dealt) = text.split_once(':').unwrap_or((text, "0"));
        if let Some((seed, dealt)) = number(seed).zip(number(dealt)) {
            return Ok(Self { seed, dealt });
        }
        let fault = Diagnostic::error(Code::BadValue, format!("deck cannot be {}", quoted(text)));
        let cure = "write a seed below 2^53 and how many cards to pass over, like 7:0";
        Err(fault.cure_by(Setting::Deck, cure).into())
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.seed, self.dealt)
    }
}

impl Serialize for Deal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

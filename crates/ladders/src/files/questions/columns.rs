//! Tells which columns of a table hold squares, questions, choices and answers.

use std::collections::BTreeMap;

use super::key::AnswerFormat;
use super::names::{
    is_answer, is_aside, is_choice, is_key, is_numbering, is_question, is_side, is_square, is_text,
    is_wrong_choice, place_of_choice, short,
};
use super::{Purpose, Table, is_numbered};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::cells::Cell;
use crate::files::names::{is_among, squashed, words};
use crate::files::numbers;
use crate::files::reading::Reading;

const MOST_COLUMNS: usize = 100;

/// The columns of one of the tables that stand side by side.
#[derive(Default)]
pub(super) struct Block {
    pub square: Option<usize>,
    pub text: Option<usize>,
    pub answer: Option<usize>,
    pub choices: Vec<usize>,
    /// Whether one cell holds all of a question's choices.
    pub has_list: bool,
    /// Whether the answer is a choice besides those.
    pub lists_wrong_choices: bool,
    /// How the headings say that answers name their choices.
    pub way: Option<AnswerFormat>,
}

/// No column that may matter is left out in silence.
pub(super) fn blocks(reading: &mut Reading, table: &Table, purpose: Purpose) -> Vec<Block> {
    let firsts = table.first_cells();
    if let Some(Cell { at, .. }) = firsts.values().nth(MOST_COLUMNS) {
        let message = format!("this table has more than the limit of {MOST_COLUMNS} columns");
        reading.refuse(*at, message, "put its parts one below the other");
    }
    let mut blocks = Vec::new();
    for mut columns in table.side_by_side(firsts.keys().copied().collect(), purpose) {
        let mut block = Block::default();
        table.take_numbers(&mut block, &mut columns, purpose);
        table.take_named(&mut block, &mut columns);
        table.take_unnamed(&mut block, &mut columns, purpose);
        let are_answers = |column: &&usize| words(table.heading(**column)).any(is_answer);
        if let Some(&column) =
            block.choices.first().filter(are_answers).filter(|_| block.answer.is_none())
        {
            let message = "there are several answers, but no column says which is right".into();
            reading.refuse(table.header[column].at, message, "add one, headed correct");
        }
        for column in columns {
            let heading = table.heading(column);
            if heading.is_empty() || purpose == Purpose::Labels && !table.is_headed() {
                let Cell { at, text } = firsts[&column];
                let message = format!("{} stands in a column with no heading", quoted(text));
                reading.refuse(*at, message, purpose.cure());
            } else if purpose == Purpose::Labels || !is_aside(heading) {
                let message = format!("the column {} was ignored", quoted(short(heading)));
                let warning = Diagnostic::warning(Code::Ignored, message).cure(purpose.cure());
                reading.report(table.header[column].at, warning);
            }
        }
        blocks.push(block);
    }
    blocks
}

impl Table<'_> {
    fn heading(&self, column: usize) -> &str {
        self.header.get(column).map_or("", |cell| &cell.text)
    }

    /// A header in which no word is known tells nothing.
    fn is_headed(&self) -> bool {
        let is_known = |text: &str| {
            is_square(text) || is_label(text) || is_answer(text) || is_key(text) || is_side(text)
        };
        self.header.iter().take(MOST_COLUMNS).any(|cell| is_known(&cell.text))
    }

    /// The first cell of each column that has one, but for row numbers from 0, as pandas writes them.
    fn first_cells(&self) -> BTreeMap<usize, &Cell<'_>> {
        let mut firsts = BTreeMap::new();
        for (column, cell) in self.rows.iter().flat_map(|row| row.iter().enumerate()) {
            if !cell.text.is_empty() && firsts.len() <= MOST_COLUMNS {
                firsts.entry(column).or_insert(cell);
            }
        }
        let numbers = self.rows.iter().map(|row| numbers::whole(&row.first()?.text));
        let counts_from_0 = numbers.eq((0..self.rows.len() as i64).map(Some));
        if counts_from_0 && self.header.first().is_some_and(|first| first.text.is_empty()) {
            firsts.remove(&0);
        }
        firsts
    }

    /// A table begins where a heading comes again; or with no header, after a gap or at more squares.
    fn side_by_side(&self, columns: Vec<usize>, purpose: Purpose) -> Vec<Vec<usize>> {
        let is_headed = self.is_headed();
        let mut tables = Vec::<Vec<usize>>::new();
        for &column in &columns {
            let name = self.heading(column);
            let is_repeat = |earlier: &str| {
                let is_text_again =
                    is_label(name) && is_label(earlier) && squashed(name) == squashed(earlier);
                is_text_again
                    || is_square(name) && is_square(earlier)
                    || !name.is_empty()
                        && name == earlier
                        && !is_choice(name)
                        && !is_wrong_choice(name)
            };
            let begins_another = |table: &[usize]| match *table {
                _ if is_headed => table.iter().any(|&earlier| is_repeat(self.heading(earlier))),
                _ if purpose == Purpose::Deck => false,
                [_, .., last] if last + 1 < column => true,
                [first, _] => {
                    let are_squares = [first, column].iter().all(|&it| is_numbered(&self.rows, it));
                    are_squares && columns.last() != Some(&column)
                }
                _ => false,
            };
            match tables.last_mut().filter(|table| !begins_another(table)) {
                Some(table) => table.push(column),
                None => tables.push(vec![column]),
            }
        }
        tables
    }

    /// Takes a column of squares, or of the questions' own numbers. That is a column whose heading says so,
    /// or one that comes first and holds numbers.
    fn take_numbers(&self, block: &mut Block, columns: &mut Vec<usize>, purpose: Purpose) {
        let first = columns[0];
        let heading = self.heading(first);
        let others = || columns[1..].iter().map(|&column| self.heading(column));
        let asks = |row: &Vec<Cell>| row.last().is_some_and(|cell| cell.text.ends_with('?'));
        // Two bare columns of a deck may be numbers and their names.
        let may_be_questions = purpose == Purpose::Deck
            && columns.len() == 2
            && !others().any(is_label)
            && !self.rows.iter().any(asks);
        let holds_numbers = (is_numbering(heading) || heading.is_empty() || !self.is_headed())
            && is_numbered(&self.rows, first)
            && others().any(|other| !is_answer(other))
            && !may_be_questions;
        let counts_from_1 = (1..).zip(&self.rows).all(|(place, row)| {
            row.get(first).is_some_and(|cell| numbers::whole(&cell.text) == Some(place))
        });
        let counts_questions = is_question(words(heading).next().unwrap_or_default())
            || counts_from_1 && others().any(is_question);

        if let Some(column) = self.take(columns, is_square) {
            block.square = Some(column);
        } else if holds_numbers {
            block.square = Some(columns.remove(0)).filter(|_| !counts_questions);
        }
        block.square.take_if(|_| purpose == Purpose::Deck);
    }

    fn take_named(&self, block: &mut Block, columns: &mut Vec<usize>) {
        let has_meaning = |name: &str| {
            is_answer(name) || is_key(name) || is_choice(name) || is_wrong_choice(name)
        };
        block.text = self
            .take(columns, |name| is_question(name) && is_label(name))
            .or_else(|| self.take(columns, is_label))
            .or_else(|| self.take(columns, |name| !has_meaning(name) && !is_aside(name)))
            .or_else(|| self.take(columns, |name| !has_meaning(name)));
        block.answer = self
            .take(columns, is_key)
            .or_else(|| self.take(columns, |name| is_answer(name) && !is_choice(name)));
        let mut take_all = |test: fn(&str) -> bool| {
            columns.extract_if(.., |column| test(self.heading(*column))).collect()
        };
        block.choices = take_all(is_wrong_choice);
        block.lists_wrong_choices = !block.choices.is_empty();
        if block.lists_wrong_choices {
            block.way = Some(AnswerFormat::Text);
            return;
        }
        block.choices = take_all(is_choice);
        // An answer like B names the column with that heading, wherever it stands.
        if block.choices.iter().all(|&column| place_of_choice(self.heading(column)).is_some()) {
            // A column that is empty in every row still counts.
            let first = block.choices.first().copied().unwrap_or(0);
            let last = block.choices.last().copied().unwrap_or(0);
            let is_skipped =
                |it: &usize| !block.choices.contains(it) && is_choice(self.heading(*it));
            let skipped =
                (0..first).rev().take_while(is_skipped).chain((first..last).filter(is_skipped));
            block.choices.extend(skipped.take(MOST_COLUMNS).collect::<Vec<_>>());
            block.choices.sort_unstable_by_key(|&it| (place_of_choice(self.heading(it)), it));
        }
        if let [only] = block.choices[..] {
            block.has_list = short(self.heading(only)).ends_with(['s', 'S']);
            // As in `Q, A` or `Question 1, Answer 1`.
            if block.answer.is_none() && !block.has_list {
                block.answer = block.choices.pop();
            }
        }
        block.way = block.answer.and_then(|column| self.way(column));
    }

    /// Where no heading names the answer, it follows the question, or the question's choices.
    fn take_unnamed(&self, block: &mut Block, columns: &mut Vec<usize>, purpose: Purpose) {
        if block.answer.is_some() || !block.choices.is_empty() {
            return;
        }
        if self.header.is_empty() && block.square.is_none() && columns.len() > 2 {
            block.answer = columns.pop();
            block.choices = std::mem::take(columns);
            return;
        }
        // After two columns of numbers, it is not clear which are the squares.
        let is_clear =
            block.square.is_none() || !block.text.is_some_and(|text| is_numbered(&self.rows, text));
        let may_guess = is_clear && (purpose == Purpose::Deck || !self.is_headed());
        let is_only =
            columns.iter().filter(|&&column| !is_aside(self.heading(column))).count() == 1;
        let is_stray = |name: &str| name.is_empty() && self.is_headed();
        block.answer = self.take(columns, |name| {
            is_side(name) || may_guess && is_only && !is_aside(name) && !is_stray(name)
        });
    }

    /// Takes the first of the `columns` whose heading passes the `test`.
    fn take(&self, columns: &mut Vec<usize>, test: impl Fn(&str) -> bool) -> Option<usize> {
        let index = columns.iter().position(|&column| test(self.heading(column)))?;
        Some(columns.remove(index))
    }

    /// What the heading of the answers says of them. The templates of Kahoot and Blooket, which have
    /// `Correct answer(s)`, and of Quizizz, which has `Question Type`, count from 1.
    fn way(&self, answers: usize) -> Option<AnswerFormat> {
        let heading = self.heading(answers);
        let says = |names| words(heading).any(|word| is_among(word, names));
        let has_column = |name: &str| self.header.iter().any(|cell| squashed(&cell.text) == name);
        if says("index") {
            Some(AnswerFormat::Index)
        } else if says("text") {
            Some(AnswerFormat::Text)
        } else if says("number option")
            || heading.contains("(s)")
            || heading.contains('#')
            || has_column("questiontype") && has_column("questiontext")
        {
            Some(AnswerFormat::Number)
        } else {
            (says("letter") || has_column("b")).then_some(AnswerFormat::Letter)
        }
    }
}

fn is_label(heading: &str) -> bool {
    is_text(heading) && !is_numbering(heading) || heading == "Q" || heading == "q"
}

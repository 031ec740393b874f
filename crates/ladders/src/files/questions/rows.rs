//! Makes a question of each row of a table.

use super::columns::{self, Block};
use super::key::{self, AnswerFormat};
use super::{Item, Purpose, Table, is_known};
use crate::diagnostic::words::quoted;
use crate::files::cells::{Cell, unguarded};
use crate::files::document::trim;
use crate::files::names::{is_among, squashed};
use crate::files::numbers;
use crate::files::reading::Reading;
use crate::game::Card;

/// In a `literal`, choices may be counted from 0.
pub(super) fn items(
    reading: &mut Reading,
    table: &Table,
    purpose: Purpose,
    is_literal: bool,
) -> Vec<Item> {
    let mut all = Vec::new();
    for block in columns::blocks(reading, table, purpose) {
        let mut items: Vec<Item> =
            table.rows.iter().filter_map(|row| item(reading, row, &block)).collect();
        let heading = block.answer.and_then(|column| table.header.get(column));
        let says_letter = heading.is_some_and(|cell| cell.text.to_lowercase().contains("letter"));
        let mut formats = Vec::from_iter((!says_letter).then_some(AnswerFormat::Text));
        formats.push(AnswerFormat::Letter);
        // With no heading, a number may as well be the points.
        formats.extend((!table.header.is_empty()).then_some(AnswerFormat::Number));
        formats.extend(
            (is_literal || block.way == Some(AnswerFormat::Index)).then_some(AnswerFormat::Index),
        );
        key::resolve(reading, &mut items, &formats, block.way);
        if table.header.len() > 2 {
            check_question_marks(reading, &items);
        }
        all.extend(items);
    }
    for item in &mut all {
        item.card.choices.retain(|choice| !choice.is_empty());
    }
    all
}

/// One comma too many cuts a question in two. If the row's last cell is empty, it still fits the table.
fn check_question_marks(reading: &mut Reading, items: &[Item]) {
    let asks = |text: &str| text.ends_with('?');
    if 2 * items.iter().filter(|item| asks(&item.card.text)).count() < items.len() {
        return;
    }
    let has_question_after = |Item { card, .. }: &&Item| {
        !card.text.ends_with(['?', '.', ':']) && card.answer.as_deref().is_some_and(asks)
    };
    for item in items.iter().filter(has_question_after) {
        let message = "this question seems to go on in the column of answers".into();
        let cure = "put quotation marks round all of it; if it is whole, end it with a full stop";
        reading.refuse(item.at, message, cure);
    }
}

/// A row's question, if it has a sound one.
fn item(reading: &mut Reading, row: &[Cell], block: &Block) -> Option<Item> {
    let cell = |column: usize| row.get(column).filter(|cell| !cell.text.is_empty());
    let words = |cell: &Cell| unguarded(&cell.text).to_owned();
    let [square, text, answer] = [block.square, block.text, block.answer].map(|it| cell(it?));
    let choices: Vec<&Cell> = block.choices.iter().filter_map(|&column| cell(column)).collect();
    let mut cells = text.iter().chain(&choices).chain(&answer);
    if !cells.all(|cell| is_known(reading, &cell.text, cell.at)) {
        return None;
    }
    if let (None, Some(answer)) = (text, answer.or(choices.first().copied())) {
        let message = format!("the answer {} has no question", quoted(&answer.text));
        reading.refuse(answer.at, message, "add one, or take the row out");
    }
    let at = square.or(text)?.at;
    let mut card = Card::new(words(text?));
    card.answer = answer.map(words);
    // An empty choice keeps its place until the answer is known, since a letter or a number counts it.
    card.choices =
        block.choices.iter().map(|&it| cell(it).map(words).unwrap_or_default()).collect();
    while card.choices.pop_if(|choice| choice.is_empty()).is_some() {}
    if block.has_list {
        card.choices = card.choices.iter().flat_map(|list| listed(list)).collect();
    }
    key::strip_names(&mut card.choices);

    // Where the answer is to be typed, the templates list its spellings as choices.
    let is_typed = |(column, cell): (usize, &Cell)| {
        let is_content =
            [block.text, block.answer].contains(&Some(column)) || block.choices.contains(&column);
        !is_content && is_among(&squashed(&cell.text), "typing fillintheblank")
    };
    if block.lists_wrong_choices && !card.choices.is_empty() {
        card.choices.splice(..0, card.answer.clone());
    } else if card.choices.len() == 1 && card.answer.as_deref().is_none_or(|it| it == "1")
        || !card.choices.is_empty() && row.iter().enumerate().any(is_typed)
    {
        card.answer = card.choices.drain(..).find(|choice| !choice.is_empty());
    }

    let written = square.map_or("", |cell| &cell.text);
    let square = block.square.and(numbers::whole(written));
    if block.square.is_some() && square.is_none() {
        reading.not_a_square(at, written);
        return None;
    }
    Some(Item { at, square, card })
}

/// The choices in a cell like `Rome; Paris; Oslo`.
fn listed(list: &str) -> impl Iterator<Item = String> {
    let mark = ['\n', '|', ';'].into_iter().find(|&mark| list.contains(mark)).unwrap_or(',');
    list.split(mark).map(trim).filter(|choice| !choice.is_empty()).map(String::from)
}

//! Opens the board that a link holds. Links are kept in bookmarks, so every version is read for good.

use ladders::shared::{FORMAT, GameFile};
use ladders::{Changes, Draft, Source};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::boards;
use crate::refusal::{Refusal, faults};
use crate::setup::SQUARES;

#[derive(Deserialize)]
pub(crate) struct Link {
    board: Map<String, Value>,
}

pub(crate) fn open(Link { board }: Link) -> Result<Value, Refusal> {
    // The page's own links may hold faults for their owner to mend, and so are not checked.
    if Draft::deserialize(&board).is_ok_and(|draft| draft.size.is_some()) {
        return Ok(json!({"board": with_defaults(board)?}));
    }
    read_as_file(board)
}

/// A link lacks the rules that came after it.
fn with_defaults(mut board: Map<String, Value>) -> Result<Value, Refusal> {
    let mut whole = boards::blank()?;
    if let Some(Value::Object(rules)) = board.remove("rules") {
        set_all(&mut whole["rules"], rules);
    }
    set_all(&mut whole, board);
    Ok(whole)
}

fn set_all(object: &mut Value, entries: Map<String, Value>) {
    for (key, value) in entries.into_iter().filter(|(_, value)| !value.is_null()) {
        object[key] = value;
    }
}

/// With a format, it is read as our own board file, and nothing is assumed.
fn read_as_file(mut board: Map<String, Value>) -> Result<Value, Refusal> {
    board.entry("format").or_insert(FORMAT.into());
    let source = Source::read("the link", json!(board).to_string().as_bytes())?;
    let game = ladders::load(&[source], &Changes::default())?;
    Refusal::unless_within("size", game.board().size.into(), SQUARES)?;
    Ok(json!({"board": GameFile::from(&game), "faults": faults(game.warnings())}))
}

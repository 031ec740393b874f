//! The picture that follows each edit, and the one that is saved or printed.

use ladders::draw::{self, Picture};
use ladders::{Code, Control, Error, Game};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::{Refusal, faults};
use crate::setup::Setup;

#[derive(Deserialize)]
pub(crate) struct Show {
    setup: Setup,
    heat: Option<String>,
    /// Whether it is to be played on, and so needs no title and no footer.
    #[serde(default)]
    bare: bool,
}

/// Draws the parts of the board that are sound. What is wrong with the others comes with the odds.
pub(crate) fn show(request: Show, control: &Control) -> Result<Value, Refusal> {
    let Show { mut setup, heat, bare } = request;
    // The picture shows no card, and to lay out hundreds would slow each edit.
    setup.board.questions.truncate(1);
    let (game, _) = setup.sound_part()?;
    let mut options = setup.drawing(heat.as_deref())?;
    options.bare = bare;
    let mut found = Vec::new();
    let picture = draw::board(&game, &options, control).or_else(|error| {
        // The footer is for the players, and may fail where the squares could still be edited.
        found = faults(error.diagnostics());
        options.heat = None;
        options.players = Some(1);
        draw::board(&game, &options, &Control::with_budget(0))
    })?;
    // The browser has fonts of its own.
    let seen = picture.warnings().iter().filter(|warning| warning.code != Code::MissingGlyph);
    found.extend(seen.map(Into::into));
    Ok(json!({"svg": picture.svg(), "faults": found}))
}

/// How a picture is to be saved.
#[derive(Deserialize)]
pub(crate) struct Looks {
    paper: Option<String>,
    theme: String,
    tiles: Option<String>,
    heat: Option<String>,
}

impl Looks {
    pub(crate) fn draw(
        &self,
        game: &Game,
        setup: &Setup,
        control: &Control,
    ) -> Result<Picture, Error> {
        let mut options = setup.drawing(self.heat.as_deref())?;
        options.paper = self.paper.as_deref().map(str::parse).transpose()?;
        options.tiles = self.tiles.as_deref().map(str::parse).transpose()?;
        options.theme = self.theme.parse()?;
        draw::board(game, &options, control)
    }
}

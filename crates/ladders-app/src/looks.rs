//! The picture that is saved or printed.

use ladders::draw::{self, Picture};
use ladders::{Control, Error, Game};
use serde::Deserialize;

use crate::setup::Setup;

#[derive(Deserialize)]
pub(crate) struct Looks {
    paper: Option<String>,
    theme: String,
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
        options.theme = self.theme.parse()?;
        draw::board(game, &options, control)
    }
}

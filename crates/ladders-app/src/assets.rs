//! The page's files, which are part of the program.

/// One file of the page.
pub struct Asset {
    /// Its name in the page's folder.
    pub name: &'static str,
    /// All of it.
    pub text: &'static str,
}

macro_rules! embedded {
    ($($name:literal,)+) => {
        &[
            // `style.css` imports this from the engine's folder.
            Asset { name: "ladders/src/wording/document.css", text: ladders::shared::document::STYLE },
            $(Asset { name: $name, text: include_str!(concat!("../web/", $name)) },)+
        ]
    };
}

/// Every file of the page.
pub const ASSETS: &[Asset] = embedded![
    "address.js",
    "api.js",
    "bank.js",
    "base.css",
    "base64.js",
    "board.js",
    "canvas.js",
    "chart.js",
    "design.js",
    "dock.js",
    "dom.js",
    "edit/edit.css",
    "edit/faults.js",
    "edit/fields.js",
    "edit/figures.js",
    "edit/gestures.js",
    "edit/jumps.js",
    "edit/labels.js",
    "edit/print.js",
    "explain.js",
    "faults.js",
    "http.js",
    "icon.svg",
    "index.html",
    "link.js",
    "main.js",
    "my-boards.js",
    "odds.js",
    "opening.js",
    "play/card.js",
    "play/die.js",
    "play/game.js",
    "play/moves.js",
    "play/play.css",
    "play/play.js",
    "play/rolling.js",
    "play/seats.js",
    "play/swings.js",
    "play/table.js",
    "play/tokens.js",
    "print.css",
    "reading.js",
    "rules.js",
    "running.js",
    "save.js",
    "served.js",
    "setup.js",
    "sheets.js",
    "shelf.js",
    "simulate.js",
    "state.js",
    "storage.js",
    "style.css",
    "tabs.js",
    "token.js",
    "undo.js",
    "words.js",
    "worksheet.js",
];

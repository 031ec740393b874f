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
        &[$(Asset { name: $name, text: include_str!(concat!("../web/", $name)) },)+]
    };
}

/// Every file of the page.
pub const ASSETS: &[Asset] = embedded![
    "api.js",
    "base64.js",
    "board.js",
    "chart.js",
    "design.js",
    "dom.js",
    "edit.js",
    "faults.js",
    "files.js",
    "gestures.js",
    "http.js",
    "icon.svg",
    "index.html",
    "link.js",
    "main.js",
    "odds.js",
    "play.js",
    "rules.js",
    "save.js",
    "served.js",
    "setup.js",
    "simulate.js",
    "style.css",
    "tabs.js",
    "tokens.js",
    "words.js",
];

//! The page's files, which are part of the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => { [$((concat!("/", $name), include_str!(concat!("../web/", $name)))),+] };
}

pub(super) fn routes() -> Router {
    let files = embedded![
        "api.js",
        "board.js",
        "chart.js",
        "design.js",
        "dom.js",
        "edit.js",
        "faults.js",
        "files.js",
        "gestures.js",
        "icon.svg",
        "link.js",
        "main.js",
        "odds.js",
        "play.js",
        "setup.js",
        "simulate.js",
        "style.css",
        "tokens.js",
        "words.js",
    ];
    let page = ("/", include_str!("../web/index.html"));
    files.into_iter().chain([page]).fold(Router::new(), |router, (path, text)| {
        let kind = match path.rsplit_once('.') {
            Some((_, "js")) => "text/javascript; charset=utf-8",
            Some((_, "css")) => "text/css; charset=utf-8",
            Some((_, "svg")) => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        router.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}

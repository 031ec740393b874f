//! Which address gives which file or answer.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use ladders_app::{ASSETS, Asset, Refusal};
use serde_json::Value;

use super::connections::read_json;
use super::guard::{Names, guard};
use super::lanes::Lanes;
use super::{Refused, refused};

const MOST_BYTES: usize = 256 << 10;
/// Files of 1 MiB, in base 64.
const MOST_BYTES_WITH_FILES: usize = 1_400 << 10;

pub(super) fn router(names: Names) -> Router {
    let mut router = Router::new();
    for &Asset { name, text } in ASSETS {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router = router.route(&path, get(([(CONTENT_TYPE, content_type(name))], text)));
    }
    let lanes = Arc::new(Lanes::new());
    for name in ladders_app::Request::NAMES {
        let lanes = lanes.clone();
        let route = post(move |request| async move { answer(name, request, &lanes).await });
        let most_bytes =
            if matches!(name, "read" | "questions") { MOST_BYTES_WITH_FILES } else { MOST_BYTES };
        router =
            router.route(&format!("/api/{name}"), route.layer(DefaultBodyLimit::max(most_bytes)));
    }
    let no_page = async || refused(StatusCode::NOT_FOUND, "there is no such page", "open /");
    let wrong_method = async || {
        refused(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method", "open /")
    };
    router
        .fallback(no_page)
        .method_not_allowed_fallback(wrong_method)
        .layer(middleware::from_fn_with_state(Arc::new(names), guard))
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit_once('.') {
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}

async fn answer(name: &str, request: Request, lanes: &Lanes) -> Result<Json<Value>, Refused> {
    let unanswerable = |refusal: Refusal| (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal));
    let fields = read_json(request).await?;
    let request = ladders_app::Request::new(name, fields).map_err(unanswerable)?;
    let answer = lanes.of(request.work()).run(|control| request.answer(control)).await?;
    answer.map(Json).map_err(unanswerable)
}

//! Takes connections and reads requests, within limits, so that stalled clients cannot fill the server.

use std::collections::VecDeque;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::{Json, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::{Refused, refused};

/// A browser opens six while the page loads, and then needs one or two.
const MOST_CONNECTIONS: usize = 800;
/// This also ends a connection that is idle.
const TIME_FOR_HEADERS: Duration = Duration::from_secs(10);
const TIME_FOR_BODY: Duration = Duration::from_secs(20);
const MOST_HEADER_BYTES: usize = 32 << 10;
/// This holds any edit and nearly any board file, which therefore never wait for a place.
const SMALL_BODY_BYTES: u64 = 64 << 10;

/// The places for larger bodies to arrive in. Others wait, unread, and so take no memory.
static LARGE_BODIES: Semaphore = Semaphore::const_new(32);

pub(super) async fn accept_for_ever(listener: TcpListener, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new());
    http.header_read_timeout(TIME_FOR_HEADERS);
    http.max_buf_size(MOST_HEADER_BYTES);

    let mut open: VecDeque<JoinHandle<_>> = VecDeque::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection| !connection.is_finished());
        // The oldest makes way, since to refuse the newest would let stalled ones shut users out.
        // Accepting fails when the system's own limit on open files is the lower one.
        if (open.len() >= MOST_CONNECTIONS || accepted.is_err())
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
        }
        match accepted {
            Ok((stream, _)) => {
                let service = TowerToHyperService::new(router.clone());
                open.push_back(tokio::spawn(http.serve_connection(TokioIo::new(stream), service)));
            }
            Err(_) => sleep(Duration::from_millis(1)).await,
        }
    }
}

pub(super) async fn read_json(request: Request) -> Result<Value, Refused> {
    let length = request.body().size_hint().upper();
    let is_small = length.is_some_and(|length| length <= SMALL_BODY_BYTES);
    let read = async {
        let _place = if is_small { None } else { LARGE_BODIES.acquire().await.ok() };
        Json::from_request(request, &()).await
    };
    match timeout(TIME_FOR_BODY, read).await {
        Ok(Ok(Json(fields))) => Ok(fields),
        Ok(Err(rejection)) => Err(unreadable(&rejection)),
        Err(_) => {
            let cause = format!("the request did not arrive within {TIME_FOR_BODY:?}");
            Err(refused(StatusCode::REQUEST_TIMEOUT, &cause, "check the network, and try again"))
        }
    }
}

fn unreadable(rejection: &JsonRejection) -> Refused {
    match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            let cause = "that is past the page's limits of 256 KiB for a board and 1 MiB for files";
            refused(status, cause, "use the command for it")
        }
        status => refused(status, &rejection.body_text(), "undo, or open a board afresh"),
    }
}

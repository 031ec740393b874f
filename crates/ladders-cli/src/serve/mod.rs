//! The `serve` command: one page, and the private routes through which it asks the library.

#[path = "../../../ladders-app/src/assets.rs"]
mod assets;
#[path = "../../../ladders-app/src/boards.rs"]
mod boards;
mod guard;
mod lanes;
#[path = "../../../ladders-app/src/odds.rs"]
mod odds;
#[path = "../../../ladders-app/src/play.rs"]
mod play;
#[path = "../../../ladders-app/src/refusal.rs"]
mod refusal;
#[path = "../../../ladders-app/src/setup.rs"]
mod setup;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::routing::{MethodRouter, post};
use axum::{Json, Router, middleware};
use clap::Args;
use ladders::Control;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::guard::Names;
use self::lanes::{Lane, Lanes};
use self::refusal::Refusal;
use crate::failure::Failure;
use crate::output::{print_data, remark};

const MOST_BYTES: usize = 256 << 10;
/// Files of 1 MiB, in base 64.
const MOST_BYTES_WITH_FILES: usize = 1_400 << 10;

/// Open a page to build a board, watch its odds, play it and print it
#[derive(Args)]
#[command(after_help = "\
It prints the address to open in a browser, and runs until Ctrl-C. With --host 0.0.0.0, anyone on
your network can open the page, at this machine's IP address.")]
pub(crate) struct Serve {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8100)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
}

pub(crate) fn run(args: &Serve, control: &Control) -> Result<(), Failure> {
    let listener = listen(args)?;
    let failed = |cause: io::Error| Failure::usage(format!("cannot serve: {cause}"), "try again");
    let address = listener.local_addr().map_err(failed)?;
    let router = router(Names::new(&args.host, address.ip()));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(failed)?;

    if address.ip().is_unspecified() {
        print_data(|out| {
            writeln!(out, "http://{}/", SocketAddr::from((Ipv4Addr::LOCALHOST, address.port())))
        })?;
        remark("Others on your network can use this machine's IP address, with the same port.");
    } else {
        print_data(|out| writeln!(out, "http://{address}/"))?;
    }
    remark("Open that address in a browser. Ctrl-C stops the server.");
    let served = runtime.block_on(async {
        listener.set_nonblocking(true)?;
        tokio::spawn(
            axum::serve(tokio::net::TcpListener::from_std(listener)?, router).into_future(),
        );
        while !control.is_cancelled() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        Ok(())
    });
    // Dropping the requests cancels their work, which is not worth waiting for.
    runtime.shutdown_background();
    served.map_err(failed)
}

fn listen(Serve { host, port }: &Serve) -> Result<TcpListener, Failure> {
    TcpListener::bind((host.trim_matches(['[', ']']), *port)).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => Failure::usage(
            format!("port {port} is in use, perhaps by another `ladders serve`"),
            "choose another, or 0 for any that is free (--port)",
        ),
        ErrorKind::PermissionDenied => Failure::usage(
            format!("this user may not listen on port {port}"),
            "choose one from 1024 up (--port)",
        ),
        _ => Failure::usage(
            format!("cannot listen on {host:?}: {cause}"),
            "name an address of this machine, or 0.0.0.0 for all of them (--host)",
        ),
    })
}

fn router(names: Names) -> Router {
    let Lanes { quick, files, long } = Lanes::new();
    // A class that plays a few games must not wait for one pupil's hundred million.
    let lanes = [quick.clone(), long.clone()];
    let by_games = move |request: &odds::Simulate| lanes[usize::from(request.is_long())].clone();
    let read =
        route(only(&files), boards::read).layer(DefaultBodyLimit::max(MOST_BYTES_WITH_FILES));
    assets::routes()
        .route("/api/presets", route(only(&quick), boards::presets))
        .route("/api/odds", route(only(&quick), odds::odds))
        .route("/api/play", route(only(&quick), play::play))
        .route("/api/simulate", route(by_games, odds::simulate))
        .route("/api/design", route(only(&long), boards::design))
        .route("/api/save", route(only(&files), boards::save))
        .route("/api/read", read)
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such page", "open /"))
        .method_not_allowed_fallback(async || {
            Refusal::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "this route takes another method",
                "open /",
            )
        })
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(names), guard::guard))
}

fn only<Request>(lane: &Lane) -> impl Fn(&Request) -> Lane + Clone + use<Request> {
    let lane = lane.clone();
    move |_| lane.clone()
}

/// JSON in and JSON out, with the work done in a lane.
fn route<Request: DeserializeOwned + Send + 'static>(
    lane: impl Fn(&Request) -> Lane + Clone + Send + Sync + 'static,
    answer: fn(Request, &Control) -> Result<Value, Refusal>,
) -> MethodRouter {
    post(move |request: Result<Json<Request>, JsonRejection>| async move {
        let Json(request) = request?;
        lane(&request).run(move |control| answer(request, control).map(Json)).await
    })
}

//! The command `serve`: HTTP for the page of `ladders-app`, and for its requests.

mod connections;
mod guard;
mod lanes;
mod routes;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use clap::Args;
use ladders::Control;
use ladders_app::Refusal;

use self::guard::Names;
use self::routes::router;
use crate::failure::Failure;
use crate::output::{print_data, remark};

/// The response to a request that has no answer.
type Refused = (StatusCode, Json<Refusal>);

fn refused(status: StatusCode, cause: &str, cure: &str) -> Refused {
    (status, Json(Refusal::new(cause, cure)))
}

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
    /// Open the page in your browser
    #[arg(long)]
    open: bool,
}

pub(crate) fn run(args: &Serve, control: &Control) -> Result<(), Failure> {
    let listener = listen(args)?;
    let failed = |cause: io::Error| Failure::usage(format!("cannot serve: {cause}"), "try again");
    let address = listener.local_addr().map_err(failed)?;
    let router = router(Names::new(&args.host, address.ip()));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(failed)?;

    let is_shared = address.ip().is_unspecified();
    let shown =
        if is_shared { SocketAddr::from((Ipv4Addr::LOCALHOST, address.port())) } else { address };
    let page = format!("http://{shown}/");
    print_data(|out| writeln!(out, "{page}"))?;
    if is_shared {
        remark("Others on your network can use this machine's IP address, with the same port.");
    }
    remark(match args.open.then(|| open::that_detached(&page)) {
        None => "Open that address in a browser. Ctrl-C stops the server.",
        Some(Ok(())) => "That address is opening in your browser. Ctrl-C stops the server.",
        Some(Err(_)) => {
            "No browser could be started, so open that address in one. Ctrl-C stops the server."
        }
    });
    let served = runtime.block_on(async {
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?;
        tokio::spawn(connections::accept_for_ever(listener, router));
        while !control.is_cancelled() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        Ok(())
    });
    // Dropping the requests cancels their work, which is not worth waiting for.
    runtime.shutdown_background();
    served.map_err(failed)
}

fn listen(Serve { host, port, .. }: &Serve) -> Result<TcpListener, Failure> {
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

//! Keeps other sites away from the server, and all but our own files out of the page.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Refused, refused};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What the server may be called. Any other name could be one that a hostile site has pointed here.
pub(super) struct Names {
    given: String,
    is_loopback: bool,
}

impl Names {
    pub(super) fn new(given: &str, address: IpAddr) -> Self {
        Self { given: given.into(), is_loopback: address.is_loopback() }
    }

    fn has(&self, name: &str) -> bool {
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.is_loopback,
            Err(_) => ["localhost", &self.given].iter().any(|own| own.eq_ignore_ascii_case(name)),
        }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), Refused> {
        let host =
            headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let cause = if !host.parse::<Authority>().is_ok_and(|host| self.has(host.host())) {
            "this server does not answer to that Host"
        } else if headers.get(header::ORIGIN).is_some_and(|from| *from != format!("http://{host}"))
        {
            "the request's Origin is another site"
        } else {
            return Ok(());
        };
        Err(refused(StatusCode::FORBIDDEN, cause, "open the server by its IP address"))
    }
}

pub(super) async fn guard(
    State(names): State<Arc<Names>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match names.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The next release will serve other files at the same addresses.
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_addresses_are_its_own_only_if_it_listens_on_them() {
        let names = ["localhost", "[::1]", "192.0.2.7", "Teacher.local", "127.0.0.1.example"];
        let own = |given, address: &str| {
            names.map(|name| Names::new(given, address.parse().unwrap()).has(name))
        };
        assert_eq!(own("127.0.0.1", "127.0.0.1"), [true, true, false, false, false]);
        assert_eq!(own("teacher.local", "192.0.2.7"), [true, true, true, true, false]);
    }
}

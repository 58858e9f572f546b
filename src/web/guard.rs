//! Keeping other sites out. A page in the user's browser can send requests to any address, so each
//! request must name this machine, and must come from the board's own page if it comes from one.

use std::net::IpAddr;

use axum::extract::connect_info::Connected;
use axum::extract::{ConnectInfo, Request};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::serve::IncomingStream;
use tokio::net::TcpListener;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The address of this machine at which a connection arrived.
#[derive(Clone, Copy)]
pub(super) struct Arrival(Option<IpAddr>);

impl Connected<IncomingStream<'_, TcpListener>> for Arrival {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Arrival {
        Arrival(stream.io().local_addr().ok().map(|address| address.ip().to_canonical()))
    }
}

pub(super) async fn guard(
    ConnectInfo(arrival): ConnectInfo<Arrival>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match objection(request.headers(), arrival) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn objection(headers: &HeaderMap, arrival: Arrival) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !names_this_machine(host, arrival) {
        Some("The board answers only to localhost and to its IP address.")
    } else if headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}")) {
        Some("The board answers only its own page.")
    } else {
        None
    }
}

/// Any other name could be made to lead here by its owner. The port may be a tunnel's.
fn names_this_machine(host: &str, Arrival(arrival): Arrival) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let is_ours = |address: IpAddr| address.is_loopback() || Some(address) == arrival;
    authority.host().eq_ignore_ascii_case("localhost")
        || authority.host().trim_matches(['[', ']']).parse().is_ok_and(is_ours)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_localhost_or_the_address_at_which_the_request_arrived() {
        let arrival = Arrival("192.0.2.7".parse().ok());
        for host in ["localhost:1", "LocalHost", "127.0.0.1:80", "[::1]:80", "192.0.2.7:80"] {
            assert!(names_this_machine(host, arrival), "{host}");
        }
        for host in ["", "192.0.2.8:80", "localhost.example", "127.0.0.1.example:80", "localhost@example"] {
            assert!(!names_this_machine(host, arrival), "{host}");
        }
    }
}

//! Listening, and the way from a request to the room and back.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

use super::assets::{APP, VIEWER};
use super::guard::{Arrival, guard};
use super::phrase::{Answer, Phrase};
use super::request::Request;
use super::room::Room;
use super::store::Claim;
use super::study::{Import, Imported};
use crate::config::Config;

pub(crate) const USUAL_PORT: u16 = 8181;
const MAX_REQUEST_BYTES: usize = 256 << 10;
const MAX_RECORD_BYTES: usize = 4 << 20;
/// How long a page that watches a game waits for news before it asks again.
const WATCH_TIME: Duration = Duration::from_secs(10);
/// How often the engine's answers and the clocks are looked at.
const TICK: Duration = Duration::from_millis(20);

pub(crate) struct Options {
    pub listen: IpAddr,
    /// `None` for the usual one, or any if that is taken.
    pub port: Option<u16>,
    pub folder: PathBuf,
    /// The most that the engine thinks about a move.
    pub time: Duration,
}

pub(crate) enum Opened {
    New(Box<Server>),
    /// Another board has the folder, at this address.
    Running(String),
}

pub(crate) struct Server {
    listener: TcpListener,
    /// The path under which all is served: `/`, or `/SECRET/`.
    base: String,
    address: String,
    room: Room,
    claim: Claim,
}

struct Shared {
    room: Mutex<Room>,
    /// Told whenever the room may have changed.
    news: Condvar,
}

impl Server {
    /// Takes the folder and the port. Files in the folder that cannot be read are told to `warn`.
    pub fn open(config: &Config, options: &Options, warn: impl Fn(&str)) -> Result<Opened> {
        let mut claim = match Claim::take(&options.folder)? {
            Ok(claim) => claim,
            Err(address) => return Ok(Opened::Running(address)),
        };
        let room = Room::new(config, &options.folder, options.time, warn)?;
        let listener = bind(options)?;
        let local = listener.local_addr()?;
        let base = if local.ip().is_loopback() { "/".to_owned() } else { format!("/{}/", claim.secret()) };
        let host = if local.ip().is_unspecified() {
            format!("localhost:{}", local.port())
        } else {
            local.to_string()
        };
        let address = format!("http://{host}{base}");
        claim.announce(&address)?;
        Ok(Opened::New(Box::new(Server { listener, base, address, room, claim })))
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// Serves until the process ends. Nothing is left to save by then.
    pub fn run(self) -> Result<()> {
        let Server { listener, base, room, claim: _claim, .. } = self;
        let shared = Arc::new(Shared { room: Mutex::new(room), news: Condvar::new() });
        let service = routes(&base).with_state(Arc::clone(&shared));
        thread::Builder::new().spawn(move || shared.keep_time())?;
        listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            Ok(axum::serve(listener, service.into_make_service_with_connect_info::<Arrival>()).await?)
        })
    }
}

fn bind(&Options { listen, port, .. }: &Options) -> Result<TcpListener> {
    let wanted = SocketAddr::new(listen, port.unwrap_or(USUAL_PORT));
    let bound = TcpListener::bind(wanted).or_else(|error| match (port, error.kind()) {
        (None, ErrorKind::AddrInUse | ErrorKind::PermissionDenied) => TcpListener::bind((listen, 0)),
        _ => Err(error),
    });
    bound.with_context(|| format!("cannot listen on {wanted}"))
}

/// Whatever reads or changes a game is a POST, with which a browser always says where it comes from.
fn routes(base: &str) -> Router<Arc<Shared>> {
    let mut router = Router::new()
        .route(&format!("{base}api"), post(api).layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES)))
        .route(&format!("{base}import"), post(import).layer(DefaultBodyLimit::max(MAX_RECORD_BYTES)));
    for asset in VIEWER.iter().chain(APP) {
        let file = ([(header::CONTENT_TYPE, asset.media_type())], asset.text);
        router = router.route(&format!("{base}{}", asset.path.trim_end_matches("index.html")), get(file));
    }
    if base != "/" {
        router = router.route(base.trim_end_matches('/'), get(Redirect::temporary(base)));
    }
    let advice = "There is no such page. Use the whole address that 'komagumi board' printed.";
    router.fallback((StatusCode::NOT_FOUND, advice)).layer(middleware::from_fn(guard))
}

async fn api(State(shared): State<Arc<Shared>>, body: Bytes) -> Response {
    respond(move || {
        let request = serde_json::from_slice(&body);
        shared
            .answer(request.map_err(|error| Phrase::failure("Bad request", "要求が正しくありません", error))?)
    })
    .await
}

async fn import(State(shared): State<Arc<Shared>>, Query(import): Query<Import>, body: Bytes) -> Response {
    respond(move || {
        let likely = shared.room().configured_start();
        Ok(match import.read(&body, likely)? {
            Imported::Several(count) => json!({ "count": count }),
            Imported::One(record) => {
                json!({ "warnings": record.warnings, "id": shared.room().add_study(*record)? })
            }
        })
    })
    .await
}

async fn respond(work: impl FnOnce() -> Answer<Value> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(refusal)) => (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

impl Shared {
    /// A request that panics must not end everyone's games.
    fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, request: Request) -> Answer<Value> {
        let mut room = self.room();
        if let Request::Watch { id, since, wait: true } = &request {
            let is_unchanged = |room: &mut Room| room.revision(id).is_ok_and(|now| Some(now) == *since);
            let waited = self.news.wait_timeout_while(room, WATCH_TIME, is_unchanged);
            room = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        let answer = request.carry_out(&mut room);
        self.news.notify_all();
        answer
    }

    fn keep_time(&self) {
        loop {
            if self.room().tick() {
                self.news.notify_all();
            }
            thread::sleep(TICK);
        }
    }
}

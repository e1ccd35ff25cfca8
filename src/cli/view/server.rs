//! HTTP: the embedded page, and its questions to the session.

use super::guard::Guard;
use super::job::{self, Inputs, Job};
use crate::Result;
use crate::cli::console::escaped;
use crate::command::{Host, json, session::Session};
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Json, Request, State};
use axum::http::{HeaderValue, StatusCode, header::*};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Router, serve::ListenerExt};
use serde::de::DeserializeOwned;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, Weak};
use std::{io, net::TcpListener};

const LARGEST_REQUEST: usize = 64 << 10;
const MOST_AT_ONCE: usize = 4;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 9] = [
    ("", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("style.css", "text/css; charset=utf-8", include_str!("page/style.css")),
    ("main.js", SCRIPT, include_str!("page/main.js")),
    ("address.js", SCRIPT, include_str!("page/address.js")),
    ("gestures.js", SCRIPT, include_str!("page/gestures.js")),
    ("pictures.js", SCRIPT, include_str!("page/pictures.js")),
    ("server.js", SCRIPT, include_str!("page/server.js")),
    ("stage.js", SCRIPT, include_str!("page/stage.js")),
    ("transform.js", SCRIPT, include_str!("page/transform.js")),
];

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src blob: data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Served {
    session: Session,
    inputs: Arc<Inputs>,
    /// The work whose progress the page shows.
    latest: Mutex<Weak<job::State>>,
}

pub fn run(listener: TcpListener, guard: Guard, session: Session, inputs: Arc<Inputs>) -> io::Result<()> {
    let path = |name: &str| format!("/{}/{name}", guard.token);
    let page = path("");
    let router = FILES
        .into_iter()
        .fold(Router::new(), |router, (name, kind, text)| {
            router.route(&path(name), get(move || async move { ([(CONTENT_TYPE, kind)], text) }))
        })
        .route(path("").trim_end_matches('/'), get(|| async move { Redirect::temporary(&page) }))
        .route(&path("picture"), working(Session::picture, true))
        .route(&path("probe"), working(Session::probe, false))
        .route(&path("download"), working(Session::download, true))
        .route(&path("progress"), get(progress))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guarded))
        .with_state(Arc::new(Served { session, inputs, latest: Mutex::default() }));

    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(MOST_AT_ONCE).build()?;
    runtime.block_on(async {
        // Otherwise the end of an answer may wait 40 ms for an acknowledgement.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, router).await
    })
}

async fn progress(State(served): State<Arc<Served>>) -> String {
    json(&served.latest.lock().ok().and_then(|latest| *latest.upgrade()?.stage.lock().ok()?))
}

async fn guarded(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.refusal(&request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        // The address holds the token. With `no-referrer`, some browsers send no true Origin.
        (REFERRER_POLICY, "same-origin"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Answers a JSON question on another thread, and cancels the work if the page stops waiting for it.
fn working<Q: DeserializeOwned + Send + 'static>(
    work: fn(&Session, Q, &dyn Host) -> Result<Vec<u8>>,
    is_watched: bool,
) -> MethodRouter<Arc<Served>> {
    post(move |State(served): State<Arc<Served>>, question: std::result::Result<Json<Q>, JsonRejection>| async move {
        let question = match question {
            Ok(Json(question)) => question,
            Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                return (rejection.status(), "the command is past the viewer's limit of 64 KiB").into_response();
            }
            Err(rejection) => return rejection.into_response(),
        };
        let waiting = Waiting(Arc::default());
        let state = waiting.0.clone();
        let unless_dropped = move || {
            // By its turn, nobody may be waiting for it.
            if state.is_cancelled.load(Ordering::Relaxed) {
                return Ok(Vec::new());
            } else if is_watched {
                *served.latest.lock().expect("never held during work") = Arc::downgrade(&state);
            }
            work(&served.session, question, &Job { inputs: served.inputs.clone(), state: Some(state) })
        };
        match tokio::task::spawn_blocking(unless_dropped).await {
            Ok(Ok(bytes)) => bytes.into_response(),
            Ok(Err(failure)) => (StatusCode::BAD_REQUEST, escaped(&failure.to_string())).into_response(),
            Err(panic) => (StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()).into_response(),
        }
    })
}

/// Dropped with the handler: when it has answered, or when the connection closes.
struct Waiting(Arc<job::State>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}

//! HTTP: the embedded page, and its questions to the session.

use super::guard::{Guard, Verdict};
use super::job::{self, Inputs, Job};
use crate::command::json;
use crate::command::session::{MAX_REQUEST_LEN, Session};
use axum::body::to_bytes;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header::*};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Router, serve::ListenerExt};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, Weak};
use std::{io, io::Read, net::TcpListener};

const MAX_ATTACHED: usize = 64 << 20;
const MAX_AT_ONCE: usize = 4;

macro_rules! scripts {
    ($($name:literal)*) => { [$(($name, "text/javascript; charset=utf-8", include_str!(concat!("../../../web/page/", $name)))),*] };
}
/// Each file's name, type and text.
const FILES: [&[(&str, &str, &str)]; 2] = [
    &[
        (
            "",
            "text/html; charset=utf-8",
            include_str!("../../../web/page/index.html"),
        ),
        (
            "style.css",
            "text/css; charset=utf-8",
            include_str!("../../../web/page/style.css"),
        ),
    ],
    &scripts!(
        "address.js" "answer.js" "command.js" "controls.js" "dom.js" "examples.js" "gallery.js" "gestures.js" "host.js"
        "inputs.js" "main.js" "messages.js" "moves.js" "presets.js" "program.js" "query.js" "queue.js" "screen.js"
        "sharing.js" "stage.js" "state.js" "transform.js" "trials.js" "widgets.js" "words.js"
    ),
];

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src blob: data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Served {
    session: Session,
    inputs: Arc<Inputs>,
    /// The work whose progress the page shows.
    latest: Mutex<Weak<job::State>>,
}

pub fn run(
    listener: TcpListener,
    guard: Guard,
    session: Session,
    inputs: Arc<Inputs>,
) -> io::Result<()> {
    let path = |name: &str| format!("/{}/{name}", guard.token);
    let page = path("");
    let router = FILES
        .concat()
        .into_iter()
        .fold(Router::new(), |router, (name, kind, text)| {
            router.route(
                &path(name),
                get(move || async move { ([(CONTENT_TYPE, kind)], text) }),
            )
        })
        .route(
            path("").trim_end_matches('/'),
            get(|| async move { Redirect::temporary(&page) }),
        )
        .route(&path("progress"), get(progress))
        .route(&path("{kind}"), post(work))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guarded))
        .with_state(Arc::new(Served {
            session,
            inputs,
            latest: Mutex::default(),
        }));

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MAX_AT_ONCE)
        .build()?;
    runtime.block_on(async {
        // Otherwise the end of an answer may wait 40 ms for an acknowledgement.
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, router).await
    })
}

async fn progress(State(served): State<Arc<Served>>) -> String {
    json(
        &served
            .latest
            .lock()
            .ok()
            .and_then(|latest| *latest.upgrade()?.stage.lock().ok()?),
    )
}

async fn guarded(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.judge(&request) {
        Verdict::Allowed => next.run(request).await,
        Verdict::Admitted => Redirect::to(&format!("/{}/", guard.token)).into_response(),
        Verdict::Refused(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        // The address holds the token. With `no-referrer`, some browsers send no true Origin.
        (REFERRER_POLICY, "same-origin"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Answers a question on another thread, and cancels the work if the page stops waiting for it.
async fn work(
    State(served): State<Arc<Served>>,
    Path(kind): Path<String>,
    request: Request,
) -> Response {
    let body = to_bytes(request.into_body(), MAX_REQUEST_LEN + MAX_ATTACHED).await;
    let is_short =
        |body: &&[u8]| body.len() <= MAX_REQUEST_LEN || body[..MAX_REQUEST_LEN].contains(&b'\n');
    let Some(body) = body.ok().filter(|body| is_short(&&body[..])) else {
        let limits =
            "this is past the viewer's limit of 64 KiB for a command, or of 64 MiB for its inputs";
        return (StatusCode::PAYLOAD_TOO_LARGE, limits).into_response();
    };
    let waiting = Waiting(Arc::default());
    let state = waiting.0.clone();
    let unless_dropped = move || {
        // By its turn, nobody may be waiting for it.
        if state.is_cancelled.load(Ordering::Relaxed) {
            return Ok(Vec::new());
        } else if ["picture", "download"].contains(&kind.as_str()) {
            *served.latest.lock().expect("never held during work") = Arc::downgrade(&state);
        }
        let read =
            |from: u64, into: &mut [u8]| body.get(from as usize..).unwrap_or_default().read(into);
        served.session.answer(
            &kind,
            &read,
            &Job {
                inputs: served.inputs.clone(),
                state: Some(state),
            },
        )
    };
    match tokio::task::spawn_blocking(unless_dropped).await {
        Ok(Ok(bytes)) => bytes.into_response(),
        Ok(Err(failure)) => (StatusCode::BAD_REQUEST, failure).into_response(),
        Err(panic) => (StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()).into_response(),
    }
}

/// Dropped with the handler: when it has answered, or when the connection closes.
struct Waiting(Arc<job::State>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}

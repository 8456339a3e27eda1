//! What happens around every request: its id, its log line and metrics, CORS, access and
//! the net under a panic.

use std::hash::{BuildHasher, RandomState};
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tower::{Layer, ServiceExt, service_fn};

use super::access::{Peer, is_open};
use super::app::App;
use super::cors::Cors;
use super::problem::{Code, Problem};
use super::request::refuse;
use super::settings::Settings;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_REQUEST_ID_LENGTH: usize = 128;

struct Shared {
    app: App,
    cors: Cors,
}

/// It is all one layer, since each layer copies those within it for every request.
pub fn wrap(router: Router<App>, settings: &Settings, app: &App) -> Router<App> {
    let shared = Shared {
        app: App::clone(app),
        cors: Cors::new(&settings.cors_origin),
    };
    router.layer(from_fn_with_state(Arc::new(shared), identify_and_log))
}

async fn allow_origin(Shared { app, cors }: &Shared, request: Request, next: Next) -> Response {
    let Some(layer) = cors
        .layer_for(app, request.method(), request.headers())
        .await
    else {
        return catch_panic(app, request, next).await;
    };
    let inner = service_fn(|request| catch_panic(app, request, next.clone()).never_error());
    Box::pin(layer.layer(inner).oneshot(request))
        .await
        .into_response()
}

fn catch_panic(app: &App, request: Request, next: Next) -> impl Future<Output = Response> {
    let answer = AssertUnwindSafe(admit(app, request, next)).catch_unwind();
    answer.map(|answer| answer.unwrap_or_else(|_| Problem::internal().into_response()))
}

async fn admit(app: &App, mut request: Request, next: Next) -> Response {
    if is_open(request.uri().path()) {
        return next.run(request).await;
    }
    let Some(&peer) = request.extensions().get::<Peer>() else {
        return Problem::internal().into_response();
    };
    match app.gate.admit(&mut request, peer).await {
        Ok(admission) => {
            // Held until the answer, since the body waits in the queue and is then worked on.
            let share = app.body_memory.share();
            request.extensions_mut().insert(Arc::clone(&share));
            let response = next.run(request).await;
            admission.cover(response)
        }
        Err(problem) => refuse(request, problem).await.into_response(),
    }
}

async fn identify_and_log(
    State(shared): State<Arc<Shared>>,
    request: Request,
    next: Next,
) -> Response {
    let mut line = LogLine {
        id: request_id(&request),
        method: request.method().clone(),
        uri: request.uri().clone(),
        started: Instant::now(),
        answer: None,
    };
    let route = request.extensions().get::<MatchedPath>().cloned();
    let mut response = allow_origin(&shared, request, next).await;
    let route = route.as_ref().map_or("unknown", MatchedPath::as_str);
    (shared.app.metrics).record_request(route, response.status().as_str(), line.started.elapsed());
    line.answer = Some((response.status(), response.extensions().get().copied()));
    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, line.id.clone());
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// The client's id if it is safe to log, else a new one.
fn request_id(request: &Request) -> HeaderValue {
    static PROCESS: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));
    static SERIAL: AtomicU64 = AtomicU64::new(0);

    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
    if let Some(id) = request.headers().get(REQUEST_ID)
        && (1..=MAX_REQUEST_ID_LENGTH).contains(&id.len())
        && id.as_bytes().iter().all(is_plain)
    {
        return id.clone();
    }
    let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
    HeaderValue::try_from(format!("{:016x}-{serial}", *PROCESS)).unwrap_or_else(|_| serial.into())
}

/// Written when dropped, so that a request whose client hangs up is logged too.
struct LogLine {
    id: HeaderValue,
    method: Method,
    uri: Uri,
    started: Instant,
    answer: Option<(StatusCode, Option<Code>)>,
}

impl Drop for LogLine {
    fn drop(&mut self) {
        let id = self.id.to_str().unwrap_or_default();
        let method = self.method.as_str();
        // Never the query, which may hold an unpublished puzzle.
        let path = self.uri.path();
        let ms = self.started.elapsed().as_micros() as f64 / 1000.0;
        match self.answer {
            None => tracing::info!(id, method, path, ms, "client hung up"),
            Some((StatusCode::OK, _)) if ["/healthz", "/readyz", "/metrics"].contains(&path) => {
                tracing::debug!(id, method, path, status = 200, ms, "answered");
            }
            Some((status, code)) => {
                let (status, code) = (status.as_u16(), code.map(Code::name));
                tracing::info!(id, method, path, status, code, ms, "answered");
            }
        }
    }
}

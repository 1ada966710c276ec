//! Serves the page on this machine alone, and gives each of its sockets a [`Session`].

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use tokio::sync::{Semaphore, mpsc};

use super::record::Record;
use super::{Host, LARGEST_REQUEST, Line, Session, Transport};
use crate::Catalog;
use crate::formats::Scenario;
use crate::workers::WorkerPool;

/// A tab has one, and another while it asks a long question.
const MOST_SESSIONS: usize = 64;
const POLL_PERIOD: Duration = Duration::from_millis(100);

/// A server that listens on the loopback interface, and is yet to answer.
pub struct Server {
    listener: TcpListener,
    shared: Shared,
}

/// Why a server cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ServeError {
    #[error("cannot listen on port {0}: {1}")]
    Port(u16, io::Error),
    #[error("cannot serve the page: {0}")]
    Io(io::Error),
}

#[derive(Clone)]
struct Shared {
    host: Arc<Host>,
    port: u16,
    sessions: Arc<Semaphore>,
}

impl Server {
    /// A browser keeps its decks and files by the port, so this one is tried first.
    pub const USUAL_PORT: u16 = 3330;

    /// Listens on a port. Zero is any that is free, and so is `None` if the usual one is not.
    ///
    /// # Errors
    /// If the port is taken or forbidden.
    pub fn bind(host: Host, port: Option<u16>) -> Result<Self, ServeError> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| ServeError::Port(port, cause));
        let listener = port.map_or_else(|| bind(Self::USUAL_PORT).or_else(|_| bind(0)), bind)?;
        let port = listener.local_addr().map_err(ServeError::Io)?.port();
        Ok(Self {
            listener,
            shared: Shared { host: host.into(), port, sessions: Semaphore::new(MOST_SESSIONS).into() },
        })
    }

    /// The page's address.
    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.shared.port)
    }

    /// The address that opens a scenario in the sandbox.
    pub fn address_of(&self, scenario: &Scenario, catalog: &Catalog) -> String {
        format!("{}#sandbox={}", self.address(), Record::of(scenario, catalog))
    }

    /// Serves until `should_stop`, which is asked ten times a second on the calling thread.
    ///
    /// # Errors
    /// If the system refuses the socket.
    pub fn run(self, mut should_stop: impl FnMut() -> bool) -> Result<(), ServeError> {
        let Self { listener, shared } = self;
        let page = Html(shared.host.page(Transport::Socket));
        let routes = Router::new()
            .route("/", get(([(header::X_FRAME_OPTIONS, "DENY"), (header::CACHE_CONTROL, "no-store")], page)))
            .route("/session", get(connect))
            .layer(middleware::from_fn_with_state(shared.port, guard))
            .with_state(shared);
        let serve = async {
            listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(listener)?;
            // A small answer must not wait for the one before it to be acknowledged.
            let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
            tokio::spawn(axum::serve(listener, routes).into_future());
            while !should_stop() {
                tokio::time::sleep(POLL_PERIOD).await;
            }
            Ok(())
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(ServeError::Io)
    }
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    match refusal(request.headers(), port) {
        Some(refusal) => refusal.into_response(),
        None => next.run(request).await,
    }
}

/// Any site that the user visits can send requests here, and by rebinding its name can read the answers. Its own name
/// gives it away.
fn refusal(headers: &HeaderMap, port: u16) -> Option<(StatusCode, &'static str)> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_own = |authority: &str| {
        let (name, given) = authority.split_once(':').unwrap_or((authority, "80"));
        ["127.0.0.1", "localhost"].iter().any(|own| name.eq_ignore_ascii_case(own)) && given.parse() == Ok(port)
    };
    let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_own);
    if !text(header::HOST).is_some_and(is_own) || !text(header::ORIGIN).is_none_or(is_own_origin) {
        return Some((StatusCode::FORBIDDEN, "This server answers only its own page."));
    }
    let has_body =
        text(header::CONTENT_LENGTH).is_some_and(|length| length != "0") || text(header::TRANSFER_ENCODING).is_some();
    has_body.then_some((StatusCode::PAYLOAD_TOO_LARGE, "A request to this server has no body."))
}

async fn connect(State(Shared { host, sessions, .. }): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(permit) = sessions.try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many pages are open.").into_response();
    };
    let (requests, mut inbox) = mpsc::channel::<String>(MOST_SESSIONS);
    let (outbox, replies) = mpsc::unbounded_channel();
    upgrade.max_message_size(LARGEST_REQUEST).max_frame_size(LARGEST_REQUEST).on_upgrade(async move |socket| {
        tokio::task::spawn_blocking(move || {
            let (_permit, mut session, pool) = (permit, Session::new(host), WorkerPool::default());
            while let Some(request) = inbox.blocking_recv().filter(|_| !outbox.is_closed()) {
                Line::send(&outbox, session.answer(&request, &pool, &outbox));
            }
        });
        relay(socket, requests, replies).await;
    })
}

/// Passes messages both ways until either end has gone, or the page floods its session.
async fn relay(
    mut socket: WebSocket,
    requests: mpsc::Sender<String>,
    mut replies: mpsc::UnboundedReceiver<String>,
) -> Option<()> {
    loop {
        tokio::select! {
            message = socket.recv() => if let Message::Text(request) = message?.ok()? {
                requests.try_send(request.to_string()).ok()?;
            },
            reply = replies.recv() => socket.send(reply?.into()).await.ok()?,
        }
    }
}

impl Line for mpsc::UnboundedSender<String> {
    fn send(&self, message: String) {
        let _has_hung_up = Self::send(self, message);
    }

    fn is_closed(&self) -> bool {
        Self::is_closed(self)
    }
}

//! The playable arena: a match against an agent in real time, a sandbox, and questions about decks.
//!
//! The [page](Host::page) draws, and a [`Session`] does the rest. They talk in JSON, over a WebSocket to a `Server` or
//! over the messages of a worker that runs this crate as WebAssembly.
//!
//! ```
//! use threecrown::CardChoice;
//! use threecrown::play::{Host, Session};
//! use threecrown::workers::WorkerPool;
//!
//! let mut session = Session::new(Host::new(CardChoice::default())?.into());
//! let reply = session.answer(r#"{"ask": "deck", "text": "Hog 2.6"}"#, &WorkerPool::default(), &());
//! assert!(reply.contains("Hog Rider"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aim;
mod conversion;
mod duel;
mod host;
mod line;
mod questions;
mod record;
mod request;
mod sandbox;
#[cfg(feature = "server")]
mod server;
mod session;

pub use host::{Host, HostError, Transport};
pub use line::Line;
#[cfg(feature = "server")]
pub use server::{ServeError, Server};
pub use session::Session;

/// The most bytes in a request, or in the scenario of an address. A file of weights takes under one MiB.
pub const LARGEST_REQUEST: usize = 4 << 20;

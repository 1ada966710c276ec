//! Threads. All parallel work in the crate goes through a [`WorkerPool`].

mod pool;
mod progress;
mod recent;

use std::cell::RefCell;
use std::sync::Arc;

pub use pool::{ThreadError, WorkerPool};
pub use progress::Progress;
pub(crate) use recent::Recent;

use crate::{Engine, Tables, Tuning};

/// Lends this thread's engine for these tables, with the routes that it remembers. `work` may ask for another. If it
/// panics, the engine is dropped, since its buffers may be half full.
pub fn with_engine<T>(tables: &Tables, work: impl FnOnce(&mut Engine) -> T) -> T {
    thread_local! {
        static ENGINES: RefCell<Recent<Engine>> = const { RefCell::new(Recent::new()) };
    }
    let kept = ENGINES.with_borrow_mut(|engines| engines.take(|engine| engine.tables().is_same_as(tables)));
    let mut engine = kept.unwrap_or_else(|| Engine::with(Arc::new(tables.clone()), Tuning::default()));
    let result = work(&mut engine);
    ENGINES.with_borrow_mut(|engines| engines.keep(engine));
    result
}

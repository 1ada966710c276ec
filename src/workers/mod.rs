//! What each thread keeps from call to call, because it is slow to make: engines, and pools of threads.

mod progress;
mod recent;

pub use progress::Progress;
pub(crate) use recent::Recent;

use std::cell::RefCell;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::{Engine, Tables, Tuning};

/// Enough for a program that goes back and forth between a few sets of cards, or numbers of threads.
const MOST_KEPT: usize = 4;

struct Pool {
    process: u32,
    threads: usize,
    pool: Arc<ThreadPool>,
}

thread_local! {
    static ENGINES: RefCell<Vec<Engine>> = const { RefCell::new(Vec::new()) };
    static POOLS: RefCell<Vec<Pool>> = const { RefCell::new(Vec::new()) };
}

/// Lends this thread's engine for these tables, with the routes that it remembers. It is taken out meanwhile, so that
/// `work` may ask for another.
pub fn with_engine<T>(tables: &Tables, work: impl FnOnce(&mut Engine) -> T) -> T {
    let spare = ENGINES.with_borrow_mut(|kept| take(kept, |engine| engine.tables().is_same_as(tables)));
    let mut engine = spare.unwrap_or_else(|| Engine::with(Arc::new(tables.clone()), Tuning::default()));
    let result = work(&mut engine);
    ENGINES.with_borrow_mut(|kept| keep(kept, engine));
    result
}

/// This thread's pool of so many threads, zero meaning one for each core. Unlike rayon's global pool, it also works in
/// a forked process.
///
/// # Errors
/// If the system refuses the threads.
pub fn pool(threads: usize) -> Result<Arc<ThreadPool>, ThreadPoolBuildError> {
    let process = std::process::id();
    POOLS.with_borrow_mut(|kept| {
        // A forked process has none of its parent's threads, and they may have held locks that a drop would take.
        kept.extract_if(.., |spare| spare.process != process).for_each(std::mem::forget);
        let pool = match take(kept, |spare| spare.threads == threads) {
            Some(spare) => spare.pool,
            None => Arc::new(ThreadPoolBuilder::new().num_threads(threads).build()?),
        };
        keep(kept, Pool { process, threads, pool: Arc::clone(&pool) });
        Ok(pool)
    })
}

fn take<T>(kept: &mut Vec<T>, fits: impl Fn(&T) -> bool) -> Option<T> {
    kept.iter().rposition(fits).map(|place| kept.remove(place))
}

fn keep<T>(kept: &mut Vec<T>, spare: T) {
    if kept.len() == MOST_KEPT {
        kept.remove(0);
    }
    kept.push(spare);
}

//! The worker pool.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::{Progress, Recent};

const POLL_PERIOD: Duration = Duration::from_millis(50);

/// Threads to work on, and the [`Progress`] that watches them. No result depends on the number of threads.
///
/// The threads outlive the value, so asking for as many again costs nothing and finds their engines warm. Unlike
/// rayon's global pool, this also works in a forked process.
#[derive(Clone)]
pub struct WorkerPool<'a> {
    threads: Threads,
    progress: &'a dyn Progress,
}

#[derive(Clone)]
enum Threads {
    Caller,
    /// Those of the pool that the caller works in.
    Enclosing,
    Own(Arc<ThreadPool>),
}

/// The system refuses to start more threads.
#[derive(Debug, thiserror::Error)]
#[error("cannot start the threads: {0}")]
pub struct ThreadError(#[from] ThreadPoolBuildError);

impl WorkerPool<'static> {
    /// The most threads that the command line and Python take.
    pub const MOST_THREADS: usize = 1024;

    /// A pool of so many threads. Zero means one for each core or, inside a rayon pool, that pool's. One means the
    /// calling thread.
    ///
    /// # Errors
    /// If the system refuses the threads.
    pub fn new(threads: usize) -> Result<Self, ThreadError> {
        let threads = match threads {
            1 => Threads::Caller,
            0 if rayon::current_thread_index().is_some() => Threads::Enclosing,
            _ => Threads::Own(shared_threads(threads)?),
        };
        Ok(Self { threads, progress: &() })
    }

    /// The calling thread alone.
    pub const fn this_thread() -> Self {
        Self { threads: Threads::Caller, progress: &() }
    }
}

/// One thread for each core, or the calling thread if the system refuses more.
impl Default for WorkerPool<'_> {
    fn default() -> Self {
        WorkerPool::new(0).unwrap_or_else(|_| WorkerPool::this_thread())
    }
}

impl WorkerPool<'_> {
    /// The same threads, watched by this.
    pub fn watched_by<'a>(&self, progress: &'a dyn Progress) -> WorkerPool<'a> {
        WorkerPool { threads: self.threads.clone(), progress }
    }

    /// How many threads it has.
    pub fn threads(&self) -> usize {
        match &self.threads {
            Threads::Caller => 1,
            Threads::Enclosing => rayon::current_num_threads(),
            Threads::Own(pool) => pool.current_num_threads(),
        }
    }

    /// Counts a finished piece of the work.
    pub fn advance(&self) {
        self.progress.advance();
    }

    /// Whether the work should stop. Work should ask this often.
    pub fn is_cancelled(&self) -> bool {
        if matches!(self.threads, Threads::Caller) {
            self.progress.poll();
        }
        self.progress.is_cancelled()
    }

    /// Does the same work on each item, and gives the results in order.
    ///
    /// # Panics
    /// If the work does.
    pub fn map<Item: Send, Done: Send>(&self, items: Vec<Item>, work: impl Fn(Item) -> Done + Sync) -> Vec<Done> {
        let in_parallel = |items: Vec<Item>| items.into_par_iter().with_max_len(1).map(&work).collect();
        match &self.threads {
            Threads::Caller => items.into_iter().map(&work).collect(),
            Threads::Enclosing => in_parallel(items),
            Threads::Own(pool) => {
                let (sender, receiver) = mpsc::channel();
                let done = pool.in_place_scope(|scope| {
                    scope.spawn(move |_| drop(sender.send(in_parallel(items))));
                    loop {
                        match receiver.recv_timeout(POLL_PERIOD) {
                            Err(RecvTimeoutError::Timeout) => self.progress.poll(),
                            answer => break answer,
                        }
                    }
                });
                self.progress.poll();
                done.expect("the scope passes on a worker's panic")
            }
        }
    }
}

impl fmt::Debug for WorkerPool<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("WorkerPool").field(&self.threads()).finish()
    }
}

struct Shared {
    process: u32,
    count: usize,
    pool: Arc<ThreadPool>,
}

fn shared_threads(count: usize) -> Result<Arc<ThreadPool>, ThreadPoolBuildError> {
    thread_local! {
        static POOLS: RefCell<Recent<Shared>> = const { RefCell::new(Recent::new()) };
    }
    let process = std::process::id();
    POOLS.with_borrow_mut(|pools| {
        // A forked process has none of its parent's threads, and they may have held locks that a drop would take.
        pools.leak(|shared| shared.process != process);
        let pool = match pools.take(|shared| shared.count == count) {
            Some(shared) => shared.pool,
            None => Arc::new(ThreadPoolBuilder::new().num_threads(count).build()?),
        };
        pools.keep(Shared { process, count, pool: Arc::clone(&pool) });
        Ok(pool)
    })
}

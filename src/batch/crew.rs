//! Threads that share out numbered matches.

use std::ops::{AddAssign, Range};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::BatchError;
use crate::{Catalog, Engine, SetupError};

pub struct Crew<'a> {
    catalog: &'a Catalog,
    /// A pool of its own, since a global one would hang in a forked process.
    pool: ThreadPool,
    /// One for each thread, kept from shift to shift for the routes that it remembers.
    engines: Vec<Mutex<Option<Engine>>>,
}

impl<'a> Crew<'a> {
    /// Zero `threads` means one for each core.
    pub fn new(catalog: &'a Catalog, threads: usize) -> Result<Self, BatchError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(Self { catalog, engines: (0..pool.current_num_threads()).map(|_| Mutex::default()).collect(), pool })
    }

    /// Plays matches in order until they run out or `goes_on` says no. Each that is begun is finished, so those played
    /// are always the first of the range.
    pub fn shift<T: Default + AddAssign + Send>(
        &self,
        matches: Range<u64>,
        goes_on: impl Fn() -> bool + Sync,
        play: impl Fn(&mut Engine, u64, &mut T) -> Result<(), SetupError> + Sync,
    ) -> Result<T, SetupError> {
        let next = AtomicU64::new(matches.start);
        let after = |index| (index < matches.end && goes_on()).then(|| index + 1);
        let shares = self.pool.broadcast(|thread| {
            let mut engine = self.engines[thread.index()].lock().unwrap_or_else(PoisonError::into_inner);
            let mut share = T::default();
            while let Ok(index) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, after) {
                play(engine.get_or_insert_with(|| self.catalog.engine()), index, &mut share)?;
            }
            Ok(share)
        });
        shares.into_iter().try_fold(T::default(), |mut total, share: Result<T, SetupError>| {
            total += share?;
            Ok(total)
        })
    }
}

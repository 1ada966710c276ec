//! Threads that share out numbered matches.

use std::ops::{AddAssign, Range};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{BatchError, Faults, Job};
use crate::{Engine, SetupError};

pub struct Crew<'a, J> {
    job: &'a J,
    /// A pool of its own, since a global one would hang in a forked process.
    pool: ThreadPool,
    /// One for each thread, kept from shift to shift for the routes that it remembers.
    engines: Vec<Mutex<Option<Engine>>>,
}

impl<'a, J: Job> Crew<'a, J> {
    /// Zero `threads` means one for each core.
    pub fn new(job: &'a J, threads: usize) -> Result<Self, BatchError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(Self { job, engines: (0..pool.current_num_threads()).map(|_| Mutex::default()).collect(), pool })
    }

    /// Plays matches in order until they run out or `goes_on` says no. Each that is begun is finished, so those played
    /// are always the first of the range.
    ///
    /// A match that panics costs only itself: `play` must add to the totals only once it is over.
    pub fn shift<T: Default + AddAssign + Send>(
        &self,
        matches: Range<u64>,
        goes_on: impl Fn() -> bool + Sync,
        progress: impl Fn() + Sync,
        play: impl Fn(&mut Engine, u64, &mut T) -> Result<(), SetupError> + Sync,
    ) -> Result<(T, Faults), SetupError> {
        let next = AtomicU64::new(matches.start);
        let after = |index| (index < matches.end && goes_on()).then(|| index + 1);
        let shares = self.pool.broadcast(|thread| {
            let mut kept = self.engines[thread.index()].lock().unwrap_or_else(PoisonError::into_inner);
            let (mut share, mut faults) = (T::default(), Faults::default());
            while let Ok(index) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, after) {
                let engine = kept.get_or_insert_with(|| self.job.catalog().engine());
                match panic::catch_unwind(AssertUnwindSafe(|| play(engine, index, &mut share))) {
                    Ok(played) => played?,
                    Err(panic) => {
                        // A panic leaves the tick's buffers half full.
                        *kept = None;
                        faults += Faults::one(index, &*panic, self.job.replay_of_fault(index));
                    }
                }
                progress();
            }
            Ok((share, faults))
        });
        shares.into_iter().try_fold(Default::default(), |(mut total, mut all): (T, Faults), share| {
            let (share, faults) = share?;
            total += share;
            all += faults;
            Ok((total, all))
        })
    }
}

//! Plays many numbered matches on a worker pool. Batches and rollouts both run on this.

use std::any::Any;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use super::{Agent, Match, PolicyError, consult_policies, later};
use crate::workers::{WorkerPool, with_engine};
use crate::{Engine, Observer, Side, Tables, Ticks};

/// The matches that a round gives each thread at most, which bounds the memory that their results take.
const MATCHES_A_THREAD: usize = 1024;
/// The ticks between two checks for cancellation.
const SLICE: u32 = 200;

/// Numbered matches, each of which follows from its number alone.
pub trait Series: Sync {
    type Agent: Agent + Send;
    type Observer: Observer + Send;
    type Output: Send;
    type Error: From<PolicyError> + Send;

    fn tables(&self) -> &Tables;

    /// If policies play, the most matches that are under way at once.
    fn batch_size(&self) -> Option<NonZeroUsize>;

    fn begin(&self, engine: &mut Engine, number: u64) -> Result<Begun<Self>, Self::Error>;

    fn finish(&self, engine: &mut Engine, number: u64, ended: Begun<Self>) -> Self::Output;
}

/// A match of a series, from its first frame on.
pub struct Begun<S: Series + ?Sized> {
    pub game: Match<S::Agent>,
    pub observer: S::Observer,
    /// The frame at which it stops, if it lasts that long.
    pub until: Ticks,
}

/// A match that ended in a panic.
pub struct Panic<A> {
    pub payload: Box<dyn Any + Send>,
    /// The match as it stood, unless the panic came before its first frame.
    pub game: Option<Match<A>>,
}

type Ending<S> = Result<<S as Series>::Output, Panic<<S as Series>::Agent>>;

/// Plays a series in rounds. In a round the policies are consulted, on the calling thread, and then the workers run
/// each match until it ends or a policy has its next turn. So a match between agents takes one round.
pub struct Runner<'a, S: Series> {
    series: &'a S,
    pool: &'a WorkerPool<'a>,
    unbegun: Range<u64>,
    /// Those that wait for a policy.
    paused: BTreeMap<u64, Begun<S>>,
    /// Those that ended before an earlier one did.
    early: BTreeMap<u64, Ending<S>>,
    /// The number of the next match to hand back.
    next: u64,
}

enum Outcome<S: Series> {
    Paused(Begun<S>),
    Ended(Ending<S>),
    Cancelled,
}

impl<'a, S: Series> Runner<'a, S> {
    pub fn new(series: &'a S, pool: &'a WorkerPool<'a>, numbers: Range<u64>) -> Self {
        Self { series, pool, next: numbers.start, unbegun: numbers, paused: BTreeMap::new(), early: BTreeMap::new() }
    }

    /// Whether every match has been handed back, or the pool's work is cancelled.
    pub fn is_done(&self) -> bool {
        self.next >= self.unbegun.end || self.pool.is_cancelled()
    }

    /// Plays a round, and returns the matches that follow on from those returned so far, in order. A round without
    /// policies begins no more matches once `is_long_enough`.
    pub fn round(&mut self, is_long_enough: impl Fn() -> bool + Sync) -> Result<Vec<(u64, Ending<S>)>, S::Error> {
        if !self.paused.is_empty() {
            let mut games: Vec<_> = self.paused.values_mut().map(|begun| &mut begun.game).collect();
            with_engine(self.series.tables(), |engine| consult_policies(engine, &mut games))?;
        }
        // A policy's batches must not depend on the clock or the threads.
        let (batch_size, threads) = (self.series.batch_size(), self.pool.threads());
        let places = batch_size.map_or(MATCHES_A_THREAD * threads, NonZeroUsize::get).saturating_sub(self.paused.len());
        let resumed = std::mem::take(&mut self.paused).into_iter().map(|(number, begun)| (number, Some(begun)));
        let fresh = (0..places).map_while(|place| {
            let may_begin = batch_size.is_some() || place == 0 || !is_long_enough();
            Some((may_begin.then(|| self.unbegun.next())??, None))
        });

        let (series, pool, queue) = (self.series, self.pool, Mutex::new(resumed.chain(fresh.fuse())));
        let shares = pool.map(vec![(); threads], |()| {
            let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next().filter(|_| !pool.is_cancelled());
            let play = |(number, begun)| Ok((number, play(series, pool, number, begun)?));
            std::iter::from_fn(take).map(play).collect::<Result<Vec<_>, S::Error>>()
        });
        drop(queue);

        for share in shares {
            for (number, outcome) in share? {
                match outcome {
                    Outcome::Paused(begun) => drop(self.paused.insert(number, begun)),
                    Outcome::Ended(ending) => drop(self.early.insert(number, ending)),
                    Outcome::Cancelled => {}
                }
            }
        }
        let in_order: Vec<_> = (self.next..).map_while(|number| self.early.remove_entry(&number)).collect();
        self.next += in_order.len() as u64;
        Ok(in_order)
    }

    /// Plays all the rounds, and hands each match's output to `take`, in order. A panic is passed on.
    pub fn for_each(mut self, mut take: impl FnMut(u64, S::Output)) -> Result<(), S::Error> {
        while !self.is_done() {
            for (number, ending) in self.round(|| false)? {
                take(number, ending.unwrap_or_else(|panic| panic::resume_unwind(panic.payload)));
            }
        }
        Ok(())
    }
}

/// Begins or resumes one match. A panic costs only that match.
fn play<S: Series>(
    series: &S,
    pool: &WorkerPool,
    number: u64,
    mut held: Option<Begun<S>>,
) -> Result<Outcome<S>, S::Error> {
    let attempt = |engine: &mut Engine| -> Result<_, S::Error> {
        let Begun { game, observer, until } = match &mut held {
            Some(begun) => begun,
            None => held.insert(series.begin(engine, number)?),
        };
        while game.battle().tick() < *until && !game.is_over() {
            if Side::BOTH.into_iter().any(|side| game.policy_due(side).is_some()) {
                return Ok(held.take().map_or(Outcome::Cancelled, Outcome::Paused));
            }
            if pool.is_cancelled() {
                return Ok(Outcome::Cancelled);
            }
            game.run_to(engine, later(game.battle().tick(), SLICE).min(*until), observer);
        }
        Ok(held.take().map_or(Outcome::Cancelled, |ended| Outcome::Ended(Ok(series.finish(engine, number, ended)))))
    };
    let outcome = match panic::catch_unwind(AssertUnwindSafe(|| with_engine(series.tables(), attempt))) {
        Ok(outcome) => outcome?,
        Err(payload) => Outcome::Ended(Err(Panic { payload, game: held.map(|begun| begun.game) })),
    };
    if matches!(outcome, Outcome::Ended(_)) {
        pool.advance();
    }
    Ok(outcome)
}

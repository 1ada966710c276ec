//! The matches of a batch or a tournament, many at a time, so that policies get their observations in batches.

use std::collections::BTreeMap;
use std::ops::Range;

use super::bout::{Bout, consult_policies};
use super::settings::check_ticks_per_step;
use super::trajectories::Diary;
use super::{Action, Layout, LearningError, Player, Rewards, Settings, Trajectories, ensure, spread};
use crate::batch::{Fixture, Fixtures, RuleTallies, Scorer};
use crate::{BySide, Engine, Side, workers};

/// How a [`Lockstep`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pacing {
    /// What an observation holds.
    pub layout: Layout,
    /// The ticks from one of a policy's actions to the next.
    pub ticks_per_step: u32,
    /// The most matches that are under way at once.
    pub batch_size: usize,
    /// How many threads step them, zero meaning one for each core.
    pub threads: usize,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { layout: Layout::default(), ticks_per_step: Settings::TICKS_PER_STEP, batch_size: 256, threads: 0 }
    }
}

/// Plays some of a job's matches with these players in place of its contenders' agents. With the same agents, the
/// matches are those that the job itself would play.
pub struct Lockstep<'a, J: Fixtures> {
    job: &'a J,
    players: &'a [Player],
    pacing: Pacing,
    /// The contenders whose trajectories are kept, and their rewards.
    kept: (&'a [usize], Rewards),
    unbegun: Range<u64>,
    live: Vec<Match<'a>>,
    /// Those that have ended before an earlier one.
    early: BTreeMap<u64, Finished<J::Totals>>,
}

/// What came of one match.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished<Totals> {
    /// Its totals.
    pub totals: Totals,
    /// How many of the policies' actions the rules refused.
    pub refused_actions: u64,
    /// The rows of each contender that is kept, in the order of entry.
    pub trajectories: Vec<Trajectories>,
}

struct Match<'a> {
    number: u64,
    contenders: BySide<usize>,
    bout: Bout,
    scorer: Scorer<'a>,
    diaries: BySide<Option<Diary>>,
    refused_actions: u64,
}

impl<'a, J: Fixtures> Lockstep<'a, J> {
    /// These matches, of which none has begun. The players are in the contenders' order of entry.
    ///
    /// # Errors
    /// If a step has no ticks, or a batch no matches.
    pub fn new(job: &'a J, players: &'a [Player], matches: Range<u64>, pacing: Pacing) -> Result<Self, LearningError> {
        check_ticks_per_step(pacing.ticks_per_step)?;
        ensure(pacing.batch_size > 0, "batch_size", || "a batch needs at least one match".to_owned())?;
        Ok(Self { job, players, pacing, kept: Default::default(), unbegun: matches, live: vec![], early: [].into() })
    }

    /// Keeps the trajectories of these contenders.
    pub fn keeping(self, contenders: &'a [usize], rewards: Rewards) -> Self {
        Self { kept: (contenders, rewards), ..self }
    }

    /// Whether every match has been played.
    pub fn is_done(&self) -> bool {
        self.live.is_empty() && self.unbegun.is_empty()
    }

    /// Runs a step of the matches under way. Returns those that are newly finished, always in order of their numbers.
    ///
    /// # Errors
    /// If a match cannot be set up, a contender has no player, a policy fails, or the system refuses the threads.
    pub fn step(&mut self) -> Result<Vec<Finished<J::Totals>>, LearningError> {
        let (job, Pacing { layout, ticks_per_step, batch_size, threads }) = (self.job, self.pacing);
        let tables = job.catalog().tables();
        while self.live.len() < batch_size && !self.unbegun.is_empty() {
            self.live.push(workers::with_engine(tables, |engine| self.begin(self.unbegun.start, engine))?);
            self.unbegun.start += 1;
        }

        let actions = consult_policies(&self.live.iter().map(|live| &live.bout).collect::<Vec<_>>(), layout, tables)?;
        let work = self.live.iter_mut().zip(actions).collect();
        spread(
            work,
            tables,
            threads,
            |(live, _): &(&mut Match, _)| live.bout.battle().prefetch(),
            |engine, (live, actions)| live.step(engine, actions, ticks_per_step),
        )?;

        for ended in self.live.extract_if(.., |live| live.bout.is_over()) {
            self.early.insert(ended.number, ended.finish(job));
        }
        let still_early = self.early.split_off(&self.live.first().map_or(u64::MAX, |live| live.number));
        Ok(std::mem::replace(&mut self.early, still_early).into_values().collect())
    }

    fn begin(&self, number: u64, engine: &mut Engine) -> Result<Match<'a>, LearningError> {
        let (catalog, Fixture { setup, contenders, agent_seeds }) = (self.job.catalog(), self.job.fixture(number));
        let players = BySide(contenders.0.map(|contender| self.players.get(contender)));
        ensure(players.0.iter().all(Option::is_some), "players", || "each contender needs one".to_owned())?;
        let decks = setup.decks.ok_or(crate::SetupError::Sandbox)?;
        let bout = Bout::new(engine.start(&setup)?.into(), players, agent_seeds, catalog);
        let (kept, rewards) = self.kept;
        let diary = || Diary::new(self.pacing.layout, self.pacing.ticks_per_step, rewards, bout.full_hp);
        let diaries = BySide(contenders.0.map(|contender| kept.contains(&contender).then(diary)));
        Ok(Match {
            number,
            contenders,
            bout,
            scorer: Scorer::new(catalog.tables(), decks),
            diaries,
            refused_actions: 0,
        })
    }
}

impl Match<'_> {
    fn step(&mut self, engine: &mut Engine, actions: BySide<Action>, ticks: u32) {
        let refusals = self.bout.step(engine, actions, ticks, &mut self.scorer, |view, command| {
            if let Some(diary) = &mut self.diaries[view.side()] {
                diary.note(view, command);
            }
        });
        let is_refused = |&side: &Side| actions[side] != Action::Wait && refusals[side].is_some();
        self.refused_actions += Side::BOTH.into_iter().filter(is_refused).count() as u64;
    }

    fn finish<J: Fixtures>(mut self, job: &J) -> Finished<J::Totals> {
        let (end, mut sides) = (self.bout.battle(), Side::BOTH);
        sides.sort_by_key(|&side| self.contenders[side]);
        let close = |side| {
            let diary = self.diaries[side].take()?;
            Some(workers::with_engine(job.catalog().tables(), |engine| {
                diary.close(&engine.view(end, side), self.number, self.contenders[side])
            }))
        };
        let trajectories = sides.into_iter().filter_map(close).collect();
        let mut totals = J::Totals::default();
        let score = |side| (self.scorer.tallies[side], RuleTallies::of(self.bout.rule_counts(side)));
        job.add_match(&mut totals, self.number, end, sides.map(score));
        Finished { totals, trajectories, refused_actions: self.refused_actions }
    }
}

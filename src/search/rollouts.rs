//! Trying many commands from one position.

use rayon::prelude::*;

use super::{Evaluation, Evaluator};
use crate::matches::{Agent, play_for};
use crate::workers::Progress;
use crate::workers::with_engine;
use crate::{Battle, BySide, Command, Dice, Engine, Refusal, Side, View};

/// How to try commands: each is given on several redrawn forks of a position, which agents then play on.
///
/// Every command meets the same forks, so differences between commands are not down to the draw. The results follow
/// from the seed, on any number of threads.
///
/// ```
/// use threecrown::agents::Idle;
/// use threecrown::search::{Evaluator, Rollouts};
/// use threecrown::{Catalog, Command, Setup, Side, Tile};
///
/// let cards = Catalog::built_in();
/// let mut engine = cards.engine();
/// let mut battle = engine.start(&Setup::sandbox())?;
/// engine.advance(&mut battle, 100);
///
/// let fireball = Command::Play { card: cards.card("Fireball")?, at: Tile::new(3, 25).centre() };
/// let evaluator = Evaluator::new(cards.tables());
/// let view = engine.view(&battle, Side::Blue);
/// let estimates = Rollouts::new(&evaluator).samples(2).run(&view, &[None, Some(fireball)], |_side, _seed| Idle);
/// assert!(estimates[1].clone()?.tower_damage_dealt > estimates[0].clone()?.tower_damage_dealt);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rollouts<'a> {
    evaluator: &'a Evaluator,
    ticks: u32,
    samples: u32,
    seed: u64,
    is_parallel: bool,
    progress: Option<&'a Progress>,
}

/// What came of a command, on average, between the position and the ends of its rollouts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The change in the [`Evaluation::score`].
    pub score: f64,
    /// The hit points that the enemy's towers lost.
    pub tower_damage_dealt: f64,
    /// The hit points that the player's towers lost.
    pub tower_damage_taken: f64,
    /// The change in the [`Evaluation::elixir_lead`].
    pub elixir_trade: f64,
    /// The change in the score in each rollout.
    pub scores: Vec<f64>,
}

impl<'a> Rollouts<'a> {
    /// Eight rollouts of ten seconds for each command, from seed 0, on rayon's threads.
    pub fn new(evaluator: &'a Evaluator) -> Self {
        Self { evaluator, ticks: 200, samples: 8, seed: 0, is_parallel: true, progress: None }
    }

    /// Sets how long a rollout runs, unless the match ends first.
    pub fn ticks(self, ticks: u32) -> Self {
        Self { ticks, ..self }
    }

    /// Sets the number of rollouts for each command. There is always at least one.
    pub fn samples(self, samples: u32) -> Self {
        Self { samples: samples.max(1), ..self }
    }

    /// Seeds the forks and the agents.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps the work on the calling thread.
    pub fn on_this_thread(self) -> Self {
        Self { is_parallel: false, ..self }
    }

    /// Counts each rollout on a progress. If that stops them, the estimates mean nothing.
    pub fn progress(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Estimates each candidate, `None` being to wait, or tells why the rules refuse it. `agent` makes each side's
    /// agent for a rollout from a seed. They take over in the tick after the candidate's.
    pub fn run<A: Agent>(
        &self,
        view: &View,
        candidates: &[Option<Command>],
        agent: impl Fn(Side, u64) -> A + Sync,
    ) -> Vec<Result<Estimate, Refusal>> {
        let start = self.evaluator.evaluate(view);
        let estimate = |&candidate: &Option<Command>| {
            with_engine(view.tables(), |engine| {
                let mut dice = Dice::new(self.seed);
                let mut estimate = Estimate::default();
                for _ in (0..self.samples).take_while(|_| self.progress.is_none_or(Progress::advance)) {
                    let mut fork = view.redraw(&mut dice);
                    let agents = BySide::from_fn(|side| agent(side, dice.below(u32::MAX).into()));
                    candidate.map_or(Ok(()), |command| engine.submit(&mut fork, view.side(), command))?;
                    self.play_on(engine, &mut fork, agents);
                    estimate.add(&start, &self.evaluator.evaluate(&engine.view(&fork, view.side())), self.samples);
                }
                Ok(estimate)
            })
        };
        if self.is_parallel {
            candidates.par_iter().map(estimate).collect()
        } else {
            candidates.iter().map(estimate).collect()
        }
    }

    fn play_on(&self, engine: &mut Engine, fork: &mut Battle, BySide([mut blue, mut red]): BySide<impl Agent>) {
        engine.advance(fork, self.ticks.min(1));
        play_for(engine, fork, self.ticks.saturating_sub(1), &mut BySide([&mut blue, &mut red]), &mut ());
    }
}

impl Estimate {
    fn add(&mut self, start: &Evaluation, end: &Evaluation, samples: u32) {
        let samples = f64::from(samples);
        self.scores.push(end.score - start.score);
        self.score += (end.score - start.score) / samples;
        self.tower_damage_taken += f64::from(start.tower_hp[0] - end.tower_hp[0]) / samples;
        self.tower_damage_dealt += f64::from(start.tower_hp[1] - end.tower_hp[1]) / samples;
        self.elixir_trade += (end.elixir_lead() - start.elixir_lead()) / samples;
    }
}

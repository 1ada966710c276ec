//! The search of `expert`, `advise` and `review`: lines are rolled out on redrawn forks, and the network judges the ends.

use std::sync::Arc;

use threecrown_network::sigmoid;

use super::lines::{Agenda, Follower, Line};
use super::{Learned, Value};
use crate::builtin::Heuristic;
use crate::matches::{Agent, play_for};
use crate::search::{Belief, Evaluation, Evaluator};
use crate::workers::{WorkerPool, with_engine};
use crate::{Battle, BySide, Command, Dice, Engine, Ticks, View};

/// The most rollouts that a thread takes at once.
const ARMS_A_TASK: usize = 32;
/// Of two wins the sooner is better, by this much elixir for each tick.
const HASTE: f32 = 0.001;

/// How lines are tried.
#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    pub policy: &'a Learned,
    pub evaluator: &'a Evaluator,
    pub belief: &'a Belief,
    pub pool: &'a WorkerPool<'a>,
    /// The length of a rollout.
    pub horizon: u32,
    pub sequel: Sequel,
    pub judge: Judge,
}

/// How the end of a rollout is scored. Material tells lines apart in fewer rollouts than the chance of winning does.
#[derive(Clone, Copy)]
pub struct Judge {
    /// The share of the chance of winning.
    result_share: f32,
    /// Whether material includes the gain that the network expects.
    foresees: bool,
}

impl Judge {
    /// For short rollouts, which end in the middle of a fight.
    pub const FORESEEING: Self = Self { result_share: 0.6, foresees: true };
    /// For long ones. It prefers a tower that has fallen to one that the network expects to fall.
    pub const CAUTIOUS: Self = Self { result_share: 0.4, foresees: false };

    /// Each arm's chance of winning. The network's own figures give their mean. Between like positions its errors are as large
    /// as the true differences, so their gaps in material have a say in those, as in [`Arm::score`].
    pub fn chances(self, arms: &[Arm]) -> Vec<f64> {
        let (share, is_open) = (f64::from(self.result_share), |arm: &&Arm| arm.chance().fract() > 0.0);
        let logit = |arm: &Arm| libm::log(arm.chance() / (1.0 - arm.chance()));
        let material = |arm: &Arm| Value::LOGIT_AN_ELIXIR * arm.mean(|end| end.value.material.into());
        let offsets: Vec<_> = arms.iter().filter(is_open).map(|arm| logit(arm) - material(arm)).collect();
        let offset = offsets.iter().sum::<f64>() / offsets.len().max(1) as f64;
        let blended =
            |arm: &Arm| sigmoid((share * logit(arm) + (1.0 - share) * (material(arm) + offset)) as f32).into();
        arms.iter().map(|arm| if is_open(&arm) { blended(arm) } else { arm.chance() }).collect()
    }
}

/// What follows a line.
#[derive(Clone, Copy)]
pub enum Sequel {
    /// The network plays on for both sides, the player's after this long a pause.
    Played(Ticks),
    /// The player does nothing more, and the heuristic defends for the enemy. It is quicker, and varies less.
    Defended,
}

/// A line, and how each of its rollouts ended.
#[derive(Clone, Debug, Default)]
pub struct Arm {
    pub line: Line,
    /// A head start in elixir, which its rollouts soon outweigh.
    pub prior: f32,
    pub ends: Vec<End>,
}

/// The end of one rollout, for the player.
#[derive(Clone, Copy, Debug)]
pub struct End {
    /// Its material is the whole lead.
    pub value: Value,
    /// That as one figure, in elixir.
    worth: f32,
    pub evaluation: Evaluation,
    pub overflows: u32,
}

impl Arm {
    pub fn of(commands: impl IntoIterator<Item = Command>) -> Self {
        Self { line: commands.into_iter().collect(), ..Self::default() }
    }

    /// The mean of a figure over its rollouts.
    pub fn mean(&self, figure: impl Fn(&End) -> f64) -> f64 {
        self.ends.iter().map(figure).sum::<f64>() / self.ends.len().max(1) as f64
    }

    pub fn chance(&self) -> f64 {
        self.mean(|end| end.value.chance.into())
    }

    /// What it is worth in elixir.
    pub fn score(&self) -> f64 {
        self.mean(|end| end.worth.into()) + f64::from(self.prior) / self.ends.len().max(1) as f64
    }
}

/// Puts the best first. Equals keep their order.
pub fn rank(arms: &mut Vec<Arm>) {
    let mut scored: Vec<_> = arms.drain(..).map(|arm| (arm.score(), arm)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    arms.extend(scored.into_iter().map(|(_, arm)| arm));
}

impl Lookahead<'_> {
    /// Rolls every arm out on so many new forks, which are the same for all. Each rollout counts on the pool's progress.
    pub fn pull(&self, view: &View, arms: &mut [Arm], samples: usize, dice: &mut Dice) {
        let forks = (0..samples).map(|_| dice.split());
        let tasks = forks.flat_map(|dice| arms.chunks(ARMS_A_TASK).map(move |arms| (dice, arms)));
        let ends = self.pool.map(tasks.collect(), |(mut dice, arms): (Dice, &[Arm])| {
            if self.pool.is_cancelled() {
                return Vec::new();
            }
            let (fork, seeds) = (self.belief.fork(view, &mut dice), BySide::from_fn(|_| dice.below(u32::MAX).into()));
            with_engine(view.tables(), |engine| {
                arms.iter().map(|arm| self.roll_out(engine, view, &fork, &arm.line, seeds)).collect()
            })
        });
        for (place, end) in (0..arms.len()).cycle().zip(ends.into_iter().flatten()) {
            arms[place].ends.push(end);
        }
    }

    /// Successive halving, over about so many rollouts. It leaves the best few arms, the best first.
    pub fn race(&self, view: &View, arms: &mut Vec<Arm>, survivors: usize, rollouts: usize, dice: &mut Dice) {
        let rounds = arms.len().div_ceil(survivors).next_power_of_two().ilog2().max(1) as usize;
        for _ in 0..rounds {
            let samples = (rollouts / rounds / arms.len().max(1)).max(1);
            self.pull(view, arms, samples, dice);
            rank(arms);
            arms.truncate(arms.len().div_ceil(2).max(survivors));
        }
    }

    fn roll_out(&self, engine: &mut Engine, view: &View, fork: &Battle, line: &Line, seeds: BySide<u64>) -> End {
        let (mut battle, side, now) = (*fork, view.side(), view.tick());
        let (pause, policy) = match self.sequel {
            Sequel::Played(pause) => (pause, Some(self.policy.reseeded(seeds[side]))),
            Sequel::Defended => (Ticks::ZERO, None),
        };
        let mut own = Follower::new(Agenda::new(line.clone(), now), pause, policy, now);
        let enemy: &mut dyn Agent = match self.sequel {
            Sequel::Played(_) => &mut self.policy.reseeded(seeds[!side]),
            Sequel::Defended => {
                &mut Heuristic::with_almanac(seeds[!side], Arc::clone(self.evaluator.almanac())).only_defending()
            }
        };
        let mut agents = BySide::<&mut dyn Agent>([&mut own, enemy]);
        agents.0.rotate_left(side as usize);
        play_for(engine, &mut battle, self.horizon, &mut agents, &mut ());
        self.pool.advance();

        let end = engine.view(&battle, side);
        let mut evaluation = self.evaluator.evaluate(&end);
        let value = if view.is_sandbox() {
            // It has no hands for the network to judge, and charges nothing.
            let cost: f64 = line.iter().map(|&command| cost_of(command, view)).sum();
            evaluation.elixir[0] -= cost;
            Value { chance: 0.5, material: (evaluation.score - cost) as f32 }
        } else {
            let Value { chance, material } = self.policy.brain().value_of_both(engine, &battle, side);
            let haste = HASTE * (2.0 * chance - 1.0) * (self.horizon as f32 - f32::from((end.tick() - now).0));
            let to_come = if self.judge.foresees { material } else { 0.0 };
            Value { chance, material: Value::lead(self.evaluator, &end) + to_come + haste }
        };
        let worth = if view.is_sandbox() { value.material } else { value.in_elixir(self.judge.result_share) };
        End { value, worth, evaluation, overflows: battle.overflows() - view.overflows() }
    }
}

fn cost_of(command: Command, view: &View) -> f64 {
    let cost = match command {
        Command::Play { card, .. } => view.quote(card).map(|quote| quote.elixir),
        Command::Press { card } => view.tables().button(card).map(|button| button.elixir),
    };
    cost.map_or(0.0, f64::from)
}

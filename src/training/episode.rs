//! Playing one match of a training, and working out how good each decision was.

use std::sync::Arc;

use threecrown_network::{Placing, Rival, Scene};

use super::fixtures::{Fixture, Opponent};
use crate::agents::{Agent, AgentKind, Learned, play_out};
use crate::learned::{Brain, Decision, Mind, Move, Value};
use crate::search::Evaluator;
use crate::tactics::income;
use crate::{BySide, Catalog, Command, Engine, Side, Ticks, View};

/// With nothing to decide for this long, a pupil takes a sample all the same, to learn the value of such moments too.
const LONGEST_GAP: Ticks = Ticks(40);
/// A gain in material counts `e` times less after this long. The result is not discounted.
const DISCOUNT_TICKS: f32 = 600.0;
/// What happens this long after a decision counts `e` times less toward its advantage, and the network's value stands in.
const TRACE_TICKS: f32 = 100.0;

/// One moment of a match, and what came of it.
pub struct Sample {
    pub scene: Scene,
    pub rival: Rival,
    pub action: Option<Action>,
    /// What the network should have expected.
    pub target: Value,
    /// How far that is above what it did expect.
    pub advantage: Value,
}

pub struct Action {
    pub chosen: Move,
    pub choice: usize,
    pub tile: Option<(usize, Box<Placing>)>,
    /// The logarithm of the chance that it had.
    pub log_chance: f32,
}

/// One side's part in a match.
pub struct Episode {
    pub side: Side,
    pub samples: Vec<Sample>,
    /// 1 for a win, and a half for a draw.
    pub score: f32,
}

/// The networks that play in a round.
pub struct Cast<'a> {
    pub catalog: &'a Catalog,
    pub pupil: &'a Arc<Brain>,
    pub frozen: &'a [Arc<Brain>],
}

/// A [`Learned`] agent that keeps its decisions.
struct Pupil<'a> {
    agent: Learned,
    evaluator: &'a Evaluator,
    rival: Rival,
    samples: Vec<Sample>,
    moments: Vec<Moment>,
    /// The elixir that it has had no room for. Unless that costs it something, both sides learn to wait for the other.
    wasted: f32,
    last_glance: Ticks,
}

#[derive(Clone, Copy)]
struct Moment {
    tick: Ticks,
    /// The lead in material, less what it has wasted.
    lead: f32,
    value: Value,
}

impl Cast<'_> {
    /// Plays a match, and gives the episode of each side that learns.
    pub fn play(&self, engine: &mut Engine, fixture: &Fixture) -> Vec<Episode> {
        let (mut dice, evaluator) = (fixture.dice, Evaluator::new(self.catalog.tables()));
        let mut battle = engine.start_at(&fixture.setup, &fixture.position).expect("a fixture can start");
        let rival = match fixture.opponent {
            Opponent::Itself => Rival::Itself,
            Opponent::Twin | Opponent::Partner => Rival::Picked,
            Opponent::Frozen(_) | Opponent::Agent(AgentKind::Learned(_)) => Rival::Network,
            Opponent::Agent(_) => Rival::Program,
        };
        let [own_seed, other_seed] = [(); 2].map(|()| u64::from(dice.below(u32::MAX)));
        let [mut own, mut twin] = [own_seed, other_seed].map(|seed| {
            let agent = Learned::with_brain(seed, Arc::clone(self.pupil)).exploring();
            let (samples, moments) = (Vec::new(), Vec::new());
            Pupil { agent, evaluator: &evaluator, rival, samples, moments, wasted: 0.0, last_glance: battle.tick() }
        });
        let other: &mut dyn Agent = match &fixture.opponent {
            Opponent::Itself | Opponent::Twin => &mut twin,
            Opponent::Partner => &mut twin.agent,
            Opponent::Frozen(copy) => &mut Learned::with_brain(other_seed, Arc::clone(&self.frozen[*copy])),
            Opponent::Agent(kind) => &mut kind.agent(other_seed, self.catalog),
        };
        let seats: [&mut dyn Agent; 2] =
            if fixture.pupil == Side::Blue { [&mut own, other] } else { [other, &mut own] };
        play_out(engine, &mut battle, BySide(seats), &mut ());

        let pupils =
            [(own, fixture.pupil), (twin, !fixture.pupil)].into_iter().filter(|(pupil, _)| !pupil.samples.is_empty());
        pupils.map(|(pupil, side)| pupil.finish(&engine.view(&battle, side))).collect()
    }
}

impl Pupil<'_> {
    fn moment(&self, view: &View, value: Value) -> Moment {
        Moment { tick: view.tick(), lead: Value::lead(self.evaluator, view) - self.wasted, value }
    }

    fn keep(&mut self, mind: &mut Mind, view: &View, decision: Option<Decision>) {
        let value = mind.judge(self.agent.brain(), self.rival);
        self.moments.push(self.moment(view, value));
        let action = decision.map(|Decision { choice, tile, .. }| Action {
            chosen: mind.moves[choice],
            choice,
            tile: tile.map(|tile| (tile, Box::new(mind.placing.clone()))),
            log_chance: mind.choices.logs()[choice] + tile.map_or(0.0, |tile| mind.tiles.logs()[tile]),
        });
        let (scene, rival) = (mind.scene.clone(), self.rival);
        self.samples.push(Sample { scene, rival, action, target: value, advantage: Value::default() });
    }

    /// Generalized advantage estimation (Schulman and others, 2016), with decisions that last for different times.
    fn finish(mut self, end: &View) -> Episode {
        let last = self.moment(end, self.agent.brain().value(end));
        let (mut next, mut later) = (last, Value::default());
        for (sample, &now) in self.samples.iter_mut().zip(&self.moments).rev() {
            let fade = |ticks: f32| libm::expf(-f32::from((next.tick - now.tick).0) / ticks);
            let (discount, trace) = (fade(DISCOUNT_TICKS), fade(TRACE_TICKS));
            let chance = next.value.chance + trace * later.chance;
            let material = next.lead - now.lead + discount * (next.value.material + trace * later.material);
            sample.target = Value { chance, material };
            sample.advantage = Value { chance: chance - now.value.chance, material: material - now.value.material };
            (next, later) = (now, sample.advantage);
        }
        Episode { side: end.side(), samples: self.samples, score: last.value.chance }
    }
}

impl Agent for Pupil<'_> {
    fn decide(&mut self, view: &View) -> Option<Command> {
        let elapsed = view.tick() - std::mem::replace(&mut self.last_glance, view.tick());
        if view.elixir().0 >= view.rules().elixir_cap {
            self.wasted += income(view, elapsed);
        }
        Mind::with(|mind| {
            let decision = self.agent.decide_in(mind, view, &mut |_| true);
            if decision.is_none() {
                self.moments.last().filter(|last| view.tick() - last.tick >= LONGEST_GAP)?;
                mind.observe(self.agent.brain(), view);
            }
            self.keep(mind, view, decision);
            decision?.command
        })
    }

    fn idle_until(&self) -> Ticks {
        self.agent.idle_until()
    }
}

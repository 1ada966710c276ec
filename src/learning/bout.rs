//! A battle under way between agents, policies or the caller.

use std::sync::Arc;

use super::{Action, Layout, LearningError, Observations, Player, Policy, Rewards, ensure, observation};
use crate::agents::{Agent, Deadline};
use crate::formats::Recording;
use crate::{Battle, BySide, Catalog, Command, Engine, Observer, Refusal, Side, Tables, View};

enum Seat {
    Caller,
    Agent(Box<dyn Agent + Send>),
    Policy(Arc<dyn Policy>),
}

pub struct Bout {
    pub recording: Recording,
    seats: BySide<Seat>,
    /// The hit points that each side's towers began with.
    pub full_hp: BySide<i32>,
}

impl Bout {
    /// The caller has the sides that have no player.
    pub fn new(recording: Recording, players: BySide<Option<&Player>>, seeds: BySide<u64>, catalog: &Catalog) -> Self {
        let seats = BySide::from_fn(|side| match players[side] {
            None => Seat::Caller,
            Some(Player::Agent(kind)) => Seat::Agent(kind.agent(seeds[side], catalog)),
            Some(Player::Policy(policy)) => Seat::Policy(Arc::clone(policy)),
        });
        Self { full_hp: BySide::from_fn(|side| recording.battle().tower_hp(side)), recording, seats }
    }

    pub fn battle(&self) -> &Battle {
        self.recording.battle()
    }

    pub fn is_over(&self) -> bool {
        self.battle().outcome().is_some()
    }

    pub fn rule_counts(&self, side: Side) -> &[u32] {
        if let Seat::Agent(agent) = &self.seats[side] { agent.rule_counts() } else { &[] }
    }

    pub fn earned(&self, engine: &Engine, side: Side, rewards: Rewards) -> f64 {
        rewards.earned(&engine.view(self.battle(), side), self.full_hp)
    }

    /// Runs one step. Returns why each side's action, or an earlier one that was waiting, was refused.
    pub fn step(
        &mut self,
        engine: &mut Engine,
        actions: BySide<Action>,
        ticks: u32,
        observer: &mut impl Observer,
        mut witness: impl FnMut(&View, Option<Command>),
    ) -> BySide<Option<Refusal>> {
        let given = BySide::from_fn(|side| actions[side].command(&engine.view(self.battle(), side)));
        let mut refusals = BySide(given.0.map(Result::err));
        let mut commands = BySide(given.0.map(|command| command.ok().flatten()));
        let end = Deadline::after(self.battle(), ticks);
        while end.is_ahead(self.battle()) {
            self.turn(engine, std::mem::take(&mut commands), end, &mut refusals, observer, &mut witness);
        }
        refusals
    }

    /// Hands over commands, and runs until the end or an agent's next turn. Agents decide for themselves, and `witness`
    /// is shown what each side is about to hand over.
    #[inline]
    pub fn turn(
        &mut self,
        engine: &mut Engine,
        mut commands: BySide<Option<Command>>,
        end: Deadline,
        refusals: &mut BySide<Option<Refusal>>,
        observer: &mut impl Observer,
        witness: &mut impl FnMut(&View, Option<Command>),
    ) {
        for side in Side::BOTH {
            let view = engine.view(self.recording.battle(), side);
            if let Seat::Agent(agent) = &mut self.seats[side] {
                commands[side] = agent.decide(&view);
            }
            witness(&view, commands[side]);
        }
        for side in Side::BOTH {
            if let Some(Err(refusal)) = commands[side].map(|command| self.recording.submit(engine, side, command)) {
                refusals[side] = Some(refusal);
            }
        }
        let agents =
            self.seats.0.iter().filter_map(|seat| if let Seat::Agent(agent) = seat { Some(agent) } else { None });
        let ticks = end.ticks_to_next_turn(self.battle(), agents.map(Agent::idle_until));
        for refused in self.recording.run(engine, ticks, observer) {
            refusals[refused.side].get_or_insert(refused.refusal);
        }
    }
}

/// The actions of the policies in these bouts, with one call of each policy. Other sides wait.
pub fn consult_policies(
    bouts: &[&Bout],
    layout: Layout,
    tables: &Tables,
) -> Result<Vec<BySide<Action>>, LearningError> {
    let mut calls: Vec<(&dyn Policy, Vec<_>)> = Vec::new();
    for (place, bout) in bouts.iter().enumerate().filter(|(_, bout)| !bout.is_over()) {
        for side in Side::BOTH {
            let Seat::Policy(policy) = &bout.seats[side] else { continue };
            match calls.iter_mut().find(|(known, _)| known.identity() == policy.identity()) {
                Some((_, seats)) => seats.push((place, side)),
                None => calls.push((&**policy, vec![(place, side)])),
            }
        }
    }

    let mut actions = vec![BySide::default(); bouts.len()];
    for (policy, seats) in calls {
        let mut seen = Observations::blank(layout, seats.len());
        for (&(place, side), buffers) in seats.iter().zip(seen.buffers().split(seats.len())) {
            crate::workers::with_engine(tables, |engine| {
                observation::write(&engine.view(bouts[place].battle(), side), buffers)
            });
        }
        let chosen = policy.act(seen).map_err(LearningError::Policy)?;
        let cause = || format!("{} gave {} actions for {} observations", policy.name(), chosen.len(), seats.len());
        ensure(chosen.len() == seats.len(), "policy", cause)?;
        seats.into_iter().zip(chosen).for_each(|((place, side), action)| actions[place][side] = action);
    }
    Ok(actions)
}

//! Numbers events, names their parties and finds their causes.

use std::collections::HashMap;

use super::play_rules::PlayRules;
use super::{Entry, Fact, Link, Party, Role, unit_name};
use crate::matches::TimedCommand;
use crate::{Actor, Battle, Cause, Event, Id, Observer, Phase, Tables, Ticks, What};

/// The observer that makes [`Entry`]s.
///
/// Besides the entries that wait to be drained, it keeps for each play, unit, shot and area only a name and the latest
/// event of each kind that can be a cause. It never forgets those, since a reaction may come minutes after a death.
pub struct Tracer<'a> {
    tables: &'a Tables,
    entries: Vec<Entry<'a>>,
    told: u64,
    rules: PlayRules,
    command_delay: Ticks,
    names: HashMap<Id, Names<'a>>,
    latest: HashMap<Cause, Link<'a>>,
    /// The latest status by its carrier and its giver. A unit may carry several, and each pulse is of one.
    statuses: HashMap<(Id, Id), Link<'a>>,
}

#[derive(Clone, Copy)]
struct Names<'a> {
    role: Role,
    own: &'a str,
    card: &'a str,
    tower_troop: Option<&'a str>,
}

impl<'a> Tracer<'a> {
    /// A tracer of a battle from its present frame. Its first entries tell of the units that stand there, as spawned.
    pub fn new(tables: &'a Tables, battle: &Battle) -> Self {
        let (names, latest, statuses, rules) = Default::default();
        let command_delay = battle.command_delay();
        let mut tracer = Self { tables, entries: Vec::new(), told: 0, rules, command_delay, names, latest, statuses };
        for unit in battle.units() {
            let (own, card) = (unit_name(unit, tables), unit.card_name(tables));
            let is_manned = unit.is_tower() && unit.kind() == battle.tower_troop(unit.side());
            let tower_troop = is_manned.then(|| &tables[tables[unit.kind()].name]);
            tracer.names.insert(unit.id(), Names { role: Role::Unit, own, card, tower_troop });
            let fact = Fact::Spawned { at: unit.position().tiles(), hp: unit.hp().0, shield: unit.shield().0 };
            let (target, tick) = (Some(tracer.party(unit.actor())), battle.tick().0);
            let link = Link { seq: tracer.told, tick, fact: fact.clone(), subject: target };
            tracer.latest.insert(Cause::Spawned(unit.id()), link);
            let (seq, phase) = (tracer.told, Phase::Spawns);
            tracer.push(Entry {
                seq,
                tick,
                phase,
                fact,
                source: None,
                target,
                cause: None,
                routine: false,
                rule: None,
            });
        }
        tracer
    }

    /// Names the rule that made each play, from a [playback's](crate::formats::Playback::rules).
    pub fn with_rules(self, commands: &[TimedCommand]) -> Self {
        Self { rules: PlayRules::of(commands), ..self }
    }

    /// Takes the entries made since the last call, in order.
    pub fn drain(&mut self) -> impl Iterator<Item = Entry<'a>> {
        self.entries.drain(..)
    }

    fn push(&mut self, entry: Entry<'a>) {
        self.entries.push(entry);
        self.told += 1;
    }

    fn card_of(&self, actor: Actor) -> Option<&'a str> {
        actor.card().map(|card| &self.tables[self.tables[card].name])
    }

    fn party(&self, actor: Actor) -> Party<'a> {
        // Only a shot or an area from before the tracer began has no names.
        let Names { role, own, card, tower_troop } = self.names.get(&actor.id()).copied().unwrap_or_else(|| {
            let card = self.card_of(actor).unwrap_or("tower");
            Names { role: Role::Shot, own: card, card, tower_troop: None }
        });
        let (side, form, level, copy) = (actor.side(), actor.form(), actor.level(), actor.is_copy());
        Party { id: actor.id().0, side, role, name: own, card, form, tower_troop, level, copy }
    }

    /// Learns the names of what an event creates.
    fn christen(&mut self, event: &Event) {
        let tables = self.tables;
        let (actor, role, name) = match event.what {
            What::Played { .. } => (event.source, Role::Play, None),
            What::Spawned { kind, .. } => (event.target, Role::Unit, Some(tables[kind].name)),
            What::Launched { kind, .. } => (event.target, Role::Shot, Some(tables[kind].name)),
            What::Appeared { kind, .. } => (event.target, Role::Area, Some(tables[kind].name)),
            _ => return,
        };
        let Some(actor) = actor else { return };
        let maker = event.source.map(|maker| self.party(maker));
        let card = self.card_of(actor).or(maker.map(|maker| maker.card)).unwrap_or_default();
        let tower_troop = maker.and_then(|maker| maker.tower_troop).filter(|_| actor.card().is_none());
        self.names.insert(actor.id(), Names { role, own: name.map_or(card, |name| &tables[name]), card, tower_troop });
    }

    /// The latest status that the event's source has given its target.
    fn status_between(&self, event: &Event) -> Option<&Link<'a>> {
        self.statuses.get(&(event.target?.id(), event.source?.id()))
    }

    fn cause(&self, event: &Event) -> Option<&Link<'a>> {
        let cause = event.cause?;
        let is_pulse = event.target.is_some_and(|carrier| cause == Cause::Afflicted(carrier.id()));
        self.status_between(event).filter(|_| is_pulse).or_else(|| self.latest.get(&cause))
    }

    fn is_routine(&self, event: &Event, fact: &Fact, source: Option<Party>) -> bool {
        match *fact {
            Fact::Moved { .. } => true,
            // The last of a decay is not routine: it is the cause of a death.
            Fact::Damaged { left, .. } => {
                left > 0 && event.target.is_some_and(|unit| event.cause == Some(Cause::Spawned(unit.id())))
            }
            Fact::Afflicted { status, .. } if source.is_some_and(|giver| giver.role == Role::Area) => {
                let lasts = |until: Option<i16>| until.is_none_or(|until| until >= event.tick.0);
                self.status_between(event).is_some_and(
                    |last| matches!(last.fact, Fact::Afflicted { status: same, until } if same == status && lasts(until)),
                )
            }
            // A unit may give itself the status that it has just been created with.
            Fact::Afflicted { .. } => {
                self.status_between(event).is_some_and(|last| last.tick == event.tick.0 && last.fact == *fact)
            }
            _ => false,
        }
    }

    fn remember(&mut self, event: &Event, entry: &Entry<'a>) {
        if let (Fact::Transformed { into }, Some(unit)) = (&entry.fact, event.target) {
            self.names.entry(unit.id()).and_modify(|names| names.own = into);
        }
        let Some(name) = event.as_cause() else { return };
        let befell_source = matches!(
            name,
            Cause::Played(_) | Cause::Pressed(_) | Cause::Began(_) | Cause::Attacked(_) | Cause::Arrived(_)
        );
        let subject = if befell_source { entry.source } else { entry.target };
        let link = Link { seq: entry.seq, tick: entry.tick, fact: entry.fact.clone(), subject };
        if let (Cause::Afflicted(carrier), Some(giver)) = (name, event.source) {
            self.statuses.insert((carrier, giver.id()), link.clone());
        }
        self.latest.insert(name, link);
    }
}

impl Observer for Tracer<'_> {
    fn observe(&mut self, event: &Event) {
        self.christen(event);
        let (fact, source) = (Fact::of(event, self.tables), event.source.map(|actor| self.party(actor)));
        let entry = Entry {
            seq: self.told,
            tick: event.tick.0,
            phase: event.phase,
            routine: self.is_routine(event, &fact, source),
            fact,
            source,
            target: event.target.map(|actor| self.party(actor)),
            cause: self.cause(event).cloned(),
            rule: self.rules.of_event(event, self.command_delay, self.tables).map(str::to_owned),
        };
        self.remember(event, &entry);
        self.push(entry);
    }
}

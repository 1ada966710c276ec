//! What every kind of machine can do with its unit.

use threecrown_cardgen::rows::{Rate, Traits, Trigger};
use threecrown_cardgen::{Cell, Ms, Mt, Point, Ticks};

use super::state::State;
use crate::reactions::{self, Occasion};
use crate::state::{Heading, Machine, Slot, Spot, UnitSet, Units};
use crate::world::World;
use crate::{Feat, What, ledger, movement, space, status};

/// The longest single step of a dash. A faster one takes several a tick.
const LONGEST_STEP: Mt = Mt(250);

/// A machine that is being updated. Its state is a copy, which [`operate`] writes back.
pub struct Running<'w, 'a, S: State> {
    pub world: &'w mut World<'a>,
    pub slot: Slot,
    pub row: S::Row,
    pub now: Ticks,
    pub state: S,
    pub other: Slot,
    unharmed_until: Ticks,
}

/// Works on a unit's machine, if it has one of the kind that the work is for.
#[inline]
pub fn operate<S: State>(world: &mut World, slot: Slot, work: impl FnOnce(&mut Running<S>)) {
    let Some(machine) = world.battle.units.machines.get(slot) else { return };
    let Some(state) = machine.state() else { return };
    let Some(row) = S::row(world.tables[world.row(slot).machine].figures()) else { return };
    let (now, Machine { other, unharmed_until, .. }) = (world.battle.now, machine);
    let mut running = Running { world, slot, row, now, state, other, unharmed_until };
    work(&mut running);
    // What it did may have turned its unit into one with another machine.
    if let Some(machine) = running.world.battle.units.machines.get_mut(slot).filter(|machine| machine.is(S::KIND)) {
        *machine =
            Machine { other: running.other, unharmed_until: running.unharmed_until, ..machine.with(&running.state) };
    }
}

impl<S: State> Running<'_, '_, S> {
    pub fn units(&mut self) -> &mut Units {
        &mut self.world.battle.units
    }

    pub fn board(&self) -> &Units {
        &self.world.battle.units
    }

    pub fn position(&self) -> Point {
        self.board().position(self.slot)
    }

    /// Whether nothing else, such as a stun or a knockback, controls the unit.
    pub fn is_free(&self) -> bool {
        let units = self.board();
        !(units.hindered() | units.sets.deploying).has(self.slot)
    }

    /// The target of a unit that is free, and not attacking it.
    pub fn quarry(&self) -> Option<Slot> {
        self.board().target(self.slot).filter(|_| self.is_free() && !self.board().sets.attacking.has(self.slot))
    }

    /// A tick, at the unit's hit speed.
    pub fn pace(&self) -> Ms {
        Ms(status::paced(self.world, self.slot, Rate::Attacking, Ms::TICK.0.into()) as i16)
    }

    /// Whether the unit's centre is within reach of a troop's circle, or of a building's square.
    pub fn is_near_edge(&self, other: Slot, reach: Mt) -> bool {
        let (units, position) = (self.board(), self.position());
        let (centre, radius) = (units.position(other), units.radius(other));
        if units.sets.buildings.has(other) {
            let half = Point::new(radius.0, radius.0);
            position.within(position.confined(centre - half, centre + half), reach)
        } else {
            position.within(centre, reach + radius)
        }
    }

    /// Whether the unit may pick a target.
    pub fn can_look(&self) -> bool {
        let sets = &self.board().sets;
        !(sets.deploying | sets.by_status.stunned | sets.waiting).has(self.slot)
    }

    pub fn targets_other(&self) -> bool {
        self.board().target(self.slot) == Some(self.other)
    }

    /// Has the unit take a target that is beyond its range.
    pub fn aim_at(&mut self, target: Slot) {
        self.other = target;
        self.turn_to(Some(target));
        self.world.announce(self.slot, Feat::Aim, Some(target));
    }

    /// Has the unit drop its target and its swing.
    pub fn let_go(&mut self) {
        self.world.drop_target(self.slot);
        self.world.battle.units.break_off(self.slot);
    }

    /// Gives the unit a target, whatever it was waiting for.
    pub fn turn_to(&mut self, target: Option<Slot>) {
        let slot = self.slot;
        if !self.board().sets.deploying.has(slot) && self.board().target(slot) != target {
            self.units().weapon[slot].wait = 0;
            self.units().sets.waiting.remove(slot);
            self.units().parting_shots.take(slot);
            self.units().set_target(slot, target);
            let units = &self.world.battle.units;
            self.world.log.tell(What::Targeted, units.actor(slot), target.map(|target| units.actor(target)), None);
        }
    }

    /// Takes over the unit's attack and moves.
    pub fn take_over(&mut self) {
        let slot = self.slot;
        self.units().sets.driven.insert(slot);
    }

    /// Takes over the unit, turns off its collisions and drops its route.
    pub fn take_flight(&mut self) {
        let (slot, other) = (self.slot, self.other.get());
        self.take_over();
        self.units().sets.dashing.insert(slot);
        self.units().drop_route(slot);
        self.units().break_off(slot);
        self.world.announce(slot, Feat::Dash, other);
    }

    pub fn shelter_until(&mut self, last: Ticks) {
        let slot = self.slot;
        self.unharmed_until = last;
        self.units().sets.unharmed.insert(slot);
    }

    /// Gives the unit back, on land.
    pub fn release(&mut self) {
        let slot = self.slot;
        if self.board().sets.dashing.has(slot) {
            self.go_ashore();
        }
        self.other = Slot::NONE;
        self.units().sets.driven.remove(slot);
        self.units().sets.dashing.remove(slot);
    }

    pub fn go_ashore(&mut self) {
        let (slot, from) = (self.slot, self.world.scratch.nearby.start(self.slot));
        let land = space::ashore(self.world.water, self.position(), |offset| offset.x);
        if land != self.position() && !self.world.row(slot).is(Traits::FLYING) {
            self.units().facing[slot] = Heading::of(land - from);
            self.world.relocate(slot, land);
        }
    }

    /// Leaves the unit's weapon as a hit would, so that its next takes a whole period.
    pub fn unload(&mut self) {
        let (slot, load) = (self.slot, self.world.row(self.slot).attack.load);
        self.units().break_off(slot);
        self.units().load[slot] = load;
    }

    /// Sets off the unit's `ability` reactions.
    pub fn act(&mut self) {
        self.act_toward(self.position());
    }

    /// The same, with an onward course that leads to a point.
    pub fn act_toward(&mut self, point: Point) {
        let (other, own) = (self.other.get(), Occasion::of(self.world.battle, self.slot));
        let direction = if point == own.at { own.direction } else { point - own.at };
        self.world.announce(self.slot, Feat::Act, other);
        reactions::fire_unit(self.world, Trigger::Ability, &Occasion { direction, ..own.with(other) });
    }

    /// The centre of the cell that holds the point `gap` short of a unit, or this unit if it is nearer.
    pub fn short_of(&self, other: Slot, gap: Mt) -> Spot {
        let (centre, own) = (self.board().position(other), self.position());
        let point = if own.within(centre, gap) { own } else { centre + (own - centre).scaled(gap) };
        Cell::of(space::confine(point)).centre().into()
    }

    /// Spends a tick's speed on steps toward a goal, until `stops` says so. Returns whether it did.
    pub fn dash(&mut self, goal: Spot, speed: Mt, stops: impl Fn(&Self) -> bool) -> bool {
        let (slot, goal, mut left) = (self.slot, goal.point(), speed);
        while left > Mt::ZERO {
            let from = self.position();
            if from != goal {
                self.units().facing[slot] = Heading::of(goal - from);
            }
            self.world.relocate(slot, space::confine(from + movement::stride(from, goal, left)));
            left -= LONGEST_STEP;
            if stops(self) {
                return true;
            }
        }
        false
    }

    /// The enemies on the ground that it could go for.
    pub fn quarries(&self) -> UnitSet {
        let units = self.board();
        (units.exposed() & units.sets.side[!units.side(self.slot)]) - (units.aloft() | units.travels.owners())
    }

    /// The units that it has not gone for yet.
    pub fn untaken(&self) -> UnitSet {
        self.board().alive() - ledger::taken(self.world.battle, self.board().actor(self.slot).id)
    }

    /// The nearest of its possible targets `among` these whose centre is within reach.
    pub fn nearest_enemy(&self, among: UnitSet, reach: Mt) -> Option<Slot> {
        let units = self.board();
        let is_near = |&enemy: &Slot| units.position(enemy).within(self.position(), reach);
        let near = (self.quarries() & among).into_iter().filter(is_near);
        near.min_by_key(|&enemy| units.distance_squared(self.slot, enemy))
    }

    /// Whether the other unit is in the range of the attack, widened by `extra`.
    pub fn reaches_other(&self, extra: Mt) -> bool {
        let range = self.world.row(self.slot).attack.range + extra;
        self.other.get().is_some_and(|other| self.board().within(self.slot, other, range))
    }

    /// Steps truncate, so the goal itself may never be reached.
    pub fn is_at(&self, goal: Spot) -> bool {
        self.position().within(goal.point(), Mt(2))
    }
}

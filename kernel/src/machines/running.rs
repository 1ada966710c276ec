//! What every kind of machine can do with its unit.

use threecrown_cardgen::rows::{Traits, Trigger};
use threecrown_cardgen::{Cell, Mt, Point, Ticks};

use super::state::State;
use crate::reactions::{self, Occasion};
use crate::state::{Heading, Machine, Slot, Spot, UnitSet, Units};
use crate::world::World;
use crate::{Feat, What, ledger, movement, space};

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
            self.units().gait[slot].facing = Heading::of(land - from);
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
        let other = self.other.get();
        self.world.announce(self.slot, Feat::Act, other);
        reactions::fire_unit(self.world, Trigger::Ability, &Occasion::of(self.world.battle, self.slot).with(other));
    }

    /// The centre of the cell that holds the point `gap` short of a unit.
    pub fn short_of(&self, other: Slot, gap: Mt) -> Spot {
        let centre = self.board().position(other);
        Cell::of(space::confine(centre + (self.position() - centre).scaled(gap))).centre().into()
    }

    /// Spends a tick's speed on steps toward a goal, until `stops` says so. Returns whether it did.
    pub fn dash(&mut self, goal: Spot, speed: Mt, stops: impl Fn(&Self) -> bool) -> bool {
        let (slot, goal, mut left) = (self.slot, goal.point(), speed);
        while left > Mt::ZERO {
            let from = self.position();
            if from != goal {
                self.units().gait[slot].facing = Heading::of(goal - from);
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

    pub fn has_reached_other(&self) -> bool {
        let range = self.world.row(self.slot).attack.range;
        self.other.get().is_some_and(|other| self.board().within(self.slot, other, range))
    }

    /// Steps truncate, so the goal itself may never be reached.
    pub fn is_at(&self, goal: Spot) -> bool {
        self.position().within(goal.point(), Mt(2))
    }
}

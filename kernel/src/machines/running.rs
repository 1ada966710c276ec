//! What every kind of machine can do with its unit.

use threecrown_cardgen::rows::{Traits, Trigger};
use threecrown_cardgen::{Cell, Mt, Point, Ticks};

use super::{AT_REST, Running};
use crate::reactions::{self, Occasion};
use crate::state::{Heading, Slot, UnitSet, Units};
use crate::{Feat, What, ledger, movement, space};

/// The longest single step of a dash. A faster one takes several a tick.
const LONGEST_STEP: Mt = Mt(250);

impl Running<'_, '_> {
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

    pub fn enter(&mut self, stage: u8, until: Ticks) {
        (self.state.stage, self.state.until) = (stage, until);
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
        let (slot, other) = (self.slot, self.state.other.get());
        self.take_over();
        self.units().sets.dashing.insert(slot);
        self.units().drop_route(slot);
        self.units().break_off(slot);
        self.world.announce(slot, Feat::Dash, other);
    }

    pub fn shelter_until(&mut self, last: Ticks) {
        let slot = self.slot;
        self.state.unharmed_until = last;
        self.units().sets.unharmed.insert(slot);
    }

    /// Gives the unit back, on land.
    pub fn release(&mut self) {
        let slot = self.slot;
        if self.board().sets.dashing.has(slot) {
            self.go_ashore();
        }
        self.state.stage = AT_REST;
        self.state.other = Slot::NONE;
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
        let other = self.state.other.get();
        self.world.announce(self.slot, Feat::Act, other);
        reactions::fire_unit(self.world, Trigger::Ability, &Occasion::of(self.world.battle, self.slot).with(other));
    }

    /// Aims at the centre of the cell that holds the point `gap` short of the other unit.
    pub fn aim_short_of(&mut self, other: Slot, gap: Mt) {
        let centre = self.board().position(other);
        self.state.goal = Cell::of(space::confine(centre + (self.position() - centre).scaled(gap))).centre().into();
    }

    /// Spends a tick's speed on steps toward the goal, until `stops` says so. Returns whether it did.
    pub fn dash_until(&mut self, stops: impl Fn(&Self) -> bool) -> bool {
        let (slot, goal, mut left) = (self.slot, self.state.goal.point(), self.row.speed);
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

    /// The nearest of its possible targets `among` these whose centre is within the machine's reach.
    pub fn nearest_enemy(&self, among: UnitSet) -> Option<Slot> {
        let units = self.board();
        let is_near = |&enemy: &Slot| units.position(enemy).within(self.position(), self.row.far);
        let near = (self.quarries() & among).into_iter().filter(is_near);
        near.min_by_key(|&enemy| units.distance_squared(self.slot, enemy))
    }

    pub fn has_reached_other(&self) -> bool {
        let range = self.world.row(self.slot).attack.range;
        self.state.other.get().is_some_and(|other| self.board().within(self.slot, other, range))
    }

    /// Steps truncate, so the goal itself may never be reached.
    pub fn is_at_goal(&self) -> bool {
        self.position().within(self.state.goal.point(), Mt(2))
    }
}

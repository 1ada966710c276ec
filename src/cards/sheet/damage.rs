//! Damage at a level.

use std::fmt;

use serde::Serialize;

use crate::cards::walk::{Effect, Visitor, walk};
use crate::rows::{Basis, Impact, ProjectileRow, Reaction, Scale, StatusRow, UnitRow};
use crate::{Hp, ProjectileKind, ReactionId, Span, Tables};

/// The damage of one hit or pulse.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Damage {
    pub damage: i16,
    pub tower_damage: i16,
}

/// The tables, read at a level.
#[derive(Clone, Copy)]
pub struct Figures<'a> {
    pub tables: &'a Tables,
    pub level: u8,
}

impl Figures<'_> {
    pub fn scaled(self, amount: Hp, scale: Scale) -> Hp {
        amount.percent(self.tables.rules().percent(scale, self.level))
    }

    pub fn of_hit(self, impact: &Impact, scale: Scale) -> Option<Damage> {
        let impact = impact.scaled(self.tables.rules().percent(scale, self.level));
        (impact.basis == Basis::Level && impact.damage > Hp::ZERO).then(|| Damage::of(&impact))
    }

    /// Below zero, it heals.
    pub fn of_pulse(self, status: &StatusRow) -> Damage {
        Damage::of(&status.pulse_impact(self.tables.rules().percent(Scale::Card, self.level)))
    }

    pub fn of_attack(self, unit: &UnitRow) -> Option<Damage> {
        match unit.attack.projectile.get() {
            Some(shot) => self.of_shot(shot, unit.damage_scale),
            None => self.of_hit_or_its_status(&unit.attack.impact, unit.damage_scale),
        }
    }

    /// The first damage that some reactions lead to, other than through units.
    pub fn first_of(self, reactions: Span<ReactionId>) -> Option<Damage> {
        let mut first = FirstDamage { figures: self, found: None };
        walk(self.tables, &self.tables[reactions], (), &mut first);
        first.found
    }

    fn of_shot(self, kind: ProjectileKind, scale: Scale) -> Option<Damage> {
        self.of_hit_or_its_status(&self.tables[kind].impact, scale)
            .or_else(|| self.first_of(self.tables[kind].reactions))
    }

    fn of_hit_or_its_status(self, impact: &Impact, scale: Scale) -> Option<Damage> {
        let pulse = impact.status.get().map(|status| self.of_pulse(&self.tables[status]));
        self.of_hit(impact, scale).or(pulse.filter(|pulse| pulse.damage > 0))
    }
}

struct FirstDamage<'a> {
    figures: Figures<'a>,
    found: Option<Damage>,
}

impl FirstDamage<'_> {
    fn consider(&mut self, impact: &Impact) {
        self.found = self.found.or_else(|| self.figures.of_hit_or_its_status(impact, Scale::Card));
    }
}

impl Visitor for FirstDamage<'_> {
    type Path = ();

    fn reaction(&mut self, _: &Reaction, (): ()) -> Option<()> {
        self.found.is_none().then_some(())
    }

    fn effect(&mut self, effect: Effect, _: &Reaction, (): ()) {
        if let Effect::Hit(impact) = effect {
            self.consider(impact);
        }
    }

    fn shot(&mut self, shot: &ProjectileRow, (): ()) {
        self.consider(&shot.impact);
    }
}

impl Damage {
    fn of(impact: &Impact) -> Self {
        Self { damage: impact.damage.0, tower_damage: impact.on_tower().0 }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} damage", self.damage)?;
        if self.tower_damage == self.damage { Ok(()) } else { write!(f, " ({} to crown towers)", self.tower_damage) }
    }
}

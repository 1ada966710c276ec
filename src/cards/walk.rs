//! What a card leads to: its reactions launch shots, leave areas and make units, which have reactions of their own.
//!
//! [`Effect::of`] is the one place that knows which actions lead on. [`walk`] follows the shots and areas that some
//! reactions set off, and [`parts`] lists every record that a card can bring into play.

use crate::rows::{Deed, Impact, Launch, ProjectileRow, Reaction, Scale, Spawn, Traits};
use crate::{AreaKind, CardId, ProjectileKind, ReactionId, Span, StatusKind, Tables, UnitKind};

/// An action that names another record, or that bears on what a card is worth.
#[derive(Clone, Copy)]
pub enum Effect<'a> {
    Hit(&'a Impact),
    Launch(&'a Launch),
    Area(AreaKind),
    Spawn(&'a Spawn),
    Become(UnitKind),
    Afflict(StatusKind),
    Pull,
    /// Below zero, the enemy gets it.
    Elixir {
        thousandths: i16,
    },
}

impl<'a> Effect<'a> {
    /// The effects of a reaction's own actions, in order.
    pub fn of(tables: &'a Tables, reaction: &Reaction) -> impl Iterator<Item = Self> + use<'a> {
        tables[reaction.actions].iter().filter_map(|action| match action.deed() {
            Deed::Hit(impact) => Some(Self::Hit(&tables[impact])),
            Deed::Launch(launch) => Some(Self::Launch(&tables[launch])),
            Deed::Area(area) => Some(Self::Area(area)),
            Deed::Spawn(spawn) => Some(Self::Spawn(&tables[spawn])),
            Deed::Become(unit) => Some(Self::Become(unit)),
            Deed::Afflict { status, .. } => Some(Self::Afflict(status)),
            Deed::Pull { .. } => Some(Self::Pull),
            Deed::Elixir { thousandths } => Some(Self::Elixir { thousandths }),
            Deed::Copy(_)
            | Deed::Lift(_)
            | Deed::Count { .. }
            | Deed::ClearCount
            | Deed::Warp { .. }
            | Deed::Tunnel { .. }
            | Deed::StartMachine
            | Deed::Reel
            | Deed::CancelHit
            | Deed::ResetAttack
            | Deed::DropTarget
            | Deed::Vanish
            | Deed::Throw { .. }
            | Deed::Haul { .. }
            | Deed::Turn
            | Deed::Heal { .. }
            | Deed::HealMissing { .. }
            | Deed::Renew
            | Deed::Shield(_)
            | Deed::LevelUp(_)
            | Deed::LevelDown(_)
            | Deed::Hasten(_)
            | Deed::Hop(_)
            | Deed::Prime
            | Deed::DropRoute
            | Deed::ShakeOff
            | Deed::RoundTower(_)
            | Deed::Redeploy(_)
            | Deed::Dismiss => None,
        })
    }
}

/// Is told what a [`walk`] meets.
pub trait Visitor {
    /// What is handed down from a reaction to all that it sets off, such as the delay so far.
    type Path: Copy;

    /// Meets a reaction. It gives the path for the reaction's effects, or `None` to skip them.
    fn reaction(&mut self, reaction: &Reaction, path: Self::Path) -> Option<Self::Path>;

    /// Meets one of a reaction's effects, before the shot or area that it sets off.
    fn effect(&mut self, effect: Effect, reaction: &Reaction, path: Self::Path);

    /// Meets a shot, before its reactions.
    fn shot(&mut self, shot: &ProjectileRow, path: Self::Path);
}

/// Visits some reactions, and depth first those of the shots and areas that they set off. It does not go into units.
///
/// It always ends, since card data in which a record leads back to itself is refused.
pub fn walk<'a, V: Visitor>(
    tables: &Tables,
    reactions: impl IntoIterator<Item = &'a Reaction>,
    path: V::Path,
    visitor: &mut V,
) {
    for reaction in reactions {
        let Some(path) = visitor.reaction(reaction, path) else { continue };
        for effect in Effect::of(tables, reaction) {
            visitor.effect(effect, reaction, path);
            match effect {
                Effect::Launch(launch) => {
                    let shot = &tables[launch.projectile];
                    visitor.shot(shot, path);
                    walk(tables, &tables[shot.reactions], path, visitor);
                }
                Effect::Area(area) => walk(tables, &tables[tables[area].reactions], path, visitor),
                Effect::Hit(_)
                | Effect::Spawn(_)
                | Effect::Become(_)
                | Effect::Afflict(_)
                | Effect::Pull
                | Effect::Elixir { .. } => {}
            }
        }
    }
}

/// A record that a card can bring into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Unit(UnitKind),
    /// With the scale on which its damage grows with level.
    Shot(ProjectileKind, Scale),
    Area(AreaKind),
    Status(StatusKind),
}

/// The units that a card puts down: each run of one kind, with its length. A digger counts as what it surfaces as.
pub fn squads(tables: &Tables, card: CardId) -> impl Iterator<Item = (UnitKind, usize)> {
    let runs = tables[tables[card].members].chunk_by(|a, b| a.unit == b.unit);
    runs.map(|run| (tables[run[0].unit].surfaces_as.get().unwrap_or(run[0].unit), run.len()))
}

/// Every record that a card can lead to besides its [`squads`], each once, breadth first.
pub fn parts(tables: &Tables, card: CardId) -> Vec<Part> {
    let played: Vec<_> = squads(tables, card).map(|(kind, _)| Part::Unit(kind)).collect();
    let mut found = Parts { tables, list: Vec::new() };
    let fallback = tables[card].fallback.get().and_then(|variant| tables[tables[variant].members].first());
    found.add(fallback.map(|member| Part::Unit(member.unit)));
    found.add_reactions(tables[card].reactions);
    for &part in &played {
        found.add_parts_of(part);
    }
    let mut next = 0;
    while let Some(&part) = found.list.get(next) {
        found.add_parts_of(part);
        next += 1;
    }
    found.list.retain(|part| !played.contains(part));
    found.list
}

/// The kinds of unit that a card can lead to, those that it puts down first.
pub fn unit_kinds(tables: &Tables, card: CardId) -> Vec<UnitKind> {
    let others = parts(tables, card).into_iter().filter_map(|part| match part {
        Part::Unit(kind) => Some(kind),
        Part::Shot(..) | Part::Area(_) | Part::Status(_) => None,
    });
    squads(tables, card).map(|(kind, _)| kind).chain(others).collect()
}

/// The parts that have been found so far.
struct Parts<'a> {
    tables: &'a Tables,
    list: Vec<Part>,
}

impl Parts<'_> {
    fn add(&mut self, part: Option<Part>) {
        self.list.extend(part.filter(|part| !self.list.contains(part)));
    }

    fn add_status(&mut self, status: StatusKind) {
        self.add(status.get().map(Part::Status));
    }

    fn add_shot(&mut self, shot: ProjectileKind, scale: Scale) {
        self.add(shot.get().map(|shot| Part::Shot(shot, scale)));
    }

    /// Adds the records that a part names itself.
    fn add_parts_of(&mut self, part: Part) {
        let tables = self.tables;
        let reactions = match part {
            Part::Unit(kind) => {
                let (unit, attack) = (&tables[kind], &tables[kind].attack);
                if unit.is(Traits::ARMED) {
                    self.add_shot(attack.projectile, unit.damage_scale);
                    self.add_status(attack.impact.status);
                    for stroke in &tables[attack.strokes] {
                        self.add_shot(stroke.projectile, unit.damage_scale);
                        self.add_status(stroke.impact.status);
                    }
                }
                self.add_status(unit.innate_status);
                if unit.button.uses > 0 {
                    self.add_status(unit.button.cast);
                }
                tables[unit.seats].iter().for_each(|seat| self.add(Some(Part::Unit(seat.unit))));
                unit.reactions
            }
            Part::Shot(kind, scale) => {
                self.add_status(tables[kind].impact.status);
                self.add_status(tables[kind].close_impact.status);
                self.add_shot(tables[kind].chain_then, scale);
                tables[kind].reactions
            }
            Part::Area(kind) => tables[kind].reactions,
            Part::Status(kind) => tables[kind].reactions,
        };
        self.add_reactions(reactions);
    }

    fn add_reactions(&mut self, reactions: Span<ReactionId>) {
        let tables = self.tables;
        for effect in tables[reactions].iter().flat_map(|reaction| Effect::of(tables, reaction)) {
            self.add(match effect {
                Effect::Hit(impact) => impact.status.get().map(Part::Status),
                Effect::Launch(launch) => Some(Part::Shot(launch.projectile, Scale::Card)),
                Effect::Area(area) => Some(Part::Area(area)),
                Effect::Spawn(spawn) => Some(Part::Unit(spawn.unit)),
                Effect::Become(unit) => Some(Part::Unit(unit)),
                Effect::Afflict(status) => Some(Part::Status(status)),
                Effect::Pull | Effect::Elixir { .. } => None,
            });
        }
    }
}

impl Part {
    /// Its name in the card data.
    pub fn name(self, tables: &Tables) -> &str {
        &tables[match self {
            Self::Unit(kind) => tables[kind].name,
            Self::Shot(kind, _) => tables[kind].name,
            Self::Area(kind) => tables[kind].name,
            Self::Status(kind) => tables[kind].name,
        }]
    }
}

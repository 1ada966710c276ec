//! What a card, a unit or a spell is and does, as the figures that the network knows it by.

use threecrown_network::FIGURES;

use super::{Filler, flag};
use crate::cards::walk::{Effect, Visitor, walk};
use crate::rows::{CardFlags, Deed, Form, Impact, ProjectileRow, Reaction, StatusFlags, Territory, Trigger};
use crate::tactics::{Almanac, Effects, seconds, tiles};
use crate::{AreaKind, CardId, Mt, ProjectileKind, StatusKind, Tables, UnitKind};

/// An overlay's figures may be far beyond any that the network was trained on.
const LARGEST: f32 = 3.0;
/// The first bits of [`Traits`](crate::rows::Traits), which are those that a player would notice.
const TRAITS: usize = 20;
const MACHINES: usize = 12;
const ROLES: usize = 11;

/// What an entry stands for.
#[derive(Clone, Copy)]
pub enum Subject {
    Unit(UnitKind),
    Area(AreaKind),
    Shot(ProjectileKind),
    /// A card or a form of one.
    Card(CardId),
    /// The button of this kind of unit.
    Button(UnitKind),
    ShortWait,
    LongWait,
}

/// When some reactions go off.
#[derive(Clone, Copy, PartialEq)]
enum Occasion {
    Arrival,
    Life,
    Death,
    Press,
}

impl Occasion {
    const ALL: [Self; 4] = [Self::Arrival, Self::Life, Self::Death, Self::Press];

    fn of(trigger: Trigger) -> Self {
        match trigger {
            Trigger::Played | Trigger::Arrived | Trigger::Age | Trigger::Created => Self::Arrival,
            Trigger::Died => Self::Death,
            Trigger::Pressed => Self::Press,
            _ => Self::Life,
        }
    }
}

impl Subject {
    pub fn figures(self, tables: &Tables, almanac: &Almanac) -> [f32; FIGURES] {
        let mut figures = [0.0; FIGURES];
        let mut filler = Filler(&mut figures);
        let (sort, body, own_reactions) = match self {
            Self::Unit(kind) => (0, Some((kind, 1.0)), &[][..]),
            Self::Area(kind) => (1, None, &tables[tables[kind].reactions]),
            Self::Shot(kind) => (2, None, &tables[tables[kind].reactions]),
            Self::Card(card) => (3, almanac[card].units.first().copied(), &tables[tables[card].reactions]),
            Self::Button(kind) => (4, Some((kind, 1.0)), &[][..]),
            Self::ShortWait => (5, None, &[][..]),
            Self::LongWait => (6, None, &[][..]),
        };
        filler.put([1.0]);
        filler.one_of(7, Some(sort));

        let row = body.map(|(kind, _)| &tables[tables[kind].surfaces_as.get().unwrap_or(kind)]);
        for occasion in Occasion::ALL {
            let of_unit = row.iter().flat_map(|row| &tables[row.reactions]);
            let own = own_reactions.iter().filter(|_| occasion == Occasion::Arrival);
            let reactions: Vec<_> = own.chain(of_unit.filter(|one| Occasion::of(one.trigger) == occasion)).collect();
            let mut sum = Summary::of(tables, &reactions);
            match (occasion, self, row) {
                (Occasion::Arrival, Self::Shot(kind), _) => sum.add_flight_of(kind),
                (Occasion::Life, _, Some(row)) => {
                    sum.add_impact(&row.attack.impact);
                    sum.add_status(row.innate_status);
                    row.attack.projectile.get().inspect(|&shot| sum.add_impact(&tables[shot].impact));
                }
                (Occasion::Press, _, Some(row)) if row.button.uses > 0 => sum.add_status(row.button.cast),
                _ => {}
            }
            sum.write(almanac, &mut filler);
        }

        if let Some(((kind, count), row)) = body.zip(row) {
            let (unit, has_button) = (&almanac[kind], row.button.uses > 0);
            filler.put(std::array::from_fn::<_, TRAITS, _>(|bit| 0.5 * flag(unit.traits.bits() >> bit & 1 != 0)));
            filler.one_of(MACHINES, row.machine.get().map(|machine| tables[machine].kind as usize));
            filler.put([unit.hp / 700.0, unit.extra_hp / 700.0, f32::from(row.shield.0) / 100.0].map(f32::sqrt));
            filler.put([unit.hit / 150.0, unit.dps() / 100.0, unit.extra_dps / 100.0, unit.crowd - 1.0].map(f32::sqrt));
            filler.put([unit.rate / 2.0, unit.reach / 5.0, unit.sight / 8.0, unit.radius, unit.speed / 2.0]);
            filler.put([unit.deploy / 3.0, seconds(row.lifetime) / 40.0, unit.worth / 4.0, (count - 1.0).sqrt() / 2.0]);
            filler.put([flag(unit.is_one_shot), flag(has_button), f32::from(row.button.elixir) / 2.0]);
        } else {
            filler.skip(TRAITS + MACHINES + 19);
        }
        if let Self::Card(card) = self {
            write_card(tables, almanac, card, &mut filler);
        }
        figures.map(|figure| if figure.is_nan() { 0.0 } else { figure.clamp(-LARGEST, LARGEST) })
    }
}

fn write_card(tables: &Tables, almanac: &Almanac, card: CardId, filler: &mut Filler) {
    let (row, profile) = (&tables[card], &almanac[card]);
    let total =
        |figure: &dyn Fn(UnitKind) -> f32| profile.units.iter().map(|&(kind, count)| figure(kind) * count).sum::<f32>();
    let (hp, dps) = (total(&|kind| almanac[kind].hp), total(&|kind| almanac[kind].dps()));
    filler.one_of(ROLES, Some(profile.role as usize));
    filler.put([f32::from(row.elixir) / 4.0, (hp / 700.0).sqrt(), (dps / 100.0).sqrt(), flag(profile.units.len() > 1)]);
    filler.put([row.form == Form::Evolution, row.form == Form::Hero, row.territory != Territory::Unguarded].map(flag));
    filler.put([flag(row.flags.contains(CardFlags::REPEATS_LAST))]);
}

/// The kinds of thing that reactions do, besides damage and spawns.
#[derive(Clone, Copy)]
enum Power {
    Pulls,
    Pushes,
    Heals,
    Protects,
    Strengthens,
    Travels,
    Carries,
    Transforms,
    Stuns,
    Slows,
    Hastens,
    Hides,
    Meddles,
}

/// What some reactions come to.
struct Summary<'a> {
    tables: &'a Tables,
    effects: Effects,
    powers: [f32; Power::Meddles as usize + 1],
    /// In tiles, of whatever reaches furthest.
    radius: f32,
}

/// The radius in which a card's play does anything at once.
pub fn radius_of_play(tables: &Tables, card: CardId) -> f32 {
    let of_members =
        tables[tables[card].members].iter().take(1).flat_map(|member| &tables[tables[member.unit].reactions]);
    let on_arrival = of_members.filter(|reaction| Occasion::of(reaction.trigger) == Occasion::Arrival);
    Summary::of(tables, &tables[tables[card].reactions].iter().chain(on_arrival).collect::<Vec<_>>()).radius
}

impl<'a> Summary<'a> {
    fn of(tables: &'a Tables, reactions: &[&Reaction]) -> Self {
        let effects = Effects::of(tables, reactions.iter().copied());
        let mut sum = Self { tables, effects, powers: Default::default(), radius: 0.0 };
        walk(tables, reactions.iter().copied(), 0, &mut sum);
        sum
    }

    fn add_flight_of(&mut self, kind: ProjectileKind) {
        self.effects = Effects::of_shot(self.tables, kind);
        self.shot(&self.tables[kind], 0);
    }

    fn note(&mut self, power: Power, holds: bool) {
        self.powers[power as usize] = self.powers[power as usize].max(flag(holds));
    }

    fn add_impact(&mut self, impact: &Impact) {
        self.note(Power::Pushes, impact.push > Mt::ZERO);
        self.add_status(impact.status);
    }

    fn add_status(&mut self, status: StatusKind) {
        let Some(row) = status.get().map(|status| &self.tables[status]) else { return };
        let has = |flags| row.flags.intersects(flags);
        self.note(Power::Stuns, has(StatusFlags::STUNS | StatusFlags::HOLDS));
        self.note(Power::Slows, row.rates.iter().any(|&rate| rate < 100));
        self.note(Power::Hastens, row.rates.iter().any(|&rate| rate > 100));
        self.note(Power::Hides, has(StatusFlags::INVISIBLE | StatusFlags::ABSENT));
        self.note(Power::Heals, row.per_second.0 < 0);
        self.note(Power::Protects, row.damage_taken_percent < 100 || has(StatusFlags::UNDYING | StatusFlags::DEFLECTS));
        self.note(Power::Strengthens, row.bonus.0 > 0);
        self.note(Power::Meddles, has(StatusFlags::TAUNTS | StatusFlags::GROUNDS) || !row.reactions.is_empty());
    }

    fn write(&self, almanac: &Almanac, filler: &mut Filler) {
        let Effects { blast, spawns, elixir, boost_radius, .. } = &self.effects;
        let count: f32 = spawns.iter().map(|(_, count)| count).sum();
        let worth: f32 = spawns.iter().map(|&(kind, count)| almanac[kind].worth * count).sum();
        filler.put([blast.damage / 200.0, blast.tower_damage / 60.0, worth / 3.0, count / 4.0].map(f32::sqrt));
        filler.put([
            self.radius / 3.0,
            blast.hold / 2.0,
            blast.roll / 8.0,
            blast.delay / 2.0,
            boost_radius / 3.0,
            *elixir,
        ]);
        filler.put([blast.hits_air, blast.most_victims.is_some(), blast.flight_speed.is_some()].map(flag));
        filler.put(self.powers);
    }
}

impl Visitor for Summary<'_> {
    /// How many reactions led here.
    type Path = u8;

    fn reaction(&mut self, reaction: &Reaction, depth: u8) -> Option<u8> {
        if depth > Effects::DEEPEST {
            return None;
        }
        self.radius = self.radius.max(tiles(reaction.victims.radius));
        for action in &self.tables[reaction.actions] {
            let power = match action.deed() {
                Deed::Pull { .. } => Power::Pulls,
                Deed::Heal { .. } | Deed::HealMissing { .. } | Deed::Renew => Power::Heals,
                Deed::Shield(_) | Deed::CancelHit => Power::Protects,
                Deed::Copy(_) | Deed::LevelUp(_) | Deed::Prime => Power::Strengthens,
                Deed::Warp { .. } | Deed::Tunnel { .. } | Deed::Hop(_) | Deed::StartMachine => Power::Travels,
                Deed::Throw { .. } | Deed::Haul { .. } | Deed::Reel | Deed::Lift(_) => Power::Carries,
                Deed::Become(_) => Power::Transforms,
                Deed::Hasten(_) => Power::Hastens,
                Deed::LevelDown(_) | Deed::ResetAttack | Deed::DropTarget => Power::Meddles,
                _ => continue,
            };
            self.note(power, true);
        }
        Some(depth + 1)
    }

    fn effect(&mut self, effect: Effect, _: &Reaction, _: u8) {
        match effect {
            Effect::Hit(impact) => self.add_impact(impact),
            Effect::Afflict(status) => self.add_status(status),
            Effect::Launch(_)
            | Effect::Area(_)
            | Effect::Spawn(_)
            | Effect::Become(_)
            | Effect::Pull
            | Effect::Elixir { .. } => {}
        }
    }

    fn shot(&mut self, shot: &ProjectileRow, _: u8) {
        self.radius = self.radius.max(tiles(shot.victims.radius));
        self.add_impact(&shot.impact);
    }
}

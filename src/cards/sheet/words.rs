//! What records do, in words: what a player would notice, and none of the fine points.

use super::damage::Figures;
use super::phrases::{TARGET, effects_of, machine, tiles, trigger, whom};
use crate::cards::walk::Part;
use crate::rows::{
    AreaRow, Basis, CardFlags, CardRow, Condition, Course, Deed, Flight, Form, Impact, ProjectileRow, Reaction, Scale,
    SpawnFlags, StatusRow, Traits, Trigger, UnitRow,
};
use crate::{Hp, Ms, Mt, ProjectileKind, ReactionId, Span, StatusKind, Tables, Ticks};

/// Describes records at a level. One that a description names is described on its own.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    tables: &'a Tables,
    figures: Figures<'a>,
}

/// The lines that apply.
fn lines<const N: usize>(lines: [Option<String>; N]) -> Vec<String> {
    lines.into_iter().flatten().collect()
}

impl<'a> Words<'a> {
    pub fn new(figures: Figures<'a>) -> Self {
        Self { tables: figures.tables, figures }
    }

    fn name(self, part: Part) -> &'a str {
        part.name(self.tables)
    }

    pub fn card(self, card: &CardRow) -> Vec<String> {
        let (tables, CardRow { elixir, extra_levels, .. }) = (self.tables, card);
        let mut lines = lines([
            card.flags.contains(CardFlags::REPEATS_LAST).then(|| {
                let form = if card.form == Form::Evolution { " evolved if it can be," } else { "" };
                format!(
                    "plays its side's last card again,{form} at level +{extra_levels}, for that card's elixir +{elixir}"
                )
            }),
            card.flags.contains(CardFlags::DEALT_LATE).then(|| "is never in the opening hand".to_owned()),
            tables[card.members]
                .iter()
                .any(|member| tables[member.unit].tunnel_speed > Mt::ZERO)
                .then(|| "comes from its King Tower under ground".to_owned()),
            card.fallback.get().map(|variant| {
                let unit = self.name(Part::Unit(tables[tables[variant].members][0].unit));
                format!("with under {elixir} elixir: costs {}, and puts down {unit} instead", tables[variant].elixir)
            }),
        ]);
        lines.extend(self.reactions(card.reactions));
        lines
    }

    pub fn unit(self, unit: &UnitRow) -> Vec<String> {
        let (tables, button) = (self.tables, &unit.button);
        let mut lines = lines([
            unit.is(Traits::CROSSES_WATER).then(|| "crosses the river anywhere".to_owned()),
            unit.is(Traits::CHARGES).then(|| {
                format!("is charged after {} tiles, and then has {}% speed", unit.run_up.tiles(), unit.charge_percent)
            }),
            unit.innate_status.get().map(|status| format!("starts with {}", self.lasting(status, unit.innate_time))),
            unit.machine.get().map(|id| machine(&tables[id])),
            (button.uses > 0).then(|| {
                let uses = match button.uses {
                    1 => "once".to_owned(),
                    uses => format!("{uses} times, at least {} s apart", button.cooldown.seconds()),
                };
                let cast =
                    button.cast.get().map(|status| format!("; gives it {}", self.lasting(status, button.cast_time)));
                format!("button: {} elixir, {uses}{}", button.elixir, cast.unwrap_or_default())
            }),
        ]);
        for seats in tables[unit.seats].chunk_by(|a, b| a.unit == b.unit) {
            lines.push(format!("is ridden by {} x {}", seats.len(), self.name(Part::Unit(seats[0].unit))));
        }
        lines.extend(self.reactions(unit.reactions));
        lines
    }

    pub fn attack(self, unit: &UnitRow) -> Vec<String> {
        let (attack, scale) = (&unit.attack, unit.damage_scale);
        let mut lines = lines([
            attack.projectile.get().map(|shot| format!("shoots {}", self.shots(shot, scale))),
            self.hit(&attack.impact, &whom(&attack.victims, TARGET), scale),
            (attack.extra_strikes > 0).then(|| format!("strikes {} times at once", attack.extra_strikes + 1)),
            (attack.recoil > Mt::ZERO).then(|| format!("recoils {}", tiles(attack.recoil))),
        ]);
        for stroke in &self.tables[attack.strokes] {
            let when = match (stroke.condition, stroke.threshold) {
                (Condition::Progress, ms) => format!("after {} s of attacking", f64::from(ms) / 1000.0),
                (Condition::EveryNth, hits) => format!("the last of every {hits} hits"),
                (Condition::TargetNear, gap) => format!("at a ground target within {} tiles", Mt(gap.into()).tiles()),
                (Condition::Charged, _) => "when charged".to_owned(),
                (Condition::TargetFar, gap) => format!("at a target beyond {} tiles", Mt(gap.into()).tiles()),
                (Condition::Count, least) => format!("with a count of {least} or more"),
                (Condition::Carrying, _) => format!("with {}", self.name(Part::Status(stroke.status))),
                (Condition::Aimed, _) => "when its ability aims".to_owned(),
            };
            lines.extend(stroke.projectile.get().map(|shot| format!("{when}: shoots {}", self.shots(shot, scale))));
            lines.extend(
                self.hit(&stroke.impact, &whom(&attack.victims, TARGET), scale).map(|hit| format!("{when}: {hit}")),
            );
        }
        lines
    }

    pub fn shot(self, shot: &ProjectileRow, scale: Scale) -> Vec<String> {
        let (travel, speed) = (shot.travel.tiles(), f64::from(shot.speed.0) / f64::from(Ms::TICK.0));
        let flight = match shot.flight {
            Flight::Homing | Flight::Following => format!("follows its target at {speed} tiles/s"),
            Flight::Lobbed => format!("flies to a point at {speed} tiles/s"),
            Flight::Piercing | Flight::Rolling => {
                format!("goes {travel} tiles at {speed} tiles/s, hitting all on its way")
            }
            Flight::Pellet => format!("goes up to {travel} tiles at {speed} tiles/s, until it hits"),
            Flight::Returning => {
                format!("goes {travel} tiles and back in {} s, hitting each way", shot.round_trip.seconds())
            }
        };
        let mut lines = lines([
            Some(flight),
            self.hit(&shot.impact, &whom(&shot.victims, TARGET), scale),
            self.hit(
                &shot.close_impact,
                &format!("those within {} of its shooter instead", tiles(shot.close_gap)),
                scale,
            ),
            (shot.chain_jumps > 0).then(|| match (shot.flight, shot.chain_jumps, shot.chain_radius.tiles()) {
                (Flight::Lobbed, jumps, radius) => format!("bounces on {jumps} times, {radius} tiles each"),
                (_, jumps, radius) => format!("jumps on to {jumps} more enemies, each within {radius} tiles"),
            }),
            shot.chain_then.get().map(|kind| format!("then goes on without end as {}", self.shots(kind, scale))),
        ]);
        lines.extend(self.reactions(shot.reactions));
        lines
    }

    pub fn area(self, area: &AreaRow) -> Vec<String> {
        let mut lines = self.reactions(area.reactions);
        if area.obstacle > Mt::ZERO {
            let (radius, time) = (tiles(area.obstacle), (area.last_age + Ticks::ONE).seconds());
            lines.push(format!("ground troops go round it, at {radius}, for {time} s"));
        }
        lines
    }

    pub fn status(self, status: &StatusRow) -> Vec<String> {
        let (pulse, every) = (self.figures.of_pulse(status), status.pulse.seconds());
        let on_buildings = Hp(pulse.damage).percent(status.building_percent);
        let bonus = self.figures.scaled(status.bonus, Scale::Card);
        let mut lines = lines([
            (pulse.damage > 0).then(|| format!("every {every} s: {pulse}")),
            (pulse.damage < 0).then(|| format!("every {every} s: heals {}", -pulse.damage)),
            (on_buildings.0 != pulse.damage).then(|| format!("a building's pulse is {}", on_buildings.0.abs())),
            (status.damage_taken_percent != 100).then(|| format!("takes {}% of damage", status.damage_taken_percent)),
            (status.bonus_every > 0).then(|| format!("adds {bonus} damage to one attack in {}", status.bonus_every)),
        ]);
        lines.extend(effects_of(status));
        lines.extend(self.reactions(status.reactions));
        lines
    }

    /// A line for each run of reactions that do the same.
    fn reactions(self, reactions: Span<ReactionId>) -> Vec<String> {
        let told: Vec<_> =
            self.tables[reactions].iter().map(|row| (trigger(row, self.tables), self.deeds(row))).collect();
        let line = |run: &[(String, String)]| {
            let times: Vec<_> = run.iter().map(|(when, _)| when.as_str()).collect();
            format!("{}: {}", times.join(" / "), run[0].1)
        };
        told.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1.is_empty()).map(line).collect()
    }

    fn deeds(self, reaction: &Reaction) -> String {
        let victims = whom(&reaction.victims, if reaction.trigger == Trigger::Hurt { "the attacker" } else { TARGET });
        let actions = self.tables[reaction.actions].iter();
        actions.filter_map(|action| self.deed(action.deed(), &victims)).collect::<Vec<_>>().join("; ")
    }

    fn deed(self, deed: Deed, victims: &str) -> Option<String> {
        let tables = self.tables;
        Some(match deed {
            Deed::Hit(impact) => return self.hit(&tables[impact], victims, Scale::Card),
            Deed::Launch(launch) => {
                let shots = self.shots(tables[launch].projectile, Scale::Card);
                match tables[launch].course {
                    Course::AtVictims | Course::OnVictims => format!("launches {shots} at {victims}"),
                    Course::FromKing => format!("launches {shots} from its King Tower"),
                    Course::FromBehind | Course::Onward => format!("launches {shots}"),
                }
            }
            Deed::Area(area) => format!("leaves {}", self.name(Part::Area(area))),
            Deed::Spawn(spawn) => {
                let frailty = if tables[spawn].flags.contains(SpawnFlags::COPY) { " with 1 hit point" } else { "" };
                format!("makes {} x {}{frailty}", tables[spawn].count, self.name(Part::Unit(tables[spawn].unit)))
            }
            Deed::Copy(_) => format!("makes copies with 1 hit point of {victims}"),
            Deed::Become(unit) => format!("becomes {}, keeping its hit points", self.name(Part::Unit(unit))),
            Deed::Lift(status) => format!("ends {}", self.name(Part::Status(status))),
            Deed::Pull { percent } => format!("pulls {victims} at {percent}% of their speed"),
            Deed::Elixir { thousandths } => {
                let side = if thousandths < 0 { "the enemy" } else { "its side" };
                format!("pays {side} {} elixir", f64::from(thousandths.abs()) / 1000.0)
            }
            Deed::Count { most } => format!("adds 1 to its count, up to {most}"),
            Deed::ClearCount => "clears its count".to_owned(),
            Deed::Warp { forward } => {
                format!("warps {} tiles {}", forward.tiles().abs(), if forward < Mt::ZERO { "back" } else { "forward" })
            }
            Deed::Tunnel { .. } => "tunnels to the other lane".to_owned(),
            Deed::RoundTower(_) => "moves a quarter turn round a Princess Tower that it stands by".to_owned(),
            Deed::StartMachine => "starts its ability".to_owned(),
            Deed::Reel => "reels in its target".to_owned(),
            Deed::CancelHit => "cancels the hit".to_owned(),
            Deed::Vanish => "vanishes".to_owned(),
            Deed::Afflict { status, time } => format!("{} to {victims}", self.lasting(status, time)),
            Deed::Throw { distance, toward } => format!("throws {victims} {toward}, by a push of {}", tiles(distance)),
            Deed::Haul { .. } => "draws in its captives".to_owned(),
            Deed::Turn => format!("turns {victims} to face it"),
            Deed::Heal { amount, cap_percent } => {
                format!("heals {victims} by {}, up to {cap_percent}%", self.figures.scaled(amount, Scale::Card))
            }
            Deed::HealMissing { percent } => format!("heals {victims} by {percent}% of what is missing"),
            Deed::Renew => "has its full hit points".to_owned(),
            Deed::Shield(strength) => format!("gains a shield of {}", self.figures.scaled(strength, Scale::Card)),
            Deed::LevelUp(levels) => format!("raises the level of {victims} by {levels}"),
            Deed::LevelDown(levels) => format!("takes {levels} off the level of {victims}"),
            Deed::Hasten(by) => format!("moves its timers on by {} s", f64::from(by.0) / 1000.0),
            Deed::Hop(offset) => format!("moves {} tiles right and {} forward", offset.tiles().0, offset.tiles().1),
            Deed::Prime => "attacks at once".to_owned(),
            Deed::Redeploy(time) => format!("deploys again for {} s", time.seconds()),
            Deed::Dismiss => format!("removes {victims}"),
            Deed::ResetAttack | Deed::DropTarget | Deed::DropRoute => return None,
            Deed::ShakeOff => "shakes off the shots that follow it".to_owned(),
        })
    }

    fn shots(self, kind: ProjectileKind, scale: Scale) -> String {
        let name = self.name(Part::Shot(kind, scale));
        match self.tables[self.tables[kind].fan].len() {
            0 if self.tables[kind].abreast > Mt::ZERO => format!("2 x {name}"),
            0 | 1 => name.to_owned(),
            count => format!("{count} x {name}"),
        }
    }

    fn hit(self, impact: &Impact, victims: &str, scale: Scale) -> Option<String> {
        let parts = lines([
            match impact.basis {
                Basis::Level => self.figures.of_hit(impact, scale).map(|damage| damage.to_string()),
                Basis::FullHitpoints => Some(format!("damage of {}% of full hit points", impact.damage)),
                Basis::Trigger => Some(format!("damage of {}% of that hit", impact.damage)),
            },
            (impact.push > Mt::ZERO).then(|| format!("a push of {}", tiles(impact.push))),
            impact.status.get().map(|status| self.lasting(status, impact.status_time)),
        ]);
        let cut_off = match impact.status_last_age {
            Ticks::NEVER => String::new(),
            age => format!(" (ending by {} s)", age.seconds()),
        };
        (!parts.is_empty()).then(|| format!("{}{cut_off} to {victims}", parts.join(" and ")))
    }

    fn lasting(self, status: StatusKind, time: Ticks) -> String {
        let name = self.name(Part::Status(status));
        if time == Ticks::NEVER { name.to_owned() } else { format!("{name} for {} s", time.seconds()) }
    }
}

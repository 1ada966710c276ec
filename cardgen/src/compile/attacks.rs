use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::hits;
use super::schema::{self, Attack, When};
use crate::rows::{AttackRow, Centre, Condition, Impact, Layers, Query, Stroke, Traits};
use crate::{Ms, Mt, ProjectileKind, Span, StatusKind};

pub(super) fn traits(attack: &Attack) -> Traits {
    let ramps = attack.strokes.iter().any(|stroke| matches!(stroke.when, When::AfterMs(_)));
    let around_itself = attack.victims.as_ref().is_some_and(|victims| victims.around == Centre::Attacker);
    chosen([
        (true, Traits::ARMED),
        (
            attack.projectile.is_some() || attack.strokes.iter().any(|stroke| stroke.projectile.is_some()),
            Traits::SHOOTER,
        ),
        (attack.strokes.iter().any(|stroke| matches!(stroke.when, When::TargetBeyondMt(_))), Traits::METERED),
        (attack.keeps_doomed, Traits::KEEPS_DOOMED),
        (attack.targets != Layers::Ground, Traits::TARGETS_AIR),
        (attack.targets != Layers::Air, Traits::TARGETS_GROUND),
        (attack.buildings_only, Traits::IGNORES_TROOPS),
        (attack.troops_only, Traits::IGNORES_BUILDINGS),
        (attack.minimum_range_mt.0 > 0 || attack.shuns.is_some(), Traits::CHOOSY),
        (attack.no_wait_after_kill, Traits::NO_WAIT_AFTER_KILL),
        (attack.closes_in, Traits::CLOSES_IN),
        (attack.stun_resets, Traits::STUN_RESETS),
        (attack.loads_first, Traits::LOADS_FIRST),
        (attack.never_misses || around_itself, Traits::NEVER_MISSES),
        (ramps, Traits::RAMPS),
    ])
}

pub(super) fn attack(builder: &mut Builder, attack: Option<&Attack>, charges: bool) -> Checked<AttackRow> {
    let Some(attack) = attack else { return Ok(unarmed()) };
    let shoots = attack.projectile.is_some();
    let strokes_of = |is_kind: fn(&When) -> bool| attack.strokes.iter().filter(|stroke| is_kind(&stroke.when)).count();
    require(shoots != attack.hit.is_some(), "needs either a `hit` or a `projectile`")?;
    require(!shoots || attack.victims.is_none(), "a shooter's `victims` belong on its projectile")?;
    require(!shoots || attack.extra_strikes.0 == 0, "a shooter has no `extra_strikes`")?;
    require(shoots || (attack.muzzle_mt.0, attack.muzzle_forward_mt.0) == (0, 0), "only a shooter has a muzzle")?;
    require(!(attack.buildings_only && attack.troops_only), "`buildings_only` and `troops_only` leave no target")?;
    require(charges || strokes_of(|when| matches!(when, When::Charged)) == 0, "a `charged` stroke needs a `charge`")?;
    let counted = strokes_of(|when| matches!(when, When::Every(_) | When::TargetWithinMt(_) | When::TargetBeyondMt(_)));
    require(counted <= 1, "only one stroke may be `every`, `target_within_mt` or `target_beyond_mt`")?;
    let strokes: Checked<Vec<_>> = attack.strokes.iter().map(|written| stroke(builder, written, attack)).collect();
    Ok(AttackRow {
        range: attack.range_mt.mt(),
        minimum_range: attack.minimum_range_mt.mt(),
        muzzle: attack.muzzle_mt.mt(),
        muzzle_forward: attack.muzzle_forward_mt.mt(),
        recoil: attack.recoil_mt.mt(),
        victims: hits::query(builder, attack.victims.as_ref())?,
        impact: hits::plain_impact(builder, attack.hit.as_ref())?,
        strokes: builder.add_all(strokes?)?,
        period: attack.period_ms.ms(),
        load: attack.load_ms.ms(),
        projectile: attack.projectile.as_ref().map_or(Ok(ProjectileKind::NONE), |name| builder.projectile(name))?,
        shuns: builder.status_or_none(attack.shuns.as_ref())?,
        extra_strikes: attack.extra_strikes.0 as u16,
        padding: 0,
    })
}

fn stroke(builder: &mut Builder, stroke: &schema::Stroke, attack: &Attack) -> Checked<Stroke> {
    let (condition, threshold) = match stroke.when {
        When::AfterMs(time) => (Condition::Progress, time.narrow()),
        When::Every(hits) => (Condition::EveryNth, hits.narrow()),
        When::TargetWithinMt(gap) => (Condition::TargetNear, gap.narrow()),
        When::Charged => (Condition::Charged, 0),
        When::TargetBeyondMt(gap) => (Condition::TargetFar, gap.narrow()),
        When::Count(least) => (Condition::Count, least.narrow()),
        When::Carrying(_) => (Condition::Carrying, 0),
        When::Aimed => (Condition::Aimed, 0),
    };
    require(stroke.hit.is_some() != stroke.projectile.is_some(), "a stroke needs either a `hit` or a `projectile`")?;
    require(stroke.projectile.is_some() || stroke.muzzle_mt.is_none(), "only a stroke that shoots has a muzzle")?;
    require(!stroke.keeps_victims || attack.extra_strikes.0 > 0, "keeps_victims needs `extra_strikes`")?;
    require(!stroke.evades_parry || stroke.hit.is_some(), "evades_parry is for a stroke with a `hit`")?;
    Ok(Stroke {
        impact: hits::plain_impact(builder, stroke.hit.as_ref())?,
        muzzle: stroke.muzzle_mt.unwrap_or(attack.muzzle_mt).mt(),
        projectile: stroke.projectile.as_ref().map_or(Ok(ProjectileKind::NONE), |name| builder.projectile(name))?,
        status: if let When::Carrying(name) = &stroke.when { builder.mention_status(name)? } else { StatusKind::NONE },
        condition,
        threshold,
        keeps_victims: stroke.keeps_victims,
        evades_parry: stroke.evades_parry,
        padding: 0,
    })
}

fn unarmed() -> AttackRow {
    AttackRow {
        range: Mt::ZERO,
        minimum_range: Mt::ZERO,
        muzzle: Mt::ZERO,
        muzzle_forward: Mt::ZERO,
        recoil: Mt::ZERO,
        victims: Query::TARGET_ALONE,
        impact: Impact::HARMLESS,
        strokes: Span::default(),
        period: Ms::TICK,
        load: Ms::ZERO,
        projectile: ProjectileKind::NONE,
        shuns: StatusKind::NONE,
        extra_strikes: 0,
        padding: 0,
    }
}

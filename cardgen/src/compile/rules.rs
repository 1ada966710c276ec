use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::schema::{self, Figure, Mode};
use crate::rows::{MatchRow, ONE_ELIXIR, Pace, Quirks, SCALE_LEVELS, TOP_LEVEL};
use crate::{ModeId, Ms};

pub(super) fn rules(builder: &mut Builder, mode: &Mode) -> Checked<ModeId> {
    let (tiebreak, scales) = (&mode.tiebreak, &mode.level_scales);
    require(mode.starting_elixir.0 <= mode.elixir_cap.0, "starting_elixir: is above elixir_cap")?;
    require(
        mode.paces.first().is_some_and(|pace| pace.from_ms.0 == 0)
            && mode.paces.is_sorted_by(|a, b| a.from_ms.0 < b.from_ms.0),
        "paces: must start from 0 and be in order",
    )?;
    require(
        tiebreak.clear_ms.0 <= tiebreak.drain_ms.0 && tiebreak.drain_ms.0 <= tiebreak.draw_ms.0,
        "tiebreak: clear_ms, drain_ms and draw_ms must be in that order",
    )?;
    require(
        tiebreak.losses.is_sorted_by(|a, b| a.from_hp.0 > b.from_hp.0) && tiebreak.losses[4].from_hp.0 == 0,
        "tiebreak.losses: from_hp must fall, and end at 0",
    )?;
    let full_time = mode.regular_time_ms.ticks() + mode.overtime_ms.ticks();
    let row = MatchRow {
        starting_elixir: mode.starting_elixir.0 * ONE_ELIXIR,
        elixir_cap: mode.elixir_cap.0 * ONE_ELIXIR,
        quirks: chosen([
            (mode.quirks.instant_hits, Quirks::INSTANT_HITS),
            (mode.quirks.knockback_keeps_route, Quirks::KNOCKBACK_KEEPS_ROUTE),
            (mode.quirks.stunned_troops_steer, Quirks::STUNNED_TROOPS_STEER),
        ]),
        scales: [scale(&scales.card)?, scale(&scales.tower)?, scale(&scales.king)?],
        name: builder.name()?,
        paces: builder.add_all(mode.paces.iter().map(pace))?,
        lockout: mode.lockout_ms.ticks(),
        regular_time: mode.regular_time_ms.ticks(),
        full_time,
        king_waking: mode.king_waking_ms.ticks(),
        command_delay: mode.command_delay_ms.ticks(),
        tiebreak_clearing: full_time + tiebreak.clear_ms.ticks(),
        tiebreak_drain: full_time + tiebreak.drain_ms.ticks(),
        tiebreak_draw: full_time + tiebreak.draw_ms.ticks(),
        tiebreak_losses: tiebreak.losses.each_ref().map(|step| [step.from_hp.narrow(), step.loss.narrow()]),
    };
    let has_usual_scales = builder.tables.modes.first().is_none_or(|standard| standard.scales == row.scales);
    require(has_usual_scales, "level_scales: every mode has the standard one's")?;
    builder.add(row)
}

fn pace(pace: &schema::Pace) -> Pace {
    Pace {
        income: 10 * ONE_ELIXIR * i32::from(Ms::TICK.0) / pace.ten_elixir_ms.0,
        from: pace.from_ms.ticks(),
        refill: pace.refill_ms.ms(),
    }
}

/// A scale for every level. Levels past those given repeat the last entry.
fn scale(percents: &[Figure<100, 600>]) -> Checked<[i16; SCALE_LEVELS]> {
    require((TOP_LEVEL.into()..=SCALE_LEVELS).contains(&percents.len()), "level_scales: each needs 16 to 20 levels")?;
    Ok(std::array::from_fn(|level| percents[level.min(percents.len() - 1)].narrow()))
}

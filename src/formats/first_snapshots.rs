//! Brings a snapshot of version 1 up to date. In it all machines had the same fields, and numbered their stages.

use serde_json::{Value, json};

use crate::rows::Figures;
use crate::{Ms, Tables};

/// What is not as version 1 had it is left as it is, for the loader to refuse.
pub fn update(battle: &mut Value, tables: &Tables) {
    let now = battle["now"].as_i64().unwrap_or_default();
    update_queue(battle);
    let Some(units) = battle.get_mut("units") else { return };
    if let Some(sets) = units.get_mut("sets").and_then(Value::as_object_mut)
        && let Some(buried) = sets.remove("buried")
    {
        sets.insert("hidden".to_owned(), buried);
    }
    forget(Some(units), &["last_y"]);
    forget(units.get_mut("sets"), &["roaming", "loosened"]);
    for weapon in units.get_mut("weapon").and_then(Value::as_array_mut).into_iter().flatten() {
        forget(Some(weapon), &["dropped"]);
    }
    for (column, field) in [("weapon", "progress"), ("weapon", "target"), ("gait", "facing")] {
        if let Some(records) = units.get_mut(column).and_then(Value::as_array_mut) {
            units[field] = records.iter_mut().filter_map(|record| record.as_object_mut()?.remove(field)).collect();
        }
    }
    let identities = units["identity"].clone();
    for machine in units.get_mut("machines").and_then(Value::as_array_mut).into_iter().flatten() {
        let name = machine[0].as_u64().and_then(|owner| identities[owner as usize]["kind"].as_str());
        let kind = tables.unit_kinds().find(|&kind| Some(&tables[tables[kind].name]) == name);
        let (old, id) = (&machine[1], kind.and_then(|kind| tables[kind].machine.get()));
        if let Some(state) = id.and_then(|id| state(old, tables[id].figures(), now)) {
            machine[1] = json!({"state": state, "other": old["other"], "unharmed_until": old["unharmed_until"]});
        }
    }
}

/// Sees to the reactions that were waiting for their time, and that the cards no longer have in that place.
fn update_queue(battle: &mut Value) {
    const FIRST_DROP: &str = "unit/Evolved Skeleton Barrel/2";
    let Some(queue) = battle.get_mut("queue").and_then(Value::as_array_mut) else { return };
    // The uppercut after a jump did the same as that after a hit.
    for reaction in queue.iter_mut().filter_map(|delayed| delayed.get_mut("reaction")) {
        match reaction.as_str() {
            Some("unit/Evolved Mega Knight/7") => *reaction = json!("unit/Evolved Mega Knight/3"),
            Some("unit/Evolved Mega Knight/8") => *reaction = json!("unit/Evolved Mega Knight/4"),
            _ => {}
        }
    }
    // The drop no longer waits. With its memo gone, the barrel's threshold sets it off again.
    let drops: Vec<_> = queue.extract_if(.., |delayed| delayed["reaction"] == FIRST_DROP).collect();
    if let Some(memos) = battle.get_mut("memos").and_then(Value::as_array_mut) {
        memos
            .retain(|memo| memo["reaction"] != FIRST_DROP || drops.iter().all(|drop| drop["holder"] != memo["holder"]));
    }
}

/// Drops fields that only served rules which the game turned out not to have.
fn forget(record: Option<&mut Value>, fields: &[&str]) {
    if let Some(record) = record.and_then(Value::as_object_mut) {
        record.retain(|field, _| !fields.contains(&field.as_str()));
    }
}

fn state(old: &Value, figures: Figures, now: i64) -> Option<Value> {
    let (number, until, goal, blows) = (old["stage"].as_u64()?, &old["until"], &old["goal"], &old["blows"]);
    let stage = |names: &'static str| ["at_rest"].into_iter().chain(names.split(' ')).nth(number as usize);
    let time_left = until.as_i64()?.saturating_sub(now).clamp(0, 200) as i16 * Ms::TICK.0;
    Some(match figures {
        Figures::Dash(_) => {
            let stage = stage("at_rest winding_up flying landing")?;
            json!({"dash": {"stage": stage, "wind_up": time_left + Ms::TICK.0, "until": until, "goal": goal}})
        }
        Figures::Hook(_) => {
            json!({"hook": {"stage": stage("winding_up thrown dragging climbing")?, "wind_up": time_left}})
        }
        // It had no mark, so one that was aiming picks again.
        Figures::Sidearm(row) => {
            let (stage, elapsed) = match stage("loading aiming resting")? {
                "loading" => ("loading", row.load.0 - time_left),
                "resting" => ("resting", row.rest.0 - time_left),
                _ => ("ready", 0),
            };
            json!({"sidearm": {"stage": stage, "elapsed": elapsed.max(0), "mark": goal}})
        }
        Figures::Chain(_) => {
            let stage = stage("starting sprinting aimed dashing landed ending caught_up")?;
            json!({"chain": {"stage": stage, "until": until, "goal": goal, "dashes": blows}})
        }
        Figures::Rush(_) => {
            json!({"rush": {"stage": stage("poised rushing lingering parting")?, "until": until, "goal": goal}})
        }
        Figures::Hide(row) => {
            let depth = match stage("sunk rising up")? {
                "sunk" if until.as_i64()? < now => row.sinking,
                "sunk" => Ms((row.sinking.0 - time_left - Ms::TICK.0).max(0)),
                "rising" => row.sinking + Ms::TICK,
                _ => Ms::ZERO,
            };
            json!({"hide": {"depth": depth.0}})
        }
        Figures::Snipe(_) => json!({"snipe": {"stage": stage("aiming spent")?, "shots_fired": blows}}),
        Figures::Hurl(_) => json!({"hurl": {"stage": stage("aiming spent")?, "rest": time_left}}),
        Figures::Swoop(_) => {
            json!({"swoop": {"stage": stage("starting flying")?, "speed": blows, "until": 0, "home": goal}})
        }
        Figures::Whirl(_) => {
            json!({"whirl": {"stage": stage("starting seeking whirling resting ready straying")?, "until": until}})
        }
        Figures::Magazine(_) => {
            let stage = if stage("depleted")? == "depleted" { "depleted" } else { "stocked" };
            json!({"magazine": {"stage": stage, "spent": blows, "idle": until.as_i64()?.clamp(0, 200) as i16 * Ms::TICK.0}})
        }
        Figures::Cook(_) => {
            json!({"cook": {"stage": stage("full throwing watching")?, "until": until, "filled": blows}})
        }
    })
}

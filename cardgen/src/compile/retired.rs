//! Words that an earlier release read, and that its overlays may still hold.

use serde_json::{Map, Value};

/// The first two stood in for the squares by which every circle now reaches buildings.
const RETIRED: [&str; 4] = ["blast_side_mt", "buildings_extra_mt", "on_water", "nearest_mt"];

/// Takes them out of a record, at any depth, or puts today's word in their place.
pub(super) fn strip(json: &mut Value) {
    match json {
        Value::Object(keys) => {
            keys.retain(|path, _| !path.rsplit('.').next().is_some_and(|key| RETIRED.contains(&key)));
            if let Some(steps) = keys.remove("slide_steps") {
                keys.insert("slide".into(), (!steps.is_null()).into());
            }
            if let Some(Value::Object(hide)) = keys.get_mut("hide") {
                update_hide(hide);
            }
            if let Some(layout) = keys.get_mut("layout").filter(|layout| *layout == "beside_body") {
                *layout = "in_front".into();
            }
            if let Some(Value::Array(exceptions)) = keys.get_mut("except") {
                exceptions.retain(|kind| kind != "newborn");
            }
            keys.values_mut().for_each(strip);
        }
        Value::Array(items) => items.iter_mut().for_each(strip),
        _ => {}
    }
}

/// A hiding building sinks as soon as it stops fighting, and takes a time to rise, which the old form did not give.
fn update_hide(hide: &mut Map<String, Value>) {
    if hide.get("sinking_ms").is_some_and(|time| time.as_u64().is_some_and(|time| time < 50)) {
        hide.insert("sinking_ms".into(), 50.into());
    }
    if hide.remove("idle_ms").is_some() {
        hide.entry("rising_ms").or_insert(800.into());
    }
}

//! Words that an earlier release read, and that its overlays may still hold.

use serde_json::Value;

/// The first two stood in for the squares by which every circle now reaches buildings.
const RETIRED: [&str; 3] = ["blast_side_mt", "buildings_extra_mt", "on_water"];

/// Takes them out of a record, at any depth, or puts today's word in their place.
pub(super) fn strip(json: &mut Value) {
    match json {
        Value::Object(keys) => {
            keys.retain(|path, _| !path.rsplit('.').next().is_some_and(|key| RETIRED.contains(&key)));
            if let Some(steps) = keys.remove("slide_steps") {
                keys.insert("slide".into(), (!steps.is_null()).into());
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

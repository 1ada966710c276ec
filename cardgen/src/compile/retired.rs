//! Keys that an earlier release read, and that its overlays may still hold.

use serde_json::Value;

/// They stood in for the squares by which every circle now reaches buildings.
const RETIRED: [&str; 2] = ["blast_side_mt", "buildings_extra_mt"];

/// Takes them out of a record, at any depth.
pub(super) fn strip(json: &mut Value) {
    match json {
        Value::Object(keys) => {
            keys.retain(|path, _| !path.rsplit('.').next().is_some_and(|key| RETIRED.contains(&key)));
            keys.values_mut().for_each(strip);
        }
        Value::Array(items) => items.iter_mut().for_each(strip),
        _ => {}
    }
}

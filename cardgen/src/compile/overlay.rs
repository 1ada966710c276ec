//! Lays changed and new records over the data, and refuses those that would have no effect.

use serde_json::Value;

use super::builder::Makes;
use super::document::Source;
use super::error::{Checked, DataError, Kind};
use super::lineage;
use super::numbering::Numbering;
use super::source::{ALL_FILES, Draft, Drafts, Origin};

pub(super) fn apply(drafts: &mut Drafts, numbering: &mut Numbering, overlay: &Source) -> Result<(), DataError> {
    for (key, place, patch) in overlay.records()? {
        numbering.add(&key);
        match (drafts.0.get_mut(&key), patch) {
            (None, Value::Null) => return Err(place.fault(format!("there is none to remove{}", drafts.hint(&place)))),
            (None, json) => _ = drafts.0.insert(key, Draft::new(place, json, Origin::Added)),
            (Some(_), Value::Null) => _ = drafts.0.remove(&key),
            (Some(draft), patch) => {
                if draft.inherits {
                    draft.patches.push(patch);
                } else {
                    merge(&mut draft.json, &patch).map_err(|cause| place.fault(cause))?;
                }
                if draft.origin == Origin::Data {
                    (draft.origin, draft.place.file) = (Origin::Patched, place.file);
                } else {
                    draft.place.file = format!("{} and {}", draft.place.file, place.file);
                }
            }
        }
    }
    Ok(())
}

pub(super) fn merge(record: &mut Value, patch: &Value) -> Checked<()> {
    if let Some(path) = idle_null(record, patch) {
        return Err(idle_null_fault(&path));
    }
    json_patch::merge(record, patch);
    Ok(())
}

pub(super) fn idle_null_fault(path: &str) -> String {
    format!("{path}: null removes a key, and the record has no such key")
}

/// The path of a `null` that would remove nothing, and so hide a misspelt key.
fn idle_null(record: &Value, patch: &Value) -> Option<String> {
    patch.as_object()?.iter().find_map(|(key, change)| match change {
        Value::Null => record.get(key).is_none().then(|| key.clone()),
        _ => idle_null(&record[key], change).map(|path| format!("{key}.{path}")),
    })
}

/// Refuses an overlay's record that neither a card nor a crown tower leads to.
pub(super) fn refuse_unused(drafts: &Drafts, makes: &Makes) -> Result<(), DataError> {
    let places = drafts.0.values().map(|draft| &draft.place);
    let roots = places.filter(|place| matches!(place.kind, Kind::Card | Kind::Arena | Kind::Mode));
    let mut used = lineage::descendants(makes, roots.clone());
    used.extend(roots);
    match drafts.0.values().find(|draft| draft.origin != Origin::Data && !used.contains(&draft.place)) {
        Some(unused) => Err(drafts.fault(unused, "no card or tower uses it")),
        None => Ok(()),
    }
}

/// Blames the overlays for a fault that shows in a record which they did not touch, since the data files are sound.
pub(super) fn blame(fault: DataError, sources: &[Source], overlays: &[Source]) -> DataError {
    let shows_in_data = fault.file == ALL_FILES || sources.iter().any(|source| source.file == fault.file);
    if overlays.is_empty() || !shows_in_data {
        return fault;
    }
    let files: Vec<_> = overlays.iter().map(|overlay| overlay.file.as_str()).collect();
    let cause = format!("{} (in {}, once overlaid)", fault.cause, fault.file);
    DataError { file: files.join(" and "), cause, ..fault }
}

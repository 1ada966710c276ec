//! Lays changed and new records over the data, and refuses those that would have no effect.

use serde_json::Value;

use super::builder::Makes;
use super::document::Source;
use super::error::{DataError, Kind};
use super::lineage;
use super::merge::merge;
use super::numbering::Numbering;
use super::retired;
use super::source::{ALL_FILES, Draft, Drafts, Origin};

pub(super) fn apply(drafts: &mut Drafts, numbering: &mut Numbering, overlay: &Source) -> Result<(), DataError> {
    for (key, place, mut patch) in overlay.records()? {
        retired::strip(&mut patch);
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

/// Lays a game version's file over the data. What it changes is as sound as the rest, and is not blamed for a fault.
pub(super) fn settle(drafts: &mut Drafts, numbering: &mut Numbering, game: &Source) -> Result<(), DataError> {
    apply(drafts, numbering, game)?;
    drafts.0.values_mut().for_each(|draft| draft.origin = Origin::Data);
    Ok(())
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
pub(super) fn blame(fault: DataError, sources: [&[Source]; 2], overlays: &[Source]) -> DataError {
    let shows_in_data =
        fault.file == ALL_FILES || sources.into_iter().flatten().any(|source| source.file == fault.file);
    if overlays.is_empty() || !shows_in_data {
        return fault;
    }
    let files: Vec<_> = overlays.iter().map(|overlay| overlay.file.as_str()).collect();
    let cause = format!("{} (in {}, once overlaid)", fault.cause, fault.file);
    DataError { file: files.join(" and "), cause, ..fault }
}

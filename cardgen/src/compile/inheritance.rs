//! Makes whole the records that are written as changes to others.

use serde_json::Value;

use super::document::Key;
use super::error::{Checked, DataError, Kind};
use super::names::plain;
use super::overlay::merge;
use super::source::Drafts;

/// The key that names the record to start from.
pub(super) const LIKE: &str = "like";
/// The key of reactions that follow the inherited ones.
pub(super) const MORE_REACTIONS: &str = "more_reactions";
/// The longest chain of records that are like one another.
const DEEPEST: usize = 8;

/// It runs after the overlays, so that a change to a record reaches those that are like it.
pub(super) fn resolve(drafts: &mut Drafts) -> Result<(), DataError> {
    let heirs: Vec<Key> = drafts.0.iter().filter(|(_, draft)| draft.inherits).map(|(key, _)| key.clone()).collect();
    let whole = |key| whole(drafts, key, DEEPEST).map_err(|cause| drafts.0[key].place.fault(cause));
    let records = heirs.iter().map(whole).collect::<Result<Vec<_>, _>>()?;
    for (draft, json) in drafts.0.values_mut().filter(|draft| draft.inherits).zip(records) {
        draft.json = json;
    }
    Ok(())
}

fn whole(drafts: &Drafts, key: &Key, depth: usize) -> Checked<Value> {
    let draft = &drafts.0[key];
    let mut changes = draft.json.clone();
    let Some(like) = take(&mut changes, LIKE) else { return Ok(changes) };
    let parent = like.as_str().map(|name| (key.0, plain(name))).filter(|parent| drafts.0.contains_key(parent));
    let mut record = match parent {
        _ if matches!(key.0, Kind::Card | Kind::Arena) => Err(format!("like: no {} is like another", key.0)),
        _ if depth == 0 => Err(format!("like: starts a circle, or a chain of more than {DEEPEST}")),
        None => Err(format!("like: there is no {} named {like}", key.0)),
        Some(parent) => whole(drafts, &parent, depth - 1),
    }?;
    for mut patch in [changes].into_iter().chain(draft.patches.iter().cloned()) {
        let more = take(&mut patch, MORE_REACTIONS);
        merge(&mut record, &patch)?;
        match (more, record.as_object_mut()) {
            (None, _) => {}
            (Some(Value::Array(more)), Some(record)) => {
                let reactions = record.entry("reactions").or_insert(Value::Array(Vec::new()));
                reactions.as_array_mut().ok_or("reactions: must be a list")?.extend(more);
            }
            _ => return Err(format!("{MORE_REACTIONS}: must be a list")),
        }
    }
    Ok(record)
}

fn take(record: &mut Value, key: &str) -> Option<Value> {
    record.as_object_mut()?.remove(key)
}

//! Resolves `like`: expands each record that is written as a change to another.

use serde_json::Value;

use super::document::Key;
use super::error::{Checked, DataError, Kind};
use super::merge::merge;
use super::names::plain;
use super::source::{Drafts, Origin};

/// The key that names the record to start from.
pub(super) const LIKE: &str = "like";
/// The key of reactions that follow the inherited ones.
pub(super) const MORE_REACTIONS: &str = "more_reactions";
const REACTIONS: &str = "reactions";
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
    if !draft.inherits {
        return Ok(draft.json.clone());
    }
    let mut patches: Vec<_> = [&draft.json].into_iter().chain(&draft.patches).cloned().collect();
    let like = patches.iter_mut().filter_map(|patch| take(patch, LIKE)).last().unwrap_or_default();
    let parent = like.as_str().map(|name| (key.0, plain(name))).filter(|parent| drafts.0.contains_key(parent));
    let mut record = match parent {
        _ if matches!(key.0, Kind::Card | Kind::Arena) => Err(format!("like: no {} is like another", key.0)),
        _ if depth == 0 => Err(format!("like: starts a circle, or a chain of more than {DEEPEST}")),
        None => Err(format!("like: there is no {} named {like}", key.0)),
        Some(parent) => whole(drafts, &parent, depth - 1),
    }?;
    // An overlay may remove from a record what a built-in heir removes too.
    if draft.origin != Origin::Added && drafts.0.values().any(|other| other.origin != Origin::Data) {
        drop_idle_nulls(&mut patches[0], &record);
    }
    for patch in patches {
        if patch.get(REACTIONS).is_some() {
            take(&mut record, MORE_REACTIONS);
        }
        merge(&mut record, &patch)?;
    }
    if let Some(more) = take(&mut record, MORE_REACTIONS) {
        let Value::Array(more) = more else { return Err(format!("{MORE_REACTIONS}: must be a list")) };
        let reactions = record.as_object_mut().map(|keys| keys.entry(REACTIONS).or_insert(Value::Array(Vec::new())));
        reactions.and_then(Value::as_array_mut).ok_or("reactions: must be a list")?.extend(more);
    }
    Ok(record)
}

fn drop_idle_nulls(patch: &mut Value, record: &Value) {
    let Value::Object(changes) = patch else { return };
    changes.retain(|key, change| !change.is_null() || key.contains('[') || record.get(key).is_some());
    changes.iter_mut().for_each(|(key, change)| drop_idle_nulls(change, &record[key]));
}

fn take(record: &mut Value, key: &str) -> Option<Value> {
    record.as_object_mut()?.remove(key)
}

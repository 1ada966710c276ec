//! JSON merge patch (RFC 7386), and keys such as `reactions[0].after_ms`, which reach into a list.

use serde_json::{Map, Value};

use super::error::Checked;

pub(super) fn merge(record: &mut Value, patch: &Value) -> Checked<()> {
    let Value::Object(changes) = patch else {
        record.clone_from(patch);
        return Ok(());
    };
    if !record.is_object() {
        *record = Value::Object(Map::new());
    }
    for (key, change) in changes {
        let steps = steps(key).ok_or_else(|| format!("{key}: is not a path such as reactions[0].after_ms"))?;
        let (last, leading) = steps.split_last().expect("a path has a step");
        let holder = leading.iter().try_fold(&mut *record, |value, step| step.follow(value));
        match last.apply(holder.ok_or_else(|| format!("{key}: the record has no such place"))?, change) {
            Some(merged) => merged.map_err(|cause| format!("{key}.{cause}"))?,
            None if change.is_null() => {
                return Err(format!("{key}: null removes a key, and the record has no such key"));
            }
            None => return Err(format!("{key}: the record has no such place")),
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Item(usize),
}

/// A key without a bracket is one step, whatever else it holds.
fn steps(key: &str) -> Option<Vec<Step<'_>>> {
    if !key.contains('[') {
        return Some(vec![Step::Key(key)]);
    }
    let mut steps = Vec::new();
    for part in key.split('.') {
        let mut pieces = part.split('[');
        steps.push(Step::Key(pieces.next()?));
        for index in pieces {
            steps.push(Step::Item(index.strip_suffix(']')?.parse().ok()?));
        }
    }
    Some(steps)
}

impl Step<'_> {
    fn follow(self, value: &mut Value) -> Option<&mut Value> {
        match self {
            Self::Key(key) => value.get_mut(key),
            Self::Item(index) => value.get_mut(index),
        }
    }

    /// `None` if there is nothing here to remove or change. The index after a list's last adds an item.
    fn apply(self, holder: &mut Value, change: &Value) -> Option<Checked<()>> {
        let value = match (self, holder) {
            (Self::Key(key), Value::Object(keys)) if change.is_null() => return keys.shift_remove(key).map(|_| Ok(())),
            (Self::Key(key), Value::Object(keys)) => keys.entry(key).or_insert(Value::Null),
            (Self::Item(index), Value::Array(items)) if change.is_null() => {
                return (index < items.len()).then(|| items.remove(index)).map(|_| Ok(()));
            }
            (Self::Item(index), Value::Array(items)) => {
                if index == items.len() {
                    items.push(Value::Null);
                }
                items.get_mut(index)?
            }
            _ => return None,
        };
        Some(merge(value, change))
    }
}

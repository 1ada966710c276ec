//! What the targets share. Random bytes are seldom JSON, so most targets spend them on edits to JSON that is sound.

use std::collections::{BTreeMap, HashSet};

use arbitrary::{Result, Unstructured};
use serde_json::Value;
use threecrown::agents::{Random, take_turn};
use threecrown::{Battle, BySide, Engine};

/// The most edits in one input. Each makes it likelier that the whole is refused.
const MOST_EDITS: u32 = 8;

/// The values that samples have under each key, for grafting onto others.
#[derive(Default)]
pub struct Donors {
    /// By the key of their object, and then by their own.
    values: BTreeMap<String, BTreeMap<String, Vec<Value>>>,
    known: HashSet<String>,
}

impl Donors {
    /// Takes in all that is within `value`, which stands under `key`.
    pub fn gather(&mut self, key: &str, value: &Value) {
        for (inner, field) in value.as_object().into_iter().flatten() {
            self.offer(key, inner, field.clone());
            self.gather(inner, field);
        }
        value.as_array().into_iter().flatten().for_each(|item| self.gather(key, item));
    }

    /// Adds a value for the key `inner` of the objects that stand under `key`.
    pub fn offer(&mut self, key: &str, inner: &str, value: Value) {
        if self.known.insert(format!("{key}/{inner}/{value}")) {
            self.values.entry(key.to_owned()).or_default().entry(inner.to_owned()).or_default().push(value);
        }
    }

    /// Makes some edits within `value`, which stands under `key`. `numbers` gives those worth trying under a key.
    pub fn edit(&self, key: &str, value: &mut Value, numbers: Numbers, bytes: &mut Unstructured) -> Result<()> {
        let most = bytes.int_in_range(1..=MOST_EDITS)?;
        (0..bytes.int_in_range(1..=most)?).try_for_each(|_| self.edit_once(key, value, numbers, bytes))
    }

    fn edit_once(&self, key: &str, value: &mut Value, numbers: Numbers, bytes: &mut Unstructured) -> Result<()> {
        match (value, bytes.int_in_range(0..=7)?) {
            (Value::Object(fields), 0 | 1) => {
                let Some(donors) = self.values.get(key) else { return Ok(()) };
                let (inner, values) = bytes.choose_iter(donors)?;
                fields.insert(inner.clone(), bytes.choose(values)?.clone());
            }
            (Value::Object(fields), _) if !fields.is_empty() => {
                let (inner, field) = bytes.choose_iter(fields.iter_mut())?;
                match self.values.get(key).and_then(|donors| donors.get(inner)) {
                    Some(values) if field.is_string() => *field = bytes.choose(values)?.clone(),
                    _ => self.edit_once(inner, field, numbers, bytes)?,
                }
            }
            (Value::Array(items), 0) if !items.is_empty() => _ = items.remove(bytes.choose_index(items.len())?),
            (Value::Array(items), 1) if !items.is_empty() => items.push(bytes.choose(items)?.clone()),
            (Value::Array(items), _) if !items.is_empty() => {
                let index = bytes.choose_index(items.len())?;
                self.edit_once(key, &mut items[index], numbers, bytes)?;
            }
            (Value::Array(items), _) => items.push(bytes.int_in_range(0..=15)?.into()),
            (Value::Bool(flag), _) => *flag = !*flag,
            (number @ Value::Number(_), 0) => {
                let (one, other) = (*bytes.choose(numbers(key))?, *bytes.choose(numbers(key))?);
                *number = bytes.int_in_range(one.min(other)..=one.max(other))?.into();
            }
            (number @ Value::Number(_), _) => *number = (*bytes.choose(numbers(key))?).into(),
            (other, 0) => *other = Value::Null,
            (Value::String(_), _) => {}
            (other, _) => *other = bytes.int_in_range(0..=15)?.into(),
        }
        Ok(())
    }
}

/// The numbers worth trying under a key.
pub type Numbers = fn(&str) -> &'static [i64];

/// Numbers at the edges of the arena and of the integers, for any key.
pub fn edges(_: &str) -> &'static [i64] {
    &[
        0,
        1,
        2,
        3,
        6,
        7,
        16,
        17,
        18,
        32,
        90,
        200,
        254,
        255,
        3600,
        4000,
        5999,
        6000,
        17_999,
        19_999,
        30_700,
        31_999,
        32_767,
        44_000,
        65_535,
        1 << 31,
        -1,
        -4900,
        -12_900,
        -32_768,
    ]
}

/// Lets two random agents play a tick at a time, and calls `after` each.
pub fn play_at_random(engine: &mut Engine, battle: &mut Battle, ticks: u32, after: impl Fn(&Engine, &Battle)) {
    let (mut blue, mut red) = (Random::new(0), Random::new(1));
    for _ in 0..ticks {
        take_turn(engine, battle, &mut BySide([&mut blue, &mut red]), &mut ());
        after(engine, battle);
    }
}

//! The dataclasses of `threecrown/settings.py`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyType};
use serde_json::Value;
use threecrown::formats::read_position;
use threecrown::learning::Rewards;
use threecrown::matches::{Levels, MatchSettings, PolicySettings};
use threecrown::rows::TOP_LEVEL;
use threecrown::{Catalog, limits};

use crate::arrays::layout_of;
use crate::convert::{at, invalid, json_of, raised, setting, within, wrong_type};

pub const NO_POLICY: &str = "it is for policies, and none is playing";

/// Reads a `MatchSettings`, but for its cards.
pub fn match_settings(given: &Bound<PyAny>, catalog: &Catalog) -> PyResult<MatchSettings> {
    let bounded = |name, least, most| {
        setting::<Option<i128>>(given, name)?.map(|value| within(name, value, least..=most)).transpose()
    };
    let mode = catalog.mode(&setting::<String>(given, "mode")?).map_err(at("mode"))?;
    let start = setting::<Option<Bound<PyAny>>>(given, "start")?;
    let start = start.map(|start| read_position(&start_of(&start)?, mode, catalog).map_err(invalid));
    Ok(MatchSettings {
        levels: Levels::fixed_or_matched(bounded("level", 1, TOP_LEVEL.into())?),
        mode,
        command_delay: bounded("command_delay", 0, limits::COMMAND_DELAY as u32)?,
        start: start.transpose()?.unwrap_or_default(),
    })
}

/// The JSON of a starting position.
pub fn start_of(given: &Bound<PyAny>) -> PyResult<Value> {
    if given.extract::<PathBuf>().is_ok() {
        return Err(wrong_type("start", "a dict, such as json.load reads from a file", given));
    }
    json_of("start", given)
}

/// Reads a `PolicySettings`.
pub fn policy_settings(given: &Bound<PyAny>) -> PyResult<PolicySettings> {
    let ticks = NonZeroU32::new(setting(given, "ticks_per_step")?);
    Ok(PolicySettings {
        layout: layout_of(setting(given, "entities")?, setting(given, "planes")?)?,
        ticks_per_step: ticks.ok_or_else(|| at("ticks_per_step")("a step needs at least one tick"))?,
        ..PolicySettings::default()
    })
}

/// The same from the further keywords of a method, which are refused unless a policy plays.
pub fn policy_keywords(keywords: Option<&Bound<PyDict>>, has_policy: bool) -> PyResult<PolicySettings> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let Some(keywords) = keywords else { return Ok(PolicySettings::default()) };
    let given = CLASS.import(keywords.py(), "threecrown.settings", "PolicySettings")?.call((), Some(keywords))?;
    match keywords.keys().iter().next() {
        Some(name) if !has_policy => Err(at(name)(NO_POLICY)),
        _ => policy_settings(&given),
    }
}

/// The keywords that were given, as `**settings` would have them.
pub fn keywords_of<'py, const N: usize>(
    py: Python<'py>,
    named: [(&str, Option<&Bound<'py, PyAny>>); N],
) -> PyResult<Option<Bound<'py, PyDict>>> {
    let mut given = named.into_iter().filter_map(|(name, value)| Some((name, value?))).peekable();
    given.peek().is_some().then(|| given.into_py_dict(py)).transpose()
}

pub fn batch_size_of(size: i128) -> PyResult<NonZeroUsize> {
    let size = NonZeroUsize::new(size.clamp(0, usize::MAX as i128) as usize);
    size.ok_or_else(|| at("batch_size")("a batch needs at least one match"))
}

pub fn rewards_of(tower_damage: f64, crown: f64) -> PyResult<Rewards> {
    Rewards::shaped(tower_damage, crown).map_err(raised)
}

//! A battle's units as columns.

use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use threecrown::{Battle, Catalog, Unit};

struct Table<'py, 'a> {
    columns: Bound<'py, PyDict>,
    battle: &'a Battle,
}

impl<'a> Table<'_, 'a> {
    fn numbers<T: Element>(&self, key: &str, figure: impl Fn(Unit<'a>) -> T) -> PyResult<()> {
        self.columns.set_item(key, PyArray1::from_iter(self.columns.py(), self.battle.units().map(figure)))
    }

    fn words<T: AsRef<str>>(&self, key: &str, word: impl Fn(Unit<'a>) -> T) -> PyResult<()> {
        self.numbers(key, |unit| pyo3::types::PyString::new(self.columns.py(), word(unit).as_ref()).into_any().unbind())
    }
}

pub fn columns<'py>(py: Python<'py>, battle: &Battle, catalog: &Catalog) -> PyResult<Bound<'py, PyDict>> {
    let table = Table { columns: PyDict::new(py), battle };
    table.numbers("id", |unit| i64::from(unit.id().0))?;
    table.words("side", |unit| unit.side().name())?;
    table.words("card", |unit| unit.card_name(catalog.tables()))?;
    table.words("form", |unit| unit.actor().form().to_string())?;
    table.words("unit", |unit| catalog.unit_name(unit.kind()))?;
    table.numbers("level", |unit| i32::from(unit.actor().level()))?;
    table.numbers("x", |unit| unit.position().tiles().0)?;
    table.numbers("y", |unit| unit.position().tiles().1)?;
    table.numbers("hp", |unit| i32::from(unit.hp().0))?;
    table.numbers("max_hp", |unit| i32::from(unit.max_hp().0))?;
    table.numbers("shield", |unit| i32::from(unit.shield().0))?;
    table.numbers("target", |unit| unit.target().map_or(-1, |target| i64::from(target.id().0)))?;
    table.numbers("tower", Unit::is_tower)?;
    table.numbers("flying", Unit::is_flying)?;
    table.numbers("deploying", Unit::is_deploying)?;
    Ok(table.columns)
}

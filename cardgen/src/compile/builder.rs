//! Gathers rows into tables, and resolves the names by which records refer to each other.

use std::collections::BTreeMap;

use super::error::{Checked, DataError, Place};
use super::source::{Record, Records};
use super::{lineage, names};
use crate::{AreaKind, Name, ProjectileKind, Span, StatusKind, Tables, UnitKind};

/// The id of a row in one of the [`Tables`].
pub(crate) trait RowId: Copy {
    type Row;

    fn at(index: u16) -> Self;
    fn table(tables: &mut Tables) -> &mut Vec<Self::Row>;
}

/// For each record, the records that it brings about.
pub(super) type Makes<'a> = BTreeMap<&'a Place, Vec<&'a Place>>;

pub(super) struct Builder<'a> {
    pub tables: Tables,
    pub makes: Makes<'a>,
    records: &'a Records,
    current: &'a Place,
}

impl<'a> Builder<'a> {
    pub fn new(records: &'a Records) -> Self {
        Self { tables: Tables::default(), makes: Makes::new(), records, current: &records.arena.place }
    }

    pub fn compile_all<T, Id>(
        &mut self,
        records: &'a [Record<T>],
        compile: fn(&mut Self, &T) -> Checked<Id>,
    ) -> Result<(), DataError> {
        records.iter().try_for_each(|record| self.compile_one(record, compile).map(drop))
    }

    pub fn compile_one<T, Row>(
        &mut self,
        record: &'a Record<T>,
        compile: fn(&mut Self, &T) -> Checked<Row>,
    ) -> Result<Row, DataError> {
        self.current = &record.place;
        compile(self, &record.body).map_err(|cause| record.place.fault(cause))
    }

    pub fn add<Id: RowId>(&mut self, row: Id::Row) -> Checked<Id> {
        self.add_all([row]).map(|Span([first, _])| first)
    }

    pub fn add_all<Id: RowId>(&mut self, rows: impl IntoIterator<Item = Id::Row>) -> Checked<Span<Id>> {
        append(Id::table(&mut self.tables), rows).map(|ends| Span(ends.map(Id::at)))
    }

    pub fn text(&mut self, text: &str) -> Checked<Name> {
        append(self.tables.text.to_mut(), text.bytes()).map(Name)
    }

    /// The name of the record that is being compiled.
    pub fn name(&mut self) -> Checked<Name> {
        self.text(&self.current.name)
    }

    /// The kinds of unit that the record has led to since it had [`Self::named`] so many.
    pub fn units_made_since(&self, earlier: usize) -> impl Iterator<Item = UnitKind> {
        let named = self.makes.get(self.current).map_or(&[][..], |named| &named[earlier..]);
        let mut made = lineage::descendants(&self.makes, named.iter().copied());
        made.extend(named);
        (0..)
            .map(UnitKind)
            .zip(&self.records.units)
            .filter(move |(_, unit)| made.contains(&unit.place))
            .map(|unit| unit.0)
    }

    /// How many records the one that is being compiled has named so far.
    pub fn named(&self) -> usize {
        self.makes.get(self.current).map_or(0, Vec::len)
    }

    pub fn unit(&mut self, name: &str) -> Checked<UnitKind> {
        self.refer(&self.records.units, "unit", name)
    }

    pub fn projectile(&mut self, name: &str) -> Checked<ProjectileKind> {
        self.refer(&self.records.projectiles, "projectile", name)
    }

    pub fn area(&mut self, name: &str) -> Checked<AreaKind> {
        self.refer(&self.records.areas, "area", name)
    }

    pub fn status(&mut self, name: &str) -> Checked<StatusKind> {
        self.refer(&self.records.statuses, "status", name)
    }

    /// A status that the record names, but does not bring about.
    pub fn mention_status(&self, name: &str) -> Checked<StatusKind> {
        Self::find(&self.records.statuses, "status", name).map(|index| StatusKind::at(index as u16))
    }

    /// A unit that the record names, but does not bring about.
    pub fn mention_unit(&self, name: &str) -> Checked<UnitKind> {
        Self::find(&self.records.units, "unit", name).map(|index| UnitKind::at(index as u16))
    }

    /// The same as [`Self::mention_status`], for a key that may be left out.
    pub fn status_or_none(&self, name: Option<&String>) -> Checked<StatusKind> {
        name.map_or(Ok(StatusKind::NONE), |name| self.mention_status(name))
    }

    /// Whether this is the name of the record that is being compiled.
    pub fn is_current(&self, name: &str) -> bool {
        self.current.name == name
    }

    fn refer<T, Id: RowId>(&mut self, records: &'a [Record<T>], kind: &str, name: &str) -> Checked<Id> {
        let index = Self::find(records, kind, name)?;
        self.makes.entry(self.current).or_default().push(&records[index].place);
        Ok(Id::at(index as u16))
    }

    fn find<T>(records: &[Record<T>], kind: &str, name: &str) -> Checked<usize> {
        records.binary_search_by_key(&name, |record| &record.place.name).map_err(|_| {
            let hint = names::hint(name, records.iter().map(|record| record.place.name.as_str()));
            format!("there is no {kind} named {name:?}{hint}")
        })
    }
}

/// The flags whose switch is on.
pub(super) fn chosen<Flags: FromIterator<Flags>>(switches: impl IntoIterator<Item = (bool, Flags)>) -> Flags {
    switches.into_iter().filter_map(|(on, flag)| on.then_some(flag)).collect()
}

/// Appends rows, and returns where they start and end.
fn append<Row>(table: &mut Vec<Row>, rows: impl IntoIterator<Item = Row>) -> Checked<[u16; 2]> {
    let start = table.len();
    table.extend(rows);
    match u16::try_from(table.len()) {
        Ok(end) if end < u16::MAX => Ok([start as u16, end]),
        _ => Err(format!("the data has outgrown a table's {} rows", u16::MAX - 1)),
    }
}

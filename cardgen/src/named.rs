//! Ids serialised as the names of their rows, which outlast any change of the tables' order.

use std::cell::RefCell;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::rows::Form;
use crate::{
    AreaKind, CardId, Cell, CellMap, ModeId, Name, ProjectileKind, ReactionId, Span, StatusKind, Tables, UnitKind,
};

thread_local! {
    // serde's derives pass no context down, and an id that forgot to ask for one would be stored as a number.
    static TABLES: RefCell<Option<Arc<Tables>>> = const { RefCell::new(None) };
}

/// Runs `work`, in which ids serialise as their names in these tables. Anywhere else they give an error.
pub fn with_names<T>(tables: &Arc<Tables>, work: impl FnOnce() -> T) -> T {
    let outer = TABLES.replace(Some(Arc::clone(tables)));
    let result = work();
    TABLES.set(outer);
    result
}

fn look_up<T>(find: impl FnOnce(&Tables) -> Option<T>) -> Option<T> {
    TABLES.with_borrow(|tables| find(tables.as_deref()?))
}

trait Named: Sized {
    fn name(self, tables: &Tables) -> Option<String>;
    fn find(name: &str, tables: &Tables) -> Option<Self>;
}

macro_rules! named_by_row {
    ($($id:ident in $table:ident),*) => {$(
        impl Named for $id {
            fn name(self, tables: &Tables) -> Option<String> {
                Some(tables[tables.$table.get(self.index())?.name].to_owned())
            }

            fn find(name: &str, tables: &Tables) -> Option<Self> {
                tables.$table.iter().position(|row| &tables[row.name] == name).map(|index| Self(index as u16))
            }
        }
    )*};
}

named_by_row!(UnitKind in units, ProjectileKind in projectiles, AreaKind in areas, StatusKind in statuses, ModeId in modes);

/// A variant's row has its card's name, and goes by that and what it is: `Knight/hero`.
impl Named for CardId {
    fn name(self, tables: &Tables) -> Option<String> {
        let row = tables.cards.get(self.index())?;
        let name = &tables[row.name];
        Some(match row.form {
            Form::Base if row.variant_of == Self::NONE => name.to_owned(),
            Form::Base => format!("{name}/fallback"),
            form => format!("{name}/{form}"),
        })
    }

    fn find(name: &str, tables: &Tables) -> Option<Self> {
        let cards = tables.cards().filter(|&card| name.starts_with(&tables[tables[card].name]));
        cards.flat_map(|card| tables.variants(card)).find(|card| card.name(tables).as_deref() == Some(name))
    }
}

/// Every record that has reactions, with its sort and its name.
fn owners(tables: &Tables) -> impl Iterator<Item = (&'static str, Name, Span<ReactionId>)> {
    let sort_of = |form| match form {
        Form::Base => "card",
        Form::Evolution => "evolution",
        Form::Hero => "hero",
    };
    (tables.cards.iter().map(move |row| (sort_of(row.form), row.name, row.reactions)))
        .chain(tables.units.iter().map(|row| ("unit", row.name, row.reactions)))
        .chain(tables.projectiles.iter().map(|row| ("projectile", row.name, row.reactions)))
        .chain(tables.areas.iter().map(|row| ("area", row.name, row.reactions)))
        .chain(tables.statuses.iter().map(|row| ("status", row.name, row.reactions)))
}

/// A record's reactions, each with its trigger and its place among those that have that trigger: `timer.0`.
fn labelled(reactions: Span<ReactionId>, tables: &Tables) -> impl Iterator<Item = (ReactionId, String)> {
    reactions.ids().map(move |id| {
        let trigger = tables[id].trigger;
        let place = reactions.ids().filter(|&other| other < id && tables[other].trigger == trigger).count();
        (id, format!("{trigger:?}.{place}").to_lowercase())
    })
}

/// A reaction goes by its record and its label, which outlasts the record's other triggers: `unit/Witch/timer.0`.
impl Named for ReactionId {
    fn name(self, tables: &Tables) -> Option<String> {
        let (sort, name, reactions) = owners(tables).find(|(.., reactions)| reactions.ids().any(|id| id == self))?;
        let (_, label) = labelled(reactions, tables).find(|&(id, _)| id == self)?;
        Some(format!("{sort}/{}/{label}", &tables[name]))
    }

    fn find(name: &str, tables: &Tables) -> Option<Self> {
        let (record, label) = name.rsplit_once('/')?;
        let record = record.split_once('/')?;
        let (.., reactions) = owners(tables).find(|&(sort, name, _)| (sort, &tables[name]) == record)?;
        match label.parse() {
            // Release 0.1.0 gave its place among all of the record's.
            Ok(place) => reactions.ids().nth(place),
            Err(_) => labelled(reactions, tables).find(|(_, own)| own == label).map(|(id, _)| id),
        }
    }
}

macro_rules! serialised_by_name {
    ($($id:ident: $noun:literal),*) => {$(
        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let unnamed = || ser::Error::custom(concat!("a ", $noun, " is not of the card data in use"));
                let name = |id: Self| look_up(|tables| id.name(tables)).ok_or_else(unnamed);
                self.get().map(name).transpose()?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let Some(name) = Option::<String>::deserialize(deserializer)? else { return Ok(Self::NONE) };
                let unknown = || de::Error::custom(format_args!("there is no {} named {name:?}", $noun));
                look_up(|tables| Self::find(&name, tables)).ok_or_else(unknown)
            }
        }
    )*};
}

serialised_by_name!(
    CardId: "card", UnitKind: "unit", ProjectileKind: "projectile", AreaKind: "area", StatusKind: "status",
    ReactionId: "reaction", ModeId: "mode"
);

/// A list of its cells, each as a column and a row.
impl Serialize for CellMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = Cell::all().filter(|&cell| self.has(cell)).map(|cell| [cell.column, cell.row]);
        cells.collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CellMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut map = Self::EMPTY;
        for [column, row] in Vec::<[u8; 2]>::deserialize(deserializer)? {
            if usize::from(column) >= Cell::COLUMNS || usize::from(row) >= Cell::ROWS {
                return Err(de::Error::custom("a cell is outside the arena"));
            }
            map.fill(Cell::new(column, row), Cell::new(column, row));
        }
        Ok(map)
    }
}

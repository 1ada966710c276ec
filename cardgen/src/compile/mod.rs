//! Checks card data written as JSON, and compiles it into [`Tables`].

mod actions;
mod arena;
mod attacks;
mod builder;
mod cards;
mod cycles;
mod effects;
mod error;
mod formation;
mod hits;
mod machines;
mod reactions;
mod rules;
mod schema;
mod source;
mod units;

pub(crate) use builder::RowId;
pub use error::DataError;
pub use source::Source;

use crate::Tables;
use builder::Builder;
use source::Records;

/// Compiles a set of data files. The order of the files changes nothing.
///
/// # Errors
/// The first fault found, with its file, record and cause.
pub fn compile(sources: &[Source]) -> Result<Tables, DataError> {
    let records = Records::read(sources)?;
    let mut builder = Builder::new(&records);
    builder.compile_all(&records.statuses, effects::status)?;
    builder.compile_all(&records.projectiles, effects::projectile)?;
    builder.compile_all(&records.areas, effects::area)?;
    builder.compile_all(&records.units, units::unit)?;
    builder.compile_all(&records.units, units::check_links)?;
    builder.compile_all(&records.cards, cards::card)?;
    builder.compile_all(&records.cards, cards::fallback)?;
    let arena = builder.compile_one(&records.arena, arena::arena)?;
    let rules = builder.compile_one(&records.rules, rules::rules)?;
    cycles::refuse(&builder.makes)?;

    let mut tables = builder.tables;
    tables.arena.to_mut().push(arena);
    tables.rules.to_mut().push(rules);
    tables.seal();
    Ok(tables)
}

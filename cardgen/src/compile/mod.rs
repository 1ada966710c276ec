//! Checks card data written as JSON, and compiles it into [`Tables`].

mod actions;
mod arena;
mod attacks;
mod builder;
mod cards;
mod document;
mod effects;
mod error;
mod formation;
mod hits;
mod inheritance;
mod json_schema;
mod lineage;
mod machines;
mod merge;
mod names;
mod numbering;
mod overlay;
mod reactions;
mod retired;
mod rules;
mod schema;
mod source;
mod unique_keys;
mod units;

pub(crate) use builder::RowId;
pub use error::DataError;
pub use json_schema::{data_schema, overlay_schema};
pub use names::plain;
pub use numbering::Numbering;

pub use crate::Source;
use crate::Tables;
use builder::Builder;
use error::Kind;
use source::{Drafts, Records};

/// Compiles a set of data files. The order of the files changes nothing.
///
/// # Errors
/// The first fault found, with its file, record and cause.
pub fn compile(sources: &[Source]) -> Result<Tables, DataError> {
    compile_with_overlays(sources, Numbering::default(), &[])
}

/// Compiles a set of data files with overlays laid over them in turn. An overlay's record is a JSON merge patch
/// (RFC 7386) of the record with the same [`plain`] name, or else a new record.
///
/// Cards and units that `numbering` lacks get the next numbers: those of the data files by name, and then those of
/// each overlay in the order written.
///
/// # Errors
/// The first fault found. The data files are taken to be sound, so with overlays it names an overlay's file.
pub fn compile_with_overlays(
    sources: &[Source],
    numbering: Numbering,
    overlays: &[Source],
) -> Result<Tables, DataError> {
    compile_game(sources, &[], numbering, overlays)
}

/// The same, with the files that make a game version of the data laid over it first. They too are taken to be sound.
///
/// # Errors
/// The first fault found.
pub fn compile_game(
    sources: &[Source],
    game: &[Source],
    mut numbering: Numbering,
    overlays: &[Source],
) -> Result<Tables, DataError> {
    let mut drafts = Drafts::read(sources)?;
    drafts.0.keys().for_each(|key| _ = numbering.add(key));
    game.iter().try_for_each(|file| overlay::settle(&mut drafts, &mut numbering, file))?;
    overlays.iter().try_for_each(|overlay| overlay::apply(&mut drafts, &mut numbering, overlay))?;
    let mut tables = build(drafts, &numbering).map_err(|fault| overlay::blame(fault, [sources, game], overlays))?;
    tables.provenance.overlays = overlays.to_vec();
    Ok(tables)
}

fn build(mut drafts: Drafts, numbering: &Numbering) -> Result<Tables, DataError> {
    inheritance::resolve(&mut drafts)?;
    let records = Records::of(&drafts)?;
    let mut builder = Builder::new(&records);
    builder.compile_all(&records.statuses, effects::status)?;
    builder.compile_all(&records.projectiles, effects::projectile)?;
    builder.compile_all(&records.areas, effects::area)?;
    builder.compile_all(&records.units, units::unit)?;
    builder.compile_all(&records.units, units::check_links)?;
    builder.compile_all(&records.cards, cards::card)?;
    builder.compile_all(&records.cards, cards::variants)?;
    let arena = builder.compile_one(&records.arena, arena::arena)?;
    builder.compile_all(&records.modes, rules::rules)?;
    lineage::refuse_cycles(&builder.makes)?;
    lineage::refuse_units_of_towers(&builder.makes, &records.arena.place)?;
    overlay::refuse_unused(&drafts, &builder.makes)?;

    let mut tables = builder.tables;
    tables.arena.to_mut().push(arena);
    tables.card_numbers = numbering.of_table(Kind::Card, &records.cards)?;
    tables.unit_numbers = numbering.of_table(Kind::Unit, &records.units)?;
    tables.compute_digest();
    Ok(tables)
}

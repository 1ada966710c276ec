//! Checks on which record brings which about.

use std::collections::BTreeSet;

use super::builder::Makes;
use super::error::{DataError, Kind, Place};

/// The longest chain of records that make one another.
const DEEPEST: usize = 32;

/// Every record that these bring about, however indirectly.
pub(super) fn descendants<'a>(
    makes: &Makes<'a>,
    ancestors: impl IntoIterator<Item = &'a Place>,
) -> BTreeSet<&'a Place> {
    let (mut waiting, mut found) = (Vec::from_iter(ancestors), BTreeSet::new());
    while let Some(place) = waiting.pop() {
        waiting.extend(makes.get(place).into_iter().flatten().filter(|&&made| found.insert(made)));
    }
    found
}

/// Refuses a tower that makes a unit: every unit but a tower goes by the card that led to it.
pub(super) fn refuse_units_of_towers(makes: &Makes, arena: &Place) -> Result<(), DataError> {
    makes.get(arena).into_iter().flatten().try_for_each(|&tower| {
        let unit = descendants(makes, [tower]).into_iter().find(|made| made.kind == Kind::Unit);
        unit.map_or(Ok(()), |unit| Err(tower.fault(format!("a crown tower cannot make units, and leads to {unit}"))))
    })
}

/// Refuses a record that brings itself about, which could fill a battle without end.
pub(super) fn refuse_cycles(makes: &Makes) -> Result<(), DataError> {
    let mut cleared = BTreeSet::new();
    makes.keys().try_for_each(|place| visit(makes, place, &mut Vec::new(), &mut cleared))
}

fn visit<'a>(
    makes: &Makes<'a>,
    place: &'a Place,
    chain: &mut Vec<&'a Place>,
    cleared: &mut BTreeSet<&'a Place>,
) -> Result<(), DataError> {
    if let Some(start) = chain.iter().position(|&earlier| earlier == place) {
        let cycle: Vec<_> = chain[start..].iter().chain([&place]).map(ToString::to_string).collect();
        return Err(place.fault(format!("spawn cycle: {}", cycle.join(" -> "))));
    }
    if chain.len() == DEEPEST {
        return Err(chain[0].fault(format!("starts a chain of more than {DEEPEST} things that make one another")));
    }
    if cleared.contains(place) {
        return Ok(());
    }
    chain.push(place);
    for made in makes.get(place).into_iter().flatten() {
        visit(makes, made, chain, cleared)?;
    }
    chain.pop();
    cleared.insert(place);
    Ok(())
}

//! Refuses data in which something brings itself about, which could fill a battle without end.

use std::collections::BTreeSet;

use super::builder::Makes;
use super::error::{DataError, Place};

/// The longest chain of records that make one another.
const DEEPEST: usize = 32;

pub(super) fn refuse(makes: &Makes) -> Result<(), DataError> {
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

//! A spell and its decoy, which look the same until they land.
//!
//! A card has a decoy when its play launches a shot at the tap, and next a shot at the tap's mirror image.

use std::iter;

use threecrown_cardgen::rows::Site;
use threecrown_cardgen::{ARENA, CardId, Point, Tables};

use crate::state::Shot;
use crate::{Dice, Side};

/// The shots as a player sees them. Of a spell and its decoy, the one on the player's left comes first and has the
/// lower id, and both have the spell's kind.
pub fn disguised<'a>(shots: &'a [Shot], tables: &'a Tables, viewer: Side) -> impl Iterator<Item = Shot> + use<'a> {
    let (mut rest, mut partner) = (shots.iter(), None);
    iter::from_fn(move || {
        partner.take().or_else(|| {
            let mut first = *rest.next()?;
            if rest.as_slice().first().is_some_and(|next| is_decoy_of(&first, next, tables)) {
                let mut second = Shot { kind: first.kind, ..*rest.next()? };
                aim_first(&mut first, &mut second, viewer == Side::Blue);
                partner = Some(second);
            }
            Some(first)
        })
    })
}

/// Draws anew which is real, for each of a side's spells that has a decoy in flight. Without one it draws nothing.
pub fn redraw(mut shots: &mut [Shot], tables: &Tables, side: Side, dice: &mut Dice) {
    while let Some(first) = shots.split_off_first_mut() {
        if first.actor.side() == side
            && shots.first().is_some_and(|next| is_decoy_of(first, next, tables))
            && let Some(second) = shots.split_off_first_mut()
        {
            aim_first(first, second, dice.below(2) == 0);
        }
    }
}

#[inline]
fn is_decoy_of(spell: &Shot, next: &Shot, tables: &Tables) -> bool {
    let play = |Shot { actor, moves_from, .. }: &Shot| (actor.side(), actor.card, actor.form(), *moves_from);
    let has_decoy =
        |card: CardId| tables[tables[card].reactions].iter().any(|reaction| reaction.site == Site::Mirrored);
    let aim = spell.aim.point();
    next.aim.point() == Point::new(ARENA.x - aim.x, aim.y)
        && play(spell) == play(next)
        && spell.actor.card().and_then(|card| tables.in_form(card, spell.actor.form())).is_some_and(has_decoy)
}

/// Gives the first shot whichever of the two flights ends at the lower `x`, or else at the higher.
fn aim_first(first: &mut Shot, second: &mut Shot, at_low_x: bool) {
    if (first.aim.point().x < second.aim.point().x) != at_low_x {
        let with_flight = |shot: &Shot, &Shot { position, aim, origin, .. }| Shot { position, aim, origin, ..*shot };
        (*first, *second) = (with_flight(first, second), with_flight(second, first));
    }
}

//! What the next level of each card is worth.
//!
//! One level gains a point or two, which takes many matches to see. So twelve decks are played, each with about half the
//! upgrades, and every match counts toward every upgrade (Plackett and Burman, 1946).

use super::trials::{Arena, Showing};
use super::{Gain, ImproveError, Upgrade};
use crate::batch::Tally;
use crate::decks::tower_troop_name;
use crate::rows::TOP_LEVEL;
use crate::workers::WorkerPool;
use crate::{Deck, Dice};

/// Its eleven rotations, and a row with no upgrade, are the design. Each pair of upgrades comes each way in three rows.
const FIRST_ROW: [bool; 11] = [true, true, false, true, true, true, false, false, false, true, false];
const TOWERS: usize = Deck::SIZE;

/// Whether a row's deck has an upgrade: that of the card at this place, or of the towers.
fn has(row: usize, upgrade: usize) -> bool {
    row > 0 && FIRST_ROW[(row + upgrade) % FIRST_ROW.len()]
}

/// How the deck does as it is, and its upgrades, the best first. Its cards and towers must have levels.
pub fn rank(
    arena: &Arena,
    deck: &Deck,
    matches: u64,
    seeds: &mut Dice,
    pool: &WorkerPool,
) -> Result<(Showing, Vec<Upgrade>), ImproveError> {
    let level = |upgrade: usize| deck.cards().get(upgrade).map_or(deck.tower_level(), |&card| deck.level(card));
    let open: Vec<_> = (0..=TOWERS)
        .filter_map(|upgrade| Some((upgrade, level(upgrade).filter(|&level| level < TOP_LEVEL)? + 1)))
        .collect();
    let raise = |deck: Deck, &(upgrade, level): &(usize, u8)| match deck.cards().get(upgrade) {
        Some(&card) => deck.with_level(card, level.into()),
        None => {
            deck.with_tower_level(level.into())?.with_king_level(deck.king_level().unwrap_or(level).max(level).into())
        }
    };
    let rows =
        (0..=FIRST_ROW.len()).map(|row| open.iter().filter(|(upgrade, _)| has(row, *upgrade)).try_fold(*deck, raise));
    let decks: Vec<_> = rows.collect::<Result<_, _>>().map_err(crate::batch::BatchError::from)?;
    let mut showings = arena.play(&decks, matches / decks.len() as u64, seeds, pool)?;

    let catalog = arena.plan.catalog;
    let measure = |&(upgrade, level): &(usize, u8)| {
        let half = |with: bool| -> Tally {
            showings
                .iter()
                .enumerate()
                .filter(|&(row, _)| has(row, upgrade) == with)
                .map(|(_, showing)| showing.tally)
                .sum()
        };
        let card =
            deck.cards().get(upgrade).map_or_else(|| tower_troop_name(deck, catalog), |&card| catalog.name(card));
        Upgrade { card: card.to_owned(), level, gain: Gain::of(&half(true), &half(false)) }
    };
    let mut upgrades: Vec<_> = open.iter().map(measure).collect();
    upgrades.sort_by(|a, b| b.gain.gain.total_cmp(&a.gain.gain));
    Ok((showings.swap_remove(0), upgrades))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_upgrade_is_confounded_with_another() {
        for (one, other) in (0..=TOWERS).flat_map(|one| (0..one).map(move |other| (one, other))) {
            for ways in [(false, false), (false, true), (true, false), (true, true)] {
                assert_eq!((0..12).filter(|&row| (has(row, one), has(row, other)) == ways).count(), 3);
            }
        }
    }
}

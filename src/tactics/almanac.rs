//! The profiles of every card and unit.

use std::cell::RefCell;
use std::iter;
use std::ops::Index;
use std::sync::Arc;

use super::{CardProfile, UnitProfile};
use crate::workers::Recent;
use crate::{CardId, Form, Tables, UnitKind};

/// The profile of every card and kind of unit in some tables. Index it with a [`CardId`] or a [`UnitKind`].
///
/// It is worked out from figures alone, so it knows an overlay's cards as well as the built-in ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Almanac {
    units: Vec<UnitProfile>,
    /// By id, variants included.
    cards: Vec<Option<CardProfile>>,
}

impl Almanac {
    /// Works out every profile. [`Almanac::shared`] is quicker after the first time.
    pub fn new(tables: &Tables) -> Self {
        let mut units: Vec<_> = tables.unit_kinds().map(|kind| UnitProfile::of(tables, kind)).collect();
        let mut cards = Vec::new();
        for form in tables.cards().flat_map(|card| tables.variants(card)) {
            cards.resize(cards.len().max(form.index() + 1), None);
            cards[form.index()] = Some(CardProfile::of(tables, form, &units));
        }
        for (unit, price) in prices(tables, &units).into_iter().enumerate() {
            units[unit].worth = price.unwrap_or(units[unit].worth);
        }
        Self { units, cards }
    }

    /// The almanac of these tables. Each thread reads them only once.
    pub fn shared(tables: &Tables) -> Arc<Self> {
        thread_local! {
            static ALMANACS: RefCell<Recent<(u64, Arc<Almanac>)>> = const { RefCell::new(Recent::new()) };
        }
        ALMANACS.with_borrow_mut(|recent| {
            let almanac = recent
                .take(|&(digest, _)| digest == tables.digest())
                .map_or_else(|| Arc::new(Self::new(tables)), |kept| kept.1);
            recent.keep((tables.digest(), Arc::clone(&almanac)));
            almanac
        })
    }

    /// The first kind of unit that a card puts down.
    pub fn leader(&self, card: CardId) -> Option<&UnitProfile> {
        self[card].units.first().map(|&(kind, _)| &self[kind])
    }
}

/// For each kind of unit, the least that a card asks for one. A card's cost is split among its units by their strength.
fn prices(tables: &Tables, units: &[UnitProfile]) -> Vec<Option<f32>> {
    let mut prices = vec![None; units.len()];
    for card in tables
        .cards()
        .flat_map(|card| Form::ALL.map(|form| tables.in_form(card, form)))
        .flatten()
        .map(|card| &tables[card])
    {
        let strength = |kind: UnitKind| units[kind.index()].worth;
        let total: f32 = tables[card.members].iter().map(|member| strength(member.unit)).sum();
        for kind in tables[card.members].iter().map(|member| member.unit) {
            let share = f32::from(card.elixir) * strength(kind) / total;
            for kind in iter::once(kind).chain(tables[kind].surfaces_as.get()) {
                let price = &mut prices[kind.index()];
                *price = Some(price.map_or(share, |other| share.min(other)));
            }
        }
    }
    prices
}

impl Index<UnitKind> for Almanac {
    type Output = UnitProfile;

    fn index(&self, kind: UnitKind) -> &UnitProfile {
        &self.units[kind.index()]
    }
}

impl Index<CardId> for Almanac {
    type Output = CardProfile;

    fn index(&self, card: CardId) -> &CardProfile {
        self.cards[card.index()].as_ref().expect("every card and variant of the tables has a profile")
    }
}

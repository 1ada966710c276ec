//! The price of a card, for those who plan a play.

use threecrown_cardgen::{CardId, Point, Tables};

use super::{Goods, price};
use crate::{Battle, Command, Side};

/// What a play of a card would put down, and for how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quote {
    /// The card itself, a variant of it, or the card that it repeats.
    pub form: CardId,
    /// In whole elixir. A sandbox does not charge it.
    pub elixir: u16,
}

pub fn quote(battle: &Battle, tables: &Tables, side: Side, card: CardId) -> Option<Quote> {
    let purchase = price(battle, tables, side, Command::Play { card, at: Point::ZERO }).ok()?;
    let Goods::Card { form, .. } = purchase.goods else { return None };
    Some(Quote { form, elixir: purchase.elixir })
}

//! The settings that batches and environments share.

use crate::decks::DeckSource;
use crate::{BySide, CardId, Catalog, Deck, Form, ModeId, Part, Position, Setup, SetupError, Side, Standing, Tables};

/// How each match of a batch or an environment is set up, besides its decks and its seed. The cards are the
/// [`Catalog`](crate::Catalog)'s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MatchSettings {
    /// The levels of cards and towers.
    pub levels: Levels,
    /// The mode.
    pub mode: ModeId,
    /// The ticks that a command waits before it runs: see [`MatchSettings::delay`].
    pub command_delay: Option<u32>,
    /// The position that it starts from. The default is the start of a match.
    pub start: Position,
}

/// Which levels cards and towers have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Levels {
    /// Their own. A deck with no levels takes those of an opponent whose cards all have one, and what is left has 11.
    #[default]
    Matched,
    /// Their own, or else this one.
    Fallback(u32),
    /// This one, whatever the decks say.
    Fixed(u32),
}

/// A starting position gives a side a card that its deck may lack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum UnfitStart {
    #[error("start.{0}: {cause}", cause = SetupError::NotInDeck)]
    FixedDeck(Part),
    #[error("start.{part}: {card} is not in every deck that this side may draw; give it only decks with that card")]
    DrawnDecks { part: Part, card: String },
}

impl MatchSettings {
    /// The ticks from a tap until it takes effect, in the real game.
    pub const GAME_DELAY: u32 = 21;

    /// The command delay: the one that was asked for, or else one that the card data gives the mode, or else the game's.
    pub fn delay(&self, tables: &Tables) -> u32 {
        let of_mode = tables.modes().find(|&mode| mode == self.mode).map(|mode| tables[mode].command_delay.0 as u32);
        self.command_delay.or(of_mode.filter(|&ticks| ticks > 0)).unwrap_or(Self::GAME_DELAY)
    }

    /// Whether the start is the same for both sides, so that a deck may take either seat.
    pub fn is_symmetric(&self) -> bool {
        self.start.units.is_empty() && self.start.sides[Side::Blue] == self.start.sides[Side::Red]
    }

    /// Whether the start gives either side any card, in hand or on the board.
    pub(crate) fn names_cards(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.cards_named(side).next().is_some())
    }

    fn cards_named(&self, side: Side) -> impl Iterator<Item = (Part, CardId)> {
        let Standing { hand, next, .. } = self.start.sides[side];
        let held = hand.into_iter().flatten().enumerate().map(move |(slot, card)| (Part::Hand(side, slot), card));
        let units = self.start.units.iter().enumerate().filter(move |(_, unit)| unit.side == side);
        held.chain(next.map(|card| (Part::Next(side), card)))
            .chain(units.map(|(index, unit)| (Part::Unit(index), unit.card)))
    }

    /// Checks the start against every deck that each side may draw, so that no later match fails by an unlucky draw.
    ///
    /// # Errors
    /// If it gives a side a card, in hand or on the board, that one of that side's decks lacks.
    pub fn check_decks(&self, sources: BySide<&DeckSource>, catalog: &Catalog) -> Result<(), UnfitStart> {
        let tables = catalog.tables();
        for side in Side::BOTH {
            let source = sources[side].against(sources[!side]);
            // A card of other card data is left to the set-up.
            for (part, card) in self.cards_named(side).filter(|&(_, card)| tables.has_card_or_form(card)) {
                let (card, form) = (tables.base(card), tables[card].form);
                let has_it =
                    |deck: &Deck| deck.place_of(card).is_some() && [Form::Base, deck.form(card)].contains(&form);
                match source {
                    DeckSource::Listed(decks) if decks.iter().all(has_it) => {}
                    _ if source.fixed().is_some() => return Err(UnfitStart::FixedDeck(part)),
                    _ => {
                        return Err(UnfitStart::DrawnDecks { part, card: catalog.name_in_form(card, form) });
                    }
                }
            }
        }
        Ok(())
    }

    /// The set-up of one match.
    ///
    /// # Errors
    /// If a deck's levels are out of range.
    pub fn setup(&self, decks: BySide<Deck>, seed: u64, tables: &Tables) -> Result<Setup, SetupError> {
        let [blue, red] = self.levels.apply(decks.0)?;
        let setup = Setup::ladder(blue, red).seed(seed).level(self.levels.fallback());
        Ok(setup.mode(self.mode).command_delay(self.delay(tables)))
    }
}

impl Levels {
    /// One level for everything, if one is asked for.
    pub fn fixed_or_matched(level: Option<u32>) -> Self {
        level.map_or(Self::Matched, Self::Fixed)
    }

    /// The level of whatever [`Levels::apply`] leaves without one.
    pub fn fallback(self) -> u32 {
        match self {
            Self::Matched => Setup::STANDARD_LEVEL,
            Self::Fallback(level) | Self::Fixed(level) => level,
        }
    }

    /// Two decks as they meet.
    ///
    /// # Errors
    /// If a deck's levels are out of range.
    pub fn apply(self, [first, second]: [Deck; 2]) -> Result<[Deck; 2], SetupError> {
        Ok(match self {
            Self::Matched => [matched(first, &second)?, matched(second, &first)?],
            Self::Fallback(_) => [first, second],
            Self::Fixed(_) => [first, second].map(Deck::without_levels),
        })
    }
}

/// A deck without levels, at the rounded mean of its opponent's card levels and with that one's towers' levels.
fn matched(deck: Deck, opponent: &Deck) -> Result<Deck, SetupError> {
    let total: Option<u32> = opponent.cards().into_iter().map(|card| opponent.level(card).map(u32::from)).sum();
    let Some(total) = total.filter(|_| deck == deck.without_levels()) else { return Ok(deck) };
    let mean = (total + Deck::SIZE as u32 / 2) / Deck::SIZE as u32;
    let deck = deck.cards().into_iter().try_fold(deck, |deck, card| deck.with_level(card, mean))?;
    let deck = opponent.tower_level().map_or(Ok(deck), |level| deck.with_tower_level(level.into()))?;
    opponent.king_level().map_or(Ok(deck), |level| deck.with_king_level(level.into()))
}

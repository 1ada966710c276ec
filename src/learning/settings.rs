//! How environments play.

use std::borrow::Cow;
use std::num::NonZeroU32;

use super::{LearningError, Opponents, Rewards};
use crate::agents::{AgentKind, Player};
use crate::decks::DeckSource;
use crate::matches::{MatchSettings, PolicySettings};
use crate::{BySide, Catalog, DeckError, Dice, Side};

/// When a battle that has ended begins anew. These are Gymnasium's modes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autoreset {
    /// In the next step, which ignores its action.
    #[default]
    NextStep,
    /// In the step that ends it, which gives the last observation in [`Step::last`](super::Step::last).
    SameStep,
    /// Only when it is reset.
    Disabled,
}

/// How environments play.
#[derive(Clone)]
pub struct Settings {
    /// The caller's decks. In self-play they are Blue's.
    pub deck: DeckSource,
    /// The other side's. With none, a script plays its own deck, any other opponent draws from the presets, and in
    /// self-play Red draws as Blue does.
    pub opponent_deck: Option<DeckSource>,
    /// The opponents. With none the caller plays both sides, and each battle has two rows, Blue's first.
    pub opponents: Option<Opponents>,
    /// The caller's side against an opponent. With none, each episode draws one; but the caller is Blue in a battle
    /// that it resets from, and in a starting position that tells the sides apart.
    pub side: Option<Side>,
    /// How each match is set up.
    pub matches: MatchSettings,
    /// What the caller and any policy see, and how often.
    pub policy: PolicySettings,
    /// The steps after which an episode is truncated.
    pub max_episode_steps: Option<NonZeroU32>,
    /// What a step earns.
    pub rewards: Rewards,
    /// When a battle that has ended begins anew.
    pub autoreset: Autoreset,
    /// How many threads step the battles, zero meaning one for each core. No result depends on it.
    pub threads: usize,
}

impl Settings {
    /// Preset decks against the heuristic, in either seat, for a win or a loss.
    ///
    /// # Errors
    /// If the catalog lacks a card of the presets.
    pub fn new(catalog: &Catalog) -> Result<Self, DeckError> {
        Ok(Self {
            deck: DeckSource::presets(catalog)?,
            opponent_deck: None,
            opponents: Some(Player::from(AgentKind::Heuristic).into()),
            side: None,
            matches: MatchSettings::default(),
            policy: PolicySettings::default(),
            max_episode_steps: None,
            rewards: Rewards::default(),
            autoreset: Autoreset::default(),
            threads: 0,
        })
    }

    /// How many of a battle's sides the caller plays.
    pub(super) fn rows_per_battle(&self) -> usize {
        if self.opponents.is_some() { 1 } else { 2 }
    }

    /// Where the deck of an opponent comes from, or in self-play Red's.
    pub(super) fn decks_of<'a>(&'a self, opponent: Option<&Player>, presets: &'a DeckSource) -> Cow<'a, DeckSource> {
        match (&self.opponent_deck, opponent) {
            (Some(given), _) => Cow::Borrowed(given),
            (None, None) => Cow::Borrowed(if self.deck == DeckSource::Mirror { presets } else { &self.deck }),
            (None, Some(player)) => {
                player.script().map_or(Cow::Borrowed(presets), |script| Cow::Owned(script.deck().deck.into()))
            }
        }
    }

    /// Returns what the user should be told: the cards of the opponent's decks that a script would never play.
    ///
    /// # Errors
    /// The first fault. Those of the [`MatchSettings`] that do not depend on a draw are left to the first episode.
    pub fn check(&self, catalog: &Catalog) -> Result<Vec<String>, LearningError> {
        if self.opponents.is_none() && self.side.is_some() {
            return Err(LearningError::SideInSelfPlay);
        }
        let (tables, other) = (catalog.tables(), self.opponent_deck.as_ref().unwrap_or(&DeckSource::RandomBase));
        for (setting, sources) in
            [("deck", [&self.deck, &DeckSource::RandomBase]), ("opponent_deck", [other, &self.deck])]
        {
            DeckSource::draw_pair(sources, tables, [Dice::new(0); 2])
                .map_err(|cause| LearningError::Draw { setting, cause })?;
            if let DeckSource::Listed(decks) = sources[0] {
                decks.iter().try_for_each(|deck| deck.check_slots(tables))?;
            }
        }
        self.check_start(catalog)?;
        let mut remarks = Vec::new();
        for player in self.opponents.iter().flat_map(Opponents::players).filter(|_| self.opponent_deck.is_some()) {
            remarks.extend(player.check_decks(other.against(&self.deck), catalog)?);
        }
        Ok(remarks)
    }

    fn check_start(&self, catalog: &Catalog) -> Result<(), LearningError> {
        if !self.matches.names_cards() {
            return Ok(());
        }
        // The caller's side is drawn only if the start is the same for both.
        let (side, presets) = (self.side.unwrap_or(Side::Blue), DeckSource::presets(catalog)?);
        let opponents = self.opponents.iter().flat_map(Opponents::players).map(Some);
        for opponent in opponents.chain(self.opponents.is_none().then_some(None)) {
            let other = self.decks_of(opponent, &presets);
            self.matches
                .check_decks(BySide::from_fn(|seat| if seat == side { &self.deck } else { &*other }), catalog)?;
        }
        Ok(())
    }
}

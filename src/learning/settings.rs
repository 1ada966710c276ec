//! How environments play.

use super::{Decks, Layout, LearningError, Player, Pool, Rewards, ensure};
use crate::agents::AgentKind;
use crate::{Catalog, DeckError, ModeId, Side};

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
    /// The caller's decks, and the opponent's. In self-play they are Blue's and Red's.
    pub decks: [Decks; 2],
    /// The opponents. With none the caller plays both sides, and each battle has two rows, Blue's first.
    pub opponents: Option<Pool>,
    /// The caller's side against an opponent. With none, each episode draws one.
    pub side: Option<Side>,
    /// The level of every card and tower. With none it is the deck's, or else 11.
    pub level: Option<u32>,
    /// The mode.
    pub mode: ModeId,
    /// The ticks that a command waits before it runs.
    pub command_delay: u32,
    /// The ticks from one action to the next.
    pub ticks_per_step: u32,
    /// What a step earns.
    pub rewards: Rewards,
    /// What an observation holds, for the caller and for policies.
    pub layout: Layout,
    /// When a battle that has ended begins anew.
    pub autoreset: Autoreset,
    /// How many threads step the battles, zero meaning one for each core. No result depends on it.
    pub threads: usize,
}

impl Settings {
    /// The usual ticks from one action to the next.
    pub const TICKS_PER_STEP: u32 = 10;

    /// Preset decks against the heuristic, in either seat, for a win or a loss.
    ///
    /// # Errors
    /// If the catalog lacks a card of the presets.
    pub fn new(catalog: &Catalog) -> Result<Self, DeckError> {
        let presets: Vec<_> = catalog.presets()?.into_iter().map(|(_, deck)| deck).collect();
        Ok(Self {
            decks: [Decks::Listed(presets.clone()), Decks::OwnOr(presets)],
            opponents: Some(Player::Agent(AgentKind::default()).into()),
            side: None,
            level: None,
            mode: ModeId::default(),
            command_delay: 0,
            ticks_per_step: Self::TICKS_PER_STEP,
            rewards: Rewards::default(),
            layout: Layout::default(),
            autoreset: Autoreset::default(),
            threads: 0,
        })
    }

    /// How many of a battle's sides the caller plays.
    pub(crate) fn rows_per_battle(&self) -> usize {
        if self.opponents.is_some() { 1 } else { 2 }
    }

    /// Returns what the user should be told: the cards of the opponent's decks that a script would never play.
    ///
    /// # Errors
    /// The first fault. The level and the delay are left to the first episode.
    pub fn check(&self, catalog: &Catalog) -> Result<Vec<String>, LearningError> {
        let tables = catalog.tables();
        check_ticks_per_step(self.ticks_per_step)?;
        let takes_a_side = self.opponents.is_some() || self.side.is_none();
        ensure(takes_a_side, "side", || "in self-play the caller has both".to_owned())?;
        ensure(tables.modes().any(|mode| mode == self.mode), "mode", || "it is of other card data".to_owned())?;
        for (name, decks) in ["deck", "opponent_deck"].into_iter().zip(&self.decks) {
            let (Decks::Listed(decks) | Decks::OwnOr(decks)) = decks else { continue };
            ensure(!decks.is_empty(), name, || "the list of decks is empty".to_owned())?;
            decks.iter().try_for_each(|deck| deck.check_slots(tables))?;
        }
        let mut remarks = Vec::new();
        for player in self.opponents.iter().flat_map(Pool::players) {
            let unfit =
                |cause: String| LearningError::Invalid("opponent_deck", cause + "; leave it out for the script's own");
            match (player, &self.decks[1]) {
                (Player::Agent(kind), Decks::Listed(decks)) => {
                    for deck in decks {
                        remarks.extend(kind.check_deck(deck, catalog).map_err(|cause| unfit(cause.to_string()))?);
                    }
                }
                (Player::Agent(AgentKind::Script(_)), Decks::Random | Decks::RandomBase) => {
                    return Err(unfit(format!("{player} cannot play random decks")));
                }
                _ => {}
            }
        }
        Ok(remarks)
    }
}

pub(super) fn check_ticks_per_step(ticks: u32) -> Result<(), LearningError> {
    ensure(ticks > 0, "ticks_per_step", || "a step needs at least one tick".to_owned())
}

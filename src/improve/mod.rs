//! Better decks: the best swaps of a card, the best forms and tower troop, and the best upgrades, against a field.
//!
//! ```
//! use threecrown::Catalog;
//! use threecrown::agents::AgentKind;
//! use threecrown::batch::{Contender, Plan};
//! use threecrown::improve::{Improver, Options};
//! use threecrown::workers::WorkerPool;
//!
//! let cards = Catalog::built_in();
//! let field = vec![("Log Bait".to_owned(), Contender::built_in(cards.deck("Log Bait")?, AgentKind::Heuristic))];
//! let options = Options { matches: 120, upgrades: true, ..Options::default() };
//! let improver = Improver::new(Plan::new(&cards), cards.deck("Hog 2.6")?, AgentKind::Heuristic.into(), field, options)?;
//! assert_eq!(improver.run(&WorkerPool::default())?.upgrades.len(), 9); // eight cards, and the towers
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod race;
mod results;
mod trials;
mod upgrades;

use changes::{Change, Wardrobe};
pub use results::{Effect, Gain, Improvement, Outfit, Round, Swap, Trial, Upgrade, WorstMatchup};
use trials::{Arena, Showing};

use crate::agents::Player;
use crate::batch::{BatchError, Conditions, Contender, Plan};
use crate::decks::{Collection, DeckSource, deck_items, share_link};
use crate::matches::Levels;
use crate::workers::WorkerPool;
use crate::{CardId, Deck, Dice, SetupError};

/// How many swaps, and how many choices of forms, are measured on fresh seeds.
const FINALISTS: [usize; 2] = [5, 2];
/// The hundredths of a round's matches that the two races take. The final takes the rest.
const RACE_SHARES: [u64; 2] = [62, 8];

/// What to look for, and how hard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The matches of each round.
    pub matches: u64,
    /// How often to go on from the best swap, the first round included.
    pub rounds: u32,
    /// The cards that stay in the deck.
    pub keep: Vec<CardId>,
    /// The cards that do not come in. If the deck has any, only those go out.
    pub avoid: Vec<CardId>,
    /// What the player owns. Without it, a new card has the level of the one that it replaces.
    pub collection: Option<Collection>,
    /// Whether every card stays in its base form, and the towers are the usual ones.
    pub base_forms: bool,
    /// Whether to rank the next level of each card, in place of swaps and forms.
    pub upgrades: bool,
}

impl Options {
    /// The default [`Options::matches`].
    pub const MATCHES: u64 = 44_000;
    /// The fewest, with which each finalist still plays a few.
    pub const FEWEST_MATCHES: u64 = 100;
    /// The most.
    pub const MOST_MATCHES: u64 = 100_000_000;
    /// The most rounds, in which every card could go out.
    pub const MOST_ROUNDS: u32 = Deck::SIZE as u32;
}

impl Default for Options {
    fn default() -> Self {
        let (keep, avoid) = (Vec::new(), Vec::new());
        Self { matches: Self::MATCHES, rounds: 1, keep, avoid, collection: None, base_forms: false, upgrades: false }
    }
}

/// Why a deck cannot be improved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ImproveError {
    #[error("{0} is to be kept, and is not in the deck")]
    NotInDeck(String),
    #[error("{0} is both to be kept and to be avoided")]
    KeptAndAvoided(String),
    #[error("the profile lacks {0}, which is in the deck")]
    NotOwned(String),
    #[error("{0} plays only its own deck; end it with \"otherwise learned\"")]
    Script(String),
    #[error("upgrades are ranked for the deck as it is, in one round, so {0} cannot apply")]
    NotForUpgrades(&'static str),
    #[error("it takes from {least} to {most} matches, not {0}", least = Options::FEWEST_MATCHES, most = Options::MOST_MATCHES)]
    Matches(u64),
    #[error("it takes from 1 to {most} rounds, not {0}", most = Options::MOST_ROUNDS)]
    Rounds(u32),
    #[error("it was stopped before its first round had ended")]
    Cancelled,
    #[error(transparent)]
    Batch(#[from] BatchError),
}

/// The search for a better deck. Its result follows from its plan's seed, on any number of threads.
pub struct Improver<'a> {
    arena: Arena<'a>,
    deck: Deck,
    options: Options,
    remarks: Vec<String>,
}

impl<'a> Improver<'a> {
    /// One for a deck, which `player` plays against each named opponent of a field in turn.
    ///
    /// # Errors
    /// If the options are out of range or at odds with the deck, or the field is empty.
    pub fn new(
        mut plan: Plan<'a>,
        deck: Deck,
        player: Player,
        mut field: Vec<(String, Contender)>,
        options: Options,
    ) -> Result<Self, ImproveError> {
        let catalog = plan.catalog;
        options.check(&deck, &plan)?;
        if let Some(script) = player.script().filter(|script| !script.has_fallback() && !options.upgrades) {
            return Err(ImproveError::Script(script.name().to_owned()));
        }
        let (mut deck, mut remarks) = (deck, Vec::new());
        if let Some(collection) = &options.collection {
            (deck, remarks) = collection.as_owned(deck, catalog).map_err(ImproveError::NotOwned)?;
        }
        settle_levels(&mut deck, &mut field, &mut plan.settings.levels, options.upgrades).map_err(BatchError::from)?;
        Ok(Self { arena: Arena::new(plan, player, field)?, deck, options, remarks })
    }

    /// About how many matches it plays.
    pub fn planned(&self) -> u64 {
        self.options.matches * u64::from(self.options.rounds)
    }

    /// Plays them. Each counts on the pool's progress, and if that cancels them, it gives the rounds that have ended.
    ///
    /// # Errors
    /// If a match cannot be set up or ends in a panic, a policy fails, or no round has ended.
    pub fn run(&self, pool: &WorkerPool) -> Result<Improvement, ImproveError> {
        let (catalog, mut seeds) = (self.arena.plan.catalog, Dice::new(self.arena.plan.seed));
        let (mut deck, mut rounds, mut upgrades, mut complete) = (self.deck, Vec::new(), Vec::new(), true);
        if self.options.upgrades {
            let (own, ranked) = upgrades::rank(&self.arena, &deck, self.options.matches, &mut seeds, pool)?;
            (rounds, upgrades) = (vec![Round::of(&self.arena, &own, &[], &[], &deck)], ranked);
        }
        while rounds.len() < self.options.rounds as usize {
            let (round, best) = match self.round(&deck, &mut seeds, pool) {
                Err(ImproveError::Cancelled) if !rounds.is_empty() => {
                    complete = false;
                    break;
                }
                ended => ended?,
            };
            rounds.push(round);
            let Some(better) = best else { break };
            deck = better;
        }
        Ok(Improvement {
            first: rounds.remove(0),
            later_rounds: rounds,
            upgrades,
            best_deck: deck_items(&deck, catalog),
            best_link: share_link(&deck, catalog),
            agent: self.arena.player.to_string(),
            opponents: self.arena.field.len(),
            conditions: Conditions::of(&self.arena.plan),
            matches: self.arena.played(),
            overflows: self.arena.overflows(),
            complete,
            remarks: self.remarks.clone(),
        })
    }

    /// Races the changes, and measures the winners anew. It gives the deck to go on from too, if a swap gains.
    fn round(&self, deck: &Deck, seeds: &mut Dice, pool: &WorkerPool) -> Result<(Round, Option<Deck>), ImproveError> {
        let (arena, wardrobe) = (&self.arena, Wardrobe::new(deck, &self.options, self.arena.plan.catalog.tables()));
        let (before, mut finalists) = (arena.played(), Vec::new());
        for ((changes, count), share) in
            [wardrobe.swaps(), wardrobe.outfits()].into_iter().zip(FINALISTS).zip(RACE_SHARES)
        {
            finalists.push(race::run(arena, &changes, count, self.options.matches * share / 100, seeds, pool)?);
        }
        // The deck itself is in every comparison, so it plays twice as many.
        let changed = finalists.iter().flatten().map(|change| change.deck);
        let decks: Vec<_> = [*deck; 2].into_iter().chain(changed).collect();
        let each = self.options.matches.saturating_sub(arena.played() - before) / decks.len() as u64;
        let mut showings = arena.play(&decks, each.max(2), seeds, pool)?.into_iter();
        let own: Showing = showings.by_ref().take(2).sum();

        let mut measured = finalists.into_iter().map(|changes| {
            let mut measured: Vec<(Change, Showing)> = changes.into_iter().zip(&mut showings).collect();
            measured.sort_by(|a, b| b.1.rate().total_cmp(&a.1.rate()));
            measured
        });
        let (swaps, outfits) = (measured.next().unwrap_or_default(), measured.next().unwrap_or_default());
        let must_change = deck.cards().iter().any(|card| self.options.avoid.contains(card));
        let best =
            swaps.first().filter(|(_, best)| must_change || best.rate() > own.rate()).map(|(change, _)| change.deck);
        Ok((Round::of(arena, &own, &swaps, &outfits, deck), best))
    }
}

impl Options {
    fn check(&self, deck: &Deck, plan: &Plan) -> Result<(), ImproveError> {
        let name = |card: &CardId| plan.catalog.name(*card).to_owned();
        let idle = [(self.rounds > 1, "rounds"), (!self.keep.is_empty(), "keep"), (!self.avoid.is_empty(), "avoid")];
        let faults = [
            (!(Self::FEWEST_MATCHES..=Self::MOST_MATCHES).contains(&self.matches))
                .then_some(ImproveError::Matches(self.matches)),
            (!(1..=Self::MOST_ROUNDS).contains(&self.rounds)).then_some(ImproveError::Rounds(self.rounds)),
            self.keep.iter().find(|&&card| deck.place_of(card).is_none()).map(name).map(ImproveError::NotInDeck),
            self.keep.iter().find(|card| self.avoid.contains(card)).map(name).map(ImproveError::KeptAndAvoided),
            idle.into_iter()
                .find(|&(is_given, _)| is_given && self.upgrades)
                .map(|(_, name)| ImproveError::NotForUpgrades(name)),
        ];
        faults.into_iter().flatten().next().map_or(Ok(()), Err)
    }
}

/// An opponent without levels takes the deck's. It must not take those of each changed deck, so they are fixed here.
fn settle_levels(
    deck: &mut Deck,
    field: &mut [(String, Contender)],
    levels: &mut Levels,
    needs_own: bool,
) -> Result<(), SetupError> {
    let is_fixed = matches!(levels, Levels::Fixed(_));
    if is_fixed {
        *deck = deck.without_levels();
    }
    if *deck == deck.without_levels() && !needs_own {
        return Ok(());
    }
    for card in deck.cards() {
        *deck = deck.with_level(card, deck.level(card).map_or(levels.fallback(), u32::from))?;
    }
    *deck = deck.with_tower_level(deck.tower_level().map_or(levels.fallback(), u32::from))?;
    for (_, opponent) in field {
        if let DeckSource::Listed(decks) = opponent.decks() {
            let levelled = decks.iter().map(|&other| Ok(levels.apply([*deck, other])?[1]));
            let decks = DeckSource::Listed(levelled.collect::<Result<_, SetupError>>()?);
            *opponent = Contender::of(decks, opponent.player().clone());
        }
    }
    let mean = Levels::Matched.apply([*deck, deck.without_levels()])?[1].level(deck.cards()[0]);
    *levels = Levels::Fallback(mean.filter(|_| *levels == Levels::Matched).map_or(levels.fallback(), u32::from));
    Ok(())
}

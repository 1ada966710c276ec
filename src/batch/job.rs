//! Numbered matches, and how each of them begins and is scored.

use std::num::NonZeroUsize;
use std::ops::AddAssign;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use super::cards::Scorer;
use super::{BatchError, CardTallies, Contender, Margin, Plan, RuleTallies, Tally};
use crate::decks::DeckSource;
use crate::formats::Scenario;
use crate::matches::{Agent, Begun, Match, Series};
use crate::{BySide, Deck, Dice, Engine, Side, Tables, Ticks};

/// Numbered rounds of one or more matches, each of which follows from its number alone.
pub trait Job: Sync {
    /// What is kept of them.
    type Totals: Totals;

    /// The matches that share a number, and count only together.
    const LEGS: u64 = 1;

    /// What they all share.
    fn plan(&self) -> &Plan<'_>;

    /// All who take part.
    fn contenders(&self) -> Vec<&Contender>;

    /// All that the matches depend on but the cards, as a saved run stores it.
    fn describe(&self) -> Value;

    /// Who meets in one leg of a number.
    fn pairing(&self, number: u64, leg: u64) -> Pairing<'_>;

    /// After how many numbers the same contenders meet again in the same seats.
    fn period(&self) -> u64;

    /// Checks the starting position against every deck that may have each seat.
    ///
    /// # Errors
    /// If it has a card that one of them lacks.
    fn check(&self) -> Result<(), BatchError> {
        let Plan { settings, catalog, .. } = self.plan();
        let numbers = if settings.names_cards() { self.period() } else { 0 };
        for index in 0..numbers * Self::LEGS {
            let pairing = self.pairing(index / Self::LEGS, index % Self::LEGS);
            settings
                .check_decks(BySide::from_fn(|side| pairing.contenders[pairing.place_of(side)].decks()), catalog)?;
        }
        Ok(())
    }

    /// Adds the results of all the legs of a number.
    fn add(&self, totals: &mut Self::Totals, number: u64, legs: Vec<MatchResult>);

    /// Plays the first leg of a number again, and returns it in a form that needs no players.
    ///
    /// # Errors
    /// If it cannot be set up, or a policy fails.
    fn replay(&self, engine: &mut Engine, number: u64) -> Result<Scenario, BatchError> {
        self.check()?;
        let mut game = self.pairing(number, 0).begin(self.plan(), engine)?;
        game.advance(engine, u32::MAX, &mut ())?;
        Ok(Scenario::replay_of(&game, engine.tables()).expect(FROM_A_SEED))
    }
}

/// What is kept of some matches. Totals of different matches add up to the same whole in any order.
pub trait Totals: Default + AddAssign + Send + Serialize + DeserializeOwned {
    /// How many of the job's numbers they cover.
    fn matches(&self) -> u64;
}

/// Two contenders, and which of their matches this is.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    /// The first and the second.
    pub contenders: [&'a Contender; 2],
    /// The first one's side.
    pub first_side: Side,
    /// The seed of all the pair's matches.
    pub seed: u64,
    /// The match's number among those.
    pub number: u64,
}

/// What came of one match. Pairs hold the first contender's figure, and then the second's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchResult {
    /// The result.
    pub tally: Tally,
    /// How far each won it by.
    pub margins: [Margin; 2],
    /// What their cards did.
    pub cards: [CardTallies; 2],
    /// What their rules did.
    pub rules: [RuleTallies; 2],
}

/// Each draw has a seed of its own, so that changing one setting leaves the others' draws as they were.
#[derive(Clone, Copy)]
enum Purpose {
    Battle,
    BlueAgent,
    RedAgent,
    FirstDeck,
    SecondDeck,
}

impl Pairing<'_> {
    /// The seed of its battle, which its replay gives as `seed`.
    pub fn battle_seed(&self) -> u64 {
        self.seed_for(Purpose::Battle)
    }

    /// The match at its first frame, with both players seated.
    ///
    /// # Errors
    /// If its decks cannot be drawn, or do not fit the settings.
    pub fn begin(&self, plan: &Plan, engine: &mut Engine) -> Result<Match, BatchError> {
        let setup = plan.settings.setup(self.decks(plan)?, self.battle_seed(), plan.catalog.tables())?;
        let mut game = Match::start(engine, setup, plan.settings.start.clone())?;
        for (side, purpose) in [(Side::Blue, Purpose::BlueAgent), (Side::Red, Purpose::RedAgent)] {
            let player = &self.contenders[self.place_of(side)].player;
            game.seat(side, player.seat(self.seed_for(purpose), plan.catalog, plan.policy_settings));
        }
        Ok(game)
    }

    /// The sides of the first contender and the second.
    pub fn sides(&self) -> [Side; 2] {
        [self.first_side, !self.first_side]
    }

    fn place_of(&self, side: Side) -> usize {
        usize::from(side != self.first_side)
    }

    fn seed_for(&self, purpose: Purpose) -> u64 {
        xxh64([self.number, purpose as u64].map(u64::to_le_bytes).as_flattened(), self.seed)
    }

    fn decks(&self, plan: &Plan) -> Result<BySide<Deck>, BatchError> {
        let dice = [Purpose::FirstDeck, Purpose::SecondDeck].map(|purpose| Dice::new(self.seed_for(purpose)));
        let decks = DeckSource::draw_pair(self.contenders.map(Contender::decks), plan.catalog.tables(), dice)?;
        Ok(BySide::from_fn(|side| decks[self.place_of(side)]))
    }
}

const FROM_A_SEED: &str = "a pairing's match begins from a seed";

pub(crate) fn plays_of<A: Agent>(game: &Match<A>) -> Scenario {
    Scenario::plays_of(game).expect(FROM_A_SEED)
}

/// The side of a pair's first contender, where they swap seats after each match.
pub(super) fn alternating_side(number: u64) -> Side {
    Side::BOTH[(number % 2) as usize]
}

/// Every leg of a job in turn, with what `keep` makes of each finished match.
pub(crate) struct Legs<'a, J, Keep> {
    pub job: &'a J,
    pub keep: Keep,
}

impl<J: Job, Keep> Legs<'_, J, Keep> {
    fn pairing(&self, index: u64) -> Pairing<'_> {
        self.job.pairing(index / J::LEGS, index % J::LEGS)
    }
}

impl<'a, J: Job, Kept: Send, Keep: Fn(&Match) -> Kept + Sync> Series for Legs<'a, J, Keep> {
    type Agent = Box<dyn Agent + Send>;
    type Observer = Scorer<'a>;
    type Output = (MatchResult, Kept);
    type Error = BatchError;

    fn tables(&self) -> &Tables {
        self.job.plan().catalog.tables()
    }

    fn batch_size(&self) -> Option<NonZeroUsize> {
        let has_policy = self.job.contenders().iter().any(|contender| contender.player.is_policy());
        has_policy.then_some(self.job.plan().policy_settings.batch_size)
    }

    fn begin(&self, engine: &mut Engine, index: u64) -> Result<Begun<Self>, BatchError> {
        let (pairing, plan) = (self.pairing(index), self.job.plan());
        let observer = Scorer::new(plan.catalog, pairing.decks(plan)?);
        Ok(Begun { game: pairing.begin(plan, engine)?, observer, until: Ticks::NEVER })
    }

    fn finish(&self, _: &mut Engine, index: u64, Begun { game, observer, .. }: Begun<Self>) -> Self::Output {
        let (pairing, battle) = (self.pairing(index), game.battle());
        let refused_actions = Side::BOTH.into_iter().map(|side| u64::from(game.masked_actions(side))).sum();
        let is_fixed = |side| pairing.contenders[pairing.place_of(side)].decks.fixed().is_some();
        let result = MatchResult {
            tally: Tally { refused_actions, ..Tally::of(pairing.number, pairing.first_side, battle) },
            margins: pairing.sides().map(|side| Margin::of(battle, side)),
            cards: pairing.sides().map(|side| observer.tallies(side, is_fixed(side))),
            rules: pairing.sides().map(|side| RuleTallies::of(game.seats()[side].rule_counts())),
        };
        (result, (self.keep)(&game))
    }
}

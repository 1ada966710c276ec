//! A numbered series of matches between two contenders.

use std::ops::{AddAssign, Range};
use std::panic::{self, AssertUnwindSafe};
use std::thread;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh64::xxh64;

use super::cards::Scorer;
use super::crew::Crew;
use super::terms::{Terms, term_setters};
use super::{BatchError, CardTally, Contender, Fixtures, Job, Margins, RuleTallies, Score, Tally, Totals};
use crate::agents::{self, Agent};
use crate::formats::{PlayRules, Replay, Seal, TimedCommand};
use crate::{Battle, BySide, Catalog, Command, Deck, Engine, Observer, Setup, SetupError, Side, Ticks, View};

/// A numbered series of matches. Each follows from the seed and its number alone, so any split over threads or
/// machines gives the same results. The first contender is Blue in the even ones and Red in the odd ones, which
/// cancels the arena's asymmetry.
#[derive(Clone)]
pub struct Batch<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) contenders: [Contender; 2],
    pub(super) terms: Terms,
}

impl<'a> Batch<'a> {
    /// Matches at level 11, with seed 0.
    pub fn new(catalog: &'a Catalog, first: Contender, second: Contender) -> Self {
        Self { catalog, contenders: [first, second], terms: Terms::default() }
    }

    term_setters!();

    /// The first contender's side in a match.
    pub fn first_side(index: u64) -> Side {
        Side::BOTH[(index % 2) as usize]
    }

    /// The seed of a match's battle, which its replay gives as `seed`.
    pub fn battle_seed(&self, index: u64) -> u64 {
        self.seed_for(index, 0)
    }

    /// Plays one match, and returns its final state.
    ///
    /// # Errors
    /// If the level or a card is out of range.
    pub fn play(&self, engine: &mut Engine, index: u64, observer: &mut impl Observer) -> Result<Battle, SetupError> {
        Ok(self.play_counting(engine, index, observer)?.0)
    }

    /// Plays one match, and returns it in a form that plays again without its agents.
    ///
    /// # Errors
    /// If the level or a card is out of range.
    pub fn replay(&self, engine: &mut Engine, index: u64) -> Result<Replay, SetupError> {
        let (replay, ending) = self.record(engine, index)?;
        ending.unwrap_or_else(|panic| panic::resume_unwind(panic));
        Ok(replay)
    }

    /// Plays one match to its end, or up to a panic.
    fn record(&self, engine: &mut Engine, index: u64) -> Result<(Replay, thread::Result<()>), SetupError> {
        let mut battle = engine.start(&self.setup(index))?;
        let [mut blue, mut red] = self.agents(index).map(|agent| Recorded { agent, commands: Vec::new() });
        let play = || agents::play_out(engine, &mut battle, BySide([&mut blue, &mut red]), &mut ());
        let ending = panic::catch_unwind(AssertUnwindSafe(play));

        let mut plays = [blue.commands, red.commands].concat();
        plays.sort_unstable();
        let commands = plays.iter().map(|&(command, _)| command).collect();
        let rules: PlayRules = plays.into_iter().filter_map(|(command, rule)| Some((command, rule?))).collect();
        let seal = Seal { card_data: engine.tables().digest(), hash: battle.hash() };
        let Terms { level, mode, .. } = self.terms;
        Ok((
            Replay { decks: self.decks(index), seed: self.battle_seed(index), level, mode, commands, rules, seal },
            ending,
        ))
    }

    /// Plays these matches, calling `progress` after each. Zero `threads` means one for each core. Memory does not
    /// grow with the number of matches. A [`Run`](super::Run) gives fuller figures, and can be stopped and resumed.
    ///
    /// # Errors
    /// If the level or a card is out of range, or the system refuses the threads. If matches panic, the error holds
    /// them and the tally of all the others.
    pub fn run(&self, matches: Range<u64>, threads: usize, progress: impl Fn() + Sync) -> Result<Tally, BatchError> {
        let play = |engine: &mut Engine, index, tally: &mut Tally| {
            *tally += Tally::of(index, &self.play(engine, index, &mut ())?);
            Ok(())
        };
        let (tally, faults) = Crew::new(self, threads)?.shift(matches, || true, progress, play)?;
        if faults.is_empty() { Ok(tally) } else { Err(BatchError::Faults { faults, tally }) }
    }

    /// Plays one match, and returns its final state and what each contender's rules did.
    pub(super) fn play_counting(
        &self,
        engine: &mut Engine,
        index: u64,
        observer: &mut impl Observer,
    ) -> Result<(Battle, [RuleTallies; 2]), SetupError> {
        let (mut battle, [mut blue, mut red]) = (engine.start(&self.setup(index))?, self.agents(index));
        agents::play_out(engine, &mut battle, BySide([&mut *blue, &mut *red]), observer);
        let (agents, first) = (BySide([blue, red]), Self::first_side(index));
        Ok((battle, [first, !first].map(|side| RuleTallies::of(agents[side].rule_counts()))))
    }

    /// The same, with what each contender's cards did.
    pub(super) fn score(&self, engine: &mut Engine, index: u64) -> Result<(Battle, [Score; 2]), SetupError> {
        let (mut scorer, first) = (Scorer::new(self.catalog.tables(), self.decks(index)), Self::first_side(index));
        let (battle, [own, other]) = self.play_counting(engine, index, &mut scorer)?;
        Ok((battle, [(scorer.tallies[first], own), (scorer.tallies[!first], other)]))
    }

    fn seed_for(&self, index: u64, purpose: u64) -> u64 {
        xxh64([index, purpose].map(u64::to_le_bytes).as_flattened(), self.terms.seed)
    }

    fn seated(&self, index: u64, side: Side) -> &Contender {
        &self.contenders[usize::from(side != Self::first_side(index))]
    }

    fn decks(&self, index: u64) -> BySide<Deck> {
        BySide::from_fn(|side| self.seated(index, side).deck)
    }

    pub(super) fn agent_seed(&self, index: u64, side: Side) -> u64 {
        self.seed_for(index, 1 + side as u64)
    }

    pub(super) fn setup(&self, index: u64) -> Setup {
        let BySide([blue, red]) = self.decks(index);
        Setup::ladder(blue, red).level(self.terms.level).mode(self.terms.mode).seed(self.battle_seed(index))
    }

    fn agents(&self, index: u64) -> [Box<dyn Agent>; 2] {
        Side::BOTH.map(|side| (self.seated(index, side).make_agent)(self.agent_seed(index, side), self.catalog))
    }
}

/// An agent whose accepted commands are kept, each with its rule.
struct Recorded {
    agent: Box<dyn Agent>,
    commands: Vec<(TimedCommand, Option<String>)>,
}

impl Agent for Recorded {
    fn decide(&mut self, view: &View) -> Option<Command> {
        let command = self.agent.decide(view).filter(|&command| view.check(command).is_ok())?;
        let timed = TimedCommand { tick: view.tick().0 as u32, side: view.side(), command };
        self.commands.push((timed, self.agent.last_rule()));
        Some(command)
    }

    fn idle_until(&self) -> Ticks {
        self.agent.idle_until()
    }
}

/// All that is kept of a batch's matches. Its size does not grow with their number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statistics {
    /// The results.
    pub tally: Tally,
    /// For each contender, each card's totals, in the order of its deck.
    pub cards: [[CardTally; Deck::SIZE]; 2],
    /// How far the first contender won or lost each match by.
    pub margins: Margins,
    /// For each contender, the totals of its rules.
    #[serde(default)]
    pub rules: [RuleTallies; 2],
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.tally += other.tally;
        self.margins += other.margins;
        self.rules.iter_mut().zip(other.rules).for_each(|(own, theirs)| *own += theirs);
        let theirs = other.cards.into_iter().flatten();
        self.cards.as_flattened_mut().iter_mut().zip(theirs).for_each(|(own, theirs)| *own += theirs);
    }
}

impl Totals for Statistics {
    fn matches(&self) -> u64 {
        self.tally.matches
    }
}

impl Job for Batch<'_> {
    type Totals = Statistics;

    fn catalog(&self) -> &Catalog {
        self.catalog
    }

    fn settings(&self) -> Value {
        let [blue, red] = self.contenders.each_ref().map(|contender| contender.settings(self.catalog));
        let settings = json!({"command": "simulate", "blue": blue, "red": red});
        self.terms.added_to(settings, self.catalog)
    }

    fn play_into(&self, engine: &mut Engine, index: u64, totals: &mut Statistics) -> Result<(), SetupError> {
        let (battle, scores) = self.score(engine, index)?;
        self.add_match(totals, index, &battle, scores);
        Ok(())
    }

    fn replay_of_fault(&self, index: u64) -> Option<Value> {
        // Making an agent may be what panics.
        let recorded = panic::catch_unwind(AssertUnwindSafe(|| self.record(&mut self.catalog.engine(), index)));
        let (replay, ending) = recorded.ok()?.ok()?;
        ending.is_err().then(|| replay.unsealed(self.catalog))
    }
}

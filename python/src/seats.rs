//! The players that `Battle.step` seats, which last from call to call.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use threecrown::agents::{AgentKind, ForkableAgent, Player};
use threecrown::matches::{Bookmark, Match, Seat};
use threecrown::{BySide, Catalog, Dice, Side};

use crate::cards::Cards;
use crate::convert::invalid;
use crate::players::{agent_of, policy_of, to_python, warn_of_misfit};
use crate::settings::policy_keywords;

/// A match whose agents are copied with it.
pub type Game = Match<Box<dyn ForkableAgent>>;

/// How the agent in each seat was asked for.
#[derive(Clone, Default)]
pub struct Seating(BySide<Option<Arc<Request>>>);

struct Request {
    given: Py<PyAny>,
    seed: u64,
    kind: AgentKind,
    agent_seed: u64,
    since: Bookmark,
}

/// A [`Request`] in a pickle, with the text of any script.
pub type StoredSeat<'py> = (Bound<'py, PyAny>, u64, Bound<'py, PyAny>, u64, Bound<'py, PyAny>);

impl Seating {
    /// Seats these players. An agent that is asked for as it was in the last call plays on.
    #[inline]
    pub fn arrange(
        &mut self,
        game: &mut Game,
        players: BySide<Option<&Bound<PyAny>>>,
        seed: u64,
        keywords: Option<&Bound<PyDict>>,
        cards: &Cards,
    ) -> PyResult<()> {
        // A loop of short steps gives the very same objects each time.
        let stays = |side| match (players[side], self.0[side].as_deref(), &game.seats()[side]) {
            (None, None, Seat::Caller) => true,
            (Some(given), Some(held), Seat::Agent(_)) => given.is(&held.given) && held.seed == seed,
            _ => false,
        };
        if keywords.is_none() && Side::BOTH.into_iter().all(stays) {
            return Ok(());
        }
        self.rearrange(game, players, seed, keywords, cards)
    }

    #[cold]
    fn rearrange(
        &mut self,
        game: &mut Game,
        players: BySide<Option<&Bound<PyAny>>>,
        seed: u64,
        keywords: Option<&Bound<PyDict>>,
        cards: &Cards,
    ) -> PyResult<()> {
        let Cards { catalog, referee, .. } = cards;
        let settings = policy_keywords(keywords, players.0.into_iter().flatten().any(Bound::is_callable))?;
        let now = game.battle().tick();
        // With the tick in it, agents that are seated at different times do not make the same draws.
        let mut dice = Dice::new(seed ^ (now.0 as u64) << 48);
        for side in Side::BOTH {
            let Some(given) = players[side] else {
                self.vacate(game, side);
                continue;
            };
            let agent_seed = dice.below(u32::MAX).into();
            if given.is_callable() {
                // A policy keeps nothing in its seat, and the clock says when it acts.
                self.0[side] = None;
                game.seat(side, Seat::policy_on_the_clock(policy_of(given, settings.layout)?, settings, now));
            } else if let Some(held) = self.held(side, given, seed)? {
                // One that was pickled gets its memory back by being shown the match so far.
                if matches!(game.seats()[side], Seat::Caller) {
                    let seat = Seat::Agent(held.kind.agent(held.agent_seed, catalog));
                    cards.with_engine(|engine| game.reseat(engine, side, seat, held.since)).map_err(invalid)?;
                }
            } else {
                let kind = agent_of(side.name(), given, catalog)?;
                if kind.script().is_some() {
                    let cards = referee.view(game.battle(), side).deck().into_iter().flatten();
                    warn_of_misfit(given.py(), side.name(), Player::from(kind.clone()).check_cards(cards, catalog))?;
                }
                game.seat(side, Seat::Agent(kind.agent(agent_seed, catalog)));
                let since = game.bookmark(side);
                self.0[side] = Some(Arc::new(Request { given: given.clone().unbind(), seed, kind, agent_seed, since }));
            }
        }
        Ok(())
    }

    /// Gives a seat back to the caller.
    pub fn vacate(&mut self, game: &mut Game, side: Side) {
        self.0[side] = None;
        game.seat(side, Seat::Caller);
    }

    /// Lets go of any callables, which would otherwise live as long as the battle.
    pub fn release_policies(&self, game: &mut Game) {
        for side in Side::BOTH.into_iter().filter(|&side| self.0[side].is_none()) {
            game.seat(side, Seat::Caller);
        }
    }

    /// The request that filled a seat, if it is the same as this one.
    fn held(&self, side: Side, given: &Bound<PyAny>, seed: u64) -> PyResult<Option<&Request>> {
        let Some(held) = self.0[side].as_deref().filter(|held| held.seed == seed) else { return Ok(None) };
        Ok((given.is(&held.given) || given.eq(&held.given)?).then_some(held))
    }

    pub fn is_empty(&self) -> bool {
        self.0.0.iter().all(Option::is_none)
    }

    pub fn store<'py>(&self, py: Python<'py>, catalog: &Catalog) -> PyResult<[Option<StoredSeat<'py>>; 2]> {
        let store = |Request { given, seed, kind, agent_seed, since }: &Request| {
            let agent = to_python(py, &kind.clone().into(), catalog)?.into_bound(py);
            PyResult::Ok((given.bind(py).clone(), *seed, agent, *agent_seed, pythonize::pythonize(py, since)?))
        };
        let [blue, red] = self.0.0.each_ref().map(|held| held.as_deref().map(store).transpose());
        Ok([blue?, red?])
    }

    /// The agents take their seats when they are next asked for.
    pub fn restore(stored: [Option<StoredSeat>; 2], catalog: &Catalog) -> PyResult<Self> {
        let mut seating = Self::default();
        for (side, stored) in Side::BOTH.into_iter().zip(stored) {
            let Some((given, seed, agent, agent_seed, since)) = stored else { continue };
            let (kind, since) = (agent_of(side.name(), &agent, catalog)?, pythonize::depythonize(&since)?);
            seating.0[side] = Some(Arc::new(Request { given: given.unbind(), seed, kind, agent_seed, since }));
        }
        Ok(seating)
    }
}

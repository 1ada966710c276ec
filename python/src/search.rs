//! Rollouts.

use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use threecrown::agents::Player;
use threecrown::matches::{PolicySettings, Seat};
use threecrown::search::{Estimate, Evaluator, Rollouts};
use threecrown::{Command, Deck, Refusal, Side};

use crate::arrays::actions_of;
use crate::battle::Battle;
use crate::convert::{at, raised, warn, within};
use crate::players::warn_of_misfit;
use crate::watch::watched;

/// The most end positions of one call, which take some 2 GB.
const MOST_ENDS: usize = 25_000;

/// The settings of some rollouts.
pub struct Trial {
    pub side: Side,
    /// That side's, and the enemy's.
    pub players: [Option<Player>; 2],
    pub settings: PolicySettings,
    pub enemy_deck: Option<Deck>,
    pub keeps_ends: bool,
    pub ticks: u32,
    pub samples: u32,
    pub seed: u64,
    pub threads: usize,
}

impl Trial {
    /// An action's number, or what `Battle.describe` gives: `None` to wait, `(card,)` to press, or `(card, x, y)`.
    fn command(&self, battle: &Battle, given: &Bound<PyAny>) -> PyResult<Result<Option<Command>, Refusal>> {
        if given.is_none() {
            return Ok(Ok(None));
        }
        if !given.is_instance_of::<PyTuple>() && !given.is_instance_of::<PyList>() {
            return Ok(actions_of("candidates", given, &[])?[0].command(&battle.view(self.side)));
        }
        let parts = PyTuple::new(given.py(), given.extract::<Vec<Bound<PyAny>>>()?)?;
        if let Ok((card,)) = parts.extract::<(String,)>() {
            let (card, _) = battle.catalog().card_and_form(&card).map_err(at("candidates"))?;
            return Ok(Ok(Some(Command::Press { card })));
        }
        let (card, x, y) = parts.extract::<(String, f64, f64)>().map_err(|_| {
            PyTypeError::new_err(format!("candidates: give a number, None, (card,) or (card, x, y), not {given}"))
        })?;
        let (play, level) = battle.play_of(self.side, &card, x, y, None)?;
        level.map_or(Ok(Ok(Some(play))), |_| Err(at("candidates")("a rollout plays a card at the battle's level")))
    }

    /// Warns if a script will hold cards that it has no rules for. Of the enemy's, only those known to this side count.
    fn warn_of_misfits(&self, py: Python<'_>, battle: &Battle) -> PyResult<()> {
        let ([own, enemy], catalog, view) = (&self.players, battle.catalog(), battle.view(self.side));
        if let Some(own) = own {
            warn_of_misfit(py, "agent", own.check_cards(view.deck().into_iter().flatten(), catalog))?;
        }
        let Some(enemy) = enemy
            .as_ref()
            .filter(|enemy| enemy.script().is_some_and(|script| !script.has_fallback()) && !view.is_sandbox())
        else {
            return Ok(());
        };
        let known = self.enemy_deck.map_or_else(|| view.enemy_cards().collect(), |deck| deck.cards().to_vec());
        if known.len() < Deck::SIZE {
            let remark = format!(
                "the enemy's unseen cards are drawn at random, and {enemy} has no rules for most; give enemy_deck"
            );
            return warn(py, "enemy_agent", &[remark]);
        }
        warn_of_misfit(py, "enemy_agent", enemy.check_cards(known, catalog))
    }

    fn run(
        &self,
        py: Python<'_>,
        battle: &Battle,
        commands: &[Option<Command>],
    ) -> PyResult<Vec<Result<Estimate, Refusal>>> {
        let (catalog, view) = (battle.catalog(), battle.view(self.side));
        let evaluator = Evaluator::new(catalog.tables());
        let mut rollouts = Rollouts::new(&evaluator)
            .ticks(self.ticks)
            .samples(self.samples)
            .seed(self.seed)
            .batch_size(self.settings.batch_size);
        if let Some(deck) = self.enemy_deck {
            rollouts = rollouts.enemy_deck(deck, &view).map_err(at("enemy_deck"))?;
        }
        if self.keeps_ends {
            within("ends: the number of rollouts", commands.len() as i128 * i128::from(self.samples), 0..=MOST_ENDS)?;
            rollouts = rollouts.keep_ends();
        }
        let seat = |side, seed| {
            let player = self.players[usize::from(side != self.side)].as_ref();
            player.map_or(Seat::Caller, |player| player.seat(seed, catalog, self.settings))
        };
        watched(py, self.threads, None, |pool| rollouts.on(pool).run_seated(&view, commands, seat))?.map_err(raised)
    }

    pub fn rollouts<'py>(
        &self,
        py: Python<'py>,
        battle: &Battle,
        given: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let legal = || battle.mask(py, self.side).call_method0("nonzero")?.get_item(0)?.call_method0("tolist");
        let candidates = given.map_or_else(legal, Ok)?.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        let commands = candidates.iter().map(|given| self.command(battle, given)).collect::<PyResult<Vec<_>>>()?;
        let given: Vec<_> = commands.iter().map(|command| command.unwrap_or(None)).collect();
        self.warn_of_misfits(py, battle)?;
        let tried = self.run(py, battle, &given)?;
        let estimates: Vec<_> = commands.iter().zip(tried).map(|(command, estimate)| command.and(estimate)).collect();

        let column = |figure: fn(&Estimate) -> f64| {
            PyArray1::from_iter(py, estimates.iter().map(|estimate| estimate.as_ref().map_or(f64::NAN, figure)))
        };
        let refusals = estimates.iter().map(|estimate| estimate.as_ref().err().map(ToString::to_string));
        let dict = PyDict::new(py);
        dict.set_item("candidate", candidates)?;
        dict.set_item("score", column(|estimate| estimate.score))?;
        dict.set_item("tower_damage_dealt", column(|estimate| estimate.tower_damage_dealt))?;
        dict.set_item("tower_damage_taken", column(|estimate| estimate.tower_damage_taken))?;
        dict.set_item("elixir_trade", column(|estimate| estimate.elixir_trade))?;
        dict.set_item("refusal", refusals.collect::<Vec<_>>())?;
        dict.set_item(
            "overflows",
            PyArray1::from_iter(py, estimates.iter().map(|one| one.as_ref().map_or(0, |one| one.overflows))),
        )?;
        if self.keeps_ends {
            let wrap = |end: threecrown::Battle| Battle::of(end.into(), battle.cards.clone_ref(py));
            let ends =
                estimates.into_iter().map(|one| one.into_iter().flat_map(|one| one.ends).map(wrap).collect::<Vec<_>>());
            dict.set_item("ends", ends.collect::<Vec<_>>())?;
        }
        Ok(dict)
    }
}

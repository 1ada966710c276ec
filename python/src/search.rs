//! Rollouts and advice.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use threecrown::advice::advise_with_progress;
use threecrown::agents::{Agent, AgentKind, Idle};
use threecrown::search::{Estimate, Evaluator, Rollouts};
use threecrown::workers::Progress;
use threecrown::{BySide, Command, Refusal, Side, workers};

use crate::arrays::actions_of;
use crate::battle::Battle;
use crate::convert::{invalid, raised, seed_of, side_of, threads_of};
use crate::watch::watch;

pub struct Trial {
    pub side: Side,
    pub agents: BySide<Option<AgentKind>>,
    pub ticks: u32,
    pub samples: u32,
    pub seed: u64,
    pub threads: usize,
}

/// Does a search on a pool of threads, until it is done or interrupted.
fn search<T: Send>(
    py: Python<'_>,
    threads: usize,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Progress) -> T + Send,
) -> PyResult<T> {
    let pool = workers::pool(threads).map_err(|cause| raised(cause.into()))?;
    let (found, watched) = watch(py, progress, |progress| pool.install(|| work(progress)));
    watched.map(|()| found)
}

impl Trial {
    /// An action's number, or a card with its `x` and `y`.
    fn command(&self, battle: &Battle, given: &Bound<PyAny>) -> PyResult<Result<Option<Command>, Refusal>> {
        if given.is_instance_of::<PyTuple>() {
            let (card, x, y): (String, _, _) = given.extract()?;
            return Ok(Ok(Some(battle.play_of(self.side, &card, x, y, None)?)));
        }
        let action = actions_of("candidates", given, &[])?[0];
        Ok(action.command(&battle.view(self.side)))
    }

    fn run(
        &self,
        battle: &Battle,
        commands: &[Option<Command>],
        progress: &Progress,
    ) -> Vec<Result<Estimate, Refusal>> {
        let evaluator = Evaluator::of(battle.catalog());
        let rollouts =
            Rollouts::new(&evaluator).ticks(self.ticks).samples(self.samples).seed(self.seed).progress(progress);
        rollouts.run(&battle.view(self.side), commands, |side, seed| -> Box<dyn Agent + Send> {
            self.agents[side].as_ref().map_or(Box::new(Idle), |kind| kind.agent(seed, battle.catalog()))
        })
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
        let tried = search(py, self.threads, None, |progress| self.run(battle, &given, progress))?;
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
        Ok(dict)
    }
}

/// Ranks a side's plays, and calls `progress` now and then with how many more rollouts are done.
#[pyfunction]
pub fn advise<'py>(
    py: Python<'py>,
    battle: &Battle,
    side: &str,
    seed: i128,
    threads: Option<i128>,
    progress: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (view, seed) = (battle.view(side_of(side)?), seed_of(seed)?);
    if view.outcome().is_some() {
        return Err(invalid("the match is over, so there is nothing to advise on"));
    }
    let (threads, evaluator) = (threads_of(threads)?, Evaluator::of(battle.catalog()));
    let advice =
        search(py, threads, Some(&progress), |progress| advise_with_progress(&view, &evaluator, seed, progress))?;
    Ok(pythonize::pythonize(py, &advice)?)
}

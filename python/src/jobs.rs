//! The matches of `simulate`, `tournament` and `collect`.

use std::ops::Range;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::json;
use threecrown::agents::Idle;
use threecrown::batch::{
    Batch, BatchError, Contender, Faults, Fixtures, Job as _, PairTallies, Report, Run, Standings, Statistics, Stretch,
    Tournament,
};
use threecrown::decks::MOST_DECKS;
use threecrown::learning::{Finished, Lockstep, Pacing, Player, Rewards, Trajectories};
use threecrown::{Catalog, ModeId, Setup};

use crate::arrays::{layout_of, to_dict};
use crate::cards::Cards;
use crate::convert::{at, invalid, raised, setting, threads_of, warn, within};
use crate::decks::DeckReader;
use crate::players::player_of;
use crate::watch::{report, watch};

const MOST_MATCHES: u64 = 1_000_000_000;
/// One call of `collect` is refused if its observations could take more than this.
const MOST_COLLECTED_BYTES: u128 = 16_000_000_000;

/// Numbered matches, and the totals of those that have been played.
#[pyclass(module = "threecrown._native")]
pub struct Job {
    plan: Plan,
    totals: Totals,
    mishaps: Mishaps,
    /// How many matches it has in all.
    #[pyo3(get)]
    planned: u64,
}

/// What did not go as the players meant.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Mishaps {
    refused_actions: u64,
    faults: Faults,
}

struct Plan {
    catalog: Catalog,
    entrants: Vec<(String, Contender)>,
    players: Vec<Player>,
    seed: u64,
    level: u32,
    mode: ModeId,
    pacing: Pacing,
}

#[derive(serde::Serialize, serde::Deserialize)]
enum Totals {
    Batch(Box<Statistics>),
    Tournament(PairTallies),
}

impl Plan {
    fn of(request: &Bound<PyAny>) -> PyResult<Self> {
        let catalog = setting::<Py<Cards>>(request, "cards")?.get().catalog.clone();
        let pacing = Pacing {
            layout: layout_of(setting(request, "entities")?, setting(request, "planes")?)?,
            ticks_per_step: setting(request, "ticks_per_step")?,
            batch_size: setting(request, "batch_size")?,
            threads: threads_of(setting(request, "threads")?)?,
        };
        let (mut entrants, mut players) = (Vec::new(), Vec::new());
        for (name, deck, agent) in setting::<Vec<(String, Bound<PyAny>, Bound<PyAny>)>>(request, "entrants")? {
            let deck = DeckReader { catalog: &catalog, has_level: false }.deck(&name, &deck)?;
            let player = player_of(&format!("the agent of {name}"), &agent, pacing.layout, &catalog)?;
            let contender = match &player {
                Player::Agent(kind) => {
                    warn(request.py(), &name, kind.check_deck(&deck, &catalog).map_err(at(&name))?.as_slice())?;
                    Contender::built_in(deck, kind.clone())
                }
                // A lockstep plays the policy in its place.
                Player::Policy(policy) => Contender::new(deck, |_| Idle).agent_name(&policy.name()),
            };
            entrants.push((name, contender));
            players.push(player);
        }
        within("the number of decks", entrants.len() as i128, 2..=MOST_DECKS)?;
        let mode = catalog.mode(&setting::<String>(request, "mode")?).map_err(at("mode"))?;
        let level = setting::<Option<_>>(request, "level")?.unwrap_or(Setup::STANDARD_LEVEL);
        Ok(Self { catalog, entrants, players, seed: setting(request, "seed")?, level, mode, pacing })
    }

    fn batch(&self) -> Batch<'_> {
        let [first, second] = [0, 1].map(|place| self.entrants[place].1.clone());
        Batch::new(&self.catalog, first, second).seed(self.seed).level(self.level).mode(self.mode)
    }

    fn tournament(&self) -> PyResult<Tournament<'_>> {
        let tournament = Tournament::new(&self.catalog, self.entrants.clone()).map_err(invalid)?;
        Ok(tournament.seed(self.seed).level(self.level).mode(self.mode))
    }

    /// Adds some matches to the totals, or as many as are played before an exception.
    fn play<J: Fixtures<Totals: Clone>>(
        &self,
        py: Python<'_>,
        (job, matches): (&J, Range<u64>),
        progress: &Py<PyAny>,
        totals: &mut J::Totals,
        mishaps: &mut Mishaps,
    ) -> PyResult<()> {
        if self.players.iter().any(|player| matches!(player, Player::Policy(_))) {
            let lockstep = Lockstep::new(job, &self.players, matches, self.pacing).map_err(raised)?;
            return step_through(py, lockstep, progress, |finished| {
                *totals += finished.totals;
                mishaps.refused_actions += finished.refused_actions;
            });
        }
        let stretch = Stretch { job, first: matches.start };
        let mut run = Run::new(&stretch, matches.end - matches.start);
        let (played, watched) = watch(py, Some(progress), |progress| {
            run.play::<BatchError>(self.pacing.threads, &progress.stop, || _ = progress.advance(), |_| Ok(()))
        });
        *totals += run.totals().clone();
        let mut faults = run.faults().clone();
        faults.first.iter_mut().for_each(|fault| fault.number += matches.start);
        mishaps.faults += faults;
        watched.and(played.map_err(invalid))
    }
}

fn step_through<J: Fixtures>(
    py: Python<'_>,
    mut lockstep: Lockstep<J>,
    progress: &Py<PyAny>,
    mut take: impl FnMut(Finished<J::Totals>) + Send,
) -> PyResult<()> {
    while !lockstep.is_done() {
        let finished = py.detach(|| lockstep.step().map(|finished| finished.into_iter().map(&mut take).count()));
        report(py, Some(progress), finished.map_err(raised)? as u64)?;
    }
    Ok(())
}

#[pymethods]
impl Job {
    #[new]
    fn new(request: &Bound<PyAny>) -> PyResult<Self> {
        let plan = Plan::of(request)?;
        let (totals, pairs) = if setting(request, "is_tournament")? {
            (Totals::Tournament(PairTallies::default()), plan.tournament()?.pair_count())
        } else {
            (Totals::Batch(Box::default()), 1)
        };
        let planned = pairs * within("matches", setting(request, "matches")?, 1..=MOST_MATCHES / pairs)?;
        Ok(Self { plan, totals, mishaps: Mishaps::default(), planned })
    }

    /// All that its matches depend on. Two jobs that agree on it play the same matches.
    fn fingerprint(&self) -> PyResult<String> {
        let (settings, cards) = (self.plan.tournament()?.settings(), self.plan.catalog.tables().digest());
        Ok(json!([env!("CARGO_PKG_VERSION"), cards, settings]).to_string())
    }

    /// Plays some of its matches, and calls `progress` now and then with how many more are done.
    fn play(&mut self, py: Python<'_>, first: u64, end: u64, progress: Py<PyAny>) -> PyResult<()> {
        let Self { plan, totals, mishaps, .. } = self;
        match totals {
            Totals::Batch(totals) => plan.play(py, (&plan.batch(), first..end), &progress, totals, mishaps),
            Totals::Tournament(totals) => plan.play(py, (&plan.tournament()?, first..end), &progress, totals, mishaps),
        }
    }

    /// Its totals, for `add`.
    fn totals(&self) -> String {
        json!([self.totals, self.mishaps]).to_string()
    }

    /// Adds the totals of other matches of the same job.
    fn add(&mut self, totals: &str) -> PyResult<()> {
        let (totals, Mishaps { refused_actions, faults }) = serde_json::from_str(totals).map_err(invalid)?;
        match (&mut self.totals, totals) {
            (Totals::Batch(own), Totals::Batch(other)) => **own += *other,
            (Totals::Tournament(own), Totals::Tournament(other)) => *own += other,
            _ => return Err(invalid("the totals are of another job")),
        }
        self.mishaps.refused_actions += refused_actions;
        self.mishaps.faults += faults;
        Ok(())
    }

    /// What the matches so far came to.
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut result = match &self.totals {
            Totals::Batch(totals) => json!(Report::of(&self.plan.batch(), totals)),
            Totals::Tournament(totals) => json!(Standings::of(&self.plan.tournament()?, totals)),
        };
        result["refused_actions"] = self.mishaps.refused_actions.into();
        if !self.mishaps.faults.is_empty() {
            result["faults"] = json!(self.mishaps.faults);
        }
        Ok(pythonize::pythonize(py, &result)?)
    }

    /// Plays all its matches, numbered from `first`, and returns what these contenders saw, did and earned.
    fn collect<'py>(
        &self,
        py: Python<'py>,
        first: i128,
        contenders: Vec<usize>,
        tower_damage_reward: f64,
        crown_reward: f64,
        progress: Py<PyAny>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let Plan { players, pacing, catalog, mode, .. } = &self.plan;
        let steps = catalog.tables()[*mode].full_time.0 as u128 / u128::from(pacing.ticks_per_step.max(1));
        let most = (MOST_COLLECTED_BYTES / (steps * (contenders.len() * pacing.layout.bytes()) as u128).max(1)) as u64;
        if self.planned > most {
            return Err(at("matches")(format!(
                "more than {most} could take over 16 GB; collect them in parts, with first_match"
            )));
        }
        let rewards = Rewards::shaped(tower_damage_reward, crown_reward).map_err(raised)?;
        let (first, batch, mut all) =
            (within("first_match", first, 0..=MOST_MATCHES)?, self.plan.batch(), Trajectories::default());
        let lockstep = Lockstep::new(&batch, players, first..first + self.planned, *pacing).map_err(raised)?;
        step_through(py, lockstep.keeping(&contenders, rewards), &progress, |finished| {
            finished.trajectories.iter().for_each(|rows| all.append(rows));
        })?;

        let (dict, rows) = (PyDict::new(py), [all.actions.len()]);
        dict.set_item("observations", to_dict(py, all.observations, pacing.layout, &rows)?)?;
        dict.set_item("actions", PyArray1::from_vec(py, all.actions))?;
        dict.set_item("rewards", PyArray1::from_vec(py, all.rewards))?;
        dict.set_item("terminated", PyArray1::from_vec(py, all.terminated))?;
        dict.set_item("match", PyArray1::from_vec(py, all.matches))?;
        dict.set_item("player", PyArray1::from_vec(py, all.contenders))?;
        dict.set_item("tick", PyArray1::from_vec(py, all.ticks))?;
        Ok(dict)
    }
}

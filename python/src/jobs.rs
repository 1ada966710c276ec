//! The matches of `simulate`, `tournament`, `compare`, `improve` and `collect`.

use std::ops::Range;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};
use serde_json::json;
use threecrown::Catalog;
use threecrown::batch::{
    self, Batch, BatchError, Comparison, ComparisonTotals, Contender, Contrast, Faults, Job as _, MOST_MATCHES,
    PairTallies, Plan, Report, Run, Standings, Statistics, Tournament,
};
use threecrown::decks::{Collection, MOST_DECKS};
use threecrown::improve::{ImproveError, Improver, Options};
use threecrown::learning::Dataset;
use threecrown::matches::{MatchSettings, PolicySettings};

use crate::arrays::write_with;
use crate::cards::Cards;
use crate::convert::{at, document, invalid, raised, setting, threads_of, warn, within};
use crate::decks::DeckReader;
use crate::players::player_of;
use crate::settings::{batch_size_of, match_settings, policy_settings, rewards_of};
use crate::watch::watched;

/// One call of `collect` is refused if its observations could take more than this.
const MOST_COLLECTED_BYTES: u128 = 16_000_000_000;

/// Numbered matches, and the totals of those that have been played.
#[pyclass(module = "threecrown._native")]
pub struct Job {
    request: Request,
    totals: Totals,
    faults: Faults,
    /// How many matches it has in all. In a comparison, each is played by both contenders.
    #[pyo3(get)]
    planned: u64,
}

/// What `threecrown.batches.Request` asks for.
struct Request {
    catalog: Catalog,
    entrants: Vec<(String, Contender)>,
    seed: u64,
    settings: MatchSettings,
    policy_settings: PolicySettings,
    threads: usize,
}

#[derive(Serialize, Deserialize)]
enum Totals {
    Batch(Box<Statistics>),
    Tournament(PairTallies),
    Comparison(Box<ComparisonTotals>),
}

impl Request {
    fn of(given: &Bound<PyAny>) -> PyResult<Self> {
        let catalog = setting::<Py<Cards>>(given, "cards")?.get().catalog.clone();
        let policy_settings =
            PolicySettings { batch_size: batch_size_of(setting(given, "batch_size")?)?, ..policy_settings(given)? };
        let entrant = |(name, decks, player): (String, Bound<PyAny>, Bound<PyAny>)| {
            let decks = DeckReader { catalog: &catalog, has_level: false }.source(&name, &decks)?;
            let player = player_of(&format!("the agent of {name}"), &player, policy_settings.layout, &catalog)?;
            warn(given.py(), &name, &player.check_decks(&decks, &catalog).map_err(at(&name))?)?;
            Ok((name, Contender::of(decks, player)))
        };
        let entrants: Vec<_> =
            setting::<Vec<_>>(given, "entrants")?.into_iter().map(entrant).collect::<PyResult<_>>()?;
        within("the number of decks", entrants.len() as i128, 2..=MOST_DECKS)?;
        let (settings, threads) = (match_settings(given, &catalog)?, threads_of(setting(given, "threads")?)?);
        Ok(Self { catalog, entrants, seed: setting(given, "seed")?, settings, policy_settings, threads })
    }

    fn plan(&self) -> Plan<'_> {
        Plan {
            catalog: &self.catalog,
            seed: self.seed,
            settings: self.settings.clone(),
            policy_settings: self.policy_settings,
        }
    }

    fn first_two(&self) -> [Contender; 2] {
        [0, 1].map(|place| self.entrants[place].1.clone())
    }

    fn batch(&self) -> Batch<'_> {
        let [first, second] = self.first_two();
        Batch::new(&self.catalog, first, second).with_plan(self.plan())
    }

    fn tournament(&self) -> PyResult<Tournament<'_>> {
        Ok(Tournament::new(&self.catalog, self.entrants.clone()).map_err(raised)?.with_plan(self.plan()))
    }

    fn comparison(&self) -> PyResult<Comparison<'_>> {
        Ok(Comparison::new(&self.catalog, self.first_two(), self.entrants[2..].to_vec())
            .map_err(raised)?
            .with_plan(self.plan()))
    }

    /// Adds some matches to the totals, or as many as are played before an exception.
    fn play<J: batch::Job<Totals: Clone>>(
        &self,
        progress: &Bound<PyAny>,
        (job, numbers): (&J, Range<u64>),
        totals: &mut J::Totals,
        faults: &mut Faults,
    ) -> PyResult<()> {
        let mut run = Run::over(job, numbers);
        let played = watched(progress.py(), self.threads, Some(progress.as_unbound()), |pool| {
            run.play(pool, |_| Ok::<_, BatchError>(()))
        });
        *totals += run.totals().clone();
        *faults += run.faults().clone();
        played?.map_err(raised)
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(given: &Bound<PyAny>) -> PyResult<Self> {
        let request = Request::of(given)?;
        let (totals, pairs, checked) = match setting::<String>(given, "kind")?.as_str() {
            "tournament" => {
                let tournament = request.tournament()?;
                (Totals::Tournament(PairTallies::default()), tournament.pair_count(), tournament.check())
            }
            "compare" => (Totals::Comparison(Box::default()), 1, request.comparison()?.check()),
            _ => (Totals::Batch(Box::default()), 1, request.batch().check()),
        };
        checked.map_err(raised)?;
        let planned = pairs * within("matches", setting(given, "matches")?, 1..=MOST_MATCHES / pairs)?;
        Ok(Self { request, totals, faults: Faults::default(), planned })
    }

    /// How many matches are played under each number.
    #[getter]
    fn legs(&self) -> u64 {
        if matches!(self.totals, Totals::Comparison(_)) { Comparison::LEGS } else { 1 }
    }

    /// All that its matches depend on. Two jobs that agree on it play the same matches.
    fn fingerprint(&self) -> PyResult<String> {
        let (settings, cards) = (self.request.tournament()?.describe(), self.request.catalog.tables().digest());
        Ok(json!([env!("CARGO_PKG_VERSION"), cards, settings]).to_string())
    }

    /// Plays some of its matches, and calls `progress` now and then with how many more are done.
    fn play(&mut self, first: u64, end: u64, progress: &Bound<PyAny>) -> PyResult<()> {
        let Self { request, totals, faults, .. } = self;
        match totals {
            Totals::Batch(totals) => request.play(progress, (&request.batch(), first..end), totals, faults),
            Totals::Tournament(totals) => request.play(progress, (&request.tournament()?, first..end), totals, faults),
            Totals::Comparison(totals) => request.play(progress, (&request.comparison()?, first..end), totals, faults),
        }
    }

    /// Its totals, to send to another machine for `add`.
    fn totals(&self) -> String {
        json!([self.totals, self.faults]).to_string()
    }

    /// Adds the totals of other matches of the same job.
    fn add(&mut self, totals: &str) -> PyResult<()> {
        let (totals, faults) = serde_json::from_str(totals).map_err(invalid)?;
        match (&mut self.totals, totals) {
            (Totals::Batch(own), Totals::Batch(other)) => **own += *other,
            (Totals::Tournament(own), Totals::Tournament(other)) => *own += other,
            (Totals::Comparison(own), Totals::Comparison(other)) => **own += *other,
            _ => return Err(invalid("the totals are of another job")),
        }
        self.faults += faults;
        Ok(())
    }

    /// What the matches so far came to.
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut result = match &self.totals {
            Totals::Batch(totals) => json!(Report::of(&self.request.batch(), totals)),
            Totals::Tournament(totals) => json!(Standings::of(&self.request.tournament()?, totals)),
            Totals::Comparison(totals) => json!(Contrast::of(&self.request.comparison()?, totals)),
        };
        if !self.faults.is_empty() {
            result["faults"] = json!(self.faults);
        }
        Ok(pythonize::pythonize(py, &result)?)
    }

    /// Plays all its matches, numbered from `first`, and returns what the `recorded` contenders saw, did and earned,
    /// and the number of overflows.
    fn collect<'py>(
        &self,
        py: Python<'py>,
        first: i128,
        recorded: [bool; 2],
        tower_damage_reward: f64,
        crown_reward: f64,
        progress: Py<PyAny>,
    ) -> PyResult<(Bound<'py, PyDict>, u64)> {
        let Request {
            catalog, settings, policy_settings: PolicySettings { layout, ticks_per_step, .. }, threads, ..
        } = &self.request;
        let steps = catalog.tables()[settings.mode].full_time.0 as u128 / u128::from(ticks_per_step.get());
        let players = recorded.iter().filter(|&&is_recorded| is_recorded).count();
        let most = (MOST_COLLECTED_BYTES / (steps * (players * layout.bytes()) as u128).max(1)) as u64;
        if self.planned > most {
            return Err(at("matches")(format!(
                "more than {most} could take over 16 GB; collect them in parts, with first_match"
            )));
        }
        let (rewards, batch) = (rewards_of(tower_damage_reward, crown_reward)?, self.request.batch());
        let first = within("first_match", first, 0..=MOST_MATCHES)?;
        let played = watched(py, *threads, Some(&progress), |pool| {
            Dataset::play(&batch, first..first + self.planned, recorded, pool)
        });
        let dataset = played?.map_err(raised)?;
        let (observations, labels) = write_with(py, None, *layout, &[dataset.rows()], |buffers| {
            watched(py, *threads, None, |pool| dataset.write(rewards, buffers, pool))
        })?;
        let (dict, labels) = (PyDict::new(py), labels?.map_err(raised)?);
        dict.set_item("observations", observations)?;
        dict.set_item("actions", PyArray1::from_vec(py, labels.actions))?;
        dict.set_item("rewards", PyArray1::from_vec(py, labels.rewards))?;
        dict.set_item("terminated", PyArray1::from_vec(py, labels.terminated))?;
        dict.set_item("match", PyArray1::from_vec(py, labels.matches))?;
        dict.set_item("player", PyArray1::from_vec(py, labels.contenders))?;
        dict.set_item("tick", PyArray1::from_vec(py, labels.ticks))?;
        dict.set_item("refused_actions", PyArray1::from_vec(py, labels.refused_actions))?;
        Ok((dict, dataset.overflows()))
    }
}

/// Improves the deck of a request's first entrant against the others, and calls `progress` now and then with how many
/// more matches are done.
#[pyfunction]
pub fn improve<'py>(
    given: &Bound<'py, PyAny>,
    keep: Vec<String>,
    avoid: Vec<String>,
    deck_and_profile: (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>),
    rounds: i128,
    upgrades: bool,
    progress: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, request, (deck, profile)) = (given.py(), Request::of(given)?, deck_and_profile);
    let (catalog, (_, own)) = (&request.catalog, &request.entrants[0]);
    let is_document = deck.is_instance_of::<PyDict>() || deck.hasattr("__fspath__")?;
    let read = |given| document("profile", given).map(|(name, text)| (name, text.into()));
    let collection = match &profile {
        Some(profile) => {
            read(profile).and_then(|(name, text)| Collection::of_json(&text, catalog).map_err(at(name)))?.into()
        }
        None if is_document => {
            read(&deck).and_then(|(name, text)| Collection::within(&text, catalog).map_err(at(name)))?
        }
        None => None,
    };
    let options = Options {
        matches: within("matches", setting(given, "matches")?, Options::FEWEST_MATCHES..=Options::MOST_MATCHES)?,
        rounds: within("rounds", rounds, 1..=Options::MOST_ROUNDS)?,
        keep: catalog.cards(&keep).map_err(at("keep"))?,
        avoid: catalog.cards(&avoid).map_err(at("avoid"))?,
        collection,
        base_forms: false,
        upgrades,
    };
    let deck = *own.decks().fixed().ok_or_else(|| at("deck")("give one deck"))?;
    let exception = |error| if let ImproveError::Batch(cause) = error { raised(cause) } else { invalid(error) };
    let improver = Improver::new(request.plan(), deck, own.player().clone(), request.entrants[1..].to_vec(), options);
    let improver = improver.map_err(exception)?;
    let improvement = watched(py, request.threads, Some(&progress), |pool| improver.run(pool))?.map_err(exception)?;
    Ok(pythonize::pythonize(py, &improvement)?)
}

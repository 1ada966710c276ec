//! The battles behind every environment.

use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};

use numpy::{PyArray1, PyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use threecrown::Catalog;
use threecrown::decks::DeckSource;
use threecrown::learning::{self, Action, Autoreset, Info, Layout, Opponents, Restart, Settings, Step};

use crate::arrays::{actions_of, observe, shaped, to_dict};
use crate::battle::Battle;
use crate::cards::Cards;
use crate::convert::{at, invalid, raised, seed_of, setting, side_of, threads_of, warn, within};
use crate::decks::DeckReader;
use crate::infos;
use crate::players::{opponents_of, player_of, to_python};
use crate::settings::{match_settings, policy_settings, rewards_of};

/// Some battles that step together. `form` is that of the results: `"single"` has no dimension for the rows, `"rows"`
/// has a list of infos, and `"columns"` has Gymnasium's dict of arrays.
#[pyclass(module = "threecrown._native")]
pub struct Environments {
    /// Only to be `Sync`, which agents need not be. Python's borrow check keeps other threads out.
    battles: Mutex<learning::Environments>,
    cards: Py<Cards>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Single,
    Rows,
    Columns,
}

/// The caller's decks, the other side's, and the opponents.
fn lineup(
    given: &Bound<PyAny>,
    opponents: Option<&Bound<PyAny>>,
    layout: Layout,
    catalog: &Catalog,
) -> PyResult<(DeckSource, Option<DeckSource>, Option<Opponents>)> {
    let reader = DeckReader { catalog, has_level: !given.getattr("level")?.is_none() };
    let opponent_deck = setting::<Option<Bound<PyAny>>>(given, "opponent_deck")?;
    Ok((
        reader.source("deck", &given.getattr("deck")?)?,
        opponent_deck.map(|decks| reader.source("opponent_deck", &decks)).transpose()?,
        opponents.map(|opponents| opponents_of(opponents, layout, catalog)).transpose()?,
    ))
}

fn settings_of(
    given: &Bound<PyAny>,
    opponents: Option<&Bound<PyAny>>,
    autoreset: &str,
    threads: usize,
    catalog: &Catalog,
) -> PyResult<Settings> {
    let policy = policy_settings(given)?;
    let (deck, opponent_deck, opponents) = lineup(given, opponents, policy.layout, catalog)?;
    let steps = setting::<Option<i128>>(given, "max_episode_steps")?;
    Ok(Settings {
        deck,
        opponent_deck,
        opponents,
        side: setting::<Option<String>>(given, "side")?.as_deref().map(side_of).transpose()?,
        matches: match_settings(given, catalog)?,
        policy,
        max_episode_steps: steps
            .map(|steps| within("max_episode_steps", steps, 1..=u32::MAX))
            .transpose()?
            .and_then(NonZeroU32::new),
        rewards: rewards_of(setting(given, "tower_damage_reward")?, setting(given, "crown_reward")?)?,
        autoreset: match autoreset {
            "NextStep" => Autoreset::NextStep,
            "SameStep" => Autoreset::SameStep,
            _ => Autoreset::Disabled,
        },
        threads,
    })
}

impl Environments {
    fn battles(&mut self) -> &mut learning::Environments {
        self.battles.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn shape(&mut self) -> (Layout, Vec<usize>) {
        (
            self.battles().settings().policy.layout,
            if self.form == Form::Single { vec![] } else { vec![self.battles().rows()] },
        )
    }

    fn infos<'py>(&self, py: Python<'py>, infos: &[&Info]) -> PyResult<Bound<'py, PyAny>> {
        Ok(match self.form {
            Form::Single => infos::row(py, infos[0])?.into_any(),
            Form::Rows => infos::rows(py, infos.iter().copied())?.into_any(),
            Form::Columns => infos::columns(py, &infos.iter().copied().map(Some).collect::<Vec<_>>())?.into_any(),
        })
    }

    /// Adds how the matches ended that have already begun anew.
    fn add_lasts(&self, infos: &Bound<PyAny>, steps: Vec<Step>, layout: Layout) -> PyResult<()> {
        let py = infos.py();
        if self.form == Form::Columns {
            let ends: Vec<_> = steps.iter().map(|step| step.last.as_ref().map(|last| &last.1)).collect();
            infos.set_item("final_info", infos::columns(py, &ends)?)?;
            infos.set_item("final_obs", PyArray1::from_iter(py, ends.iter().map(|_| py.None())))?;
            for key in ["_final_info", "_final_obs"] {
                infos.set_item(key, PyArray1::from_iter(py, ends.iter().map(Option::is_some)))?;
            }
        }
        for (row, last) in steps.into_iter().enumerate().filter_map(|(row, step)| Some((row, step.last?))) {
            let seen = to_dict(py, last.0, layout, &[])?;
            if self.form == Form::Columns {
                infos.get_item("final_obs")?.set_item(row, seen)?;
            } else {
                infos.get_item(row)?.set_item("final_obs", seen)?;
                infos.get_item(row)?.set_item("final_info", infos::row(py, &last.1)?)?;
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Environments {
    #[new]
    fn new(
        settings: &Bound<PyAny>,
        opponents: Option<Bound<PyAny>>,
        battles: i128,
        form: &str,
        autoreset: &str,
        threads: Option<i128>,
        seed: u64,
    ) -> PyResult<Self> {
        let py = settings.py();
        let cards = Cards::given(py, Some(&settings.getattr("cards")?), None)?;
        let catalog = &cards.get().catalog;
        let settings = settings_of(settings, opponents.as_ref(), autoreset, threads_of(threads)?, catalog)?;
        warn(py, "opponent_deck", &settings.check(catalog).map_err(raised)?)?;
        let count = within("num_envs", battles, 1..=learning::Environments::MOST_BATTLES)?;
        let battles = py.detach(|| learning::Environments::new(catalog, settings, count, seed)).map_err(raised)?;
        let form = match form {
            "single" => Form::Single,
            "rows" => Form::Rows,
            _ => Form::Columns,
        };
        Ok(Self { battles: battles.into(), cards, form })
    }

    /// Takes the decks of these settings, and these opponents, from each battle's next episode.
    fn set_lineup(&mut self, settings: &Bound<PyAny>, opponents: Option<Bound<PyAny>>) -> PyResult<()> {
        let (deck, opponent_deck, opponents) =
            lineup(settings, opponents.as_ref(), self.shape().0, &self.cards.get().catalog)?;
        self.battles().set_lineup(deck, opponent_deck, opponents).map_err(raised)?;
        let catalog = self.cards.get().catalog.clone();
        warn(settings.py(), "opponent_deck", &self.battles().settings().check(&catalog).map_err(raised)?)
    }

    /// Restarts the battles that are `chosen`, each with its seed or else with its next episode, and from its start
    /// if it has one.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<Option<i128>>,
        chosen: Vec<bool>,
        starts: Vec<Option<PyRef<Battle>>>,
        out: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let restart = |((seed, is_chosen), start): ((Option<_>, bool), Option<PyRef<Battle>>)| {
            let (seed, from) = (seed.map(seed_of).transpose()?, start.map(|start| Box::new(start.game.unseated())));
            Ok(if is_chosen { Restart::Begin { seed, from } } else { Restart::No })
        };
        let restarts: Vec<_> = seeds.into_iter().zip(chosen).zip(starts).map(restart).collect::<PyResult<_>>()?;
        let ((layout, batch), battles) = (self.shape(), self.battles());
        let (seen, infos) = observe(py, out, layout, &batch, |buffers| battles.reset(restarts, buffers))?;
        (seen, self.infos(py, &infos.map_err(raised)?.iter().collect::<Vec<_>>())?).into_pyobject(py)
    }

    /// Returns the observations, the rewards, which episodes were terminated and which truncated, and the infos.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        out: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, (layout, batch)) = (actions.py(), self.shape());
        let (actions, battles) = (actions_of("action", actions, &batch)?, self.battles());
        let (seen, steps) = observe(py, out, layout, &batch, |buffers| battles.step(&actions, buffers))?;
        let steps = steps.map_err(raised)?;
        let infos = self.infos(py, &steps.iter().map(|step| &step.info).collect::<Vec<_>>())?;
        if self.form == Form::Single {
            return (seen, steps[0].reward, steps[0].terminated, steps[0].truncated, infos).into_pyobject(py);
        }
        let rewards = PyArray1::from_iter(py, steps.iter().map(|step| step.reward));
        let terminated = PyArray1::from_iter(py, steps.iter().map(|step| step.terminated));
        let truncated = PyArray1::from_iter(py, steps.iter().map(|step| step.truncated));
        if steps.iter().any(|step| step.last.is_some()) {
            self.add_lasts(&infos, steps, layout)?;
        }
        (seen, rewards, terminated, truncated, infos).into_pyobject(py)
    }

    /// Seeds the episodes after those under way.
    fn reseed(&mut self, seed: u64) {
        self.battles().reseed(seed);
    }

    /// The command delay of new matches.
    #[getter]
    fn command_delay(&mut self) -> u32 {
        let settings = self.battles().settings().matches.clone();
        settings.delay(self.cards.get().catalog.tables())
    }

    /// The present mask of each row.
    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        let battles = self.battles();
        let (rows, masks) =
            py.detach(move || (battles.rows(), battles.masks().into_iter().map(|legal| legal != 0).collect()));
        shaped(py, masks, &[rows, Action::COUNT])
    }

    /// A copy of one of the battles.
    fn battle(&mut self, py: Python<'_>, index: i128) -> PyResult<Battle> {
        let last = self.battles().matches().len() - 1;
        let game = self.battles().matches().nth(within("index", index, 0..=last)?).expect("the index is in range");
        Ok(Battle::of(game.unseated(), self.cards.clone_ref(py)))
    }

    /// The episodes under way, and their opponents.
    fn save(&mut self, py: Python<'_>) -> PyResult<(String, Vec<Py<PyAny>>)> {
        let (saved, opponents) = self.battles().save();
        let opponents =
            opponents.iter().map(|player| to_python(py, player, &self.cards.get().catalog)).collect::<PyResult<_>>()?;
        Ok((serde_json::to_string(&saved).map_err(invalid)?, opponents))
    }

    fn restore(&mut self, py: Python<'_>, saved: &str, opponents: Vec<Bound<PyAny>>) -> PyResult<()> {
        let (saved, layout) = (serde_json::from_str(saved).map_err(at("state"))?, self.shape().0);
        let player = |given| player_of("opponent", given, layout, &self.cards.get().catalog);
        let (opponents, battles) = (opponents.iter().map(player).collect::<PyResult<Vec<_>>>()?, self.battles());
        py.detach(|| battles.restore(&saved, &opponents)).map_err(raised)?;
        let diverged =
            self.battles().matches().enumerate().filter_map(|(place, game)| Some((place, game.divergence()?)));
        let diverged: Vec<_> = diverged.collect();
        let remark = diverged.first().map(|(place, divergence)| {
            format!(
                "{} of its episodes go on from another state than was saved; in battle {place}, {divergence}",
                diverged.len()
            )
        });
        warn(py, "the pickled environment", remark.as_slice())
    }
}

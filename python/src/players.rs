//! Agents by name, and Python's callables as policies.

use std::any::Any;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;
use threecrown::agents::{AgentKind, Model, Player, Policy, UnfitDeck};
use threecrown::decks::deck_items;
use threecrown::learning::{Action, Layout, Observations, Opponents};
use threecrown::{Catalog, script};

use crate::arrays::{actions_of, to_dict};
use crate::cards::Cards;
use crate::convert::{at, raised, warn, wrong_type};

struct Callable {
    function: Py<PyAny>,
    name: String,
    layout: Layout,
}

impl Policy for Callable {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn act(&self, observations: Observations) -> Result<Vec<Action>, Box<dyn Error + Send + Sync>> {
        let batch = [observations.count()];
        Ok(Python::attach(|py| {
            let actions = self.function.bind(py).call1((to_dict(py, observations, self.layout, &batch)?,))?;
            actions_of(&format!("the actions of {}", self.name), &actions, &batch)
        })?)
    }

    fn identity(&self) -> usize {
        self.function.as_ptr().addr()
    }
}

/// A script with its text, which needs no file where it is unpickled.
#[pyclass(frozen, get_all, module = "threecrown._native")]
pub struct Script {
    name: String,
    text: String,
    deck: Vec<String>,
}

#[pymethods]
impl Script {
    #[new]
    fn new(name: String, text: String, deck: Vec<String>) -> Self {
        Self { name, text, deck }
    }

    fn __getnewargs__(&self) -> (&str, &str, Vec<String>) {
        (&self.name, &self.text, self.deck.clone())
    }

    fn __repr__(&self) -> String {
        format!("<Script {}>", self.name)
    }
}

/// A trained network with its weights, which needs no file where it is unpickled.
#[pyclass(frozen, module = "threecrown._native")]
pub struct Weights(Model);

#[pymethods]
impl Weights {
    #[new]
    fn new(name: &str, file: &[u8]) -> PyResult<Self> {
        Model::from_bytes(name, file).map(Self).map_err(at(name))
    }

    fn __getnewargs__(&self) -> (&str, &[u8]) {
        (self.0.name(), self.0.bytes())
    }

    fn __repr__(&self) -> String {
        format!("<Weights {}>", self.0.name())
    }
}

/// An agent by its name, by the path of its script or its weights, or as a [`Script`] or [`Weights`].
pub fn agent_of(name: &str, given: &Bound<PyAny>, catalog: &Catalog) -> PyResult<AgentKind> {
    if let Ok(known) = given.cast::<Script>() {
        let compiled = script::Script::compile(&known.get().name, &known.get().text, catalog);
        return compiled.map(AgentKind::Script).map_err(at(name));
    }
    if let Ok(known) = given.cast::<Weights>() {
        return Ok(AgentKind::Learned(known.get().0.clone()));
    }
    let path: PathBuf =
        given.extract().map_err(|_| wrong_type(name, "an agent's name, a path or a callable", given))?;
    let kind = AgentKind::read(&path.to_string_lossy(), catalog).map_err(at(name))?;
    if let Some(script) = kind.script() {
        warn(given.py(), name, &script.warnings().iter().map(ToString::to_string).collect::<Vec<_>>())?;
        warn(given.py(), name, &script.deck().remarks)?;
    }
    Ok(kind)
}

/// Warns of the cards that a script has no rules for. A batch refuses a deck with many, but a `Battle` has its decks.
pub fn warn_of_misfit(py: Python<'_>, name: &str, fit: Result<Vec<String>, UnfitDeck>) -> PyResult<()> {
    warn(py, name, &fit.unwrap_or_else(|unfit| vec![unfit.to_string()]))
}

pub fn policy_of(function: &Bound<PyAny>, layout: Layout) -> PyResult<Arc<dyn Policy>> {
    let title = function.getattr("__name__").and_then(|title| Ok(title.cast_into::<PyString>()?));
    let name = title.or_else(|_| function.get_type().name())?.to_string();
    Ok(Arc::new(Callable { function: function.clone().unbind(), name, layout }))
}

pub fn player_of(name: &str, given: &Bound<PyAny>, layout: Layout, catalog: &Catalog) -> PyResult<Player> {
    if given.is_callable() {
        policy_of(given, layout).map(Player::Policy)
    } else {
        agent_of(name, given, catalog).map(Player::Agent)
    }
}

/// A list of players with their weights.
pub fn opponents_of(given: &Bound<PyAny>, layout: Layout, catalog: &Catalog) -> PyResult<Opponents> {
    let member = |(player, weight): (Bound<PyAny>, Bound<PyAny>)| {
        let weight = weight.extract().map_err(|_| wrong_type("opponent", "weights that are numbers", &weight))?;
        Ok((player_of("opponent", &player, layout, catalog)?, weight))
    };
    Opponents::new(given.extract::<Vec<_>>()?.into_iter().map(member).collect::<PyResult<_>>()?).map_err(raised)
}

/// What [`player_of`] reads as this player.
pub fn to_python(py: Python<'_>, player: &Player, catalog: &Catalog) -> PyResult<Py<PyAny>> {
    match player {
        Player::Agent(AgentKind::Script(script)) => {
            Script::new(script.name().into(), script.text().into(), deck_items(&script.deck().deck, catalog))
                .into_py_any(py)
        }
        Player::Agent(AgentKind::Learned(model)) if !model.is_shipped() => Weights(model.clone()).into_py_any(py),
        Player::Agent(_) | Player::Custom(..) => player.to_string().into_py_any(py),
        Player::Policy(policy) => {
            (&**policy as &dyn Any).downcast_ref::<Callable>().map(|own| &own.function).into_py_any(py)
        }
    }
}

/// The same player, with any script or weights read from their file.
#[pyfunction]
pub fn portable(name: &str, player: &Bound<PyAny>, cards: &Cards) -> PyResult<Py<PyAny>> {
    to_python(player.py(), &player_of(name, player, Layout::default(), &cards.catalog)?, &cards.catalog)
}

/// Whether a name or a path, which might be a deck's, is meant as an agent's.
#[pyfunction]
pub fn names_an_agent(text: &str, cards: &Cards) -> bool {
    AgentKind::is_named_by(text, &cards.catalog)
}

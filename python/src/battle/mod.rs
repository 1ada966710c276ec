//! One battle, played from Python: how it begins, and where it stands.

mod commands;
mod copies;
mod search;
mod steps;
mod views;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::json;
use threecrown::formats::{OnDivergence, Playback, Scenario, ScenarioError, ScenarioFault};
use threecrown::matches::{Levels, Match};
use threecrown::{BySide, CardChoice, Catalog, Side, View};

use crate::cards::Cards;
use crate::convert::{Diverged, at, document, invalid, json_of, seed_of, ticks_of, warn};
use crate::decks::DeckReader;
use crate::seats::{Game, Seating};
use crate::settings::start_of;

/// One battle, with all its hidden state. Without decks it is a sandbox, where any card may be played at no cost.
///
/// The keywords are the keys of a scenario file. Points are in tiles, in the arena's frame.
#[pyclass(module = "threecrown")]
pub struct Battle {
    pub game: Game,
    seating: Seating,
    /// The card data that it is played with.
    #[pyo3(get)]
    pub cards: Py<Cards>,
}

impl Battle {
    pub fn of(game: Game, cards: Py<Cards>) -> Self {
        Self { game, seating: Seating::default(), cards }
    }

    pub fn read(
        given: &Bound<PyAny>,
        tick: Option<u32>,
        choice: CardChoice,
        on_divergence: OnDivergence,
        adjust: fn(Scenario) -> Scenario,
    ) -> PyResult<(Self, Scenario)> {
        let (py, (name, text)) = (given.py(), document("scenario", given)?);
        let (scenario, catalog) = py.detach(|| Scenario::open(&text, &choice)).map_err(at(&name))?;
        let cards = Cards::shared(py, catalog, true)?;
        let (data, scenario) = (cards.get(), adjust(scenario));
        let played =
            py.detach(|| data.with_engine(|engine| Playback::take_over(engine, scenario.clone(), tick, on_divergence)));
        let (game, remarks) = played.map_err(|error| match error.fault {
            ScenarioFault::Diverged(_) => {
                Diverged::new_err(format!("{name}: {error}. Battle.load with verify=False opens it as it now goes"))
            }
            _ => at(&name)(error),
        })?;
        warn(py, &name, &remarks)?;
        Ok((Self::of(game, cards), scenario))
    }

    pub fn catalog(&self) -> &Catalog {
        &self.cards.get().catalog
    }

    pub fn view(&self, side: Side) -> View<'_> {
        self.cards.get().referee.view(self.game.battle(), side)
    }
}

#[pymethods]
impl Battle {
    #[new]
    #[pyo3(signature = (
        blue = None, red = None, *, seed = 0, level = None, mode = None, tower_troops = None, tower_levels = None,
        shuffle = true, command_delay = None, start = None, cards = None, game = None,
    ))]
    fn new(
        py: Python<'_>,
        blue: Option<Bound<PyAny>>,
        red: Option<Bound<PyAny>>,
        seed: i128,
        level: Option<i64>,
        mode: Option<&str>,
        tower_troops: Option<Bound<PyAny>>,
        tower_levels: Option<Bound<PyAny>>,
        shuffle: bool,
        command_delay: Option<i64>,
        start: Option<Bound<PyAny>>,
        cards: Option<Bound<PyAny>>,
        game: Option<&str>,
    ) -> PyResult<Self> {
        let cards = Cards::given(py, cards.as_ref(), game)?;
        let catalog = &cards.get().catalog;
        let mut scenario = json!({
            "seed": seed_of(seed)?, "level": level, "mode": mode, "shuffle": shuffle, "command_delay": command_delay,
        });
        for (key, given) in [("tower_troops", tower_troops), ("tower_levels", tower_levels)] {
            scenario[key] = given.map(|given| json_of(key, &given)).transpose()?.into();
        }
        scenario["start"] = start.as_ref().map(start_of).transpose()?.into();
        let (reader, mut decks) = (DeckReader { catalog, has_level: level.is_some() }, BySide::default());
        for (side, given) in Side::BOTH.into_iter().zip([blue, red]) {
            let Some(given) = given else { continue };
            reader.refuse_drawn(side.name(), &given)?;
            match reader.deck(side.name(), &given) {
                Ok(deck) => decks[side] = Some(deck),
                // A position may give only some of a deck's cards.
                Err(error) if scenario["start"].is_null() || !error.is_instance_of::<PyValueError>(py) => {
                    return Err(error);
                }
                Err(_) => scenario["decks"][side.name()] = json_of(side.name(), &given)?,
            }
        }
        if let BySide([Some(blue), Some(red)]) = decks {
            let [blue_towers, red_towers] = Side::BOTH.map(|side| !scenario["tower_levels"][side.name()].is_null());
            let [own_blue, own_red] = Levels::Matched.apply([blue, red]).map_err(invalid)?;
            decks =
                BySide([if blue_towers { blue } else { own_blue }, if red_towers { red } else { own_red }].map(Some));
        }
        let Scenario { setup, position, remarks, .. } =
            Scenario::from_json(&scenario, decks, catalog).map_err(invalid)?;
        warn(py, "Battle", &remarks)?;
        let game = cards.get().with_engine(|engine| Match::start(engine, setup, position).map(Match::with_checkpoints));
        Ok(Self::of(game.map_err(|cause| invalid(ScenarioError::from(cause)))?, cards))
    }

    /// Plays a replay or another scenario, from a file or a dict, up to `tick` or else to its end, with its own game
    /// version and overlays. A replay that goes otherwise than recorded raises `Diverged`, or without `verify` warns.
    #[staticmethod]
    #[pyo3(signature = (scenario, *, tick = None, cards = None, game = None, verify = true))]
    fn load(
        scenario: &Bound<PyAny>,
        tick: Option<i128>,
        cards: Option<Bound<PyAny>>,
        game: Option<&str>,
        verify: bool,
    ) -> PyResult<Self> {
        let (tick, choice) = (tick.map(ticks_of).transpose()?, Cards::choice(cards.as_ref(), game)?);
        let on_divergence = if verify { OnDivergence::Refuse } else { OnDivergence::Remark };
        Ok(Self::read(scenario, tick, choice, on_divergence, |scenario| scenario)?.0)
    }

    /// The number of ticks that have run.
    #[getter]
    fn tick(&self) -> i16 {
        self.game.battle().tick().0
    }

    /// `"blue"`, `"red"` or `"draw"`, or `None` while the match goes on.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.game.battle().outcome().map(|outcome| outcome.to_string())
    }

    /// Blue's crowns, and Red's.
    #[getter]
    fn crowns(&self) -> (u8, u8) {
        Side::BOTH.map(|side| self.game.battle().crowns(side)).into()
    }

    /// The game version, such as `"16.635"`.
    #[getter]
    fn game(&self) -> &'static str {
        self.catalog().game().name()
    }

    /// The mode's name.
    #[getter]
    fn mode(&self) -> &str {
        self.catalog().mode_name(self.game.battle().mode())
    }

    /// The ticks that a command waits before it runs.
    #[getter]
    fn command_delay(&self) -> i16 {
        self.game.battle().command_delay().0
    }

    /// How many things were not created because the board was full.
    #[getter]
    fn overflows(&self) -> u32 {
        self.game.battle().overflows()
    }

    /// The hash of the state, as the command line prints it.
    fn hash(&self) -> String {
        format!("{:016x}", self.game.battle().hash())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.battle() == other.game.battle()
    }

    fn __repr__(&self) -> String {
        let (blue, red) = self.crowns();
        format!("<Battle at tick {}, crowns {blue}-{red}, hash {}>", self.tick(), self.hash())
    }
}

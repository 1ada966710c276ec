//! One battle, played from Python.

use std::path::PathBuf;

use numpy::{PyArray1, PyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde_json::json;
use threecrown::agents::{AgentKind, Idle};
use threecrown::decks::deck_items;
use threecrown::explain::Tracer;
use threecrown::formats::{Existing, OtherCardData, Recording, read_card, read_snapshot, write_file, write_snapshot};
use threecrown::learning::{Action, Observations};
use threecrown::search::Evaluator;
use threecrown::viewer::{Film, Picture, embedded};
use threecrown::{BySide, Catalog, Command, Dice, Point, Side, Tile, View};

use crate::arrays::{actions_of, layout_of, shaped, to_dict};
use crate::cards::Cards;
use crate::convert::{
    Refused, at, document, in_file, invalid, json_of, seed_of, side_of, threads_of, ticks_of, warn, within,
};
use crate::decks::DeckReader;
use crate::players::agent_of;
use crate::search::Trial;

const MOST_SAMPLES: u32 = 100_000;

/// One battle, with all its hidden state. Without decks it is a sandbox, where any card may be played at no cost.
///
/// The keywords are the keys of a scenario file. Points are in tiles, in the arena's frame.
#[pyclass(module = "threecrown")]
pub struct Battle {
    pub recording: Recording,
    /// The card data that it is played with.
    #[pyo3(get)]
    pub cards: Py<Cards>,
}

impl Battle {
    pub fn catalog(&self) -> &Catalog {
        &self.cards.get().catalog
    }

    pub fn view(&self, side: Side) -> View<'_> {
        self.cards.get().referee.view(self.recording.battle(), side)
    }

    pub fn play_of(&self, side: Side, card: &str, x: f64, y: f64, form: Option<&str>) -> PyResult<Command> {
        let view = self.view(side);
        let card = read_card(card, form, |card| (!view.is_sandbox()).then(|| view.form(card)), self.catalog());
        Ok(Command::Play { card: card.map_err(invalid)?, at: Point::from_tiles(x, y) })
    }

    pub fn mask<'py>(&self, py: Python<'py>, side: Side) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_vec(py, py.detach(|| Action::mask(&self.view(side))))
    }

    fn submit(&mut self, side: Side, command: Command) -> PyResult<()> {
        self.cards.get().with_engine(|engine| self.recording.submit(engine, side, command)).map_err(refused)
    }

    fn agent(&self, py: Python<'_>, name: &str, given: Option<PathBuf>) -> PyResult<Option<AgentKind>> {
        given.map(|given| agent_of(py, name, &given, self.catalog())).transpose()
    }

    fn command_of(&self, side: Side, action: &Bound<PyAny>) -> PyResult<Option<Command>> {
        actions_of("action", action, &[])?[0].command(&self.view(side)).map_err(refused)
    }
}

fn refused(refusal: threecrown::Refusal) -> PyErr {
    Refused::new_err(refusal.to_string())
}

#[pymethods]
impl Battle {
    #[new]
    #[pyo3(signature = (
        blue = None, red = None, *, seed = 0, level = None, mode = None, tower_troops = None, tower_levels = None,
        shuffle = true, command_delay = None, start = None, cards = None,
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
    ) -> PyResult<Self> {
        let cards = Cards::given(py, cards.as_ref())?;
        let catalog = &cards.get().catalog;
        let mut scenario = json!({
            "seed": seed_of(seed)?, "level": level, "mode": mode, "shuffle": shuffle, "command_delay": command_delay,
        });
        for (key, given) in [("tower_troops", tower_troops), ("tower_levels", tower_levels), ("start", start)] {
            scenario[key] = given.map(|given| json_of(key, &given)).transpose()?.into();
        }
        for (side, deck) in [("blue", blue), ("red", red)] {
            let Some(deck) = deck else { continue };
            let deck = DeckReader { catalog, has_level: level.is_some() }.deck(side, &deck)?;
            scenario["decks"][side] = deck_items(&deck, catalog).into();
        }
        let recording = cards.get().with_engine(|engine| Recording::begin(&scenario.to_string(), catalog, engine));
        Ok(Self { recording: recording.map_err(invalid)?, cards })
    }

    /// Plays a replay or another scenario, from a file or a dict, up to `tick` or else to its end.
    #[staticmethod]
    #[pyo3(signature = (scenario, *, tick = None, cards = None))]
    fn load(
        py: Python<'_>,
        scenario: &Bound<PyAny>,
        tick: Option<i128>,
        cards: Option<Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (cards, (name, text)) = (Cards::given(py, cards.as_ref())?, document("scenario", scenario)?);
        let (data, tick) = (cards.get(), tick.map(ticks_of).transpose()?);
        let played = py.detach(|| data.with_engine(|engine| Recording::play(&text, tick, &data.catalog, engine)));
        let (recording, remarks) = played.map_err(at(&name))?;
        warn(py, &name, &remarks)?;
        Ok(Self { recording, cards })
    }

    /// The JSON of a replay that ends at the present tick.
    fn replay(&self) -> PyResult<String> {
        self.recording.replay(self.catalog()).ok_or_else(|| invalid("a redrawn battle has no past, and so no replay"))
    }

    /// Writes a replay that ends at the present tick.
    #[pyo3(signature = (path, *, overwrite = false))]
    fn save(&self, path: PathBuf, overwrite: bool) -> PyResult<()> {
        write_file(&path, &self.replay()?, if overwrite { Existing::Replace } else { Existing::Keep })
            .map_err(in_file(&path))
    }

    /// The viewer's page for the battle so far, which opens at the present tick.
    fn html(&self, py: Python<'_>) -> PyResult<String> {
        let (cards, recording) = (self.cards.get(), &self.recording);
        let film = py.detach(|| cards.with_engine(|engine| Film::of_recording(recording, &cards.catalog, engine)));
        Ok(film.map_err(invalid)?.page_at("Battle", recording.battle().tick()))
    }

    /// The present frame as bytes of red, green and blue, by row and column.
    fn render<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let (cards, battle) = (self.cards.get(), self.recording.battle());
        let picture = py.detach(|| cards.with_engine(|engine| Picture::of(engine, battle)));
        shaped(py, picture.into_rgb(), &[Picture::HEIGHT, Picture::WIDTH, 3])
    }

    /// Hands over the play of a card, which runs in the next tick or after the command delay. Raises `Refused`.
    #[pyo3(signature = (side, card, x, y, *, form = None))]
    fn play(&mut self, side: &str, card: &str, x: f64, y: f64, form: Option<&str>) -> PyResult<()> {
        let side = side_of(side)?;
        self.submit(side, self.play_of(side, card, x, y, form)?)
    }

    /// Hands over the press of a champion's or hero's button. Raises `Refused`.
    fn press(&mut self, side: &str, card: &str) -> PyResult<()> {
        let (card, _) = self.catalog().card_and_form(card).map_err(invalid)?;
        self.submit(side_of(side)?, Command::Press { card })
    }

    /// Hands over an action by its number in the environments. Raises `Refused`.
    fn act(&mut self, side: &str, action: &Bound<PyAny>) -> PyResult<()> {
        let side = side_of(side)?;
        self.command_of(side, action)?.map_or(Ok(()), |command| self.submit(side, command))
    }

    /// What an action would do now: `None` for waiting, `(card,)` for a press, or `(card, x, y)`.
    fn describe<'py>(&self, side: &str, action: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let describe = |command: Command| match (command, self.catalog().name(command.card())) {
            (Command::Play { at, .. }, card) => (card, at.tiles().0, at.tiles().1).into_pyobject(action.py()),
            (Command::Press { .. }, card) => (card,).into_pyobject(action.py()),
        };
        self.command_of(side_of(side)?, action)?.map(describe).transpose()
    }

    /// Runs some ticks, or until the match is over. `blue` and `red` are agents that play meanwhile, made anew from
    /// `seed`. Returns a sentence for each command that was refused when its turn came.
    #[pyo3(signature = (ticks = 1, *, blue = None, red = None, seed = 0))]
    fn step(
        &mut self,
        py: Python<'_>,
        ticks: i128,
        blue: Option<PathBuf>,
        red: Option<PathBuf>,
        seed: i128,
    ) -> PyResult<Vec<String>> {
        let (kinds, ticks) = ([self.agent(py, "blue", blue)?, self.agent(py, "red", red)?], ticks_of(ticks)?);
        let (cards, recording) = (self.cards.get(), &mut self.recording);
        // With the tick in it, a loop of short calls does not make the same draws in each.
        let mut dice = Dice::new(seed_of(seed)? ^ (recording.battle().tick().0 as u64) << 48);
        let refusals = py.detach(|| {
            let mut agents =
                BySide(kinds.map(|kind| kind.map(|kind| kind.agent(dice.below(u32::MAX).into(), &cards.catalog))));
            cards.with_engine(|engine| recording.advance(engine, ticks, &mut agents, &mut ()))
        });
        Ok(refusals.iter().map(|refused| refused.describe(&cards.catalog)).collect())
    }

    /// Runs some ticks, and returns their events as `threecrown explain --json` gives them. Routine ones are each
    /// unit's steps and the like.
    #[pyo3(signature = (ticks = 1, *, routine = false))]
    fn trace<'py>(&mut self, py: Python<'py>, ticks: i128, routine: bool) -> PyResult<Bound<'py, PyAny>> {
        let (cards, recording, ticks) = (self.cards.get(), &mut self.recording, ticks_of(ticks)?);
        let events = py.detach(|| {
            let mut tracer = Tracer::new(cards.catalog.tables(), recording.battle());
            let standing = tracer.drain().count() as u64;
            cards.with_engine(|engine| recording.advance(engine, ticks, &mut BySide([None::<Idle>; 2]), &mut tracer));
            let mut events: Vec<_> = tracer.drain().filter(|event| routine || !event.routine).collect();
            for event in &mut events {
                event.cause.take_if(|cause| cause.seq < standing);
            }
            json!(events)
        });
        Ok(pythonize::pythonize(py, &events)?)
    }

    /// The number of ticks that have run.
    #[getter]
    fn tick(&self) -> i16 {
        self.recording.battle().tick().0
    }

    /// `"blue"`, `"red"` or `"draw"`, or `None` while the match goes on.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.recording.battle().outcome().map(|outcome| outcome.to_string())
    }

    /// Blue's crowns, and Red's.
    #[getter]
    fn crowns(&self) -> (u8, u8) {
        Side::BOTH.map(|side| self.recording.battle().crowns(side)).into()
    }

    /// The mode's name.
    #[getter]
    fn mode(&self) -> &str {
        self.catalog().mode_name(self.recording.battle().mode())
    }

    /// The ticks that a command waits before it runs.
    #[getter]
    fn command_delay(&self) -> i16 {
        self.recording.battle().command_delay().0
    }

    /// How many things were not created because the board was full.
    #[getter]
    fn overflows(&self) -> u32 {
        self.recording.battle().overflows()
    }

    /// The hash of the state, as the command line prints it.
    fn hash(&self) -> String {
        format!("{:016x}", self.recording.battle().hash())
    }

    /// A side's elixir.
    fn elixir(&self, side: &str) -> PyResult<f64> {
        Ok(self.view(side_of(side)?).elixir().as_f64())
    }

    /// A side's four slots. One that waits for a card is `None`.
    fn hand(&self, side: &str) -> PyResult<[Option<&str>; Action::SLOTS]> {
        Ok(self.view(side_of(side)?).hand().map(|card| card.map(|card| self.catalog().name(card))))
    }

    /// Every living troop, building and tower, oldest first, as an array for each column.
    fn units<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        crate::units::columns(py, self.recording.battle(), self.catalog())
    }

    /// For each action, 1 if the rules would accept it now.
    fn legal_mask<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyArray1<i8>>> {
        Ok(self.mask(py, side_of(side)?))
    }

    /// By row and column of the arena, whether a card could be played now at that tile's centre.
    fn legal_tiles<'py>(&self, py: Python<'py>, side: &str, card: &str) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        let side = side_of(side)?;
        let tiles = self.view(side).legal_tiles(self.play_of(side, card, 0.0, 0.0, None)?.card());
        shaped(py, Tile::all().map(|tile| tiles.has(tile)).collect(), &[Tile::ROWS, Tile::COLUMNS])
    }

    /// What a side sees, as the environments give it.
    #[pyo3(signature = (side, *, entities = None, planes = false))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        side: &str,
        entities: Option<i128>,
        planes: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (view, layout) = (self.view(side_of(side)?), layout_of(entities, planes)?);
        to_dict(py, py.detach(|| Observations::of(&view, layout)), layout, &[])
    }

    /// A side's lead in towers, units and elixir, counted in elixir.
    fn evaluate(&self, side: &str) -> PyResult<f64> {
        Ok(Evaluator::of(self.catalog()).evaluate(&self.view(side_of(side)?)).score)
    }

    /// Tries each candidate on `samples` redrawn forks, which `agent` and `enemy_agent` play on. `None` only waits.
    /// A candidate is an action's number or `(card, x, y)`, and the default is every legal action.
    #[pyo3(
        signature = (
            side, candidates = None, *, ticks = 200, samples = 8, agent = heuristic(), enemy_agent = heuristic(), seed = 0,
            threads = None,
        ),
        text_signature = "($self, side, candidates=None, *, ticks=200, samples=8, agent='heuristic', enemy_agent='heuristic', seed=0, threads=None)"
    )]
    fn rollouts<'py>(
        &self,
        py: Python<'py>,
        side: &str,
        candidates: Option<Bound<'py, PyAny>>,
        ticks: i128,
        samples: i128,
        agent: Option<PathBuf>,
        enemy_agent: Option<PathBuf>,
        seed: i128,
        threads: Option<i128>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let side = side_of(side)?;
        let kinds = [self.agent(py, "agent", agent)?, self.agent(py, "enemy_agent", enemy_agent)?];
        let agents = BySide::from_fn(|seat| kinds[usize::from(seat != side)].clone());
        let (samples, threads) = (within("samples", samples, 1..=MOST_SAMPLES)?, threads_of(threads)?);
        Trial { side, agents, ticks: ticks_of(ticks)?, samples, seed: seed_of(seed)?, threads }
            .rollouts(py, self, candidates)
    }

    /// A battle that this side cannot tell from this one: the enemy's unseen cards and the generator are drawn anew.
    #[pyo3(signature = (side, seed))]
    fn redraw(&self, py: Python<'_>, side: &str, seed: i128) -> PyResult<Self> {
        let fork = self.view(side_of(side)?).redraw(&mut Dice::new(seed_of(seed)?));
        Ok(Self { recording: fork.into(), cards: self.cards.clone_ref(py) })
    }

    /// An exact copy, which plays on without affecting this one.
    fn copy(&self, py: Python<'_>) -> Self {
        Self { recording: self.recording.clone(), cards: self.cards.clone_ref(py) }
    }

    /// Makes this an exact copy of another battle. It needs no new memory, and is faster than `copy`.
    fn copy_from(this: &Bound<Self>, other: &Bound<Self>) -> PyResult<()> {
        if !this.is(other) {
            let (mut own, source) = (this.try_borrow_mut()?, other.try_borrow()?);
            own.recording.fork_from(&source.recording);
            own.cards = source.cards.clone_ref(this.py());
        }
        Ok(())
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: Bound<PyAny>) -> Self {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let snapshot = self.cards.get().with_engine(|engine| write_snapshot(self.recording.battle(), engine));
        let state = (&self.cards, snapshot, self.recording.replay(self.catalog()));
        (py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)
    }

    #[staticmethod]
    fn _restore(cards: Py<Cards>, snapshot: &str, replay: Option<&str>) -> PyResult<Self> {
        let battle = cards.get().with_engine(|engine| read_snapshot(snapshot, engine, OtherCardData::Refuse));
        let battle = battle.map_err(at("the pickled battle"))?;
        let recording = replay.map(|replay| Recording::rejoin(&battle, replay, &cards.get().catalog)).transpose();
        Ok(Self { recording: recording.map_err(invalid)?.unwrap_or_else(|| battle.into()), cards })
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.recording.battle() == other.recording.battle()
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        Ok(embedded(&self.html(py)?))
    }

    fn __repr__(&self) -> String {
        let (blue, red) = self.crowns();
        format!("<Battle at tick {}, crowns {blue}-{red}, hash {}>", self.tick(), self.hash())
    }
}

#[allow(clippy::unnecessary_wraps, reason = "it is the default of an optional argument")]
fn heuristic() -> Option<PathBuf> {
    Some(AgentKind::Heuristic.to_string().into())
}

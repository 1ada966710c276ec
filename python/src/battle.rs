//! One battle, played from Python.

use std::path::PathBuf;

use numpy::{PyArray1, PyArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde_json::json;
use threecrown::explain::Tracer;
use threecrown::formats::{
    Existing, History, OnDivergence, OtherCardData, Playback, Scenario, ScenarioError, ScenarioFault, read_card,
    read_snapshot, write_file, write_snapshot,
};
use threecrown::learning::{Action, Observations};
use threecrown::matches::{Levels, MaskedAction, Match, Origin, PolicyError, likeliest_press};
use threecrown::reports::overlay_note;
use threecrown::search::Evaluator;
use threecrown::viewer::{Film, Heading, Picture, embedded};
use threecrown::{
    BySide, CardChoice, Catalog, Command, Deck, Dice, Observer, Point, Refusal, Side, Tile, View, Waiting,
};

use crate::arrays::{actions_of, layout_of, shaped, to_dict};
use crate::cards::Cards;
use crate::convert::{
    Diverged, Refused, at, document, in_file, invalid, json_of, raised, seed_of, side_of, threads_of, ticks_of, warn,
    within,
};
use crate::decks::DeckReader;
use crate::players::player_of;
use crate::search::Trial;
use crate::seats::{Game, Seating, StoredSeat};
use crate::settings::{NO_POLICY, batch_size_of, keywords_of, policy_keywords, start_of};
use crate::watch::watched;

const MOST_SAMPLES: u32 = 100_000;
/// The ticks between two checks for Ctrl-C.
const SLICE: u32 = 40;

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

    /// The play of a card, and in a sandbox any level of its own.
    pub fn play_of(
        &self,
        side: Side,
        card: &str,
        x: f64,
        y: f64,
        form: Option<&str>,
    ) -> PyResult<(Command, Option<u8>)> {
        let view = self.view(side);
        let in_deck = |card| (!view.is_sandbox()).then(|| (view.form(card), view.level(card)));
        let (card, level) = read_card(card, form, in_deck, self.catalog()).map_err(invalid)?;
        Ok((Command::Play { card, at: Point::from_tiles(x, y) }, level))
    }

    pub fn mask<'py>(&self, py: Python<'py>, side: Side) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_vec(py, py.detach(|| Action::mask(&self.view(side))))
    }

    /// The caller takes the seat from any agent.
    fn submit(&mut self, side: Side, command: Command, level: Option<u8>) -> PyResult<()> {
        self.game.submit_at_level(&self.cards.get().referee, side, command, level).map_err(refused)?;
        self.seating.vacate(&mut self.game, side);
        Ok(())
    }

    /// Runs some ticks with the GIL released, and returns the policies' actions that were refused.
    fn advance(
        &mut self,
        py: Python<'_>,
        ticks: u32,
        observer: &mut (impl Observer + Send),
    ) -> PyResult<Vec<MaskedAction>> {
        let (cards, game) = (self.cards.get(), &mut self.game);
        let mut run = |is_cancelled: &dyn Fn() -> bool| {
            cards.with_engine(|engine| {
                let mut left = ticks;
                while left > 0 && !game.is_over() && !is_cancelled() {
                    game.advance(engine, left.min(SLICE), observer)?;
                    left = left.saturating_sub(SLICE);
                }
                Ok::<_, PolicyError>(())
            })
        };
        let ran = if ticks <= SLICE {
            Ok(py.detach(|| run(&|| false)))
        } else {
            watched(py, 1, None, |pool| run(&|| pool.is_cancelled()))
        };
        let masked = Side::BOTH.map(|side| self.game.seats()[side].masked_actions()).concat();
        self.seating.release_policies(&mut self.game);
        ran?.map_err(raised).map(|()| masked)
    }

    fn enemy_deck(&self, given: Option<Bound<PyAny>>) -> PyResult<Option<Deck>> {
        let (Some(given), reader) = (given, DeckReader { catalog: self.catalog(), has_level: false }) else {
            return Ok(None);
        };
        reader.refuse_drawn("enemy_deck", &given)?;
        reader.deck("enemy_deck", &given).map(Some)
    }

    fn replay_text(&self) -> Option<String> {
        Scenario::replay_of(&self.game, self.catalog().tables()).map(|replay| replay.to_json(self.catalog()))
    }

    fn command_of(&self, side: Side, action: &Bound<PyAny>) -> PyResult<Option<Command>> {
        actions_of("action", action, &[])?[0].command(&self.view(side)).map_err(refused)
    }
}

fn refused(refusal: Refusal) -> PyErr {
    Refused::new_err(refusal.to_string())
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

    /// The JSON of a replay that ends at the present tick.
    fn replay(&self) -> PyResult<String> {
        self.replay_text().ok_or_else(|| invalid("a redrawn battle has no past, and so no replay"))
    }

    /// Writes a replay that ends at the present tick.
    #[pyo3(signature = (path, *, overwrite = false))]
    fn save(&self, path: PathBuf, overwrite: bool) -> PyResult<()> {
        write_file(&path, &self.replay()?, if overwrite { Existing::Replace } else { Existing::Keep })
            .map_err(in_file(&path))
    }

    /// The viewer's page for the battle so far, which opens at the present tick.
    fn html(&self, py: Python<'_>) -> PyResult<String> {
        let (cards, game) = (self.cards.get(), &self.game);
        let film = py.detach(|| cards.with_engine(|engine| Film::of_match(game, engine)));
        Ok(film
            .map_err(invalid)?
            .page_at(Heading::from("Battle").notes(overlay_note(&cards.catalog.overlays())), game.battle().tick()))
    }

    /// The present frame as bytes of red, green and blue, by row and column.
    fn render<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let (cards, battle) = (self.cards.get(), self.game.battle());
        let picture = py.detach(|| cards.with_engine(|engine| Picture::of(engine, battle)));
        shaped(py, picture.into_rgb(), &[Picture::HEIGHT, Picture::WIDTH, 3])
    }

    /// Hands over the play of a card, which runs in the next tick or after the command delay. Raises `Refused`.
    #[pyo3(signature = (side, card, x, y, *, form = None))]
    fn play(&mut self, side: &str, card: &str, x: f64, y: f64, form: Option<&str>) -> PyResult<()> {
        let side = side_of(side)?;
        let (command, level) = self.play_of(side, card, x, y, form)?;
        self.submit(side, command, level)
    }

    /// Hands over the press of a champion's or hero's button: without a card, the newest that is ready. Raises `Refused`.
    #[pyo3(signature = (side, card = None))]
    fn press(&mut self, side: &str, card: Option<&str>) -> PyResult<()> {
        let side = side_of(side)?;
        let command = match card {
            Some(card) => Command::Press { card: self.catalog().card_and_form(card).map_err(invalid)?.0 },
            None => likeliest_press(&self.view(side)).ok_or_else(|| refused(Refusal::NoButton))?,
        };
        self.submit(side, command, None)
    }

    /// Hands over an action by its number in the environments. Raises `Refused`.
    fn act(&mut self, side: &str, action: &Bound<PyAny>) -> PyResult<()> {
        let side = side_of(side)?;
        self.command_of(side, action)?.map_or(Ok(()), |command| self.submit(side, command, None))
    }

    /// What an action would do now: `None` for waiting, `(card,)` for a press, or `(card, x, y)`.
    fn describe<'py>(&self, side: &str, action: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let describe = |command: Command| match (command, self.catalog().name(command.card())) {
            (Command::Play { at, .. }, card) => (card, at.tiles().0, at.tiles().1).into_pyobject(action.py()),
            (Command::Press { .. }, card) => (card,).into_pyobject(action.py()),
        };
        self.command_of(side_of(side)?, action)?.map(describe).transpose()
    }

    /// Runs some ticks, or until the match is over, while `blue` and `red` play. An agent keeps its seat and its memory
    /// as long as each call names it with the same `seed`. The other keywords are those of `PolicySettings`. Returns a
    /// sentence for each command that was refused when its turn came, and for each of a policy's masked actions.
    // With `**settings`, Python would build a dict for each call, and a loop of single ticks would feel it.
    #[pyo3(signature = (
        ticks = 1, *, blue = None, red = None, seed = 0, ticks_per_step = None, entities = None, planes = None,
    ))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        ticks: i128,
        blue: Option<&Bound<PyAny>>,
        red: Option<&Bound<PyAny>>,
        seed: i128,
        ticks_per_step: Option<&Bound<'py, PyAny>>,
        entities: Option<&Bound<'py, PyAny>>,
        planes: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<String>> {
        let (ticks, known) = (ticks_of(ticks)?, self.game.refused().len());
        let settings =
            keywords_of(py, [("ticks_per_step", ticks_per_step), ("entities", entities), ("planes", planes)])?;
        self.seating.arrange(
            &mut self.game,
            BySide([blue, red]),
            seed_of(seed)?,
            settings.as_ref(),
            self.cards.get(),
        )?;
        let masked = self.advance(py, ticks, &mut ())?.into_iter().map(|masked| (masked.tick, masked.to_string()));
        let late = self.game.refused()[known..]
            .iter()
            .map(|refused| (refused.tick, refused.describe(self.catalog().tables())));
        let mut sentences: Vec<_> = masked.chain(late).collect();
        sentences.sort_by_key(|&(tick, _)| tick);
        Ok(sentences.into_iter().map(|(_, sentence)| sentence).collect())
    }

    /// Runs some ticks as `step` does, and returns their events as `threecrown explain --json` gives them. Routine ones
    /// are each unit's steps and the like.
    #[pyo3(signature = (ticks = 1, *, routine = false, blue = None, red = None, seed = 0, **settings))]
    fn trace<'py>(
        &mut self,
        py: Python<'py>,
        ticks: i128,
        routine: bool,
        blue: Option<&Bound<PyAny>>,
        red: Option<&Bound<PyAny>>,
        seed: i128,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (ticks, catalog) = (ticks_of(ticks)?, self.catalog().clone());
        self.seating.arrange(&mut self.game, BySide([blue, red]), seed_of(seed)?, settings, self.cards.get())?;
        let mut tracer = Tracer::new(catalog.tables(), self.game.battle());
        let standing = tracer.drain().count() as u64;
        self.advance(py, ticks, &mut tracer)?;
        let mut events: Vec<_> = tracer.drain().filter(|event| routine || !event.routine).collect();
        for event in &mut events {
            event.cause.take_if(|cause| cause.seq < standing);
        }
        Ok(pythonize::pythonize(py, &json!(events))?)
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

    /// A side's commands that are waiting out the command delay, the soonest first. A press has no `x` or `y`.
    fn waiting<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyAny>> {
        let describe = |Waiting { command, ticks_left, elixir }| {
            let (x, y) = if let Command::Play { at, .. } = command { Some(at.tiles()) } else { None }.unzip();
            json!({"card": self.catalog().name(command.card()), "x": x, "y": y, "ticks_left": ticks_left.0, "cost": elixir})
        };
        Ok(pythonize::pythonize(py, &self.view(side_of(side)?).waiting_commands().map(describe).collect::<Vec<_>>())?)
    }

    /// A side's elixir. A waiting command is paid for when it lands.
    fn elixir(&self, side: &str) -> PyResult<f64> {
        Ok(self.view(side_of(side)?).elixir().as_f64())
    }

    /// A side's four slots. One that waits for a card is `None`.
    fn hand(&self, side: &str) -> PyResult<[Option<&str>; Action::SLOTS]> {
        Ok(self.view(side_of(side)?).hand().map(|card| card.map(|card| self.catalog().name(card))))
    }

    /// Every living troop, building and tower, oldest first, as an array for each column.
    fn units<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        crate::units::columns(py, self.game.battle(), self.catalog())
    }

    /// For each action, 1 if the rules would accept it now.
    fn legal_mask<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyArray1<i8>>> {
        Ok(self.mask(py, side_of(side)?))
    }

    /// By row and column of the arena, whether a card could be played now at that tile's centre.
    fn legal_tiles<'py>(&self, py: Python<'py>, side: &str, card: &str) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        let side = side_of(side)?;
        let tiles = self.view(side).legal_tiles(self.play_of(side, card, 0.0, 0.0, None)?.0.card());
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
        Ok(Evaluator::new(self.catalog().tables()).evaluate(&self.view(side_of(side)?)).score)
    }

    /// Tries each candidate on `samples` redrawn forks, which `agent` and `enemy_agent` play on. `None` only waits.
    /// A candidate is an action's number or what `describe` gives for one, and the default is every legal action. With
    /// `ends`, the result also has the last position of each rollout. The other keywords are those of `PolicySettings`.
    #[pyo3(
        signature = (
            side, candidates = None, *, ticks = 200, samples = 8, agent = heuristic(), enemy_agent = heuristic(),
            enemy_deck = None, ends = false, seed = 0, threads = None, batch_size = None, **settings,
        ),
        text_signature = "($self, side, candidates=None, *, ticks=200, samples=8, agent='heuristic', enemy_agent='heuristic', enemy_deck=None, ends=False, seed=0, threads=None, batch_size=None, **settings)"
    )]
    fn rollouts<'py>(
        &self,
        py: Python<'py>,
        side: &str,
        candidates: Option<Bound<'py, PyAny>>,
        ticks: i128,
        samples: i128,
        agent: Option<Py<PyAny>>,
        enemy_agent: Option<Py<PyAny>>,
        enemy_deck: Option<Bound<PyAny>>,
        ends: bool,
        seed: i128,
        threads: Option<i128>,
        batch_size: Option<i128>,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (side, given) = (side_of(side)?, [("agent", agent), ("enemy_agent", enemy_agent)]);
        let has_policy =
            given.iter().any(|(_, player)| player.as_ref().is_some_and(|player| player.bind(py).is_callable()));
        let mut settings = policy_keywords(settings, has_policy)?;
        if let Some(size) = batch_size {
            settings.batch_size =
                if has_policy { batch_size_of(size)? } else { return Err(at("batch_size")(NO_POLICY)) };
        }
        let [own, enemy] = given.map(|(name, player)| {
            player.map(|player| player_of(name, player.bind(py), settings.layout, self.catalog())).transpose()
        });
        Trial {
            side,
            players: [own?, enemy?],
            settings,
            enemy_deck: self.enemy_deck(enemy_deck)?,
            keeps_ends: ends,
            ticks: ticks_of(ticks)?,
            samples: within("samples", samples, 1..=MOST_SAMPLES)?,
            seed: seed_of(seed)?,
            threads: threads_of(threads)?,
        }
        .rollouts(py, self, candidates)
    }

    /// A battle that this side cannot tell from this one: the enemy's unseen cards and the generator are drawn anew.
    /// With `enemy_deck`, the cards are drawn from that.
    #[pyo3(signature = (side, seed, *, enemy_deck = None))]
    fn redraw(&self, py: Python<'_>, side: &str, seed: i128, enemy_deck: Option<Bound<PyAny>>) -> PyResult<Self> {
        let (view, mut dice) = (self.view(side_of(side)?), Dice::new(seed_of(seed)?));
        let fork = match self.enemy_deck(enemy_deck)? {
            Some(deck) => view.redraw_with_deck(&deck, &mut dice).map_err(at("enemy_deck"))?,
            None => view.redraw(&mut dice),
        };
        Ok(Self::of(fork.into(), self.cards.clone_ref(py)))
    }

    /// An exact copy, with its agents, which plays on without affecting this one.
    fn copy(&self, py: Python<'_>) -> Self {
        Self { game: self.game.clone(), seating: self.seating.clone(), cards: self.cards.clone_ref(py) }
    }

    /// Makes this an exact copy of another battle. It needs no new memory, and is faster than `copy`.
    fn copy_from(this: &Bound<Self>, other: &Bound<Self>) -> PyResult<()> {
        if !this.is(other) {
            let (mut own, source) = (this.try_borrow_mut()?, other.try_borrow()?);
            own.game.fork_from(&source.game);
            own.seating = source.seating.clone();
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
        let Cards { catalog, referee, .. } = self.cards.get();
        // The past of a fork serves only to bring its agents back.
        let has_past = matches!(self.game.origin(), Some(Origin::Setup(..))) || !self.seating.is_empty();
        let history = History::of(&self.game, referee, catalog).filter(|_| has_past);
        let (replay, fork, build) =
            history.map_or_else(Default::default, |past| (Some(past.replay), past.fork, past.build));
        let state = (
            &self.cards,
            write_snapshot(self.game.battle(), referee),
            replay,
            fork,
            self.seating.store(py, catalog)?,
            build,
        );
        (py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)
    }

    #[staticmethod]
    #[pyo3(signature = (cards, snapshot, replay, fork = None, seats = [None, None], build = None))]
    fn _restore(
        py: Python<'_>,
        cards: Py<Cards>,
        snapshot: &str,
        replay: Option<String>,
        fork: Option<String>,
        seats: [Option<StoredSeat>; 2],
        build: Option<String>,
    ) -> PyResult<Self> {
        let Cards { catalog, referee, .. } = cards.get();
        let battle = read_snapshot(snapshot, referee, OtherCardData::Refuse).map_err(at("the pickled battle"))?;
        let join = |replay| {
            cards.get().with_engine(|engine| History { replay, fork, build }.joined_to(&battle, engine, catalog))
        };
        let game: Game =
            replay.map(join).transpose().map_err(at("the pickled battle"))?.unwrap_or_else(|| battle.into());
        let remark = game
            .divergence()
            .map(|divergence| format!("it stands as saved, but played again from its start, {divergence}"));
        warn(py, "the pickled battle", remark.as_slice())?;
        let seating = Seating::restore(seats, catalog)?;
        Ok(Self { game, seating, cards })
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.battle() == other.game.battle()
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
fn heuristic() -> Option<Py<PyAny>> {
    Some(Python::attach(|py| pyo3::intern!(py, "heuristic").clone().into_any().unbind()))
}

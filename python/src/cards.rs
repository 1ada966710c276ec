//! The card data in use.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};
use threecrown::cards::CardSheet;
use threecrown::decks::deck_items;
use threecrown::rows::TOP_LEVEL;
use threecrown::{CardChoice, Catalog, Engine, Game, Source, workers};

use crate::convert::{at, document, invalid, within};

/// The built-in cards at a game version, with overlays laid over them in turn. Each overlay is a path or a dict.
#[pyclass(frozen, module = "threecrown")]
pub struct Cards {
    pub catalog: Catalog,
    /// Gives views and judges commands. It never runs a tick, so all threads can share it.
    pub referee: Engine,
    /// Whether its version was asked for, and is not just the default. Only then can it clash with another.
    has_own_game: bool,
}

impl Cards {
    /// Reads the arguments `cards` (nothing, `Cards`, an overlay, or a list of overlays) and `game`.
    pub fn given(py: Python<'_>, cards: Option<&Bound<PyAny>>, game: Option<&str>) -> PyResult<Py<Self>> {
        let choice = Self::choice(cards, game)?;
        match cards.and_then(|cards| cards.cast::<Self>().ok()) {
            Some(own) if choice.game().is_none_or(|game| game == own.get().catalog.game()) => Ok(own.clone().unbind()),
            _ => Self::shared(py, py.detach(|| choice.catalog()).map_err(invalid)?, choice.game().is_some()),
        }
    }

    /// What those arguments ask for, to which a file may add its own.
    pub fn choice(cards: Option<&Bound<PyAny>>, game: Option<&str>) -> PyResult<CardChoice> {
        let game = game.map(Catalog::game_named).transpose().map_err(at("game"))?;
        let Some(cards) = cards.filter(|cards| !cards.is_none()) else { return Ok(CardChoice::new(game, Vec::new())) };
        if let Ok(cards) = cards.cast::<Self>() {
            let Self { catalog, has_own_game, .. } = cards.get();
            let own = has_own_game.then(|| catalog.game());
            if let Some((game, own)) = game.zip(own).filter(|(game, own)| game != own) {
                return Err(at("game")(format!("it is {game}, and the cards are of {own}")));
            }
            return Ok(CardChoice::new(game.or(own), catalog.tables().overlays().to_vec()));
        }
        let is_list = cards.is_instance_of::<PyList>() || cards.is_instance_of::<PyTuple>();
        Ok(CardChoice::new(game, sources(&if is_list { cards.extract()? } else { vec![cards.clone()] })?))
    }

    /// The same cards are made once, since an engine is slow to make.
    pub fn shared(py: Python<'_>, catalog: Catalog, has_own_game: bool) -> PyResult<Py<Self>> {
        static KNOWN: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let overlays = catalog.tables().overlays();
        // Of all cards with overlays, only the last are kept.
        let key = (overlays.is_empty().then(|| catalog.game().name()), has_own_game);
        let known = KNOWN.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        if let Some(cards) = known.get_item(key)?.map(Bound::cast_into::<Self>).transpose()?
            && (cards.get().catalog.game(), cards.get().catalog.tables().overlays()) == (catalog.game(), overlays)
        {
            return Ok(cards.unbind());
        }
        let cards = Py::new(py, Self::of(catalog, has_own_game))?;
        known.set_item(key, &cards)?;
        Ok(cards)
    }

    fn of(catalog: Catalog, has_own_game: bool) -> Self {
        Self { referee: catalog.engine(), catalog, has_own_game }
    }

    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        workers::with_engine(self.catalog.tables(), work)
    }
}

fn sources(overlays: &[Bound<PyAny>]) -> PyResult<Vec<Source>> {
    overlays.iter().map(|overlay| document("cards", overlay).map(|(file, text)| Source { file, text })).collect()
}

#[pymethods]
impl Cards {
    #[new]
    #[pyo3(signature = (*overlays, game = None))]
    fn new(py: Python<'_>, overlays: Vec<Bound<PyAny>>, game: Option<&str>) -> PyResult<Self> {
        let game = game.map(Catalog::game_named).transpose().map_err(at("game"))?;
        let sources = sources(&overlays)?;
        let catalog = py.detach(|| Catalog::new(game.unwrap_or_default(), &sources)).map_err(invalid)?;
        Ok(Self::of(catalog, game.is_some()))
    }

    /// Unpickles. Release 0.1.0 gave no game version.
    #[staticmethod]
    #[pyo3(signature = (overlays, game = Game::BEFORE_VERSIONS))]
    fn _of(py: Python<'_>, overlays: Vec<(String, String)>, game: &str) -> PyResult<Py<Self>> {
        let game = Catalog::game_named(game).map_err(at("the pickled cards"))?;
        let sources: Vec<_> = overlays.into_iter().map(|(file, text)| Source { file, text }).collect();
        Self::shared(py, py.detach(|| Catalog::new(game, &sources)).map_err(invalid)?, true)
    }

    #[staticmethod]
    #[pyo3(signature = (cards, game = None))]
    fn _given(cards: Bound<PyAny>, game: Option<&str>) -> PyResult<Py<Self>> {
        Self::given(cards.py(), Some(&cards), game)
    }

    /// The game version, such as `"16.635"`.
    #[getter]
    fn game(&self) -> &'static str {
        self.catalog.game().name()
    }

    /// The cards' names, by their numbers in observations. The first, for no card, is empty.
    #[getter]
    fn names(&self) -> Vec<&str> {
        self.catalog.card_names_by_number()
    }

    /// The names of the kinds of unit, by their numbers in observations. The first, for no unit, is empty.
    #[getter]
    fn unit_names(&self) -> Vec<&str> {
        self.catalog.unit_names_by_number()
    }

    /// The preset decks, by name.
    #[getter]
    fn presets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let presets = [self.catalog.presets(), self.catalog.classic_presets()].map(|list| list.map_err(invalid));
        let presets = presets.into_iter().collect::<PyResult<Vec<_>>>()?.into_iter().flatten();
        pyo3::types::IntoPyDict::into_py_dict(presets.map(|(name, deck)| (name, deck_items(&deck, &self.catalog))), py)
    }

    /// A card's figures, as `threecrown cards NAME --json` gives them.
    #[pyo3(signature = (card, level = 11))]
    fn figures<'py>(&self, py: Python<'py>, card: &str, level: i128) -> PyResult<Bound<'py, PyAny>> {
        let (card, level) = (self.catalog.variant(card).map_err(invalid)?, within("level", level, 1..=TOP_LEVEL)?);
        Ok(pythonize::pythonize(py, &CardSheet::of(self.catalog.tables(), card, level))?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let class: Bound<PyType> = py.get_type::<Self>();
        let overlays: Vec<_> = self.catalog.tables().overlays().iter().map(|own| (&own.file, &own.text)).collect();
        (class.getattr("_of")?, (overlays, self.game())).into_pyobject(py)
    }

    fn __deepcopy__(this: Py<Self>, _memo: Bound<PyAny>) -> Py<Self> {
        this
    }
}

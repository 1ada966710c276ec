//! The card data in use.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};
use threecrown::cards::CardSheet;
use threecrown::decks::deck_items;
use threecrown::rows::TOP_LEVEL;
use threecrown::{Catalog, Engine, Source, workers};

use crate::convert::{document, invalid, within};

/// The built-in cards, with overlays laid over them in turn. Each overlay is a path or a dict.
#[pyclass(frozen, module = "threecrown")]
pub struct Cards {
    pub catalog: Catalog,
    /// Gives views and judges commands. It never runs a tick, so all threads can share it.
    pub referee: Engine,
    overlays: Vec<(String, String)>,
}

impl Cards {
    /// Reads a `cards` argument: nothing, `Cards`, an overlay, or a list of overlays.
    pub fn given(py: Python<'_>, cards: Option<&Bound<PyAny>>) -> PyResult<Py<Self>> {
        static BUILT_IN: PyOnceLock<Py<Cards>> = PyOnceLock::new();
        let Some(cards) = cards.filter(|cards| !cards.is_none()) else {
            return Ok(BUILT_IN.get_or_try_init(py, || Py::new(py, Self::_of(py, Vec::new())?))?.clone_ref(py));
        };
        if let Ok(cards) = cards.cast::<Self>() {
            return Ok(cards.clone().unbind());
        }
        let is_list = cards.is_instance_of::<PyList>() || cards.is_instance_of::<PyTuple>();
        Py::new(py, Self::new(py, if is_list { cards.extract()? } else { vec![cards.clone()] })?)
    }

    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        workers::with_engine(self.catalog.tables(), work)
    }
}

#[pymethods]
impl Cards {
    #[new]
    #[pyo3(signature = (*overlays))]
    fn new(py: Python<'_>, overlays: Vec<Bound<PyAny>>) -> PyResult<Self> {
        Self::_of(py, overlays.iter().map(|overlay| document("cards", overlay)).collect::<PyResult<_>>()?)
    }

    #[staticmethod]
    fn _of(py: Python<'_>, overlays: Vec<(String, String)>) -> PyResult<Self> {
        let sources: Vec<_> = overlays.iter().cloned().map(|(file, text)| Source { file, text }).collect();
        let catalog = py.detach(|| Catalog::with_overlays(&sources)).map_err(invalid)?;
        Ok(Self { referee: catalog.engine(), catalog, overlays })
    }

    #[staticmethod]
    fn _given(cards: Bound<PyAny>) -> PyResult<Py<Self>> {
        Self::given(cards.py(), Some(&cards))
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
        (class.getattr("_of")?, (&self.overlays,)).into_pyobject(py)
    }

    fn __deepcopy__(this: Py<Self>, _memo: Bound<PyAny>) -> Py<Self> {
        this
    }
}

//! The `info` of a reset or a step.

use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyType};
use threecrown::learning::Info;
use threecrown::{Outcome, Side};

/// 1 for a win and -1 for a loss.
fn outcome(info: &Info) -> i8 {
    match info.outcome {
        Some(Outcome::Won(winner)) if winner == info.side => 1,
        Some(Outcome::Won(_)) => -1,
        Some(Outcome::Draw) | None => 0,
    }
}

fn result(info: &Info) -> Option<&'static str> {
    info.outcome.map(|_| ["loss", "draw", "win"][(outcome(info) + 1) as usize])
}

/// A column has few different words, so each is made once.
fn words<Word: AsRef<str> + PartialEq>(
    py: Python<'_>,
    column: impl Iterator<Item = Option<Word>>,
) -> Bound<'_, PyArray1<Py<PyAny>>> {
    let mut made: Vec<(Word, Py<PyAny>)> = Vec::new();
    let mut object = |word: Word| {
        let place = made.iter().position(|(known, _)| *known == word).unwrap_or_else(|| {
            let text = PyString::new(py, word.as_ref()).into_any().unbind();
            made.push((word, text));
            made.len() - 1
        });
        made[place].1.clone_ref(py)
    };
    PyArray1::from_iter(py, column.map(|word| word.map_or_else(|| py.None(), &mut object)))
}

macro_rules! keys {
    ($info:ident; numbers { $($number:literal: $figure:expr,)* } words { $($word:literal: $text:expr,)* }) => {
        pub fn row<'py>(py: Python<'py>, $info: &Info) -> PyResult<Bound<'py, PyDict>> {
            let dict = PyDict::new(py);
            $(dict.set_item(intern!(py, $number), $figure)?;)*
            $(dict.set_item(intern!(py, $word), $text)?;)*
            Ok(dict)
        }

        /// Gymnasium's form for a vector: an array for each key, and under `_key` the rows that have it. The words go
        /// apart from the numbers: see `threecrown.infos`.
        pub fn columns<'py>(py: Python<'py>, infos: &[Option<&Info>]) -> PyResult<Bound<'py, PyDict>> {
            static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
            let dict = CLASS.import(py, "threecrown.infos", "VectorInfos")?.call0()?.cast_into::<PyDict>()?;
            let (texts, present) = (PyDict::new(py), || PyArray1::from_iter(py, infos.iter().map(Option::is_some)));
            $(
                let figures = infos.iter().map(|info| info.map_or(0, |$info| i64::from($figure)));
                dict.set_item(intern!(py, $number), PyArray1::from_iter(py, figures))?;
                dict.set_item(intern!(py, concat!("_", $number)), present())?;
            )*
            $(
                texts.set_item(intern!(py, $word), words(py, infos.iter().map(|info| info.and_then(|$info| $text))))?;
                texts.set_item(intern!(py, concat!("_", $word)), present())?;
            )*
            dict.setattr(intern!(py, "words"), texts)?;
            Ok(dict)
        }
    };
}

keys! {
    info;
    numbers {
        "tick": info.tick.0,
        "crowns": info.crowns[0],
        "enemy_crowns": info.crowns[1],
        "overflows": info.overflows,
        "outcome": outcome(info),
        "is_red": info.side == Side::Red,
        "refused": info.refusal.is_some(),
        "opponent_refused_actions": info.opponent_refused_actions,
    }
    words {
        "side": Some(info.side.name()),
        "opponent": info.opponent.as_deref(),
        "result": result(info),
        "refusal": info.refusal.map(|refusal| refusal.to_string()),
    }
}

pub fn rows<'py, 'a>(py: Python<'py>, infos: impl Iterator<Item = &'a Info>) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, infos.map(|info| row(py, info)).collect::<PyResult<Vec<_>>>()?)
}

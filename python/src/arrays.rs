//! Observations and actions as NumPy arrays.

use numpy::ndarray::ArrayD;
use numpy::prelude::*;
use numpy::{Element, PyArray, PyArrayDescr, PyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use threecrown::observation::{Action, Buffers, Field, Layout, Observations};

use crate::convert::{at, invalid, within, wrong_type};

pub fn layout_of(entities: Option<i128>, planes: bool) -> PyResult<Layout> {
    let rows = entities.map(|rows| within("entities", rows, 0..=usize::MAX)).transpose()?;
    Layout::new(rows.unwrap_or(Layout::ENTITIES), planes).map_err(invalid)
}

/// An array that takes over the memory of its entries.
pub fn shaped<'py, T: Element>(
    py: Python<'py>,
    entries: Vec<T>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    Ok(PyArray::from_owned_array(py, ArrayD::from_shape_vec(shape, entries).map_err(invalid)?))
}

fn spelt(py: Python<'_>, shape: &[usize]) -> PyResult<String> {
    Ok(PyTuple::new(py, shape)?.to_string())
}

/// One of the caller's arrays, to write to. An observation that lacks the field has none.
fn borrow<'py, T: Element>(
    out: &Bound<'py, PyDict>,
    key: &str,
    field: &Field,
    batch: &[usize],
) -> PyResult<Option<PyReadwriteArrayDyn<'py, T>>> {
    let (py, name) = (out.py(), || format!("out[{key:?}]"));
    if field.size() == 0 {
        return Ok(None);
    }
    let given = out.get_item(key)?.ok_or_else(|| at(name())("it is missing"))?;
    let wrong_dtype = |_| PyTypeError::new_err(format!("{}: give an array of {}", name(), T::get_dtype(py)));
    let (array, shape) = (given.cast::<PyArrayDyn<T>>().map_err(wrong_dtype)?, [batch, &field.shape].concat());
    if array.shape() != shape || !array.is_c_contiguous() {
        return Err(at(name())(format!("give a C-contiguous array of shape {}", spelt(py, &shape)?)));
    }
    array.try_readwrite().map(Some).map_err(|cause| at(name())(cause))
}

fn entries<'a, T: Element>(array: Option<&'a mut PyReadwriteArrayDyn<T>>) -> PyResult<&'a mut [T]> {
    array.map_or(Ok(&mut []), |array| array.as_slice_mut().map_err(at("out")))
}

fn dtype_of<'py, T: Element>(py: Python<'py>, _entries: &[T]) -> Bound<'py, PyArrayDescr> {
    T::get_dtype(py)
}

macro_rules! conversions {
    ($($field:ident),*) => {
        /// Hands observations over to Python. `batch` is the shape that comes before that of each field.
        pub fn to_dict<'py>(
            py: Python<'py>,
            Observations { $($field),* }: Observations,
            layout: Layout,
            batch: &[usize],
        ) -> PyResult<Bound<'py, PyDict>> {
            let (dict, fields) = (PyDict::new(py), layout.fields());
            $(if fields.$field.size() > 0 {
                let array = shaped(py, $field, &[batch, &fields.$field.shape].concat())?;
                dict.set_item(intern!(py, stringify!($field)), array)?;
            })*
            Ok(dict)
        }

        /// Arrays to write to. NumPy leaves them uncleared, and asks for huge pages for large ones.
        fn unwritten<'py>(py: Python<'py>, layout: Layout, batch: &[usize]) -> PyResult<Bound<'py, PyDict>> {
            static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
            let (dict, fields, none) = (PyDict::new(py), layout.fields(), Observations::default());
            $(if fields.$field.size() > 0 {
                let shape = PyTuple::new(py, [batch, &fields.$field.shape].concat())?;
                let array = EMPTY.import(py, "numpy", "empty")?.call1((shape, dtype_of(py, &none.$field)))?;
                dict.set_item(intern!(py, stringify!($field)), array)?;
            })*
            Ok(dict)
        }

        fn fill<T>(
            out: &Bound<PyDict>,
            layout: Layout,
            batch: &[usize],
            write: impl FnOnce(Buffers) -> T,
        ) -> PyResult<T> {
            let fields = layout.fields();
            $(let mut $field = borrow(out, stringify!($field), &fields.$field, batch)?;)*
            if out.len() != 0 $(+ usize::from($field.is_some()))* {
                return Err(at("out")("it has keys that an observation lacks"));
            }
            let buffers = Buffers { $($field: entries($field.as_mut())?,)* };
            Ok(write(buffers))
        }

        /// For each key of an observation: a blank one, the names of its columns, and its bounds.
        #[pyfunction]
        pub fn fields(py: Python<'_>, entities: Option<i128>, planes: bool) -> PyResult<Bound<'_, PyDict>> {
            let layout = layout_of(entities, planes)?;
            let (dict, fields) = (to_dict(py, Observations::blank(layout, 1), layout, &[])?, layout.fields());
            $(if let Some(blank) = dict.get_item(stringify!($field))? {
                dict.set_item(stringify!($field), (blank, fields.$field.names, fields.$field.bounds))?;
            })*
            Ok(dict)
        }
    };
}

conversions!(
    action_mask,
    buttons,
    deck,
    enemy_cards,
    entities,
    entity_ids,
    entity_states,
    hand,
    planes,
    scalars,
    tower_troops,
    waiting
);

/// Has observations written with the GIL released: to the caller's arrays, or else to new ones.
pub fn observe<'py, T: Send>(
    py: Python<'py>,
    out: Option<Bound<'py, PyDict>>,
    layout: Layout,
    batch: &[usize],
    write: impl FnOnce(Buffers) -> T + Send,
) -> PyResult<(Bound<'py, PyDict>, T)> {
    write_with(py, out, layout, batch, |buffers| py.detach(|| write(buffers)))
}

/// The same, for a writer that releases the GIL itself.
pub fn write_with<'py, T>(
    py: Python<'py>,
    out: Option<Bound<'py, PyDict>>,
    layout: Layout,
    batch: &[usize],
    write: impl FnOnce(Buffers) -> T,
) -> PyResult<(Bound<'py, PyDict>, T)> {
    let out = out.map_or_else(|| unwritten(py, layout, batch), Ok)?;
    fill(&out, layout, batch, write).map(|result| (out, result))
}

/// Reads whole numbers of this shape, from anything that NumPy can make an array of.
pub fn actions_of(name: &str, given: &Bound<PyAny>, shape: &[usize]) -> PyResult<Vec<Action>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = given.py();
    let array = AS_ARRAY.import(py, "numpy", "asarray")?.call1((given,))?.cast_into::<PyUntypedArray>()?;
    match array.dtype().kind() {
        b'i' | b'u' if array.shape() == shape => {}
        b'i' | b'u' => {
            return Err(at(name)(format!("the shape is {}, not {}", spelt(py, array.shape())?, spelt(py, shape)?)));
        }
        _ if array.ndim() == 0 => return Err(wrong_type(name, "whole numbers", given)),
        _ => return Err(PyTypeError::new_err(format!("{name}: give whole numbers, not {}", array.dtype()))),
    }
    let numbers = array.call_method1(intern!(py, "astype"), (i64::get_dtype(py),))?.cast_into::<PyArrayDyn<i64>>()?;
    numbers.readonly().as_array().iter().map(|&number| Action::numbered(number).map_err(at(name))).collect()
}

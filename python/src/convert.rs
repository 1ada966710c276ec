//! Plain arguments, and errors.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyRuntimeError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use serde_json::Value;
use threecrown::Side;
use threecrown::batch::BatchError;
use threecrown::formats::{read_side, read_text};
use threecrown::learning::LearningError;
use threecrown::matches::PolicyError;
use threecrown::workers::{ThreadError, WorkerPool};

pyo3::create_exception!(threecrown, Refused, PyValueError, "The rules refuse a command. The battle is unchanged.");
pyo3::create_exception!(threecrown, Diverged, PyValueError, "A replay goes otherwise than it was recorded.");

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Makes the error of a faulty argument.
pub fn at<Cause: Display>(name: impl Display) -> impl Fn(Cause) -> PyErr {
    move |cause| invalid(format!("{name}: {cause}"))
}

/// An error of the library that has an exception of its own.
pub trait Raise {
    fn raised(self) -> PyErr;
}

pub fn raised(error: impl Raise) -> PyErr {
    error.raised()
}

impl Raise for ThreadError {
    fn raised(self) -> PyErr {
        PyRuntimeError::new_err(self.to_string())
    }
}

impl Raise for threecrown::play::ServeError {
    fn raised(self) -> PyErr {
        pyo3::exceptions::PyOSError::new_err(self.to_string())
    }
}

/// A policy's own exception comes back as it was raised.
impl Raise for PolicyError {
    fn raised(self) -> PyErr {
        match self {
            Self::Failed(cause) => cause.downcast::<PyErr>().map_or_else(invalid, |raised| *raised),
            Self::Observation(cause) => PyMemoryError::new_err(cause.to_string()),
            _ => invalid(self),
        }
    }
}

impl Raise for BatchError {
    fn raised(self) -> PyErr {
        match self {
            Self::Policy(cause) => cause.raised(),
            Self::Threads(cause) => cause.raised(),
            _ => invalid(self),
        }
    }
}

impl Raise for LearningError {
    fn raised(self) -> PyErr {
        match self {
            Self::Policy(cause) => cause.raised(),
            Self::Threads(cause) => cause.raised(),
            Self::Ended(_) => PyRuntimeError::new_err(self.to_string()),
            Self::OutOfMemory(_) => PyMemoryError::new_err(self.to_string()),
            _ => invalid(self),
        }
    }
}

pub fn wrong_type(name: &str, wanted: &str, value: &Bound<PyAny>) -> PyErr {
    let given = value.get_type().name().map_or_else(|_| "that".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("{name}: give {wanted}, not {given}"))
}

/// One attribute of a dataclass of settings. An error names it.
pub fn setting<'py, T: FromPyObjectOwned<'py>>(settings: &Bound<'py, PyAny>, name: &str) -> PyResult<T> {
    let (py, value) = (settings.py(), settings.getattr(name)?);
    value.extract::<T>().map_err(Into::into).map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(py) {
            at(name)(format!("{value} is out of range"))
        } else {
            PyTypeError::new_err(format!("{name}: {}", error.value(py)))
        }
    })
}

pub fn within<T: TryFrom<i128> + PartialOrd + Display>(
    name: &str,
    value: i128,
    range: RangeInclusive<T>,
) -> PyResult<T> {
    let fitted = T::try_from(value).ok().filter(|value| range.contains(value));
    fitted.ok_or_else(|| at(name)(format!("{value} is not from {} to {}", range.start(), range.end())))
}

/// Any `int` that [`within`] may have to name. A small one is read without the arithmetic that 128 bits need.
pub fn whole_number(given: &Bound<PyAny>) -> PyResult<i128> {
    given.extract::<i64>().map(Into::into).or_else(|_| given.extract())
}

pub fn seed_of(seed: i128) -> PyResult<u64> {
    within("seed", seed, 0..=u64::MAX)
}

pub fn ticks_of(ticks: i128) -> PyResult<u32> {
    within("ticks", ticks, 0..=u32::MAX)
}

/// Python's `None`, for one on each core, is the library's zero.
pub fn threads_of(threads: Option<i128>) -> PyResult<usize> {
    threads.map_or(Ok(0), |threads| within("threads", threads, 1..=WorkerPool::MOST_THREADS))
}

pub fn side_of(name: &str) -> PyResult<Side> {
    read_side(name).map_err(invalid)
}

pub fn json_of(name: &str, value: &Bound<PyAny>) -> PyResult<Value> {
    pythonize::depythonize(value).map_err(|cause| PyTypeError::new_err(format!("{name}: {cause}")))
}

/// An `OSError` of the right class, which names the file.
pub fn in_file(path: &Path) -> impl Fn(io::Error) -> PyErr {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}

/// The name and text of a JSON document that is given as a path or as a dict.
pub fn document(name: &str, given: &Bound<PyAny>) -> PyResult<(String, String)> {
    match given.extract::<PathBuf>() {
        Ok(path) => Ok((path.display().to_string(), read_text(&path).map_err(in_file(&path))?)),
        Err(_) if given.is_instance_of::<pyo3::types::PyDict>() => {
            Ok((name.to_owned(), json_of(name, given)?.to_string()))
        }
        Err(_) => Err(wrong_type(name, "a path or a dict", given)),
    }
}

pub fn warn(py: Python<'_>, subject: &str, remarks: &[String]) -> PyResult<()> {
    let warn = |remark| {
        py.import("warnings")?.call_method1("warn", (format!("{subject}: {remark}"), py.get_type::<PyUserWarning>()))
    };
    remarks.iter().try_for_each(|remark| warn(remark).map(drop))
}

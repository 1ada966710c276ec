//! `threecrown._native`: it turns Python's values into the library's and back, and releases the GIL in between.
//! `threecrown/_native.pyi` has its types.
#![allow(clippy::needless_pass_by_value, reason = "PyO3 hands over arguments by value")]
#![allow(clippy::too_many_arguments, reason = "Python takes them by keyword")]
#![allow(clippy::doc_markdown, reason = "doc comments here are Python's docstrings")]

mod arrays;
mod battle;
mod cards;
mod coach;
mod convert;
mod decks;
mod environments;
mod infos;
mod jobs;
mod play;
mod players;
mod search;
mod seats;
mod settings;
mod units;
mod watch;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `threecrown` command, and returns its exit status.
#[pyfunction]
fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| threecrown::cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::fields, battle::Battle, cards::Cards, coach::Coach, coach::counters, coach::kills, command_line,
        convert::Diverged, convert::Refused, decks::read_entrants, environments::Environments, jobs::Job,
        jobs::improve, play::serve, players::Script, players::Weights, players::names_an_agent, players::portable,
    };

    #[pymodule_export]
    const ACTIONS: usize = threecrown::learning::Action::COUNT;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

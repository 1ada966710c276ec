//! The playable arena.

use pyo3::prelude::*;
use threecrown::play::{Host, Server};

use crate::cards::Cards;
use crate::convert::{invalid, raised, within};
use crate::decks::DeckReader;
use crate::players::player_of;
use crate::settings::policy_keywords;

/// Serves the page until a signal's handler raises. `on_listening` is called with its address.
#[pyfunction]
pub fn serve<'py>(
    py: Python<'py>,
    opponent: Option<Bound<'py, PyAny>>,
    decks: [Option<Bound<'py, PyAny>>; 2],
    port: Option<i128>,
    cards: Option<Bound<'py, PyAny>>,
    game: Option<&str>,
    policy_settings: Option<Bound<'py, pyo3::types::PyDict>>,
    on_listening: &Bound<'py, PyAny>,
) -> PyResult<()> {
    let mut host = Host::new(Cards::choice(cards.as_ref(), game)?).map_err(invalid)?;
    let catalog = &host.catalog().clone();
    host.policy_settings =
        policy_keywords(policy_settings.as_ref(), opponent.as_ref().is_some_and(Bound::is_callable))?;
    host.opponent =
        opponent.map(|given| player_of("opponent", &given, host.policy_settings.layout, catalog)).transpose()?;
    let deck = |name, given: &Option<Bound<PyAny>>| {
        given.as_ref().map(|deck| DeckReader { catalog, has_level: false }.deck(name, deck)).transpose()
    };
    (host.deck, host.opponent_deck) = (deck("deck", &decks[0])?, deck("opponent_deck", &decks[1])?);

    let port = port.map(|port| within("port", port, 0..=u16::MAX)).transpose()?;
    let server = Server::bind(host, port).map_err(raised)?;
    on_listening.call1((server.address(),))?;
    let mut signals = Ok(());
    #[allow(clippy::redundant_closure_for_method_calls, reason = "the method is not general over its lifetime")]
    let should_stop = || {
        signals = Python::attach(|py| py.check_signals());
        signals.is_err()
    };
    py.detach(|| server.run(should_stop)).map_err(raised)?;
    signals
}

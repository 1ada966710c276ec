//! What happened in a battle, and why.
//!
//! A [`Tracer`] observes a battle and turns its events into [`Entry`]s, which have names in place of table rows and a
//! link to their cause. They serialise to JSON, a [`Filter`] picks among them, and a [`Story`] displays a tick's worth.
//! [`trace`] does all this for a scenario.

mod entry;
mod fact;
mod filter;
mod play_rules;
mod story;
mod tracer;

use std::sync::Arc;

pub use entry::{Entry, Link, Party, Role};
pub(crate) use entry::{as_text, unit_name};
pub use fact::Fact;
pub use filter::{Filter, Subject};
pub use story::Story;
pub use tracer::Tracer;

use crate::Engine;
use crate::formats::Playback;

/// Runs a scenario through the filter's last tick, and hands `show` the entries that pass, a tick's worth at a time.
///
/// # Errors
/// The first that `show` returns.
pub fn trace<E>(
    playback: &mut Playback,
    engine: &mut Engine,
    filter: &Filter,
    mut show: impl FnMut(&[Entry]) -> Result<(), E>,
) -> Result<(), E> {
    let tables = Arc::clone(engine.tables());
    let mut tracer = Tracer::new(&tables, playback.battle()).with_rules(playback.rules());
    for tick in playback.battle().tick().0 as u32..=*filter.ticks.end() {
        playback.run_to(engine, tick + 1, &mut tracer);
        let entries: Vec<_> = tracer.drain().filter(|entry| filter.passes(entry)).collect();
        if !entries.is_empty() {
            show(&entries)?;
        }
        if playback.is_over() {
            break;
        }
    }
    Ok(())
}

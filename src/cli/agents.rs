//! Agents given on the command line.

use anyhow::{Context, anyhow};

use super::note;
use crate::Catalog;
use crate::agents::{AgentKind, UnknownAgent};
use crate::batch::SavedRun;
use crate::reports::counted;
use crate::script::{ScriptError, Severity};

/// Reads an agent, and writes a script's warnings and errors to standard error.
pub fn read_agent(argument: &str, catalog: &Catalog) -> anyhow::Result<AgentKind> {
    let kind = AgentKind::read(argument, catalog).map_err(|unknown| match unknown {
        UnknownAgent::Script(ScriptError(diagnostics)) => {
            diagnostics.iter().for_each(note);
            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
            anyhow!("{argument} has {}", counted(errors.count() as u64, "error"))
        }
        other => other.into(),
    })?;
    kind.script().iter().flat_map(|script| script.warnings()).for_each(note);
    Ok(kind)
}

/// The agent of a batch that is given none. A saved run goes on with the one that it was begun with.
pub fn default_agent(saved: Option<&SavedRun>) -> AgentKind {
    saved.map_or_else(AgentKind::default, SavedRun::default_agent)
}

/// Reads `--agent`.
pub fn field_agent(given: Option<&str>, saved: Option<&SavedRun>, catalog: &Catalog) -> anyhow::Result<AgentKind> {
    given.map_or_else(|| Ok(default_agent(saved)), |name| read_agent(name, catalog).context("--agent"))
}

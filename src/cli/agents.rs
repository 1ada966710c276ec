//! Agents given on the command line.

use anyhow::anyhow;

use super::note;
use crate::Catalog;
use crate::agents::{AgentKind, UnknownAgent};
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

//! Agents given on the command line, and what their rules did.

use std::io::{self, Write};

use anyhow::anyhow;

use super::note;
use crate::Catalog;
use crate::agents::{AgentKind, UnknownAgent};
use crate::batch::RuleFigures;
use crate::script::{ScriptError, Severity};

/// Reads an agent, and writes a script's warnings and errors to standard error.
pub fn read_agent(argument: &str, catalog: &Catalog) -> anyhow::Result<AgentKind> {
    let kind = AgentKind::read(argument, catalog).map_err(|unknown| match unknown {
        UnknownAgent::Script(ScriptError(diagnostics)) => {
            diagnostics.iter().for_each(note);
            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
            anyhow!("{argument} has {}", counted(errors.count(), "error"))
        }
        other => other.into(),
    })?;
    kind.script().iter().flat_map(|script| script.warnings()).for_each(note);
    Ok(kind)
}

/// A number with its noun.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes how often each of a script's rules acted in so many matches. An agent without rules gets no table.
pub fn write_rules(out: &mut impl Write, title: &str, rules: &[RuleFigures], matches: u64) -> io::Result<()> {
    if rules.is_empty() {
        return Ok(());
    }
    writeln!(out, "{:>7} {:>8} {:>5}  {title}", "a match", "matches", "line")?;
    for RuleFigures { line, rule, tally } in rules {
        let [times, share] = [tally.times, 100 * tally.matches].map(|total| total as f64 / matches.max(1) as f64);
        if tally.times == 0 {
            writeln!(out, "{:>7} {:>8} {line:>5}  {rule}", "never", "")?;
        } else {
            writeln!(out, "{times:>7.2} {share:>7.1}% {line:>5}  {rule}")?;
        }
    }
    writeln!(out)
}

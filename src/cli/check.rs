use std::io::Write;

use serde_json::json;

use super::{BAD_INPUT, ExitCode, fail, note, write_json};
use crate::Catalog;
use crate::agents::{UnknownAgent, read_script};
use crate::reports::counted;
use crate::script::{ScriptError, Severity};

#[derive(clap::Args)]
pub struct Args {
    /// Script files, or the names of shipped scripts
    #[arg(required = true, value_name = "SCRIPT")]
    scripts: Vec<String>,
    /// Print a line of JSON for each script, with its errors and warnings
    #[arg(long)]
    json: bool,
}

/// One bad file costs only itself.
pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for name in &args.scripts {
        let (rules, diagnostics) = match read_script(name, catalog) {
            Ok(script) => (script.rules().to_vec(), script.warnings().to_vec()),
            Err(UnknownAgent::Script(ScriptError(diagnostics))) => (Vec::new(), diagnostics),
            Err(other) => {
                status = fail(other, BAD_INPUT);
                continue;
            }
        };
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count() as u64;
        let warnings = counted(diagnostics.len() as u64 - errors, "warning");
        if errors > 0 {
            status = ExitCode(BAD_INPUT);
        }
        if args.json {
            write_json(out, &json!({"file": name, "ok": errors == 0, "rules": rules, "diagnostics": diagnostics}))?;
            continue;
        }
        diagnostics.iter().for_each(note);
        if errors > 0 {
            note(format!("{name}: {} and {warnings}", counted(errors, "error")));
        } else {
            writeln!(out, "{name}: {}, no errors and {warnings}", counted(rules.len() as u64, "rule"))?;
            out.flush()?;
        }
    }
    Ok(status)
}

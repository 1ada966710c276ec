use std::io::Write;
use std::path::PathBuf;

use clap::value_parser;
use serde::Serialize;

use super::scenario::ScenarioFile;
use super::{BAD_INPUT, ExitCode, fail, write_json};
use crate::CardChoice;
use crate::formats::RunResult;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, run in turn
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a frame every N ticks, and each result, as JSON Lines
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ResultLine {
    result: RunResult,
}

/// One bad file costs only itself.
pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (mut spare, mut status) = (None, ExitCode::SUCCESS);
    for path in &args.files {
        let mut file = match ScenarioFile::open(path, choice, spare.take(), |scenario| scenario) {
            Ok(file) => file,
            Err(error) => {
                status = fail(error, BAD_INPUT);
                continue;
            }
        };
        let result = RunResult::of(file.name.clone(), &mut file.playback, &mut file.engine, args.frames, |frame| {
            write_json(out, frame)
        })?;
        file.note_mishaps();
        if args.json || args.frames.is_some() {
            write_json(out, &ResultLine { result })
        } else {
            writeln!(out, "{result}")
        }?;
        out.flush()?;
        if let Err(diverged) = file.verify() {
            status = fail(diverged, BAD_INPUT);
        }
        spare = Some(file.engine);
    }
    Ok(status)
}

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::formats::{Frame, Playback, RunResult, Scenario, Verdict, read_text};
use crate::{Catalog, Engine};
use clap::value_parser;
use serde::Serialize;

use super::{BAD_INPUT, ExitCode, fail, note, warn_of_overflows, write_json};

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
pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (mut engine, mut status) = (catalog.engine(), ExitCode::SUCCESS);
    for file in &args.files {
        match load(file, catalog, &mut engine) {
            Ok(mut playback) => {
                play(args, &mut playback, &mut engine, out)?;
                report(args, file, &playback, catalog, out)?;
                if playback.verdict(catalog.tables()) == Some(Verdict::Diverged) {
                    status = fail(format!("{}: {}", file.display(), Verdict::Diverged), BAD_INPUT);
                }
            }
            Err(error) => status = fail(format!("{}: {error}", file.display()), BAD_INPUT),
        }
    }
    Ok(status)
}

pub fn load(file: &Path, catalog: &Catalog, engine: &mut Engine) -> anyhow::Result<Playback> {
    let scenario = Scenario::parse(&read_text(file)?, catalog)?;
    for remark in &scenario.remarks {
        note(format!("{}: {remark}", file.display()));
    }
    if scenario.seal.is_some_and(|seal| !seal.fits(catalog.tables())) {
        note(format!("warning: {}: {}", file.display(), Verdict::OtherCardData));
    }
    Ok(Playback::start(engine, scenario)?)
}

fn play(args: &Args, playback: &mut Playback, engine: &mut Engine, out: &mut impl Write) -> io::Result<()> {
    let first = playback.battle().tick().0 as u32;
    let multiples = |stride: u32| (first.next_multiple_of(stride)..=u32::MAX).step_by(stride as usize);
    for frame in args.frames.into_iter().flat_map(multiples) {
        if !playback.run_to(engine, frame, &mut ()) {
            break;
        }
        write_json(out, &Frame::of(playback.battle(), engine.tables()))?;
    }
    playback.finish(engine, &mut ());
    Ok(())
}

/// Tells on standard error of what did not go as the file has it.
pub fn note_mishaps(file: &Path, playback: &Playback, catalog: &Catalog) {
    let file = file.display();
    for refused in playback.refused() {
        note(format!("{file}: {}", refused.describe(catalog)));
    }
    if playback.is_over() && playback.commands_left() > 0 {
        let (late, end) = (playback.commands_left(), playback.battle().tick());
        note(format!("{file}: the run ended at tick {end}, before {late} of its plays"));
    }
    warn_of_overflows(&file, playback.battle().overflows().into());
}

fn report(args: &Args, file: &Path, playback: &Playback, catalog: &Catalog, out: &mut impl Write) -> io::Result<()> {
    note_mishaps(file, playback, catalog);
    let result = RunResult::of(file.display().to_string(), playback, catalog.tables());
    if args.json || args.frames.is_some() {
        write_json(out, &ResultLine { result })
    } else {
        writeln!(out, "{result}")
    }?;
    out.flush()
}

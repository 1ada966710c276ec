use std::io::Write;
use std::path::PathBuf;

use crate::search::{Evaluator, advise};
use crate::{Catalog, Side};
use anyhow::{anyhow, ensure};

use super::{ExitCode, run, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, whose last frame is the position
    file: PathBuf,
    /// Whom to advise: blue or red
    #[arg(long, value_parser = side)]
    side: Side,
    /// Seeds the guesses at what that side cannot see
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn side(name: &str) -> Result<Side, &'static str> {
    Side::BOTH.into_iter().find(|side| name.eq_ignore_ascii_case(&side.to_string())).ok_or("a side is blue or red")
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (file, mut engine) = (args.file.display(), catalog.engine());
    let mut playback = run::load(&args.file, catalog, &mut engine).map_err(|error| anyhow!("{file}: {error}"))?;
    playback.finish(&mut engine, &mut ());
    run::note_mishaps(&args.file, &playback, catalog);
    let battle = playback.battle();
    ensure!(
        battle.outcome().is_none(),
        "{file}: the match is over at its last frame, tick {}; set \"ticks\" to the moment to advise on",
        battle.tick()
    );

    let advice = advise(&engine.view(battle, args.side), &Evaluator::new(catalog.tables()), args.seed);
    if args.json { write_json(out, &advice) } else { writeln!(out, "{advice}") }?;
    Ok(ExitCode::SUCCESS)
}

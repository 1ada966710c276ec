use std::io::Write;
use std::path::PathBuf;

use crate::advice::{advise, heat_maps};
use crate::formats::read_side;
use crate::search::Evaluator;
use crate::viewer::advice_page;
use crate::{Catalog, Side};
use anyhow::{anyhow, ensure};

use super::page::PageFile;
use super::{ExitCode, run, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, whose last frame is the position
    file: PathBuf,
    /// Whom to advise: blue or red
    #[arg(long, value_parser = read_side)]
    side: Side,
    /// Seeds the guesses at what that side cannot see
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a web page, with a heat map of the tiles for each card in hand
    #[arg(long, value_name = "PAGE")]
    html: Option<PathBuf>,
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

    let page = args.html.as_deref().map(PageFile::claim).transpose()?;
    let (view, evaluator) = (engine.view(battle, args.side), Evaluator::of(catalog));
    let advice = advise(&view, &evaluator, args.seed);
    if let Some(page) = page {
        let maps = heat_maps(&view, &evaluator, &advice, args.seed);
        page.write(&advice_page(file.to_string(), &engine, battle, &advice, &maps))?;
    }
    if args.json { write_json(out, &advice) } else { writeln!(out, "{advice}") }?;
    Ok(ExitCode::SUCCESS)
}

use std::io::Write;
use std::path::PathBuf;

use crate::advice::{advise, heat_maps};
use crate::formats::{Scenario, read_side};
use crate::reports::overflow_warning;
use crate::search::Evaluator;
use crate::viewer::advice_page;
use crate::workers::WorkerPool;
use crate::{CardChoice, Side};
use anyhow::ensure;

use super::page::PageFile;
use super::scenario::ScenarioFile;
use super::{ExitCode, warn_of_overflows, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, whose last frame is the position. One with a "start" needs no "ticks"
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

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let mut file = ScenarioFile::open(&args.file, choice, None, Scenario::stopping_at_its_position)?;
    let verified = file.verify();
    file.note_mishaps();
    verified?;
    let (name, battle, engine) = (&file.name, file.playback.battle(), &file.engine);
    ensure!(
        battle.outcome().is_none(),
        "{name}: the match is over at its last frame, tick {}; set \"ticks\" to the moment to advise on",
        battle.tick()
    );

    let page = args.html.as_deref().map(PageFile::claim).transpose()?;
    let (view, evaluator, pool) =
        (engine.view(battle, args.side), Evaluator::new(engine.tables()), WorkerPool::default());
    let advice = advise(&view, &evaluator, args.seed, &pool);
    warn_of_overflows("in the rollouts", advice.overflows);
    if let Some(page) = page {
        let maps = heat_maps(&view, &evaluator, &advice, args.seed, &pool);
        let warning = overflow_warning(advice.overflows).map(|warning| format!("In the rollouts, {warning}."));
        page.write(&advice_page(file.heading().notes(warning), engine, battle, &advice, &maps))?;
    }
    if args.json { write_json(out, &advice) } else { writeln!(out, "{advice}") }?;
    Ok(ExitCode::SUCCESS)
}

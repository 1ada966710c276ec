use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::scenario::ScenarioFile;
use super::task::{Output, Threads};
use super::{ExitCode, warn_of_overflows};
use crate::advice::Adviser;
use crate::formats::read_side;
use crate::viewer::review_page;
use crate::{CardChoice, Side};

#[derive(clap::Args)]
pub struct Args {
    /// A replay, or a scenario with a match's plays
    file: PathBuf,
    /// Judge only this side's plays: blue or red [default: both]
    #[arg(long, value_parser = read_side)]
    side: Option<Side>,
    /// Seeds the guesses at what a player could not see
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let mut file = ScenarioFile::open(&args.file, choice, None, |scenario| scenario)?;
    let verified = file.verify();
    file.note_mishaps();
    verified?;
    let (page, adviser) = (args.output.page()?, Adviser::new(&file.catalog).seed(args.seed));
    let review = args
        .threads
        .counting("rollouts", |pool| adviser.review(&file.scenario, args.side, file.catalog.tables(), pool))?;
    let review = review.with_context(|| file.name.clone())?;
    warn_of_overflows("in the rollouts", review.overflows);
    args.output.print(&review, &review, out)?;
    if let Some(page) = page {
        page.write(&review_page(file.heading(), &mut file.engine, &file.scenario, &adviser, &review)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::scenario::ScenarioFile;
use super::task::TaskOptions;
use super::{ExitCode, warn_of_overflows};
use crate::advice::Adviser;
use crate::formats::read_side;
use crate::viewer::review_page;
use crate::{CardChoice, Side};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("Seeds the guesses at what a player could not see")))]
pub struct Args {
    /// A replay, or a scenario with a match's plays
    file: PathBuf,
    /// Judge only this side's plays: blue or red [default: both]
    #[arg(long, value_parser = read_side)]
    side: Option<Side>,
    #[command(flatten)]
    task: TaskOptions,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let mut file = ScenarioFile::open(&args.file, choice, None, |scenario| scenario)?;
    file.play_through()?;
    let (page, adviser) = (args.task.output.page()?, Adviser::new(&file.catalog).seed(args.task.seed));
    let review = args
        .task
        .threads
        .counting("rollouts", |pool| adviser.review(&file.scenario, args.side, file.catalog.tables(), pool))?;
    let review = review.with_context(|| file.name.clone())?;
    warn_of_overflows("in the rollouts", review.overflows);
    args.task.output.print(&review, &review, out)?;
    if let Some(page) = page {
        page.write(&review_page(file.heading(), &mut file.engine, &file.scenario, &adviser, &review)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

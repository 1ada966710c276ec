use std::io::Write;
use std::path::PathBuf;

use super::ExitCode;
use super::page::PageFile;
use super::scenario::ScenarioFile;
use crate::CardChoice;
use crate::viewer::Film;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file or a replay
    file: PathBuf,
    /// The page to write [default: FILE, ending in .html]
    #[arg(long, value_name = "PAGE")]
    out: Option<PathBuf>,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let mut file = ScenarioFile::open(&args.file, choice, None, |scenario| scenario)?;
    let path = args.out.clone().unwrap_or_else(|| args.file.with_extension("html"));
    let page = PageFile::claim(&path)?;

    let text = Film::of(&mut file.playback, &mut file.engine).page(file.heading());
    file.note_mishaps();
    page.write(&text)?;
    writeln!(out, "{}", path.display())?;
    out.flush()?;
    file.verify().map(|()| ExitCode::SUCCESS)
}

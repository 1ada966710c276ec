use std::io::Write;
use std::path::PathBuf;

use anyhow::anyhow;

use super::page::PageFile;
use super::{ExitCode, note, run};
use crate::Catalog;
use crate::formats::Verdict;
use crate::viewer::Film;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file or a replay
    file: PathBuf,
    /// The page to write [default: FILE, ending in .html]
    #[arg(long, value_name = "PAGE")]
    out: Option<PathBuf>,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (file, mut engine) = (args.file.display(), catalog.engine());
    let mut playback = run::load(&args.file, catalog, &mut engine).map_err(|error| anyhow!("{file}: {error}"))?;
    let path = args.out.clone().unwrap_or_else(|| args.file.with_extension("html"));
    let page = PageFile::claim(&path)?;

    let text = Film::of(&mut playback, &mut engine).page(file.to_string());
    run::note_mishaps(&args.file, &playback, catalog);
    if playback.verdict(catalog.tables()) == Some(Verdict::Diverged) {
        note(format!("warning: {file}: {}", Verdict::Diverged));
    }
    page.write(&text)?;
    writeln!(out, "{}", path.display())?;
    Ok(ExitCode::SUCCESS)
}

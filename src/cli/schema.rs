use std::io::Write;

use super::ExitCode;
use crate::{data_schema, overlay_schema};

#[derive(clap::Args)]
pub struct Args {
    /// The schema of a file for --cards, whose records may be partial
    #[arg(long)]
    overlay: bool,
}

pub fn main(args: &Args, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    writeln!(out, "{}", if args.overlay { overlay_schema() } else { data_schema() })?;
    Ok(ExitCode::SUCCESS)
}

use std::io::Write;

use anyhow::anyhow;

use super::ExitCode;
use crate::script::Shipped;

#[derive(clap::Args)]
pub struct Args {
    /// The script to print, as a start for your own. Without one, they are listed
    name: Option<String>,
}

pub fn main(args: &Args, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    if let Some(name) = &args.name {
        let unknown = || anyhow!("no shipped script is named {name:?}; they are {}", Shipped::names());
        out.write_all(Shipped::named(name).ok_or_else(unknown)?.text.as_bytes())?;
    } else {
        Shipped::ALL.iter().try_for_each(|script| writeln!(out, "{:10} {}", script.name, script.summary()))?;
    }
    Ok(ExitCode::SUCCESS)
}

//! Prints a snapshot of a scenario's last frame: `cargo run --example snapshot SCENARIO`.

use std::error::Error;
use std::path::PathBuf;

use threecrown::Catalog;
use threecrown::formats::{Playback, Scenario, read_text, write_snapshot};

fn main() -> Result<(), Box<dyn Error>> {
    let file = PathBuf::from(std::env::args_os().nth(1).ok_or("give a scenario file")?);
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    let mut playback = Playback::start(&mut engine, Scenario::parse(&read_text(&file)?, &catalog)?)?;
    playback.finish(&mut engine, &mut ());
    print!("{}", write_snapshot(playback.battle(), &engine));
    Ok(())
}

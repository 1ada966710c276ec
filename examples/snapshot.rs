//! Prints a snapshot of a scenario's last frame: `cargo run --example snapshot SCENARIO`.

use std::error::Error;
use std::path::PathBuf;

use threecrown::CardChoice;
use threecrown::formats::{Playback, Scenario, read_text, write_snapshot};

fn main() -> Result<(), Box<dyn Error>> {
    let file = PathBuf::from(std::env::args_os().nth(1).ok_or("give a scenario file")?);
    let (scenario, catalog) = Scenario::open(&read_text(&file)?, &CardChoice::default())?;
    let mut engine = catalog.engine();
    let mut playback = Playback::start(&mut engine, scenario)?;
    playback.finish(&mut engine, &mut ());
    print!("{}", write_snapshot(playback.battle(), &engine));
    Ok(())
}

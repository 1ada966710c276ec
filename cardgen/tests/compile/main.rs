//! The compiler, on a small world of its own.

mod faults;
mod overlays;
mod packing;

use threecrown_cardgen::Tables;
use threecrown_cardgen::compile::{DataError, Source, compile};

const SQUIRE: &str = r#"{
  "cards": {"Squire": {"id": 1, "kind": "troop", "elixir": 3, "rarity": "common", "units": [{"unit": "Footman"}]}},
  "units": {"Footman": {"hitpoints": 690, "radius_mt": 500, "movement": {"speed_mt": 60}}}
}"#;

const WORLD: (&str, &str) = ("world.json", include_str!("world.json"));

fn sources(files: &[(&str, &str)]) -> Vec<Source> {
    files.iter().map(|&(file, text)| Source { file: file.to_owned(), text: text.to_owned() }).collect()
}

/// Compiles these named files together with an arena and a mode.
fn compile_files(files: &[(&str, &str)]) -> Result<Tables, DataError> {
    compile(&sources(&[files, &[WORLD]].concat()))
}

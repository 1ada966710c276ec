//! Checks and compiles the JSON in this folder, so that the program starts with its tables ready.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use serde::Deserialize;
use threecrown_cardgen::compile::{Numbering, Source, compile_game};
use threecrown_cardgen::route_table::RouteTable;

const FOLDERS: [&str; 2] = ["rules", "cards"];
const NUMBERS: &str = "numbers.json";
const GAMES: &str = "games.json";
const GAMES_FOLDER: &str = "games";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Games {
    default: String,
    games: Vec<Game>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    name: String,
    build: Option<String>,
    /// The version that `games/NAME.json` is laid over. Without one, it is the data as written.
    over: Option<String>,
}

impl Games {
    /// The files that make a version of the data, in the order in which they are laid over it.
    fn files<'a>(&'a self, mut game: &'a Game) -> Result<Vec<Source>, String> {
        let mut files = Vec::new();
        while let Some(over) = &game.over {
            if files.len() == self.games.len() {
                return Err(format!("data/{GAMES}: {} is laid over itself", game.name));
            }
            files.insert(0, read(&Path::new(GAMES_FOLDER).join(format!("{}.json", game.name)))?);
            game = &self.games[self.index(over)?];
        }
        Ok(files)
    }

    fn index(&self, name: &str) -> Result<usize, String> {
        self.games.iter().position(|game| game.name == name).ok_or_else(|| format!("data/{GAMES}: lists no {name}"))
    }
}

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            println!("cargo::error={error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<(), Box<dyn Error>> {
    if (env::var("CARGO_CFG_TARGET_ENDIAN")? == "little") != cfg!(target_endian = "little") {
        return Err("the tables are packed in this machine's byte order, and the target's differs".into());
    }
    let mut sources = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
                sources.push(read(&path)?);
            }
        }
    }
    sources.sort_by(|a, b| a.file.cmp(&b.file));
    println!("cargo::rerun-if-changed={NUMBERS}");
    let numbering = Numbering::read(&read(Path::new(NUMBERS))?)?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("files.rs"), listed(&sources))?;

    println!("cargo::rerun-if-changed={GAMES}\ncargo::rerun-if-changed={GAMES_FOLDER}");
    let mut games: Games =
        serde_json::from_str(&read(Path::new(GAMES))?.text).map_err(|error| format!("data/{GAMES}: {error}"))?;
    let default = games.index(&games.default)?;
    games.games[..=default].rotate_right(1);
    let mut written = Vec::new();
    for game @ Game { name, build, .. } in &games.games {
        let files = games.files(game)?;
        // Its own file is checked as any overlay is.
        let (earlier, own) = files.split_at(files.len().saturating_sub(1));
        let tables = compile_game(&sources, earlier, numbering.clone(), own)?;
        fs::write(out.join(format!("{name}.bin")), tables.pack())?;
        if *name == games.default {
            fs::write(out.join("routes.bin"), RouteTable::pack(&tables))?;
        }
        written.push(format!("version!({name:?}, {build:?}, {})", listed(&files)));
    }
    let count = written.len();
    Ok(fs::write(out.join("versions.rs"), format!("static VERSIONS: [Version; {count}] = [{}];", written.join(", ")))?)
}

/// Files as a Rust slice of their names and texts.
fn listed(sources: &[Source]) -> String {
    format!("&{:?}", sources.iter().map(|source| (&source.file, &source.text)).collect::<Vec<_>>())
}

fn read(path: &Path) -> Result<Source, String> {
    let file = format!("data/{}", path.display());
    let text = fs::read_to_string(path).map_err(|error| format!("{file}: {error}"))?;
    Ok(Source { file, text })
}

//! Checks and compiles the JSON in this folder, so that the program starts with its tables ready.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use threecrown_cardgen::compile::{Numbering, Source, compile_with_overlays};

const FOLDERS: [&str; 2] = ["rules", "cards"];
const NUMBERS: &str = "numbers.json";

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
    fs::write(out.join("tables.bin"), compile_with_overlays(&sources, numbering, &[])?.pack())?;
    let files: Vec<_> = sources.iter().map(|source| (&source.file, &source.text)).collect();
    Ok(fs::write(out.join("files.rs"), format!("&{files:?}"))?)
}

fn read(path: &Path) -> Result<Source, String> {
    let file = format!("data/{}", path.display());
    let text = fs::read_to_string(path).map_err(|error| format!("{file}: {error}"))?;
    Ok(Source { file, text })
}

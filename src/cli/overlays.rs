use std::path::PathBuf;

use anyhow::anyhow;
use threecrown::formats::read_text;
use threecrown::{Catalog, Source};

#[derive(clap::Args)]
pub struct Overlays {
    /// Lay this file's changed figures and new cards over the built-in ones. May be repeated; later files win
    #[arg(long = "cards", id = "overlays", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Overlays {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn then(mut self, later: Self) -> Self {
        self.files.extend(later.files);
        self
    }

    pub fn catalog(&self) -> anyhow::Result<Catalog> {
        let read = |path: &PathBuf| {
            let file = path.display().to_string();
            // Not `context`: `main` takes an I/O error for a failure to write.
            let text = read_text(path).map_err(|error| anyhow!("{file}: {error}"))?;
            Ok(Source { file, text })
        };
        Ok(Catalog::with_overlays(&self.files.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?)?)
    }
}

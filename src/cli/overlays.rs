use std::path::PathBuf;

use crate::{Catalog, Source};

use super::text_of;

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
        let read = |path: &PathBuf| Ok(Source { file: path.display().to_string(), text: text_of(path)? });
        Ok(Catalog::with_overlays(&self.files.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?)?)
    }
}

use std::path::PathBuf;

use crate::{Catalog, Game, Source};

use super::text_of;

#[derive(clap::Args)]
pub struct Overlays {
    /// Play this version of the game, such as 15.535
    #[arg(long = "game", id = "game", value_name = "VERSION", value_parser = Catalog::game_named)]
    games: Vec<Game>,
    /// Lay this file's changed figures and new cards over the built-in ones. May be repeated; later files win
    #[arg(long = "cards", id = "overlays", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Overlays {
    pub fn is_empty(&self) -> bool {
        self.games.is_empty() && self.files.is_empty()
    }

    pub fn then(mut self, later: Self) -> Self {
        self.games.extend(later.games);
        self.files.extend(later.files);
        self
    }

    pub fn catalog(&self) -> anyhow::Result<Catalog> {
        let read = |path: &PathBuf| Ok(Source { file: path.display().to_string(), text: text_of(path)? });
        let game = self.games.first().copied().unwrap_or_default();
        if let Some(other) = self.games.iter().find(|&&other| other != game) {
            anyhow::bail!("--game is given as both {game} and {other}");
        }
        Ok(Catalog::new(game, &self.files.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?)?)
    }
}

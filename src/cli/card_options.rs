//! The options that say which cards are played.

use std::path::PathBuf;

use anyhow::bail;

use super::text_of;
use crate::{CardChoice, Catalog, Game, Source};

#[derive(clap::Args)]
pub struct CardOptions {
    /// Play this version of the game, such as 15.535 [default: a file's own, or else the newest]
    #[arg(long = "game", id = "game", value_name = "VERSION", value_parser = Catalog::game_named)]
    games: Vec<Game>,
    /// Lay this file's changed figures and new cards over the built-in ones. May be repeated; later files win
    #[arg(long = "cards", id = "overlays", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl CardOptions {
    pub fn has_overlays(&self) -> bool {
        !self.files.is_empty()
    }

    /// What these and some later ones ask for together.
    pub fn choice(&self, later: &Self) -> anyhow::Result<CardChoice> {
        let mut games = self.games.iter().chain(&later.games).copied();
        let game = games.next();
        if let Some((game, other)) = game.zip(games.find(|&other| Some(other) != game)) {
            bail!("--game is given as both {game} and {other}");
        }
        let read = |path: &PathBuf| Ok(Source { file: path.display().to_string(), text: text_of(path)? });
        Ok(CardChoice::new(game, self.files.iter().chain(&later.files).map(read).collect::<anyhow::Result<_>>()?))
    }
}

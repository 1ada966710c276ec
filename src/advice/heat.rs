//! How good each tile is for each card.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Advice, HORIZON, Trial};
use crate::explain::as_text;
use crate::search::{Evaluator, hundredths};
use crate::workers::WorkerPool;
use crate::{CardId, Command, Form, Tile, View};

/// The rollouts of each tile, on a board that is not crowded.
const SAMPLES: u32 = 4;
/// A tick slows with the square of the units, so with every so many more the squares of a map grow by a tile.
const UNITS_A_GRAIN: usize = 40;
/// The maps of a sandbox, which has no hand.
const SANDBOX_CARDS: usize = 4;

/// What a play of one card gains on each tile.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeatMap {
    /// The card's name.
    pub card: String,
    /// The form that a play of it puts down.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// Its cost.
    pub elixir: u16,
    /// Why it cannot be played now, if so.
    pub refusal: Option<String>,
    /// The side of the squares of tiles that share one tile's gain. It is 1 unless the board is crowded.
    pub grain: u8,
    /// For each row from Blue's end, each tile's gain over waiting in elixir, if the card may be played there.
    pub gains: Vec<[Option<f64>; Tile::COLUMNS]>,
}

/// A map for each card in hand or, in a sandbox, for the cards that lead this advice. Legal tiles are rolled out
/// as [`advise`](super::advise) does it, on fewer samples than its ranking rests on.
pub fn heat_maps(view: &View, evaluator: &Evaluator, advice: &Advice, seed: u64, pool: &WorkerPool) -> Vec<HeatMap> {
    let trial = Trial { view, evaluator, seed, pool };
    let grain = 1 + (view.unit_count() / UNITS_A_GRAIN) as u8;
    let square = |tile: Tile| (tile.row / grain, tile.column / grain);
    let map = |card: CardId| {
        let mut tiles: Vec<_> = view.legal_tiles(card).iter().collect();
        tiles.sort_by_key(|&tile| square(tile));
        let squares = tiles.chunk_by(|&a, &b| square(a) == square(b));
        let play = |tiles: &[Tile]| Some(Command::Play { card, at: tiles[tiles.len() / 2].centre() });
        let candidates: Vec<_> = squares.clone().map(play).chain([None]).collect();
        let ranked = trial.rank(&candidates, HORIZON.0 as usize, SAMPLES).into_iter();
        let scores: BTreeMap<_, _> = ranked.map(|(command, estimate)| (command, estimate.score)).collect();

        let mut gains = vec![[None; Tile::COLUMNS]; Tile::ROWS];
        for tiles in squares {
            let lead = scores.get(&play(tiles)).map(|score| hundredths(score - scores[&None]));
            for tile in tiles {
                gains[usize::from(tile.row)][usize::from(tile.column)] = lead;
            }
        }
        let (row, quote) = (&view.tables()[card], view.quote(card));
        HeatMap {
            card: view.tables()[row.name].to_owned(),
            form: quote.map_or(Form::Base, |quote| view.tables()[quote.form].form),
            elixir: quote.map_or(row.elixir, |quote| quote.elixir),
            refusal: view.can_play(card).err().map(|refusal| refusal.to_string()),
            grain,
            gains,
        }
    };
    cards(view, advice).into_iter().map(map).collect()
}

fn cards(view: &View, advice: &Advice) -> Vec<CardId> {
    let mut cards: Vec<_> = view.hand().into_iter().flatten().collect();
    for command in advice.ranking.iter().filter_map(|candidate| candidate.command).filter(|_| view.is_sandbox()) {
        if matches!(command, Command::Play { .. }) && !cards.contains(&command.card()) && cards.len() < SANDBOX_CARDS {
            cards.push(command.card());
        }
    }
    cards
}

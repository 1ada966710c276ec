//! How good each tile is for each card.

use serde::Serialize;

use super::{Advice, Adviser};
use crate::explain::as_text;
use crate::learned::{Arm, Sequel};
use crate::search::hundredths;
use crate::workers::WorkerPool;
use crate::{CardId, Command, Dice, Form, Tile, View};

/// The rollouts of each tile, and on a board with more units than this, only one.
const SAMPLES: (usize, usize) = (4, 28);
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

impl Adviser {
    /// A map for each card in hand or, in a sandbox, for the cards that lead this advice. In its rollouts the player does
    /// nothing more, and the heuristic defends for the enemy.
    pub fn heat_maps(&self, view: &View, advice: &Advice, pool: &WorkerPool) -> Vec<HeatMap> {
        cards(view, advice).into_iter().map(|card| self.heat_map(view, card, pool)).collect()
    }

    fn heat_map(&self, view: &View, card: CardId, pool: &WorkerPool) -> HeatMap {
        let grain = 1 + (view.unit_count() / UNITS_A_GRAIN) as u8;
        let square = |tile: Tile| (tile.row / grain, tile.column / grain);
        let mut tiles: Vec<_> = view.legal_tiles(card).iter().collect();
        tiles.sort_by_key(|&tile| square(tile));
        let squares = tiles.chunk_by(|&a, &b| square(a) == square(b));
        let plays = squares.clone().map(|tiles| Some(Command::Play { card, at: tiles[tiles.len() / 2].centre() }));
        let mut arms: Vec<_> = [None].into_iter().chain(plays).map(Arm::of).collect();
        let samples = if view.unit_count() > SAMPLES.1 { 1 } else { SAMPLES.0 };
        self.lookahead(Sequel::Defended, pool).pull(view, &mut arms, samples, &mut Dice::new(self.seed));

        let mut gains = vec![[None; Tile::COLUMNS]; Tile::ROWS];
        for (tiles, arm) in squares.zip(&arms[1..]) {
            for tile in tiles {
                gains[usize::from(tile.row)][usize::from(tile.column)] =
                    Some(hundredths(arm.score() - arms[0].score()));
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
    }
}

fn cards(view: &View, advice: &Advice) -> Vec<CardId> {
    let mut cards: Vec<_> = view.hand().into_iter().flatten().collect();
    for command in advice.ranking.iter().filter_map(|candidate| candidate.first.command).filter(|_| view.is_sandbox()) {
        if matches!(command, Command::Play { .. }) && !cards.contains(&command.card()) && cards.len() < SANDBOX_CARDS {
            cards.push(command.card());
        }
    }
    cards
}

//! How good each tile is for each card.

use serde::Serialize;

use super::advice::{HORIZON, Trial};
use super::{Advice, Evaluator, hundredths};
use crate::{CardId, Command, Tile, View};

/// The rollouts of each tile, on a board that is not crowded.
const SAMPLES: u32 = 4;
/// The maps of a sandbox, which has no hand.
const SANDBOX_CARDS: usize = 4;

/// What a play of one card gains on each tile.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeatMap {
    /// The card's name.
    pub card: String,
    /// Its cost.
    pub elixir: u16,
    /// Why it cannot be played now, if so.
    pub refusal: Option<String>,
    /// For each row from Blue's end, each tile's gain over waiting in elixir, if the card may be played there.
    pub gains: Vec<[Option<f64>; Tile::COLUMNS]>,
}

/// A map for each card in hand or, in a sandbox, for the cards that lead this advice. Every legal tile is rolled out
/// as [`advise`](super::advise) does it, on fewer samples than its ranking rests on.
pub fn heat_maps(view: &View, evaluator: &Evaluator, advice: &Advice, seed: u64) -> Vec<HeatMap> {
    let trial = Trial { view, evaluator, seed };
    let map = |card: CardId| {
        let plays = view.legal_tiles(card).iter().map(|tile| Some(Command::Play { card, at: tile.centre() }));
        let ranked = trial.rank(&[None].into_iter().chain(plays).collect::<Vec<_>>(), HORIZON.0 as usize, SAMPLES);
        let waiting = ranked.iter().find(|(command, _)| command.is_none()).map_or(0.0, |(_, estimate)| estimate.score);
        let mut gains = vec![[None; Tile::COLUMNS]; Tile::ROWS];
        for (command, estimate) in ranked {
            if let Some(Command::Play { at, .. }) = command {
                let Tile { column, row } = Tile::of(at);
                gains[usize::from(row)][usize::from(column)] = Some(hundredths(estimate.score - waiting));
            }
        }
        let row = &view.tables()[card];
        HeatMap {
            card: view.tables()[row.name].to_owned(),
            elixir: view.quote(card).map_or(row.elixir, |quote| quote.elixir),
            refusal: view.can_play(card).err().map(|refusal| refusal.to_string()),
            gains,
        }
    };
    cards(view, advice).into_iter().map(map).collect()
}

fn cards(view: &View, advice: &Advice) -> Vec<CardId> {
    let mut cards: Vec<_> = view.hand().into_iter().flatten().collect();
    for command in advice.ranking.iter().filter_map(|verdict| verdict.command).filter(|_| view.is_sandbox()) {
        if matches!(command, Command::Play { .. }) && !cards.contains(&command.card()) && cards.len() < SANDBOX_CARDS {
            cards.push(command.card());
        }
    }
    cards
}

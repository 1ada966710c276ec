//! The log of a training.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::agents::{Agent, Learned, play_out};
use crate::learned::Brain;
use crate::matches::MatchSettings;
use crate::workers::{WorkerPool, with_engine};
use crate::{BySide, Deck, Dice, Side, Tables};

/// How a training stood at one point. The means are over the decisions since the milestone before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    /// The matches that it had learnt from.
    pub matches: u64,
    /// The decisions in those.
    pub decisions: u64,
    /// The time that they took, by the clock.
    pub seconds: f64,
    /// Its win rate against `heuristic`, in mirror matches.
    pub against_heuristic: f64,
    /// The same against its oldest kept copy or, if it was given one, the network that it began as.
    pub against_earlier: f64,
    /// The matches that that had learnt from in this training.
    pub earlier_matches: u64,
    /// The standard deviation of the win rates of the field's decks against each other, as fitted to recent self-play.
    pub deck_spread: f64,
    /// The share of the decisions that played a card.
    pub play_share: f64,
    /// The entropy of a choice, in nats.
    pub choice_entropy: f64,
    /// The entropy of a tile.
    pub tile_entropy: f64,
    /// How far learning had moved the policy since it made a decision: the Kullback-Leibler divergence.
    pub divergence: f64,
    /// The root mean square of the surprise in the chance of winning.
    pub result_error: f64,
    /// The same for the material, in elixir.
    pub material_error: f64,
    /// The cards and buttons that had a bonus for being shunned.
    pub coaxed: Vec<String>,
}

/// The win rate of a network in mirror matches of some decks, with a draw as half a win.
pub fn mirror_score<A: Agent>(
    (brain, opponent): (&Arc<Brain>, impl Fn(u64) -> A + Sync),
    decks: &[Deck],
    (matches, mut dice): (usize, Dice),
    tables: &Tables,
    pool: &WorkerPool,
) -> f64 {
    let fixtures = (0..matches).map(|number| (decks[number / 2 % decks.len()], Side::BOTH[number % 2], dice.split()));
    let scores = pool.map(fixtures.collect(), |(deck, side, mut dice)| {
        let [deal, own, other] = [(); 3].map(|()| u64::from(dice.below(u32::MAX)));
        let setup =
            MatchSettings::default().setup(BySide([deck; 2]), deal, tables).expect("the course's decks were checked");
        let (own, other) = (&mut Learned::with_brain(own, Arc::clone(brain)), &mut opponent(other));
        with_engine(tables, |engine| {
            let mut battle = engine.start(&setup).expect("the course's decks were checked");
            let seats: [&mut dyn Agent; 2] = if side == Side::Blue { [own, other] } else { [other, own] };
            play_out(engine, &mut battle, BySide(seats), &mut ());
            f64::from(brain.value(&engine.view(&battle, side)).chance)
        })
    });
    scores.iter().sum::<f64>() / matches as f64
}

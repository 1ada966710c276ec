use super::Agent;
use crate::{CardId, Command, Dice, Ticks, Tile, View};

const PERIOD_TICKS: i16 = 10;
const ONE_CHANCE_IN: u32 = 4;

/// The baseline. Every 10 ticks, with chance 1/4, it picks evenly among the cards that it can afford and the buttons
/// that it can press, and then evenly among that card's legal tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random {
    dice: Dice,
    next_turn: Ticks,
}

impl Random {
    /// An agent whose choices follow from the seed.
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), next_turn: Ticks::ZERO }
    }

    /// The first legal tile of a shuffle, which is made only as far as it is needed.
    fn pick_tile(&mut self, view: &View, card: CardId) -> Option<Command> {
        let mut tiles: [u16; Tile::COUNT] = std::array::from_fn(|index| index as u16);
        (0..Tile::COUNT).rev().find_map(|last| {
            tiles.swap(last, self.dice.below(last as u32 + 1) as usize);
            let play = Command::Play { card, at: Tile::from_index(tiles[last].into()).centre() };
            view.check(play).is_ok().then_some(play)
        })
    }
}

impl Agent for Random {
    fn decide(&mut self, view: &View) -> Option<Command> {
        let into_period = view.tick().0 % PERIOD_TICKS;
        self.next_turn = view.tick() + Ticks(PERIOD_TICKS - into_period);
        if into_period != 0 || self.dice.below(ONE_CHANCE_IN) != 0 {
            return None;
        }
        let cards = || view.hand().into_iter().flatten().filter(|&card| view.can_play(card).is_ok());
        let presses = || view.buttons().map(|card| Command::Press { card }).filter(|&press| view.check(press).is_ok());
        let (card_count, count) = (cards().count(), cards().count() + presses().count());
        let choice = (count > 0).then(|| self.dice.below(count as u32))? as usize;
        match cards().nth(choice) {
            Some(card) => self.pick_tile(view, card),
            None => presses().nth(choice - card_count),
        }
    }

    fn idle_until(&self) -> Ticks {
        self.next_turn
    }
}

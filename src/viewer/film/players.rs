//! The clock, and each player's elixir, crowns and hand.

use serde::Serialize;

use super::series::{Interner, Series};
use crate::rows::ONE_ELIXIR;
use crate::viewer::scoreboard::{Button, Clock, Face, Stretch};
use crate::{Battle, Engine, Side};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Players {
    seconds_left: Series,
    stretch: Series,
    stretches: Interner<Stretch>,
    blue: Player,
    red: Player,
    faces: Interner<Face>,
    buttons: Interner<Vec<Button>>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Player {
    /// In hundredths, rounded down.
    elixir: Series,
    crowns: Series,
    tower_hp: Series,
    /// Each a face's number, or -1.
    hand: [Series; 4],
    next: Series,
    buttons: Series,
}

impl Players {
    pub fn record(&mut self, frame: i32, battle: &Battle, seen_by: Option<Side>, engine: &Engine) {
        let clock = Clock::of(&engine.view(battle, Side::Blue));
        self.seconds_left.set(frame, clock.seconds);
        self.stretch.set(frame, self.stretches.number(clock.stretch, |&stretch| stretch));
        for (side, player) in [(Side::Blue, &mut self.blue), (Side::Red, &mut self.red)] {
            let (view, is_shown) = (engine.view(battle, side), seen_by != Some(!side));
            let elixir = if seen_by.is_some() { view.spendable_elixir() } else { view.elixir() };
            player.elixir.set(frame, if is_shown { elixir.0 / (ONE_ELIXIR / 100) } else { 0 });
            player.crowns.set(frame, battle.crowns(side));
            player.tower_hp.set(frame, battle.tower_hp(side));
            let buttons = if is_shown { Button::all(&view) } else { Vec::new() };
            player.buttons.set(frame, self.buttons.number(buttons, Vec::clone));
            let slots = player.hand.iter_mut().zip(view.hand()).chain([(&mut player.next, view.next_card())]);
            for (slot, card) in slots.map(|(slot, card)| (slot, card.filter(|_| is_shown))) {
                slot.set(frame, card.map_or(-1, |card| self.faces.number(Face::of(card, &view), Face::clone)));
            }
        }
    }
}

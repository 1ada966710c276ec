//! Writes an observation. It is made from a [`View`] alone, so it cannot hold what the player may not see.

use super::action::buttons;
use super::columns::{SCALARS, WAITING};
use super::{Action, Buffers, board};
use crate::rows::ONE_ELIXIR;
use crate::{CardId, Command, Deck, DeckCard, Elixir, Point, View, Waiting};

/// Writes one observation over whatever was there.
pub(crate) fn write(view: &View, mut buffers: Buffers) {
    buffers.clear();
    let buttons = buttons(view);
    Action::mark_legal_with(view, &buttons, buffers.action_mask);
    write_cards(view, &buttons, &mut buffers);
    fill(buffers.waiting, view.waiting_commands().map(|waiting| waiting_row(view, waiting)));
    let left_out = board::write(view, &mut buffers);
    buffers.scalars.copy_from_slice(&scalars(view, left_out));
}

fn fill<const COLUMNS: usize>(table: &mut [i16], rows: impl IntoIterator<Item = [i16; COLUMNS]>) {
    table.as_chunks_mut().0.iter_mut().zip(rows).for_each(|(place, row)| *place = row);
}

fn write_cards(view: &View, buttons: &[CardId], buffers: &mut Buffers) {
    let tables = view.tables();
    let card_number = |card| tables.card_number(card);
    let (level, cycles_left) = (|card| view.level(card).into(), |card| view.cycles_left(card).unwrap_or(0).into());
    let in_hand = |card| {
        let (form, cost) = view
            .quote(card)
            .map_or_else(|| (view.next_form(card), tables[card].elixir), |quote| (quote.form, quote.elixir));
        let puts_down = card_number(form);
        [card_number(card), tables[form].form as i16, cost as i16, level(card), cycles_left(card), puts_down]
    };
    fill(buffers.hand, view.hand().into_iter().chain([view.next_card()]).map(|card| card.map_or([0; _], in_hand)));

    // In the order of their numbers, since the order of the deal would give away the whole queue.
    let numbers = view.deck().map(|card| card.map_or(i16::MAX, card_number));
    for (DeckCard { form, level, cycles_left, .. }, number) in view.deck_cards().zip(numbers) {
        let rank = numbers.iter().filter(|&&other| other < number).count();
        buffers.deck.as_chunks_mut().0[rank] = [number, form as i16, level.into(), cycles_left.unwrap_or(0).into()];
    }

    let mut queue = [0; Deck::SIZE];
    queue.iter_mut().zip(view.enemy_queue()).for_each(|(number, card)| *number = card.map_or(0, card_number));
    let place_in_queue =
        |number| queue.iter().zip(1..).map(|(&queued, place)| place * i16::from(queued == number)).sum();
    let seen = |card| [card_number(card), view.enemy_form(card) as i16, place_in_queue(card_number(card))];
    fill(buffers.enemy_cards, view.enemy_cards().map(seen));

    let cost = |card| tables.button(card).map_or(0, |button| button.elixir as i16);
    let button = |card| [card_number(card), cost(card), view.buttons().any(|usable| usable == card).into()];
    fill(buffers.buttons, buttons.iter().copied().map(button));
    let troops = [view.side(), !view.side()].map(|side| tables.unit_number(view.tower_troop(side)));
    buffers.tower_troops.copy_from_slice(&troops);
}

fn scalars(view: &View, left_out: usize) -> [f32; SCALARS.len()] {
    let (tables, rules, now) = (view.tables(), view.rules(), view.tick());
    let share = |ticks: i16| f32::from(ticks.max(0)) / f32::from(rules.full_time.0);
    let tens = |Elixir(amount)| amount as f32 / (10 * ONE_ELIXIR) as f32;
    [
        share(now.0),
        share(rules.regular_time.0 - now.0),
        (now >= rules.regular_time).into(),
        tens(view.spendable_elixir()),
        tens(view.enemy_elixir()),
        tables.elixir_rate(rules, now),
        view.crowns(view.side()).into(),
        view.crowns(!view.side()).into(),
        view.waiting().count() as f32,
        left_out as f32,
    ]
}

fn waiting_row(view: &View, Waiting { command, ticks_left, elixir }: Waiting) -> [i16; WAITING.len()] {
    let (is_press, at) = match command {
        Command::Play { at, .. } => (false, board::seen_by(at, view.side())),
        Command::Press { .. } => (true, Point::ZERO),
    };
    [view.tables().card_number(command.card()), is_press.into(), at.x as i16, at.y as i16, ticks_left.0, elixir as i16]
}

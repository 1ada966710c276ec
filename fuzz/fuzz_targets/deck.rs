//! Takes bytes for a deck, and for a file of decks. Each deck that is read must start a match, and must read as itself
//! when it is written out again.

#![no_main]

use std::cell::RefCell;

use libfuzzer_sys::fuzz_target;
use threecrown::decks::{DeckReading, Forms, deck_items, read_decks};
use threecrown::{Catalog, Engine, Setup};

thread_local! {
    static CARDS: Catalog = Catalog::built_in();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    CARDS.with(|cards| {
        let alone = [Forms::Exact, Forms::Base].map(|forms| DeckReading::parse(&text, cards)?.settle(forms));
        let listed = read_decks(&text, Forms::Exact, cards).unwrap_or_default();
        for DeckReading { deck, .. } in alone.into_iter().flatten().chain(listed) {
            assert_eq!(cards.deck(&deck_items(&deck, cards).join(", ")), Ok(deck));
            ENGINE.with_borrow_mut(|engine| engine.start(&Setup::ladder(deck, deck))).expect("it can be played");
        }
    });
});

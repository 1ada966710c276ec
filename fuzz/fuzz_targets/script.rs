//! Takes bytes for a script. It must compile or give errors that lie within its text, the same however it is saved,
//! and if it compiles it must give only legal commands.
//!
//! It gets furthest when it starts from real scripts, as it does in `.ci/run`.

#![no_main]

use std::cell::RefCell;

use libfuzzer_sys::fuzz_target;
use threecrown::agents::{Agent, Random};
use threecrown::script::{Script, limits};
use threecrown::{Catalog, Engine, Setup, Side};

/// Long enough for both sides to have units on the board.
const TICKS: u32 = 300;

thread_local! {
    static CARDS: Catalog = Catalog::built_in();
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new());
}

fn play(script: &Script, engine: &mut Engine) {
    let deck = script.deck().deck;
    let mut battle = engine.start(&Setup::ladder(deck, deck)).expect("a script's deck can be played");
    let (mut own, mut enemy) = (script.agent(0), Random::new(0));
    for _ in 0..TICKS {
        let commands = [own.decide(&engine.view(&battle, Side::Blue)), enemy.decide(&engine.view(&battle, Side::Red))];
        for (side, command) in Side::BOTH.into_iter().zip(commands) {
            command.map(|command| engine.submit(&mut battle, side, command)).transpose().expect("it is legal");
        }
        engine.advance(&mut battle, 1);
    }
}

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let compile = |text: &str| CARDS.with(|cards| Script::compile("fuzz", text, cards));
    let compiled = compile(&text);

    let resaved = text.replace("\r\n", "\n").replace('\n', "\r\n").replace(' ', "\t").to_ascii_uppercase();
    // The deck may be a link or JSON, in which letter case matters.
    if resaved.len() < limits::BYTES - 3 && !text.contains(['/', '"']) {
        assert_eq!(compiled.as_ref().ok(), compile(&format!("\u{feff}{resaved}")).as_ref().ok());
    }
    match compiled {
        Ok(script) => ENGINE.with_borrow_mut(|engine| play(&script, engine)),
        Err(errors) => {
            let lines = text.split(['\n', '\r']).count();
            assert!(!errors.0.is_empty() && errors.0.iter().all(|error| (1..=lines).contains(&error.line)), "{errors}");
        }
    }
});

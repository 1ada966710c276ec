//! Turns bytes into decks and commands. Two runs, a fork resumed mid-match, and a cold and a warm memo must all end
//! in one state, and the invariants must hold after every tick.

#![no_main]

use std::cell::RefCell;

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use threecrown::rows::TOP_LEVEL;
use threecrown::{
    ARENA, Battle, CardId, Command, Deck, Dice, Engine, Form, Point, Setup, Side, Tuning, built_in_tables,
};

/// Ticks run after the last command, so that it comes to something.
const AFTERMATH: u32 = 200;

#[derive(Arbitrary, Debug)]
struct Script<'a> {
    seed: u8,
    level: u8,
    command_delay: Option<u8>,
    /// Without decks it is a sandbox, which can fill the board.
    decks: Option<[[u8; Deck::SIZE]; 2]>,
    /// Seeds the decks' forms and tower troops, and picks the mode.
    variety: u8,
    /// With `true`, the commands start shortly before the tiebreak.
    starts_late: bool,
    fork_at: u8,
    /// All the bytes that are left, so that a long input is a long match.
    turns: &'a [u8],
}

/// A command, and the ticks until the next.
struct Turn {
    is_red: bool,
    /// It presses one of the side's buttons, or with none a card that has no button.
    is_press: bool,
    /// A slot of the hand, or else any card.
    card: u8,
    /// The form that a sandbox plays it in, if it has that.
    form: Form,
    tap: [u8; 2],
    /// A quarter of its values are no pause, which makes commands clash.
    pause: u8,
}

impl Script<'_> {
    fn start(&self, engine: &mut Engine) -> Battle {
        let (tables, mut dice) = (engine.tables(), Dice::new(self.variety.into()));
        let mode = tables.modes().nth(usize::from(self.variety) % tables.modes().count()).unwrap();
        let mut deck = |picks: [u8; Deck::SIZE]| {
            let mut left: Vec<CardId> = engine.tables().cards().collect();
            let cards = picks.map(|pick| left.swap_remove(usize::from(pick) % left.len()));
            Deck::new(&cards).unwrap().with_random_forms(tables, &mut dice)
        };
        let setup = self.decks.map_or(Setup::sandbox(), |[blue, red]| Setup::ladder(deck(blue), deck(red)));
        let setup = setup.mode(mode).seed(self.seed.into()).level((self.level % TOP_LEVEL + 1).into());
        let mut battle = engine.start(&setup.command_delay((self.command_delay.unwrap_or(0) % 32).into())).unwrap();
        engine.advance(&mut battle, if self.starts_late { 5700 } else { 88 });
        battle
    }
}

impl Turn {
    fn new(&[flags, card, x, y, pause]: &[u8; 5]) -> Self {
        let form = [Form::Base, Form::Evolution, Form::Hero][usize::from(flags >> 3) % 3];
        Self { is_red: flags & 1 != 0, is_press: flags & 6 == 6, card, form, tap: [x, y], pause }
    }

    fn take(&self, engine: &mut Engine, battle: &mut Battle) {
        let (side, pick) = (Side::BOTH[usize::from(self.is_red)], usize::from(self.card));
        let cards = || engine.tables().cards();
        let hand = engine.view(battle, side).hand();
        let any = cards().nth(pick % cards().count()).unwrap();
        let card = hand[pick % hand.len()].or(engine.tables().in_form(any, self.form)).unwrap_or(any);
        // Steps of 250 often fall on the edges of tiles and cells, and a few fall outside the arena.
        let axis = |tap: u8, size: i32| i32::from(tap) % (size / 250 + 3) * 250 - 250;
        let at = Point::new(axis(self.tap[0], ARENA.x), axis(self.tap[1], ARENA.y));

        let command = if self.is_press {
            let buttons: Vec<_> = engine.view(battle, side).buttons().collect();
            Command::Press { card: buttons.get(pick % buttons.len().max(1)).copied().unwrap_or(card) }
        } else {
            Command::Play { card, at }
        };

        let before = *battle;
        if engine.submit(battle, side, command).is_err() {
            assert_eq!(*battle, before, "a refused command changed the battle");
        }
        run_checked(engine, battle, u32::from(self.pause).saturating_sub(64) / 2);
    }
}

fn run_checked(engine: &mut Engine, battle: &mut Battle, ticks: u32) {
    for _ in 0..ticks {
        engine.step(battle, &mut ());
        engine.check(battle).unwrap();
    }
}

fn take_turns(engine: &mut Engine, battle: &mut Battle, turns: &[Turn]) {
    for turn in turns {
        turn.take(engine, battle);
    }
}

fn finish(engine: &mut Engine, mut battle: Battle, turns: &[Turn]) -> Battle {
    take_turns(engine, &mut battle, turns);
    run_checked(engine, &mut battle, AFTERMATH);
    battle
}

thread_local! {
    /// Its memo holds the routes of earlier inputs too.
    static WARM: RefCell<Engine> = RefCell::new(Engine::new());
}

fuzz_target!(|script: Script| {
    let mut cold = Engine::with(built_in_tables(), Tuning { memo_routes: 256, ..Tuning::default() });
    let turns: Vec<_> = script.turns.as_chunks().0.iter().map(Turn::new).collect();
    let (early, late) = turns.split_at(usize::from(script.fork_at) % (turns.len() + 1));
    let mut halfway = script.start(&mut cold);
    take_turns(&mut cold, &mut halfway, early);
    let first = finish(&mut cold, halfway, late);

    WARM.with_borrow_mut(|warm| {
        let start = script.start(warm);
        let second = finish(warm, start, &turns);
        assert_eq!((second.hash(), &second), (first.hash(), &first), "a second run, with a warm memo, differs");

        let mut fork = second;
        fork.fork_from(&halfway);
        let resumed = finish(warm, fork, late);
        assert_eq!((resumed.hash(), &resumed), (first.hash(), &first), "a resumed fork differs");
    });
});

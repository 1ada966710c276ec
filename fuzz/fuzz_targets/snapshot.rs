//! Edits several fields of the state of a real match. It must be refused, or else be saved as it was loaded, and play
//! on. The edits go in behind the file's checksum, which would turn them all away.
//!
//! With `SHOW=1` it prints the fields that an input changes.

#![no_main]

use std::cell::RefCell;
use std::sync::OnceLock;

use arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use serde_json::Value;
use threecrown::formats::{OtherCardData, read_snapshot, write_snapshot};
use threecrown::{Deck, Dice, Engine, Setup, Side};
use threecrown_fuzz::{Donors, edges, play_at_random};

const MATCHES: usize = 64;
const TICKS: u32 = 80;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

type Sample = (Vec<Value>, Donors);

/// Each is played when it is first picked, so that a brief run starts at once.
static SAMPLES: [OnceLock<Sample>; MATCHES] = [const { OnceLock::new() }; MATCHES];

/// States from a match with forms, late enough for evolutions to have come round.
fn sample(seed: u64) -> Sample {
    let (mut engine, mut states, mut donors) = (Engine::new(), Vec::new(), Donors::default());
    let (tables, mut dice) = (engine.tables().clone(), Dice::new(seed));
    let [blue, red] = [(); 2].map(|()| Deck::random(&tables, &mut dice).unwrap().with_random_forms(&tables, &mut dice));
    let setup = Setup::ladder(blue, red).seed(seed).command_delay(seed as u32 % 2 * 20);
    let mode = tables.modes().nth(seed as usize % tables.modes().count()).unwrap();
    let mut battle = engine.start(&setup.mode(mode)).unwrap();
    for _ in 0..4 {
        play_at_random(&mut engine, &mut battle, 577, |_, _| ());
        let state = engine.save(&battle, serde_json::value::Serializer).unwrap();
        donors.gather("", &state);
        states.push(state);
    }
    (states, donors)
}

fn show_changes(path: &str, old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => {
            old.iter().for_each(|(key, old)| show_changes(&format!("{path}/{key}"), old, &new[key]));
        }
        _ if old != new => eprintln!("{path}: {old}\n  becomes {new}"),
        _ => {}
    }
}

fn edited(bytes: &mut Unstructured) -> Result<Value> {
    let seed = bytes.choose_index(MATCHES)?;
    let (states, donors) = SAMPLES[seed].get_or_init(|| sample(seed as u64));
    let sample = bytes.choose(states)?;
    let mut state = sample.clone();
    donors.edit("", &mut state, edges, bytes)?;
    if std::env::var_os("SHOW").is_some() {
        show_changes("", sample, &state);
    }
    Ok(state)
}

fuzz_target!(|bytes: &[u8]| {
    ENGINE.with_borrow_mut(|engine| {
        let _foreign = read_snapshot(&String::from_utf8_lossy(bytes), engine, OtherCardData::Adopt);
        let Some(mut battle) = edited(&mut Unstructured::new(bytes)).ok().and_then(|state| engine.load(&state).ok())
        else {
            return;
        };
        assert_eq!(read_snapshot(&write_snapshot(&battle, engine), engine, OtherCardData::Refuse), Ok(battle));
        engine.view(&battle, Side::Blue).redraw(&mut Dice::new(0));
        play_at_random(engine, &mut battle, TICKS, |_, _| ());
    });
});

//! Hashes of whole matches, taken from this simulator. They catch any drift, between versions or between platforms.
//! Change one only together with a rule, a card's figures or the random agent.

use std::{env, fs};

use itertools::Itertools;
use threecrown::Engine;

use crate::matches::{BEATDOWN, HOG_CYCLE, RandomMatch, SWARM, ladder};

#[test]
fn whole_matches_end_with_their_pinned_hashes() {
    let pinned = [
        (ladder(HOG_CYCLE, BEATDOWN), 1, "1883892ea5377b7c"),
        (ladder(BEATDOWN, HOG_CYCLE).level(1), 2, "8ea4db2ff2192b42"),
        (ladder(HOG_CYCLE, HOG_CYCLE).command_delay(21), 3, "f7e128aec21855a3"),
        (ladder(SWARM, BEATDOWN).level(16), 4, "d1afbd8fc27eb9bf"),
        (ladder(SWARM, SWARM), 5, "a437365b694451d5"),
    ];
    let mut engine = Engine::new();
    let hashes = pinned.map(|(setup, seed, _)| {
        format!("{:016x}", RandomMatch::start(&mut engine, setup, seed).finish(&mut engine, &mut ()).hash())
    });
    assert_eq!(hashes, pinned.map(|(.., hash)| hash));
}

/// Each line of the file is `hash | Blue's deck | Red's deck`, and its number is the seed. Together the decks hold
/// every ladder card, form and tower troop. `REPIN=1 cargo test --test behaviour pinned` rewrites the hashes.
#[test]
fn matches_with_every_card_end_with_their_pinned_hashes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/behaviour/pinned.txt");
    let (pinned, mut engine) = (fs::read_to_string(path).unwrap(), Engine::new());
    let played = (1..).zip(pinned.lines()).map(|(seed, line)| {
        let (_, blue, red) = line.split(" | ").collect_tuple().unwrap();
        let end = RandomMatch::start(&mut engine, ladder(blue, red), seed).finish(&mut engine, &mut ());
        format!("{:016x} | {blue} | {red}", end.hash())
    });
    let played = played.collect_vec();

    if env::var_os("REPIN").is_some() {
        fs::write(path, played.join("\n") + "\n").unwrap();
    } else {
        assert_eq!(played, pinned.lines().collect_vec());
    }
}

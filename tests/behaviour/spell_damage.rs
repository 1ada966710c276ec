//! Every spell against a crown tower and against a troop: one at full strength on towers would win matches unnoticed.

use itertools::Itertools;
use threecrown::Catalog;
use threecrown::Side::{Blue, Red};
use threecrown::rows::CardKind;

use crate::scene::{C, RED_LEFT, Scene, at};
use crate::story::{amounts, each};

/// Damage to a troop, damage to a crown tower, and the ticks after the play on which Red's left tower is hit.
const DAMAGING: [(&str, i16, i16, &[i16]); 15] = [
    ("Fireball", 688, 159, &[38]),
    ("Rocket", 1484, 342, &[66]),
    ("Giant Snowball", 179, 45, &[28]),
    ("Arrows", 122, 25, &[21, 25, 29]),
    ("Zap", 192, 48, &[0]),
    ("Freeze", 148, 38, &[0]),
    ("Poison", 92, 21, &[25, 45, 65, 85, 105, 125, 145, 165]),
    ("Earthquake", 81, 49, &[19, 39, 59]),
    ("Goblin Curse", 35, 10, &[21, 41, 61, 81, 101, 121]),
    ("Rage", 179, 46, &[11]),
    ("Tornado", 84, 25, &[12]),
    ("Lightning", 1057, 265, &[11]),
    ("Vines", 153, 35, &[38, 58]),
    ("Void", 696, 97, &[32, 52, 72]),
    ("The Log", 268, 35, &[56]),
];

/// They cannot be played near enough to a tower, and leave a troop that fights on.
const SHORT_OF_TOWERS: [(&str, i16); 2] = [("Royal Delivery", 384), ("Barbarian Barrel", 215)];

const HARMLESS: [&str; 4] = ["Goblin Barrel", "Graveyard", "Clone", "Mirror"];

/// What a spell takes from a Golem that stands at Blue's tower.
fn on_a_troop(spell: &str) -> Vec<i16> {
    let mut scene = Scene::sandbox();
    let golem = scene.place(Red, "Golem", at(3500, 8800));
    scene.play(Blue, spell, at(3500, 8500));
    scene.run_to(C + 200);
    amounts(&scene.wounds_from(golem, spell))
}

#[test]
fn every_spell_is_accounted_for() {
    let catalog = Catalog::built_in();
    let spells = catalog.tables().cards().filter(|&card| catalog.tables()[card].kind == CardKind::Spell);
    let listed = DAMAGING.map(|row| row.0).into_iter().chain(SHORT_OF_TOWERS.map(|row| row.0)).chain(HARMLESS);
    assert_eq!(spells.map(|card| catalog.name(card)).sorted().collect_vec(), listed.sorted().collect_vec());
}

#[test]
fn a_crown_tower_takes_only_its_share_of_every_spell() {
    for (spell, _, share, ticks) in DAMAGING {
        let mut scene = Scene::sandbox();
        scene.play(Blue, spell, at(3500, if spell == "The Log" { 14500 } else { 25500 }));
        scene.run_to(C + 200);
        assert_eq!(scene.wounds(RED_LEFT), each(share, C, ticks.iter().copied()), "{spell}");
    }
}

#[test]
fn a_troop_takes_the_whole_of_every_spell() {
    for (spell, full, _, ticks) in DAMAGING {
        assert_eq!(on_a_troop(spell), vec![full; ticks.len()], "{spell}");
    }
    for (spell, full) in SHORT_OF_TOWERS {
        assert_eq!(on_a_troop(spell)[0], full, "{spell}");
    }
}

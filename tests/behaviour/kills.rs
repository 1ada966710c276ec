//! Which spell or hit kills what.

use threecrown::Catalog;
use threecrown::Side::{Blue, Red};
use threecrown::search::{Kills, kills};

use crate::scene::{Scene, at};

fn table(hitter: &str, victim: &str, levels: [u32; 2]) -> Kills {
    let catalog = Catalog::built_in();
    let cards = |name: &str| catalog.variants(&[name.to_owned()]).unwrap();
    kills(&catalog, &cards(hitter), &cards(victim), levels).unwrap()
}

#[test]
fn it_knows_the_interactions_that_players_do() {
    let known = [
        ("Fireball", "Musketeer", [11, 11], Some(2)),
        ("Fireball", "Musketeer", [12, 11], Some(1)),
        ("Zap", "Goblins", [11, 11], Some(2)),
        ("Zap", "Goblins", [12, 11], Some(1)),
        ("Zap", "Bats", [11, 11], Some(1)),
        ("The Log", "Princess", [11, 11], Some(1)),
        ("The Log", "Princess", [11, 12], Some(2)),
        ("The Log", "Minions", [16, 1], None),
        ("Arrows", "Minions", [11, 11], Some(1)),
        // A shield takes a whole Rocket, and one of the three waves of Arrows after another.
        ("Rocket", "Guards", [11, 11], Some(2)),
        ("Arrows", "Guards", [16, 11], Some(1)),
        ("P.E.K.K.A", "Musketeer", [11, 11], Some(1)),
        ("Knight", "Minions", [11, 11], None),
        ("Hog Rider", "Knight", [11, 11], None),
        ("Hog Rider", "Cannon", [11, 11], Some(3)),
    ];
    for (hitter, victim, levels, hits) in known {
        assert_eq!(table(hitter, victim, levels).hitters[0].hits, [hits], "{hitter} on {victim} at {levels:?}");
    }
}

#[test]
fn a_spell_takes_off_a_lone_troop_what_the_table_says() {
    for spell in table("", "", [11, 11]).hitters {
        let mut scene = Scene::sandbox();
        let name = scene.catalog.name_in_form(scene.card(&spell.card), spell.form);
        // It is out of the towers' reach, and stands still to hit the other.
        let victim = scene.place(Red, "Golem", at(9500, 14_500));
        scene.place(Blue, "Elixir Collector", at(9500, 12_500));
        scene.play(Blue, &name, at(9500, 13_500));
        scene.run_to(scene.frame() + 200);
        let of_the_spell = |event: &&threecrown::Event| {
            event.source.is_some_and(|source| source.card().map(|card| scene.catalog.name(card)) == Some(&spell.card))
        };
        let damage = |event: &threecrown::Event| match event.what {
            threecrown::What::Damaged { amount, .. } => Some(i32::from(amount.0)),
            _ => None,
        };
        let blows: Vec<_> = scene.events_on(victim).filter(of_the_spell).filter_map(damage).collect();
        // Some go on to put a unit down, whose hits follow.
        assert!(
            (1..=blows.len()).any(|count| blows[..count].iter().sum::<i32>() == spell.damage),
            "{name}: {blows:?}, not {}",
            spell.damage
        );
    }
}

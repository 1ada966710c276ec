//! Which evolutions and heroes a game version has.

use itertools::Itertools;
use threecrown::{CardId, Catalog, Form};

fn with_form(catalog: &Catalog, form: Form) -> Vec<CardId> {
    catalog.tables().cards().filter(|&card| catalog.tables().in_form(card, form).is_some()).collect()
}

#[test]
fn version_16_635_adds_three_evolutions_and_two_heroes() {
    let (new, old) = (Catalog::built_in(), Catalog::of(Catalog::game_named("15.535").unwrap()));
    let names = |catalog: &Catalog, form| {
        with_form(catalog, form).into_iter().map(|card| catalog.name(card).to_owned()).sorted().collect_vec()
    };
    for (form, count, added) in [
        (Form::Evolution, 45, &["Electro Giant", "Giant", "Mirror"][..]),
        (Form::Hero, 18, &["Electro Wizard", "Ice Wizard"]),
    ] {
        let (new, old) = (names(&new, form), names(&old, form));
        assert_eq!((new.len(), old.len()), (count, count - added.len()));
        assert_eq!(new.iter().filter(|name| !old.contains(name)).collect_vec(), added);
    }
}

#[test]
fn every_form_is_read_from_its_name_and_from_its_place_in_a_link() {
    let catalog = Catalog::built_in();
    let plain = ["Arrows", "Fireball", "Rocket", "Poison", "Freeze", "Rage", "Tornado"];
    for (form, word, place) in [(Form::Evolution, "evo", 0), (Form::Hero, "hero", 1)] {
        for card in with_form(&catalog, form) {
            let (name, mut cards) = (catalog.name(card), plain.map(|name| catalog.card(name).unwrap()).to_vec());
            cards.insert(place, card);
            let ids = cards.iter().map(|&card| catalog.tables()[card].game_id).join(";");
            let link = format!("https://link.clashroyale.com/deck/en?deck={ids}");
            for text in [link, format!("{word} {name}, {}", plain.join(", "))] {
                assert_eq!(catalog.deck(&text).unwrap().form(card), form, "{text}");
            }
        }
    }
}

//! Which plays of a deck's card put its evolution or its hero down.

use threecrown::Side::{Blue, Red};
use threecrown::{Form, What};

use crate::scene::{Scene, at, dealt};

/// Plays the cards in turn, each as soon as it can be. Returns the forms of the plays that name `watched`.
fn forms_played(deck: &str, order: &[&str], watched: &str) -> Vec<Form> {
    let triple = threecrown::Catalog::built_in().mode("triple-elixir").unwrap();
    let mut scene = Scene::open(dealt(deck).mode(triple));
    for name in order {
        let card = scene.card(name);
        scene.run_until(|s| s.view(Blue).can_play(card).is_ok());
        scene.play(Blue, name, at(500, 1500));
        scene.step();
    }
    let plays = scene.events().iter().filter(|event| matches!(event.what, What::Played { .. }));
    let watched = Some(scene.card(watched));
    plays.filter_map(|event| event.source).filter(|play| play.card() == watched).map(threecrown::Actor::form).collect()
}

const REST: [&str; 7] = ["Zap", "Arrows", "Rage", "Giant Snowball", "Freeze", "Tornado", "Earthquake"];

fn forms_over(card: &str, form: &str, rounds: usize) -> Vec<Form> {
    let round = [&[card][..], &REST].concat();
    forms_played(&format!("{form} {}", round.join(", ")), &round.repeat(rounds), card)
}

#[test]
fn an_evolution_comes_after_its_cycles_and_then_counts_afresh() {
    use Form::{Base, Evolution};
    assert_eq!(forms_over("Skeletons", "evo", 6), [Base, Base, Evolution, Base, Base, Evolution]);
    assert_eq!(forms_over("Wizard", "evo", 4), [Base, Evolution, Base, Evolution]);
}

#[test]
fn every_play_of_a_hero_is_the_hero() {
    assert_eq!(forms_over("Knight", "hero", 3), [Form::Hero; 3]);
}

#[test]
fn a_mirror_repeats_a_hero_but_not_an_evolution_and_moves_no_counter() {
    use Form::{Base, Evolution, Hero};
    let round = ["Wizard", "Zap", "Arrows", "Rage", "Freeze"];
    let order = [&round[..], &["Wizard", "Mirror"], &round[1..], &["Wizard"]].concat();
    let deck = |form| format!("{form} Wizard, Zap, Arrows, Rage, Freeze, Mirror, Tornado, Earthquake");
    assert_eq!(forms_played(&deck("evo"), &order, "Wizard"), [Base, Evolution, Base, Base]);
    assert_eq!(forms_played(&deck("hero"), &order, "Wizard"), [Hero; 4]);
}

#[test]
fn a_clone_of_an_evolved_troop_is_the_base_troop_and_one_of_a_hero_has_no_button() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "evo Knight", at(3500, 10_500));
    let hero = scene.place(Red, "hero Knight", at(14_500, 21_500));
    scene.play(Blue, "Clone", at(3500, 10_500));
    scene.play(Red, "Clone", at(14_500, 21_500));
    scene.run_until(|s| s.population() == 4);
    assert_eq!(scene.made("Knight").len(), 1);

    scene.press(Red, "Knight");
    scene.run_until(|s| s.unit(hero).shield().0 > 0);
    assert_eq!(scene.view(Red).buttons().count(), 0);
}

#[test]
fn there_are_45_evolutions_of_which_14_take_one_cycle_and_18_heroes() {
    let tables = threecrown::built_in_tables();
    let of = |form| tables.cards().filter_map(|card| tables.in_form(card, form)).collect::<Vec<_>>();
    let with_cycles = |cycles| of(Form::Evolution).into_iter().filter(|&form| tables[form].cycles == cycles).count();
    assert_eq!([with_cycles(1), with_cycles(2), of(Form::Hero).len()], [14, 31, 18]);
}

#[test]
fn an_evolved_mirror_evolves_what_it_repeats_on_every_third_play() {
    use Form::{Base, Evolution, Hero};
    let repeats = |card: &str, name: &str, rounds| {
        let deck = format!("{card}, Zap, Arrows, Rage, evo Mirror, Freeze, Tornado, Earthquake");
        let order = [name, "Mirror", "Zap", "Arrows", "Rage", "Freeze", "Tornado", "Earthquake"].repeat(rounds);
        forms_played(&deck, &order, name).into_iter().skip(1).step_by(2).collect::<Vec<_>>()
    };
    assert_eq!(repeats("Skeletons", "Skeletons", 4), [Base, Base, Evolution, Base]);
    assert_eq!(repeats("hero Knight", "Knight", 3), [Hero, Hero, Evolution]);
    assert_eq!(repeats("hero Ice Golem", "Ice Golem", 3), [Hero; 3]);
    assert_eq!(repeats("Fire Spirit", "Fire Spirit", 3), [Base; 3]);
}

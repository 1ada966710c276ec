//! Evolutions and heroes. A rule names the card, and holds for each of its forms.

use threecrown::agents::{Agent, Random, play_out};
use threecrown::tactics::{Almanac, Board};
use threecrown::{BySide, Catalog, Form, Setup, Side};

use super::{Game, compile};

const FILLERS: [&str; 8] =
    ["Minions", "Spear Goblins", "Fire Spirit", "Heal Spirit", "Guards", "Bandit", "Fisherman", "Night Witch"];

/// A deck of a card in a form and seven plain troops, and a rule that plays those.
fn deck_and_cycle(card: &str) -> (String, String) {
    let others: Vec<_> = FILLERS.into_iter().filter(|other| !card.ends_with(other)).take(7).collect();
    (format!("{card}, {}", others.join(", ")), format!("play {} at back", others.join(" or ")))
}

#[test]
fn a_script_plays_every_form_and_presses_every_heros_button() {
    let cards = Catalog::built_in();
    let (tables, mut engine) = (cards.tables(), cards.engine());
    let forms = tables.cards().flat_map(|card| [Form::Evolution, Form::Hero].map(|form| (card, form)));
    let forms: Vec<_> = forms.filter(|&(card, form)| tables.in_form(card, form).is_some()).collect();
    assert_eq!(forms.len(), 45 + 18);
    for (card, form) in forms {
        let (name, (deck, cycle)) = (cards.name(card), deck_and_cycle(&cards.name_in_form(card, form)));
        let press = if form == Form::Hero { format!("press {name}") } else { String::new() };
        let script = compile(&format!(
            "deck {deck}\n{press}\nplay {name} at bridge\nwait if holding {name} or elixir < 6\n{cycle}"
        ));
        let mut battle = engine.start(&Setup::ladder(script.deck().deck, script.deck().deck)).unwrap();
        let (mut own, mut enemy) = (script.agent(0), Random::new(0));
        play_out(&mut engine, &mut battle, BySide([&mut own, &mut enemy]), &mut ());
        // No evolution needs more than two plays of its base card before it.
        let least = if form == Form::Hero { 1 } else { 3 };
        assert!(own.rule_counts()[0] >= least, "{deck}: {:?}", own.rule_counts());
    }
}

#[test]
fn a_hero_goes_by_its_cards_name_in_a_group_a_push_and_a_press() {
    let deck = "hero Musketeer, Skeletons, Cannon, Fireball, Knight, Hog Rider, Ice Spirit, The Log";
    let rules =
        "push duo = Musketeer at back then Skeletons behind duo\nstart duo\npress Musketeer if any my Musketeer";
    let given = Game::with_deck(deck, rules).run(100);
    let given: Vec<_> = given.iter().map(|one| (&*one.card, one.at.is_some())).collect();
    assert_eq!(given, [("Musketeer", true), ("Skeletons", true), ("Musketeer", false)]);
}

#[test]
fn an_enemys_form_is_seen_and_answered_as_its_card() {
    let cards = Catalog::built_in();
    let (own, _) = deck_and_cycle("Skeletons");
    let (enemy, _) = deck_and_cycle("hero Knight");
    let [own_deck, enemy] = [&own, &enemy].map(|deck| cards.deck(deck).unwrap());
    let rules = "answer enemy Knight with Skeletons or Minions at back if enemy played Knight";
    let mut game = Game::with(&own, rules, Side::Blue, |_| Setup::ladder(own_deck, enemy).shuffle(false));
    game.scene.play(Side::Red, "Knight", crate::scene::at(3500, 20_500));
    assert_eq!(game.cards(60), ["Skeletons"]);
}

#[test]
fn damage_is_that_of_the_form_in_the_hand() {
    // A Zap takes 48 off a tower, and an evolved one strikes twice. Every third Zap is evolved.
    let (deck, cycle) = deck_and_cycle("evo Zap");
    let mut game = Game::with_deck(&deck, &format!("play Zap at goal if damage(Zap) > 60\nplay Zap at back\n{cycle}"));
    while game.agent.rule_counts()[0] == 0 && game.scene.frame() < 3000 {
        game.run(10);
    }
    assert_eq!(game.agent.rule_counts()[..2], [1, 2]);
}

#[test]
fn a_form_is_reckoned_at_the_level_of_its_card() {
    let game = Game::with_deck(&deck_and_cycle("evo Zap@1").0, "play Zap at best");
    let (view, zap) = (game.scene.view(Side::Blue), game.scene.card("Zap"));
    let (almanac, evolved) = (Almanac::new(view.tables()), view.tables().in_form(zap, Form::Evolution).unwrap());
    let growth = Board::new(&view, &almanac).card_growth(evolved);
    assert!((growth - 1.0).abs() < 1e-6, "{growth}");
}

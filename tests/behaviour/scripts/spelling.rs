//! A script as people save and type it.

use threecrown::Catalog;
use threecrown::agents::AgentKind;
use threecrown::batch::{Batch, Contender};

use super::{GOLEM, HOG, compile};

/// The hash of two matches against `random`.
fn play(text: &str) -> u64 {
    let (cards, script) = (Catalog::built_in(), compile(text));
    let [own, enemy] = [AgentKind::Script(script.clone()), AgentKind::Random]
        .map(|agent| Contender::built_in(script.deck().deck, agent));
    Batch::new(&cards, own, enemy).run(0..2, 1, || ()).unwrap().hash
}

#[test]
fn a_byte_order_mark_line_ends_tabs_and_letter_case_change_nothing() {
    for clean in [HOG, GOLEM] {
        let (hash, digest) = (play(clean), compile(clean).digest());
        let variants = [
            format!("\u{feff}{}", clean.replace('\n', "\r\n").replace(' ', "\t").to_uppercase()),
            clean.replace('\n', "\r").to_lowercase(),
            clean.replace(' ', "\u{a0} ").replace('\n', " # why\n\n    "),
            clean.replace(" >= ", ">=").replace(", ", ",").replace(" = ", "=").trim_end().to_owned(),
        ];
        for text in variants {
            assert_eq!((play(&text), compile(&text).digest()), (hash, digest), "{text}");
        }
    }
}

#[test]
fn nicknames_other_signs_and_another_order_of_definitions_play_the_same() {
    let text =
        HOG.replace("Hog Rider", "hog").replace("The Log", "log").replace(">=", "≥").replace("20s", "20 seconds");
    let place = "place pull = 8.5, 9.5\n";
    assert_eq!(play(&(text.replace(place, "") + place)), play(HOG));
}

#[test]
fn another_figure_is_another_script() {
    let other = HOG.replace("elixir >= 7", "elixir >= 4.0");
    assert_ne!(play(&other), play(HOG));
    assert_ne!(compile(&other).digest(), compile(&other.replace("4.0", "40")).digest());
}

#[test]
fn the_longest_name_of_a_card_is_taken_even_if_it_holds_a_word_of_the_language() {
    let deck = "deck Giant, Giant Skeleton, Inferno Tower, Mini P.E.K.K.A, P.E.K.K.A, X-Bow, Goblins, Goblin Giant";
    let script = compile(&format!(
        "{deck}\nplay Giant Skeleton or Inferno Tower or mini pekka or X-Bow or Goblin Giant at back"
    ));
    assert!(script.warnings()[0].message.starts_with("no rule plays Giant, P.E.K.K.A or Goblins,"));
}

#[test]
fn a_name_may_be_a_card_or_any_word_that_is_not_reserved() {
    let names = "group swarm = enemy Minions\ngroup threat = enemy\nplace other = 1, 1\npush knight = Knight at other";
    let rules = "answer swarm with Musketeer\nstart knight if any threat and not worth, mark worth for 1s";
    assert_eq!(compile(&format!("deck {}\n{names}\n{rules}", super::OWN)).rules().len(), 2);
}

#[test]
fn a_deck_is_read_as_anywhere_else_and_level_fills_in_what_it_leaves_open() {
    let cards = Catalog::built_in();
    assert_eq!(compile("deck Hog 2.6").deck().deck, cards.deck("Hog 2.6").unwrap());
    let deck = compile(&HOG.replace("Cannon, Ice", "Cannon@9, Ice").replace("place", "level 14\nplace")).deck().deck;
    let [cannon, skeletons] = ["Cannon", "Skeletons"].map(|name| cards.card(name).unwrap());
    assert_eq!([deck.level(cannon), deck.level(skeletons), deck.tower_level()], [Some(9), Some(14), Some(14)]);
    assert_eq!(deck.form(skeletons), threecrown::Form::Evolution);
}

#[test]
fn the_first_versions_sample_of_a_script_compiles_and_plays() {
    let script = compile(include_str!("../../fixtures/script.crown"));
    let deck =
        "evo Skeletons, hero Musketeer, Archer Queen, Ice Golem@12, Hog Rider, Cannon, Fireball, The Log, Cannoneer";
    let cards = Catalog::built_in();
    assert_eq!(script.deck().deck.without_levels(), cards.deck(deck).unwrap().without_levels());
    // Twenty rules, and the two later steps of a push.
    assert_eq!(script.rules().len(), 22);
    assert_ne!(play(script.text()), play(&format!("deck {deck}\nlevel 11")));
}

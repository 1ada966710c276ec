//! `otherwise learned`, and `never`.

use threecrown::agents::{Agent, AgentKind};
use threecrown::batch::{Batch, Contender};
use threecrown::{Catalog, Side::Red};

use super::{Game, OWN, compile, messages};
use crate::scene::at;

/// The cards that it plays against a Knight every ten seconds, and its rules' counts.
fn plays(rules: &str) -> (Vec<super::Given>, Vec<u32>) {
    let (mut game, mut given) = (Game::new(rules), Vec::new());
    for _ in 0..6 {
        game.scene.place(Red, "Knight", at(3500, 18_000));
        given.extend(game.run(200));
    }
    (given, game.agent.rule_counts().to_vec())
}

#[test]
fn with_no_rule_it_plays_any_deck_as_learned_does() {
    let catalog = Catalog::built_in();
    let (script, deck) = (compile(&format!("deck {OWN}\notherwise learned")), catalog.deck("Log Bait").unwrap());
    assert!(script.warnings().is_empty());
    let tally = |kind| {
        let [blue, red] = [kind, AgentKind::Heuristic].map(|kind| Contender::built_in(deck, kind));
        assert!(blue.player().check_decks(blue.decks(), &catalog).unwrap().is_empty());
        Batch::new(&catalog, blue, red).run(0..2, 1, || ()).unwrap()
    };
    assert_eq!(tally(AgentKind::Script(script)), tally(AgentKind::default()));
}

#[test]
fn a_ban_binds_the_fallback_and_the_rules_below_it_but_not_those_above() {
    let rules = "play Skeletons at left back\nnever play Skeletons or Cannon\nplay Cannon at back\notherwise learned";
    let (given, counts) = plays(rules);
    let skeletons: Vec<_> = given.iter().filter(|given| given.card == "Skeletons").collect();
    assert!(!skeletons.is_empty() && skeletons.iter().all(|given| given.at == Some((8.5, 0.5))), "{given:?}");
    assert!(given.iter().all(|given| given.card != "Cannon"), "{given:?}");
    assert!(
        counts[1] > 0 && counts[2] == 0 && counts[3] > 0 && (counts[0] + counts[3]) as usize == given.len(),
        "{counts:?}"
    );
}

#[test]
fn a_ban_can_ask_what_the_play_would_hit() {
    let is_cast = |place: &str| {
        let rules = format!("place king = 8.5, 28.5\nnever play Fireball if hits king\nplay Fireball at {place}");
        !Game::new(&rules).run(1).is_empty()
    };
    assert!(is_cast("goal") && !is_cast("king"));
}

#[test]
fn a_wait_holds_the_fallback_back() {
    let (given, _) = plays("wait if seconds < 30\notherwise learned");
    assert!(given[0].tick >= 600, "{given:?}");
}

#[test]
fn what_cannot_be_meant_is_an_error() {
    let first = |rules: &str| messages(&format!("deck {OWN}\n{rules}")).remove(0);
    assert_eq!(first("otherwise learned\nwait"), "3:1: no rule can follow \"otherwise learned\", which is on line 2");
    assert!(first("otherwise heuristic").contains("\"learned\""));
    assert!(first("never play Knight if hits tower\notherwise learned").contains("Knight is no spell"));
    assert!(first("play Knight at opposite bridge\notherwise learned").contains("if any"));
    assert!(first("play Knight at back if evolved Knight\notherwise learned").contains("evo Knight"));
    assert!(first("play Fireball at best if value + harm > 3\notherwise learned").contains("only a figure"));
}

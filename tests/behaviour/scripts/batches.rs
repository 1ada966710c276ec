//! Scripts in batches and comparisons.

use threecrown::Catalog;
use threecrown::agents::AgentKind;
use threecrown::batch::{Batch, Contender, Difference};
use threecrown::script::Shipped;

use super::{GOLEM, HOG, compile};

/// A script's wins in mirror matches against another agent.
fn wins(text: &str, enemy: AgentKind, matches: u64) -> u64 {
    let (cards, script) = (Catalog::built_in(), compile(text));
    let [own, enemy] =
        [AgentKind::Script(script.clone()), enemy].map(|agent| Contender::built_in(script.deck().deck, agent));
    Batch::new(&cards, own, enemy).seed(8).run(0..matches, 2, || ()).unwrap().wins[0]
}

#[test]
fn each_shipped_script_beats_random_nine_times_in_ten() {
    for Shipped { name, text } in Shipped::ALL {
        assert!(wins(text, AgentKind::Random, 30) >= 27, "{name}");
    }
}

#[test]
fn at_least_three_shipped_scripts_beat_the_heuristic_with_their_own_deck() {
    let wins = Shipped::ALL.map(|script| wins(script.text, AgentKind::Heuristic, 50));
    assert!(wins.iter().filter(|&&wins| wins > 25).count() >= 3, "{wins:?} of 50");
}

#[test]
fn both_examples_beat_random() {
    for text in [HOG, GOLEM] {
        assert!(wins(text, AgentKind::Random, 20) > 10);
    }
}

#[test]
fn a_difference_has_the_interval_of_bonett_and_price() {
    // With one added to each count of 98 pairs: 0.2 - 0.1, give or take 1.96 x sqrt((0.3 - 0.01) / 100).
    let Difference { difference, difference_interval: [low, high], .. } = Difference::of(98, [19, 9]);
    for (figure, expected) in [(difference, 10.0 / 98.0), (low, -0.00555), (high, 0.20555)] {
        assert!((figure - expected).abs() < 1e-5, "{figure} is not {expected}");
    }
}

#[test]
fn every_script_in_the_manual_compiles_without_a_warning() {
    let blocks = include_str!("../../../docs/scripts.md").split("```crown\n").skip(1);
    let blocks: Vec<_> = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    let (whole, parts): (Vec<_>, Vec<_>) = blocks.into_iter().partition(|block| block.contains("deck "));
    assert!(whole.len() >= 2 && !parts.is_empty());
    for text in &whole {
        assert_eq!(compile(text).warnings(), []);
    }
    // A part belongs to the first script, above its rules.
    for part in &parts {
        assert_eq!(compile(&format!("{part}{}", whole[0])).warnings(), [], "{part}");
    }
}

//! What is said of a script that plays, but hardly as it was meant to.

use threecrown::script::Shipped;

use super::{GOLEM, HOG, OWN, compile, messages};

/// Why each of these rules can never run. They begin on line 2.
fn never(rules: &str) -> Vec<String> {
    let script = compile(&format!("deck {OWN}\n{rules}"));
    let cause = |warning: &threecrown::script::Diagnostic| {
        Some(format!("{}: {}", warning.line, warning.message.strip_prefix("this rule can never run: ")?))
    };
    script.warnings().iter().filter_map(cause).collect()
}

#[test]
fn the_examples_and_the_shipped_scripts_have_nothing_amiss() {
    for text in Shipped::ALL.map(|script| script.text).into_iter().chain([HOG, GOLEM]) {
        assert_eq!(messages(text), [""; 0], "{text}");
    }
}

#[test]
fn a_rule_that_one_above_always_forestalls_can_never_run() {
    let waits = "3: line 2 waits whenever its condition holds";
    let acts = "3: line 2 always acts in its place";
    for (rules, cause) in [
        ("wait\nplay Knight at back", "3: line 2 always waits"),
        ("wait if elixir < 9\nplay Knight at back if elixir <= 5 and any enemy", waits),
        ("wait if no enemy or crowns > 0\nplay Knight at back if no enemy", waits),
        ("play Knight or Cannon at back\nanswer enemy with Cannon", acts),
        ("play Knight at back if elixir >= 5\nplay Knight at bridge if 7 < elixir or elixir = 6", acts),
        ("play Fireball at best if value >= 4\nplay Fireball at best if value >= 6", acts),
    ] {
        assert_eq!(never(rules), [cause], "{rules}");
    }
}

#[test]
fn a_rule_whose_condition_is_impossible_can_never_run() {
    for condition in ["elixir > 10", "elixir < 3 and elixir > 5", "any enemy and no enemy", "1 > 2", "count(my) < 0"] {
        assert_eq!(never(&format!("wait if {condition}")), ["2: its condition never holds"], "{condition}");
    }
}

#[test]
fn a_rule_that_can_run_gets_no_warning() {
    for rules in [
        "wait if elixir >= 10",
        "wait if elixir < 9\nplay Knight at back if elixir <= 9",
        "play Knight at back if elixir >= 7\nplay Knight at bridge if elixir >= 5",
        "play Knight at back\nplay Knight or Cannon at back",
        "play Knight behind my Cannon\nplay Knight at back",
        "answer enemy with Knight\nanswer enemy with Knight",
        "wait if hp(my) >= 0\nplay Knight at back",
        "wait if late\nmark late for 1s if seconds > 9\nplay Knight at back if late",
        "play Knight at bridge if any enemy in lane\nplay Knight at other bridge if any enemy in lane",
        "play Fireball or The Log at best if value >= 4\nplay Fireball at best if harm >= 4",
    ] {
        assert_eq!(never(rules), [""; 0], "{rules}");
    }
}

#[test]
fn names_and_cards_that_nothing_uses_are_pointed_out() {
    let text = HOG.replace(" at pull", "").replace(" or Ice Golem", "").replace("if safe and", "if");
    assert_eq!(
        messages(&text),
        [
            "2:1: no rule plays Ice Golem, and a card that is never played blocks the hand",
            "3:7: the place \"pull\" is never used",
            "6:6: the mark \"safe\" is never used",
        ]
    );
}

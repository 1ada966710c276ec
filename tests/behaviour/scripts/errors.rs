//! What is said of a script that cannot be played.

use threecrown::script::{Script, limits};
use threecrown::{Catalog, Dice};

use super::{GOLEM, HOG, OWN, messages};

/// The messages on these lines, which follow a deck on line 1.
fn errors(lines: &str) -> Vec<String> {
    let text = format!("deck {OWN}\n{lines}");
    assert!(Script::compile("", &text, &Catalog::built_in()).is_err(), "{lines} compiles");
    messages(&text)
}

#[test]
fn every_error_is_reported_at_once_with_its_line_and_a_caret() {
    let text = HOG.replacen("play Hog Rider", "play Hog Ridr", 1).replace("with Musketeer", "with Cannon");
    let text = text.replace("play Fireball", "play Rocket");
    let expected = r#"hog.crown:7:20: Cannon cannot hit air, so it can never answer "flyers"
  |
7 | answer flyers with Cannon
  |                    ^
hog.crown:9:6: Rocket is not in this deck (line 2)
  |
9 | play Rocket at best if value >= 6
  |      ^
hog.crown:11:6: no card is called "Hog Ridr"; did you mean Hog Rider?
   |
11 | play Hog Ridr at bridge if elixir >= 7 and no enemy building
   |      ^"#;
    assert_eq!(Script::compile("hog.crown", &text, &Catalog::built_in()).unwrap_err().to_string(), expected);
}

#[test]
fn warnings_come_with_the_errors() {
    let text = GOLEM.replace("not resting", "not restng").replace("wait if elixir < 9.5", "wait");
    let said = Script::compile("golem.crown", &text, &Catalog::built_in()).unwrap_err().to_string();
    assert_eq!(
        said.lines().step_by(4).collect::<Vec<_>>(),
        [
            r#"golem.crown:11:36: nothing marks "restng"; did you mean "resting"?"#,
            "golem.crown:14:1: warning: this rule can never run: line 13 always waits",
        ]
    );
}

#[test]
fn a_misspelt_word_of_the_language_is_found_and_the_rest_of_its_line_still_checked() {
    for (line, column, slip, meant) in [
        ("plya Knight at back", 1, "plya", "play"),
        ("play Hog Rider att bridge", 16, "att", "at"),
        ("play Knight at back if elixr >= 7", 24, "elixr", "elixir"),
        ("answer enemy air wth Musketeer", 18, "wth", "with"),
        ("wait if enmy played Zap", 9, "enmy", "enemy"),
        ("wait if elixir > 1 adn seconds > 1", 20, "adn", "and"),
    ] {
        assert_eq!(errors(line), [format!("2:{column}: {slip:?} does not belong here; did you mean {meant:?}?")]);
    }
    assert_eq!(errors("plya Rocket at back").len(), 2);
}

#[test]
fn each_fault_is_named_at_its_place() {
    for (lines, start) in [
        ("play Knight", "2:12: the statement ends too soon: expected \"ahead\", \"at\""),
        ("play Knight at back if", "2:23: the statement ends too soon: expected a condition"),
        ("wait if elixir 7", "2:16: expected a comparison such as >=, not \"7\""),
        ("wait if (elixir > 7", "2:20: the statement ends too soon: expected \")\""),
        ("Knight at back", "2:1: no statement begins with \"Knight\""),
        ("place if = 1, 2", "2:7: \"if\" is a word of the language"),
        ("think 5", "2:8: the statement ends too soon: expected an s for seconds"),
        ("think 0.33s", "2:7: this time runs from 0.05s to 60s"),
        ("think 1s\nthink 2s", "3:1: \"think\" is given already, on line 2"),
        ("level 17", "2:7: a level is a whole number from 1 to 16"),
        ("rollouts 2.5", "2:10: the number of rollouts is a whole number"),
        ("place far = 3, 40\nplay Knight at far", "2:16: y runs from 0 to 32"),
        ("place a = 1, 2\nplace A = 3, 4", "3:7: there is a place called \"A\" already, on line 2"),
        ("play Knight at brige", "2:16: no place is called \"brige\"; did you mean \"bridge\"?"),
        ("play evo Skeletons at back", "2:6: no card is called \"evo Skeletons\"; did you mean Skeletons?"),
        ("start siege", "2:7: no push is called \"siege\"; define it with \"push\""),
        ("wait if any Knight", "2:13: no group is called \"Knight\"; put \"my\" or \"enemy\" before"),
        ("wait if any enemy grond", "2:19: no trait or card is called \"grond\"; did you mean \"ground\"?"),
        ("wait if any my Golem", "2:16: Golem is not in this deck (line 1)"),
        ("wait if any enemy air ground", "2:13: no unit matches \"enemy air ground\": none is both"),
        ("wait if any enemy above 9 below 8", "2:13: no unit matches"),
        ("wait if any enemy Giant air Golem", "2:29: a unit comes from one card"),
        ("group g = enemy\nwait if g", "3:9: nothing marks \"g\"; did you mean \"any g\"?"),
        ("group a = b\ngroup b = enemy", "2:11: the group \"b\" must be defined above this line"),
        ("group a = a", "2:11: the group \"a\" must be defined above this line"),
        ("group a = my\ngroup b = my near a\ngroup c = my near b", "4:19: \"b\" is itself near a group"),
        ("group a = my\npush a = Knight at back", "3:6: \"a\" cannot name both a group and a push"),
        ("mark hog for 1s if enemy played Zap or hog", "2:40: \"hog\" could be a card or a mark"),
        ("play Knight at best", "2:6: Knight is no spell that does damage, so it has no best place"),
        ("play Fireball at goal if value > 3", "2:26: only a spell that is played \"at best\" has a value"),
        ("play Knight on threat", "2:16: there is a threat only after"),
        ("answer my troop with Knight", "2:8: only the enemy's troops and buildings can be answered"),
        ("answer enemy Minions with The Log", "2:27: The Log cannot hit air"),
        ("press Cannon", "2:7: Cannon has no button to press"),
        ("press Musketeer", "2:7: Musketeer has no button to press; for one, list \"hero Musketeer\" in the deck"),
        ("push p = Fireball at goal", "2:10: a push opens with a troop or a building"),
        ("wait if odds(odds(elixir > 1 after 1s) > 1% after 1s) > 1%", "2:14: odds cannot stand within odds"),
        ("wait if odds(elixir > 1 after 1s) > 101%", "2:37: a percentage runs from 0 to 100"),
        ("wait if hp(my) > 99999999999", "2:18: a number is at most 1000000"),
    ] {
        let said = errors(lines);
        assert!(said.len() == 1 && said[0].starts_with(start), "{lines}: {said:#?}");
    }
}

#[test]
fn each_unknown_card_of_the_deck_is_reported_and_no_rule_is_blamed_for_it() {
    let said = messages(
        "deck Knigt, Musketeer, Cannon, Fireball,\n  Skeletons, Hog Rider, Ice Spirit, Arows\nplay Zap at goal",
    );
    assert_eq!(
        said,
        [
            r#"1:6: no card is called "Knigt"; did you mean Knight?"#,
            r#"2:37: no card is called "Arows"; did you mean Arrows?"#
        ]
    );
    assert_eq!(messages("deck Knight, Zap\nwait"), ["1:6: a deck has 8 cards, not 2"]);
    assert!(messages("")[0].starts_with("1:1: the script has no deck"));
}

#[test]
fn a_definition_that_cannot_be_parsed_does_not_make_errors_of_its_uses() {
    assert_eq!(errors("place pull = 8.5\nplay Cannon at pull\nmark safe for\nwait if safe").len(), 2);
}

#[test]
fn the_caret_lines_up_after_tabs_and_wide_letters() {
    let said = Script::compile("a", &format!("deck {OWN}\nplace\t橋 = 1, 99"), &Catalog::built_in()).unwrap_err();
    assert_eq!(said.to_string(), "a:2:14: y runs from 0 to 32\n  |\n2 | place    橋 = 1, 99\n  |                  ^");
}

#[test]
fn an_error_shows_no_control_character_and_little_of_a_long_line() {
    let said = |line: &str| Script::compile("a", &format!("deck {OWN}\n{line}"), &Catalog::built_in()).unwrap_err();
    let hostile = said("wait if \u{1b}[2J \u{9b}2J \u{7} \u{202e}").to_string();
    assert!(!hostile.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{hostile:?}");
    for filler in ["z", "橋", "\u{301}"] {
        let long = said(&format!("wait if{}! {}", " ".repeat(9000), filler.repeat(9000))).to_string();
        assert!(long.starts_with("a:2:9008: ") && long.chars().count() < 700, "{long}");
    }
}

#[test]
fn each_limit_can_be_reached_and_not_passed() {
    type Writer<'a> = &'a dyn Fn(usize) -> String;
    let repeat = |count: usize, line: &str| (0..count).map(|n| line.replace('N', &n.to_string())).collect::<String>();
    let cases: [(usize, Writer, &str); 8] = [
        (limits::RULES, &|n| repeat(n, "answer enemy with Knight\n"), "at most 64 rules"),
        (limits::NAMES, &|n| repeat(n, "place pN = 1, 1\n"), "at most 16 places"),
        (limits::NAMES, &|n| repeat(n, "mark mN for 1s if elixir > 1\n"), "at most 16 marks"),
        (limits::NAMES, &|n| repeat(n, "wait if odds(elixir > 1 after 1s) > 1%\n"), "at most 16 odds"),
        (limits::STEPS, &|n| format!("push p = Knight at back{}", repeat(n - 1, " then Knight at back")), "8 steps"),
        (limits::FACTS, &|n| format!("wait if any my{}", repeat(n - 1, " or seconds = N")), "at most 32 facts"),
        (limits::NESTING, &|n| format!("wait if {}any my{}", "(".repeat(n), ")".repeat(n)), "at most 8 deep"),
        (limits::BYTES, &|n| "#".repeat(n - OWN.len() - 6), "the limit of 64 KB"),
    ];
    for (limit, lines, words) in cases {
        super::compile(&format!("deck {OWN}\n{}", lines(limit)));
        let said = errors(&lines(limit + 1));
        assert!(said.len() == 1 && said[0].contains(words), "{said:?}");
    }
}

#[test]
fn long_runs_of_one_word_exhaust_no_stack() {
    for word in ["(", "not ", "odds(", "enemy ", "Zap or "] {
        assert!(!errors(&format!("wait if {}", word.repeat(60_000 / word.len()))).is_empty());
    }
}

#[test]
fn a_script_with_words_lost_or_exchanged_compiles_or_gets_errors_within_its_text() {
    let (mut dice, cards) = (Dice::new(1), Catalog::built_in());
    let mut compiled = 0;
    for round in 0..600 {
        let mut words: Vec<_> = [HOG, GOLEM][round % 2].split_inclusive([' ', '\n', '(', ')']).collect();
        let [one, other] = [0, 1].map(|_| dice.below(words.len() as u32) as usize);
        words[one] = if round % 3 == 0 { "" } else { words[other] };
        let text = words.concat();
        match Script::compile("", &text, &cards) {
            Ok(_) => compiled += 1,
            Err(errors) => assert!(errors.0.iter().all(|error| error.line <= text.lines().count()), "{errors}"),
        }
    }
    assert!((1..300).contains(&compiled), "{compiled} compiled");
}

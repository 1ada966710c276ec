//! `odds`, which rolls forks of the battle out.

use threecrown::Side::{Blue, Red};
use threecrown::agents::{Agent, Random, take_turn};
use threecrown::{BySide, Catalog, Setup};

use super::{GOLEM, Game, OWN, compile};

#[test]
fn each_fork_takes_the_rules_action_and_runs_for_the_time_given() {
    let plays =
        |side, odds: &str| !Game::with(OWN, &format!("play Fireball at goal if {odds}"), side, |s| s).run(1).is_empty();
    for side in [Blue, Red] {
        assert!(plays(side, "odds(hp(enemy tower) < 3052 after 3s) = 100%"));
        assert!(plays(side, "odds(hp(enemy tower) < 3052 after 0.5s) = 0%"), "it is still in the air");
        assert!(!plays(side, "odds(crowns > enemy crowns after 3s) > 0%"));
        assert!(plays(side, "odds(seconds = 8 after 3s) >= 100%"));
    }
}

#[test]
fn the_forks_play_the_script_less_its_rules_with_odds() {
    let cards = |last: &str| {
        let first = "play Skeletons at back if odds(any my Cannon after 2s) > 50%";
        Game::new(&format!("{first}\nplay Cannon at back if seconds > 5{last}")).cards(1)
    };
    assert_eq!(cards(""), ["Skeletons"]);
    assert!(cards(" and odds(seconds > 0 after 1s) > 0%").is_empty());
}

#[test]
fn the_enemy_in_the_forks_plays_at_random() {
    // It plays at each of two chances with odds of 1 in 4, so at one of them with odds of 44%.
    let odds = "odds(enemy elixir < 7.7 after 1s)";
    let rules = format!("rollouts 256\nplay Skeletons at back if {odds} > 33% and {odds} < 55%");
    assert_eq!(Game::new(&rules).cards(1), ["Skeletons"]);
}

#[test]
fn a_figure_is_kept_for_five_seconds() {
    let given = Game::new("play Skeletons at back if odds(seconds >= 7 after 1s) > 50%").run(120);
    assert_eq!(given[0].tick, 200, "afresh, it would hold from tick 120");
}

#[test]
fn odds_are_tested_last_wherever_they_stand() {
    let given = Game::new("play Skeletons at back if odds(seconds >= 7 after 1s) > 50% and seconds >= 6").run(120);
    assert_eq!(given[0].tick, 120, "tested at tick 100, the figure would have been kept until 200");
}

#[test]
fn a_clone_goes_on_exactly_as_the_original_does() {
    let (cards, script) =
        (Catalog::built_in(), compile(&GOLEM.replace("value >= 4 and odds(crowns >", "odds(elixir >")));
    let (mut engine, deck) = (cards.engine(), script.deck().deck);
    let mut play = |(mut battle, mut own, mut enemy): (_, threecrown::script::Scripted, Random), ticks| {
        for _ in 0..ticks {
            take_turn(&mut engine, &mut battle, &mut BySide::<&mut dyn Agent>([&mut own, &mut enemy]), &mut ());
        }
        (battle, own, enemy)
    };
    let start = cards.engine().start(&Setup::ladder(deck, deck).seed(3)).unwrap();
    let halfway = play((start, script.agent(1), Random::new(2)), 600);
    let (one, other) = (play(halfway.clone(), 900), play(halfway, 900));
    assert_eq!(one.0, other.0);
    assert!(one.1.rule_counts()[6] > 0, "the rule with odds never acted: {:?}", one.1.rule_counts());
}

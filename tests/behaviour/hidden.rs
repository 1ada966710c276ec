//! What a player cannot see affects neither its forks nor its agent.

use std::collections::BTreeSet;

use threecrown::agents::{Agent, AgentKind, Heuristic, take_turn};
use threecrown::script::Script;
use threecrown::{Battle, BySide, CardId, Catalog, Dice, Engine, Setup, Side, Tile};

const BLUE: &str = "Hog Rider, Musketeer, Cannon, Ice Golem, Skeletons, Ice Spirit, Fireball, The Log";
/// Decks that share only the two cards that Red plays, and hold those in other slots.
const REDS: [&str; 2] = [
    "Knight, Minions, Rocket, Zap, Golem, Witch, Arrows, Tesla",
    "Balloon, Freeze, Minions, Knight, Miner, Poison, Bats, Prince",
];

/// Frame 121 of a battle in which Red has played a Knight and Minions.
fn opening(cards: &Catalog, engine: &mut Engine, red: &str, seed: u64, delay: u32) -> Battle {
    let setup = Setup::ladder(cards.deck(BLUE).unwrap(), cards.deck(red).unwrap());
    let mut battle = engine.start(&setup.shuffle(false).seed(seed).command_delay(delay)).unwrap();
    engine.advance(&mut battle, 90);
    for name in ["Knight", "Minions"] {
        engine.play(&mut battle, Side::Red, cards.card(name).unwrap(), Tile::new(3, 20)).unwrap();
        engine.advance(&mut battle, 15);
    }
    engine.advance(&mut battle, 1);
    battle
}

#[test]
fn no_agent_decides_otherwise_when_the_enemys_hidden_cards_change() {
    let cards = Catalog::built_in();
    let mut engine = cards.engine();
    let rule = "play Ice Golem or Musketeer or Hog Rider or Cannon or Skeletons or Ice Spirit at back";
    let text = format!("deck {BLUE}\n{rule} if odds(count(enemy) > 1 after 2s) > 30% or elixir > 9");
    let script = AgentKind::Script(Script::compile("odds", &text, &cards).unwrap());
    for name in ["random", "heuristic", "search:1500"].map(|name| name.parse().unwrap()).into_iter().chain([script]) {
        let [one, other] = [0, 1].map(|case| {
            let mut battle = opening(&cards, &mut engine, REDS[case], case as u64, 0);
            let mut agent = name.agent(5, &cards);
            let mut commands = Vec::new();
            for _ in 0..600 {
                if let Some(command) = agent.decide(&engine.view(&battle, Side::Blue)) {
                    engine.submit(&mut battle, Side::Blue, command).unwrap();
                    commands.push((battle.tick(), command));
                }
                engine.advance(&mut battle, 1);
            }
            commands
        });
        assert!(one.len() >= 3, "{name} gave only {one:?}");
        assert_eq!(one, other, "{name}");
    }
}

#[test]
fn a_redrawn_fork_keeps_no_trace_of_hidden_cards_waiting_commands_or_the_generator() {
    let cards = Catalog::built_in();
    let mut engine = cards.engine();
    let mut battles = [0, 1].map(|case| opening(&cards, &mut engine, REDS[case], case as u64, 10));
    for battle in &mut battles {
        engine.advance(battle, 100);
    }
    engine.play(&mut battles[0], Side::Red, cards.card("Zap").unwrap(), Tile::new(3, 6)).unwrap();
    let [one, other] = battles.map(|battle| engine.view(&battle, Side::Blue).redraw(&mut Dice::new(9)));
    assert_eq!(one, other);

    let mut reused = battles[1];
    reused.redraw_from(&engine.view(&battles[0], Side::Blue), &mut Dice::new(9));
    assert_eq!(reused, one);
}

#[test]
fn the_view_tells_the_cards_played_and_their_places_in_the_cycle() {
    let cards = Catalog::built_in();
    let mut engine = cards.engine();
    let battle = opening(&cards, &mut engine, REDS[0], 0, 0);
    let view = engine.view(&battle, Side::Blue);
    let [knight, minions] = ["Knight", "Minions"].map(|name| cards.card(name).unwrap());
    assert_eq!(view.enemy_cards().collect::<Vec<_>>(), [knight, minions]);
    assert_eq!(view.enemy_queue().collect::<Vec<_>>(), [None, None, Some(knight), Some(minions)]);
    // Six to start with, six spent, and 121 ticks' income.
    assert_eq!(view.enemy_elixir().0, 121 * 500);
}

#[test]
fn redrawn_forks_agree_with_all_that_was_seen_and_vary_in_the_rest() {
    let cards = Catalog::built_in();
    let (mut engine, mut dice) = (cards.engine(), Dice::new(1));
    let mut battle = engine.start(&Setup::ladder(cards.deck(BLUE).unwrap(), cards.deck(REDS[1]).unwrap())).unwrap();
    let [mut blue, mut red] = [0, 1].map(|seed| Heuristic::new(seed, cards.tables()));
    let mut guessed = BTreeSet::new();
    for _ in 0..2000 {
        take_turn(&mut engine, &mut battle, &mut BySide::<&mut dyn Agent>([&mut blue, &mut red]), &mut ());
        let fork = engine.view(&battle, Side::Blue).redraw(&mut dice);
        engine.check(&fork).unwrap();
        let seen = |battle| {
            let view = engine.view(battle, Side::Blue);
            let enemy = (view.enemy_cards().collect::<Vec<_>>(), view.enemy_queue().collect::<Vec<_>>());
            (view.hand(), view.next_card(), view.elixir(), view.enemy_elixir(), enemy, view.unit_count())
        };
        assert_eq!(seen(&fork), seen(&battle));

        let deck: BTreeSet<CardId> = engine.view(&fork, Side::Red).deck().into_iter().flatten().collect();
        assert_eq!(deck.len(), 8);
        assert!(engine.view(&battle, Side::Blue).enemy_cards().all(|card| deck.contains(&card)));
        guessed.extend(deck);
    }
    assert_eq!(guessed.len(), cards.tables().cards().count());
}

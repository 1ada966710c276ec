//! The heuristic and search agents.

use std::num::NonZeroU32;

use threecrown::agents::{Agent, AgentKind, Heuristic, Search, play_out, take_turn};
use threecrown::tactics::{Almanac, Board, Lane, Role, Skirmish};
use threecrown::{BySide, Catalog, Deck, Dice, Outcome, Setup, Side, Source};

use crate::scene::{Scene, at};

/// The first agent's wins in one mirror match with each of these presets, seats taking turns.
fn wins(agents: [&str; 2], every: usize) -> usize {
    let cards = Catalog::built_in();
    let mut engine = cards.engine();
    let decks = cards.classic_presets().unwrap().into_iter().step_by(every);
    let won = (0..).zip(decks).filter(|&(seed, (_, deck))| {
        let mut battle = engine.start(&Setup::ladder(deck, deck).seed(seed)).unwrap();
        let [mut first, mut second] = agents.map(|name| name.parse::<AgentKind>().unwrap().agent(seed, &cards));
        let (mut seats, seat) = (BySide::<&mut dyn Agent>([&mut first, &mut second]), seed as usize % 2);
        seats.0.rotate_left(seat);
        play_out(&mut engine, &mut battle, seats, &mut ());
        battle.outcome() == Some(Outcome::Won(Side::BOTH[seat]))
    });
    won.count()
}

#[test]
fn the_heuristic_beats_random_with_nearly_every_preset() {
    assert!(wins(["heuristic", "random"], 1) >= 23);
}

#[test]
fn even_a_small_search_beats_the_heuristic_more_often_than_not() {
    assert!(wins(["search:1500", "heuristic"], 4) >= 4);
}

#[test]
fn the_heuristic_plays_every_card_and_is_never_refused() {
    let cards = Catalog::built_in();
    let (mut engine, mut dice) = (cards.engine(), Dice::new(3));
    let mut unplayed: Vec<_> = cards.tables().cards().collect();
    for seed in 0..60 {
        let [blue, red] = [0, 1].map(|_| {
            let mut pool: Vec<_> = cards.tables().cards().collect();
            dice.shuffle(&mut pool);
            pool[4..].sort_by_key(|card| !unplayed.contains(card));
            Deck::new(&pool[..Deck::SIZE]).unwrap()
        });
        let setup = Setup::ladder(blue, red).seed(seed).command_delay(20 * (seed as u32 % 2));
        let mut battle = engine.start(&setup).unwrap();
        let mut agents = BySide::from_fn(|side| Heuristic::new(seed + side as u64, cards.tables()));
        while battle.outcome().is_none() {
            for side in Side::BOTH {
                if let Some(command) = agents[side].decide(&engine.view(&battle, side)) {
                    engine.submit(&mut battle, side, command).unwrap();
                    unplayed.retain(|&card| card != command.card());
                }
            }
            engine.advance(&mut battle, 1);
        }
    }
    assert_eq!(unplayed.iter().map(|&card| cards.name(card)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn agents_fork_with_the_battle_and_search_keeps_to_its_budget() {
    let cards = Catalog::built_in();
    let (mut engine, deck) = (cards.engine(), cards.classic_presets().unwrap()[0].1);
    let battle = engine.start(&Setup::ladder(deck, deck)).unwrap();
    let search = Search::new(1, cards.tables(), NonZeroU32::new(1000).unwrap());
    let mut half_a_minute = |(mut battle, mut blue, mut red): (_, Search, Heuristic)| {
        for _ in 0..600 {
            take_turn(&mut engine, &mut battle, &mut BySide::<&mut dyn Agent>([&mut blue, &mut red]), &mut ());
        }
        (battle, blue, red)
    };
    let original = half_a_minute((battle, search, Heuristic::new(2, cards.tables())));
    let (fork, original) = (half_a_minute(original.clone()), half_a_minute(original));
    assert_eq!(fork.0, original.0);
    assert!((20_000..=60_000).contains(&original.1.simulated_ticks()), "{}", original.1.simulated_ticks());
}

#[test]
fn roles_follow_from_figures() {
    let role = |cards: &Catalog, name| Almanac::new(cards.tables())[cards.card(name).unwrap()].role;
    let cards = Catalog::built_in();
    for (name, expected) in [
        ("Golem", Role::Tank),
        ("P.E.K.K.A", Role::Bruiser),
        ("Royal Hogs", Role::Raider),
        ("Graveyard", Role::Infiltrator),
        ("Mortar", Role::Siege),
        ("Elixir Collector", Role::Collector),
        ("Tombstone", Role::Fort),
        ("Musketeer", Role::Shooter),
        ("Knight", Role::Fighter),
        ("Clone", Role::Boost),
        ("Barbarian Barrel", Role::Spell),
    ] {
        assert_eq!(role(&cards, name), expected, "{name}");
    }
    let text = r#"{"units": {"Knight": {"attack": {"range_mt": 5000}}}}"#.to_owned();
    let patched = Catalog::with_overlays(&[Source { file: "lance.json".to_owned(), text }]).unwrap();
    assert_eq!(role(&patched, "Knight"), Role::Shooter);
}

#[test]
fn a_squad_is_worth_what_its_members_are_whichever_came_first() {
    let [wounded_first, wounded_last] = [[50, 3000], [3000, 50]].map(|hit_points| {
        let mut scene = Scene::sandbox();
        for hp in hit_points {
            scene.place_with_hp(Side::Red, "P.E.K.K.A", at(3500, 20_000), hp);
        }
        let almanac = Almanac::shared(scene.catalog.tables());
        let board = Board::new(&scene.view(Side::Blue), &almanac);
        Skirmish::in_lane(&board, Lane::Left).unwrap().forecast().attackers
    });
    assert!(wounded_first > 0.0 && wounded_first < 14.0, "two cards of 7 elixir are forecast as {wounded_first}");
    assert!((wounded_first - wounded_last).abs() < 0.01, "{wounded_first} and {wounded_last}");
}

#[test]
fn an_agents_name_reads_back_and_a_bad_one_is_explained() {
    for name in ["random", "heuristic", "search", "search:250", "learned", "expert", "expert:900"] {
        assert_eq!(name.parse::<AgentKind>().unwrap().to_string(), name);
    }
    let error = |name: &str| name.parse::<AgentKind>().unwrap_err().to_string();
    assert!(error("smart").contains("learned, expert, expert:BUDGET, heuristic, search"));
    for name in ["search:", "search:0", "search:-1", "search:2s", "search:99999999999", "expert:0"] {
        assert!(error(name).contains("is no budget"), "{name}");
    }
}

//! The agents that play by the network.

use itertools::Itertools;
use threecrown::agents::{Agent, AgentKind, Learned, Model, play_for};
use threecrown::batch::{Batch, Contender, Job, Report, Run};
use threecrown::formats::Scenario;
use threecrown::matches::Idle;
use threecrown::search::Belief;
use threecrown::workers::WorkerPool;
use threecrown::{
    Battle, BySide, Catalog, Command, Deck, Dice, Engine, Hp, Position, Setup, Side, Source, Standing, Ticks, View,
};

use crate::matches::{BEATDOWN, HOG_CYCLE, RandomMatch, ladder};

fn learned(seed: u64, engine: &Engine) -> Learned {
    Learned::new(seed, &Model::shipped(), engine.tables())
}

/// Notes an agent's commands, and insists that each is legal.
struct Watched<A>(A, Vec<(Ticks, Command)>);

impl<A: Agent> Agent for Watched<A> {
    fn decide(&mut self, view: &View) -> Option<Command> {
        let command = self.0.decide(view)?;
        assert_eq!(view.check(command), Ok(()));
        self.1.push((view.tick(), command));
        Some(command)
    }

    fn idle_until(&self) -> Ticks {
        self.0.idle_until()
    }
}

/// Lets two agents play, and gives Blue's commands.
fn commands(
    engine: &mut Engine,
    battle: &mut Battle,
    ticks: u32,
    blue: impl Agent,
    red: impl Agent,
) -> Vec<(Ticks, Command)> {
    let (mut blue, mut red) = (Watched(blue, Vec::new()), Watched(red, Vec::new()));
    play_for(engine, battle, ticks, &mut BySide([&mut blue, &mut red]), &mut ());
    blue.1
}

fn report(catalog: &Catalog, deck: Deck, agents: [&str; 2], matches: u64) -> Report {
    let [blue, red] = agents.map(|name| Contender::built_in(deck, AgentKind::read(name, catalog).unwrap()));
    let batch = Batch::new(catalog, blue, red);
    let mut run = Run::new(&batch, matches);
    run.play(&WorkerPool::default(), |_| anyhow::Ok(())).unwrap();
    assert!(run.faults().is_empty() && batch.plan().command_delay() == 21);
    Report::of(&batch, run.totals())
}

fn with_overlay(text: &str) -> Catalog {
    Catalog::with_overlays(&[Source { file: "overlay.json".into(), text: text.into() }]).unwrap()
}

#[test]
fn it_gives_only_legal_commands_with_any_decks_levels_modes_and_delays() {
    let mut engine = Engine::new();
    for seed in 0..40 {
        let mut battle = RandomMatch::with_any_decks(&mut engine, seed).battle;
        let agents = [learned(seed, &engine), learned(!seed, &engine)];
        let [blue, red] = agents;
        assert!(!commands(&mut engine, &mut battle, u32::MAX, blue, red).is_empty(), "seed {seed}");
    }
}

#[test]
fn it_beats_the_heuristic_from_either_seat() {
    let catalog = Catalog::built_in();
    let decks = catalog.presets().unwrap().into_iter().step_by(2);
    let wins: u64 = decks.map(|(_, deck)| report(&catalog, deck, ["learned", "heuristic"], 2).blue_wins).sum();
    assert!(wins >= 26, "{wins} of 32");
}

#[test]
fn neither_agent_sees_what_a_redraw_changes() {
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    for (seed, name) in (0..).zip(["learned", "learned", "learned", "expert:1500"]) {
        let mut battle = engine.start(&ladder(HOG_CYCLE, BEATDOWN).seed(seed).command_delay(21)).unwrap();
        let [mut blue, mut red] =
            [name, "heuristic"].map(|name| name.parse::<AgentKind>().unwrap().agent(seed, &catalog));
        for _ in 0..25 {
            play_for(&mut engine, &mut battle, 20, &mut BySide([&mut blue, &mut red]), &mut ());
            let redrawn = engine.view(&battle, Side::Blue).redraw(&mut Dice::new(seed));
            let [real, guessed] = [&battle, &redrawn].map(|battle| {
                let view = engine.view(battle, Side::Blue);
                (blue.clone().decide(&view), Model::shipped().chance_of_winning(&view).to_bits())
            });
            assert_eq!(real, guessed, "{name} at {:?}", battle.tick());
        }
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let mut engine = Engine::new();
    let mut battle = engine.start(&ladder(HOG_CYCLE, BEATDOWN)).unwrap();
    let [mut blue, mut red] = [1, 2].map(|seed| learned(seed, &engine));
    commands(&mut engine, &mut battle, 777, &mut blue, &mut red);
    let mut fork = battle;
    let of_clones = commands(&mut engine, &mut fork, u32::MAX, blue.clone(), red.clone());
    assert_eq!(commands(&mut engine, &mut battle, u32::MAX, blue, red), of_clones);
    assert!(fork == battle);
    assert!(!of_clones.is_empty());
}

#[test]
fn it_can_follow_one_card_with_another_on_the_next_tick() {
    let mut engine = Engine::new();
    let has_pair = |seed| {
        let mut battle = engine.start(&ladder(HOG_CYCLE, BEATDOWN).seed(seed).command_delay(21)).unwrap();
        let [blue, red] = [seed, !seed].map(|seed| learned(seed, &engine));
        let played = commands(&mut engine, &mut battle, u32::MAX, blue, red);
        played.iter().tuple_windows().any(|(first, second)| second.0 - first.0 == Ticks::ONE)
    };
    assert!((0..10).any(has_pair));
}

#[test]
fn it_plays_a_card_that_it_has_never_met() {
    let catalog = with_overlay(include_str!("../../examples/overlays/frost-knight.json"));
    let deck = catalog.deck(&HOG_CYCLE.replace("Knight", "Frost Knight")).unwrap();
    let report = report(&catalog, deck, ["learned", "heuristic"], 6);
    let figures = report.cards.iter().find(|figures| figures.card == "Frost Knight").unwrap();
    assert!(figures.tally.plays >= 12 && report.blue_wins >= 4, "{report}");
}

#[test]
fn it_plays_on_with_figures_far_beyond_the_games() {
    let catalog = with_overlay(
        r#"{"units": {"Knight": {"hitpoints": 5000}, "Skeleton": {"hitpoints": 1}}, "cards": {"Zap": {"elixir": 0}}}"#,
    );
    let report = report(&catalog, catalog.deck(HOG_CYCLE).unwrap(), ["learned", "learned"], 2);
    assert!(report.cards.iter().map(|figures| figures.tally.plays).sum::<u64>() > 20);
}

#[test]
fn in_a_sandbox_it_has_no_hand_and_plays_no_card() {
    let mut engine = Engine::new();
    let (mut battle, blue) = (engine.start(&Setup::sandbox()).unwrap(), learned(0, &engine));
    assert_eq!(commands(&mut engine, &mut battle, 1000, blue, Idle), []);
}

#[test]
fn the_chance_of_winning_follows_the_towers_and_is_certain_at_the_end() {
    let (mut engine, model) = (Engine::new(), Model::shipped());
    let two_down = Standing { towers: [None, Some(Hp(0)), Some(Hp(0))], ..Standing::default() };
    let position = Position { tick: 3400, sides: BySide([Standing::default(), two_down]), units: Vec::new() };
    let mut battle = engine.start_at(&ladder(HOG_CYCLE, HOG_CYCLE), &position).unwrap();
    let chances =
        |engine: &Engine, battle: &Battle| Side::BOTH.map(|side| model.chance_of_winning(&engine.view(battle, side)));
    assert!(matches!(chances(&engine, &battle), [0.9..=1.0, 0.0..0.1]), "{:?}", chances(&engine, &battle));
    engine.advance(&mut battle, 1000);
    assert_eq!(chances(&engine, &battle).map(|chance| chance.to_string()), ["1", "0"]);
}

#[test]
fn a_guessed_deck_has_the_cards_seen_and_mostly_the_rest_of_a_deck_like_them() {
    let catalog = Catalog::built_in();
    let (mut engine, belief, mut dice) = (catalog.engine(), Belief::new(&catalog), Dice::new(1));
    let mut battle = engine.start(&ladder(HOG_CYCLE, "Hero Giant Graveyard").shuffle(false)).unwrap();
    let seen =
        ["Musketeer", "Bowler", "Giant Snowball", "Arrows", "Night Witch"].map(|name| catalog.card(name).unwrap());
    for card in seen {
        engine.advance(&mut battle, 300);
        engine.play(&mut battle, Side::Red, card, threecrown::Tile::new(8, 31)).unwrap();
    }
    engine.advance(&mut battle, 1);
    let guesses = (0..100).map(|_| belief.deck(&engine.view(&battle, Side::Blue), &mut dice).unwrap()).collect_vec();
    assert!(guesses.iter().all(|deck| seen.iter().all(|&card| deck.place_of(card).is_some())));
    assert!(guesses.iter().filter(|deck| deck.place_of(catalog.card("Graveyard").unwrap()).is_some()).count() > 60);
}

#[test]
fn forks_have_the_cards_and_the_hand_that_a_scenario_gives_and_not_those_that_it_leaves_to_chance() {
    let catalog = Catalog::built_in();
    let text = r#"{"decks": {"blue": "Hog 2.6", "red": "Rocket@9, evo Knight"},
        "start": {"tick": 600, "red": {"hand": ["Rocket", "Zap", "Golem", "Bats"], "next": "Knight"}}}"#;
    let (scenario, mut engine, mut dice) = (Scenario::parse(text, &catalog).unwrap(), catalog.engine(), Dice::new(0));
    let (belief, card) = (Belief::of_scenario(&scenario, Side::Blue, &catalog), |name| catalog.card(name).unwrap());
    let battle = engine.start_at(&scenario.setup, &scenario.position).unwrap();
    let mut all_cards = std::collections::BTreeSet::new();
    for _ in 0..20 {
        let fork = belief.fork(&engine.view(&battle, Side::Blue), &mut dice);
        let red = engine.view(&fork, Side::Red);
        assert!(["Rocket", "Zap", "Golem", "Bats"].iter().all(|name| red.hand().contains(&Some(card(name)))));
        assert_eq!((red.next_card(), red.level(card("Rocket"))), (Some(card("Knight")), 9));
        assert_eq!(red.form(card("Knight")), threecrown::Form::Evolution);
        all_cards.extend(red.deck());
    }
    assert!(all_cards.len() > 12);
}

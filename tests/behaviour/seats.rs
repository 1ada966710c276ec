//! One match, whoever has its seats and however it is stepped.

use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use threecrown::agents::{AgentKind, Player, Policy};
use threecrown::batch::{Batch, BatchError, Contender, Job, Plan, Run};
use threecrown::decks::DeckSource;
use threecrown::formats::{OnDivergence, Playback, Scenario, Verdict};
use threecrown::matches::{Idle, Levels, Match, PolicySettings};
use threecrown::observation::{Action, Observations};
use threecrown::workers::WorkerPool;
use threecrown::{Catalog, Engine, Position, Setup, Side};

/// Plays its first legal action, and notes the size of each batch.
#[derive(Default)]
struct Eager(Mutex<Vec<usize>>);

impl Policy for Eager {
    fn name(&self) -> String {
        "eager".to_owned()
    }

    fn act(&self, observations: Observations) -> Result<Vec<Action>, Box<dyn Error + Send + Sync>> {
        self.0.lock().unwrap().push(observations.count());
        let first = |mask: &[i8]| {
            Action::numbered(mask.iter().skip(1).position(|&legal| legal == 1).map_or(0, |place| place as i64 + 1))
        };
        Ok(observations.action_mask.chunks(Action::COUNT).map(first).try_collect()?)
    }
}

fn players() -> Vec<Player> {
    let agents =
        ["random", "heuristic", "search:600", "hog-cycle"].map(|name| name.parse::<AgentKind>().unwrap().into());
    agents.into_iter().chain([Player::Policy(Arc::new(Eager::default()))]).collect()
}

/// A mirror match with the game's delay, and this player as Blue against the heuristic.
fn seated(player: &Player, catalog: &Catalog, engine: &mut Engine) -> Match {
    let deck = catalog.deck("Hog 2.6").unwrap();
    let mut game =
        Match::start(engine, Setup::ladder(deck, deck).seed(5).command_delay(21), Position::default()).unwrap();
    game.seat(Side::Blue, player.seat(1, catalog, PolicySettings::default()));
    game.seat(Side::Red, Player::from(AgentKind::Heuristic).seat(2, catalog, PolicySettings::default()));
    game
}

#[test]
fn steps_of_any_length_give_one_match_and_its_replay_verifies() {
    let (catalog, mut engine) = (Catalog::built_in(), Engine::new());
    for player in players() {
        let [by_one, by_seven, whole] = [1, 7, u32::MAX].map(|ticks| {
            let mut game = seated(&player, &catalog, &mut engine);
            while !game.is_over() {
                game.advance(&mut engine, ticks, &mut ()).unwrap();
            }
            game
        });
        assert!(by_one.battle() == whole.battle() && by_seven.battle() == whole.battle(), "{player}");
        assert!(whole.commands().iter().filter(|timed| timed.side == Side::Blue).count() > 5, "{player}");

        let text = Scenario::replay_of(&whole, catalog.tables()).unwrap().to_json(&catalog);
        let mut again = Playback::start(&mut engine, Scenario::parse(&text, &catalog).unwrap()).unwrap();
        again.finish(&mut engine, &mut ());
        assert_eq!(again.verdict(), Some(Verdict::Verified), "{player}");
    }
}

#[test]
fn a_player_that_is_seated_again_goes_on_as_if_it_had_never_left() {
    let (catalog, mut engine) = (Catalog::built_in(), Engine::new());
    for player in players() {
        let mut game = seated(&player, &catalog, &mut engine);
        let since = game.bookmark(Side::Blue);
        game.advance(&mut engine, 1003, &mut ()).unwrap();
        let mut copy: Match = game.unseated();
        for (side, player, seed) in [(Side::Blue, &player, 1), (Side::Red, &AgentKind::Heuristic.into(), 2)] {
            copy.reseat(&mut engine, side, player.seat(seed, &catalog, PolicySettings::default()), since).unwrap();
        }
        game.advance(&mut engine, 1000, &mut ()).unwrap();
        copy.advance(&mut engine, 1000, &mut ()).unwrap();
        assert!(game.battle() == copy.battle(), "{player}");
    }
}

#[test]
fn a_policy_in_a_batch_gets_the_same_calls_on_any_threads_and_plays_as_it_does_alone() {
    let catalog = Catalog::built_in();
    let policy_settings = PolicySettings { batch_size: NonZeroUsize::new(3).unwrap(), ..PolicySettings::default() };
    let [one, three] = [1, 3].map(|threads| {
        let policy = Arc::new(Eager::default());
        let contenders = [Player::Policy(policy.clone()), AgentKind::Random.into()]
            .map(|player| Contender::of(DeckSource::Random, player));
        let batch = Batch::new(&catalog, contenders[0].clone(), contenders[1].clone())
            .with_plan(Plan { policy_settings, ..Plan::new(&catalog) });
        let mut run = Run::new(&batch, 5);
        run.play(&WorkerPool::new(threads).unwrap(), |_| Ok::<_, BatchError>(())).unwrap();
        let calls = policy.0.lock().unwrap().clone();
        let ticks: u64 =
            (0..5).map(|number| batch.play(&mut catalog.engine(), number, &mut ()).unwrap().tick().0 as u64).sum();
        assert_eq!(run.totals().tally.ticks, ticks);
        (run.totals().clone(), calls)
    });
    assert_eq!(one, three);
    assert_eq!(one.1.iter().max(), Some(&3));
}

#[test]
fn a_mirror_copies_the_deck_that_the_other_side_draws() {
    let catalog = Catalog::built_in();
    let contender = |source| Contender::of(source, AgentKind::Random.into());
    let batch = Batch::new(&catalog, contender(DeckSource::Mirror), contender(DeckSource::Random));
    let decks =
        (0..4).map(|number| batch.replay(&mut catalog.engine(), number).unwrap().setup.decks.unwrap().0).collect_vec();
    assert!(decks.iter().all(|[blue, red]| blue == red) && decks.iter().all_unique());

    let twins = Batch::new(&catalog, contender(DeckSource::Mirror), contender(DeckSource::Mirror));
    assert!(matches!(twins.run(0..1, 1, || ()), Err(BatchError::Draw(_))));
}

#[test]
fn a_deck_without_levels_takes_those_of_an_opponent_that_has_them_all() {
    let catalog = Catalog::built_in();
    let deck = |text: &str| catalog.deck(text).unwrap();
    let owned = deck("Knight@13, Archers@13, Giant@14, Zap@14, Bats@14, Cannon@14, Golem@15, Rocket@13, Towers@12");
    let (preset, boosted) = (deck("Hog 2.6"), deck("Knight@14, Archers, Giant, Zap, Bats, Cannon, Golem, Rocket"));

    let [matched, same] = Levels::Matched.apply([preset, owned]).unwrap();
    // The mean is 13.75.
    assert_eq!(
        (matched.cards().map(|card| matched.level(card)), matched.tower_level(), same),
        ([Some(14); 8], Some(12), owned)
    );
    assert_eq!(Levels::Matched.apply([preset, boosted]).unwrap(), [preset, boosted]);
}

#[test]
fn a_match_that_has_left_its_record_is_never_sealed_as_verified() {
    let cards = Catalog::built_in();
    let mut engine = cards.engine();
    let mut game: Match = Match::start(&mut engine, Setup::sandbox(), Position::default()).unwrap();
    game.advance(&mut engine, 400, &mut ()).unwrap();
    let mut stored = Scenario::replay_of(&game, cards.tables()).unwrap();
    stored.fingerprint.as_mut().unwrap().checkpoints[5] ^= 1;
    let mut take_over = |scenario: &Scenario, frame, on_divergence| {
        let read = Scenario::parse(&scenario.to_json(&cards), &cards).unwrap();
        Playback::take_over::<Idle>(&mut engine, read, frame, on_divergence)
    };
    assert!(take_over(&stored, None, OnDivergence::Refuse).err().unwrap().to_string().contains("from second 10"));

    let (early, remarks) = take_over(&stored, Some(200), OnDivergence::Refuse).unwrap();
    assert!(early.divergence().is_none() && remarks[0].contains("from second 10"));

    for _ in 0..2 {
        let (taken, _) = take_over(&stored, None, OnDivergence::Remark).unwrap();
        assert_eq!(taken.divergence().unwrap().from_second, Some(10));
        stored = Scenario::replay_of(&taken, cards.tables()).unwrap();
    }
}

#[test]
fn a_match_that_keeps_its_checkpoints_has_the_same_replay() {
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    for player in players() {
        let plain = seated(&player, &catalog, &mut engine);
        let keeping = seated(&player, &catalog, &mut engine).with_checkpoints();
        let [plain, keeping] = [plain, keeping].map(|mut game| {
            for ticks in [97, 1, 402] {
                game.advance(&mut engine, ticks, &mut ()).unwrap();
            }
            Scenario::replay_of(&game, catalog.tables()).unwrap().to_json(&catalog)
        });
        assert_eq!(plain, keeping, "{player}");
    }
}

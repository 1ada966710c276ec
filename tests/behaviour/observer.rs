use std::collections::{BTreeMap, HashSet};

use threecrown::Side::{Blue, Red};
use threecrown::{Actor, Cause, Engine, Event, Phase, Recorder, Topics, Unit, What};

use crate::matches::{BEATDOWN, HOG_CYCLE, RandomMatch, ladder};
use crate::scene::{C, Scene, at};

fn events_of(game: &RandomMatch, engine: &mut Engine, topics: Topics) -> Vec<Event> {
    let mut recorder = Recorder::new(topics);
    game.finish(engine, &mut recorder);
    recorder.events
}

/// The name by which later events refer to this one.
fn as_cause(event: &Event) -> Option<Cause> {
    let (source, target) = (event.source.map(Actor::id), event.target.map(Actor::id));
    match event.what {
        What::Played { .. } => source.map(Cause::Played),
        What::Attacked => source.map(Cause::Attacked),
        What::Launched { .. } => target.map(Cause::Launched),
        What::Arrived { .. } => source.map(Cause::Arrived),
        What::Appeared { .. } => target.map(Cause::Appeared),
        What::Pressed { .. } => source.map(Cause::Pressed),
        What::Spawned { .. } => target.map(Cause::Spawned),
        What::Began(_) => source.map(Cause::Began),
        What::Afflicted { .. } => target.map(Cause::Afflicted),
        What::Damaged { .. } | What::ShieldHit { .. } | What::Parried => target.map(Cause::Hurt),
        What::Died => target.map(Cause::Died),
        _ => None,
    }
}

#[test]
fn observing_changes_nothing() {
    let mut engine = Engine::new();
    for seed in 0..20 {
        let game = RandomMatch::with_any_decks(&mut engine, seed);
        assert_eq!(game.finish(&mut engine, &mut Recorder::new(Topics::all())), game.finish(&mut engine, &mut ()));
    }
}

#[test]
fn an_observer_gets_exactly_the_events_of_its_topics() {
    let mut engine = Engine::new();
    let game = RandomMatch::start(&mut engine, ladder(HOG_CYCLE, BEATDOWN), 1);
    let all = events_of(&game, &mut engine, Topics::all());

    for topic in [Topics::COMMANDS, Topics::UNITS, Topics::TARGETS, Topics::MOVES, Topics::HEALTH, Topics::RESULT] {
        let wanted: Vec<_> = all.iter().copied().filter(|event| event.what.topic() == topic).collect();
        assert!(!wanted.is_empty() && events_of(&game, &mut engine, topic) == wanted, "{topic:?}");
    }
    assert_eq!(events_of(&game, &mut engine, Topics::empty()), []);
}

#[test]
fn a_death_leads_back_across_ticks_to_the_play_that_caused_it() {
    let mut scene = Scene::sandbox();
    let victim = scene.place_with_hp(Red, "Cannon", at(3500, 25500), 500);
    scene.play(Blue, "Fireball", at(3500, 25500));
    scene.run_until(|s| !s.is_alive(victim));

    let earlier =
        |event: &&Event| scene.events().iter().rfind(|other| event.cause.is_some() && as_cause(other) == event.cause);
    let chain = std::iter::successors(scene.events_on(victim).last(), earlier);
    let expected = [
        (C + 38, Phase::Deaths),
        (C + 38, Phase::Combat),
        (C + 38, Phase::Combat),
        (C, Phase::Spawns),
        (C, Phase::CardPlays),
    ];
    assert_eq!(chain.map(|event| (event.tick.0, event.phase)).collect::<Vec<_>>(), expected);
}

#[test]
fn every_cause_names_an_earlier_event() {
    let mut engine = Engine::new();
    for seed in 0..100 {
        let (game, mut told) = (RandomMatch::with_any_decks(&mut engine, seed), HashSet::new());
        for event in events_of(&game, &mut engine, Topics::all()) {
            assert!(event.cause.is_none_or(|cause| told.contains(&cause)), "seed {seed}: {event:?}");
            told.extend(as_cause(&event));
        }
    }
}

#[test]
fn the_events_alone_are_enough_to_rebuild_every_frame() {
    let mut engine = Engine::new();
    for seed in 0..10 {
        let mut game = RandomMatch::start(&mut engine, ladder(HOG_CYCLE, BEATDOWN), seed);
        let frame = |game: &RandomMatch| -> BTreeMap<_, _> {
            let units = game.battle.units();
            units.map(|unit| (unit.id(), (unit.position(), unit.hp(), unit.target().map(Unit::id)))).collect()
        };
        let (mut rebuilt, mut recorder) = (frame(&game), Recorder::new(Topics::all()));
        while !game.is_over() {
            game.step(&mut engine, &mut recorder);
            for event in recorder.events.drain(..) {
                let (source, target) = (event.source.map(Actor::id), event.target.map(Actor::id));
                match event.what {
                    What::Spawned { at, hp, .. } => _ = rebuilt.insert(target.unwrap(), (at, hp, None)),
                    What::Moved { to } => rebuilt.get_mut(&source.unwrap()).unwrap().0 = to,
                    What::Damaged { left, .. } => rebuilt.get_mut(&target.unwrap()).unwrap().1 = left,
                    What::Targeted => rebuilt.get_mut(&source.unwrap()).unwrap().2 = target,
                    What::Died | What::Removed => _ = rebuilt.remove(&target.unwrap()),
                    _ => (),
                }
            }
            assert_eq!(rebuilt, frame(&game), "seed {seed}, frame {}", game.battle.tick());
        }
    }
}

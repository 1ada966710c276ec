//! In 15.535 a hit lands at once. In later versions it waits for the end of the tick.

use threecrown::Side::{Blue, Red};
use threecrown::{Event, What};

use crate::scene::{DUMMY, Scene, at};

const VERSIONS: [(&str, bool); 2] = [("15.535", true), ("16.635", false)];

#[test]
fn a_troop_that_is_struck_down_takes_no_last_step() {
    for (game, is_instant) in VERSIONS {
        let mut scene = Scene::sandbox_at(game);
        let knight = scene.place(Blue, "Knight", at(3500, 14000));
        let runner = scene.place_with_hp(Red, "Giant", at(3500, 15500), 1);
        let hit = scene.run_until(|s| !s.is_alive(runner));

        assert_eq!(scene.attacks(knight), [hit]);
        let has_moved =
            scene.events_by(runner).any(|event| event.tick.0 == hit && matches!(event.what, What::Moved { .. }));
        assert_eq!(has_moved, !is_instant, "{game}");
    }
}

#[test]
fn death_damage_lands_with_the_death() {
    for (game, is_instant) in VERSIONS {
        let mut scene = Scene::sandbox_at(game);
        let knight = scene.place(Blue, "Knight", at(3500, 14000));
        let golem = scene.place_with_hp(Red, "Ice Golem", at(3500, 15500), 1);
        let full = scene.hp(knight);
        let death = scene.run_until(|s| !s.is_alive(golem));

        assert_eq!(scene.hp(knight) < full, is_instant, "{game}, on tick {death}");
        scene.step();
        assert_eq!(scene.hp(knight), full - 84, "{game}");
    }
}

#[test]
fn a_strike_wakes_the_king_a_tick_sooner() {
    for (game, is_instant) in VERSIONS {
        let mut scene = Scene::sandbox_at(game);
        let knight = scene.place(Blue, "Knight", at(9000, 26500));
        scene.run_until(|s| !s.attacks(knight).is_empty());
        let hit = scene.attacks(knight)[0];

        let woke = scene.run_until(|s| s.events().iter().any(|event| event.what == What::Woke));
        assert_eq!(woke - hit, if is_instant { 70 } else { 71 }, "{game}");
    }
}

#[test]
fn a_shot_kills_before_the_next_one_arrives() {
    for (game, is_instant) in VERSIONS {
        let mut scene = Scene::sandbox_at(game);
        let victim = scene.place_with_hp(Red, "Elixir Collector", DUMMY, 100);
        for x in [-4000, 4000] {
            scene.place(Blue, "Musketeer", DUMMY + at(x, 0));
        }
        scene.run_until(|s| !s.is_alive(victim));

        let is_arrival = |event: &&Event| matches!(event.what, What::Arrived { .. });
        let before_death = scene.events().iter().take_while(|event| event.what != What::Died);
        assert_eq!(scene.events().iter().filter(is_arrival).count(), 2, "{game}");
        assert_eq!(before_death.filter(is_arrival).count(), if is_instant { 1 } else { 2 }, "{game}");
    }
}

#[test]
fn an_area_kills_before_a_shot_can_curse() {
    for (game, is_instant) in VERSIONS {
        let set_up = || {
            let mut scene = Scene::sandbox_at(game);
            scene.place(Blue, "Mother Witch", at(3500, 13000));
            let victim = scene.place_with_hp(Red, "Knight", at(3500, 18500), 150);
            (scene, victim)
        };
        let (mut rehearsal, victim) = set_up();
        let arrival = rehearsal.run_until(|s| !s.wounds(victim).is_empty());

        let (mut scene, victim) = set_up();
        scene.run_to(arrival);
        scene.zap(victim);
        scene.step();
        assert_eq!(scene.death(victim), Some(arrival), "{game}");
        assert_eq!(scene.population(), rehearsal.population() - usize::from(is_instant), "{game}: a hog or none");
    }
}

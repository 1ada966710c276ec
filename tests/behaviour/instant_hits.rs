//! In 15.535 a hit lands at once. In later versions it waits for the end of the tick.

use threecrown::Side::{Blue, Red};
use threecrown::What;

use crate::scene::{Scene, at};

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

use threecrown::Side::{Blue, Red};
use threecrown::{Catalog, Feat, Source, What};

use crate::scene::{C, Scene, Who, at};

fn hidden_tesla() -> (Scene, Who) {
    let mut scene = Scene::sandbox();
    let tesla = scene.play(Blue, "Tesla", at(9500, 12500));
    scene.run_to(C + 40);
    (scene, tesla)
}

#[test]
fn an_idle_tesla_can_be_hit_until_it_has_sunk_for_sixteen_ticks() {
    for (tick, is_hit) in [(10, true), (34, true), (35, false)] {
        let mut scene = Scene::sandbox();
        let tesla = scene.play(Blue, "Tesla", at(9500, 12500));
        scene.run_to(C + tick);
        scene.zap(tesla);
        scene.step();
        assert_eq!([!scene.wounds(tesla).is_empty(), scene.unit(tesla).is_stunned()], [is_hit; 2]);
    }
}

#[test]
fn a_hidden_tesla_still_decays() {
    let (scene, tesla) = hidden_tesla();
    assert!(!scene.unit(tesla).is_exposed() && scene.hp(tesla) < 1182);
}

#[test]
fn a_hidden_tesla_picks_a_target_and_is_one_itself_from_that_tick() {
    let (mut scene, tesla) = hidden_tesla();
    scene.place(Red, "Skeletons", at(9500, 18000));
    scene.step();
    assert!(scene.unit(tesla).is_exposed());
    scene.run_to(C + 50);
    assert_eq!((scene.feats(tesla, Feat::Rise), scene.attacks(tesla)), (vec![C + 40], vec![C + 47]));
}

#[test]
fn a_tesla_that_has_begun_to_rise_comes_all_the_way_up_before_it_sinks() {
    let (mut scene, tesla) = hidden_tesla();
    scene.place(Red, "Skeletons", at(9500, 18000));
    scene.step();
    assert_eq!(scene.run_until(|s| !s.unit(tesla).is_exposed()), C + 40 + 15 + 16);
}

#[test]
fn an_evolved_tesla_makes_a_ring_only_if_it_was_more_than_half_way_down() {
    for (tick, rings) in [(26, 1), (27, 2)] {
        let mut scene = Scene::sandbox();
        scene.play(Blue, "evo Tesla", at(9500, 12500));
        scene.run_to(C + tick);
        scene.place(Red, "Giant", at(9500, 18000));
        scene.run_to(C + 60);
        let made = scene.events().iter().filter(|event| matches!(event.what, What::Appeared { .. }));
        assert_eq!(made.count(), rings, "an enemy from tick {tick}");
    }
}

#[test]
fn an_evolved_teslas_ring_strikes_the_tick_after_it_reaches_a_buildings_square() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "evo Tesla", at(8000, 12_000));
    let collector = scene.place(Red, "Elixir Collector", at(13_000, 12_000));
    scene.run_through(C + 21);
    // The square is 4000 away, and the ring grows by 200 a tick from 201 on the tick after the play.
    assert_eq!(scene.wounds(collector), [(C + 21, 148)]);
    assert!(scene.unit(collector).is_stunned());
}

#[test]
fn an_overlay_of_the_first_release_may_still_give_an_idle_time() {
    let tables = |tesla: &str| {
        let text = format!(r#"{{"units": {{"Tesla": {tesla}}}}}"#);
        let overlay = Source { file: "tesla.json".to_owned(), text };
        Catalog::new(Catalog::game_named("16.635").unwrap(), &[overlay]).unwrap().tables().digest()
    };
    let today = tables(r#"{"machine": {"hide": {"sinking_ms": 50}}}"#);
    assert_eq!(tables(r#"{"machine": {"hide": {"idle_ms": 300, "sinking_ms": 0}}}"#), today);
}

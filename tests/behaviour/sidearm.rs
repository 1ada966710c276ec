use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, Who, at};
use crate::story::{amounts, gaps};

/// A Goblin Machine punches a Golem that is busy with an X-Bow. A Red building is this far off, edge to edge.
fn with_a_mark_at(gap: i32) -> (Scene, Who, Who) {
    let mut scene = Scene::sandbox();
    let machine = scene.place(Blue, "Goblin Machine", at(9000, 14000));
    scene.place(Red, "Golem", at(7300, 14000));
    scene.place(Blue, "X-Bow", at(5500, 14000));
    let mark = scene.place(Red, "Elixir Collector", at(9000, 14000 + 750 + gap + 1000));
    (scene, machine, mark)
}

fn launches(scene: &Scene) -> Vec<i16> {
    scene.shots("Goblin Machine").iter().map(|shot| shot.0).collect()
}

#[test]
fn a_goblin_machine_fires_its_rocket_while_it_punches() {
    let (mut scene, machine, mark) = with_a_mark_at(4000);
    scene.run_through(C + 185);

    assert_eq!((launches(&scene)[0], gaps(&launches(&scene))), (C + 50, vec![100]));
    assert_eq!(amounts(&scene.wounds_from(mark, "Goblin Machine")), [304; 2]);
    assert_eq!(gaps(&scene.attacks(machine))[..4], [24; 4]);
}

#[test]
fn the_rocket_is_only_for_enemies_in_its_band() {
    for (gap, rockets) in [(2400, 0), (2600, 1), (4900, 1), (5100, 0)] {
        let (mut scene, ..) = with_a_mark_at(gap);
        scene.run_through(C + 60);
        assert_eq!(launches(&scene).len(), rockets, "at {gap}");
    }
}

#[test]
fn a_stun_pauses_the_first_load_and_restarts_an_aim_or_a_rest() {
    for (zap, launch) in [(10, 50 + 10), (40, 51 + 20), (70, 81 + 80 + 20)] {
        let (mut scene, machine, _) = with_a_mark_at(4000);
        scene.run_to(C + zap);
        scene.zap(machine);
        assert_eq!(scene.run_until(|s| launches(s).last() > Some(&(C + zap))), C + launch, "a Zap on {zap}");
    }
}

#[test]
fn the_rocket_flies_to_the_mark_though_the_enemy_is_gone() {
    let (mut scene, _, mark) = with_a_mark_at(4000);
    let place = scene.position(mark);
    scene.run_to(C + 35);
    scene.slay(mark);
    scene.run_through(C + 50);
    assert_eq!(scene.shots("Goblin Machine").iter().map(|shot| shot.2).collect::<Vec<_>>(), [place]);
}

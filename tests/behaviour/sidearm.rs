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

    assert_eq!((launches(&scene)[0], gaps(&launches(&scene))), (C + 50, vec![130]));
    assert_eq!(amounts(&scene.wounds_from(mark, "Goblin Machine")), [304]);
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
fn a_stun_restarts_the_rocket_s_cycle() {
    let (mut scene, machine, _) = with_a_mark_at(4000);
    scene.run_to(C + 40);
    scene.zap(machine);
    assert_eq!(scene.run_until(|s| !launches(s).is_empty()), C + 51 + 50);
}

use threecrown::Side::{Blue, Red};
use threecrown::{Event, What};

use crate::scene::{C, RED_LEFT, Scene, at};
use crate::story::{after, amounts, each};

#[test]
fn a_spirit_dies_as_it_launches_and_its_shot_flies_on() {
    let mut scene = Scene::sandbox();
    let spirit = scene.play(Blue, "Ice Spirit", at(3500, 14500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    let hit = scene.run_until(|s| !s.wounds(golem).is_empty());

    let launch = scene.shots("Ice Spirit")[0].0;
    assert!(scene.death(spirit) == Some(launch) && launch < hit);
    assert_eq!(scene.wounds(golem), [(hit, 110)]);
    assert_eq!(scene.run_until(|s| !s.unit(golem).is_stunned()), hit + 22);
}

#[test]
fn a_wall_breaker_bursts_the_tick_after_it_spends_itself() {
    let mut scene = Scene::sandbox();
    let breaker = scene.place(Blue, "Wall Breakers", at(3500, 23600));
    let death = scene.run_until(|s| !s.is_alive(breaker));
    scene.run_through(death + 5);
    assert_eq!(scene.wounds(RED_LEFT), [(death + 1, 302)]);
}

#[test]
fn the_arrows_of_a_princess_are_one_splash() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Princess", at(9000, 9000));
    let victims = [9000, 11000, 13000].map(|x| scene.place(Red, "Elixir Collector", at(x, 17500)));
    scene.run_until(|s| !s.wounds(victims[0]).is_empty());

    assert_eq!(scene.shots("Princess").len(), 1);
    assert_eq!(victims.map(|victim| amounts(&scene.wounds(victim))), [vec![168], vec![168], vec![]]);
}

#[test]
fn a_boulder_pushes_a_knight_and_does_not_hit_him_again() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Bowler", at(3500, 12500));
    let knight = scene.play(Red, "Knight", at(3500, 17500));
    scene.run_to(C + 75);

    let (launch, start, _) = scene.shots("Bowler")[0];
    assert_eq!((launch, start), (C + 29, at(3479, 13500)));
    assert_eq!(scene.wounds_from(knight, "Bowler"), [(C + 38, 289)]);
    assert_eq!(scene.pushes(knight), [C + 38]);
}

#[test]
fn a_boulder_rolls_under_a_flier() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Bowler", at(3500, 12500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    let hound = scene.play(Red, "Lava Hound", at(3500, 17500));
    scene.run_to(C + 75);
    assert_eq!([golem, hound].map(|victim| scene.wounds_from(victim, "Bowler").len()), [1, 0]);
}

#[test]
fn a_piercing_arrow_hits_all_on_its_line_once_as_far_as_it_flies() {
    let mut scene = Scene::sandbox();
    let archer = scene.place(Blue, "Magic Archer", at(9000, 9000));
    let places = [at(9000, 14500), at(9000, 19000), at(11000, 19000), at(9000, 21500)];
    let victims = places.map(|place| scene.place(Red, "Elixir Collector", place));
    let launch = scene.run_until(|s| !s.attacks(archer).is_empty());
    scene.run_through(launch + 15);

    assert_eq!(victims.map(|victim| amounts(&scene.wounds(victim))), [vec![135], vec![135], vec![], vec![]]);
}

#[test]
fn an_axe_hits_on_the_way_out_and_back_and_its_thrower_waits_for_it() {
    let mut scene = Scene::sandbox();
    let executioner = scene.play(Blue, "Executioner", at(3500, 12500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    scene.run_through(C + 127);

    assert_eq!(scene.wounds_from(golem, "Executioner")[..2], each(179, C, [35, 48]));
    assert_eq!(scene.attacks(executioner), after(C, [29, 78, 127]));
}

#[test]
fn an_axe_flies_at_its_thrower_s_hit_speed() {
    let mut scene = Scene::sandbox();
    let (executioner, _) = scene.face_dummy("Executioner", 5000);
    scene.place(Red, "Ice Wizard", at(4000, 20000));
    let flights = |scene: &Scene| {
        let is_axe = |event: &&Event| matches!(event.what, What::Arrived { .. });
        let own = |event: &&Event| event.source.is_some_and(|source| source.side() == Blue);
        scene.events().iter().filter(is_axe).filter(own).map(|event| event.tick.0).collect::<Vec<_>>()
    };
    scene.run_until(|s| flights(s).len() == 2);

    // 1500 ms at 50 a tick and then, slowed, at 35. It is caught a tick later.
    let (thrown, caught) = (scene.attacks(executioner), flights(&scene));
    assert_eq!([caught[0] - thrown[0], caught[1] - thrown[1]], [31, 44]);
}

#[test]
fn a_magic_archer_s_arrow_steers_after_a_far_target() {
    for (distance, steers) in [(7000, true), (5000, false)] {
        let mut scene = Scene::sandbox();
        let archer = scene.place(Blue, "Magic Archer", at(3000, 14500));
        scene.place(Red, "Minions", at(3000 + distance, 15500));
        scene.run_until(|s| !s.attacks(archer).is_empty());
        let (_, _, aim) = scene.shots("Magic Archer")[0];
        let ends = |event: &Event| matches!(event.what, What::Arrived { at, .. } if at == aim);
        scene.run_through(scene.frame() + 12);
        assert_eq!(scene.events().iter().any(ends), !steers, "from {distance}");
    }
}

#[test]
fn an_axe_comes_back_though_its_thrower_has_died() {
    let mut scene = Scene::sandbox();
    let executioner = scene.play(Blue, "Executioner", at(3500, 12500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    scene.run_to(C + 31);
    scene.slay(executioner);
    scene.run_to(C + 70);
    assert_eq!(scene.wounds_from(golem, "Executioner"), each(179, C, [35, 48]));
}

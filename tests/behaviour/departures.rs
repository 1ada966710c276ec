//! Where the simulator follows the game's data and not `royalesim`. A troop knocked back in a jump is in `knockback`,
//! and the Goblin Machine's rocket in `sidearm`.

use itertools::Itertools;
use threecrown::Side::{Blue, Red};
use threecrown::{Event, Hp, What};

use crate::scene::{C, RED_LEFT, Scene, Who, at};
use crate::story::{amounts, each};

#[test]
fn a_stun_resets_sparky_s_charge() {
    let mut scene = Scene::sandbox();
    let sparky = scene.play(Blue, "Sparky", at(3500, 12500));
    scene.play(Red, "Golem", at(3500, 17500));
    scene.run_to(C + 90);
    scene.zap(sparky);
    // She is free on `C + 101`, and takes the 78 ticks that she took from her deploy.
    assert_eq!(scene.run_until(|s| !s.attacks(sparky).is_empty()), C + 101 + 78);
}

#[test]
fn two_poisons_each_pulse_on_their_own() {
    let mut scene = Scene::sandbox();
    for cast in [C, C + 7] {
        scene.run_to(cast);
        scene.play(Blue, "Poison", at(3500, 25500));
    }
    scene.run_to(C + 220);

    let pulses = |cast| each(21, cast, (25..=165).step_by(20));
    assert_eq!(scene.wounds(RED_LEFT), pulses(C).into_iter().merge(pulses(C + 7)).collect_vec());
}

#[test]
fn two_heals_each_pulse_on_their_own() {
    let mut scene = Scene::sandbox();
    let giant = scene.place_with_hp(Blue, "Giant", at(9500, 10500), 1000);
    for (cast, x) in [(C, 7500), (C + 2, 11500)] {
        scene.run_to(cast);
        scene.play(Blue, "Battle Healer", at(x, 10500));
    }
    scene.run_to(C + 30);
    assert_eq!(scene.heals(giant), each(50, C, [4, 6, 9, 11, 14, 16, 19, 21]));
}

fn hidden_tesla() -> (Scene, Who) {
    let mut scene = Scene::sandbox();
    let tesla = scene.play(Blue, "Tesla", at(9500, 12500));
    scene.run_to(C + 40);
    (scene, tesla)
}

#[test]
fn only_some_spells_reach_a_hidden_tesla() {
    let reaching = [("Earthquake", 283), ("Freeze", 148), ("Rage", 179), ("Vines", 153)];
    let others = [
        "Lightning",
        "Fireball",
        "Rocket",
        "Arrows",
        "Zap",
        "Giant Snowball",
        "Poison",
        "Tornado",
        "Void",
        "Goblin Curse",
    ];
    let spells = reaching.map(|(spell, hit)| (spell, Some(hit))).into_iter().chain(others.map(|spell| (spell, None)));
    for (spell, first_hit) in spells {
        let (mut scene, tesla) = hidden_tesla();
        scene.play(Red, spell, at(9500, 12500));
        scene.run_to(C + 120);
        assert_eq!(amounts(&scene.wounds(tesla)).first().copied(), first_hit, "{spell}");
    }
}

#[test]
fn an_ice_golem_s_slow_reaches_a_hidden_tesla_and_its_damage_does_not() {
    let mut scene = Scene::sandbox();
    let tesla = scene.play(Blue, "Tesla", at(9500, 12500));
    scene.run_to(C + 30);
    // A Tesla in Vines stays down with an enemy beside it.
    scene.play(Red, "Vines", at(9500, 12500));
    scene.run_to(C + 50);
    let golem = scene.place(Red, "Ice Golem", at(9500, 14000));
    let before = scene.unit(tesla).statuses().count();
    scene.slay(golem);
    scene.step();

    assert!(!scene.unit(tesla).is_exposed());
    assert_eq!((scene.unit(tesla).statuses().count(), scene.wounds_from(tesla, "Ice Golem")), (before + 1, vec![]));
}

#[test]
fn an_egg_is_gone_once_it_hatches_and_its_phoenix_deploys() {
    let mut scene = Scene::sandbox();
    let phoenix = scene.play(Blue, "Phoenix", at(9500, 11500));
    scene.step();
    scene.slay(phoenix);
    let hatch = scene.run_until(|s| !s.made("Reborn Phoenix").is_empty());
    let (egg, reborn) = (scene.made("Phoenix Egg")[0], scene.made("Reborn Phoenix")[0]);
    assert_eq!(scene.run_until(|s| !s.is_alive(egg)), hatch + 1);

    // 733 ms is 15 ticks, counted from the next.
    assert_eq!(scene.run_until(|s| !s.unit(reborn).is_deploying()), hatch + 15);
}

#[test]
fn a_giant_skeleton_s_bomb_pushes() {
    let mut scene = Scene::sandbox();
    let skeleton = scene.play(Blue, "Giant Skeleton", at(9500, 14500));
    scene.step();
    let death = scene.slay(skeleton);
    scene.run_to(death + 55);
    let knight = scene.play(Red, "Knight", at(9500, 17500));
    scene.run_through(death + 64);

    // The first steps of a push of 1800.
    assert_eq!([61, 62, 63, 64].map(|tick| scene.step_on(knight, death + tick).y), [0, 250, 250, 225]);
}

#[test]
fn a_ramp_starts_again_when_its_target_s_shield_breaks() {
    let mut scene = Scene::sandbox();
    let prince = scene.play(Red, "Dark Prince", at(9500, 18500));
    scene.play(Blue, "Freeze", at(9500, 18500));
    scene.place(Blue, "Inferno Tower", at(9500, 13500));
    scene.run_until(|s| s.wounds_from(prince, "Inferno Tower").len() == 5);
    let wounds = scene.wounds_from(prince, "Inferno Tower");
    assert_eq!(amounts(&wounds), [43, 43, 43, 43, 158]);
    // The whole attack starts again, with the 1200 ms of its load.
    let is_break = |event: &&Event| matches!(event.what, What::ShieldHit { left: Hp::ZERO, .. });
    assert_eq!(wounds[0].0 - scene.events_on(prince).find(is_break).unwrap().tick.0, 23);
}

use threecrown::Side::{Blue, Red};
use threecrown::{Feat, Hp, Mt, Placement};

use crate::scene::{BLUE_LEFT, C, RED_LEFT, Scene, Who, at};
use crate::story::{after, gaps};

#[test]
fn a_miner_digs_from_his_king_to_his_point_and_then_deploys() {
    let mut scene = Scene::sandbox();
    let miner = scene.play(Blue, "Miner", at(3500, 22500));
    scene.step();
    assert_eq!(scene.position(miner), at(9197, 4276));

    assert_eq!(scene.run_until(|s| s.has_target(miner)), C + 31 + 20);
    assert_eq!(scene.feats(miner, Feat::Surface), [C + 31]);
    assert!(scene.position_after(miner, C + 31).within(at(3500, 22500), Mt(1)));
}

#[test]
fn nothing_reaches_a_miner_under_ground() {
    let mut scene = Scene::sandbox();
    let miner = scene.play(Blue, "Miner", at(3500, 22500));
    scene.run_to(C + 25);
    scene.zap(miner);
    scene.run_through(C + 30);
    assert!(scene.wounds(miner).is_empty() && !scene.unit(miner).is_stunned() && !scene.has_target(RED_LEFT));
}

#[test]
fn a_miner_tapped_on_an_enemy_tower_comes_up_beside_it() {
    let mut scene = Scene::sandbox();
    let miner = scene.play(Blue, "Miner", at(3500, 25500));
    scene.step();
    scene.run_until(|s| s.position(miner) == at(3500, 23500));
}

#[test]
fn a_goblin_drill_surfaces_as_a_building_with_a_blast_and_no_death() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Goblin Drill", at(3500, 22500));
    let bystander = scene.place(Red, "Elixir Collector", at(1000, 21000));
    scene.run_through(C + 70);
    assert_eq!((scene.made_on("Goblin Drill"), scene.made_at("Goblin Drill")), (vec![C + 70], vec![at(3000, 22000)]));
    assert_eq!(scene.hp(scene.made("Goblin Drill")[0]), 1307);

    scene.run_through(C + 169);
    assert_eq!(scene.death(scene.made("Goblin Digger")[0]), None);
    assert_eq!(scene.wounds(bystander)[0], (C + 72, 84));
    assert_eq!(scene.made_on("Goblin"), after(C, [109, 169]));
}

/// Both sides' Drills snap to a tile's low corner, so it is the sites that must mirror each other, and not the taps.
#[test]
fn drills_on_mirrored_sites_deal_the_same_damage() {
    let drills = [(Blue, at(3500, 23500), RED_LEFT), (Red, at(3500, 9500), BLUE_LEFT)];
    let [(blue_site, blue), (red_site, red)] = drills.map(|(side, tap, tower)| {
        let mut scene = Scene::sandbox();
        scene.play(side, "Goblin Drill", tap);
        scene.run_to(C + 600);
        (scene.made_at("Goblin Drill")[0], scene.wounds(tower).iter().map(|wound| wound.1).sum::<i16>())
    });
    assert_eq!([blue_site, red_site], [at(3000, 23000), at(3000, 9000)]);
    assert!(blue > 0 && blue == red, "{blue} and {red}");
}

#[test]
fn an_evolved_drill_dives_at_two_thirds_and_rests_for_39_ticks() {
    for game in ["16.635", "15.535"] {
        let mut scene = Scene::sandbox_at(game);
        scene.play(Blue, "evo Goblin Drill", at(9500, 10_500));
        scene.run_until(|s| !s.made("Evolved Goblin Drill").is_empty());
        let drill = scene.made("Evolved Goblin Drill")[0];
        let dive = scene.run_until(|s| i32::from(s.hp(drill)) * 100 / 1313 <= 66);
        let left = scene.hp(drill);
        assert_eq!(scene.run_until(|s| s.hp(drill) < left), dive + 40, "{game}");
        assert_eq!(scene.position(drill), at(9000, 10_000));

        scene.run_until(|s| !s.is_alive(drill));
        let goblins = scene.made_on("Goblin").into_iter().zip(scene.made_at("Goblin"));
        let (beside, ahead): (Vec<_>, Vec<_>) = goblins.partition(|(_, point)| point.y == 10_000);
        assert_eq!(beside[..2], [(dive + 1, at(9500, 10_000)), (dive + 1, at(8500, 10_000))], "{game}");
        assert_eq!(gaps(&ahead.iter().map(|goblin| goblin.0).collect::<Vec<_>>())[0], 97, "{game}");
    }
}

#[test]
fn an_evolved_drill_beside_a_tower_comes_up_a_quarter_turn_on_away_from_the_king() {
    for [start, first, second] in [
        [at(6000, 6000), at(4000, 9000), at(1000, 7000)],
        [at(3000, 4000), at(1000, 7000), at(4000, 9000)],
        [at(6000, 8000), at(2000, 9000), at(1000, 5000)],
    ] {
        let mut scene = Scene::sandbox();
        scene.play(Red, "evo Goblin Drill", start + at(500, 500));
        scene.run_until(|s| !s.made("Evolved Goblin Drill").is_empty());
        let drill = scene.made("Evolved Goblin Drill")[0];
        let moved = scene.run_until(|s| s.position(drill) != start);
        assert_eq!(scene.position(drill), first);
        assert_eq!(scene.made_on("Goblin").iter().filter(|&&tick| tick == moved - 17).count(), 2);
        scene.run_until(|s| s.position(drill) != first);
        assert_eq!(scene.position(drill), second);
    }
}

#[test]
fn a_tower_lets_an_evolved_drill_go_once_the_arrow_that_will_send_it_under_is_in_the_air() {
    let mut scene = Scene::sandbox();
    let placement = scene.placement(Blue, "evo Goblin Drill", at(3000, 19_000));
    let placement = Placement { kind: scene.kind("Evolved Goblin Drill"), hp: Some(Hp(1100)), ..placement };
    let drill = Who::Placed(scene.engine.place(&mut scene.battle, &placement).unwrap());
    scene.run_until(|s| s.targets(RED_LEFT, drill));
    scene.run_until(|s| !s.targets(RED_LEFT, drill));
    assert!(scene.hp(drill) > 880 && scene.attacks(RED_LEFT).len() == 1);
}

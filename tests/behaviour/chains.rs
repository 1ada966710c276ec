use threecrown::Side::{Blue, Red};

use crate::scene::{Scene, Who, at};
use crate::story::amounts;

/// Red buildings in a row that leads away from Blue, who has this card at its near end.
fn row<const N: usize>(card: &str, spacing: i32) -> (Scene, [Who; N]) {
    let mut scene = Scene::sandbox();
    scene.place(Blue, card, at(500, 14500));
    let row = std::array::from_fn(|k| scene.place(Red, "Elixir Collector", at(500 + spacing * k as i32, 17500)));
    (scene, row)
}

#[test]
fn an_electro_dragon_s_bolt_hits_and_stuns_three_enemies_four_ticks_apart() {
    let (mut scene, row) = row::<4>("Electro Dragon", 2000);
    let first = scene.run_until(|s| !s.wounds(row[0]).is_empty());
    scene.run_through(first + 9);
    assert_eq!(row.map(|victim| scene.unit(victim).is_stunned()), [true, true, true, false]);

    scene.run_through(first + 20);
    let hit = |delay| vec![(first + delay, 192)];
    assert_eq!(row.map(|victim| scene.wounds(victim)), [hit(0), hit(4), hit(8), vec![]]);
}

#[test]
fn an_electro_spirit_s_bolt_hits_nine_enemies_once_each() {
    let (mut scene, row) = row::<10>("Electro Spirit", 1500);
    let first = scene.run_until(|s| !s.wounds(row[0]).is_empty());
    scene.run_through(first + 80);
    assert_eq!(row.map(|victim| scene.wounds(victim).len()), [1, 1, 1, 1, 1, 1, 1, 1, 1, 0]);
}

#[test]
fn a_chain_spans_less_than_four_tiles_from_centre_to_centre() {
    for (spacing, hits) in [(3999, 1), (4000, 0)] {
        let (mut scene, [near, far]) = row("Electro Dragon", spacing);
        let first = scene.run_until(|s| !s.wounds(near).is_empty());
        scene.run_through(first + 20);
        assert_eq!(scene.wounds(far).len(), hits, "{spacing} apart");
    }
}

#[test]
fn a_bolt_jumps_on_from_where_its_target_died() {
    let mut scene = Scene::sandbox();
    let spirit = scene.place(Blue, "Electro Spirit", at(500, 14500));
    let first = scene.place_with_hp(Red, "Elixir Collector", at(500, 18300), 100);
    let next = scene.place(Red, "Elixir Collector", at(500, 21200));
    scene.run_until(|s| !s.attacks(spirit).is_empty());
    let death = scene.slay(first);
    scene.run_through(death + 20);
    assert_eq!(amounts(&scene.wounds_from(next, "Electro Spirit")), [99]);
}

#[test]
fn an_endless_chain_ends_when_its_dragon_is_stunned() {
    let (mut scene, pair) = row::<2>("evo Electro Dragon", 2000);
    let hit = scene.run_until(|s| !s.wounds(pair[1]).is_empty());
    scene.play(Red, "Freeze", at(500, 14500));
    scene.run_through(hit + 40);
    assert_eq!(pair.map(|victim| scene.wounds(victim).len()), [2, 1]);
}

#[test]
fn at_15_535_an_endless_chain_does_not_wait_for_its_first_bolt() {
    for (game, gap) in [("16.635", 2), ("15.535", 0)] {
        let mut scene = Scene::sandbox_at(game);
        scene.place(Blue, "evo Electro Dragon", at(500, 13500));
        let pair = [500, 2400].map(|x| scene.place(Red, "Elixir Collector", at(x, 17500)));
        scene.run_until(|s| !s.wounds(pair[1]).is_empty());
        assert_eq!(scene.wounds(pair[1])[0].0 - scene.wounds(pair[0])[0].0, gap, "{game}");
    }
}

#[test]
fn an_electro_wizard_splits_his_two_bolts_if_he_can() {
    let (mut scene, [alone]) = row("Electro Wizard", 0);
    let hit = scene.run_until(|s| s.wounds(alone).iter().any(|&(_, amount)| amount == 117));
    assert!(scene.wounds(alone).ends_with(&[(hit, 117); 2]));

    let (mut scene, pair) = row::<2>("Electro Wizard", 2000);
    scene.run_through(hit);
    for victim in pair {
        assert_eq!(scene.wounds(victim).iter().filter(|&&wound| wound == (hit, 117)).count(), 1);
    }
}

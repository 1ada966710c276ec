use threecrown::Side::{Blue, Red};

use crate::scene::{Scene, Who, at};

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
fn a_chain_spans_four_tiles_from_centre_to_centre() {
    for (spacing, hits) in [(4000, 1), (4001, 0)] {
        let (mut scene, [near, far]) = row("Electro Dragon", spacing);
        let first = scene.run_until(|s| !s.wounds(near).is_empty());
        scene.run_through(first + 20);
        assert_eq!(scene.wounds(far).len(), hits, "{spacing} apart");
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

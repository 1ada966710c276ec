//! Elixir that units pay.

use threecrown::Side::{self, Blue, Red};
use threecrown::{Hp, Placement, What};

use crate::scene::{C, ELIXIR, INCOME, Scene, at, dealt};

const DECK: &str = "Giant, Zap, Knight, Archers, Elixir Collector, Cannon, Fireball, Skeletons";

fn payments(scene: &Scene) -> Vec<(i16, Side, i32)> {
    let payments = scene.events().iter().filter_map(|event| match event.what {
        What::Paid { side, amount } => Some((event.tick.0, side, amount)),
        _ => None,
    });
    payments.collect()
}

/// Blue's Collector has been played in the tick that this returns.
fn with_a_collector() -> (Scene, i16) {
    let mut scene = Scene::open(dealt(DECK));
    scene.play(Blue, "Zap", at(9500, 15500));
    scene.run_until(|s| s.elixir(Blue) >= 6 * ELIXIR && s.hand(Blue).contains(&"Elixir Collector"));
    scene.play(Blue, "Elixir Collector", at(9500, 9500));
    let tick = scene.frame();
    (scene, tick)
}

#[test]
fn a_collector_pays_one_elixir_every_fifteen_seconds() {
    let (mut scene, played) = with_a_collector();
    scene.run_to(played + 318);
    let before = scene.elixir(Blue);
    scene.step();
    assert_eq!(scene.elixir(Blue), before + ELIXIR + INCOME);

    scene.play(Blue, "Giant", at(3500, 2500));
    scene.run_through(played + 620);
    assert_eq!(payments(&scene), [(played + 318, Blue, ELIXIR), (played + 618, Blue, ELIXIR)]);
}

#[test]
fn a_stun_delays_a_collector_and_a_rage_speeds_it() {
    let paid_after = |disturb: fn(&mut Scene)| {
        let (mut scene, played) = with_a_collector();
        scene.run_to(played + 50);
        disturb(&mut scene);
        scene.run_until(|s| !payments(s).is_empty()) - played
    };
    assert_eq!(paid_after(|scene| _ = scene.play(Red, "Zap", at(9500, 9500))), 328);
    let rage = |scene: &mut Scene| {
        scene.place_with_hp(Blue, "Lumberjack", at(9500, 12000), 1);
        scene.play(Red, "Zap", at(9500, 14500));
    };
    // Some 115 ticks at 130%.
    assert!((283..=285).contains(&paid_after(rage)));
}

#[test]
fn a_collector_holds_its_payment_while_the_bar_is_full() {
    let (mut scene, played) = with_a_collector();
    scene.run_to(played + 700);
    assert_eq!((payments(&scene).len(), scene.elixir(Blue)), (1, 10 * ELIXIR));

    scene.play(Blue, "Giant", at(3500, 2500));
    scene.step();
    assert_eq!(scene.elixir(Blue), 6 * ELIXIR + INCOME);
}

#[test]
fn some_deaths_pay_elixir() {
    let bounties = [
        ("Elixir Collector", "Elixir Collector", [ELIXIR, 0]),
        ("Elixir Golem", "Elixir Golem", [0, ELIXIR]),
        ("Elixir Golem", "Elixir Golemite", [0, ELIXIR / 2]),
        ("Elixir Golem", "Elixir Blob", [0, ELIXIR / 2]),
    ];
    for (card, kind, [blue, red]) in bounties {
        let mut scene = Scene::open(dealt(DECK));
        let placement = scene.placement(Blue, card, at(9500, 9500));
        let placement = Placement { kind: scene.kind(kind), hp: Some(Hp(100)), ..placement };
        scene.engine.place(&mut scene.battle, &placement).unwrap();
        let start = scene.elixir(Blue);
        scene.play(Red, "Zap", at(9500, 9500));
        scene.run_through(C);

        let gains = [scene.elixir(Blue), scene.elixir(Red) + 2 * ELIXIR].map(|elixir| elixir - start - INCOME);
        assert_eq!(gains, [blue, red], "{kind}");
    }
}

use threecrown::Refusal;
use threecrown::Side::{Blue, Red};

use crate::scene::{Scene, at, dealt};

const DECK: &str = "Knight, Giant, Fireball, Zap, Cannon, Archers, Musketeer, Skeletons";

#[test]
fn a_side_starts_with_six_elixir_and_is_full_in_frame_224() {
    let mut scene = Scene::new(dealt(DECK));
    assert_eq!([scene.elixir(Blue), scene.elixir(Red)], [168_000; 2]);
    scene.run_to(222);
    assert_eq!(scene.watch(|s| s.elixir(Red)), [279_500, 280_000, 280_000]);
}

#[test]
fn a_play_costs_its_own_side_alone() {
    let mut scene = Scene::new(dealt(DECK));
    scene.run_to(90);
    assert_eq!(scene.elixir(Blue), 213_000);
    scene.play(Blue, "Knight", at(3500, 8500));
    scene.step();
    assert_eq!([scene.elixir(Blue), scene.elixir(Red)], [129_500, 213_500]);
}

#[test]
fn a_play_cannot_spend_the_income_of_its_own_tick() {
    let mut scene = Scene::new(dealt(DECK));
    scene.run_to(90);
    scene.play(Blue, "Knight", at(3500, 8500));
    scene.run_until(|s| s.elixir(Blue) == 5 * 28_000 - 500);

    assert_eq!(scene.refusal(Blue, "Giant", at(14500, 8500)), Some(Refusal::NotEnoughElixir));
    scene.step();
    scene.play(Blue, "Giant", at(14500, 8500));
    assert_eq!(scene.watch(|s| s.elixir(Blue)), [500]);
}

#[test]
fn income_doubles_at_two_minutes_and_triples_at_four() {
    for (change, before, after) in [(2400, 500, 1000), (3600, 1000, 1000), (4800, 1000, 1505)] {
        let mut scene = Scene::new(dealt(DECK));
        scene.run_to(change - 2);
        scene.play(Blue, "Zap", at(9500, 16500));
        let [first, second, third] = scene.watch(|s| s.elixir(Blue));
        assert_eq!([second - first, third - second], [before, after], "at tick {change}");
    }
}

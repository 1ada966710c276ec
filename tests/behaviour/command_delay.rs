use threecrown::Side::Blue;
use threecrown::{Refusal, Setup, Ticks};

use crate::scene::{C, Scene, at, dealt};

fn delayed_by_twenty() -> Scene {
    Scene::open(dealt("Knight, Giant, Musketeer, Zap, Cannon, Archers, Fireball, Skeletons").command_delay(20))
}

#[test]
fn a_knight_handed_over_on_tick_100_first_shows_in_frame_121() {
    let mut scene = delayed_by_twenty();
    assert_eq!(scene.battle.command_delay(), Ticks(20));
    scene.play(Blue, "Knight", at(3500, 8500));
    scene.run_until(|s| s.population() == 1);
    assert_eq!(scene.frame(), 121);
}

#[test]
fn a_waiting_play_changes_neither_hand_nor_elixir() {
    let mut scene = delayed_by_twenty();
    scene.play(Blue, "Knight", at(3500, 8500));

    scene.run_to(120);
    assert_eq!((scene.hand(Blue)[0], scene.elixir(Blue)), ("Knight", 168_000 + 120 * 500));
    scene.step();
    assert_eq!((scene.hand(Blue)[0], scene.elixir(Blue)), ("Cannon", 168_000 + 121 * 500 - 3 * 28_000));
}

#[test]
fn a_waiting_card_cannot_be_played_again() {
    let mut scene = delayed_by_twenty();
    scene.play(Blue, "Knight", at(3500, 8500));
    scene.step();
    assert_eq!(scene.refusal(Blue, "Knight", at(14500, 8500)), Some(Refusal::AlreadyWaiting));
}

#[test]
fn the_cost_of_a_waiting_play_counts_against_the_next() {
    let mut scene = delayed_by_twenty();
    scene.play(Blue, "Knight", at(3500, 8500));
    scene.step();
    assert_eq!(scene.refusal(Blue, "Giant", at(14500, 8500)), Some(Refusal::NotEnoughElixir));
    assert_eq!(scene.refusal(Blue, "Musketeer", at(14500, 8500)), None);
}

#[test]
fn a_delayed_play_finds_its_point_when_it_runs() {
    let mut scene = Scene::open(Setup::sandbox().command_delay(20));
    scene.play(Blue, "Knight", at(9500, 10500));
    scene.step();
    scene.place(Blue, "Cannon", at(9500, 10500));
    scene.run_through(C + 20);
    assert_eq!(scene.birthplaces(), [at(9500, 8500)]);
}

#[test]
fn a_play_that_falls_due_in_the_tiebreak_is_dropped_at_no_cost() {
    let mut scene = delayed_by_twenty();
    scene.run_to(5980);
    scene.play(Blue, "Knight", at(3500, 8500));
    scene.run_through(6000);

    assert_eq!(scene.dropped.iter().map(|dropped| dropped.refusal).collect::<Vec<_>>(), [Refusal::MatchOver]);
    assert_eq!((scene.population(), scene.elixir(Blue)), (0, 280_000));
}

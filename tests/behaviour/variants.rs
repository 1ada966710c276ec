use threecrown::Refusal;
use threecrown::Side::Blue;

use crate::scene::{ELIXIR, INCOME, Scene, at, dealt};

const DECK: &str = "Spirit Empress, Giant, Knight, Zap, Archers, Cannon, Fireball, Skeletons";

#[test]
fn the_spirit_empress_flies_for_six_elixir_and_walks_for_three_with_less() {
    for (short_by, form, cost) in [(0, "Mounted Spirit Empress", 6), (INCOME, "Spirit Empress", 3)] {
        let mut scene = Scene::open(dealt(DECK));
        scene.play(Blue, "Knight", at(3500, 9500));
        scene.run_until(|s| s.elixir(Blue) == 6 * ELIXIR - short_by);
        scene.play(Blue, "Spirit Empress", at(9500, 9500));
        scene.step();

        assert_eq!(scene.elixir(Blue), (6 - cost) * ELIXIR - short_by + INCOME, "{form}");
        assert_eq!(scene.unit(scene.made(form)[0]).card_name(scene.catalog.tables()), "Spirit Empress");
    }
}

#[test]
fn the_spirit_empress_is_refused_under_three_elixir() {
    let mut scene = Scene::open(dealt(DECK));
    scene.play(Blue, "Giant", at(3500, 9500));
    scene.step();
    assert_eq!(scene.refusal(Blue, "Spirit Empress", at(9500, 9500)), Some(Refusal::NotEnoughElixir));
}

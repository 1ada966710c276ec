//! Trying many commands from one position.

use threecrown::agents::{Idle, Random};
use threecrown::search::{Evaluator, Rollouts};
use threecrown::{Battle, Catalog, Command, Engine, Refusal, Setup, Side, Tile};

fn opening(cards: &Catalog) -> (Engine, Battle) {
    let deck = cards.deck("Fireball, Knight, Hog Rider, Minions, Zap, Giant, Cannon, Archers").unwrap();
    let mut engine = cards.engine();
    let mut battle = engine.start(&Setup::ladder(deck, deck).shuffle(false)).unwrap();
    engine.advance(&mut battle, 90);
    (engine, battle)
}

fn play(cards: &Catalog, name: &str, column: u8, row: u8) -> Command {
    Command::Play { card: cards.card(name).unwrap(), at: Tile::new(column, row).centre() }
}

#[test]
fn an_estimate_tells_the_damage_and_the_trade_or_the_refusal() {
    let cards = Catalog::built_in();
    let ((engine, battle), evaluator) = (opening(&cards), Evaluator::new(cards.tables()));
    let candidates = [play(&cards, "Fireball", 3, 25), play(&cards, "Giant", 3, 10)].map(Some);
    let view = engine.view(&battle, Side::Blue);
    let estimates = Rollouts::new(&evaluator).ticks(60).samples(2).run(&view, &candidates, |_, _| Idle);

    let fireball = estimates[0].as_ref().unwrap();
    assert_eq!([fireball.tower_damage_dealt, fireball.tower_damage_taken].map(|hp| hp as i32), [159, 0]);
    assert!((fireball.elixir_trade + 4.0).abs() < 1e-9);
    assert_eq!(estimates[1], Err(Refusal::NotInHand));
}

#[test]
fn estimates_follow_from_the_seed_on_any_number_of_threads() {
    let cards = Catalog::built_in();
    let ((engine, battle), evaluator) = (opening(&cards), Evaluator::new(cards.tables()));
    let view = engine.view(&battle, Side::Red);
    let candidates: Vec<_> = view.legal_commands().step_by(100).map(Some).collect();
    let run = |rollouts: Rollouts| rollouts.samples(2).run(&view, &candidates, |_, seed| Random::new(seed));
    let rollouts = Rollouts::new(&evaluator).seed(4);
    assert_eq!(run(rollouts), run(rollouts.on_this_thread()));
    assert_ne!(run(rollouts), run(rollouts.seed(5)));
}

#[test]
fn one_sides_lead_is_the_others_deficit() {
    let cards = Catalog::built_in();
    let ((mut engine, mut battle), evaluator) = (opening(&cards), Evaluator::new(cards.tables()));
    engine.submit(&mut battle, Side::Blue, play(&cards, "Hog Rider", 3, 14)).unwrap();
    engine.advance(&mut battle, 300);
    let [blue, red] = Side::BOTH.map(|side| evaluator.evaluate(&engine.view(&battle, side)).score);
    assert!(blue > 5.0 && (blue + red).abs() < 1e-9, "{blue} and {red}");
}

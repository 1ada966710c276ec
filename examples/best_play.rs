//! Finds an answer to a Hog Rider by rolling out legal plays: `cargo run --release --example best_play`.

use threecrown::agents::Idle;
use threecrown::search::{Evaluator, Rollouts};
use threecrown::{Catalog, Command, Setup, Side, Tile};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cards = Catalog::built_in();
    let deck = cards.deck("Hog Rider, Musketeer, Cannon, Skeletons, Ice Golem, Ice Spirit, Fireball, The Log")?;
    let mut engine = cards.engine();
    let mut battle = engine.start(&Setup::ladder(deck, deck).shuffle(false))?;
    engine.advance(&mut battle, 100);
    engine.play(&mut battle, Side::Red, cards.card("Hog Rider")?, Tile::new(3, 17))?;
    engine.advance(&mut battle, 20);

    let view = engine.view(&battle, Side::Blue);
    let is_defence = |command: &Command| cards.name(command.card()) != "Hog Rider";
    let candidates: Vec<_> = view.legal_commands().filter(is_defence).map(Some).collect();
    let evaluator = Evaluator::new(cards.tables());
    // Nobody plays on, so one rollout says it all. With `Heuristic` agents, take more samples.
    let estimates = Rollouts::new(&evaluator).ticks(200).samples(1).run(&view, &candidates, |_side, _seed| Idle);

    let mut ranked: Vec<_> =
        candidates.into_iter().zip(estimates.into_iter().collect::<Result<Vec<_>, _>>()?).collect();
    ranked.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    for (command, estimate) in ranked.iter().take(5) {
        if let Some(Command::Play { card, at }) = command {
            let (name, taken) = (cards.name(*card), estimate.tower_damage_taken);
            println!("{name} at {:?}: {:+.1} elixir, {taken} damage taken", at.tiles(), estimate.score);
        }
    }
    Ok(())
}

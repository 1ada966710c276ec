//! An agent of your own against the built-in ones: `cargo run --release --example own_agent`.

use threecrown::agents::{Agent, AgentKind, play_out};
use threecrown::tactics::{Almanac, Board, Place, Role};
use threecrown::{BySide, Catalog, Command, Outcome, Setup, Side, View};

/// Meets whatever crosses the river with a troop, and otherwise sends raiders up the weaker lane.
struct Brawler<'a> {
    almanac: &'a Almanac,
}

impl Agent for Brawler<'_> {
    fn decide(&mut self, view: &View) -> Option<Command> {
        if view.tick().0 % 20 != 0 {
            return None;
        }
        let board = Board::new(view, self.almanac);
        let card_for = |roles: &[Role]| view.playable_cards().find(|&card| roles.contains(&self.almanac[card].role));
        match board.enemies.iter().find(|enemy| enemy.at.y < 15.0) {
            Some(enemy) => board.play(card_for(&[Role::Shooter, Role::Fighter, Role::Fort])?, enemy.at.ahead(-4.0)),
            None if board.elixir() < 9.0 => None,
            None => {
                let card = card_for(&[Role::Raider]).or_else(|| view.playable_cards().next())?;
                board.play(card, Place::BRIDGE.in_lane(board.weak_lane()))
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cards = Catalog::built_in();
    let (almanac, deck, mut engine) = (Almanac::new(cards.tables()), cards.deck("Hog 2.6")?, cards.engine());
    for opponent in [AgentKind::Random, AgentKind::Heuristic] {
        let mut wins = 0;
        for seed in 0..100 {
            let mut battle = engine.start(&Setup::ladder(deck, deck).seed(seed))?;
            let (mut blue, mut red) = (Brawler { almanac: &almanac }, opponent.agent(seed, &cards));
            play_out(&mut engine, &mut battle, BySide([&mut blue, &mut red]), &mut ());
            wins += u32::from(battle.outcome() == Some(Outcome::Won(Side::Blue)));
        }
        println!("{wins} of 100 against {opponent}");
    }
    Ok(())
}

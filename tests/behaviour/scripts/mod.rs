//! Agent scripts: how they are read, and how they play.

mod batches;
mod conditions;
mod delay;
mod errors;
mod fallback;
mod forms;
mod odds;
mod pushes;
mod rules;
mod spelling;
mod warnings;

use threecrown::agents::Agent;
use threecrown::script::{Script, Scripted};
use threecrown::{Catalog, Command, Setup, Side};

use crate::scene::Scene;

const HOG: &str = include_str!("../../../examples/scripts/hog.crown");
const GOLEM: &str = include_str!("../../../examples/scripts/golem.crown");

/// The first four of a deck are its hand.
const OWN: &str = "Skeletons, Musketeer, Cannon, Fireball, Knight, Hog Rider, Ice Spirit, The Log";
const ENEMY: &str = "Minions, Goblins, Knight, Zap, Bats, Spear Goblins, Ice Spirit, Mirror";

#[track_caller]
fn compile(text: &str) -> Script {
    Script::compile("test.crown", text, &Catalog::built_in()).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Every error and warning, as `LINE:COLUMN: MESSAGE`.
fn messages(text: &str) -> Vec<String> {
    let compiled = Script::compile("test.crown", text, &Catalog::built_in());
    let diagnostics = compiled.map_or_else(|errors| errors.0, |script| script.warnings().to_vec());
    diagnostics.iter().map(|one| format!("{}:{}: {}", one.line, one.column, one.message)).collect()
}

/// A command of the script. A press has no place.
#[derive(Debug, PartialEq)]
struct Given {
    tick: i16,
    card: String,
    at: Option<(f64, f64)>,
}

/// A script in a scene that opens at 5 s, where both sides have 7.8 elixir and gain one in 56 ticks.
struct Game {
    scene: Scene,
    side: Side,
    agent: Scripted,
}

impl Game {
    fn new(rules: &str) -> Self {
        Self::with(OWN, rules, Side::Blue, |setup| setup)
    }

    fn with_deck(deck: &str, rules: &str) -> Self {
        Self::with(deck, rules, Side::Blue, |setup| setup)
    }

    fn with(deck: &str, rules: &str, side: Side, adjust: impl Fn(Setup) -> Setup) -> Self {
        let script = compile(&format!("deck {deck}\n{rules}"));
        let mut decks = [script.deck().deck, Catalog::built_in().deck(ENEMY).unwrap()];
        decks.rotate_left(side as usize);
        let scene = Scene::open(adjust(Setup::ladder(decks[0], decks[1]).shuffle(false)));
        Self { scene, side, agent: script.agent(0) }
    }

    /// Runs so many ticks. Every command must be accepted.
    fn run(&mut self, ticks: i16) -> Vec<Given> {
        let mut given = Vec::new();
        for _ in 0..ticks {
            if let Some(command) = self.agent.decide(&self.scene.view(self.side)) {
                self.scene.engine.submit(&mut self.scene.battle, self.side, command).unwrap();
                let at = if let Command::Play { at, .. } = command { Some(at.tiles()) } else { None };
                given.push(Given {
                    tick: self.scene.frame(),
                    card: self.scene.catalog.name(command.card()).into(),
                    at,
                });
            }
            self.scene.step();
        }
        given
    }

    /// The cards played or pressed in so many ticks.
    fn cards(&mut self, ticks: i16) -> Vec<String> {
        self.run(ticks).into_iter().map(|given| given.card).collect()
    }

    /// Where the next decision plays.
    fn spot(&mut self) -> Option<(f64, f64)> {
        self.run(10).first()?.at
    }
}

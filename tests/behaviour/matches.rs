//! Decks, and whole matches between random agents.

use threecrown::agents::{self, Random};
use threecrown::rows::TOP_LEVEL;
use threecrown::{Battle, BySide, Catalog, Deck, Dice, Engine, Observer, Setup};

pub const HOG_CYCLE: &str = "Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Fireball, Zap";
pub const BEATDOWN: &str = "Giant, Wizard, Minions, Valkyrie, Goblins, Bomber, Arrows, Mini P.E.K.K.A";
pub const SWARM: &str = "Skeleton Army, Minion Horde, Goblin Gang, Bats, Barbarians, Skeletons, Spear Goblins, Goblins";

pub fn ladder(blue: &str, red: &str) -> Setup {
    let catalog = Catalog::built_in();
    Setup::ladder(catalog.deck(blue).unwrap(), catalog.deck(red).unwrap())
}

/// Any eight cards.
pub fn any_deck(engine: &Engine, dice: &mut Dice) -> Deck {
    let mut cards: Vec<_> = engine.tables().cards().collect();
    dice.shuffle(&mut cards);
    Deck::new(&cards[..Deck::SIZE]).unwrap()
}

fn with_any_levels(deck: Deck, dice: &mut Dice) -> Deck {
    let (top, towers) = (u32::from(TOP_LEVEL), 1 + dice.below(TOP_LEVEL.into()));
    let level = |deck: Deck, card| deck.with_level(card, (towers + dice.below(5)).saturating_sub(2).clamp(1, top));
    deck.cards().into_iter().try_fold(deck, level).and_then(|deck| deck.with_tower_level(towers)).unwrap()
}

/// A match in progress. A copy plays on as the original does.
#[derive(Clone, Copy)]
pub struct RandomMatch {
    pub battle: Battle,
    agents: [Random; 2],
}

impl RandomMatch {
    pub fn start(engine: &mut Engine, setup: Setup, seed: u64) -> Self {
        let agents = [Random::new(2 * seed), Random::new(2 * seed + 1)];
        Self { battle: engine.start(&setup.seed(seed)).unwrap(), agents }
    }

    /// Between two decks drawn from all the cards, forms and tower troops, in any mode. Each deck and its towers have any
    /// level, with the cards up to two levels apart from it, and one match in four has the game's command delay.
    pub fn with_any_decks(engine: &mut Engine, seed: u64) -> Self {
        let mut dice = Dice::new(!seed);
        let [blue, red] = [(); 2].map(|()| any_deck(engine, &mut dice).with_random_forms(engine.tables(), &mut dice));
        let [blue, red] = [blue, red].map(|deck| with_any_levels(deck, &mut dice));
        let modes: Vec<_> = engine.tables().modes().collect();
        let setup = Setup::ladder(blue, red).mode(modes[dice.below(modes.len() as u32) as usize]);
        Self::start(engine, setup.command_delay(if dice.below(4) == 0 { 21 } else { 0 }), seed)
    }

    pub fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    pub fn step(&mut self, engine: &mut Engine, observer: &mut impl Observer) {
        let [blue, red] = &mut self.agents;
        agents::take_turn(engine, &mut self.battle, &mut BySide([blue, red]), observer);
    }

    pub fn finish(mut self, engine: &mut Engine, observer: &mut impl Observer) -> Battle {
        while !self.is_over() {
            self.step(engine, observer);
        }
        self.battle
    }
}

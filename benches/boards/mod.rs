//! The boards that both benchmarks measure. They use basic cards only, so that new cards do not move the figures.

use std::hint::black_box;

use threecrown::agents::{self, Random};
use threecrown::{Battle, BySide, Catalog, Engine, Setup};

/// How many ticks of a position are played before it is set up again.
pub const TICKS: u32 = 100;

/// A kind of match.
#[derive(Clone, Copy, Debug)]
pub enum Workload {
    /// Costly lone troops and spells.
    Quiet,
    /// Two usual decks.
    Ordinary,
    /// Nothing but groups.
    Swarm,
}

impl Workload {
    fn decks(self) -> [&'static str; 2] {
        match self {
            Self::Quiet => ["P.E.K.K.A, Royal Giant, Giant, Wizard, Knight, Fireball, Arrows, Zap"; 2],
            Self::Ordinary => [
                "Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Fireball, Zap",
                "Giant, Wizard, Minions, Valkyrie, Goblins, Bomber, Arrows, Mini P.E.K.K.A",
            ],
            Self::Swarm => {
                ["Skeleton Army, Minion Horde, Goblin Gang, Bats, Barbarians, Skeletons, Spear Goblins, Goblins"; 2]
            }
        }
    }

    /// The units in its position, towers included.
    fn units(self) -> usize {
        match self {
            Self::Quiet => 7,
            Self::Ordinary => 14,
            Self::Swarm => 60,
        }
    }
}

/// An endless series of matches between random agents, no two alike: a repeat would find all its routes in the memo.
pub struct Matches {
    engine: Engine,
    setup: Setup,
    played: u64,
}

impl Matches {
    /// The series after its first `warm_up` matches.
    pub fn after(workload: Workload, warm_up: u32) -> Self {
        let catalog = Catalog::built_in();
        let [blue, red] = workload.decks().map(|names| catalog.deck(names).expect("eight basic cards"));
        let mut matches = Self { engine: catalog.engine(), setup: Setup::ladder(blue, red), played: 0 };
        matches.play(warm_up);
        matches
    }

    /// Plays the next matches to their ends.
    pub fn play(&mut self, count: u32) {
        for _ in 0..count {
            black_box(self.play_until(|_| false).hash());
        }
    }

    fn play_until(&mut self, stop: impl Fn(&Battle) -> bool) -> Battle {
        self.played += 1;
        let mut battle = self.engine.start(&self.setup.seed(self.played)).expect("a standard set-up");
        let [mut blue, mut red] = [self.played, !self.played].map(Random::new);
        while battle.outcome().is_none() && !stop(&battle) {
            agents::take_turn(&mut self.engine, &mut battle, &mut BySide([&mut blue, &mut red]), &mut ());
        }
        battle
    }
}

/// The first frame of a series that has the board's number of units, and a battle to fork it into.
pub struct Position {
    engine: Engine,
    start: Battle,
    fork: Battle,
}

impl Position {
    /// The routes of its next `TICKS` ticks are in the memo, as they are in a search.
    pub fn of(workload: Workload) -> Box<Self> {
        let mut matches = Matches::after(workload, 0);
        let mut candidates = (0..1000).map(|_| matches.play_until(|battle| battle.units().count() == workload.units()));
        let start = candidates.find(|battle| battle.outcome().is_none()).expect("a match with that many units");
        let mut position = Box::new(Self { engine: matches.engine, start, fork: start });
        position.play_ticks();
        assert!(position.fork.outcome().is_none(), "the ticks of a finished match cost nothing");
        position
    }

    /// One fork into an existing battle.
    pub fn fork(&mut self) {
        black_box(&mut self.fork).fork_from(black_box(&self.start));
    }

    /// One fork, and `TICKS` ticks with no plays.
    pub fn play_ticks(&mut self) {
        self.fork();
        self.engine.advance(&mut self.fork, TICKS);
    }
}

//! The legal decks that fill a battle most, played to fill it. `examples/crowds.rs` plays many more of these matches.

use threecrown::agents::{self, Agent};
use threecrown::{Battle, BySide, Catalog, Command, Dice, Engine, Mt, Point, Setup, Side, Usage, View};

/// Each presses on other capacities. All but the last have Clone and Mirror.
const DECKS: [&str; 9] = [
    "evo Skeletons, evo Skeleton Army, hero Goblins, Goblin Gang, Bats, Rage, Clone, Mirror",
    "evo Skeleton Army, evo Witch, Skeleton King, Night Witch, Skeletons, Graveyard, Clone, Mirror",
    "evo Furnace, evo Witch, hero Tombstone, Goblin Hut, Barbarian Hut, Skeletons, Clone, Mirror",
    "evo Royal Recruits, evo Barbarians, Guards, Skeletons, Ice Spirit, Rage, Clone, Mirror",
    "evo Minion Horde, evo Bats, Minions, Spear Goblins, Skeletons, Rage, Clone, Mirror",
    "evo Skeleton Barrel, evo Goblin Giant, Elixir Golem, Lava Hound, Ram Rider, Skeletons, Clone, Mirror",
    "evo Firecracker, evo Hunter, Princess, Magic Archer, Skeletons, Rage, Clone, Mirror",
    "evo Musketeer, evo Elite Barbarians, Bandit, Fisherman, Tesla, Skeletons, Clone, Mirror",
    "evo Zap, evo Giant Snowball, Poison, Goblin Curse, The Log, Freeze, Earthquake, Skeleton Army",
];

/// Saves up, and then spends all it has: troops in a back corner, where they live longest, and spells on the thickest
/// crowd. Those that help go on its own troops.
struct Crowder {
    corner: Point,
    is_spending: bool,
    dice: Dice,
}

/// The place of the unit of a side with the most of that side around it.
fn thickest(view: &View, side: Side) -> Option<Point> {
    let places: Vec<_> = view.units().filter(|unit| unit.side() == side).map(threecrown::Unit::position).collect();
    let around = |place: &Point| places.iter().filter(|other| other.within(*place, Mt(3000))).count();
    places.iter().copied().max_by_key(around)
}

impl Agent for Crowder {
    fn decide(&mut self, view: &View) -> Option<Command> {
        let elixir = view.elixir().as_f64();
        self.is_spending = elixir >= if self.is_spending { 1.0 } else { 9.5 };
        let press = view.buttons().map(|card| Command::Press { card }).find(|&press| view.check(press).is_ok());
        let card = view.hand()[self.dice.below(4) as usize].filter(|&card| view.can_play(card).is_ok());
        let (None, Some(card), true) = (press, card, self.is_spending) else { return press };
        let (tables, side) = (view.tables(), view.side());
        let crowd = match &tables[tables[card].name] {
            "Clone" | "Rage" | "Mirror" => thickest(view, side),
            _ if tables[card].members.is_empty() => thickest(view, !side),
            _ => None,
        };
        let plays = crowd.into_iter().chain([self.corner]).map(|at| Command::Play { card, at });
        plays.into_iter().find(|&play| view.check(play).is_ok())
    }
}

/// Plays the match of a seed, and returns its end and the peak of each table. Its towers are the strongest, so that it
/// lasts, or the weakest against the strongest troops, so that those live.
pub fn play_crowded(catalog: &Catalog, engine: &mut Engine, seed: u64) -> (Battle, Vec<Usage>) {
    let mut dice = Dice::new(seed);
    let [blue, red] =
        [seed, seed / DECKS.len() as u64].map(|pick| catalog.deck(DECKS[pick as usize % DECKS.len()]).unwrap());
    let mode = catalog.mode(["triple-elixir", "ramp-up"][dice.below(2) as usize]).unwrap();
    let (cards, towers) = [(1, 16), (11, 11), (16, 1)][dice.below(3) as usize];
    let setup = Setup::ladder(blue, red).mode(mode).level(cards).seed(seed);
    let mut battle = engine.start(&setup.tower_level(Side::Blue, towers).tower_level(Side::Red, towers)).unwrap();
    let [mut blue, mut red] = [1500, 30_500].map(|y| Crowder {
        corner: Point::new([1500, 16_500][dice.below(2) as usize], y),
        is_spending: false,
        dice: Dice::new(dice.below(u32::MAX).into()),
    });
    let mut peaks = battle.usage();
    while battle.outcome().is_none() {
        agents::take_turn(engine, &mut battle, &mut BySide([&mut blue, &mut red]), &mut ());
        peaks.iter_mut().zip(battle.usage()).for_each(|(peak, now)| peak.used = peak.used.max(now.used));
    }
    (battle, peaks.to_vec())
}

//! A battle under test: real cards are played, every event is kept, and the invariants are checked after each tick.

use itertools::Itertools;
use threecrown::{
    Actor, Battle, CardId, Catalog, Command, Engine, Event, Hp, Id, Placement, Point, Recorder, Refusal, Refused,
    Setup, Side, Topics, Unit, UnitKind, View, What,
};

/// The frame in which most scenes open, and so the tick in which their first plays take effect.
pub const C: i16 = 100;

/// One elixir, as `Scene::elixir` counts, and what a side gains in a tick of the first two minutes.
pub const ELIXIR: i32 = 28_000;
pub const INCOME: i32 = 500;

/// How many ticks `run_until` waits.
const PATIENCE: i16 = 1000;

pub const BLUE_KING: Who = Who::Tower(at(9000, 3000));
pub const BLUE_LEFT: Who = Who::Tower(at(3500, 6500));
pub const BLUE_RIGHT: Who = Who::Tower(at(14500, 6500));
pub const RED_KING: Who = Who::Tower(at(9000, 29000));
pub const RED_LEFT: Who = Who::Tower(at(3500, 25500));
pub const RED_RIGHT: Who = Who::Tower(at(14500, 25500));

/// Where `face_dummy` puts its building.
pub const DUMMY: Point = at(9000, 14400);

/// What a Zap takes off a troop, and off a crown tower.
const ZAP_ON_TROOP: u16 = 192;
const ZAP_ON_TOWER: i16 = 48;

/// A point, in thousandths of a tile.
pub const fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

/// Names a unit, even one whose play has yet to run.
#[derive(Clone, Copy, Debug)]
pub enum Who {
    Tower(Point),
    Placed(Id),
    Played { side: Side, card: CardId, first_event: usize, member: usize },
}

impl Who {
    /// Another unit of the same play, counted from 0.
    pub fn member(self, member: usize) -> Self {
        let Self::Played { side, card, first_event, .. } = self else { panic!("{self:?} is not from a play") };
        Self::Played { side, card, first_event, member }
    }
}

pub struct Scene {
    pub catalog: Catalog,
    pub engine: Engine,
    pub battle: Battle,
    /// The commands that were accepted, and then refused when their turn came.
    pub dropped: Vec<Refused>,
    opening: Battle,
    recorder: Recorder,
}

/// Setting the scene.
impl Scene {
    /// At frame 0.
    pub fn new(setup: Setup) -> Self {
        Self::with(Catalog::built_in(), setup)
    }

    /// At frame `C` of a game version, with every card free.
    pub fn sandbox_at(game: &str) -> Self {
        let mut scene = Self::with(Catalog::of(Catalog::game_named(game).unwrap()), Setup::sandbox());
        scene.run_to(C);
        scene
    }

    /// At frame 0, with these cards.
    pub fn with(catalog: Catalog, setup: Setup) -> Self {
        let mut engine = catalog.engine();
        let battle = engine.start(&setup).unwrap();
        Self { catalog, engine, battle, dropped: Vec::new(), opening: battle, recorder: Recorder::new(Topics::all()) }
    }

    /// At frame `C`.
    pub fn open(setup: Setup) -> Self {
        let mut scene = Self::new(setup);
        scene.run_to(C);
        scene
    }

    /// At frame `C`, with every card free.
    pub fn sandbox() -> Self {
        Self::open(Setup::sandbox())
    }

    pub fn card(&self, name: &str) -> CardId {
        self.catalog.variant(name).unwrap()
    }

    /// A kind of unit, by its name in the card data.
    #[track_caller]
    pub fn kind(&self, name: &str) -> UnitKind {
        let tables = self.catalog.tables();
        let found = tables.unit_kinds().find(|&kind| &tables[tables[kind].name] == name);
        found.unwrap_or_else(|| panic!("no unit is named {name}"))
    }

    /// Goes back to an earlier frame and forgets the events, which is cheaper than a new scene.
    pub fn rewind_to(&mut self, battle: &Battle) {
        self.battle.fork_from(battle);
        self.recorder.events.clear();
    }

    /// Hands over a play for the next tick. Returns its first unit.
    #[track_caller]
    pub fn play(&mut self, side: Side, name: &str, tap: Point) -> Who {
        self.try_play(side, name, tap).unwrap()
    }

    /// Also checks that a refusal leaves the battle as it was.
    #[track_caller]
    pub fn try_play(&mut self, side: Side, name: &str, tap: Point) -> Result<Who, Refusal> {
        let (card, before) = (self.card(name), self.battle);
        let verdict = self.engine.play(&mut self.battle, side, card, tap);
        assert!(verdict.is_ok() || self.battle == before, "a refused play changed the battle");
        let card = self.catalog.tables().base(card);
        verdict.map(|()| Who::Played { side, card, first_event: self.events().len(), member: 0 })
    }

    /// Why the play is refused. If it is not, it is handed over.
    #[track_caller]
    pub fn refusal(&mut self, side: Side, name: &str, tap: Point) -> Option<Refusal> {
        self.try_play(side, name, tap).err()
    }

    /// Hands over the press of a champion's button for the next tick.
    #[track_caller]
    pub fn press(&mut self, side: Side, name: &str) {
        self.try_press(side, name).unwrap();
    }

    /// Also checks that a refusal leaves the battle as it was.
    #[track_caller]
    pub fn try_press(&mut self, side: Side, name: &str) -> Result<(), Refusal> {
        let (card, before) = (self.card(name), self.battle);
        let verdict = self.engine.submit(&mut self.battle, side, Command::Press { card });
        assert!(verdict.is_ok() || self.battle == before, "a refused press changed the battle");
        verdict
    }

    /// Sets down one unit of a card, on any point and ready to act.
    pub fn place(&mut self, side: Side, name: &str, point: Point) -> Who {
        let placement = self.placement(side, name, point);
        Who::Placed(self.engine.place(&mut self.battle, &placement).unwrap())
    }

    pub fn place_with_hp(&mut self, side: Side, name: &str, point: Point, hp: i16) -> Who {
        let placement = Placement { hp: Some(Hp(hp)), ..self.placement(side, name, point) };
        Who::Placed(self.engine.place(&mut self.battle, &placement).unwrap())
    }

    pub fn placement(&self, side: Side, name: &str, point: Point) -> Placement {
        let (card, tables) = (self.card(name), self.catalog.tables());
        Placement { side, card, kind: tables[tables[card].members][0].unit, at: point, hp: None, level: None }
    }

    /// Sets down a Red building that neither fights nor is in any tower's range, and a Blue unit this far to its left.
    pub fn face_dummy(&mut self, name: &str, distance: i32) -> (Who, Who) {
        let dummy = self.place(Side::Red, "Elixir Collector", DUMMY);
        (self.place(Side::Blue, name, DUMMY - at(distance, 0)), dummy)
    }

    /// Has the enemy play a Zap on a unit, for the next tick.
    pub fn zap(&mut self, victim: Who) {
        self.play(!self.unit(victim).side(), "Zap", self.position(victim));
    }

    /// Kills a troop or building, and whatever is beside it, with Zaps in one tick. Returns that tick.
    #[track_caller]
    pub fn slay(&mut self, victim: Who) -> i16 {
        let unit = self.unit(victim);
        let zaps = [unit.shield(), unit.hp()].map(|hp| hp.0.unsigned_abs().div_ceil(ZAP_ON_TROOP));
        for _ in 0..zaps[0] + zaps[1] {
            self.zap(victim);
        }
        self.step();
        self.death(victim).unwrap_or_else(|| self.fail(&format!("{victim:?} has survived")))
    }

    /// Zaps a tower until one more Zap would fell it.
    pub fn wear_down(&mut self, tower: Who) {
        while self.hp(tower) > ZAP_ON_TOWER {
            self.zap(tower);
            self.step();
        }
    }

    /// Zaps towers until they fall, all in the same tick.
    pub fn fell(&mut self, towers: &[Who]) {
        for &tower in towers {
            self.wear_down(tower);
        }
        for &tower in towers {
            self.zap(tower);
        }
        self.step();
    }
}

/// Running it.
impl Scene {
    /// The number of ticks that have run, which is also the number of the next.
    pub fn frame(&self) -> i16 {
        self.battle.tick().0
    }

    pub fn step(&mut self) {
        self.dropped.extend(self.engine.step(&mut self.battle, &mut self.recorder));
        if let Err(broken) = self.engine.check(&self.battle) {
            self.fail(&broken.to_string());
        }
    }

    #[track_caller]
    pub fn run_to(&mut self, frame: i16) {
        for _ in self.frame()..frame {
            self.step();
        }
        if self.frame() != frame {
            self.fail(&format!("cannot get to frame {frame}"));
        }
    }

    /// Runs until this tick has run.
    #[track_caller]
    pub fn run_through(&mut self, tick: i16) {
        self.run_to(tick + 1);
    }

    /// Runs at least one tick, until something holds. Returns the last tick run.
    #[track_caller]
    pub fn run_until(&mut self, holds: impl Fn(&Self) -> bool) -> i16 {
        for _ in 0..PATIENCE {
            self.step();
            if holds(self) {
                return self.frame() - 1;
            }
        }
        self.fail(&format!("still waiting after {PATIENCE} ticks"))
    }

    /// Runs `N` ticks, and reads something after each.
    pub fn watch<T, const N: usize>(&mut self, read: impl Fn(&Self) -> T) -> [T; N] {
        std::array::from_fn(|_| {
            self.step();
            read(self)
        })
    }

    /// Runs one tick, and returns how far a unit moved in it.
    pub fn stride(&mut self, who: Who) -> Point {
        let before = self.position(who);
        self.step();
        self.position(who) - before
    }

    #[track_caller]
    fn fail(&self, why: &str) -> ! {
        let id = |actor: Option<Actor>| actor.map_or("-".to_owned(), |actor| format!("#{}", actor.id()));
        let line = |e: &Event| format!("{:>5} {:>5} > {:<5} {:?}", e.tick, id(e.source), id(e.target), e.what);
        let log = self.events().iter().filter(|event| event.what.topic() != Topics::MOVES).map(line).join("\n");
        panic!("{why}\n{log}\n{:#?}", self.battle)
    }
}

/// Reading the present frame.
impl Scene {
    #[track_caller]
    pub fn id(&self, who: Who) -> Id {
        let found = match who {
            Who::Tower(centre) => self.opening.units().find(|tower| tower.position() == centre).map(Unit::id),
            Who::Placed(id) => Some(id),
            Who::Played { side, card, first_event, member } => {
                let births = self.events()[first_event..].iter().filter(|e| matches!(e.what, What::Spawned { .. }));
                let born = births.filter_map(|event| event.target);
                born.filter(|unit| unit.side() == side && unit.card() == Some(card)).nth(member).map(Actor::id)
            }
        };
        found.unwrap_or_else(|| self.fail(&format!("{who:?} has not appeared")))
    }

    #[track_caller]
    pub fn unit(&self, who: Who) -> Unit<'_> {
        self.battle.unit(self.id(who)).unwrap_or_else(|| self.fail(&format!("{who:?} is gone")))
    }

    pub fn is_alive(&self, who: Who) -> bool {
        self.battle.unit(self.id(who)).is_some()
    }

    pub fn position(&self, who: Who) -> Point {
        self.unit(who).position()
    }

    pub fn hp(&self, who: Who) -> i16 {
        self.unit(who).hp().0
    }

    pub fn has_target(&self, who: Who) -> bool {
        self.unit(who).target().is_some()
    }

    pub fn targets(&self, who: Who, other: Who) -> bool {
        self.unit(who).target().map(Unit::id) == Some(self.id(other))
    }

    /// The units other than towers.
    pub fn population(&self) -> usize {
        self.battle.units().filter(|unit| !unit.is_tower()).count()
    }

    /// Blue's, then Red's.
    pub fn crowns(&self) -> [u8; 2] {
        Side::BOTH.map(|side| self.battle.crowns(side))
    }

    pub fn view(&self, side: Side) -> View<'_> {
        self.engine.view(&self.battle, side)
    }

    /// In 28,000ths.
    pub fn elixir(&self, side: Side) -> i32 {
        self.view(side).elixir().0
    }

    /// An empty slot reads "-".
    pub fn hand(&self, side: Side) -> [&str; 4] {
        self.view(side).hand().map(|slot| slot.map_or("-", |card| self.catalog.name(card)))
    }
}

/// Reading what has happened.
impl Scene {
    pub fn events(&self) -> &[Event] {
        &self.recorder.events
    }

    pub fn events_by(&self, source: Who) -> impl Iterator<Item = &Event> {
        let id = self.id(source);
        self.events().iter().filter(move |event| event.source.map(Actor::id) == Some(id))
    }

    pub fn events_on(&self, target: Who) -> impl Iterator<Item = &Event> {
        let id = self.id(target);
        self.events().iter().filter(move |event| event.target.map(Actor::id) == Some(id))
    }

    /// The ticks in which a unit struck or launched.
    pub fn attacks(&self, who: Who) -> Vec<i16> {
        self.events_by(who).filter(|event| event.what == What::Attacked).map(|event| event.tick.0).collect()
    }

    /// The tick and amount of each hit that a unit took, its own decay aside.
    pub fn wounds(&self, who: Who) -> Vec<(i16, i16)> {
        let wound = |event: &Event| match event.what {
            What::Damaged { amount, .. } if event.source != event.target => Some((event.tick.0, amount.0)),
            _ => None,
        };
        self.events_on(who).filter_map(wound).collect()
    }

    /// The tick in which a unit died.
    pub fn death(&self, who: Who) -> Option<i16> {
        self.events_on(who).find(|event| event.what == What::Died).map(|event| event.tick.0)
    }

    /// Where units were created, in order.
    pub fn birthplaces(&self) -> Vec<Point> {
        let place = |event: &Event| if let What::Spawned { at, .. } = event.what { Some(at) } else { None };
        self.events().iter().filter_map(place).collect()
    }
}

/// A match in which both sides are dealt this deck in the order written.
pub fn dealt(deck: &str) -> Setup {
    let deck = Catalog::built_in().deck(deck).unwrap();
    Setup::ladder(deck, deck).shuffle(false)
}

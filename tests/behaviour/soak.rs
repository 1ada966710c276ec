//! Whole matches between random decks, checked after every tick. `examples/soak.rs` plays many more of them.

use threecrown::rows::{Rate, StatusFlags, Traits, UnitRow};
use threecrown::{Battle, Engine, Event, Feat, Id, Mt, Observer, Point, Tables, Topics, Unit, What};

use crate::matches::RandomMatch;

/// A free troop that stays this near to one spot for this many ticks is stuck. Even a snared one gets further.
const SPOT: Mt = Mt(300);
const STUCK_TICKS: i16 = 80;
/// Only a troop that is still on its spot after this many ticks is watched in every tick, which keeps a soak fast.
const ROLL_CALL: i16 = 16;

/// Bodies this near to each other count as touching, since contact leaves them just apart.
const TOUCH: Mt = Mt(50);

/// About one frame of a match is saved and loaded, which finds a bound of snapshots that is too tight.
const SAVE_EVERY: u64 = 4001;

/// Plays the match of a seed, and says what went wrong in it.
pub fn play_checked(engine: &mut Engine, seed: u64) -> Result<(), String> {
    let (mut game, mut watch) = (RandomMatch::with_any_decks(engine, seed), StuckWatch::default());
    while !game.is_over() {
        game.step(engine, &mut watch);
        engine.check(&game.battle).map_err(|broken| broken.to_string())?;
        let (tick, tables) = (game.battle.tick(), engine.tables());
        if game.battle.overflows() > 0 {
            return Err(format!("a capacity is exceeded at tick {tick}"));
        }
        if tick.0 as u64 % SAVE_EVERY == seed % SAVE_EVERY {
            let state = engine.save(&game.battle, serde_json::value::Serializer).map_err(|error| error.to_string())?;
            let loaded = engine.load(state).map_err(|error| format!("tick {tick} does not load: {error}"))?;
            (loaded == game.battle).then_some(()).ok_or_else(|| format!("tick {tick} loads as another battle"))?;
        }
        if let Some(unit) = watch.look(&game.battle, tables) {
            return Err(format!("a {} is stuck at tick {tick}: {unit:?}", &tables[tables[unit.kind()].name]));
        }
    }
    Ok(())
}

/// Finds troops that stand or shake in one place for no reason.
#[derive(Default)]
pub struct StuckWatch {
    frames: i16,
    stays: Vec<Stay>,
    /// Each hook's thrower and catch, so far.
    catches: Vec<(Id, Id)>,
}

struct Stay {
    troop: Id,
    spot: Point,
    /// A troop whose route leads it out of sight of its target, and then back, dithers by the rules.
    target: Option<Id>,
    since: i16,
}

impl StuckWatch {
    /// Takes the next frame, and returns a troop that is stuck in it.
    pub fn look<'a>(&mut self, battle: &'a Battle, tables: &Tables) -> Option<Unit<'a>> {
        let now = self.frames;
        self.frames += 1;
        let goes_on = |stay: &Stay, unit: Unit| {
            let is_unchanged = unit.position().within(stay.spot, SPOT) && unit.target().map(Unit::id) == stay.target;
            is_unchanged && wants_to_walk(unit, tables) && !is_touched(unit, battle, tables)
        };
        self.stays.retain(|stay| {
            now - stay.since < ROLL_CALL || battle.unit(stay.troop).is_some_and(|unit| goes_on(stay, unit))
        });
        if now % ROLL_CALL == 0 {
            for unit in battle.units().filter(|&unit| wants_to_walk(unit, tables)) {
                if self.stays.iter().all(|stay| stay.troop != unit.id()) {
                    let target = unit.target().map(Unit::id);
                    self.stays.push(Stay { troop: unit.id(), spot: unit.position(), target, since: now });
                }
            }
        }
        let oldest = self.stays.first().filter(|stay| now - stay.since >= ROLL_CALL + STUCK_TICKS)?;
        battle.unit(oldest.troop)
    }
}

/// A troop whose machine goes on is at work: a Fisherman can stand through several hooks in a row, and a hero Valkyrie
/// whirls on the spot. He also stands while his catch is thrown aside, and then reels it back.
impl Observer for StuckWatch {
    fn topics(&self) -> Topics {
        Topics::ATTACKS | Topics::STATUSES
    }

    fn observe(&mut self, event: &Event) {
        match (event.what, event.source, event.target) {
            (What::Began(feat), Some(unit), catch) => {
                self.stays.retain(|stay| stay.troop != unit.id());
                self.catches.extend(catch.filter(|_| feat == Feat::Reel).map(|catch| (unit.id(), catch.id())));
            }
            (What::Pushed { .. }, _, Some(catch)) => {
                self.stays.retain(|stay| !self.catches.contains(&(stay.troop, catch.id())));
            }
            _ => {}
        }
    }
}

fn wants_to_walk(unit: Unit, tables: &Tables) -> bool {
    let holding = StatusFlags::STUNS | StatusFlags::HOLDS | StatusFlags::ROOTS;
    let mut statuses = unit.statuses().map(|status| &tables[status]);
    let is_held = statuses.any(|row| row.flags.intersects(holding) || row.rates[Rate::Walking as usize] == 0);
    tables[unit.kind()].speed > Mt(0) && !(unit.is_deploying() || unit.is_attacking() || is_held)
}

/// A rider always touches its mount.
fn is_touched(unit: Unit, battle: &Battle, tables: &Tables) -> bool {
    let (row, flies) = (&tables[unit.kind()], |row: &UnitRow| row.is(Traits::FLYING));
    battle.units().filter(|other| other.id() != unit.id()).any(|other| {
        let other_row = &tables[other.kind()];
        let can_meet = flies(row) == flies(other_row) || !other_row.seats.is_empty();
        can_meet && unit.position().within(other.position(), row.radius + other_row.radius + TOUCH)
    })
}

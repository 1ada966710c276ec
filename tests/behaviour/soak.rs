//! Whole matches between random decks, checked after every tick. `examples/soak.rs` plays many more of them.

use threecrown::rows::{Rate, StatusFlags, Traits, UnitRow};
use threecrown::{Battle, Engine, Event, Feat, Id, Mt, Observer, Point, Tables, Topics, Unit, What};

use crate::matches::RandomMatch;

/// A free troop that stays this near to one spot for this many ticks is stuck. Even a snared one gets further.
const SPOT: Mt = Mt(300);
const STUCK_TICKS: i16 = 80;

/// Bodies this near to each other count as touching, since contact leaves them just apart.
const TOUCH: Mt = Mt(50);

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
        if let Some(unit) = watch.look(&game.battle, tables) {
            return Err(format!("a {} is stuck at tick {tick}: {unit:?}", &tables[tables[unit.kind()].name]));
        }
    }
    Ok(())
}

/// Finds troops that stand or shake in one place for no reason.
#[derive(Default)]
pub struct StuckWatch {
    /// In the order of the troops' ids.
    stays: Vec<Stay>,
}

#[derive(Clone, Copy)]
struct Stay {
    troop: Id,
    spot: Point,
    ticks: i16,
}

impl StuckWatch {
    /// Takes the next frame, and returns a troop that is stuck in it.
    pub fn look<'a>(&mut self, battle: &'a Battle, tables: &Tables) -> Option<Unit<'a>> {
        let stay_of = |unit: Unit| {
            let earlier = self.stays.binary_search_by_key(&unit.id(), |stay| stay.troop).map(|index| self.stays[index]);
            match earlier {
                Ok(stay) if unit.position().within(stay.spot, SPOT) => Stay { ticks: stay.ticks + 1, ..stay },
                _ => Stay { troop: unit.id(), spot: unit.position(), ticks: 0 },
            }
        };
        let free = battle.units().filter(|&unit| wants_to_walk(unit, tables) && !is_touched(unit, battle, tables));
        self.stays = free.map(stay_of).collect();
        self.stays.iter().find(|stay| stay.ticks >= STUCK_TICKS).and_then(|stay| battle.unit(stay.troop))
    }
}

/// A wind-up is an attack too: a Fisherman can stand through several hooks in a row.
impl Observer for StuckWatch {
    fn topics(&self) -> Topics {
        Topics::ATTACKS
    }

    fn observe(&mut self, event: &Event) {
        if let (What::Began(Feat::WindUp), Some(unit)) = (event.what, event.source) {
            self.stays.retain(|stay| stay.troop != unit.id());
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

//! A building's way round an enemy Princess Tower, a quarter turn at a time.

use threecrown_cardgen::{Mt, Point};

use crate::state::Slot;
use crate::world::World;
use crate::{reactions, space};

/// The way that it first went is kept in its count.
const COUNTERCLOCKWISE: u16 = 1;
const CLOCKWISE: u16 = 2;

/// Moves a building that stands on the square of this half side round a tower's site, whether or not that has fallen.
#[cold]
pub fn go_round_tower(world: &mut World, slot: Slot, half_side: Mt) {
    let units = &world.battle.units;
    let (position, side) = (units.position(slot), units.side(slot));
    let centre_of = |tower: Slot| world.tables.arena().sites[tower.index()].centre;
    let mut centres = [false, true].into_iter().map(|right| centre_of(Slot::princess(!side, right)));
    let Some(centre) = centres.find(|&centre| (position - centre).longer_axis() == half_side) else { return };
    let turned = Point::new(centre.y - position.y, position.x - centre.x);
    let from_king = |point: Point| (point - centre_of(Slot::king(!side))).length_squared();
    let is_clockwise = match reactions::count(world.battle, slot) {
        0 => from_king(centre - turned) > from_king(centre + turned),
        way => way == CLOCKWISE,
    };
    let (way, to) = if is_clockwise { (CLOCKWISE, centre - turned) } else { (COUNTERCLOCKWISE, centre + turned) };
    reactions::set_count(world.battle, slot, way);
    world.relocate(slot, space::confine(to));
    space::mark_boxes(world.battle, world.tables);
}

//! The arena's floor, and the colours that pages and pictures share.

use serde::{Serialize, Serializer};

use crate::{ARENA, Cell, Side, Tables};

/// Red, green and blue, as `0xRRGGBB`. It serialises as CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u32);

impl Colour {
    pub const WHITE: Self = Self(0xff_ff_ff);
    pub const INK: Self = Self(0x1b_24_30);
    pub const ELIXIR: Self = Self(0xb1_3b_d6);
    pub const SHIELD: Self = Self(0xf2_b6_1d);
    const GRASS: Self = Self(0xdc_e9_d0);
    const ROAD: Self = Self(0xec_e7_d0);
    const BRIDGE: Self = Self(0xd6_bf_94);
    const WATER: Self = Self(0xa5_d3_e8);
    const CLOSED: Self = Self(0xc3_d0_bd);

    pub fn of(side: Side) -> Self {
        if side == Side::Blue { Self(0x1f_5f_d6) } else { Self(0xd4_35_2b) }
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A rectangle of one colour, in thousandths of a tile.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Patch {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub colour: Colour,
}

/// The floor, to be painted in order. The first patch is the whole arena.
pub fn patches(tables: &Tables) -> Vec<Patch> {
    let arena = tables.arena();
    let colour = |cell: &Cell| match *cell {
        cell if arena.water.has(cell) => Colour::WATER,
        cell if (arena.banks[0]..arena.banks[1]).contains(&cell.centre().y) => Colour::BRIDGE,
        cell if arena.road.has(cell) => Colour::ROAD,
        cell if arena.no_deploy.has(cell) => Colour::CLOSED,
        _ => Colour::GRASS,
    };
    let cells: Vec<_> = Cell::all().collect();
    let runs = cells.chunk_by(|a, b| a.row == b.row && colour(a) == colour(b)).map(|run| Patch {
        x: i32::from(run[0].column) * Cell::SIDE,
        y: i32::from(run[0].row) * Cell::SIDE,
        width: run.len() as i32 * Cell::SIDE,
        height: Cell::SIDE,
        colour: colour(&run[0]),
    });
    let whole = Patch { x: 0, y: 0, width: ARENA.x, height: ARENA.y, colour: Colour::GRASS };
    [whole].into_iter().chain(runs.filter(|patch| patch.colour != Colour::GRASS)).collect()
}

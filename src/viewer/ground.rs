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

/// What the floor is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Terrain {
    Grass,
    Road,
    Bridge,
    Water,
    Closed,
}

impl Terrain {
    fn colour(self) -> Colour {
        Colour(match self {
            Self::Grass => 0xdc_e9_d0,
            Self::Road => 0xec_e7_d0,
            Self::Bridge => 0xd6_bf_94,
            Self::Water => 0xa5_d3_e8,
            Self::Closed => 0xc3_d0_bd,
        })
    }
}

/// A rectangle of one terrain, in thousandths of a tile.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Patch {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub terrain: Terrain,
    pub colour: Colour,
}

/// The floor, to be painted in order. The first patch is the whole arena.
pub fn patches(tables: &Tables) -> Vec<Patch> {
    let arena = tables.arena();
    let terrain = |cell: &Cell| match *cell {
        cell if arena.water.has(cell) => Terrain::Water,
        cell if (arena.banks[0]..arena.banks[1]).contains(&cell.centre().y) => Terrain::Bridge,
        cell if arena.road.has(cell) => Terrain::Road,
        cell if arena.no_deploy.has(cell) => Terrain::Closed,
        _ => Terrain::Grass,
    };
    let cells: Vec<_> = Cell::all().collect();
    let patch = |[x, y, width, height]: [i32; 4], terrain: Terrain| Patch {
        x,
        y,
        width,
        height,
        terrain,
        colour: terrain.colour(),
    };
    let runs = cells.chunk_by(|a, b| a.row == b.row && terrain(a) == terrain(b)).map(|run| {
        patch(
            [run[0].column.into(), run[0].row.into(), run.len() as i32, 1].map(|cells| cells * Cell::SIDE),
            terrain(&run[0]),
        )
    });
    let whole = patch([0, 0, ARENA.x, ARENA.y], Terrain::Grass);
    [whole].into_iter().chain(runs.filter(|patch| patch.terrain != Terrain::Grass)).collect()
}

use crate::{Cell, CellMap, Mt, Name, Point, UnitKind};

/// Crown towers in the arena: for Blue and then for Red, the King, the low-`x` and the high-`x` Princess Tower.
pub const TOWERS: usize = 6;

rows! {
    /// The terrain and the towers.
    pub struct ArenaRow {
        /// The river, less its bridges.
        pub water: CellMap,
        /// Cells that routes prefer.
        pub road: CellMap,
        /// Cells where nothing may be put down, the Kings' blocks among them.
        pub no_deploy: CellMap,
        /// Where the towers stand.
        pub sites: [TowerSite; TOWERS],
        /// The `y` of the river's edge on Blue's half and on Red's.
        pub banks: [i32; 2],
        /// What a route pays to enter a cell.
        #[doc(hidden)]
        pub prices: Prices,
    }

    /// A unit that can man a side's Princess Towers.
    pub struct TowerTroop {
        /// Its number in deck links and the game's API.
        pub game_id: u32,
        /// The tower that it makes.
        pub unit: UnitKind,
        pub(crate) padding: u16,
    }

    /// What a route pays to enter a cell.
    pub struct Prices {
        /// A road.
        pub road: i16,
        /// Other ground.
        pub ground: i16,
        /// Water, for a troop that jumps or hovers.
        pub crossing: i16,
        /// Water for other troops, and the box of a building.
        pub obstacle: i16,
    }
}

impl ArenaRow {
    /// What a route pays to enter a cell.
    #[doc(hidden)]
    pub fn price(&self, cell: Cell, is_boxed: bool, crosses_water: bool) -> u8 {
        let Prices { road, ground, crossing, obstacle } = self.prices;
        let price = match (self.water.has(cell), is_boxed) {
            (true, _) if crosses_water => crossing,
            (true, _) | (_, true) => obstacle,
            _ if self.road.has(cell) => road,
            _ => ground,
        };
        price as u8
    }
}

/// Where a crown tower stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct TowerSite {
    /// Its centre.
    pub centre: Point,
    /// Half the size of the rectangle in which it keeps the enemy from playing troops.
    pub guard: Point,
    /// Half the side of the square of tiles that it covers.
    pub footprint_half_side: Mt,
    /// What frames call it.
    pub name: Name,
    /// The tower, unless its side has chosen a [`TowerTroop`].
    pub unit: UnitKind,
    pub(crate) padding: u16,
}

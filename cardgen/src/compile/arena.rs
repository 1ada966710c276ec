use super::builder::Builder;
use super::error::{Checked, require};
use super::schema::{Arena, Patch, Site};
use crate::rows::{ArenaRow, Prices, TowerSite, TowerTroop, Traits, footprint_half_side};
use crate::{ARENA, Cell, CellMap, Mt, Point, TowerTroopId};

pub(super) fn arena(builder: &mut Builder, arena: &Arena) -> Checked<ArenaRow> {
    let [king, left] = [site(builder, &arena.king)?, site(builder, &arena.princess)?];
    let right = TowerSite { centre: Point::new(ARENA.x - left.centre.x, left.centre.y), ..left };
    let red = |site: TowerSite| TowerSite { centre: Point::new(site.centre.x, ARENA.y - site.centre.y), ..site };
    let bank = arena.water.iter().map(|patch| patch.y_mt[0].0).min().unwrap_or(ARENA.y / 2);
    for troop in &arena.tower_troops {
        let unit = builder.unit(&troop.unit)?;
        let (row, usual) = (&builder.tables[unit], &builder.tables[left.unit]);
        let fits = row.is(Traits::BUILDING) && row.radius == usual.radius;
        require(fits, "tower_troops: each is a building with the radius of the `princess` site's unit")?;
        builder.add::<TowerTroopId>(TowerTroop { game_id: troop.id, unit, padding: 0 })?;
    }
    let prices = &arena.route_prices;
    Ok(ArenaRow {
        water: mirrored(&arena.water)?,
        road: mirrored(&arena.road)?,
        no_deploy: mirrored(arena.no_deploy.iter().chain([&arena.king_block]))?,
        sites: [king, left, right, red(king), red(left), red(right)],
        banks: [bank, ARENA.y - bank],
        prices: Prices {
            road: prices.road.narrow(),
            ground: prices.ground.narrow(),
            crossing: prices.crossing.narrow(),
            obstacle: prices.obstacle.narrow(),
        },
    })
}

fn site(builder: &mut Builder, site: &Site) -> Checked<TowerSite> {
    let unit = builder.unit(&site.unit)?;
    require(builder.tables[unit].is(Traits::BUILDING), "a crown tower must be a building: a unit without `movement`")?;
    Ok(TowerSite {
        centre: Point::new(site.x_mt.0, site.y_mt.0),
        guard: Point::new(site.guards_mt[0].0 / 2, site.guards_mt[1].0 / 2),
        footprint_half_side: site
            .footprint_tiles
            .map_or(footprint_half_side(builder.tables[unit].radius), |tiles| Mt(tiles.0 * Mt::TILE.0 / 2)),
        name: builder.text(&site.name)?,
        unit,
        padding: 0,
    })
}

/// The cells of the patches, and of their images in the arena's two axes.
fn mirrored<'a>(patches: impl IntoIterator<Item = &'a Patch>) -> Checked<CellMap> {
    let mut map = CellMap::EMPTY;
    for patch in patches {
        let [x, y] = [patch.x_mt.map(|edge| edge.0), patch.y_mt.map(|edge| edge.0)];
        let on_cells = |[low, high]: [i32; 2]| low < high && low % Cell::SIDE == 0 && high % Cell::SIDE == 0;
        require(on_cells(x) && on_cells(y), "a patch's edges must be rising multiples of 500")?;
        for x in [x, [ARENA.x - x[1], ARENA.x - x[0]]] {
            for y in [y, [ARENA.y - y[1], ARENA.y - y[0]]] {
                map.fill(Cell::of(Point::new(x[0], y[0])), Cell::of(Point::new(x[1] - 1, y[1] - 1)));
            }
        }
    }
    Ok(map)
}

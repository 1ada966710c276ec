use threecrown::rows::ArenaRow;
use threecrown::{Cell, built_in_tables};

use crate::scene::{Scene, at};

fn terrain(arena: &ArenaRow, cell: Cell) -> char {
    let kinds = [(&arena.water, '~'), (&arena.no_deploy, '#'), (&arena.road, '=')];
    kinds.iter().find(|(cells, _)| cells.has(cell)).map_or('.', |&(_, sign)| sign)
}

#[test]
fn the_arena_has_the_right_number_of_cells_of_each_terrain() {
    let tables = built_in_tables();
    let count = |sign| Cell::all().filter(|&cell| terrain(tables.arena(), cell) == sign).count();
    assert_eq!(['.', '=', '#', '~'].map(count), [1396, 620, 176, 112]);
}

#[test]
fn two_bridges_cross_the_river() {
    let tables = built_in_tables();
    let row = |row| (0..36).map(|column| terrain(tables.arena(), Cell::new(column, row))).collect::<String>();
    let river = [
        "##...====..................====...##",
        "~~~~~====~~~~~~~~~~~~~~~~~~====~~~~~",
        "~~~~~.==.~~~~~~~~~~~~~~~~~~.==.~~~~~",
        "~~~~~.==.~~~~~~~~~~~~~~~~~~.==.~~~~~",
        "~~~~~====~~~~~~~~~~~~~~~~~~====~~~~~",
        "##...====..................====...##",
    ];
    assert_eq!([29, 30, 31, 32, 33, 34].map(row), river);
}

#[test]
fn a_battle_opens_with_six_towers() {
    let scene = Scene::sandbox();
    let towers = scene.battle.units().map(|unit| (unit.card_name(scene.catalog.tables()), unit.position()));
    let mut towers: Vec<_> = towers.collect();
    towers.sort_unstable();
    let expected = [
        ("King Tower", at(9000, 3000)),
        ("King Tower", at(9000, 29000)),
        ("Princess Tower", at(3500, 6500)),
        ("Princess Tower", at(3500, 25500)),
        ("Princess Tower", at(14500, 6500)),
        ("Princess Tower", at(14500, 25500)),
    ];
    assert_eq!(towers, expected);
}

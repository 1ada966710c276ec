use threecrown::Side::Blue;
use threecrown::{Cell, Engine, Mt, Obstacle, Point, RouteQuery};

use crate::scene::{C, RED_KING, RED_LEFT, Scene, Who, at};

fn knights_route(start: Point, destination: Point) -> Vec<Cell> {
    let king = |y| Obstacle { centre: at(9000, y), radius: Mt(1400) };
    let princess = |x, y| Obstacle { centre: at(x, y), radius: Mt(1000) };
    let obstacles = &[
        king(3000),
        princess(3500, 6500),
        princess(14500, 6500),
        king(29000),
        princess(3500, 25500),
        princess(14500, 25500),
    ];
    Engine::new().route(&RouteQuery { start, destination, reach: Mt(1700), crosses_water: false, obstacles })
}

fn route(scene: &Scene, who: Who) -> Vec<Cell> {
    scene.unit(who).route().collect()
}

#[test]
fn a_route_along_a_lane_is_straight() {
    let expected: Vec<_> = (18..=48).map(|row| Cell::new(6, row)).collect();
    assert_eq!(knights_route(at(3499, 8500), at(3500, 25500)), expected);
}

#[test]
fn a_route_from_the_middle_slants_to_the_bridge_and_follows_the_road() {
    let slant = (0..8).map(|step| Cell::new(20 + step, 22 + step));
    let road = (31..=47).map(|row| Cell::new(28, row));
    let expected: Vec<_> = slant.chain([Cell::new(27, 30)]).chain(road).chain([Cell::new(27, 48)]).collect();
    assert_eq!(knights_route(at(9500, 10500), at(14500, 25500)), expected);
}

#[test]
fn a_flyer_heads_straight_for_one_cell() {
    let mut scene = Scene::sandbox();
    let dragon = scene.play(Blue, "Baby Dragon", at(9500, 10500));
    scene.run_through(C + 20);
    assert_eq!(route(&scene, dragon).len(), 1);
}

#[test]
fn a_troop_plans_round_a_new_building_of_its_own_side() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(3500, 8500));
    let crosses_the_box =
        |s: &Scene| route(s, knight).iter().any(|cell| (5..=8).contains(&cell.column) && (23..=26).contains(&cell.row));
    scene.run_through(C + 20);
    assert!(crosses_the_box(&scene));

    scene.play(Blue, "Cannon", at(3500, 12500));
    scene.step();
    assert!(!crosses_the_box(&scene));
    assert_eq!(route(&scene, knight).last(), Some(&Cell::new(6, 48)));
}

#[test]
fn a_troop_whose_lane_has_lost_its_tower_walks_to_the_king() {
    let mut scene = Scene::sandbox();
    scene.fell(&[RED_LEFT]);
    let knight = scene.play(Blue, "Knight", at(3500, 8500));
    scene.run_until(|s| !route(s, knight).is_empty());

    let goal = route(&scene, knight).last().unwrap().centre();
    assert!(goal.within(scene.position(RED_KING), Mt(1700)), "{goal:?}");
}

//! Compares the kernel's routes with routes recorded from the real game.
//!
//! `cargo run --release --example recorded_routes -- FILE` reads JSON Lines of [`Recording`]s, lists those to a still
//! target that differ, and prints `MATCHED of TOTAL` last.

use std::error::Error;
use std::path::PathBuf;

use serde::Deserialize;
use threecrown::formats::read_text;
use threecrown::{Catalog, Cell, Mt, Obstacle, Point, RouteQuery};

/// A ground troop's first route. Lengths are thousandths of a tile.
#[derive(Deserialize)]
struct Recording {
    card: String,
    start: [i32; 2],
    target: [i32; 2],
    target_moves: bool,
    reach: i32,
    /// The `x`, `y`, radius and side of each standing tower and building.
    obstacles: Vec<(i32, i32, i32, String)>,
    /// Columns and rows, up to the goal. The cells used up in the tick of planning are left out.
    cells: Vec<[u8; 2]>,
}

/// A troop uses up one cell by its step, and can skip one that lies in a building.
const MOST_CELLS_USED_UP: usize = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let file = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: recorded_routes FILE")?);
    let text = read_text(&file).map_err(|error| format!("{}: {error}", file.display()))?;
    let catalog = Catalog::built_in();
    let (tables, mut engine) = (catalog.tables(), catalog.engine());

    let (mut matched, mut total) = (0, 0);
    for (line, json) in (1..).zip(text.lines()).filter(|(_, json)| !json.trim().is_empty()) {
        let recording: Recording = serde_json::from_str(json).map_err(|error| format!("line {line}: {error}"))?;
        if recording.target_moves {
            continue;
        }
        let members = catalog.card(&recording.card).map_or(&[][..], |card| &tables[tables[card].members]);
        let obstacle = |&(x, y, radius, _): &_| Obstacle { centre: Point::new(x, y), radius: Mt(radius) };
        let route = engine.route(&RouteQuery {
            start: Point::new(recording.start[0], recording.start[1]),
            destination: Point::new(recording.target[0], recording.target[1]),
            reach: Mt(recording.reach),
            crosses_water: members.iter().any(|member| tables[member.unit].jump_speed > Mt::ZERO),
            obstacles: &recording.obstacles.iter().map(obstacle).collect::<Vec<_>>(),
        });
        let recorded: Vec<_> = recording.cells.iter().map(|&[column, row]| Cell::new(column, row)).collect();
        total += 1;
        if route.ends_with(&recorded) && route.len() <= recorded.len() + MOST_CELLS_USED_UP {
            matched += 1;
        } else {
            println!("line {line}: the route of {} differs", recording.card);
        }
    }
    println!("{matched} of {total}");
    Ok(())
}

//! A battle's frame as pixels, for videos.

mod canvas;

use tiny_skia::Path;

use super::effects::{EffectLook, Outline};
use super::ground::{self, Colour};
use super::looks::{Body, StatusLook, UnitLook};
use super::outlines::{self, Corners};
use super::scoreboard::{Clock, Face};
use crate::{ARENA, Battle, Engine, Point, Side, Tables, Tile, Unit, View};
use canvas::{Canvas, Spot, circle, polygon};

/// A tile's side in pixels.
const TILE: usize = 24;
/// The height of each player's strip.
const STRIP: usize = 48;
const CARD_WIDTH: f32 = 92.0;
const CARD_LETTERS: usize = 9;
const DULL: Colour = Colour(0x47_52_60);

/// The arena between the two players' hands, with Blue's end at the bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(Vec<u8>);

impl Picture {
    /// In pixels. Both sides are multiples of 16, as video codecs like them.
    pub const WIDTH: usize = Tile::COLUMNS * TILE;
    /// In pixels.
    pub const HEIGHT: usize = Tile::ROWS * TILE + 2 * STRIP;

    /// The battle's present frame.
    pub fn of(engine: &Engine, battle: &Battle) -> Self {
        let (tables, mut canvas) = (engine.tables(), Canvas::new(Self::WIDTH, Self::HEIGHT, Colour::INK));
        draw_ground(&mut canvas, tables);
        for area in battle.areas() {
            let look = EffectLook::of_area(area.kind, tables);
            draw_effect(&mut canvas, &look, area.actor.side(), area.position, area.far_end);
        }
        let mut units: Vec<_> = battle.units().map(|unit| (unit, UnitLook::of(unit, tables))).collect();
        units.sort_by_key(|(unit, look)| (unit.is_flying(), look.body));
        for (unit, look) in &units {
            draw_unit(&mut canvas, *unit, look, tables);
        }
        for shot in battle.shots() {
            draw_effect(
                &mut canvas,
                &EffectLook::of_shot(shot.kind, tables),
                shot.actor.side(),
                shot.position,
                shot.aim,
            );
        }
        for side in Side::BOTH {
            draw_strip(&mut canvas, &engine.view(battle, side));
        }
        Self(canvas.into_rgb())
    }

    /// The red, green and blue of each pixel, row by row from the top.
    pub fn rgb(&self) -> &[u8] {
        &self.0
    }

    /// The same, to keep.
    pub fn into_rgb(self) -> Vec<u8> {
        self.0
    }
}

fn pixels(length: i32) -> f32 {
    length as f32 * TILE as f32 / 1000.0
}

fn spot(point: Point) -> Spot {
    (pixels(point.x), STRIP as f32 + pixels(ARENA.y - point.y))
}

fn placed(corners: Corners, (x, y): Spot, size: f32) -> Option<Path> {
    polygon(corners.into_iter().map(|(across, down)| (x + across * size, y + down * size)))
}

fn draw_ground(canvas: &mut Canvas, tables: &Tables) {
    for patch in ground::patches(tables) {
        let corner = spot(Point::new(patch.x, patch.y + patch.height));
        canvas.block(corner, (pixels(patch.width), pixels(patch.height)), patch.colour, 1.0);
    }
    let side = TILE as f32;
    for tile in Tile::all().filter(|tile| (tile.column + tile.row) % 2 == 0) {
        let (x, y) = spot(tile.centre());
        canvas.block((x - side / 2.0, y - side / 2.0), (side, side), Colour::INK, 0.025);
    }
}

fn draw_effect(canvas: &mut Canvas, look: &EffectLook, side: Side, at: Point, to: Point) {
    let (colour, (x, y), radius, depth) = (Colour::of(side), spot(at), pixels(look.radius), pixels(look.depth));
    let cover = match look.shape {
        Outline::Tether => return canvas.stroke(polygon([(x, y), spot(to)]).as_ref(), 2.0 * radius, colour, 0.2),
        Outline::Roller => {
            polygon([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(a, b)| (x + a * radius, y + b * depth)))
        }
        Outline::Shot => circle(spot(to), radius),
        Outline::Sweep | Outline::Area => circle((x, y), radius),
    };
    canvas.fill(cover.as_ref(), colour, if look.shape == Outline::Shot { 0.06 } else { 0.18 });
    canvas.stroke(cover.as_ref(), 1.2, colour, 0.6);
    if matches!(look.shape, Outline::Shot | Outline::Sweep) {
        let dot = placed(outlines::body(Body::Troop, side), (x, y), 3.0 + radius.min(60.0) / 15.0);
        canvas.fill(dot.as_ref(), colour, 1.0);
        canvas.stroke(dot.as_ref(), 1.0, Colour::WHITE, 1.0);
    }
}

fn draw_unit(canvas: &mut Canvas, unit: Unit, look: &UnitLook, tables: &Tables) {
    let (colour, (x, y), size) = (Colour::of(unit.side()), spot(unit.position()), pixels(look.size));
    let shape = |centre, size| placed(outlines::body(look.body, unit.side()), centre, size);
    let opacity = if unit.is_deploying() || !unit.is_exposed() { 0.5 } else { 1.0 };
    if unit.is_flying() {
        canvas.fill(shape((x + 4.0, y + 8.0), size).as_ref(), Colour::INK, 0.2);
    }
    if let Some(status) = unit.statuses().next() {
        canvas.stroke(shape((x, y), size + 2.5).as_ref(), 3.5, StatusLook::of(status, tables).colour, 1.0);
    }
    let body = shape((x, y), size);
    canvas.fill(body.as_ref(), colour, opacity);
    canvas.stroke(body.as_ref(), 1.3, Colour::WHITE, 1.0);
    let label = if unit.is_tower() { unit.hp().to_string() } else { look.initials.clone() };
    canvas.text(&label, (x, y), Colour::WHITE);
    if let Some(form) = look.form {
        let badge = placed(outlines::badge(form), (x + 0.85 * size, y - 0.75 * size), 5.0);
        canvas.fill(badge.as_ref(), if form == "hero" { Colour::SHIELD } else { Colour::ELIXIR }, 1.0);
        canvas.stroke(badge.as_ref(), 1.0, Colour::WHITE, 1.0);
    }

    let (corner, width) = (((x - size).round(), (y - size - 8.0).round()), (2.0 * size).round());
    if unit.is_tower() || unit.hp() < unit.max_hp() {
        canvas.block(corner, (width, 4.0), Colour::INK, 0.35);
        canvas.block(corner, ((width * f32::from(unit.hp().0) / f32::from(unit.max_hp().0)).ceil(), 4.0), colour, 1.0);
    }
    if unit.shield().0 > 0 {
        canvas.block((corner.0, corner.1 - 3.0), (width, 3.0), Colour::SHIELD, 1.0);
    }
}

/// A player's hand and elixir, beside the clock at the top and the crowns at the bottom.
fn draw_strip(canvas: &mut Canvas, view: &View) {
    let top = if view.side() == Side::Red { 0.0 } else { (Picture::HEIGHT - STRIP) as f32 };
    canvas.block((0.0, top), (Picture::WIDTH as f32, STRIP as f32), Colour::INK, 1.0);
    for (slot, card) in (0_u8..).zip(view.hand()) {
        let (Some(face), left) = (card.map(|card| Face::of(card, view)), 4.0 + f32::from(slot) * CARD_WIDTH) else {
            continue;
        };
        let (middle, name) = (left + CARD_WIDTH / 2.0 - 1.5, face.name.chars().take(CARD_LETTERS).collect::<String>());
        let colour = if face.is_playable { Colour::of(view.side()) } else { DULL };
        canvas.block((left, top + 4.0), (CARD_WIDTH - 3.0, 22.0), colour, 1.0);
        canvas.text(&format!("{} {name}", face.elixir), (middle, top + 15.0), Colour::WHITE);
        if let Some(form) = face.form {
            canvas.fill(
                placed(outlines::badge(form), (left + CARD_WIDTH - 7.0, top + 6.0), 4.5).as_ref(),
                Colour::SHIELD,
                1.0,
            );
        }
    }
    let (full, share) = (4.0 * CARD_WIDTH - 3.0, view.elixir().0 as f32 / view.rules().elixir_cap as f32);
    if !view.is_sandbox() {
        canvas.block((4.0, top + 31.0), (full, 12.0), DULL, 1.0);
        canvas.block((4.0, top + 31.0), (full * share, 12.0), Colour::ELIXIR, 1.0);
        canvas.text(
            &format!("{:.1}", (view.elixir().as_f64() * 10.0).floor() / 10.0),
            (full + 33.0, top + 37.0),
            Colour::WHITE,
        );
    }
    let (seconds, [blue, red]) = (Clock::of(view).seconds, Side::BOTH.map(|side| view.crowns(side)));
    let figure = if view.side() == Side::Red {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    } else {
        format!("{blue}-{red}")
    };
    canvas.text(&figure, (full + 33.0, top + 15.0), Colour::WHITE);
}

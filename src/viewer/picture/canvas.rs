//! Shapes and text on pixels.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::viewer::ground::Colour;

/// A point, in pixels from the top left.
pub type Spot = (f32, f32);

const LETTER_WIDTH: usize = get_raster_width(FontWeight::Bold, RasterHeight::Size16);
const LETTER_HEIGHT: usize = RasterHeight::Size16.val();

/// An opaque picture. Shapes with no area, for which `tiny_skia` makes no path, are not drawn.
pub struct Canvas(Pixmap);

impl Canvas {
    pub fn new(width: usize, height: usize, colour: Colour) -> Self {
        let mut canvas = Self(Pixmap::new(width as u32, height as u32).expect("its size is a constant"));
        canvas.block((0.0, 0.0), (width as f32, height as f32), colour, 1.0);
        canvas
    }

    /// Fills a rectangle of whole pixels.
    pub fn block(&mut self, (x, y): Spot, (width, height): Spot, colour: Colour, opacity: f32) {
        if let Some(rect) = Rect::from_xywh(x, y, width, height).filter(|_| width >= 1.0) {
            self.0.fill_rect(rect, &Paint { anti_alias: false, ..paint(colour, opacity) }, Transform::identity(), None);
        }
    }

    pub fn fill(&mut self, path: Option<&Path>, colour: Colour, opacity: f32) {
        if let Some(path) = path {
            self.0.fill_path(path, &paint(colour, opacity), FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn stroke(&mut self, path: Option<&Path>, width: f32, colour: Colour, opacity: f32) {
        if let Some(path) = path {
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            self.0.stroke_path(path, &paint(colour, opacity), &stroke, Transform::identity(), None);
        }
    }

    /// Writes a line centred on a point. A letter that the font lacks leaves a gap.
    pub fn text(&mut self, text: &str, (x, y): Spot, colour: Colour) {
        let (width, [_, ink @ ..]) = (self.0.width() as usize, colour.0.to_be_bytes());
        let left = x.round() as isize - (text.chars().count() * LETTER_WIDTH / 2) as isize;
        let top = y.round() as isize - (LETTER_HEIGHT / 2) as isize;
        for (place, letter) in text.chars().enumerate() {
            let Some(raster) = get_raster(letter, FontWeight::Bold, RasterHeight::Size16) else { continue };
            for (index, &cover) in raster.pixels().iter().enumerate() {
                let column = left + (place * LETTER_WIDTH + index % LETTER_WIDTH) as isize;
                let row = top + (index / LETTER_WIDTH) as isize;
                let is_inside = (0..width as isize).contains(&column) && row >= 0;
                let at = is_inside.then(|| (row as usize * width + column as usize) * 4);
                let pixel = at.and_then(|at| self.0.data_mut().get_mut(at..at + 3));
                for (own, ink) in pixel.into_iter().flatten().zip(ink) {
                    *own = ((u16::from(*own) * u16::from(255 - cover) + u16::from(ink) * u16::from(cover)) / 255) as u8;
                }
            }
        }
    }

    pub fn into_rgb(self) -> Vec<u8> {
        let pixels: Vec<_> = self.0.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
        pixels.into_flattened()
    }
}

fn paint(colour: Colour, opacity: f32) -> Paint<'static> {
    let ([_, red, green, blue], mut paint) = (colour.0.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}

pub fn circle((x, y): Spot, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

/// Through these corners, and back to the first.
pub fn polygon(corners: impl IntoIterator<Item = Spot>) -> Option<Path> {
    let (mut builder, mut corners) = (PathBuilder::new(), corners.into_iter());
    let (x, y) = corners.next()?;
    builder.move_to(x, y);
    corners.for_each(|(x, y)| builder.line_to(x, y));
    builder.close();
    builder.finish()
}

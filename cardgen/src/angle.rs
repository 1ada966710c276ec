//! Whole degrees, from `+x` toward `+y`. The tables are made of additions, products and quotients alone, so they are
//! the same on every platform.

use crate::{Mt, Point};

/// The sine of an angle from 0 to 90 degrees, by its series.
const fn series(degrees: f64) -> f64 {
    let angle = degrees * std::f64::consts::PI / 180.0;
    let (mut sum, mut term, mut power) = (0.0, angle, 1.0);
    while power < 25.0 {
        sum += term;
        term *= -angle * angle / ((power + 1.0) * (power + 2.0));
        power += 2.0;
    }
    sum
}

const fn sines(one: i32) -> [i32; 91] {
    let (mut table, mut degrees) = ([0; 91], 0);
    while degrees <= 90 {
        table[degrees] = (series(degrees as f64) * one as f64 + 0.5) as i32;
        degrees += 1;
    }
    table
}

/// For each `i`, the whole degree nearest `atan(i / 128)`.
const ARCTANGENTS: [u8; 129] = {
    let (mut table, mut slope, mut degrees) = ([0; 129], 0, 0.0);
    while slope <= 128 {
        while slope as f64 * series(89.5 - degrees) > 128.0 * series(degrees + 0.5) {
            degrees += 1.0;
        }
        table[slope] = degrees as u8;
        slope += 1;
    }
    table
};

/// An angle in whole degrees, from `+x` toward `+y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Angle(pub i32);

impl Angle {
    /// The fixed-point scale of a coarse sine: the value that stands for 1.
    pub const COARSE: i32 = 1 << 10;
    /// The fixed-point scale of a fine sine.
    pub const FINE: i32 = 1 << 20;

    /// A direction by the game's table of slopes, which can be a degree out.
    pub fn roughly(vector: Point) -> Self {
        let (x, y) = (vector.x.abs(), vector.y.abs());
        let octant = i32::from(ARCTANGENTS[(128 * x.min(y) / x.max(y).max(1)) as usize]);
        let quadrant = if y > x { 90 - octant } else { octant };
        let half = if vector.x < 0 { 180 - quadrant } else { quadrant };
        Self(if vector.y < 0 { 360 - half } else { half })
    }

    /// The cosine and the sine, times [`Angle::COARSE`].
    pub fn coarse(self) -> Point {
        self.look_up(&const { sines(Self::COARSE) })
    }

    /// The cosine and the sine, times [`Angle::FINE`].
    pub fn fine(self) -> Point {
        self.look_up(&const { sines(Self::FINE) })
    }

    /// The vector of this length in this direction.
    pub fn spoke(self, length: Mt) -> Point {
        self.coarse().ratio(length.0, Self::COARSE)
    }

    fn look_up(self, table: &[i32; 91]) -> Point {
        let sine = |degrees: i32| {
            let half = degrees.rem_euclid(180);
            table[half.min(180 - half) as usize] * if degrees.rem_euclid(360) < 180 { 1 } else { -1 }
        };
        Point::new(sine(self.0 + 90), sine(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_the_standard_library() {
        for degrees in -360..=360 {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            let rounded = |one: i32| [cosine, sine].map(|value| (value * f64::from(one)).round() as i32);
            for (one, Point { x, y }) in
                [(Angle::COARSE, Angle(degrees).coarse()), (Angle::FINE, Angle(degrees).fine())]
            {
                assert_eq!([x, y], rounded(one), "{degrees} degrees");
            }
        }
        for slope in 0..=128 {
            let degrees = (f64::from(slope) / 128.0).atan().to_degrees().round() as i32;
            assert_eq!(Angle::roughly(Point::new(128, slope)), Angle(degrees));
            assert_eq!(Angle::roughly(Point::new(-slope, -128)), Angle(270 - degrees));
        }
    }
}

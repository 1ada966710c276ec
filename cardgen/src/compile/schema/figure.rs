//! Figures with their ranges, which keep the kernel's arithmetic from overflowing.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::{Hp, Ms, Mt, Ticks};

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "serde_json::Number")]
pub struct Figure<const MIN: i32, const MAX: i32>(pub i32);

/// Hit points at level 1.
pub type Hitpoints = Figure<1, 5000>;
/// Damage at level 1.
pub type Damage = Figure<0, 5000>;
/// A range or the size of an effect.
pub type Distance = Figure<0, 20_000>;
/// A short distance either way.
pub type Offset = Figure<-8000, 8000>;
/// A time.
pub type Duration = Figure<0, 600_000>;
/// A time on a clock that statuses can speed up.
pub type Clock = Figure<0, 10_000>;
/// A step a tick.
pub type Speed = Figure<50, 5000>;
/// A whole number of degrees.
pub type Degrees = Figure<-360, 360>;
/// A percentage.
pub type Percent = Figure<0, 1000>;

impl<const MIN: i32, const MAX: i32> TryFrom<serde_json::Number> for Figure<MIN, MAX> {
    type Error = String;

    fn try_from(number: serde_json::Number) -> Result<Self, String> {
        match number.as_f64() {
            Some(value) if value.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&value) => Ok(Self(value as i32)),
            _ => Err(format!("{number} is out of range: use a whole number from {MIN} to {MAX}")),
        }
    }
}

impl<const MIN: i32, const MAX: i32> JsonSchema for Figure<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Figure({MIN}, {MAX})").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "integer", "minimum": MIN, "maximum": MAX})
    }
}

impl<const MIN: i32, const MAX: i32> Figure<MIN, MAX> {
    pub fn mt(self) -> Mt {
        Mt(self.0)
    }

    pub fn narrow(self) -> i16 {
        const { assert!(MIN >= i16::MIN as i32 && MAX <= i16::MAX as i32) };
        self.0 as i16
    }

    pub fn hp(self) -> Hp {
        Hp(self.narrow())
    }

    pub fn ms(self) -> Ms {
        Ms(self.narrow())
    }

    /// These milliseconds in ticks, rounded up.
    pub fn ticks(self) -> Ticks {
        const TICK: i32 = Ms::TICK.0 as i32;
        const { assert!(MIN >= 0 && MAX / TICK < i16::MAX as i32 / 2) };
        Ticks(((self.0 + TICK - 1) / TICK) as i16)
    }
}

/// The default of a key that is not zero when it is left out.
pub fn figure<const MIN: i32, const MAX: i32, const VALUE: i32>() -> Figure<MIN, MAX> {
    Figure(VALUE)
}

pub fn yes() -> bool {
    true
}

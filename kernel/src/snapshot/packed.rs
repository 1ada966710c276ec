//! Packed values, stored as what they mean.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use threecrown_cardgen::rows::{Filter, Form};
use threecrown_cardgen::{CardId, Point, Ticks};

use crate::machines::AnyState;
use crate::state::{Machine, Reach, Slot, Spot, UnitSet, Way};
use crate::{Actor, BySide, Id, Side};

/// Stores a type as another, from which the way back may fail with a message.
macro_rules! stored_as {
    ($($packed:ty => $stored:ty, $store:expr, $restore:expr;)*) => {$(
        impl Serialize for $packed {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let store: fn(Self) -> $stored = $store;
                store(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $packed {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let restore: fn($stored) -> Result<Self, &'static str> = $restore;
                restore(<$stored>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    )*};
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Side", rename_all = "lowercase")]
enum StoredSide {
    Blue,
    Red,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Form", rename_all = "lowercase")]
enum StoredForm {
    Base,
    Evolution,
    Hero,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredActor {
    id: Id,
    #[serde(with = "StoredSide")]
    side: Side,
    card: CardId,
    level: u8,
    copy: bool,
    #[serde(default, with = "StoredForm")]
    form: Form,
    #[serde(default)]
    play: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMachine {
    state: AnyState,
    other: Slot,
    unharmed_until: Ticks,
}

const WAYS: [(Way, &str); 7] = [
    (Way::SLIDE, "slide"),
    (Way::DRIFT, "drift"),
    (Way::TUNNEL, "tunnel"),
    (Way::DRAG, "drag"),
    (Way::REST, "rest"),
    (Way::EMERGE, "emerge"),
    (Way::HAUL, "haul"),
];

stored_as! {
    Actor => StoredActor,
        |actor| StoredActor { id: actor.id, side: actor.side(), card: actor.card, level: actor.level, copy: actor.is_copy(), form: actor.form(), play: actor.play_number() },
        |StoredActor { id, side, card, level, copy, form, play }| {
            let play = Some(play).filter(|&play| play < Actor::PLAY_NUMBERS).ok_or("no play has so high a number")?;
            let actor = Actor::new(id, side, card, level).in_form(form).of_play(play);
            Ok(if copy { actor.into_copy() } else { actor })
        };
    Machine => StoredMachine,
        |machine| StoredMachine { state: AnyState::of(&machine), other: machine.other, unharmed_until: machine.unharmed_until },
        |StoredMachine { state, other, unharmed_until }| Ok(Machine { unharmed_until, other, ..state.machine() });
    Slot => Option<u8>,
        |slot| slot.get().map(|slot| slot.0),
        |index| Ok(index.map(Slot).into());
    UnitSet => Vec<u8>,
        |set| set.into_iter().map(|slot| slot.0).collect(),
        |slots| slots.into_iter().map(|index| Slot(index).get().ok_or("there is no such slot")).collect();
    Spot => [i32; 2],
        |spot| [spot.point().x, spot.point().y],
        |[x, y]| Some(Point::new(x, y)).filter(|&point| Spot::fits(point)).map(Spot::from).ok_or("the point is far outside the arena");
    Reach => Filter, Reach::filter, |filter| Ok(Reach::of(filter));
    Way => String,
        |way| WAYS.iter().find(|known| known.0 == way).map_or("", |known| known.1).to_owned(),
        |name| WAYS.iter().find(|known| known.1 == name).map(|known| known.0).ok_or("there is no such way to travel");
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSides<T> {
    blue: T,
    red: T,
}

impl<T: Serialize> Serialize for BySide<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredSides { blue: &self[Side::Blue], red: &self[Side::Red] }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for BySide<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredSides::deserialize(deserializer).map(|StoredSides { blue, red }| Self([blue, red]))
    }
}

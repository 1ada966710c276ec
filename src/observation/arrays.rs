//! The arrays that hold observations: one for each field, with the observations one after another.

use arrayvec::ArrayVec;

use super::columns::{
    BUTTON, DECK_CARD, ENEMY_CARD, ENTITY, ENTITY_ID, ENTITY_STATE, HAND_CARD, PLANES, SCALARS, TOWERS, WAITING,
};
use super::{Action, ObservationError, board, writer};
use crate::{Deck, Hp, Tile, View, limits};

/// How much an observation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    entities: usize,
    planes: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self { entities: Self::ENTITIES, planes: false }
    }
}

/// What one of an observation's arrays is like.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its shape in one observation.
    pub shape: ArrayVec<usize, 3>,
    /// The names of its columns, or for the planes those of the planes.
    pub names: &'static [&'static str],
    /// No entry is below the first or above the second.
    pub bounds: [f32; 2],
}

impl Field {
    fn new(shape: &[usize], names: &'static [&'static str], bounds: [f32; 2]) -> Self {
        Self { shape: shape.iter().copied().collect(), names, bounds }
    }

    /// Its entries in one observation. An observation without planes has none of those.
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }
}

impl Layout {
    /// The usual rows of entities, which only a fight of several swarms exceeds.
    pub const ENTITIES: usize = 64;
    /// Rows for all that a board can hold.
    pub const MOST_ENTITIES: usize = limits::UNITS + limits::AREAS + limits::SHOTS;

    /// Observations with so many rows of entities, and perhaps the planes.
    ///
    /// # Errors
    /// If the rows are too few for the towers, or more than a board can fill.
    pub fn new(entities: usize, planes: bool) -> Result<Self, ObservationError> {
        let fits = (TOWERS..=Self::MOST_ENTITIES).contains(&entities);
        if fits { Ok(Self { entities, planes }) } else { Err(ObservationError::Entities(entities)) }
    }

    /// What its arrays are like.
    pub fn fields(self) -> Fields {
        let most_hp = board::thousands(Hp(i16::MAX));
        let table = |rows, names: &'static [_], bounds| Field::new(&[rows, names.len()], names, bounds);
        let numbers = [0.0, i16::MAX.into()];
        let planes = [usize::from(self.planes) * PLANES.len(), Tile::ROWS, Tile::COLUMNS];
        Fields {
            action_mask: Field::new(&[Action::COUNT], &[], [0.0, 1.0]),
            buttons: table(Action::BUTTONS, &BUTTON, numbers),
            deck: table(Deck::SIZE, &DECK_CARD, numbers),
            enemy_cards: table(Deck::SIZE, &ENEMY_CARD, numbers),
            entities: table(self.entities, &ENTITY, [-1.0, most_hp]),
            entity_ids: table(self.entities, &ENTITY_ID, numbers),
            entity_states: table(self.entities, &ENTITY_STATE, [i8::MIN.into(), i8::MAX.into()]),
            hand: table(Action::SLOTS + 1, &HAND_CARD, numbers),
            planes: Field::new(&planes, &PLANES, [0.0, 2.0 * most_hp * limits::UNITS as f32]),
            scalars: Field::new(&[SCALARS.len()], &SCALARS, [0.0, Self::MOST_ENTITIES as f32]),
            tower_troops: Field::new(&[2], &["own", "enemy"], numbers),
            waiting: table(Action::SLOTS + Action::BUTTONS, &WAITING, numbers),
        }
    }
}

macro_rules! arrays {
    ($($(#[$doc:meta])* $field:ident: $entry:ty,)*) => {
        /// Some observations. `docs/observations.md` has every column.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Observations {
            $($(#[$doc])* pub $field: Vec<$entry>,)*
        }

        /// The memory that some observations are written to, whoever owns it.
        #[derive(Debug)]
        pub struct Buffers<'a> {
            $($(#[$doc])* pub $field: &'a mut [$entry],)*
        }

        /// What each of an observation's arrays is like.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Fields {
            $($(#[$doc])* pub $field: Field,)*
        }

        impl Layout {
            /// The size of an observation.
            pub fn bytes(self) -> usize {
                let fields = self.fields();
                0 $(+ fields.$field.size() * size_of::<$entry>())*
            }
        }

        impl Observations {
            /// So many observations of zeros, to write to.
            pub fn blank(layout: Layout, count: usize) -> Self {
                let fields = layout.fields();
                Self { $($field: vec![0 as $entry; count * fields.$field.size()],)* }
            }

            /// Like [`Observations::blank`], but a lack of memory is an error and does not end the program.
            ///
            /// # Errors
            /// If the system refuses the memory.
            pub fn try_blank(layout: Layout, count: usize) -> Result<Self, ObservationError> {
                let (fields, refused) = (layout.fields(), ObservationError::OutOfMemory(count));
                // Reserving touches no memory, so it all comes before any filling.
                let mut blank = Self::default();
                $(blank.$field.try_reserve_exact(count.saturating_mul(fields.$field.size())).or(Err(refused.clone()))?;)*
                $(blank.$field.resize(count * fields.$field.size(), 0 as $entry);)*
                Ok(blank)
            }

            /// All of them, to write to.
            pub fn buffers(&mut self) -> Buffers<'_> {
                Buffers { $($field: &mut self.$field,)* }
            }
        }

        impl<'a> Buffers<'a> {
            /// Splits each array into `parts` slices of equal length, such as one for each battle.
            pub(crate) fn split(mut self, parts: usize) -> impl Iterator<Item = Buffers<'a>> {
                (1..=parts).rev().map(move |left| Buffers { $($field: self.$field.split_off_mut(..self.$field.len() / left).unwrap_or_default(),)* })
            }

            /// Takes the memory of the first `count` observations.
            pub(crate) fn split_off(&mut self, layout: Layout, count: usize) -> Buffers<'a> {
                let fields = layout.fields();
                Buffers { $($field: self.$field.split_off_mut(..count * fields.$field.size()).unwrap_or_default(),)* }
            }

            pub(crate) fn check(&self, layout: Layout, count: usize) -> Result<(), ObservationError> {
                let fields = layout.fields();
                $(
                    let (given, wanted) = (self.$field.len(), count * fields.$field.size());
                    if given != wanted {
                        return Err(ObservationError::BufferLength { field: stringify!($field), given, wanted });
                    }
                )*
                Ok(())
            }

            pub(super) fn clear(&mut self) {
                $(self.$field.fill(0 as $entry);)*
            }
        }
    };
}

arrays! {
    /// For each [`Action`], 1 if the rules would accept it.
    action_mask: i8,
    /// The deck's buttons.
    buttons: i16,
    /// The player's eight cards.
    deck: i16,
    /// The cards that the enemy has played.
    enemy_cards: i16,
    /// The figures of the towers, units, areas and shots.
    entities: f32,
    /// What each of those is.
    entity_ids: i16,
    /// The rage, slow, charge and facing of each, and how many entities its row stands for.
    entity_states: i8,
    /// The four slots, and then the next card.
    hand: i16,
    /// The board as a picture, if the layout has it.
    planes: f32,
    /// The clock, elixir and crowns.
    scalars: f32,
    /// The player's tower troop, and the enemy's.
    tower_troops: i16,
    /// The player's commands that are waiting out the command delay.
    waiting: i16,
}

impl Observations {
    /// What one player sees.
    pub fn of(view: &View, layout: Layout) -> Self {
        let mut seen = Self::blank(layout, 1);
        writer::write(view, seen.buffers());
        seen
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.action_mask.len() / Action::COUNT
    }
}

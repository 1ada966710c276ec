//! The compiled data: one table of rows for each kind of record, and its packed form.

use std::borrow::Cow;
use std::ops::Index;

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use xxhash_rust::xxh64::xxh64;

use crate::Ticks;
use crate::numbers::Numbers;
use crate::provenance::Provenance;
use crate::rows::{
    Action, AreaRow, ArenaRow, ButtonRow, CardRow, Form, Impact, Launch, MachineRow, MatchRow, Member, Pace,
    ProjectileRow, Reaction, Seat, Spawn, StatusRow, Stroke, TowerTroop, UnitRow,
};

/// A run of consecutive rows: the first, and the one after the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Span<Id>(pub(crate) [Id; 2]);

/// The name of a record. Index the [`Tables`] with it for the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Name(pub(crate) [u16; 2]);

macro_rules! tables {
    ($($(#[$doc:meta])* $id:ident => $table:ident: $row:ty,)*) => {
        /// Everything that the kernel knows about cards, the arena and the match. Index it with an id for a row.
        #[derive(Clone, Debug, Default)]
        pub struct Tables {
            $(pub(crate) $table: Cow<'static, [$row]>,)*
            pub(crate) arena: Cow<'static, [ArenaRow]>,
            pub(crate) text: Cow<'static, [u8]>,
            pub(crate) digest: u64,
            pub(crate) card_numbers: Numbers,
            pub(crate) unit_numbers: Numbers,
            pub(crate) provenance: Provenance,
        }

        impl Tables {
            /// The rows as bytes, each table after its length.
            fn packed_rows(&self) -> Vec<u8> {
                let mut bytes = Vec::new();
                $(put(&mut bytes, &self.$table);)*
                put(&mut bytes, &self.arena);
                put(&mut bytes, &self.text);
                bytes
            }

            /// Borrows the rows from the bytes that [`Tables::pack`] made.
            ///
            /// # Panics
            /// If the bytes were made otherwise, or are not aligned to 8.
            #[doc(hidden)]
            pub fn unpack(mut bytes: &'static [u8]) -> Self {
                Self {
                    digest: take::<u64>(&mut bytes)[0],
                    $($table: take(&mut bytes),)*
                    arena: take(&mut bytes),
                    text: take(&mut bytes),
                    card_numbers: Numbers { by_row: take(&mut bytes), rows: take(&mut bytes) },
                    unit_numbers: Numbers { by_row: take(&mut bytes), rows: take(&mut bytes) },
                    provenance: Provenance::default(),
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
            #[repr(transparent)]
            pub struct $id(pub(crate) u16);

            impl $id {
                /// Stands for no row.
                pub const NONE: Self = Self(u16::MAX);

                /// This id, unless it is [`Self::NONE`].
                #[inline]
                pub fn get(self) -> Option<Self> {
                    (self != Self::NONE).then_some(self)
                }

                /// The row's place in its table.
                #[inline]
                pub fn index(self) -> usize {
                    usize::from(self.0)
                }
            }

            impl Span<$id> {
                /// Whether it holds no rows.
                #[inline]
                pub fn is_empty(self) -> bool {
                    self.0[0] == self.0[1]
                }

                /// The ids of the rows.
                #[inline]
                pub fn ids(self) -> impl Iterator<Item = $id> {
                    (self.0[0].0..self.0[1].0).map($id)
                }
            }

            impl Index<$id> for Tables {
                type Output = $row;

                #[inline]
                fn index(&self, id: $id) -> &$row {
                    &self.$table[id.index()]
                }
            }

            impl Index<Span<$id>> for Tables {
                type Output = [$row];

                #[inline]
                fn index(&self, Span([start, end]): Span<$id>) -> &[$row] {
                    &self.$table[start.index()..end.index()]
                }
            }

            #[cfg(feature = "compile")]
            impl crate::compile::RowId for $id {
                type Row = $row;

                fn at(index: u16) -> Self {
                    Self(index)
                }

                fn table(tables: &mut Tables) -> &mut Vec<$row> {
                    tables.$table.to_mut()
                }
            }
        )*
    };
}

tables! {
    /// A card, or a variant of one. Cards are ordered by their ids in the game, and variants follow.
    CardId => cards: CardRow,
    /// A member of a card's formation.
    MemberId => members: Member,
    /// A kind of troop, building or tower.
    UnitKind => units: UnitRow,
    /// A kind of shot or flying spell.
    ProjectileKind => projectiles: ProjectileRow,
    /// A kind of area.
    AreaKind => areas: AreaRow,
    /// A kind of status.
    StatusKind => statuses: StatusRow,
    /// A reaction.
    ReactionId => reactions: Reaction,
    /// An action of a reaction.
    ActionId => actions: Action,
    /// What a `hit` action does.
    ImpactId => impacts: Impact,
    /// What a `launch` action does.
    LaunchId => launches: Launch,
    /// What a `spawn` action does.
    SpawnId => spawns: Spawn,
    /// A special strike or shot of an attack.
    StrokeId => strokes: Stroke,
    /// A unit's state machine.
    MachineId => machines: MachineRow,
    /// The place of a rider on its mount.
    SeatId => seats: Seat,
    /// A status that cannot land on a kind of unit.
    ImmunityId => immunities: StatusKind,
    /// One of a series of figures: the turns of a fan, or the steps of a shot that speeds up.
    SeriesId => series: i16,
    /// A stretch of the match with one elixir rate.
    PaceId => paces: Pace,
    /// A mode of play. The default is the standard one.
    ModeId => modes: MatchRow,
    /// A tower troop.
    TowerTroopId => tower_troops: TowerTroop,
}

impl Tables {
    /// Every card.
    pub fn cards(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.cards.partition_point(|card| card.variant_of == CardId::NONE) as u16).map(CardId)
    }

    /// Every kind of unit.
    pub fn unit_kinds(&self) -> impl Iterator<Item = UnitKind> + use<> {
        (0..self.units.len() as u16).map(UnitKind)
    }

    /// The rows of those kinds, in order.
    #[doc(hidden)]
    #[inline]
    pub fn units(&self) -> &[UnitRow] {
        &self.units
    }

    /// Whether `card` is one of [`Tables::cards`].
    pub fn has_card(&self, card: CardId) -> bool {
        self.cards.get(card.index()).is_some_and(|row| row.variant_of == CardId::NONE)
    }

    /// A card in a form, if it has that one. A sandbox plays it as it does a card.
    pub fn in_form(&self, card: CardId, form: Form) -> Option<CardId> {
        match form {
            Form::Base => Some(card),
            Form::Evolution => self[card].evolution.get(),
            Form::Hero => self[card].hero.get(),
        }
    }

    /// A card, and then its variants.
    pub fn variants(&self, card: CardId) -> impl Iterator<Item = CardId> + use<> {
        let row = &self[card];
        [card, row.fallback, row.evolution, row.hero].into_iter().filter_map(CardId::get)
    }

    /// The card that this is, or is a variant of.
    #[inline]
    pub fn base(&self, card: CardId) -> CardId {
        self[card].variant_of.get().unwrap_or(card)
    }

    /// Whether `card` is one of [`Tables::cards`], or the evolution or hero of one.
    pub fn has_card_or_form(&self, card: CardId) -> bool {
        self.cards.get(card.index()).is_some_and(|row| row.variant_of == CardId::NONE || row.form != Form::Base)
    }

    /// The button of a champion, or of a card's hero.
    pub fn button(&self, card: CardId) -> Option<&ButtonRow> {
        self.variants(card).find_map(|variant| self[variant].button_holder.get()).map(|holder| &self[holder].button)
    }

    /// The arena.
    #[inline]
    pub fn arena(&self) -> &ArenaRow {
        &self.arena[0]
    }

    /// The standard mode's figures. Its level scales are those of every mode.
    #[inline]
    pub fn rules(&self) -> &MatchRow {
        &self.modes[0]
    }

    /// How fast elixir comes at a tick of a mode, as a multiple of the rate that a standard match starts with.
    pub fn elixir_rate(&self, mode: &MatchRow, tick: Ticks) -> f32 {
        let income = self[mode.paces].iter().rfind(|pace| pace.from <= tick).map_or(0, |pace| pace.income);
        income as f32 / self[self.rules().paces].first().map_or(1, |pace| pace.income.max(1)) as f32
    }

    /// Every mode, the standard one first.
    pub fn modes(&self) -> impl Iterator<Item = ModeId> + use<> {
        (0..self.modes.len() as u16).map(ModeId)
    }

    /// The units that can man a side's Princess Towers.
    pub fn tower_troops(&self) -> &[TowerTroop] {
        &self.tower_troops
    }

    /// A hash of every row, which tells one set of tables from another.
    #[inline]
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// The tables as bytes, for [`Tables::unpack`].
    #[doc(hidden)]
    pub fn pack(&self) -> Vec<u8> {
        let rows = self.packed_rows();
        let mut bytes = Vec::new();
        put(&mut bytes, &[xxh64(&rows, 0)]);
        bytes.extend(rows);
        for numbers in [&self.card_numbers, &self.unit_numbers] {
            put(&mut bytes, &numbers.by_row);
            put(&mut bytes, &numbers.rows);
        }
        bytes
    }

    #[cfg(feature = "compile")]
    pub(crate) fn compute_digest(&mut self) {
        self.digest = xxh64(&self.packed_rows(), 0);
    }
}

impl Index<Name> for Tables {
    type Output = str;

    fn index(&self, Name([start, end]): Name) -> &str {
        str::from_utf8(&self.text[start.into()..end.into()]).expect("the compiler stores whole strings")
    }
}

const WORD: usize = size_of::<u64>();

// Inlined once for each table, these two send LLVM's constraint elimination into a search that does not end.
#[inline(never)]
fn put<Row: NoUninit>(bytes: &mut Vec<u8>, rows: &[Row]) {
    bytes.extend((size_of_val(rows) as u64).to_ne_bytes());
    bytes.extend(bytemuck::cast_slice(rows));
    bytes.resize(bytes.len().next_multiple_of(WORD), 0);
}

#[inline(never)]
fn take<Row: CheckedBitPattern>(bytes: &mut &'static [u8]) -> Cow<'static, [Row]> {
    let (length, rest) = bytes.split_at(WORD);
    let length = *bytemuck::from_bytes::<u64>(length) as usize;
    *bytes = &rest[length.next_multiple_of(WORD)..];
    Cow::Borrowed(bytemuck::checked::cast_slice(&rest[..length]))
}

//! Each kind of machine has a state of its own type. A battle holds it as the plain bytes of a [`Machine`].

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use threecrown_cardgen::rows::{self, Figures, MachineKind};

use super::{Chain, Cook, Dash, Hide, Hook, Hurl, Magazine, Rush, Sidearm, Snipe, Swoop, Whirl};
use crate::state::{Machine, Slot};

/// Declares a machine's state and its stages. It starts as all zeros, and so in its first stage.
macro_rules! state {
    ($(#[$doc:meta])* pub struct $name:ident $fields:tt $(pub enum $stage:ident $stages:tt)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
        #[repr(C)]
        pub struct $name $fields

        $(
            #[derive(Clone, Copy, PartialEq, Eq, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
            #[repr(u16)]
            pub enum $stage $stages
        )?
    };
}
pub(super) use state;

/// The state of one kind of machine.
pub trait State: NoUninit + CheckedBitPattern {
    const KIND: MachineKind;
    type Row: Copy;

    fn row(figures: Figures) -> Option<Self::Row>;
}

macro_rules! kinds {
    ($($kind:ident: $row:ident,)*) => {
        $(impl State for $kind {
            const KIND: MachineKind = MachineKind::$kind;
            type Row = rows::$row;

            #[inline]
            fn row(figures: Figures) -> Option<Self::Row> {
                if let Figures::$kind(row) = figures { Some(row) } else { None }
            }
        })*

        /// The state of a machine of any kind, as snapshots store it.
        #[cfg(feature = "serde")]
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum AnyState { $($kind($kind),)* }

        #[cfg(feature = "serde")]
        impl AnyState {
            pub fn of(machine: &Machine) -> Self {
                None$(.or_else(|| machine.state().map(Self::$kind)))*.expect("a machine holds the state of its kind")
            }

            pub fn machine(self) -> Machine {
                match self { $(Self::$kind(state) => Machine::at_rest($kind::KIND).with(&state),)* }
            }
        }
    };
}

kinds! {
    Dash: DashRow,
    Hook: HookRow,
    Sidearm: SidearmRow,
    Chain: ChainRow,
    Rush: RushRow,
    Hide: HideRow,
    Snipe: SnipeRow,
    Hurl: HurlRow,
    Swoop: SwoopRow,
    Whirl: WhirlRow,
    Magazine: MagazineRow,
    Cook: CookRow,
}

impl Machine {
    pub fn at_rest(kind: MachineKind) -> Self {
        Self { kind: kind as u8, other: Slot::NONE, ..Self::zeroed() }
    }

    #[inline]
    pub fn is(&self, kind: MachineKind) -> bool {
        self.kind == kind as u8
    }

    /// Its state, if it is of this kind.
    #[inline]
    pub fn state<S: State>(&self) -> Option<S> {
        self.is(S::KIND).then(|| bytemuck::checked::pod_read_unaligned(&self.packed[..size_of::<S>()]))
    }

    #[inline]
    pub fn with<S: State>(mut self, state: &S) -> Self {
        const { assert!(size_of::<S>() <= Self::ROOM) };
        self.packed[..size_of::<S>()].copy_from_slice(bytemuck::bytes_of(state));
        self
    }
}

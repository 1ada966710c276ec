use bytemuck::{Pod, Zeroable};

use crate::{Ms, Mt, StatusKind, Ticks};

/// Declares each kind of machine with the row of its figures.
macro_rules! machines {
    ($($(#[$doc:meta])* $kind:ident($row:ident $fields:tt))*) => {
        choices! {
            /// The state machines. Each sets off its unit's `ability` reactions when it acts.
            pub enum MachineKind { $($(#[$doc])* $kind,)* }
        }

        /// The figures of a machine, by its kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Figures { $($(#[$doc])* $kind($row),)* }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
            #[repr(C)]
            pub struct $row $fields
        )*

        impl MachineRow {
            /// Its figures.
            #[inline]
            pub fn figures(&self) -> Figures {
                match self.kind { $(MachineKind::$kind => Figures::$kind(self.unpack()),)* }
            }
        }

        impl From<Figures> for MachineRow {
            fn from(figures: Figures) -> Self {
                match figures { $(Figures::$kind(row) => Self::pack(MachineKind::$kind, &row),)* }
            }
        }
    };
}

machines! {
    /// Winds up, and dashes or leaps at its target.
    Dash(DashRow {
        /// The gap under which it does not start.
        pub least_gap: Mt,
        /// The distance within which it starts.
        pub within: Mt,
        /// Its step.
        pub speed: Mt,
        /// From its start until it sets off.
        pub wind_up: Ms,
        /// How long a leap is in the air. A dash has no set time, and ends when its target is in reach.
        pub flight: Ticks,
        /// How long a leap's landing holds the unit.
        pub landing: Ticks,
        /// How long a dash leaves the unit unharmed, counted from its last tick.
        pub immunity: Ticks,
    })
    /// Winds up and throws; what the throw catches is reeled in.
    Hook(HookRow {
        /// The distance under which it does not start.
        pub beyond: Mt,
        /// The distance within which it starts.
        pub within: Mt,
        /// The step of a troop of medium speed, or a slower one, that it reels in.
        pub drag_speed: Mt,
        /// The step of the unit as it reels itself to a building.
        pub own_speed: Mt,
        /// From its start until it throws.
        pub wind_up: Ms,
        pub(crate) padding: u16,
    })
    /// Aims and fires beside the ordinary attack.
    Sidearm(SidearmRow {
        /// The gap of the nearest enemy that it may pick.
        pub least_gap: Mt,
        /// That of the furthest.
        pub most_gap: Mt,
        /// From the end of its deploy until it may first pick.
        pub load: Ms,
        /// From a pick until it acts.
        pub aim: Ms,
        /// From then until it may pick again.
        pub rest: Ms,
        pub(crate) padding: u16,
    })
    /// Once started, dashes from one enemy to the next.
    Chain(ChainRow {
        /// How near an enemy must be.
        pub within: Mt,
        /// Its step.
        pub speed: Mt,
        /// The most dashes of one chain.
        pub dashes: u16,
        /// The unit's speed while nobody is near enough.
        pub sprint_percent: i16,
    })
    /// Charges straight forward once deployed.
    Rush(RushRow {
        /// How far.
        pub distance: Mt,
        /// Its step.
        pub speed: Mt,
        /// How long it still acts after it has stopped.
        pub linger: Ticks,
        pub(crate) padding: u16,
    })
    /// Sinks while it does not fight.
    Hide(HideRow {
        /// From the top to the bottom.
        pub sinking: Ms,
        /// From the bottom to the top.
        pub rising: Ms,
    })
    /// Has its unit take a few shots at enemies straight ahead, far past its range.
    Snipe(SnipeRow {
        /// How far from its edge an enemy must be.
        pub least: Mt,
        /// How far to the side it may stand to be picked.
        pub lane: Mt,
        /// The same, to be kept.
        pub kept_lane: Mt,
        /// How many shots it has.
        pub shots: u16,
        pub(crate) padding: u16,
    })
    /// Has its unit throw at a target that is still some way off.
    Hurl(HurlRow {
        /// The gap at which the target is too near.
        pub least_gap: Mt,
        /// The widest gap.
        pub most_gap: Mt,
        /// The gap from which its unit heads for a place to throw from.
        pub nears_within: Mt,
        /// From a throw until it may aim again, at the unit's hit speed.
        pub rest: Ms,
        pub(crate) padding: u16,
    })
    /// Once started, flies at the frailest enemy troop in the arena.
    Swoop(SwoopRow {
        /// Its longest step.
        pub speed: Mt,
        /// By how much one step may differ from the last.
        pub acceleration: Mt,
        /// From the unit's creation until its button is ready.
        pub ready: Ticks,
        /// The longest that it stays before it flies back, or `NEVER` if it does not.
        pub stay: Ticks,
        /// What it carries on the way back, if anything.
        pub back_under: StatusKind,
        pub(crate) padding: u16,
    })
    /// Once started, runs from one enemy to the next without attacking.
    Whirl(WhirlRow {
        /// How near an enemy must be.
        pub within: Mt,
        /// The unit's speed while nobody is near enough.
        pub sprint_percent: i16,
        /// Its speed toward an enemy.
        pub whirl_percent: i16,
        /// How long it whirls.
        pub whirl: Ticks,
        /// From then until it attacks again.
        pub rest: Ticks,
    })
    /// Spends a charge on each attack, and regains them while idle.
    Magazine(MagazineRow {
        /// How many it holds.
        pub charges: u16,
        /// The idle time that regains one.
        pub recharge: Ms,
        /// The hit speed with one left.
        pub last_percent: i16,
        /// The hit speed once it has run out.
        pub depleted_percent: i16,
    })
    /// Fills a bar that its side shares, and then acts on a friend.
    Cook(CookRow {
        /// The tick of the match from which it fills.
        pub start: Ticks,
        /// The size of the bar.
        pub bar: u16,
        /// What it gains in a tick.
        pub gain: u16,
        /// What it gains besides, for each cook that is not attacking.
        pub idle_gain: u16,
        /// From a full bar until it picks.
        pub pick: Ticks,
        /// From then until it acts.
        pub throw: Ticks,
        /// The least share of its hit points that a pick must have.
        pub health_percent: i16,
        /// A status whose carriers it picks last.
        pub shuns: StatusKind,
    })
}

rows! {
    /// A state machine. Every kind's [`Figures`] pack into the same room.
    pub struct MachineRow {
        packed: [u8; 22],
        /// Its kind.
        pub kind: MachineKind,
    }
}

impl MachineRow {
    fn pack<Row: Pod>(kind: MachineKind, row: &Row) -> Self {
        let mut machine = Self { packed: Zeroable::zeroed(), kind };
        const { assert!(size_of::<Row>() <= size_of::<Self>() - size_of::<MachineKind>()) };
        machine.packed[..size_of::<Row>()].copy_from_slice(bytemuck::bytes_of(row));
        machine
    }

    #[inline]
    fn unpack<Row: Pod>(&self) -> Row {
        bytemuck::pod_read_unaligned(&self.packed[..size_of::<Row>()])
    }
}

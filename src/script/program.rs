//! A compiled script: flat tables of small values that refer to each other by number.

use std::ops::{BitOr, Range};

use arrayvec::ArrayVec;

use crate::rows::Traits;
use crate::tactics::{Place, UnitProfile};
use crate::{CardId, Deck, Ticks};

/// The level 1 hit points from which a troop is a tank. A Knight has 690, and a Giant 1,550.
const TANK_HP: f32 = 1150.0;
/// The level 1 hit points up to which a troop is part of a swarm. A Minion has 90, and an Archer 119.
const SWARM_HP: f32 = 110.0;

#[derive(Debug, Default)]
pub struct Program {
    pub think: Ticks,
    pub rollouts: u32,
    /// The steps of every push, and then the rules in order of priority.
    pub rules: Vec<Rule>,
    pub first_rule: usize,
    /// Where each push's steps are in `rules`.
    pub pushes: Vec<Range<usize>>,
    /// Every condition.
    pub code: Vec<Instruction>,
    pub groups: Vec<Group>,
    /// The lists of cards that facts name.
    pub card_lists: Vec<Vec<CardId>>,
}

/// A rule, or a step of a push.
#[derive(Debug)]
pub struct Rule {
    pub action: Action,
    /// The cards that it can play, as a bit for each place in the deck.
    pub needs: u8,
    /// Thousandths of elixir without which its condition cannot hold.
    pub least_elixir: i32,
    /// The part of its condition that is the same for every card and threat.
    pub guard: Label,
    /// The rest.
    pub test: Label,
    pub has_odds: bool,
    /// The mark that it sets, and for how long.
    pub mark: Option<(u8, Ticks)>,
    /// Its place among the script's listed rules.
    pub number: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Play(Play),
    Answer(GroupId, Play),
    Press(CardId),
    Start(u8),
    Wait,
    Mark,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// In order of preference, each with its place in the deck.
    pub cards: ArrayVec<(CardId, u8), { Deck::SIZE }>,
    pub spot: Spot,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Place(Option<Wing>, Site),
    Best,
    /// This many tiles ahead of the foremost unit.
    By(GroupId, f32),
    /// At the card's range from the threat.
    Facing,
}

/// A place in the left lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Fixed(Place),
    /// The enemy tower that the lane leads to.
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    Left,
    Right,
    Other,
}

/// What the best place for a spell has most of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Value,
    Harm,
}

/// The place of an instruction, or a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(pub u16);

impl Label {
    pub const YES: Self = Self(u16::MAX);
    pub const NO: Self = Self(u16::MAX - 1);
}

/// Tests a fact and jumps, always forward.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub fact: Fact,
    pub if_true: Label,
    pub if_false: Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Present(GroupId),
    Marked(u8),
    Played(ListId),
    Holding(Whose, ListId),
    /// Compares the left number with the right one plus the constant. All three are in thousandths.
    Compare(Number, Comparison, Number, i32),
    /// The instructions of its own test follow it.
    Odds {
        slot: u8,
        after: Ticks,
        comparison: Comparison,
        thousandths: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Zero,
    Seconds,
    Aim(Goal),
    Elixir(Whose),
    Crowns(Whose),
    Damage(CardId),
    Of(Measure, GroupId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Count,
    Hp,
    Front,
    Worth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::More => left > right,
        }
    }

    /// The same comparison, with its sides exchanged.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::More,
            Self::AtMost => Self::AtLeast,
            Self::Equal => Self::Equal,
            Self::AtLeast => Self::AtMost,
            Self::More => Self::Less,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Mine,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListId(pub u16);

/// The units that pass all of some tests.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub whose: Whose,
    /// They have all of these.
    pub features: Features,
    /// They come from one of these, unless there are none.
    pub cards: Vec<CardId>,
    /// Those cards, as features.
    pub card_features: Features,
    pub origin: Origin,
    /// Their `y`.
    pub band: Range<f32>,
    pub is_in_lane: bool,
    pub is_unanswered: bool,
    /// They are within so many tiles of this.
    pub near: Option<(Anchor, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Any,
    Push(u8),
    /// The play that is being answered.
    Threat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Site(Site),
    Group(GroupId),
}

/// What is true of a unit, a bit each. The high bits stand for its card, which shares one with a few other cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u64);

impl Features {
    pub const NONE: Self = Self(0);
    pub const AIR: Self = Self(1);
    pub const GROUND: Self = Self(1 << 1);
    pub const TROOP: Self = Self(1 << 2);
    pub const BUILDING: Self = Self(1 << 3);
    pub const TOWER: Self = Self(1 << 4);
    pub const NO_TOWER: Self = Self(1 << 5);
    pub const MELEE: Self = Self(1 << 6);
    pub const RANGED: Self = Self(1 << 7);
    pub const TANK: Self = Self(1 << 8);
    pub const SWARM: Self = Self(1 << 9);
    pub const RAIDER: Self = Self(1 << 10);
    pub const INCOMING: Self = Self(1 << 11);
    const FIRST_CARD: usize = 12;

    /// The traits that a script can ask for.
    pub const NAMED: [(&str, Self); 11] = [
        ("air", Self::AIR),
        ("ground", Self::GROUND),
        ("troop", Self::TROOP),
        ("building", Self::BUILDING),
        ("tower", Self::TOWER),
        ("melee", Self::MELEE),
        ("ranged", Self::RANGED),
        ("tank", Self::TANK),
        ("swarm", Self::SWARM),
        ("raider", Self::RAIDER),
        ("incoming", Self::INCOMING),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, features)| features)
    }

    /// Those of a kind of troop or building, which never change.
    pub fn of_kind(kind: &UnitProfile) -> Self {
        let reach = if kind.is_ranged() { Self::RANGED } else { Self::MELEE };
        if kind.is(Traits::BUILDING) {
            return Self::NO_TOWER | Self::BUILDING | Self::RANGED.when(kind.is_ranged());
        }
        let size = Self::TANK.when(kind.hp >= TANK_HP) | Self::SWARM.when(kind.hp <= SWARM_HP);
        Self::NO_TOWER | Self::TROOP | reach | size | Self::RAIDER.when(kind.is(Traits::IGNORES_TROOPS))
    }

    pub fn of_card(card: CardId) -> Self {
        Self(1 << (Self::FIRST_CARD + card.index() % (u64::BITS as usize - Self::FIRST_CARD)))
    }

    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Play {
    pub fn needs(&self) -> u8 {
        self.cards.iter().fold(0, |mask, &(_, place)| mask | 1 << place)
    }
}

impl Group {
    /// Every unit of a side.
    pub fn of(whose: Whose) -> Self {
        Self {
            whose,
            features: Features::NONE,
            cards: Vec::new(),
            card_features: Features::NONE,
            origin: Origin::Any,
            band: f32::NEG_INFINITY..f32::INFINITY,
            is_in_lane: false,
            is_unanswered: false,
            near: None,
        }
    }

    /// Whether a unit with these features may belong. If they are those of many units, whether any of them may.
    pub fn admits(&self, features: Features) -> bool {
        features.contains(self.features) && (self.cards.is_empty() || features.intersects(self.card_features))
    }
}

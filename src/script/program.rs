//! A compiled script: flat tables of small values that refer to each other by number.

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::tactics::{Features, Place};
use crate::{CardId, Deck, Ticks};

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
    /// The sums of several numbers, each with its factor in thousandths.
    pub sums: Vec<Vec<(i32, Number)>>,
    /// The place of `otherwise learned` among the script's listed rules.
    pub fallback: Option<usize>,
    /// The places in `rules` of those that begin with `never`.
    pub bans: Vec<usize>,
    /// Whether a fact asks when the enemy played a card.
    pub times_plays: bool,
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
    /// Forbids the rules below it, and the fallback, to play these cards: a bit for each place in the deck.
    NeverPlay(u8),
    NeverPress(CardId),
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
    Place(Option<LaneChoice>, Site),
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
pub enum LaneChoice {
    Left,
    Right,
    Other,
    /// That of the dearest of these units or, if true, the other.
    Of(GroupId, bool),
}

/// What the best place for a spell maximises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Value,
    Harm,
}

/// The index of an instruction, or the result of a condition.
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
    /// So long ago, by the ticks since the last decision.
    PlayedAgo(ListId, Ticks),
    PlayedWithin(ListId, Ticks),
    Seen(ListId),
    Next(ListId),
    Evolved(CardId),
    Overtime,
    /// Elixir comes at least so many times as fast as usual.
    Pace(u8),
    KingAsleep(Whose),
    /// The spell covers an enemy Princess Tower or, if true, the King.
    Hits(bool),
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
    CardsUntil(CardId),
    Sum(u16),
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
    pub is_king: bool,
    /// Their target is one of these.
    pub targets: Option<GroupId>,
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

impl Program {
    /// The [bit](Self::bit_of) of each rule that neither the playable cards nor the whole elixir rule out.
    pub fn affordable(&self, playable: u8, elixir: i32) -> u64 {
        let has_card = |rule: &Rule| u64::from(rule.needs == 0) | u64::from(rule.needs & playable != 0);
        let has_elixir = |rule: &Rule| u64::from(1000 * (elixir + 1) > rule.least_elixir);
        let acts = |rule: &Rule| u64::from(!matches!(rule.action, Action::NeverPlay(_) | Action::NeverPress(_)));
        let rules = self.rules[self.first_rule..].iter();
        rules.rfold(0, |bits, rule| bits << 1 | (acts(rule) & has_card(rule) & has_elixir(rule)))
    }

    /// The bit that stands for a rule among those that have answered a play.
    pub fn bit_of(&self, rule: usize) -> u64 {
        1 << (rule - self.first_rule)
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
            is_king: false,
            targets: None,
        }
    }

    /// The groups that it is near or targets.
    pub fn others(&self) -> impl Iterator<Item = GroupId> {
        let near = if let Some((Anchor::Group(other), _)) = self.near { Some(other) } else { None };
        near.into_iter().chain(self.targets)
    }

    /// Whether a unit with these features may belong. If they are those of many units, whether any of them may.
    pub fn admits(&self, features: Features) -> bool {
        features.contains(self.features) && (self.cards.is_empty() || features.intersects(self.card_features))
    }
}

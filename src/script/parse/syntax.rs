//! A statement as it is written, before its names are looked up.

use super::Word;
use crate::script::diagnostic::At;
use crate::script::program::{Comparison, LaneChoice, Measure, Whose};
use crate::tactics::Features;

#[allow(clippy::large_enum_variant, reason = "a script has few, and only while it compiles")]
pub enum Statement {
    /// Its text is left to the deck parser.
    Deck,
    Level(Figure),
    Think(Figure),
    Rollouts(Figure),
    Place(Word, [Figure; 2]),
    Group(Word, Units),
    Push(Word, Vec<PushStep>),
    Rule(Rule),
    /// `otherwise learned`.
    Fallback,
}

#[derive(Clone, Copy)]
pub struct Figure {
    pub value: f64,
    pub at: At,
}

pub struct PushStep {
    pub at: At,
    pub play: Play,
    pub when: Option<Test>,
}

pub struct Rule {
    pub action: Action,
    pub test: Option<Test>,
    /// Its name, and its time in seconds.
    pub mark: Option<(Word, Figure)>,
    /// What follows `else`, and where that word is.
    pub otherwise: Option<(At, Action)>,
}

pub enum Action {
    Play(Play),
    Answer(Units, Play),
    Press(Word),
    Start(Word),
    Wait,
    Mark,
    NeverPlay(Vec<Word>),
    NeverPress(Word),
}

pub struct Play {
    pub cards: Vec<Word>,
    pub spot: Option<Spot>,
}

pub enum Spot {
    Place(Option<LaneChoice>, Word),
    /// In the lane of the units that its rule looks for or, if true, in the other.
    Relative(At, bool, Word),
    Best,
    /// A distance in tiles, two by default, and a direction: 1 is ahead, -1 behind and 0 on.
    By(Option<Figure>, i8, Units),
}

pub struct Units {
    /// All its words.
    pub phrase: Word,
    pub base: Base,
    pub filters: Vec<Filter>,
}

pub enum Base {
    Side(Whose),
    Named(Word),
}

pub enum Filter {
    Trait(Features),
    Cards(Vec<Word>),
    Unanswered,
    InLane,
    Above(Figure),
    Below(Figure),
    Near(Option<Figure>, Word),
    King,
    Targeting(Box<Units>),
}

#[allow(clippy::large_enum_variant, reason = "a script has few, and only while it compiles")]
pub enum Test {
    Any(Vec<Test>),
    All(Vec<Test>),
    Not(Box<Test>),
    Fact(At, Fact),
}

pub enum Fact {
    Present(Units),
    Played(Vec<Word>),
    /// So long ago or, if true, no longer ago than that.
    PlayedAgo(Vec<Word>, Figure, bool),
    Seen(Vec<Word>),
    Next(Vec<Word>),
    /// Its evolution is due and, if true, it is in the hand.
    Evolved(Word, bool),
    /// Elixir comes at least so many times as fast as usual.
    Pace(u8),
    KingAsleep(Whose),
    /// The spell covers an enemy Princess Tower or, if true, the King.
    Hits(bool),
    Holding(Whose, Vec<Word>),
    Odds {
        test: Box<Test>,
        after: Figure,
        comparison: Comparison,
        percent: Figure,
    },
    Compare(Sum, Comparison, Sum),
    Marked(Word),
}

/// Its terms. There is at least one.
pub struct Sum(pub Vec<Term>);

/// A number times a factor.
pub struct Term {
    pub factor: Figure,
    pub number: Number,
}

pub enum Number {
    One,
    Seconds,
    Value(At),
    Harm(At),
    Elixir(Whose),
    Crowns(Whose),
    Damage(Word),
    CardsUntil(Word),
    Of(Measure, Units),
}

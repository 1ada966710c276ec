//! The grammar of a statement. `docs/scripts.md` has it too.

use peg::{Parse, ParseElem, ParseLiteral, ParseSlice, RuleResult};

use super::Word;
use super::syntax::{
    Action, Base, Fact, Figure, Filter, Number, Play, PushStep, Rule, Spot, Statement, Sum, Term, Test, Units,
};
use crate::Catalog;
use crate::script::diagnostic::At;
use crate::script::program::{Comparison, LaneChoice, Measure, Whose};
use crate::tactics::Features;

/// The words that cannot be names.
pub const RESERVED: [&str; 21] = [
    "after", "and", "any", "at", "behind", "best", "crowns", "elixir", "enemy", "for", "if", "my", "no", "not", "odds",
    "or", "seconds", "then", "value", "when", "with",
];
/// The words that narrow down units.
pub const FILTERS: [&str; 20] = [
    "air",
    "ground",
    "troop",
    "building",
    "tower",
    "melee",
    "ranged",
    "tank",
    "swarm",
    "raider",
    "incoming",
    "unanswered",
    "in",
    "above",
    "below",
    "near",
    "within",
    "lane",
    "king",
    "targeting",
];
/// The other words that occur within a statement.
pub const OTHERS: [&str; 32] = [
    "ahead", "of", "on", "left", "right", "other", "played", "holding", "harm", "damage", "count", "hp", "front",
    "worth", "mark", "play", "answer", "else", "opposite", "same", "has", "next", "cards", "until", "evolved", "hits",
    "asleep", "awake", "double", "triple", "press", "learned",
];
const LONGEST_CARD_NAME: usize = 5;

/// The words of a statement.
pub struct Sentence<'a> {
    pub words: &'a [Word],
    pub catalog: &'a Catalog,
}

peg::parser! {
    pub grammar parser<'a>() for Sentence<'a> {
        pub rule statement() -> Statement
            = "deck" [_]* { Statement::Deck }
            / "level" level:figure() { Statement::Level(level) }
            / "think" time:time() { Statement::Think(time) }
            / "rollouts" count:figure() { Statement::Rollouts(count) }
            / "place" name:name() "=" x:figure() "," y:figure() { Statement::Place(name, [x, y]) }
            / "group" name:name() "=" units:units() { Statement::Group(name, units) }
            / "push" name:name() "=" first:opening() later:step()* {
                Statement::Push(name, [first].into_iter().chain(later).collect())
            }
            / "otherwise" "learned" { Statement::Fallback }
            / action:ban() test:("if" test:test() { test })? {
                Statement::Rule(Rule { action, test, mark: None, otherwise: None })
            }
            / mark:mark() "if" test:test() {
                Statement::Rule(Rule { action: Action::Mark, test: Some(test), mark: Some(mark), otherwise: None })
            }
            / action:action() "if" test:test() mark:("," mark:mark() { mark })? otherwise:otherwise()? {
                Statement::Rule(Rule { action, test: Some(test), mark, otherwise })
            }
            / action:action() mark:("," mark:mark() { mark })? {
                Statement::Rule(Rule { action, test: None, mark, otherwise: None })
            }

        rule otherwise() -> (At, Action) = at:here() quiet! { "else" } action:action() { (at, action) }

        rule ban() -> Action
            = "never" "play" cards:cards() { Action::NeverPlay(cards) }
            / "never" "press" card:card() { Action::NeverPress(card) }

        rule opening() -> PushStep = at:here() play:play() { PushStep { at, play, when: None } }
        rule step() -> PushStep = at:here() "then" play:play() when:("when" test:test() { test })? { PushStep { at, play, when } }
        rule mark() -> (Word, Figure) = "mark" name:name() "for" time:time() { (name, time) }

        rule action() -> Action
            = "play" play:play() { Action::Play(play) }
            / "answer" units:units() "with" cards:cards() spot:spot()? { Action::Answer(units, Play { cards, spot }) }
            / "press" card:card() { Action::Press(card) }
            / "start" name:name() { Action::Start(name) }
            / "wait" { Action::Wait }

        rule play() -> Play = cards:cards() spot:spot() { Play { cards, spot: Some(spot) } }

        rule spot() -> Spot
            = "at" "best" { Spot::Best }
            / "at" wing:wing() name:name() { Spot::Place(Some(wing), name) }
            / "at" at:here() is_opposite:quiet! { "opposite" { true } / "same" { false } } !"else" name:name() {
                Spot::Relative(at, is_opposite, name)
            }
            / "at" name:name() { Spot::Place(None, name) }
            / "on" units:units() { Spot::By(None, 0, units) }
            / tiles:figure()? way:("behind" { -1 } / "ahead" "of" { 1 }) units:units() { Spot::By(tiles, way, units) }

        rule wing() -> LaneChoice = "left" { LaneChoice::Left } / "right" { LaneChoice::Right } / "other" { LaneChoice::Other }

        rule units() -> Units = from:position!() base:base() filters:filter()* phrase:since(from) {
            Units { phrase, base, filters }
        }

        rule base() -> Base
            = "my" { Base::Side(Whose::Mine) }
            / "enemy" { Base::Side(Whose::Enemy) }
            / name:name() { Base::Named(name) }

        rule filter() -> Filter = quiet! { "targeting" } units:target() { Filter::Targeting(Box::new(units)) } / plain_filter()

        rule target() -> Units = from:position!() base:base() filters:plain_filter()* phrase:since(from) {
            Units { phrase, base, filters }
        }

        rule plain_filter() -> Filter = quiet! {
            "king" { Filter::King }
            / cards:known_cards() { Filter::Cards(cards) }
            / [word] {? Features::named(&word.text).map(Filter::Trait).ok_or("a trait") }
        }
            / quiet! { "unanswered" } { Filter::Unanswered }
            / quiet! { "in" } "lane" { Filter::InLane }
            / quiet! { "above" } y:figure() { Filter::Above(y) }
            / quiet! { "below" } y:figure() { Filter::Below(y) }
            / quiet! { "near" } name:name() { Filter::Near(None, name) }
            / quiet! { "within" } tiles:figure() "of" name:name() { Filter::Near(Some(tiles), name) }
            / quiet! { cards:listed_cards() { Filter::Cards(cards) } }

        rule test() -> Test = tests:(all() ++ "or") { Test::Any(tests) }
        rule all() -> Test = tests:(negatable() ++ "and") { Test::All(tests) }

        rule negatable() -> Test = nots:$(quiet! { "not" }*) test:primary() {
            if nots.len() % 2 == 1 { Test::Not(Box::new(test)) } else { test }
        }

        rule primary() -> Test
            = quiet! { "(" } test:test() ")" { test }
            / at:here() quiet! { "no" } units:units() { Test::Not(Box::new(Test::Fact(at, Fact::Present(units)))) }
            / at:here() whose:quiet! { whose:king() "awake" { whose } } {
                Test::Not(Box::new(Test::Fact(at, Fact::KingAsleep(whose))))
            }
            / at:here() fact:fact() { Test::Fact(at, fact) }
            / expected!("a condition")

        rule fact() -> Fact
            = "any" units:units() { Fact::Present(units) }
            / "enemy" "played" cards:listed_cards() ago:ago()? {
                match ago {
                    Some((time, is_within)) => Fact::PlayedAgo(cards, time, is_within),
                    None => Fact::Played(cards),
                }
            }
            / "enemy" "has" cards:listed_cards() { Fact::Seen(cards) }
            / "my"? "next" cards:listed_cards() { Fact::Next(cards) }
            / "evolved" card:card() { Fact::Evolved(card, false) }
            / "my"? "holding" ("evo" / "evolved") card:card() { Fact::Evolved(card, true) }
            / "double" "elixir" { Fact::Pace(2) }
            / "triple" "elixir" { Fact::Pace(3) }
            / whose:king() "asleep" { Fact::KingAsleep(whose) }
            / "hits" is_king:("king" "tower"? { true } / "tower" { false }) { Fact::Hits(is_king) }
            / whose:whose() "holding" cards:listed_cards() { Fact::Holding(whose, cards) }
            / "odds" "(" test:test() "after" after:time() ")" comparison:comparison() percent:figure() "%" {
                Fact::Odds { test: Box::new(test), after, comparison, percent }
            }
            / left:sum() comparison:comparison() right:sum() { Fact::Compare(left, comparison, right) }
            / name:name() { Fact::Marked(name) }

        rule whose() -> Whose = "enemy" { Whose::Enemy } / "my"? { Whose::Mine }

        rule king() -> Whose = whose:whose() "king" "tower"? { whose }

        // At the end of an `odds`, the time is its own.
        rule ago() -> (Figure, bool)
            = quiet! { "after" } time:time() !(")" comparison()) { (time, false) }
            / quiet! { "within" } time:time() { (time, true) }

        rule sum() -> Sum = first:term() others:later_term()* { Sum([first].into_iter().chain(others).collect()) }

        rule later_term() -> Term
            = quiet! { "+" } term:term() { term }
            / quiet! { "-" } term:term() { Term { factor: Figure { value: -term.factor.value, ..term.factor }, ..term } }

        rule term() -> Term
            = factor:figure() number:(times() number:number() { number })? {
                Term { factor, number: number.unwrap_or(Number::One) }
            }
            / at:here() number:number() factor:(times() factor:figure() { factor })? {
                Term { factor: factor.unwrap_or(Figure { value: 1.0, at }), number }
            }

        rule times() = quiet! { "*" / "×" }

        rule number() -> Number
            = "seconds" { Number::Seconds }
            / at:here() "value" { Number::Value(at) }
            / at:here() "harm" { Number::Harm(at) }
            / whose:whose() "elixir" { Number::Elixir(whose) }
            / whose:whose() "crowns" { Number::Crowns(whose) }
            / "enemy" "cards" "until" card:card() { Number::CardsUntil(card) }
            / "damage" "(" card:card() ")" { Number::Damage(card) }
            / measure:measure() "(" units:units() ")" { Number::Of(measure, units) }

        rule measure() -> Measure
            = "count" { Measure::Count } / "hp" { Measure::Hp } / "front" { Measure::Front } / "worth" { Measure::Worth }

        rule comparison() -> Comparison = quiet! {
            "<" { Comparison::Less }
            / ("<=" / "≤") { Comparison::AtMost }
            / ("=" / "==") { Comparison::Equal }
            / (">=" / "≥") { Comparison::AtLeast }
            / ">" { Comparison::More }
        } / expected!("a comparison such as >=")

        rule cards() -> Vec<Word> = card() ++ "or"

        // In a condition, an `or` that no card follows begins another fact.
        rule known_cards() -> Vec<Word> = known_card() ++ "or"
        rule listed_cards() -> Vec<Word> = first:card() others:("or" card:known_card() { card })* {
            [first].into_iter().chain(others).collect()
        }

        rule card() -> Word = quiet! { known_card() / unknown_card() } / expected!("a card")
        rule known_card() -> Word = #{|input, from| input.longest_card(from)}
        rule unknown_card() -> Word = words:$([word if is_free(word)]+ ("tower" / "king")?) { Word::joined(words) }

        rule name() -> Word
            = quiet! { [word if word.is_letters() && !word.is_one_of(&RESERVED)] { word.clone() } }
            / expected!("a name")

        rule time() -> Figure
            = seconds:figure() (quiet! { "s" / "seconds" / "second" } / expected!("an s for seconds")) { seconds }

        rule figure() -> Figure
            = quiet! { [word] {? word.number().map(|value| Figure { value, at: word.at }).ok_or("a number") } }
            / expected!("a number")

        rule here() -> At = &[_] at:#{|input, next| RuleResult::Matched(next, input.words[next].at)} { at }
        rule since(from: usize) -> Word = #{|input, next| RuleResult::Matched(next, Word::joined(&input.words[from..next]))}
    }
}

/// Whether a word has no meaning in the language.
fn is_free(word: &Word) -> bool {
    word.is_letters() && ![&RESERVED[..], &FILTERS, &OTHERS].iter().any(|words| word.is_one_of(words))
}

impl Sentence<'_> {
    /// A name that a free word follows is the beginning of a misspelt one, as `Hog` is of `Hog Ridr`.
    fn longest_card(&self, from: usize) -> RuleResult<Word> {
        let may_be_part = |word: &&Word| word.is_letters() || word.number().is_some();
        let most = self.words[from..].iter().take(LONGEST_CARD_NAME).take_while(may_be_part).count();
        let mut names = (from + 1..=from + most).rev().map(|end| (end, Word::joined(&self.words[from..end])));
        match names.find(|(_, name)| self.catalog.find(&name.text).is_some()) {
            Some((end, name)) if !self.words.get(end).is_some_and(is_free) => RuleResult::Matched(end, name),
            _ => RuleResult::Failed,
        }
    }
}

impl Parse for Sentence<'_> {
    type PositionRepr = usize;

    fn start(&self) -> usize {
        0
    }

    fn is_eof(&self, position: usize) -> bool {
        position >= self.words.len()
    }

    fn position_repr(&self, position: usize) -> usize {
        position
    }
}

impl<'input> ParseElem<'input> for Sentence<'_> {
    type Element = &'input Word;

    fn parse_elem(&'input self, position: usize) -> RuleResult<&'input Word> {
        self.words.get(position).map_or(RuleResult::Failed, |word| RuleResult::Matched(position + 1, word))
    }
}

impl ParseLiteral for Sentence<'_> {
    fn parse_string_literal(&self, position: usize, literal: &str) -> RuleResult<()> {
        let matches = self.words.get(position).is_some_and(|word| word.is(literal));
        if matches { RuleResult::Matched(position + 1, ()) } else { RuleResult::Failed }
    }
}

impl<'input> ParseSlice<'input> for Sentence<'_> {
    type Slice = &'input [Word];

    fn parse_slice(&'input self, from: usize, to: usize) -> &'input [Word] {
        &self.words[from..to]
    }
}

//! From statements to a program. Whatever is at fault is noted and left out, and the rest is still checked.

mod conditions;
mod deck;
mod lint;
mod names;
mod rules;
mod units;

use std::ops::RangeInclusive;

use names::Names;

use super::diagnostic::{At, Findings};
use super::parse::syntax::{Figure, Statement};
use super::parse::{Passage, Word, statement};
use super::program::{GroupId, Program, Site};
use super::{Listing, limits};
use crate::decks::DeckReading;
use crate::tactics::{Almanac, Place};
use crate::{Catalog, Ms, Ticks, Tile};

const DEFAULT_THINK: Ticks = Ticks(10);
const DEFAULT_ROLLOUTS: u32 = 8;

/// A script that compiled without errors.
pub struct Compiled {
    pub deck: DeckReading,
    pub program: Program,
    pub listings: Vec<Listing>,
}

struct Compiler<'a> {
    catalog: &'a Catalog,
    almanac: &'a Almanac,
    findings: &'a mut Findings,
    /// The deck and its line, unless it has an error.
    deck: Option<(DeckReading, At)>,
    places: Names<Site>,
    groups: Names<GroupId>,
    pushes: Names<u8>,
    marks: Names<u8>,
    odds_count: usize,
    program: Program,
    listings: Vec<Listing>,
    /// The rules so far, for the warnings.
    outlines: Vec<lint::Outline>,
}

/// The statements may stand in any order, but a group comes after the groups that it is made of.
pub fn compile(
    passages: &[Passage],
    catalog: &Catalog,
    almanac: &Almanac,
    findings: &mut Findings,
) -> Option<Compiled> {
    let parsed = |passage| Some((passage, statement(passage, catalog, findings)?));
    let statements: Vec<(&Passage, Statement)> = passages.iter().filter_map(parsed).collect();
    let mut compiler = Compiler {
        catalog,
        almanac,
        findings,
        deck: None,
        places: Names::new("place", "places"),
        groups: Names::new("group", "groups"),
        pushes: Names::new("push", "pushes"),
        marks: Names::new("mark", "marks"),
        odds_count: 0,
        program: Program { think: DEFAULT_THINK, rollouts: DEFAULT_ROLLOUTS, ..Program::default() },
        listings: Vec::new(),
        outlines: Vec::new(),
    };
    compiler.declare_names(passages, &statements);
    compiler.settings(&statements);
    compiler.definitions(&statements);
    compiler.rules(&statements);
    compiler.lint();
    let Compiler { deck, program, listings, findings, .. } = compiler;
    deck.filter(|_| !findings.has_errors()).map(|(deck, _)| Compiled { deck, program, listings })
}

impl Compiler<'_> {
    fn settings(&mut self, statements: &[(&Passage, Statement)]) {
        let (mut given, mut level) = (Vec::<(&str, At)>::new(), None);
        for (passage, statement) in statements {
            let setting = match statement {
                Statement::Deck => "deck",
                Statement::Level(_) => "level",
                Statement::Think(_) => "think",
                Statement::Rollouts(_) => "rollouts",
                _ => continue,
            };
            if let Some((_, first)) = given.iter().find(|(earlier, _)| *earlier == setting) {
                self.findings.error(passage.at(), format!("{setting:?} is given already, on line {}", first.line));
                continue;
            }
            given.push((setting, passage.at()));
            match *statement {
                Statement::Level(figure) => level = self.whole(figure, "a level", crate::rows::TOP_LEVEL.into()),
                Statement::Think(time) => {
                    self.program.think = self.ticks(time, limits::WAIT_SECONDS).unwrap_or(DEFAULT_THINK);
                }
                Statement::Rollouts(count) => {
                    self.program.rollouts = self.whole(count, "the number of rollouts", limits::ROLLOUTS).unwrap_or(1);
                }
                _ => self.deck = self.read_deck(passage).map(|deck| (deck, passage.at())),
            }
        }
        if !given.iter().any(|&(setting, _)| setting == "deck") {
            self.findings.error(At::START, "the script has no deck; begin it with \"deck\" and eight cards");
        }
        if let (Some((reading, _)), Some(level)) = (&mut self.deck, level) {
            reading.deck = deck::at_level(reading.deck, level);
        }
    }

    fn definitions(&mut self, statements: &[(&Passage, Statement)]) {
        for (_, statement) in statements {
            if let Statement::Place(name, [x, y]) = statement {
                let x = self.within(*x, 0.0..=Tile::COLUMNS as f64, "x");
                let y = self.within(*y, 0.0..=Tile::ROWS as f64, "y");
                self.places.define(name, x.zip(y).map(|(x, y)| Site::Fixed(Place::new(x as f32, y as f32))));
            }
        }
        for (_, statement) in statements {
            if let Statement::Group(name, units) = statement {
                let group = self.group(units, true);
                self.groups.define(name, group);
            }
        }
    }

    fn within(&mut self, figure: Figure, range: RangeInclusive<f64>, what: &str) -> Option<f64> {
        if !range.contains(&figure.value) {
            return self.findings.refuse(figure.at, format!("{what} runs from {} to {}", range.start(), range.end()));
        }
        Some(figure.value)
    }

    fn whole(&mut self, figure: Figure, what: &str, most: u32) -> Option<u32> {
        if figure.value.fract() > 0.0 || !(1.0..=most.into()).contains(&figure.value) {
            return self.findings.refuse(figure.at, format!("{what} is a whole number from 1 to {most}"));
        }
        Some(figure.value as u32)
    }

    fn thousandths(&mut self, figure: Figure) -> Option<i32> {
        if figure.value.abs() > limits::NUMBER.into() {
            return self.findings.refuse(figure.at, format!("a number is at most {}", limits::NUMBER));
        }
        Some((figure.value * 1000.0).round() as i32)
    }

    fn ticks(&mut self, seconds: Figure, most: u32) -> Option<Ticks> {
        let (ms, tick) = ((seconds.value.min(1e6) * 1000.0).round() as u32, Ms::TICK.0 as u32);
        if ms % tick != 0 || !(tick..=1000 * most).contains(&ms) {
            return self
                .findings
                .refuse(seconds.at, format!("this time runs from 0.05s to {most}s, in steps of 0.05s"));
        }
        Some(Ticks((ms / tick) as i16))
    }

    fn refuse<T>(&mut self, word: &Word, message: impl Into<String>) -> Option<T> {
        self.findings.refuse(word.at, message)
    }
}

/// Every item, if none is at fault. Unlike `collect` it goes on past a fault, so that all are reported.
fn all<T>(items: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.into_iter().collect::<Vec<_>>().into_iter().collect()
}

/// The place of an item in a table, to which it is added if it is new. So equal items have equal numbers.
fn intern<T: PartialEq>(table: &mut Vec<T>, item: T) -> u16 {
    let place = table.iter().position(|known| *known == item).unwrap_or(table.len());
    if place == table.len() {
        table.push(item);
    }
    place as u16
}

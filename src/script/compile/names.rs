//! The names that a script gives to places, groups, pushes and marks.

use super::Compiler;
use crate::script::diagnostic::{Findings, either, near_misses};
use crate::script::limits;
use crate::script::parse::syntax::{Rule, Statement};
use crate::script::parse::{Passage, Word};
use crate::script::program::Site;
use crate::tactics::Place;

pub const BUILT_IN_PLACES: [(&str, Site); 3] =
    [("bridge", Site::Fixed(Place::BRIDGE)), ("back", Site::Fixed(Place::BACK)), ("goal", Site::Goal)];

/// The names of one kind.
pub struct Names<T> {
    kind: &'static str,
    plural: &'static str,
    entries: Vec<Entry<T>>,
}

struct Entry<T> {
    name: Word,
    key: String,
    meaning: Meaning<T>,
    is_used: bool,
}

#[derive(Clone, Copy)]
pub enum Meaning<T> {
    /// Its definition is yet to be compiled.
    Later,
    /// Its definition has an error, so its uses are not checked.
    Faulty,
    Known(T),
}

impl<T> Meaning<T> {
    pub fn known(self) -> Option<T> {
        if let Self::Known(meaning) = self { Some(meaning) } else { None }
    }
}

impl<T: Copy> Names<T> {
    pub fn new(kind: &'static str, plural: &'static str) -> Self {
        Self { kind, plural, entries: Vec::new() }
    }

    fn entry(&self, name: &Word) -> Option<usize> {
        let key = name.key();
        self.entries.iter().position(|entry| entry.key == key)
    }

    pub fn has(&self, name: &Word) -> bool {
        self.entry(name).is_some()
    }

    fn declare(&mut self, name: &Word, meaning: Meaning<T>, findings: &mut Findings) {
        let Self { kind, plural, .. } = *self;
        if let Some(earlier) = self.entry(name) {
            let line = self.entries[earlier].name.at.line;
            return findings
                .error(name.at, format!("there is a {kind} called {} already, on line {line}", name.quoted()));
        }
        if self.entries.len() == limits::NAMES {
            findings.error(name.at, format!("a script has at most {} {plural}", limits::NAMES));
        }
        let meaning = if self.entries.len() < limits::NAMES { meaning } else { Meaning::Faulty };
        self.entries.push(Entry { name: name.clone(), key: name.key(), meaning, is_used: false });
    }

    /// Gives a declared name its meaning, or none if that is at fault.
    pub fn define(&mut self, name: &Word, meaning: Option<T>) {
        if let Some(entry) = self.entry(name).map(|place| &mut self.entries[place]) {
            entry.meaning = meaning.map_or(Meaning::Faulty, Meaning::Known);
        }
    }

    /// What a name means, if it is declared.
    pub fn peek(&self, name: &Word) -> Option<Meaning<T>> {
        Some(self.entries[self.entry(name)?].meaning)
    }

    /// The same, and the name counts as used.
    pub fn look_up(&mut self, name: &Word) -> Option<Meaning<T>> {
        let place = self.entry(name)?;
        self.entries[place].is_used = true;
        Some(self.entries[place].meaning)
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().take(limits::NAMES).map(|entry| entry.name.text.as_str())
    }

    pub fn warn_of_unused(&self, findings: &mut Findings) {
        for Entry { name, .. } in self.entries.iter().filter(|entry| !entry.is_used) {
            findings.warn(name.at, format!("the {} {} is never used", self.kind, name.quoted()));
        }
    }
}

impl Names<u8> {
    fn declare_next(&mut self, name: &Word, findings: &mut Findings) {
        self.declare(name, Meaning::Known(self.entries.len() as u8), findings);
    }
}

/// The end of a message on an unknown name: the one that was likely meant, or else what can be done.
pub fn advice<'a>(name: &Word, known: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match near_misses(&name.text, known.iter().copied()).first() {
        Some(meant) => format!("did you mean {meant:?}?"),
        None if known.is_empty() => otherwise.to_owned(),
        None => format!("use {}, or {otherwise}", either(&known)),
    }
}

impl Compiler<'_> {
    pub(super) fn declare_names(&mut self, passages: &[Passage], statements: &[(&Passage, Statement)]) {
        for (_, statement) in statements {
            match statement {
                Statement::Place(name, _) => self.places.declare(name, Meaning::Later, self.findings),
                Statement::Group(name, _) if self.pushes.has(name) => self.refuse_namesake(name),
                Statement::Push(name, _) if self.groups.has(name) => self.refuse_namesake(name),
                Statement::Group(name, _) => self.groups.declare(name, Meaning::Later, self.findings),
                Statement::Push(name, _) => self.pushes.declare_next(name, self.findings),
                Statement::Rule(Rule { mark: Some((name, _)), .. }) if !self.marks.has(name) => {
                    self.marks.declare_next(name, self.findings);
                }
                _ => {}
            }
        }
        if self.findings.has_errors() {
            self.declare_faulty_names(passages);
        }
    }

    fn refuse_namesake(&mut self, name: &Word) {
        self.findings.error(name.at, format!("{} cannot name both a group and a push", name.quoted()));
    }

    /// A statement that cannot be parsed still declares its name, or each use of that would be an error too.
    fn declare_faulty_names(&mut self, passages: &[Passage]) {
        for pair in passages.iter().flat_map(|passage| passage.words.windows(2)) {
            let (keyword, name, mut unheard) = (&pair[0], &pair[1], Findings::default());
            match keyword.key().as_str() {
                "place" => self.places.declare(name, Meaning::Faulty, &mut unheard),
                "group" => self.groups.declare(name, Meaning::Faulty, &mut unheard),
                "push" => self.pushes.declare(name, Meaning::Faulty, &mut unheard),
                "mark" => self.marks.declare(name, Meaning::Faulty, &mut unheard),
                _ => {}
            }
        }
    }

    /// The place with this name, if there is one. It holds nothing if the place is at fault.
    pub(super) fn find_site(&mut self, name: &Word) -> Option<Meaning<Site>> {
        let built_in = || BUILT_IN_PLACES.into_iter().find(|(known, _)| name.is(known));
        self.places.look_up(name).or_else(|| built_in().map(|(_, site)| Meaning::Known(site)))
    }

    pub(super) fn site(&mut self, name: &Word) -> Option<Site> {
        if let Some(site) = self.find_site(name) {
            return site.known();
        }
        let known = self.places.spellings().chain(BUILT_IN_PLACES.map(|(name, _)| name)).chain(["best"]);
        let advice = advice(name, known, "define it with \"place\"");
        self.refuse(name, format!("no place is called {}; {advice}", name.quoted()))
    }

    pub(super) fn push(&mut self, name: &Word) -> Option<u8> {
        if let Some(push) = self.pushes.look_up(name) {
            return push.known();
        }
        let advice = advice(name, self.pushes.spellings(), "define it with \"push\"");
        self.refuse(name, format!("no push is called {}; {advice}", name.quoted()))
    }

    pub(super) fn mark(&mut self, name: &Word) -> Option<u8> {
        if let Some(mark) = self.marks.look_up(name) {
            return mark.known();
        }
        let advice = if self.groups.has(name) || self.pushes.has(name) {
            format!("did you mean \"any {}\"?", name.text)
        } else {
            advice(name, self.marks.spellings(), "set it with \"mark\"")
        };
        self.refuse(name, format!("nothing marks {}; {advice}", name.quoted()))
    }
}

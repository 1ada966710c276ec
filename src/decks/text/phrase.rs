//! The runs of words between punctuation. A phrase either lists things of the game, or is prose.

use std::ops::Range;

use super::token::{Term, Token, tokens};
use crate::cards::{FORM_WORDS, is_slip, plain};
use crate::decks::presets::{self, Preset};
use crate::decks::role::Role;
use crate::{CardId, Catalog, Deck};

/// What may stand within a phrase, beside spaces.
const WITHIN: &str = "*_`~.-'\"";
/// What is trimmed from a name: markup, bullets, and what parts it from the cards.
const AROUND_NAMES: &str = "*_`#-–—=>→•·:：,;|/+&";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Opens {
    Nothing,
    Cell,
    Row,
}

#[derive(Clone)]
pub(super) struct Phrase<'a> {
    pub cell: &'a str,
    /// Empty for a blank cell that has a role.
    pub tokens: Vec<Token>,
    /// Its span in the cell, with the punctuation on both sides.
    pub extent: Range<usize>,
    pub role: Option<Role>,
    pub opens: Opens,
    pub is_prose: bool,
    pub is_bracketed: bool,
    /// Whether a colon follows.
    pub is_label: bool,
}

/// The phrases of a cell.
pub(super) fn phrases<'a>(cell: &'a str, role: Option<Role>, catalog: &Catalog) -> Vec<Phrase<'a>> {
    let whole = Phrase {
        cell,
        tokens: Vec::new(),
        extent: 0..cell.len(),
        role,
        opens: Opens::Cell,
        is_prose: false,
        is_bracketed: false,
        is_label: false,
    };
    let tokens = if role == Some(Role::Note) { Vec::new() } else { tokens(cell, catalog) };
    let runs = tokens.chunk_by(|a, b| !is_break(cell, a, b)).filter(|run| run[0].term != Term::Joiner);
    let mut phrases = Vec::new();
    for part in runs.flat_map(|run| parts(cell, run, catalog)) {
        let (start, end) = (part[0].span.start, part[part.len() - 1].span.end);
        let before = tokens[..tokens.partition_point(|token| token.span.end <= start)].last();
        let after = tokens.get(tokens.partition_point(|token| token.span.start < end));
        let extent = before.map_or(0, |token| token.span.end)..after.map_or(cell.len(), |token| token.span.start);
        phrases.push(Phrase {
            tokens: part.to_vec(),
            opens: if phrases.is_empty() { Opens::Cell } else { Opens::Nothing },
            is_prose: is_prose(part),
            is_bracketed: cell[..start]
                .rfind(['(', ')', '[', ']'])
                .is_some_and(|at| cell[at..].starts_with(['(', '['])),
            is_label: cell[end..extent.end].contains([':', '=', '：']),
            extent,
            ..whole.clone()
        });
    }
    // `Golem: Knight, Zap` names a deck, and `Golem: 14` gives a level.
    for index in 0..phrases.len() {
        let is_qualified = phrases.get(index + 1).is_some_and(Phrase::only_qualifies);
        let phrase = &mut phrases[index];
        phrase.is_prose |= phrase.is_label && !is_qualified && phrase.cards().next().is_some();
    }
    if phrases.is_empty() && role.is_some() { vec![whole] } else { phrases }
}

fn is_break(cell: &str, before: &Token, after: &Token) -> bool {
    let gap = &cell[before.span.end..after.span.start];
    let ends_sentence = gap.contains(". ") && !matches!(after.term, Term::Level(_) | Term::Form(_));
    [before, after].iter().any(|token| matches!(token.term, Term::Joiner | Term::Link))
        || gap.contains(|letter| letter != ' ' && letter != '\u{a0}' && !WITHIN.contains(letter))
        || (gap.len() > 1 && gap.contains(['-', '*', '"', '\'']) && !matches!(before.term, Term::Form(_)))
        || gap.contains(" - ")
        || ends_sentence
}

fn is_prose(tokens: &[Token]) -> bool {
    let says_nothing = |token: &Token| matches!(token.term, Term::Filler | Term::King | Term::Towers);
    tokens.iter().any(|token| token.term == Term::Word) || tokens.iter().all(says_nothing)
}

/// Parts prose from what only spaces part it from: a whole deck, or a level at its end.
fn parts<'t>(cell: &str, run: &'t [Token], catalog: &Catalog) -> Vec<&'t [Token]> {
    let is_word = |token: &Token| token.term == Term::Word;
    let is_deck =
        |part: &[Token]| part.iter().filter(|token| matches!(token.term, Term::Card(..))).count() >= Deck::SIZE;
    let mut start = 0;
    for part in run.chunk_by(|a, b| is_word(a) == is_word(b)) {
        let end = start + part.len();
        let mut edges = [start.checked_sub(1), (end < run.len()).then_some(end)].into_iter().flatten();
        if is_deck(part) && edges.all(|edge| slip_at(cell, run, edge, catalog).is_none()) {
            return [&run[..start], part, &run[end..]].into_iter().filter(|part| !part.is_empty()).collect();
        }
        start = end;
    }
    match run {
        [name @ .., Token { term: Term::Level(_), .. }]
            if name.iter().any(is_word) || presets::find(text_of(cell, name)).is_some() =>
        {
            vec![name, &run[name.len()..]]
        }
        _ => vec![run],
    }
}

fn text_of<'a>(cell: &'a str, tokens: &[Token]) -> &'a str {
    tokens.first().zip(tokens.last()).map_or("", |(first, last)| &cell[first.span.start..last.span.end])
}

/// The misspelt card or form that one word is, alone or with a neighbour.
fn slip_at<'a>(cell: &'a str, run: &[Token], index: usize, catalog: &Catalog) -> Option<&'a str> {
    let word = text_of(cell, &run[index..=index]);
    let pairs = [index.checked_sub(1), Some(index)].into_iter().filter_map(|first| run.get(first?..first? + 2));
    // A short word beside a card, as in `My Princess`, is as near to that card as a slip is.
    let is_other_card = |pair: &&[Token]| {
        let is_named =
            |meant| pair.iter().any(|token| matches!(token.term, Term::Card(card, _) if catalog.name(card) == meant));
        catalog.near_miss(text_of(cell, pair)).is_some_and(|meant| !is_named(meant))
    };
    let is_near = catalog.near_miss(word).is_some() || catalog.namesakes(&plain(word)).is_some() || is_near_form(word);
    pairs.into_iter().find(is_other_card).map(|pair| text_of(cell, pair)).or(is_near.then_some(word))
}

pub(super) fn is_near_form(word: &str) -> bool {
    FORM_WORDS.iter().any(|(form, _)| is_slip(&plain(word), form))
}

impl<'a> Phrase<'a> {
    pub fn text(&self) -> &'a str {
        text_of(self.cell, &self.tokens)
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.tokens.iter().map(|token| token.term)
    }

    /// The cards that it mentions, even as prose.
    pub fn cards(&self) -> impl Iterator<Item = CardId> {
        self.terms().filter_map(|term| if let Term::Card(card, _) = term { Some(card) } else { None })
    }

    /// Has the cards that it mentions count as mere words.
    pub fn demote_cards(&mut self) {
        self.is_prose = self.is_prose || self.cards().next().is_some();
    }

    /// Whether no heading says that it is something else than the deck's items.
    pub fn may_list(&self) -> bool {
        matches!(self.role, None | Some(Role::Cards | Role::Deck | Role::Unknown))
    }

    /// The cards that it lists.
    pub fn listed(&self) -> impl Iterator<Item = CardId> {
        self.cards().filter(|_| !self.is_prose && self.may_list())
    }

    pub fn has_troop(&self) -> bool {
        self.terms().any(|term| matches!(term, Term::Troop(_)))
    }

    pub fn is_link(&self) -> bool {
        self.may_list() && self.terms().eq([Term::Link])
    }

    pub fn preset(&self) -> Option<&'static Preset> {
        presets::find(self.text()).filter(|_| self.may_list())
    }

    /// Whether it gives a form or a level, but not what has it.
    pub fn only_qualifies(&self) -> bool {
        !self.is_prose
            && self.terms().all(|term| matches!(term, Term::Form(_) | Term::Level(_) | Term::Number(_) | Term::Filler))
    }

    /// The words that would be a card's name, were it an item: those without its form and level. Of a long phrase,
    /// those around its first slip.
    pub fn would_be_card(&self, catalog: &Catalog) -> &'a str {
        let is_name = |token: &Token| !matches!(token.term, Term::Form(_) | Term::Level(_) | Term::Number(_));
        let (Some(first), Some(last)) = (self.tokens.iter().position(is_name), self.tokens.iter().rposition(is_name))
        else {
            return self.text();
        };
        let is_long = self.cards().count() > 1 || self.has_troop();
        let words = (first..=last).filter(|&index| is_long && self.tokens[index].term == Term::Word);
        let slip = words.take(Deck::SIZE).find_map(|index| slip_at(self.cell, &self.tokens, index, catalog));
        slip.unwrap_or_else(|| text_of(self.cell, &self.tokens[first..=last]))
    }
}

pub(super) fn count_listed(phrases: &[Phrase]) -> usize {
    phrases.iter().flat_map(Phrase::listed).count()
}

/// Whether a colon follows that phrase, or a later one of its row.
pub(super) fn precedes_colon(phrases: &[Phrase], index: usize) -> bool {
    let row = phrases.get(index..).and_then(|rest| rest.chunk_by(|_, next| next.opens != Opens::Row).next());
    row.is_some_and(|row| row.iter().any(|phrase| phrase.is_label))
}

pub(super) fn cells<'p, 'a>(phrases: &'p [Phrase<'a>]) -> impl Iterator<Item = &'p [Phrase<'a>]> {
    phrases.chunk_by(|_, next| next.opens == Opens::Nothing)
}

/// Neighbouring phrases as they were written, without the markup around them.
pub(super) fn wording(phrases: &[Phrase]) -> String {
    let of_cell =
        |cell: &[Phrase]| bare(&cell[0].cell[cell[0].extent.start..cell[cell.len() - 1].extent.end]).to_owned();
    cells(phrases).map(of_cell).collect::<Vec<_>>().join(", ")
}

pub(super) fn bare(text: &str) -> &str {
    let is_markup = |letter: char| letter.is_whitespace() || AROUND_NAMES.contains(letter);
    let text = text
        .rsplit_once([':', '：', '='])
        .filter(|(_, rest)| !rest.contains(char::is_alphanumeric))
        .map_or(text, |(name, _)| name);
    let start = text.len() - text.trim_start_matches(|letter| is_markup(letter) || ".)]".contains(letter)).len();
    let is_rank = text[..start].ends_with('#') && text[start..].starts_with(|letter: char| letter.is_ascii_digit());
    let mut text = &text[start - usize::from(is_rank)..];
    text = text.trim_end_matches(|letter| is_markup(letter) || "([{<".contains(letter));
    for (open, close) in [('(', ')'), ('[', ']'), ('"', '"'), ('\'', '\''), ('“', '”')] {
        let within = text.strip_prefix(open).map(|rest| rest.strip_suffix(close).unwrap_or(rest));
        text = within.filter(|within| !within.contains([open, close])).unwrap_or(text);
    }
    text
}

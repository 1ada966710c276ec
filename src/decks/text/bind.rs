//! Gives each form and level to the card or tower that it stands beside.

use std::ops::Range;

use super::phrase::{Opens, Phrase};
use super::token::{Term, Token};
use crate::decks::DeckError;
use crate::decks::draft::{Draft, Entry, set_once};
use crate::decks::role::Role;
use crate::rows::TOP_LEVEL;
use crate::{Catalog, Deck, Form};

/// Few play below this level, so a smaller number on its own is taken for something else, such as a cost.
pub(super) const LOWEST_USUAL_LEVEL: u32 = 9;

/// What can have a level.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Card(usize),
    Towers,
    King,
    Deck,
}

struct Binder<'a> {
    draft: &'a mut Draft,
    catalog: &'a Catalog,
    /// The last card or tower, and whether it stands in the present cell.
    last: Option<(Subject, bool)>,
    /// Forms and levels that stand before their card.
    waiting: Vec<Term>,
    /// Numbers beside cards, which are levels unless they are the cards' costs or places.
    numbers: Vec<(usize, u32)>,
    /// Numbers before cards that may be their places in a list.
    places: Vec<(usize, u32)>,
    /// Whether a card has had its form or level in a cell of its own.
    uses_cells: bool,
}

/// Plays each phrase that is no prose. One that qualifies nothing becomes prose.
pub(super) fn apply(
    phrases: &mut [Phrase],
    place: &Range<usize>,
    draft: &mut Draft,
    catalog: &Catalog,
) -> Result<(), DeckError> {
    let is_given = !draft.cards.is_empty();
    let (waiting, numbers, places) = Default::default();
    let mut binder = Binder { draft, catalog, last: None, waiting, numbers, places, uses_cells: false };
    let opens_row = |phrase: &Phrase| phrase.opens == Opens::Row;
    let first_row = phrases.iter().take(place.start + 1).rposition(opens_row).unwrap_or(0);
    let last_row_end = (place.end..phrases.len()).find(|&index| opens_row(&phrases[index])).unwrap_or(phrases.len());
    let mut doubts = Vec::new();
    for index in 0..phrases.len() {
        let phrase = &phrases[index];
        if phrase.opens != Opens::Nothing {
            binder.last = binder.last.map(|(subject, _)| (subject, false));
        }
        if phrase.is_prose || !phrase.may_list() || phrase.tokens.is_empty() || phrase.is_link() {
            continue;
        }
        if phrase.only_qualifies() {
            let next = phrases.get(index + 1).filter(|next| next.opens == Opens::Nothing);
            let precedes_card = next.is_some_and(|next| next.listed().next().is_some());
            let is_within = !is_given && index > place.start && index < place.end;
            let is_played = binder.qualify(phrase, precedes_card, is_within)?;
            if let Some(cause) = binder.doubt(phrase).filter(|_| !is_played) {
                // A spreadsheet's further column may hold anything, such as a count of wins.
                if place.is_empty() || phrase.opens != Opens::Cell || !(first_row..last_row_end).contains(&index) {
                    return Err(DeckError::malformed(cause));
                }
                doubts.push(cause);
            }
            phrases[index].is_prose = !is_played;
        } else {
            binder.list(phrase, !is_given && place.contains(&index))?;
        }
    }
    binder.draft.remarks.extend(doubts.into_iter().next());
    binder.settle_numbers()
}

impl Binder<'_> {
    /// Reads a phrase with cards or towers. Outside the list itself, a card that the deck has is not added again.
    fn list(&mut self, phrase: &Phrase, is_list: bool) -> Result<(), DeckError> {
        let is_level = |term: &Term| matches!(term, Term::Level(_) | Term::Number(_));
        let mut tokens: Vec<_> = phrase.tokens.iter().filter(|token| token.term != Term::Filler).collect();
        // In `Knight (evo) L14 Zap`, the level is the Knight's.
        if let (Some((subject @ Subject::Card(place), true)), [first, _, ..]) = (self.last, tokens.as_slice())
            && is_level(&first.term)
            && phrase.cell[..first.span.start].trim_end().ends_with([')', ']'])
            && self.draft.cards[place].level.is_none()
            && self.numbers.iter().all(|&(other, _)| other != place)
        {
            self.give(subject, tokens.remove(0).term)?;
        }
        let terms: Vec<_> = tokens.iter().map(|token| token.term).collect();
        let forms_follow = self.forms_follow(&terms);
        // With only spaces between the cards, the first shows on which side their levels stand.
        let leads = terms.iter().find(|term| !matches!(term, Term::Form(_))).is_some_and(is_level);
        let levels_lead = leads && !terms.last().is_some_and(is_level);
        let is_decks =
            levels_lead && phrase.cards().count() > 2 && terms.iter().filter(|term| is_level(term)).count() == 1;
        let mut subject = None;
        for Token { term, span } in tokens.into_iter().cloned() {
            let is_tied =
                phrase.cell[..span.start].ends_with(['-', '_']) && !phrase.cell[span.end..].starts_with(['-', '_']);
            match (term, subject) {
                (Term::Level(_), _) if is_decks => self.give(Subject::Deck, term)?,
                (Term::Form(_), Some(subject)) if forms_follow || is_tied => self.give(subject, term)?,
                (Term::Level(_) | Term::Number(_), Some(subject)) if !levels_lead => self.give(subject, term)?,
                (Term::Form(_) | Term::Level(_) | Term::Number(_), _) => self.waiting.push(term),
                _ => {
                    let Some(new) = self.add(term, is_list)? else { continue };
                    subject = Some(new);
                    self.give_waiting(new)?;
                }
            }
        }
        self.last = subject.map(|subject| (subject, true));
        subject.map_or(Ok(()), |subject| self.give_waiting(subject))
    }

    /// A form stands before its card, unless the phrase only makes sense with each after its card.
    fn forms_follow(&self, terms: &[Term]) -> bool {
        let has = |term: Option<&Term>, form| matches!(term, Some(&Term::Card(card, _)) if self.catalog.tables().in_form(card, form).is_some());
        let is_subject = |term: &&Term| !matches!(term, Term::Level(_) | Term::Number(_));
        let mut forms =
            (0..terms.len()).filter_map(|at| if let Term::Form(form) = terms[at] { Some((at, form)) } else { None });
        !forms.clone().all(|(at, form)| has(terms.get(at + 1), form))
            && forms.all(|(at, form)| has(terms[..at].iter().rfind(is_subject), form))
    }

    fn add(&mut self, term: Term, is_list: bool) -> Result<Option<Subject>, DeckError> {
        Ok(match term {
            Term::Card(card, form) => {
                let place = self.draft.place_of(card).filter(|_| !is_list).unwrap_or_else(|| {
                    self.draft.cards.push(Entry::of(card));
                    self.draft.cards.len() - 1
                });
                self.waiting.extend((form != Form::Base).then_some(Term::Form(form)));
                Some(Subject::Card(place))
            }
            Term::Troop(troop) => self.draft.set_tower_troop(troop).map(|()| Some(Subject::Towers))?,
            Term::Towers => Some(Subject::Towers),
            Term::King => Some(Subject::King),
            _ => None,
        })
    }

    /// Reads a phrase of forms and levels alone. False if they belong to nothing.
    fn qualify(&mut self, phrase: &Phrase, precedes_card: bool, is_within: bool) -> Result<bool, DeckError> {
        let terms: Vec<_> = phrase.terms().filter(|&term| term != Term::Filler).collect();
        let is_number = matches!(terms[..], [Term::Number(_)]);
        let is_level = matches!(terms[..], [Term::Level(_)]);
        let cards_have_levels = self.draft.cards.iter().any(|entry| entry.level.is_some()) || !self.numbers.is_empty();
        let subject = match self.last {
            // The number of a row.
            _ if is_number && phrase.opens == Opens::Row && !phrase.is_bracketed => {
                return Ok(is_within || precedes_card && !phrase.is_label);
            }
            Some((Subject::Card(_), true)) if is_level && !is_within && !phrase.is_bracketed && !cards_have_levels => {
                Subject::Deck
            }
            Some((subject, true)) => subject,
            _ if precedes_card && !phrase.is_label && (!is_level || is_within) => {
                self.waiting.extend(terms);
                return Ok(true);
            }
            _ if is_number && phrase.role == Some(Role::Unknown) && !is_within && !self.uses_cells => return Ok(false),
            Some((subject @ Subject::Card(_), false)) if is_within || self.uses_cells => {
                self.uses_cells = true;
                subject
            }
            // A row that starts with `L2` is labelled.
            _ if is_level && (phrase.opens != Opens::Row || phrase.text().len() > "L2".len()) => Subject::Deck,
            _ if matches!(terms[..], [Term::Form(_), ..]) && self.last.is_some() => {
                return Err(DeckError::malformed(format!("{:?} stands beside no card", phrase.text())));
            }
            _ => return Ok(false),
        };
        terms.into_iter().try_for_each(|term| self.give(subject, term)).map(|()| true)
    }

    /// What to say of a number that belongs to nothing, if it may well be a level.
    fn doubt(&self, phrase: &Phrase) -> Option<String> {
        let terms: Vec<_> = phrase.terms().filter(|&term| term != Term::Filler).collect();
        let [Term::Number(number)] = terms[..] else { return None };
        // As in a date, a time or `55,10`.
        let is_among_digits =
            phrase.cell.replacen(phrase.text(), "", 1).contains(|letter: char| letter.is_ascii_digit())
                && !phrase.cell.contains(char::is_alphabetic);
        let is_explained = is_among_digits
            || phrase.is_label
            || phrase.role == Some(Role::Unknown)
            || (phrase.opens == Opens::Row && !phrase.is_bracketed)
            || (phrase.opens == Opens::Nothing && self.last.is_none());
        (!is_explained && (LOWEST_USUAL_LEVEL..=u32::from(TOP_LEVEL)).contains(&number))
            .then(|| format!("{number} may be a level; if so write \"level {number}\", or give its column a heading"))
    }

    fn give_waiting(&mut self, subject: Subject) -> Result<(), DeckError> {
        for term in std::mem::take(&mut self.waiting) {
            match (subject, term) {
                // `3 Knight` as the third card is numbered.
                (Subject::Card(place), Term::Number(number))
                    if number as usize == place + 1 || (place == 0 && number < LOWEST_USUAL_LEVEL) =>
                {
                    self.places.push((place, number));
                }
                _ => self.give(subject, term)?,
            }
        }
        Ok(())
    }

    fn give(&mut self, subject: Subject, term: Term) -> Result<(), DeckError> {
        match (subject, term) {
            (Subject::Card(place), Term::Form(form)) => self.draft.set_form(place, form, self.catalog),
            (Subject::Card(place), Term::Level(level)) => self.draft.set_level(place, level, self.catalog),
            (Subject::Card(place), Term::Number(number)) => {
                self.numbers.push((place, number));
                Ok(())
            }
            (Subject::Towers, Term::Level(level) | Term::Number(level)) => {
                set_once(&mut self.draft.tower_level, level, "the towers' level")
            }
            (Subject::King, Term::Level(level) | Term::Number(level)) => {
                set_once(&mut self.draft.king_level, level, "the King Tower's level")
            }
            (Subject::Deck, Term::Level(level)) => set_once(&mut self.draft.level, level, "the deck's level"),
            _ => Err(DeckError::malformed("only a card can be an evolution or a hero")),
        }
    }

    fn settle_numbers(mut self) -> Result<(), DeckError> {
        // Where the other cards have other numbers, those that looked like places are none.
        let is_apart = self.places.iter().all(|(place, _)| self.numbers.iter().all(|(other, _)| place != other));
        if is_apart && !self.numbers.is_empty() && self.numbers.len() + self.places.len() == Deck::SIZE {
            self.numbers.append(&mut self.places);
        }
        let card = |place: usize| self.draft.cards[place].card;
        let cost = |place| u32::from(self.catalog.tables()[card(place)].elixir);
        let costs = self.numbers.iter().filter(|&&(place, number)| cost(place) == number).count();
        let highest = self.numbers.iter().copied().max_by_key(|&(_, number)| number);
        let is_whole = self.numbers.len() >= Deck::SIZE;
        let meaning = match highest {
            // A Mirror has no cost of its own.
            _ if costs >= Deck::SIZE - 1 => "costs",
            Some((_, 1)) if is_whole => "counts",
            Some((place, number @ ..LOWEST_USUAL_LEVEL)) if !is_whole || costs > Deck::SIZE / 2 => {
                let name = self.catalog.name(card(place));
                let cause = format!("the {number} beside {name} may be no level; if it is one, write {name}@{number}");
                return Err(DeckError::malformed(cause));
            }
            _ => {
                return self
                    .numbers
                    .iter()
                    .try_for_each(|&(place, level)| self.draft.set_level(place, level, self.catalog));
            }
        };
        self.draft
            .remarks
            .push(format!("the numbers beside the cards are their {meaning}, and are not read as levels"));
        Ok(())
    }
}

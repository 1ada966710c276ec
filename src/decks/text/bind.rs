//! Gives each form and level to the card or tower that it stands beside.

use std::ops::Range;

use super::phrase::{Opens, Phrase};
use super::token::{Term, Token};
use crate::decks::DeckError;
use crate::decks::draft::{Draft, Entry, set_once};
use crate::decks::role::Role;
use crate::{Catalog, Deck, Form};

/// Few play below this level, so a smaller number on its own is taken for something else, such as a cost.
const LOWEST_USUAL_LEVEL: u32 = 9;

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
    let mut binder = Binder { draft, catalog, last: None, waiting: Vec::new(), numbers: Vec::new(), uses_cells: false };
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
            phrases[index].is_prose = !binder.qualify(phrase, precedes_card, is_within)?;
        } else {
            binder.list(phrase, !is_given && place.contains(&index))?;
        }
    }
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
            _ => return Self::refuse_loose(phrase, &terms, self.last.is_some()).map(|()| false),
        };
        terms.into_iter().try_for_each(|term| self.give(subject, term)).map(|()| true)
    }

    /// Refuses a number that may well be a level, and a form after the cards that is none of theirs.
    fn refuse_loose(phrase: &Phrase, terms: &[Term], is_after: bool) -> Result<(), DeckError> {
        let usual = LOWEST_USUAL_LEVEL..=u32::from(crate::rows::TOP_LEVEL);
        // As in a date, a time or `55,10`.
        let is_among_digits =
            phrase.cell.replacen(phrase.text(), "", 1).contains(|letter: char| letter.is_ascii_digit())
                && !phrase.cell.contains(char::is_alphabetic);
        match terms {
            [Term::Number(_)] if is_among_digits => Ok(()),
            [Term::Number(number)]
                if usual.contains(number) && !phrase.is_label && (phrase.opens != Opens::Nothing || is_after) =>
            {
                Err(DeckError::malformed(format!(
                    "{number} may be a level; write \"level {number}\", or give its column a heading"
                )))
            }
            [Term::Form(_), ..] if is_after => {
                Err(DeckError::malformed(format!("{:?} stands beside no card", phrase.text())))
            }
            _ => Ok(()),
        }
    }

    fn give_waiting(&mut self, subject: Subject) -> Result<(), DeckError> {
        for term in std::mem::take(&mut self.waiting) {
            // `3 Knight` as the third card is numbered.
            if !matches!((subject, term), (Subject::Card(place), Term::Number(number)) if number as usize == place + 1 || (place == 0 && number < LOWEST_USUAL_LEVEL))
            {
                self.give(subject, term)?;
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

    fn settle_numbers(self) -> Result<(), DeckError> {
        let cost = |place: usize| u32::from(self.catalog.tables()[self.draft.cards[place].card].elixir);
        // A Mirror has no cost of its own.
        let costs = self.numbers.iter().filter(|&&(place, number)| cost(place) == number).count();
        if costs >= Deck::SIZE - 1 {
            self.draft
                .remarks
                .push("the numbers beside the cards are their costs, and are not read as levels".to_owned());
            return Ok(());
        }
        self.numbers.iter().try_for_each(|&(place, level)| self.draft.set_level(place, level, self.catalog))
    }
}

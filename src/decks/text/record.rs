//! One deck from its phrases. Each phrase is either played, or accounted for as prose.

use std::collections::HashSet;
use std::ops::Range;

use super::line::MOST_CARDS_IN_A_NAME;
use super::phrase::{Opens, Phrase, cells, count_listed, precedes_colon};
use super::token::Term;
use super::{bind, fields, link, prose};
use crate::decks::DeckError;
use crate::decks::draft::Draft;
use crate::decks::role::Role;
use crate::{CardId, Catalog, Deck, Form};

pub(super) fn read(mut phrases: Vec<Phrase>, catalog: &Catalog) -> Result<Draft, DeckError> {
    fields::list_cards_in_form(&mut phrases, catalog);
    let (mut draft, place) = match whole_deck(&phrases, catalog)? {
        Some((draft, index)) => {
            phrases[index].tokens.clear();
            phrases[index].is_prose = false;
            (draft, index..index + 1)
        }
        None => (Draft::default(), list(&phrases, catalog)),
    };
    let given: Vec<_> = draft.cards.iter().map(|entry| entry.card).collect();
    let cards =
        if given.is_empty() { phrases[place.clone()].iter().flat_map(Phrase::listed).collect() } else { given.clone() };
    if given.is_empty() || count_listed(&phrases) != Deck::SIZE {
        for index in (0..phrases.len()).filter(|index| !place.contains(index)) {
            if phrases[index].cards().next().is_some()
                && !amends(&phrases[index], index >= place.end, &cards, catalog)
                && is_wording(&phrases, index, &place, &cards)
            {
                phrases[index].demote_cards();
            }
        }
    }
    // What follows a broken link is read as cards, so its faults would not name the cause.
    let after_link = |error: DeckError| match given.len() {
        count @ 1..Deck::SIZE => error.at(format!("the link breaks off after card {count}")),
        _ => error,
    };
    bind::apply(&mut phrases, &place, &mut draft, catalog).map_err(after_link)?;
    prose::check(&phrases, &place, &draft, catalog).map_err(after_link)?;
    fields::apply(&phrases, &mut draft, catalog)?;
    prose::keep(&phrases, &place, &mut draft);
    Ok(draft)
}

/// The deck of a link or a preset, with the place of that phrase.
fn whole_deck(phrases: &[Phrase], catalog: &Catalog) -> Result<Option<(Draft, usize)>, DeckError> {
    let mut links = phrases.iter().enumerate().filter(|(_, phrase)| phrase.is_link());
    if let Some((index, first)) = links.next() {
        if links.any(|(_, other)| other.text() != first.text() || !other.is_bracketed) {
            return Err(link::several());
        }
        let mut draft = link::read(first.text(), catalog)?;
        // Names beside a link say their own forms.
        draft.is_shared &= count_listed(phrases) != Deck::SIZE;
        return Ok(Some((draft, index)));
    }
    let named = phrases.iter().enumerate().filter(|(_, phrase)| !phrase.is_label);
    let mut presets = named.filter_map(|(index, phrase)| Some((index, phrase.preset()?)));
    let Some((index, preset)) = presets.next_back() else { return Ok(None) };
    let others = count_listed(phrases) - phrases[index].listed().count();
    if others > MOST_CARDS_IN_A_NAME || count_listed(phrases) >= Deck::SIZE {
        return Ok(None);
    }
    if let Some((_, other)) = presets.find(|(_, other)| other.name != preset.name) {
        let cause = format!(
            "{} and {} are two presets; give each a line, or put a colon after a name",
            other.name, preset.name
        );
        return Err(DeckError::malformed(cause));
    }
    Ok(Some((Draft { name: Some(preset.name.to_owned()), ..super::read_items(&preset.cards, catalog)? }, index)))
}

/// Where the list of cards is. Of more than eight cards, it is eight in a row that leave no other unexplained. Failing
/// that it is all of them, and so an error.
fn list(phrases: &[Phrase], catalog: &Catalog) -> Range<usize> {
    let listing: Vec<_> = (0..phrases.len()).filter(|&index| phrases[index].listed().next().is_some()).collect();
    let all =
        listing.first().zip(listing.last()).map_or(phrases.len()..phrases.len(), |(&first, &last)| first..last + 1);
    if !(Deck::SIZE + 1..=2 * Deck::SIZE).contains(&count_listed(phrases)) {
        return all;
    }
    let eight_from = |&first: &usize| {
        let last = listing.iter().find(|&&last| last >= first && count_listed(&phrases[first..=last]) >= Deck::SIZE)?;
        let place = first..last + 1;
        let cards: Vec<_> = phrases[place.clone()].iter().flat_map(Phrase::listed).collect();
        let is_amendment = |index: usize| amends(&phrases[index], index >= place.end, &cards, catalog);
        let outside = || listing.iter().copied().filter(|index| !place.contains(index));
        let names = outside().filter(|&index| !is_amendment(index));
        let is_sound = cards.len() == Deck::SIZE
            && cards.iter().collect::<HashSet<_>>().len() == Deck::SIZE
            && names.clone().all(|index| is_wording(phrases, index, &place, &cards));
        is_sound.then(|| (names.count(), place.clone()))
    };
    // A name stands before the cards more often than after them.
    listing.iter().rev().filter_map(eight_from).min_by_key(|&(names, _)| names).map_or(all, |(_, place)| place)
}

/// Whether a phrase after the deck gives forms to some of its cards: `evo Skeletons`.
fn amends(phrase: &Phrase, is_after: bool, cards: &[CardId], catalog: &Catalog) -> bool {
    let form = phrase.terms().find_map(|term| match term {
        Term::Card(_, Form::Base) => None,
        Term::Form(form) | Term::Card(_, form) => Some(form),
        Term::Level(_) if phrase.opens != Opens::Nothing || phrase.is_bracketed => Some(Form::Base),
        _ => None,
    });
    let has = |card, form| cards.contains(&card) && catalog.tables().in_form(card, form).is_some();
    is_after && phrase.role != Some(Role::Cards) && form.is_some_and(|form| phrase.cards().all(|card| has(card, form)))
}

/// The phrases of the cell in which that one stands.
fn cell_of(phrases: &[Phrase], index: usize) -> Range<usize> {
    let start = phrases[..=index].iter().rposition(|phrase| phrase.opens != Opens::Nothing).unwrap_or(0);
    start..start + cells(&phrases[start..]).next().map_or(0, <[_]>::len)
}

/// Whether a cell such as `Miner Poison` or `Golem 2` is a name or a note, as the deck's own cells do not look so.
fn is_unlike_items(phrases: &[Phrase], cell: &Range<usize>, place: &Range<usize>) -> bool {
    let (own, deck) = (&phrases[cell.clone()], &phrases[place.clone()]);
    let is_low = |term| matches!(term, Term::Number(..bind::LOWEST_USUAL_LEVEL));
    let is_bare = |phrase: &Phrase| {
        let is_plain = |term| matches!(term, Term::Card(..) | Term::Form(_)) || is_low(term);
        !phrase.is_bracketed && phrase.terms().all(is_plain)
    };
    let is_unlike = match own.iter().flat_map(Phrase::cards).count() {
        1 => {
            own.iter().flat_map(Phrase::terms).last().is_some_and(is_low)
                && !deck.iter().flat_map(Phrase::terms).any(|term| matches!(term, Term::Number(_)))
        }
        2..=MOST_CARDS_IN_A_NAME => cells(deck).all(|cell| !(2..Deck::SIZE).contains(&count_listed(cell))),
        _ => false,
    };
    is_unlike
        && (cell.end <= place.start || cell.start >= place.end)
        && own.iter().all(is_bare)
        && !phrases[..cell.end].iter().any(|phrase| phrase.is_label)
}

/// Whether the cards of a phrase outside the deck's place are a name or a note, rather than cards too many.
fn is_wording(phrases: &[Phrase], index: usize, place: &Range<usize>, cards: &[CardId]) -> bool {
    let (phrase, is_before) = (&phrases[index], index < place.start);
    let mut rest_of_cell =
        phrases[..place.start].iter().skip(index + 1).take_while(|other| other.opens == Opens::Nothing);
    let is_parted_by_prose =
        is_before && (precedes_colon(&phrases[..place.start], index) || rest_of_cell.any(|other| other.is_prose));
    let has_own_column = phrase.role == Some(Role::Unknown)
        && phrases.get(place.start).is_some_and(|first| first.role == Some(Role::Cards));
    let is_named_already = (0..place.start).any(|other| {
        let other_phrase = &phrases[other];
        other_phrase.role == Some(Role::Name)
            || (other_phrase.is_label && other < index)
            || (!is_before && other_phrase.is_prose)
    });
    let names_deck = phrase.preset().is_some() || phrase.cards().any(|card| cards.contains(&card));
    let cell = cell_of(phrases, index);
    // `weak to Golem and Miner`
    let is_in_note = cell.start >= place.end && phrases[cell.start].is_prose && !phrases[cell.start].is_label;
    phrase.role != Some(Role::Cards)
        && phrase.cards().count() <= MOST_CARDS_IN_A_NAME
        && (is_parted_by_prose
            || has_own_column
            || is_in_note
            || is_unlike_items(phrases, &cell, place)
            || (names_deck && (!is_named_already || phrase.cards().count() > 1 && phrase.preset().is_some())))
}

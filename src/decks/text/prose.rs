//! The words around a deck. They are its name, a remark or an error, and are never dropped in silence.

use std::ops::Range;

use super::line::MOST_CARDS_IN_A_NAME;
use super::link;
use super::phrase::{Opens, Phrase, bare, cells, is_near_form, precedes_colon, wording};
use super::token::Term;
use crate::cards::{cut_short, plain};
use crate::decks::draft::Draft;
use crate::decks::role::Role;
use crate::decks::{DeckError, presets};
use crate::{Catalog, Deck, SetupError};

/// The most pieces of unread text that one remark quotes.
const MOST_QUOTED: usize = 5;
/// Bounds the time that is spent on looking for near misses.
const MOST_PROSE: usize = 50;
/// Words that, beside a card, change a preset: `Tesla instead of Cannon`.
const CHANGES: [&str; 8] = ["instead", "no", "without", "swap", "swapped", "replace", "replaced", "replacing"];

fn is_loose(phrase: &Phrase) -> bool {
    phrase.is_prose && phrase.may_list()
}

pub(super) fn is_address(phrase: &Phrase) -> bool {
    !link::spans(phrase.text()).is_empty()
}

/// Refuses prose that was likely meant as a card, a form, a tower troop or a preset, and a deck of the wrong size.
pub(super) fn check(
    phrases: &[Phrase],
    place: &Range<usize>,
    draft: &Draft,
    catalog: &Catalog,
) -> Result<(), DeckError> {
    let name = name(phrases, place).unwrap_or_default();
    let suspects: Vec<_> = (0..phrases.len())
        .filter(|&index| !precedes_colon(&phrases[..place.start], index))
        .filter(|&index| is_loose(&phrases[index]) && !phrases[index].is_label)
        .filter(|&index| {
            phrases[index].terms().any(|term| term == Term::Word) || phrases[index].role == Some(Role::Cards)
        })
        .collect();
    if suspects.len() > MOST_PROSE {
        return Err(DeckError::malformed(format!("a deck has at most {MOST_PROSE} pieces of other text around it")));
    }
    let unknown = |phrase: &Phrase| match catalog.card_and_form(phrase.would_be_card(catalog)) {
        Err(unknown) => unknown.into(),
        Ok(_) => {
            DeckError::malformed(format!("{:?} is more than a card, its form and its level", cut_short(phrase.text())))
        }
    };
    let is_item =
        |index: usize| !phrases[index].is_bracketed || phrases[index].cell.trim_start().starts_with(['[', '(']);
    let has_troop = draft.tower_troop.is_some() || phrases.iter().any(|phrase| phrase.role == Some(Role::TowerTroop));
    for &index in &suspects {
        let (phrase, is_name) = (&phrases[index], name.contains(&index));
        let words = phrase.would_be_card(catalog);
        // A name may be near one of its deck's cards, or near any card if a preset or a link follows.
        let heads_whole = index < place.start && phrases.get(place.start).is_some_and(|deck| deck.tokens.is_empty());
        let is_harmless =
            |meant: &str| catalog.find(meant).is_some_and(|card| heads_whole || draft.place_of(card).is_some());
        let is_slip = catalog.near_miss(words).is_some_and(|meant| !(is_name && is_harmless(meant)));
        let is_vague = !(is_name && index < place.start) && catalog.namesakes(&plain(words)).is_some();
        let is_list = phrase.cards().count() > MOST_CARDS_IN_A_NAME;
        if is_slip || is_vague || is_list || (phrase.role == Some(Role::Cards) && is_item(index)) {
            return Err(unknown(phrase));
        }
        if !is_name && (is_near_form(words) || nearly_gives_level(phrase)) {
            return Err(DeckError::malformed(format!("{:?} is neither a form nor a level", cut_short(phrase.text()))));
        }
        if !is_name && !has_troop && starts_with_troop(phrase, catalog) {
            let cause = format!("{:?} is more than a tower troop and its level", cut_short(phrase.text()));
            return Err(DeckError::malformed(cause));
        }
        if draft.name.is_some() && index >= place.end && phrase.cards().next().is_some() && has_word(phrase, &CHANGES) {
            let cause = format!("{:?} would change a preset; list the eight cards", cut_short(phrase.text()));
            return Err(DeckError::malformed(cause));
        }
        if (draft.cards.is_empty() || draft.name.is_some())
            && presets::is_near(phrase.text())
            && phrase.preset().is_none()
        {
            return Err(presets::unknown(phrase.text()));
        }
    }
    if draft.cards.len() == Deck::SIZE {
        return Ok(());
    }
    if draft.cards.is_empty() && phrases.iter().any(is_address) {
        return Err(DeckError::malformed("the link holds no deck: it has neither `deck=` nor `/decks/stats/`"));
    }
    let size = DeckError::from(SetupError::DeckSize(draft.cards.len()));
    let mut items = suspects.into_iter().filter(|&index| is_item(index));
    let likeliest = items.clone().find(|index| !name.contains(index)).or_else(|| items.next());
    Err(match likeliest.map(|index| (index, &phrases[index])) {
        Some(_) if draft.cards.len() > Deck::SIZE => size,
        Some((_, phrase)) if draft.cards.is_empty() && phrase.cards().count() <= MOST_CARDS_IN_A_NAME => {
            presets::unknown(phrase.text())
        }
        Some((index, phrase))
            if name.contains(&index) && index < place.start && phrase.cards().count() <= MOST_CARDS_IN_A_NAME =>
        {
            size.at(format!("after {:?}, which is no card and is taken as the deck's name", cut_short(phrase.text())))
        }
        Some((_, phrase)) => unknown(phrase),
        None if draft.cards.is_empty() && !phrases.is_empty() => DeckError::malformed("this belongs to no deck"),
        None => size,
    })
}

fn has_word(phrase: &Phrase, words: &[&str]) -> bool {
    phrase
        .tokens
        .iter()
        .any(|token| words.iter().any(|word| phrase.cell[token.span.clone()].eq_ignore_ascii_case(word)))
}

/// `Cannoneer maxed` asks for that tower troop, and `weak against Cannoneer` does not.
fn starts_with_troop(phrase: &Phrase, catalog: &Catalog) -> bool {
    matches!(phrase.terms().next(), Some(Term::Troop(troop)) if troop != catalog.usual_tower_troop())
}

/// `levle 14`.
fn nearly_gives_level(phrase: &Phrase) -> bool {
    matches!(phrase.terms().last(), Some(Term::Number(_))) && Role::of(phrase.text()) == Some(Role::CardLevel)
}

/// Which phrases are the name: those under a heading for it, or else the first prose before the cards or after them.
fn name(phrases: &[Phrase], place: &Range<usize>) -> Option<Range<usize>> {
    let cell_end = |first: usize| first + cells(&phrases[first..]).next().map_or(0, <[_]>::len);
    let is_name = |phrase: &Phrase| phrase.role == Some(Role::Name) && !bare(phrase.cell).is_empty();
    if let Some(first) = phrases.iter().position(is_name) {
        return Some(
            first..first + phrases[first..cell_end(first)].iter().take_while(|phrase| is_name(phrase)).count(),
        );
    }
    let is_wordy = |&index: &usize| {
        let phrase = &phrases[index];
        is_loose(phrase) && phrase.text().contains(char::is_alphabetic) && !is_address(phrase)
    };
    let is_aside =
        |index: usize| phrases[index].is_label || (phrases[index].is_bracketed && phrases[index].tokens.len() > 3);
    let after = || (place.end..phrases.len()).find(is_wordy).filter(|&index| !is_aside(index));
    let any_before = || (0..place.start).find(|&index| is_loose(&phrases[index]) || phrases[index].is_label);
    let word = (0..place.start).find(is_wordy).or_else(after).or_else(any_before)?;
    let (from, until) = if word < place.start { (0, place.start) } else { (place.end, phrases.len()) };
    let is_joined = |index: &usize| phrases[index + 1].opens == Opens::Nothing && is_loose(&phrases[*index]);
    let first = (from..word).rev().take_while(is_joined).last().unwrap_or(word);
    // Up to a colon, a name may have commas.
    let row_end = first + 1 + phrases[first + 1..until].iter().take_while(|phrase| phrase.opens != Opens::Row).count();
    let colon = phrases[first..row_end].iter().position(|phrase| phrase.is_label).filter(|_| word < place.start);
    let end = colon.map_or(cell_end(first).min(until), |colon| first + colon + 1);
    Some(first..phrases[first..end].iter().rposition(is_loose).map_or(end, |last| first + last + 1))
}

/// Names the deck, and remarks on the rest of the prose.
pub(super) fn keep(phrases: &[Phrase], place: &Range<usize>, draft: &mut Draft) {
    // What follows a preset is a note on it.
    let is_given = |name: &Range<usize>| {
        draft.name.is_none() || name.start < place.start || phrases[name.start].role == Some(Role::Name)
    };
    let name = name(phrases, place).filter(is_given).unwrap_or_default();
    if let Some(first) = phrases.get(name.clone()).and_then(<[_]>::first) {
        let is_whole_cell = first.role == Some(Role::Name) && first.extent.start == 0;
        draft.name = Some(if is_whole_cell {
            first.cell.trim_matches(['*', '`']).to_owned()
        } else {
            wording(&phrases[name.clone()])
        });
    }
    let is_unplayed = |term| match term {
        Term::Troop(troop) => draft.tower_troop != Some(troop),
        Term::Level(_) => draft.level.is_none() && draft.cards.iter().all(|entry| entry.level.is_none()),
        _ => false,
    };
    let says_more = |phrase: &Phrase| phrase.terms().any(is_unplayed) || has_word(phrase, &["maxed"]);
    if phrases[name.clone()].iter().any(|phrase| is_loose(phrase) && says_more(phrase)) {
        draft.remarks.push("the tower troop or level in its name is not played; list it with the cards".to_owned());
    }
    let unread = phrases.iter().enumerate().filter(|(index, phrase)| is_loose(phrase) && !name.contains(index));
    let quoted: Vec<_> = unread.map(|(_, phrase)| format!("{:?}", cut_short(phrase.text()))).collect();
    if !quoted.is_empty() {
        let more = if quoted.len() > MOST_QUOTED { " and more" } else { "" };
        draft.remarks.push(format!("not read: {}{more}", quoted[..quoted.len().min(MOST_QUOTED)].join(", ")));
    }
}

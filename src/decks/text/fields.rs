//! Values whose heading, key or label says what they are.

use super::phrase::{Phrase, bare, cells, wording};
use super::token::{Term, troop_by_last_word};
use crate::cards::{cut_short, plain};
use crate::decks::DeckError;
use crate::decks::draft::{Draft, set_once};
use crate::decks::role::Role;
use crate::rows::Rarity;
use crate::{Catalog, Deck, Form};

const NOES: [&str; 10] = ["", "no", "n", "none", "false", "0", "null", "base", "normal", "default"];
const YESES: [&str; 7] = ["yes", "y", "true", "1", "x", "✓", "✔"];

fn is_blank(text: &str) -> bool {
    NOES.contains(&plain(bare(text)).as_str()) || text.eq_ignore_ascii_case("n/a")
}

fn is_no_level(text: &str) -> bool {
    is_blank(text) && text != "0"
}

/// Writes the form onto each card under a heading such as `Evolutions`. It is one of the eight, unless they are all
/// listed elsewhere.
pub(super) fn list_cards_in_form(phrases: &mut [Phrase], catalog: &Catalog) {
    let listed: Vec<_> = phrases.iter().flat_map(Phrase::listed).collect();
    let is_given = phrases.iter().any(|phrase| phrase.is_link() || (phrase.preset().is_some() && listed.len() < 4));
    for phrase in phrases.iter_mut().filter(|phrase| !phrase.is_prose) {
        let Some(Role::InForm(form)) = phrase.role else { continue };
        for token in &mut phrase.tokens {
            // A champion takes a hero's slot as it is.
            if let Term::Card(card, own @ Form::Base) = &mut token.term
                && !(form == Form::Hero && catalog.tables()[*card].rarity == Rarity::Champion)
            {
                *own = form;
            }
        }
        if !is_given && phrase.cards().any(|card| !listed.contains(&card)) {
            phrase.role = Some(Role::Cards);
        }
    }
}

pub(super) fn apply(phrases: &[Phrase], draft: &mut Draft, catalog: &Catalog) -> Result<(), DeckError> {
    let under = |role| phrases.iter().filter(move |phrase| phrase.role == Some(role));
    let values = |role| {
        let runs = phrases.chunk_by(|a, b| a.role == b.role).filter(move |run| run[0].role == Some(role));
        runs.flat_map(cells).map(wording)
    };
    let levels = |role| values(role).flat_map(|text| levels(&text)).collect::<Result<Vec<_>, _>>();
    let mut written = [Role::Level, Role::CardLevel, Role::TowerLevel, Role::KingLevel].into_iter().flat_map(values);
    let placeholder = written.find(|text| !text.is_empty() && is_no_level(text));
    draft.remarks.extend(placeholder.map(|text| format!("{text:?} is read as no level")));
    for role in [Role::Level, Role::CardLevel] {
        match levels(role)?.as_slice() {
            [] | [None] => {}
            &[Some(level)] => set_once(&mut draft.level, level, "the deck's level")?,
            each => {
                one_each(each.len(), "levels", draft)?;
                let mut given = each.iter().enumerate().filter_map(|(place, level)| Some((place, (*level)?)));
                given.try_for_each(|(place, level)| draft.set_level(place, level, catalog))?;
            }
        }
    }
    for level in levels(Role::TowerLevel)?.into_iter().flatten() {
        set_once(&mut draft.tower_level, level, "the towers' level")?;
    }
    for level in levels(Role::KingLevel)?.into_iter().flatten() {
        set_once(&mut draft.king_level, level, "the King Tower's level")?;
    }
    under(Role::TowerTroop).try_for_each(|phrase| set_towers(phrase, draft, catalog))?;
    for role in [Role::Forms, Role::InForm(Form::Evolution), Role::InForm(Form::Hero)] {
        set_forms(&under(role).collect::<Vec<_>>(), draft, catalog)?;
    }
    Ok(())
}

fn one_each(count: usize, what: &str, draft: &Draft) -> Result<(), DeckError> {
    let cause = || DeckError::malformed(format!("there are {count} {what} for {} cards", draft.cards.len()));
    if count == draft.cards.len() && count == Deck::SIZE { Ok(()) } else { Err(cause()) }
}

/// The levels in a cell, or one `None` if it is blank. A spreadsheet may write 14 as `14.0` or `1.4E+01`.
fn levels(text: &str) -> Vec<Result<Option<u32>, DeckError>> {
    if is_no_level(text) {
        return vec![Ok(None)];
    }
    let is_label = |word: &str| word.is_empty() || Role::of(word) == Some(Role::Level);
    let level = |word: &str| {
        let digits = word.trim_start_matches(|letter: char| "@levLEV.".contains(letter));
        let whole = digits.parse().ok().filter(|number: &f64| number.fract() == 0.0 && *number >= 0.0);
        whole
            .map(|number| Some(number as u32))
            .ok_or_else(|| DeckError::malformed(format!("{:?} is not a level", cut_short(text))))
    };
    text.split([' ', ',', ';', '/', '|', '[', ']']).filter(|word| !is_label(word)).map(level).collect()
}

fn set_towers(phrase: &Phrase, draft: &mut Draft, catalog: &Catalog) -> Result<(), DeckError> {
    if is_blank(phrase.text()) || is_blank(phrase.cell) {
        return Ok(());
    }
    for token in &phrase.tokens {
        match (token.term, troop_by_last_word(&phrase.cell[token.span.clone()], catalog)) {
            (Term::Troop(troop), _) | (_, Some(troop)) => draft.set_tower_troop(troop)?,
            (Term::Number(game_id @ 1000..), _) => draft.set_tower_troop_numbered(game_id, catalog)?,
            (Term::Level(level) | Term::Number(level), _) => {
                set_once(&mut draft.tower_level, level, "the towers' level")?;
            }
            (Term::Towers | Term::Filler, _) => {}
            _ => draft.set_tower_troop(catalog.tower_troop(phrase.text()).map_err(DeckError::malformed)?)?,
        }
    }
    Ok(())
}

/// Reads values under one heading for forms. They name cards, or there is one for each card.
fn set_forms(values: &[&Phrase], draft: &mut Draft, catalog: &Catalog) -> Result<(), DeckError> {
    for (place, phrase) in values.iter().enumerate() {
        let headed = if let Some(Role::InForm(form)) = phrase.role { Some(form) } else { None };
        let word = if phrase.tokens.is_empty() { phrase.cell } else { phrase.text() };
        let said = phrase.terms().find_map(|term| if let Term::Form(form) = term { Some(form) } else { None });
        if is_blank(word) || is_blank(phrase.cell) {
            continue;
        }
        if let Some(form) =
            headed.filter(|_| YESES.contains(&plain(word).as_str())).or(said.filter(|_| phrase.only_qualifies()))
        {
            one_each(values.len(), "forms", draft)?;
            draft.set_form(place, form, catalog)?;
        } else if phrase.is_prose || phrase.cards().next().is_none() {
            catalog.card(phrase.would_be_card(catalog))?;
        }
        for term in phrase.terms() {
            let Term::Card(card, form) = term else { continue };
            let absent =
                || DeckError::malformed(format!("{} is given a form, but is not in the deck", catalog.name(card)));
            let place = draft.place_of(card).ok_or_else(absent)?;
            match (form, said.or(headed)) {
                (Form::Base, None) => {
                    return Err(DeckError::malformed(format!("say which form {} has", catalog.name(card))));
                }
                (Form::Base, _) => said.map_or(Ok(()), |form| draft.set_form(place, form, catalog))?,
                _ => draft.set_form(place, form, catalog)?,
            }
        }
    }
    Ok(())
}

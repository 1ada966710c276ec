//! The game's share links, and addresses at `royaleapi.com`.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::numeral::Numeral;
use crate::cards::cut_short;
use crate::decks::DeckError;
use crate::decks::draft::{Draft, Entry, card_numbered};
use crate::{Catalog, Deck, Form};

const STATS_PATH: &str = "royaleapi.com/decks/stats/";
const OPENINGS: [&str; 8] =
    ["http:", "https:", "http%3a", "https%3a", "clashroyale:", "clashroyale%3a", "link.clashroyale.", "royaleapi.com"];
const QUERIES: [&str; 3] = ["?deck=", "&deck=", "%3fdeck%3d"];
const DIGITS_IN_AN_ID: usize = 8;

/// Where the addresses in a text are. One ends at a comma or a semicolon, unless that parts its own cards.
pub(super) fn spans(text: &str) -> Vec<Range<usize>> {
    let text = text.to_ascii_lowercase();
    let (mut spans, mut from, mut at) = (Vec::new(), 0, 0);
    while let Some(letter) = text[at..].chars().next() {
        let has = |marks: &[&str]| marks.iter().any(|mark| text[at..].starts_with(mark));
        if has(&OPENINGS) || has(&QUERIES) {
            let is_of_address = |letter: char| letter.is_ascii_alphanumeric() || "./-_?=&%".contains(letter);
            let start = from + text[from..at].trim_end_matches(is_of_address).len();
            from = at + length(&text[at..]);
            spans.push(start..from);
            at = from;
        } else {
            at += letter.len_utf8();
        }
    }
    spans
}

fn length(link: &str) -> usize {
    let (mut items, mut id_end) = (1, 0);
    let is_id = |next: &Numeral| next.digits.as_ref().is_none_or(|digits| digits.len() >= DIGITS_IN_AN_ID);
    for (at, letter) in link.char_indices() {
        let belongs = match letter {
            _ if at < id_end => continue,
            ';' if link[..at].ends_with("&amp") => true,
            ';' => {
                let is_slot = || items < Deck::SIZE && link[..at].contains("slots=");
                let next = Numeral::leading(&link[at + 1..]).filter(|next| is_id(next) || is_slot());
                next.inspect(|next| id_end = at + 1 + next.text.len()).is_some()
            }
            ',' => items < Deck::SIZE && link[..at].contains(STATS_PATH),
            _ => letter.is_ascii_graphic() && !"\"'<>()[]|*`".contains(letter),
        };
        match letter {
            _ if !belongs => return at,
            '=' if !link[..at].contains(STATS_PATH) => items = 1,
            ';' | ',' => items += 1,
            _ => {}
        }
    }
    link.len()
}

fn decoded(link: &str) -> String {
    percent_decode_str(link).decode_utf8_lossy().replace("&amp;", "&").to_lowercase()
}

pub(super) fn holds_deck(link: &str) -> bool {
    let link = decoded(link);
    link.contains(STATS_PATH) || parameters(&link, "deck").next().is_some()
}

pub(super) fn several() -> DeckError {
    DeckError::malformed("there are several links here, and a deck is one")
}

pub(super) fn read(link: &str, catalog: &Catalog) -> Result<Draft, DeckError> {
    let link = decoded(link);
    if link.matches(STATS_PATH).count() + parameters(&link, "deck").count() > 1 {
        return Err(several());
    }
    let Some((_, rest)) = link.split_once(STATS_PATH) else { return read_share_link(&link, catalog) };
    let is_of_keys = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | ',');
    let keys = rest.split(|letter| !is_of_keys(letter)).next().unwrap_or("");
    super::read_items(keys.split(','), catalog)
}

fn read_share_link(link: &str, catalog: &Catalog) -> Result<Draft, DeckError> {
    let mut draft = Draft { is_shared: true, ..Draft::default() };
    let slots = numbers(link, "slots")?;
    for (place, game_id) in numbers(link, "deck")?.into_iter().enumerate() {
        let card = card_numbered(game_id, catalog)?;
        let has = |form| catalog.tables().in_form(card, form).is_some();
        let form = slots.get(place).filter(|&&slot| slot != 0).map(|&slot| {
            if slot == 2 || (has(Form::Hero) && !has(Form::Evolution)) { Form::Hero } else { Form::Evolution }
        });
        draft.cards.push(Entry { form, ..Entry::of(card) });
    }
    for troop in numbers(link, "tt")? {
        draft.set_tower_troop_numbered(troop, catalog)?;
    }
    Ok(draft)
}

/// What follows each `name=`. The game's links nest one query in another, so a URL parser would not find them.
fn parameters<'a>(link: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    link.split(['?', '&']).skip(1).filter_map(move |pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn numbers(link: &str, name: &str) -> Result<Vec<u32>, DeckError> {
    let (mut rest, mut numbers) = (parameters(link, name).next().unwrap_or(""), Vec::new());
    while let Some(Numeral { text, digits }) = Numeral::leading(rest.trim_start_matches(';')) {
        let fault = |why| DeckError::malformed(format!("the link's `{name}` has {}, which {why}", cut_short(text)));
        let digits =
            digits.ok_or_else(|| fault("a spreadsheet has rounded; copy the link again, and put it in quotes"))?;
        numbers.push(digits.parse().map_err(|_| fault("is too long"))?);
        rest = &rest.trim_start_matches(';')[text.len()..];
    }
    Ok(numbers)
}

//! The game's share links, and addresses at `royaleapi.com`.

use percent_encoding::percent_decode_str;

use super::{DeckError, DeckReading, DeckRequest, Draft, Form, card_numbered};
use crate::Catalog;

const STATS_PATH: &str = "royaleapi.com/decks/stats/";

/// The deck of the link that is somewhere in the text, if there is one.
pub(super) fn read(text: &str, catalog: &Catalog) -> Option<Result<DeckRequest, DeckError>> {
    let text = percent_decode_str(text).decode_utf8_lossy().replace("&amp;", "&").to_lowercase();
    if text.matches(STATS_PATH).count() + parameters(&text, "deck").count() > 1 {
        return Some(Err(DeckError::Malformed("there are several links here, and a deck is one".to_owned())));
    }
    if let Some((_, rest)) = text.split_once(STATS_PATH) {
        let keys = run_of(rest, |letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | ','));
        return Some(DeckReading::of_names(keys.split(',').filter(|key| !key.is_empty()), catalog));
    }
    if parameters(&text, "deck").next().is_some() {
        return Some(read_share_link(&text, catalog));
    }
    let cause = "the link holds no deck: it has neither `deck=` nor `/decks/stats/`";
    text.contains("://").then(|| Err(DeckError::Malformed(cause.to_owned())))
}

fn read_share_link(link: &str, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
    let mut draft = Draft::default();
    let slots = numbers(link, "slots")?;
    for (place, game_id) in numbers(link, "deck")?.into_iter().enumerate() {
        let card = card_numbered(game_id, catalog)?;
        draft.cards.push((card, None));
        match slots.get(place) {
            None | Some(0) => {}
            Some(2) => draft.ask_for_form(card, Form::Hero, catalog),
            Some(_) => draft.ask_for_form(card, Form::Evolution, catalog),
        }
    }
    for troop in numbers(link, "tt")? {
        draft.ask_for_tower_troop(troop);
    }
    let first: Vec<_> = draft.cards.iter().take(3).map(|&(card, _)| catalog.name(card)).collect();
    draft.remarks.push(format!(
        "a link gives no levels, nor whether its first cards ({}) are evolved or heroes: base forms are played",
        first.join(", ")
    ));
    draft.finish(catalog)
}

/// What follows each `name=`. The game's links nest one query in another, so a URL parser would not find them.
fn parameters<'a>(link: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    link.split(['?', '&']).skip(1).filter_map(move |pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn numbers(link: &str, name: &str) -> Result<Vec<u32>, DeckError> {
    let list = run_of(parameters(link, name).next().unwrap_or(""), |letter| letter.is_ascii_digit() || letter == ';');
    let number = |digits: &str| {
        digits.parse().map_err(|_| DeckError::Malformed(format!("the link's `{name}` has a number that is too long")))
    };
    list.split(';').filter(|digits| !digits.is_empty()).map(number).collect()
}

fn run_of(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    text.split(|letter| !belongs(letter)).next().unwrap_or("")
}

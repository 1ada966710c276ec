//! The game's share links, and addresses at `royaleapi.com`.

use percent_encoding::percent_decode_str;

use super::{DeckError, DeckReading, DeckRequest, Draft, FORMS_BY_PLACE, card_numbered, names};
use crate::{Catalog, Form};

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
            Some(_)
                if catalog.tables().in_form(card, Form::Evolution).is_none()
                    && catalog.tables()[card].hero.get().is_some() =>
            {
                draft.ask_for_form(card, Form::Hero, catalog);
            }
            Some(_) => draft.ask_for_form(card, Form::Evolution, catalog),
        }
    }
    for troop in numbers(link, "tt")? {
        draft.ask_for_tower_troop_numbered(troop, catalog)?;
    }
    draft.remarks.push("a link gives no levels".to_owned());
    let mut request = draft.finish(catalog)?;
    let marked = names::special_items(&request.reading.deck, catalog);
    request.reading.remarks.extend((!marked.is_empty()).then(|| format!("the link asks for {}", marked.join(", "))));
    if slots.iter().all(|&slot| slot == 0) {
        let places = request.reading.deck.cards().into_iter().zip(FORMS_BY_PLACE);
        request.guesses = places.flat_map(|(card, forms)| forms.iter().map(move |&form| (card, form))).collect();
    }
    Ok(request)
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

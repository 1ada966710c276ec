//! Cards, profiles and battle logs as the game's API gives them.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::collection::{Collection, Owned};
use super::draft::{Draft, FORMS_BY_PLACE, card_numbered};
use super::items::item;
use super::role::Role;
use super::text::{self, Cell};
use super::tidy::tidy;
use super::{DeckError, Forms, json};
use crate::cards::{cut_short, plain};
use crate::files::json::Whole;
use crate::rows::TOP_LEVEL;
use crate::{CardId, Catalog, Deck, Form, SetupError, UnitKind};

/// How far each rarity's levels are from the common scale.
const RARITIES: [(&str, u32); 5] = [("common", 0), ("rare", 2), ("epic", 5), ("legendary", 8), ("champion", 10)];
/// The card data gives no tower troop a rarity. The others are common.
const TROOP_RARITIES: [(&str, &str); 3] =
    [("Cannoneer", "epic"), ("Dagger Duchess", "legendary"), ("Royal Chef", "legendary")];
/// Keys under which programs save the API's answers.
const WRAPPERS: &str = "items data body response result results player players profile profiles battlelog log matches";
/// Hit points that are a whole tower's this far below every card are rather a damaged tower's.
const UNLIKELY_LEVELS_BELOW_CARDS: u32 = 4;

/// The API gives many more keys, which say nothing of the battle. People's own files have a few others.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ApiCard {
    id: Option<Whole<u32>>,
    name: Option<String>,
    level: Option<Whole<u16>>,
    max_level: Option<Whole<u8>>,
    rarity: Option<String>,
    evolution_level: Option<Whole<u8>>,
}

/// The value of a key, or null. Client libraries write `maxLevel` as `max_level` or `MaxLevel` too.
fn field<'a>(json: &'a Value, key: &str) -> &'a Value {
    let letters = |key| str::bytes(key).filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
    let found = json.as_object().into_iter().flatten().find(|(own, _)| letters(own).eq(letters(key)));
    found.map_or(&Value::Null, |(_, value)| value)
}

pub(super) fn is_battle(json: &Value) -> bool {
    let is_side = |side: &Value| side[0].is_object() && field(&side[0], "level").is_null();
    ["team", "opponent"].iter().any(|key| is_side(field(json, key))) || !field(json, "battleTime").is_null()
}

/// Whether it is a profile, or a player of a battle.
pub(super) fn is_player(json: &Value) -> bool {
    let has = |json: &Value, keys: &[&str]| keys.iter().any(|key| !field(json, key).is_null());
    // People's own files may have `supportCards` too.
    let has_api_cards = |key| has(&field(json, key)[0], &["id", "maxLevel", "rarity"]);
    has(json, &["currentDeck", "kingTowerHitPoints"])
        || (has(json, &["supportCards"]) && (has_api_cards("supportCards") || has_api_cards("cards")))
}

/// Whether an entry of an object holds profiles or battles, under a key that is no deck's name.
pub(super) fn is_wrapped(key: &str, value: &Value) -> bool {
    let (key, first) = (plain(key), value.get(0).unwrap_or(value));
    let wraps_more = || first.as_object().into_iter().flatten().any(|(key, value)| is_wrapped(key, value));
    (key.ends_with("battles") || WRAPPERS.split(' ').any(|word| word == key))
        && (is_battle(first) || is_player(first) || wraps_more())
}

/// Fails if it is what the API answers in place of a profile or a log.
pub(super) fn check_answer(keys: &Map<String, Value>) -> Result<(), DeckError> {
    let is_fault = keys.keys().all(|key| ["reason", "message", "type", "detail"].contains(&key.as_str()));
    let reason = keys.get("reason").and_then(Value::as_str).filter(|_| is_fault);
    reason.map_or(Ok(()), |reason| {
        Err(DeckError::malformed(format!("this is an error of the game's API, {:?}", cut_short(reason))))
    })
}

/// Every set of cards that was played in a battle, be it no deck. The log's owner comes first.
pub(super) fn decks_of(battle: &Value, catalog: &Catalog) -> Vec<Result<Draft, DeckError>> {
    let decks: Vec<_> = ["team", "opponent"].iter().flat_map(|side| decks_of_side(battle, side, catalog)).collect();
    if decks.is_empty() { vec![Err(SetupError::DeckSize(0).into())] } else { decks }
}

fn decks_of_side(battle: &Value, side: &str, catalog: &Catalog) -> Vec<Result<Draft, DeckError>> {
    let players = match field(battle, side) {
        only @ Value::Object(_) => std::slice::from_ref(only),
        several => list(several),
    };
    // Two players share stronger towers, and a boat has its own.
    let is_boat = field(battle, "type") == "boatBattle";
    let has_own_towers = players.len() == 1 && !is_boat;
    let mut decks = Vec::new();
    for (index, player) in players.iter().enumerate() {
        let (cards, rounds) = (cards_of(player), list(field(player, "rounds")));
        let games: Vec<_> = if rounds.iter().any(|round| !list(field(round, "cards")).is_empty()) {
            rounds.iter().map(|round| (list(field(round, "cards")), round)).collect()
        } else if cards.len() > Deck::SIZE && cards.len().is_multiple_of(Deck::SIZE) && !is_boat {
            // A duel's hit points may be summed over its rounds.
            cards.chunks(Deck::SIZE).map(|cards| (cards, &Value::Null)).collect()
        } else {
            vec![(cards, player)]
        };
        decks.extend(games.into_iter().map(|(cards, game)| {
            let game = if has_own_towers { game } else { &Value::Null };
            let mut draft =
                read_played(player, cards, game, catalog).map_err(|error| error.at(format!("{side}[{index}]")))?;
            if !list(field(battle, "modifiers")).is_empty() {
                draft.remarks.push("its battle's modifiers are not played".to_owned());
            }
            Ok(draft)
        }));
    }
    decks
}

/// Logs from `royaleapi.com` call them `deck`.
fn cards_of(player: &Value) -> &[Value] {
    ["cards", "deck"].iter().find_map(|key| field(player, key).as_array()).map_or(&[], Vec::as_slice)
}

/// The latest deck of a log's owner that the game would allow on the ladder.
pub(super) fn owners_deck(log: &Value, catalog: &Catalog) -> Result<Draft, DeckError> {
    let battles = log.as_array().map_or(std::slice::from_ref(log), Vec::as_slice);
    let decks = || battles.iter().flat_map(|battle| decks_of_side(battle, "team", catalog).into_iter().take(1));
    let is_allowed = |draft: &Draft| draft.clone().finish(catalog).and_then(|deck| deck.settle(Forms::Exact)).is_ok();
    let found = decks().find(|deck| deck.as_ref().map_or_else(|error| error.why_no_deck().is_none(), is_allowed));
    let mut draft =
        found.or_else(|| decks().next()).ok_or_else(|| DeckError::malformed("the battle log has no player"))??;
    draft.remarks.push("of the battle log, its owner's latest deck is read".to_owned());
    Ok(draft)
}

pub(super) fn read_player(player: &Value, catalog: &Catalog) -> Result<Draft, DeckError> {
    // A profile's `cards` is the whole collection.
    let deck = field(player, "currentDeck");
    if deck.is_null() {
        return read_played(player, cards_of(player), player, catalog);
    }
    let mut draft = read_list(list(deck), false, Vec::new(), catalog).map_err(|error| error.at("currentDeck"))?;
    draft.name = field(player, "name").as_str().map(str::to_owned);
    read_tower_troop(&field(player, "currentDeckSupportCards")[0], &mut draft, catalog)?;
    draft.king_level = king_level(player)?;
    match (draft.king_level, draft.tower_level) {
        (Some(_), _) => {}
        (None, Some(level)) => {
            draft.remarks.push(format!("the tower troop's level, {level}, is read as the King Tower's too"));
        }
        (None, None) => remark_on_towers(&mut draft),
    }
    Ok(draft)
}

/// It is 0 for those who have not played since the game began to give it.
fn king_level(player: &Value) -> Result<Option<u32>, DeckError> {
    let level = Option::<Whole<u32>>::deserialize(field(player, "kingTowerLevel"));
    let level = level.map_err(|why| DeckError::malformed(why).at("kingTowerLevel"))?;
    Ok(level.map(|Whole(level)| level).filter(|&level| level > 0))
}

/// A card that the card data lacks is passed over, since the game gains new ones.
pub(super) fn read_collection(profile: &Value, catalog: &Catalog) -> Result<Option<Collection>, DeckError> {
    let cards = list(field(profile, "cards"));
    if cards.len() < Deck::SIZE || (field(profile, "currentDeck").is_null() && cards.len() == Deck::SIZE) {
        let keys = profile.as_object();
        keys.map(check_answer).transpose()?;
        let inner = keys.into_iter().flatten().find(|(key, value)| is_wrapped(key, value)).map(|(_, inner)| inner);
        let only = profile.as_array().filter(|players| players.len() == 1).map(|players| &players[0]);
        return inner.or(only).map_or(Ok(None), |inner| read_collection(inner, catalog));
    }
    let (mut collection, mut unknown) = (Collection { king_level: king_level(profile)?, ..Collection::default() }, 0);
    for (place, json) in cards.iter().enumerate() {
        let at = |error: DeckError| error.at(format!("cards[{place}]"));
        let own = ApiCard::of(json).map_err(at)?;
        let Ok((card, _)) = own.card(catalog) else {
            unknown += 1;
            continue;
        };
        let rarity = catalog.tables()[card].rarity.to_string();
        let as_shown = own.level.map(|Whole(level)| level.into());
        let level = if own.counts_by_rarity(&rarity) { own.common_level(&rarity).map_err(at)? } else { as_shown };
        let level = level.ok_or_else(|| at(DeckError::malformed("needs a \"level\"")))?;
        if !(1..=TOP_LEVEL.into()).contains(&level) {
            return Err(at(SetupError::Level(level).into()));
        }
        // These two places take one form each.
        let forms = [0, 1].into_iter().filter_map(|place| own.form(place, false)).collect();
        collection.cards.insert(card, Owned { level, forms });
    }
    for json in list(field(profile, "supportCards")) {
        let mut draft = Draft::default();
        read_tower_troop(json, &mut draft, catalog).map_err(|error| error.at("supportCards"))?;
        collection.troops.extend(draft.tower_troop.zip(draft.tower_level));
    }
    collection
        .remarks
        .extend((unknown > 0).then(|| format!("the profile: {unknown} of its cards are not in this game version")));
    Ok(Some(collection))
}

/// A player's deck in one game, which holds the hit points that the towers had left.
fn read_played(player: &Value, cards: &[Value], game: &Value, catalog: &Catalog) -> Result<Draft, DeckError> {
    let mut draft = read_list(cards, true, Vec::new(), catalog).map_err(|error| error.at("cards"))?;
    draft.name = field(player, "name").as_str().map(str::to_owned);
    read_tower_troop(&field(player, "supportCards")[0], &mut draft, catalog)?;
    let lowest_card = draft.cards.iter().filter_map(|entry| entry.level).min().unwrap_or(0);
    let bound = |tower, left| match Bound::of(tower, left, catalog) {
        Bound::Exactly(level) if level + UNLIKELY_LEVELS_BELOW_CARDS <= lowest_card => Bound::AtLeast(level),
        bound => bound,
    };
    let king = bound(catalog.king_tower(), field(game, "kingTowerHitPoints").as_f64());
    let left = list(field(game, "princessTowersHitPoints")).iter().filter_map(Value::as_f64).reduce(f64::max);
    let towers = bound(draft.tower_troop.unwrap_or_else(|| catalog.usual_tower_troop()), left);

    // No tower troop is above its King, and few cards are.
    let troop = draft.tower_level.or(towers.exact());
    let cards = draft.cards.iter().filter_map(|entry| entry.level).max();
    let estimate = if draft.tower_level.is_some() { None } else { cards.max(towers.least()) };
    let likeliest = king.exact().or_else(|| estimate.map(|level| level.max(king.least().unwrap_or(level))));
    draft.king_level = likeliest.max(troop.map(|level| level.max(king.least().unwrap_or(level))));
    draft.tower_level = troop;
    if let Some(level) = draft.king_level.filter(|_| king.exact().is_none()) {
        draft.remarks.push(format!("the battle does not give the King Tower's level, so it is estimated at {level}"));
    }
    Ok(draft)
}

/// What a tower's hit points after a battle tell of its level.
#[derive(Clone, Copy)]
enum Bound {
    Unknown,
    AtLeast(u32),
    /// They are a whole tower's.
    Exactly(u32),
}

impl Bound {
    fn of(tower: UnitKind, left: Option<f64>, catalog: &Catalog) -> Self {
        let (row, rules) = (&catalog.tables()[tower], catalog.tables().rules());
        let whole = |level| i64::from(row.hitpoints.percent(rules.percent(row.hitpoints_scale, level)).0);
        let Some(left) = left.map(|left| left as i64).filter(|&left| left > whole(1) - 1) else { return Self::Unknown };
        match (1..=TOP_LEVEL).find(|&level| whole(level) >= left) {
            Some(level) if whole(level) == left => Self::Exactly(level.into()),
            Some(level) => Self::AtLeast(level.into()),
            None => Self::Unknown,
        }
    }

    fn exact(self) -> Option<u32> {
        if let Self::Exactly(level) = self { Some(level) } else { None }
    }

    fn least(self) -> Option<u32> {
        if let Self::AtLeast(level) = self { Some(level) } else { self.exact() }
    }
}

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// Reads a list of names or of card objects, beside the cells of what else is said of the deck.
pub(super) fn read_cards(cards: &[Value], further: Vec<Cell>, catalog: &Catalog) -> Result<Draft, DeckError> {
    let mut draft = read_list(cards, true, further, catalog)?;
    if cards.iter().any(Value::is_object) && draft.tower_level.or(draft.king_level).or(draft.level).is_none() {
        remark_on_towers(&mut draft);
    }
    Ok(draft)
}

fn remark_on_towers(draft: &mut Draft) {
    if draft.cards.iter().any(|entry| entry.level.is_some()) {
        draft.remarks.push("the JSON gives levels for the cards, but none for the towers".to_owned());
    }
}

/// Unless the cards `were_played`, their `evolutionLevel`s tell which forms are owned.
fn read_list(cards: &[Value], were_played: bool, further: Vec<Cell>, catalog: &Catalog) -> Result<Draft, DeckError> {
    if cards.len() > 4 * Deck::SIZE {
        return Err(SetupError::DeckSize(cards.len()).into());
    }
    let at_card = |place: usize| move |error: DeckError| error.at(format!("card {}", place + 1));
    let object = |(place, json): (usize, &Value)| match json {
        Value::String(_) | Value::Number(_) => Ok(None),
        _ => ApiCard::of(json).and_then(|own| Ok(Some((own.card(catalog)?, own)))).map_err(at_card(place)),
    };
    let objects: Vec<_> = cards.iter().enumerate().map(object).collect::<Result<_, _>>()?;
    let rarity = |card: CardId| catalog.tables()[card].rarity.to_string();
    let counts_by_rarity = objects.iter().flatten().any(|((card, _), own)| own.counts_by_rarity(&rarity(*card)));
    let (mut cells, mut misplaced, mut guessed) = (Vec::new(), Vec::new(), None);
    for (place, (json, object)) in cards.iter().zip(objects).enumerate() {
        let text = match object {
            None => json::plain_text(json),
            Some(((card, named), own)) => {
                let level = if counts_by_rarity {
                    own.common_level(&rarity(card)).map_err(at_card(place))?
                } else {
                    own.level.map(|Whole(level)| level.into())
                };
                let form = own.form(place, were_played).or(flagged_form(json).map_err(at_card(place))?);
                if let (None, Some(owned)) = (form, own.form(place, true)) {
                    misplaced.push(catalog.name_in_form(card, owned));
                }
                let name = catalog.name_in_form(card, form.unwrap_or(named));
                if !were_played && own.forms(place, false).count() > 1 {
                    guessed = Some(format!("{name} may be a hero instead; list the cards by name to play that"));
                }
                item(&name, level)
            }
        };
        cells.push(Cell { role: Some(Role::Cards), text });
    }
    cells.extend(further);
    let mut draft = text::read_cells(&cells, catalog)?;
    draft.remarks.extend(guessed);
    draft.remarks.extend(
        (!misplaced.is_empty())
            .then(|| format!("not played, as their places in the deck take no such form: {}", misplaced.join(", "))),
    );
    Ok(draft)
}

/// The form that a key such as `"evolved": true` or `"form": "hero"` asks for.
fn flagged_form(card: &Value) -> Result<Option<Form>, DeckError> {
    for (key, value) in card.as_object().into_iter().flatten() {
        match (Role::of(key), value) {
            (Some(Role::InForm(form)), _) if *value == true || *value == 1 || *value == "yes" => return Ok(Some(form)),
            (Some(Role::Forms), Value::String(name)) => {
                return Catalog::form(&tidy(name)).map(Some).map_err(DeckError::malformed);
            }
            _ => {}
        }
    }
    Ok(None)
}

fn read_tower_troop(json: &Value, draft: &mut Draft, catalog: &Catalog) -> Result<(), DeckError> {
    if json.is_null() {
        return Ok(());
    }
    let mut read = || {
        let troop = ApiCard::of(json)?;
        match (troop.id, &troop.name) {
            (Some(Whole(game_id)), _) => draft.set_tower_troop_numbered(game_id, catalog),
            (None, Some(name)) => draft.set_tower_troop(catalog.tower_troop(name).map_err(DeckError::malformed)?),
            (None, None) => Err(nameless()),
        }?;
        let name = draft.tower_troop.map(|troop| catalog.unit_name(troop));
        let known = TROOP_RARITIES.iter().find(|&&(own, rarity)| Some(own) == name && troop.counts_by_rarity(rarity));
        let rarity = known.map_or("common", |&(_, rarity)| rarity);
        draft.tower_level = troop.common_level(rarity)?;
        Ok(())
    };
    read().map_err(|error: DeckError| error.at("the tower troop"))
}

fn nameless() -> DeckError {
    DeckError::malformed("needs an \"id\" or a \"name\"")
}

fn offset(rarity: &str) -> Result<u32, DeckError> {
    let found = RARITIES.iter().find(|&&(name, _)| name == plain(rarity));
    found.map(|&(_, offset)| offset).ok_or_else(|| DeckError::malformed(format!("{rarity:?} is not a rarity")))
}

impl ApiCard {
    fn of(json: &Value) -> Result<Self, DeckError> {
        if !json.is_object() {
            return Err(DeckError::malformed("must be a name, or an object with an \"id\" or a \"name\""));
        }
        let spellings: [&[&str]; 6] =
            [&["id"], &["name", "card", "key"], &["level", "lvl"], &["maxLevel"], &["rarity"], &["evolutionLevel"]];
        let known = spellings.into_iter().filter_map(|keys| {
            let value = keys.iter().map(|key| field(json, key)).find(|value| !value.is_null())?;
            Some((keys[0].to_owned(), value.as_str().map_or_else(|| value.clone(), |text| tidy(text).into())))
        });
        serde_path_to_error::deserialize(Value::Object(known.collect())).map_err(DeckError::malformed)
    }

    /// A name and a level alone are as the game shows them, unless the game has no such level.
    fn counts_by_rarity(&self, known_rarity: &str) -> bool {
        let is_too_low = |Whole(level)| offset(known_rarity).is_ok_and(|offset| u32::from(level) <= offset);
        self.id.is_some() || self.max_level.is_some() || self.rarity.is_some() || self.level.is_some_and(is_too_low)
    }

    fn card(&self, catalog: &Catalog) -> Result<(CardId, Form), DeckError> {
        match (self.id, &self.name) {
            (Some(Whole(game_id)), _) => Ok((card_numbered(game_id, catalog)?, Form::Base)),
            (None, Some(name)) => Ok(catalog.card_and_form(name)?),
            (None, None) => Err(nameless()),
        }
    }

    fn form(&self, place: usize, was_played: bool) -> Option<Form> {
        self.forms(place, was_played).next()
    }

    /// The forms that it may be in, the likelier first. One that is only owned counts in the places that take it.
    fn forms(&self, place: usize, was_played: bool) -> impl Iterator<Item = Form> {
        let anywhere: &[Form] = if was_played { &[Form::Evolution, Form::Hero] } else { &[] };
        let bits = self.evolution_level.map_or(0, |Whole(bits)| bits);
        let takes = FORMS_BY_PLACE.get(place).copied().unwrap_or_default().iter().chain(anywhere).copied();
        takes.filter(move |&form| bits & if form == Form::Hero { 2 } else { 1 } != 0)
    }

    /// The API counts each rarity's levels from 1. A `maxLevel` too high for that shows that they have been converted.
    fn common_level(&self, known_rarity: &str) -> Result<Option<u32>, DeckError> {
        let offset = offset(self.rarity.as_deref().unwrap_or(known_rarity))?;
        let is_converted = self.max_level.is_some_and(|Whole(most)| most >= TOP_LEVEL);
        match self.level {
            Some(Whole(0)) => Err(SetupError::Level(0).into()),
            level => Ok(level.map(|Whole(level)| u32::from(level) + if is_converted { 0 } else { offset })),
        }
    }
}

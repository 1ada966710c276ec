//! What to tell of a name that is not known.

use std::fmt;

use super::{Catalog, NICKNAMES, plain};

/// How alike, from 0 to 1, a card's name must be to a misspelt one to be suggested.
const LIKENESS: f64 = 0.8;
const MOST_SUGGESTIONS: usize = 4;
/// A longer name is cut short in messages.
const LONGEST_NAME: usize = 60;
/// Everyday words that are one letter from a card's name.
const NO_SLIPS: [&str; 5] = ["mine", "minor", "price", "close", "which"];

/// A name that is no card's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownCard {
    /// The name as given.
    pub name: String,
    /// The cards that may have been meant, likeliest first.
    pub suggestions: Vec<String>,
}

/// A name that is none of a few: no mode's, form's or tower troop's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {sort} named {name:?}; use {}", known.join(", "))]
pub struct UnknownChoice {
    sort: &'static str,
    name: String,
    known: Vec<String>,
}

pub(super) fn choose<T>(
    sort: &'static str,
    name: &str,
    known: impl IntoIterator<Item = (String, T)>,
) -> Result<T, UnknownChoice> {
    let (known, choices): (Vec<_>, Vec<_>) = known.into_iter().unzip();
    let found = known.iter().zip(choices).find(|(known, _)| plain(known) == plain(name));
    found.map(|(_, choice)| choice).ok_or_else(|| UnknownChoice { sort, name: cut_short(name), known })
}

impl Catalog {
    pub(super) fn unknown_card(&self, name: &str) -> UnknownCard {
        let name = cut_short(name);
        let wanted = plain(&name);
        let meant =
            || self.near_miss(&wanted).map_or_else(|| self.suggestions(&wanted), |meant| vec![meant.to_owned()]);
        UnknownCard { suggestions: self.namesakes(&wanted).unwrap_or_else(meant), name }
    }

    /// The card or tower troop whose name or nickname this is, but for a slip of the fingers.
    pub(crate) fn near_miss(&self, name: &str) -> Option<&str> {
        let typed = plain(name);
        let keys = self.by_name.keys().chain(NICKNAMES.keys().filter(|nickname| nickname.len() > 5));
        let cards =
            keys.filter(|key| is_slip(&typed, key)).filter_map(|key| Some((key.clone(), self.name(self.find(key)?))));
        let troops = self.tower_troops().map(|troop| self.unit_name(troop)).map(|name| (plain(name), name));
        let near = cards.chain(troops.filter(|(key, _)| is_slip(&typed, key)));
        near.map(|(key, name)| (strsim::osa_distance(&typed, &key), name)).min().map(|(_, name)| name)
    }

    /// Every card whose name has this word, if several do.
    pub(crate) fn namesakes(&self, wanted: &str) -> Option<Vec<String>> {
        let is_wanted = |word: &str| plain(word).trim_end_matches('s') == wanted.trim_end_matches('s');
        let names = self.tables.cards().map(|card| self.name(card)).filter(|name| name.split(' ').any(is_wanted));
        Some(names.map(str::to_owned).collect::<Vec<_>>()).filter(|names| names.len() > 1)
    }

    fn suggestions(&self, wanted: &str) -> Vec<String> {
        let likeness = |known: &str| {
            let is_part = wanted.len() >= 3 && known.contains(wanted);
            strsim::jaro_winkler(known, wanted).max(if is_part { 0.95 } else { 0.0 })
        };
        let mut ranked: Vec<_> = self.by_name.iter().map(|(known, &card)| (likeness(known), card)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let close_to_best = ranked.first().map_or(1.0, |best| LIKENESS.max(best.0 - 0.02));
        ranked.retain(|&(likeness, _)| likeness >= close_to_best);
        ranked.iter().take(MOST_SUGGESTIONS).map(|&(_, card)| self.name(card).to_owned()).collect()
    }
}

/// Whether one plain name is likelier a misspelling of another than a word of its own. Longer names allow more edits.
pub(crate) fn is_slip(typed: &str, known: &str) -> bool {
    let lengths = [typed, known].map(|name| name.chars().count());
    let longer = lengths[0].max(lengths[1]);
    let edits = if longer < 8 { 1 } else { 2 };
    // Most short words are one letter from another, so only swapped letters count.
    let may_be = longer > 4 || (longer > 2 && lengths[0] == lengths[1] && known.chars().all(|own| typed.contains(own)));
    may_be
        && lengths[0].abs_diff(lengths[1]) <= edits
        && !NO_SLIPS.contains(&typed)
        && strsim::osa_distance(typed, known) <= edits
}

/// A name as messages repeat it.
pub(crate) fn cut_short(name: &str) -> String {
    name.trim().chars().take(LONGEST_NAME).collect()
}

impl fmt::Display for UnknownCard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "there is no card named {:?}; ", self.name)?;
        match self.suggestions.as_slice() {
            [] => write!(f, "`threecrown cards` lists them all"),
            names => write!(f, "did you mean {}?", names.join(" or ")),
        }
    }
}

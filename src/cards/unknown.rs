//! What to tell of a name that is not known.

use std::fmt;

use super::{Catalog, plain};

/// How alike, from 0 to 1, a card's name must be to a misspelt one to be suggested.
const LIKENESS: f64 = 0.8;
const MOST_SUGGESTIONS: usize = 4;
/// A longer name is cut short in messages.
const LONGEST_NAME: usize = 60;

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
        UnknownCard { suggestions: self.namesakes(&wanted).unwrap_or_else(|| self.suggestions(&wanted)), name }
    }

    /// Every card whose name has this word, if several do.
    fn namesakes(&self, wanted: &str) -> Option<Vec<String>> {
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

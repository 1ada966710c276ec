//! Names as people type them.

/// A name without the letter case and punctuation that do not matter.
pub fn plain(name: &str) -> String {
    let mut plain = name.to_ascii_lowercase();
    plain.retain(|letter| !letter.is_whitespace() && !matches!(letter, '.' | '-' | '_'));
    plain
}

/// The end of a message about an unknown name: the known one that is the fewest edits away.
pub(super) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let wanted = plain(name);
    let nearest = known.into_iter().min_by_key(|known| strsim::damerau_levenshtein(&plain(known), &wanted));
    nearest.map(|known| format!("; the nearest is {known:?}")).unwrap_or_default()
}

//! Names as people type them.

/// A name without the letter case and punctuation that do not matter.
pub fn plain(name: &str) -> String {
    let matters = |letter: &char| !letter.is_whitespace() && !matches!(letter, '.' | '-' | '_');
    name.chars().filter(matters).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// The known name that is the fewest edits away.
pub(super) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = plain(name);
    known.into_iter().min_by_key(|known| strsim::damerau_levenshtein(&plain(known), &wanted))
}

//! The words of one cell, and what each means.

use std::ops::Range;

use super::link;
use crate::cards::{FORM_WORDS, plain};
use crate::decks::items::split_level;
use crate::{CardId, Catalog, Deck, Form, UnitKind};

/// `Mini P.E.K.K.A` has six.
const MOST_WORDS_IN_A_NAME: usize = 6;
const LEVEL_WORDS: [&str; 5] = ["level", "lvl", "lv", "l", "lev"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    /// With its form, if that is part of the same word.
    Card(CardId, Form),
    Troop(UnitKind),
    Towers,
    King,
    Form(Form),
    Level(u32),
    /// A whole number, which may be a level.
    Number(u32),
    Link,
    /// Parts two items as a comma does: `and`, or the `2.` of a numbered list.
    Joiner,
    /// Says nothing beside a card or a level: `all`, `at`.
    Filler,
    Word,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub term: Term,
    pub span: Range<usize>,
}

pub(super) fn tokens(cell: &str, catalog: &Catalog) -> Vec<Token> {
    // An overlay may give a card any name, with brackets or `and` in it.
    if let Some((name, level)) = split_level(cell)
        && let Some((card, form)) = catalog.find_in_form(name)
    {
        let level = level.map(|level| Token { term: Term::Level(level), span: name.len()..cell.len() });
        return [Token { term: Term::Card(card, form), span: 0..name.len() }].into_iter().chain(level).collect();
    }
    let (mut tokens, mut from) = (Vec::new(), 0);
    for span in link::spans(cell) {
        tokens.extend(fewest_unknown(cell, &words(cell, from..span.start), catalog));
        from = span.end;
        tokens.push(Token { term: if link::holds_deck(&cell[span.clone()]) { Term::Link } else { Term::Word }, span });
    }
    tokens.extend(fewest_unknown(cell, &words(cell, from..cell.len()), catalog));
    mark_numbering(cell, &mut tokens);
    tokens
}

/// Runs of letters, numbers such as `2.6`, and each `@`. A number takes in its unit, as in `55%`, and is then no level.
fn words(cell: &str, within: Range<usize>) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, letter) in cell[within.clone()].char_indices().map(|(at, letter)| (within.start + at, letter)) {
        let end = at + letter.len_utf8();
        let next = cell[end..within.end].chars().next().unwrap_or(' ');
        let continues = match letter {
            '0'..='9' => previous.is_ascii_digit() || previous == '.',
            '.' => previous.is_ascii_digit() && next.is_ascii_digit(),
            '\'' | '’' => previous.is_alphabetic() && next.is_alphabetic(),
            _ => letter.is_alphabetic() && (previous.is_alphabetic() || matches!(previous, '\'' | '’')),
        };
        let is_number_before =
            |word: &Range<usize>| cell[..word.end].ends_with(is_digit) && cell[word.end..at].trim().is_empty();
        match words.last_mut() {
            Some(word) if continues && word.end == at => word.end = end,
            Some(word) if is_unit(letter) && is_number_before(word) => word.end = end,
            Some(word) if is_digit(letter) && is_lone_unit(cell[word.start..at].trim_end()) => word.end = end,
            _ if is_unit(letter) && cell[end..within.end].trim_start().starts_with(is_digit) => words.push(at..end),
            _ if letter.is_alphanumeric() || letter == '@' => words.push(at..end),
            _ => {}
        }
        previous = letter;
    }
    words
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// Signs of money and of measures. Those that are spelt with letters are words already.
fn is_unit(letter: char) -> bool {
    matches!(letter, '%' | '‰' | '°' | '℃' | '℉' | '№' | '$' | '¢'..='¥' | '\u{20a0}'..='\u{20cf}' | '\u{3371}'..='\u{33df}')
}

fn is_lone_unit(word: &str) -> bool {
    word.strip_prefix(is_unit) == Some("")
}

/// Joins words into terms so that the fewest are left unknown, and then so that the terms are fewest. So
/// `giant skeleton army` is a Giant and a Skeleton Army.
fn fewest_unknown(cell: &str, words: &[Range<usize>], catalog: &Catalog) -> Vec<Token> {
    #[derive(Clone, Copy)]
    struct Choice {
        unknown_and_terms: (usize, usize),
        term: Term,
        next: usize,
    }
    let mut best = vec![Choice { unknown_and_terms: (0, 0), term: Term::Word, next: 0 }; words.len() + 1];
    for first in (0..words.len()).rev() {
        let choice = |term, next: usize| {
            let (unknown, terms) = best[next].unknown_and_terms;
            Choice { unknown_and_terms: (unknown + usize::from(term == Term::Word), terms + 1), term, next }
        };
        let known = (first + 1..=words.len().min(first + MOST_WORDS_IN_A_NAME)).rev().filter_map(|next| {
            Some(choice(term(&cell[words[first].start..words[next - 1].end], next - first, catalog)?, next))
        });
        best[first] = known.min_by_key(|choice| choice.unknown_and_terms).unwrap_or(choice(Term::Word, first + 1));
    }
    let (mut tokens, mut first) = (Vec::new(), 0);
    while first < words.len() {
        let Choice { term, next, .. } = best[first];
        tokens.push(Token { term, span: words[first].start..words[next - 1].end });
        first = next;
    }
    tokens
}

fn term(text: &str, word_count: usize, catalog: &Catalog) -> Option<Term> {
    if text.contains(" - ") {
        return None;
    }
    if let Ok(number) = text.parse() {
        let card = catalog.card_with_game_id(number).filter(|_| number > 999);
        return Some(card.map_or(Term::Number(number), |card| Term::Card(card, Form::Base)));
    }
    let key = plain(text);
    let card = if word_count == 1 { catalog.find_in_form(&key) } else { catalog.find(&key).zip(Some(Form::Base)) };
    if let Some((card, form)) = card {
        return Some(Term::Card(card, form));
    }
    if let Some(&(_, form)) = FORM_WORDS.iter().find(|(word, _)| *word == key) {
        return Some(Term::Form(form));
    }
    match key.as_str() {
        "tower" | "towers" | "towertroop" => Some(Term::Towers),
        "kt" => Some(Term::King),
        "and" | "with" | "plus" | "is" | "are" | "use" | "uses" | "using" | "play" | "plays" => Some(Term::Joiner),
        "all" | "allcards" | "at" | "the" | "x1" | "1x" => Some(Term::Filler),
        _ => match catalog.tower(&key).or_else(|| troop_by_last_word(&key, catalog)) {
            Some(tower) if tower == catalog.king_tower() => Some(Term::King),
            Some(troop) => Some(Term::Troop(troop)),
            None => level(text).filter(|_| word_count == 2).map(Term::Level),
        },
    }
}

/// `Duchess` is the Dagger Duchess.
pub(super) fn troop_by_last_word(word: &str, catalog: &Catalog) -> Option<UnitKind> {
    let last_word = |troop| catalog.unit_name(troop).rsplit(' ').next().unwrap_or_default();
    catalog.tower_troops().find(|&troop| last_word(troop).eq_ignore_ascii_case(word))
}

/// `@14`, `L14`, `lvl. 14` or `Level: 14`.
fn level(text: &str) -> Option<u32> {
    let (word, digits) = text.split_at(text.find(|letter: char| letter.is_ascii_digit())?);
    let word_alone = word.trim_end_matches([' ', '.', ':', '=', '*', '-', '_']).to_ascii_lowercase();
    (word.trim_end() == "@" || LEVEL_WORDS.contains(&word_alone.as_str())).then(|| digits.parse().ok())?
}

/// Finds the numbers of a list: `12.` at the start of the cell, and up to `8.` or `8)` within it.
fn mark_numbering(cell: &str, tokens: &mut [Token]) {
    for (index, token) in tokens.iter_mut().enumerate().rev().skip(1) {
        let Term::Number(number) = token.term else { continue };
        let is_bracketed = cell[..token.span.start].rfind(['(', ')']).is_some_and(|at| cell[at..].starts_with('('));
        let is_marked = cell[token.span.end..].starts_with(['.', ')']) && !is_bracketed;
        if is_marked && (index == 0 || number as usize <= Deck::SIZE) {
            token.term = Term::Joiner;
        }
    }
}

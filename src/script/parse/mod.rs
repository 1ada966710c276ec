//! From text to statements. Each is parsed alone, so that a fault in one hides none in another.

#[allow(clippy::redundant_closure_for_method_calls, reason = "`peg` takes only a closure")]
mod grammar;
pub mod syntax;
mod words;

pub use grammar::FILTERS;
use grammar::{OTHERS, RESERVED, Sentence, parser};
use peg::error::ParseError;
use syntax::Statement;
use words::OPENERS;
pub use words::{Passage, Word, passages};

use super::diagnostic::{Findings, either, near_misses};
use super::limits;
use crate::Catalog;

/// A misspelt keyword is taken for a name or a card, so the parser may get this many words past it.
const REPAIR_REACH: usize = 6;

/// The statement in a passage. If that has a misspelt keyword, it is noted and the statement is the one meant.
pub fn statement(passage: &Passage, catalog: &Catalog, findings: &mut Findings) -> Option<Statement> {
    let words = passage.words.as_slice();
    if let Some(bracket) = too_deep(words) {
        return findings.refuse(bracket.at, format!("brackets may be nested at most {} deep", limits::NESTING));
    }
    let error = match parser::statement(&Sentence { words, catalog }) {
        Ok(statement) => return Some(statement),
        Err(error) => error,
    };
    if let Some((slip, keyword, statement)) = repair(words, error.location, catalog) {
        findings.error(slip.at, format!("{} does not belong here; did you mean {keyword:?}?", slip.quoted()));
        return Some(statement);
    }
    let at = words.get(error.location).map_or_else(|| words[words.len() - 1].end(), |word| word.at);
    findings.refuse(at, complaint(words, &error))
}

fn too_deep(words: &[Word]) -> Option<&Word> {
    let mut depth = 0_usize;
    words.iter().find(|word| {
        depth = (depth + usize::from(word.is("("))).saturating_sub(word.is(")").into());
        depth > limits::NESTING
    })
}

/// A word near the fault, and a keyword like it with which the statement is sound.
fn repair<'a>(words: &'a [Word], fault: usize, catalog: &Catalog) -> Option<(&'a Word, &'static str, Statement)> {
    let mut trial = words.to_vec();
    let suspects = words.iter().enumerate().take(fault + 1).rev().take(REPAIR_REACH);
    for (place, suspect) in suspects.filter(|(_, word)| word.is_letters() && !word.is_one_of(&RESERVED)) {
        let keywords = OPENERS.into_iter().chain(RESERVED).chain(FILTERS).chain(OTHERS);
        for keyword in near_misses(&suspect.text, keywords) {
            keyword.clone_into(&mut trial[place].text);
            if let Ok(statement) = parser::statement(&Sentence { words: &trial, catalog }) {
                return Some((suspect, keyword, statement));
            }
        }
        trial[place] = suspect.clone();
    }
    None
}

fn complaint(words: &[Word], error: &ParseError<usize>) -> String {
    let mut expected: Vec<_> = error.expected.tokens().collect();
    if expected.contains(&"a condition") {
        expected = vec!["a condition, such as elixir >= 7"];
    } else if let Some(end) = expected.iter().position(|&token| token == "EOF") {
        expected.remove(end);
        expected.push("the end of the line");
    }
    let Some(found) = words.get(error.location) else {
        return format!("the statement ends too soon: expected {}", either(&expected));
    };
    let keywords = expected.iter().filter_map(|token| token.strip_prefix('"')?.strip_suffix('"'));
    match near_misses(&found.text, keywords).first() {
        Some(keyword) if found.is_letters() && keyword.len() > 1 => {
            format!("{} does not belong here; did you mean {keyword:?}?", found.quoted())
        }
        _ if error.location == 0 => format!(
            "no statement begins with {}; begin with {}, or indent the line to continue the one above",
            found.quoted(),
            either(&OPENERS)
        ),
        _ if expected.contains(&"a name") && found.is_letters() => {
            format!("{} is a word of the language, so it cannot be a name", found.quoted())
        }
        _ => format!("expected {}, not {}", either(&expected), found.quoted()),
    }
}

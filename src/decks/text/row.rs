//! Text as rows of cells. A CSV library would not do: each row has its own separator, and a link or a bracket keeps
//! its commas without quotes.

use std::ops::Range;

use super::link;
use crate::decks::DeckError;
use crate::decks::role::Role;

/// These three bound the time that is spent on a text that holds something else than decks.
pub(in crate::decks) const LONGEST_ROW: usize = 4000;
const LONGEST_TEXT: usize = 512_000;
const MOST_ROWS: usize = 5000;
const SEPARATORS: [char; 4] = [',', '|', ';', '\t'];

/// A value, with the role that its heading or key gives it.
#[derive(Clone)]
pub(in crate::decks) struct Cell {
    pub role: Option<Role>,
    pub text: String,
}

#[derive(Clone)]
pub(super) struct Row {
    /// The line on which it starts.
    pub number: usize,
    pub cells: Vec<Cell>,
    pub separator: char,
    pub follows_blank: bool,
    /// It starts with `# ` or `//`. It may still be a heading in Markdown.
    pub is_comment: bool,
}

pub(super) struct Rows<'a> {
    rest: &'a str,
    number: usize,
    bytes_read: usize,
    rows_read: usize,
    /// Whether the last row had columns that spaces align.
    is_aligned: bool,
}

pub(in crate::decks) fn too_long() -> DeckError {
    DeckError::malformed(format!("a row holds at most {LONGEST_ROW} bytes"))
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0, bytes_read: 0, rows_read: 0, is_aligned: false }
    }

    /// The next row that is not blank. `expected` is the separator of the table that it may belong to.
    pub fn next(&mut self, expected: Option<char>) -> Result<Option<Row>, DeckError> {
        let mut follows_blank = false;
        while !self.rest.is_empty() {
            let number = self.number + 1;
            let line = self.take_line();
            let start = line.trim_start();
            let is_comment = start.starts_with("# ") || start.starts_with("//");
            if !line.contains(char::is_alphanumeric) || start.starts_with("```") || start.starts_with("sep=") {
                // The rule under a Markdown table's headings, or under a title, parts nothing.
                follows_blank |= !["--", "==", "-|", "-:"].iter().any(|rule| line.contains(rule));
                continue;
            }
            if is_comment && (line.len() > 80 || start.starts_with("//")) {
                continue;
            }
            self.bytes_read += line.len();
            if line.trim_end_matches(SEPARATORS).len() > LONGEST_ROW {
                return Err(too_long().at_line(number));
            }
            self.rows_read += 1;
            if self.bytes_read > LONGEST_TEXT || self.rows_read > MOST_ROWS {
                let cause = format!("a text of decks holds at most {MOST_ROWS} rows and {LONGEST_TEXT} bytes");
                return Err(DeckError::malformed(cause).at_line(number));
            }
            let gap = if self.is_aligned { "  " } else { "   " };
            self.is_aligned = !is_comment && line.trim().contains(gap) && !line.contains(SEPARATORS);
            let (separator, cells) = if self.is_aligned {
                (' ', line.split("  ").filter(|text| !text.trim().is_empty()).map(cell).collect())
            } else if is_comment {
                (',', vec![cell(line)])
            } else {
                split(line, expected)
            };
            return Ok(Some(Row { number, cells, separator, follows_blank, is_comment }));
        }
        Ok(None)
    }

    /// A line, with those that a quoted cell of it runs on to.
    fn take_line(&mut self) -> &'a str {
        let line_end = |from: usize| self.rest[from..].find('\n').map_or(self.rest.len(), |at| from + at);
        let mut end = line_end(0);
        let mut at = 0;
        while let Some(quote) = self.rest[at..end].find('"').filter(|_| at < LONGEST_ROW).map(|found| at + found) {
            at = quoted(self.rest, quote).map_or(quote + 1, |span| span.end);
            if at > end {
                end = line_end(at);
            }
        }
        let line = &self.rest[..end];
        self.rest = self.rest.get(end + 1..).unwrap_or_default();
        self.number += 1 + line.matches('\n').count();
        line
    }
}

/// The whole cell in quotes that starts here, if one does.
fn quoted(text: &str, start: usize) -> Option<Range<usize>> {
    let is_edge = |letter: Option<char>| letter.is_none_or(|letter| letter == '\n' || SEPARATORS.contains(&letter));
    if !text[start..].starts_with('"') || !is_edge(text[..start].trim_end_matches(' ').chars().next_back()) {
        return None;
    }
    let mut letters = text.bytes().enumerate().skip(start + 1).take(LONGEST_ROW).peekable();
    while let Some((at, letter)) = letters.next() {
        if letter == b'"' && letters.next_if(|&(_, next)| next == b'"').is_none() {
            return is_edge(text[at + 1..].trim_start_matches(' ').chars().next()).then_some(start..at + 1);
        }
    }
    None
}

/// Splits a line at the expected separator if it has that, or else at the one that it has most of.
fn split(line: &str, expected: Option<char>) -> (char, Vec<Cell>) {
    let links = link::spans(line);
    let (mut found, mut kept_until) = (Vec::new(), 0);
    for (at, letter) in line.char_indices() {
        if at < kept_until {
            continue;
        }
        let closed_by = |close| line[at..].find(close).map(|length| at + length);
        let kept = match letter {
            '"' => quoted(line, at).map(|span| span.end),
            '(' if expected.is_none() => closed_by(')'),
            '[' => closed_by(']'),
            _ => links.iter().find(|link| link.start == at).map(|link| link.end),
        };
        kept_until = kept.unwrap_or(at);
        found.extend(SEPARATORS.contains(&letter).then_some((at, letter)));
    }
    let count = |separator: &char| found.iter().filter(|(_, letter)| letter == separator).count();
    let commonest = || SEPARATORS.into_iter().max_by_key(count).unwrap_or(',');
    let separator = expected.filter(|expected| count(expected) > 0).unwrap_or_else(commonest);
    let ends = found.iter().filter(|&&(_, letter)| letter == separator).map(|&(at, _)| at).chain([line.len()]);
    (separator, ends.scan(0, |start, end| Some(cell(&line[std::mem::replace(start, end + 1)..end]))).collect())
}

fn cell(text: &str) -> Cell {
    let text = text.trim();
    let is_quoted = quoted(text, 0).is_some_and(|span| span.end == text.len());
    Cell { role: None, text: if is_quoted { text[1..text.len() - 1].replace("\"\"", "\"") } else { text.to_owned() } }
}

//! Errors and warnings, and the places in a script's text that they point to.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::cards::plain;

/// The characters of a line that a diagnostic keeps on each side of its column. The renderer shows fewer.
const CONTEXT: usize = 200;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The script cannot be played.
    Error,
    /// It can be played, but probably not as its writer meant.
    Warning,
}

/// An error or a warning. It displays as `file:line:column: message`, over its line of the script and a caret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// The script's name.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// How serious it is.
    pub severity: Severity,
    /// The cause, and perhaps a suggestion.
    pub message: String,
    #[serde(skip)]
    excerpt: Excerpt,
}

/// The part of a line that is around a diagnostic's column.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    /// The column, in bytes of `text`.
    caret: usize,
}

/// Why a script cannot be played: all its errors and warnings, in the order of its text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
pub struct ScriptError(pub Vec<Diagnostic>);

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, line, column, message, excerpt, .. } = self;
        let label = if self.severity == Severity::Warning { "warning: " } else { "" };
        let caret = AnnotationKind::Primary.span(excerpt.caret..excerpt.caret);
        let snippet = Snippet::source(&excerpt.text).line_start(*line).annotation(caret);
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        write!(f, "{file}:{line}:{column}: {label}{message}\n{excerpt}")
    }
}

/// A place in a script's text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct At {
    pub line: usize,
    pub column: usize,
}

impl At {
    pub const START: Self = Self { line: 1, column: 1 };
}

/// What has been found wrong so far.
#[derive(Default)]
pub(super) struct Findings(Vec<(At, Severity, String)>);

impl Findings {
    pub fn error(&mut self, at: At, message: impl Into<String>) {
        self.0.push((at, Severity::Error, message.into()));
    }

    /// Notes an error, and returns `None`.
    pub fn refuse<T>(&mut self, at: At, message: impl Into<String>) -> Option<T> {
        self.error(at, message);
        None
    }

    pub fn warn(&mut self, at: At, message: impl Into<String>) {
        self.0.push((at, Severity::Warning, message.into()));
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|&(_, severity, _)| severity == Severity::Error)
    }

    pub fn into_diagnostics(mut self, file: &str, lines: &[&str]) -> Vec<Diagnostic> {
        self.0.sort_by_key(|&(at, ..)| at);
        self.0.dedup();
        let lines: Vec<Vec<char>> = lines.iter().map(|line| line.chars().collect()).collect();
        let diagnostic = |(At { line, column }, severity, message)| {
            let excerpt = Excerpt::of(lines.get(line - 1).map_or(&[], Vec::as_slice), column - 1);
            Diagnostic { file: file.to_owned(), line, column, severity, message, excerpt }
        };
        self.0.into_iter().map(diagnostic).collect()
    }
}

impl Excerpt {
    /// Control characters are replaced, so that a script cannot send commands to a terminal.
    fn of(line: &[char], caret: usize) -> Self {
        let printable = |&letter: &char| if letter.is_control() && letter != '\t' { '\u{fffd}' } else { letter };
        let (before, after) = line.split_at(caret.min(line.len()));
        let mut text: String = before[before.len().saturating_sub(CONTEXT)..].iter().map(printable).collect();
        let caret = text.len();
        text.extend(after.iter().take(CONTEXT).map(printable));
        Self { text, caret }
    }
}

/// The known words of which this one may be a misspelling, the likeliest first.
pub(super) fn near_misses<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let word = plain(word);
    let most = if word.len() > 4 { 2 } else { 1 };
    let alike = known.into_iter().filter(|known| known.len().abs_diff(word.len()) <= most + 1);
    let mut near: Vec<_> = alike.map(|known| (strsim::damerau_levenshtein(&plain(known), &word), known)).collect();
    near.retain(|&(edits, _)| edits <= most);
    near.sort_by_key(|&(edits, _)| edits);
    near.into_iter().map(|(_, known)| known).collect()
}

/// The words as `a, b or c`.
pub(super) fn either(words: &[impl AsRef<str>]) -> String {
    let words: Vec<_> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

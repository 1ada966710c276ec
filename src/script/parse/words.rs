//! From lines to statements, and from those to words.

use crate::cards::{cut_short, plain};
use crate::script::diagnostic::At;

/// The words that begin a statement.
pub const OPENERS: [&str; 15] = [
    "deck",
    "level",
    "think",
    "rollouts",
    "place",
    "group",
    "push",
    "play",
    "answer",
    "press",
    "start",
    "wait",
    "mark",
    "never",
    "otherwise",
];

/// A word, a number or a sign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub at: At,
}

/// A line, with those that continue it.
pub struct Passage {
    /// There is at least one.
    pub words: Vec<Word>,
    /// Each line's number, and its text up to any comment.
    pub lines: Vec<(usize, String)>,
}

peg::parser! {
    grammar lexer() for str {
        /// Each word with the number of bytes before it.
        pub rule words() -> Vec<(usize, &'input str)>
            = gap() words:(at:position!() text:$(word()) gap() { (at, text) })* { words }

        rule word()
            = ['0'..='9']+ ("." ['0'..='9']+)?
            / "." ['0'..='9']+
            / [c if c.is_alphabetic() || c == '_'] [c if c.is_alphanumeric() || "._-'".contains(c)]*
            / ['<' | '>' | '='] "="
            / [_]

        // Files that are joined keep their byte-order marks.
        rule gap() = [c if c.is_whitespace() || c == '\u{feff}']*
    }
}

impl Word {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_one_of(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// Whether it is neither a number nor a sign.
    pub fn is_letters(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    pub fn number(&self) -> Option<f64> {
        self.text.parse().ok().filter(|_| !self.is_letters())
    }

    /// What two spellings of one name have in common.
    pub fn key(&self) -> String {
        if self.is_letters() { plain(&self.text.to_lowercase()) } else { self.text.clone() }
    }

    /// As messages repeat it.
    pub fn quoted(&self) -> String {
        format!("{:?}", cut_short(&self.text))
    }

    /// The place just after it.
    pub fn end(&self) -> At {
        At { column: self.at.column + self.text.chars().count(), ..self.at }
    }

    /// Several words as one, such as a card's name. There must be at least one.
    pub fn joined(words: &[Self]) -> Self {
        Self { text: words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "), at: words[0].at }
    }
}

impl Passage {
    pub fn at(&self) -> At {
        self.words[0].at
    }

    /// Its text from one place up to another or to its end, on one line and with single spaces.
    pub fn text(&self, from: At, to: Option<At>) -> String {
        let mut text = String::new();
        for (line, letters) in &self.lines {
            let is_within = |at| from <= at && to.is_none_or(|to| at < to);
            let within = (1..).zip(letters.chars()).filter(|&(column, _)| is_within(At { line: *line, column }));
            text.extend(within.map(|(_, letter)| letter).chain([' ']));
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// An indented line continues the statement above it, unless it begins one of its own.
pub fn passages(lines: &[&str]) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    for (number, line) in (1..).zip(lines) {
        let code = line.split('#').next().unwrap_or(line);
        let words = words(number, code);
        let Some(first) = words.first() else { continue };
        let is_indented = first.at.column > 1;
        let is_continued = |above: &&mut Passage| {
            let after_comma = above.words.last().is_some_and(|last| last.is(","));
            let after_else = above.words.last().is_some_and(|last| last.is("else"));
            let opens = first.is_one_of(&OPENERS) && !(after_comma && first.is("mark")) && !after_else;
            first.is_one_of(&["then", "else"]) || (is_indented && !opens)
        };
        match passages.last_mut().filter(is_continued) {
            Some(above) => {
                above.words.extend(words);
                above.lines.push((number, code.to_owned()));
            }
            None => passages.push(Passage { words, lines: vec![(number, code.to_owned())] }),
        }
    }
    passages
}

fn words(line: usize, code: &str) -> Vec<Word> {
    let (mut column, mut counted) = (1, 0);
    let word = |(start, text): (usize, &str)| {
        column += code[counted..start].chars().count();
        counted = start;
        Word { text: text.to_owned(), at: At { line, column } }
    };
    lexer::words(code).expect("any character is a gap or part of a word").into_iter().map(word).collect()
}

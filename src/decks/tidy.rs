//! Text without the marks of where it was typed or copied from.

use unicode_normalization::UnicodeNormalization;

use crate::files::with_line_feeds;

/// How far the full-width forms are from ASCII.
const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;

/// The text with plain line ends, spaces, hyphens, letters and digits, and without what cannot be seen.
pub(super) fn tidy(text: &str) -> String {
    without_colours(&with_line_feeds(text)).chars().filter_map(plain_letter).nfc().collect()
}

/// NFKC would also rewrite signs such as `№` and `™`, and turn a note's `，` into a separator of cells.
fn plain_letter(letter: char) -> Option<char> {
    match letter {
        '\0' | '\u{feff}' | '\u{200b}' => None,
        '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\u{2010}' | '\u{2011}' => Some('-'),
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '＠' | '．' | '－' | '＿' => {
            char::from_u32(u32::from(letter) - FULL_WIDTH_OFFSET)
        }
        _ => Some(letter),
    }
}

/// The text without a terminal's colour codes.
pub(super) fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next();
    let rest = pieces.map(|piece| {
        piece
            .trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';')
            .strip_prefix('m')
            .unwrap_or(piece)
    });
    first.into_iter().chain(rest).collect()
}

//! Keeps users' text from acting on the terminal.

use std::io::{self, Write};

/// A writer that spells out control characters, as `\u001b`, which is also valid inside a JSON string. Line feeds and
/// tabs pass.
pub struct Printable<W>(pub W);

impl<W: Write> Write for Printable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_plain = |byte: u8| matches!(byte, b'\n' | b'\t' | 0x20..0x7f);
        // Without an early exit, the test runs on many bytes at a time.
        if bytes.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            return self.0.write_all(bytes).map(|()| bytes.len());
        }
        let mut text = Vec::new();
        for letter in String::from_utf8_lossy(bytes).chars() {
            if letter.is_control() && !matches!(letter, '\n' | '\t') {
                write!(text, "\\u{:04x}", u32::from(letter))?;
            } else {
                write!(text, "{letter}")?;
            }
        }
        self.0.write_all(&text).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

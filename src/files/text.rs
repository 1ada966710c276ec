use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The largest file that is read, in bytes. A whole match's scenario takes about 6 KB.
pub const LARGEST_FILE: u64 = 8 << 20;

/// The bytes of a file.
///
/// # Errors
/// If it cannot be read, or is larger than [`LARGEST_FILE`].
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    read_at_most(path, LARGEST_FILE)
}

/// The same with another limit.
pub fn read_at_most(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(16 << 10);
    if File::open(path)?.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        let cause = format!("the file is larger than the limit of {} MB", most >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// The text of a file in the encoding that its byte-order mark names, or else in UTF-8 or Windows-1252.
///
/// # Errors
/// If it cannot be read, or is larger than [`LARGEST_FILE`].
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode_text(&read_bytes(path)?))
}

/// The same for a file that has been read.
pub fn decode_text(bytes: &[u8]) -> String {
    let unmarked = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    unmarked.decode(bytes).0.into_owned()
}

/// Whether an argument that may be either a deck or a file is meant as a file: one that is there, or is named as a file
/// of decks would be.
pub fn names_a_file(path: &Path) -> bool {
    let has_ending = path.extension().is_some_and(|end| end == "json" || end == "txt" || end == "csv");
    path.is_file() || (has_ending && !path.to_string_lossy().contains("://"))
}

/// The text with a line feed for each line end, whichever system saved it.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

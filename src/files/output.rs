//! Writing a file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

/// What to do if a file is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave it, and fail with [`io::ErrorKind::AlreadyExists`].
    Keep,
    /// Replace it.
    Replace,
}

/// Writes a file under another name and then renames it, so that a crash leaves the old file or the new one.
///
/// # Errors
/// If it cannot be written, or is there already and is to be kept.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>, existing: Existing) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // A link stays a link to the file that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // `tempfile`'s own way to create one would leave it readable by its owner alone.
    let mut draft = tempfile::Builder::new()
        .prefix(".threecrown-")
        .make_in(path.parent().unwrap_or(&path), |draft| std::fs::File::create_new(draft))?;
    draft.write_all(contents.as_ref())?;
    draft.as_file().sync_all()?;
    match existing {
        Existing::Keep => draft.persist_noclobber(path)?,
        Existing::Replace => draft.persist(path)?,
    };
    Ok(())
}

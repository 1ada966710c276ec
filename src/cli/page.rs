//! The file that a page is written to.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::ensure;

use crate::formats::{Existing, write_file};
use crate::viewer::is_page;

/// More than it takes to know a page.
const OPENING: u64 = 256;

/// A path that is free for a page.
pub struct PageFile<'a>(&'a Path);

impl<'a> PageFile<'a> {
    /// Checks the path before any long work. An earlier page can be made again, so it may be replaced; nothing else may.
    pub fn claim(path: &'a Path) -> anyhow::Result<Self> {
        let (page, mut opening) = (Self(path), Vec::new());
        if path.is_file() {
            File::open(path)
                .and_then(|file| file.take(OPENING).read_to_end(&mut opening))
                .map_err(|e| page.locate(&e))?;
        }
        ensure!(
            (opening.is_empty() && (path.is_file() || !path.exists())) || is_page(&String::from_utf8_lossy(&opening)),
            "{} is already there, and is not a page of threecrown's; remove it or choose another name",
            path.display()
        );
        let folder = std::path::absolute(path).map(|path| path.with_file_name(""));
        folder.and_then(tempfile::tempfile_in).map_err(|error| page.locate(&error))?;
        Ok(page)
    }

    /// The path is checked again, as the command may have saved something else there meanwhile.
    pub fn write(&self, page: &str) -> anyhow::Result<()> {
        Self::claim(self.0)?;
        Ok(write_file(self.0, page, Existing::Replace).map_err(|error| self.locate(&error))?)
    }

    fn locate(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.0.display()))
    }
}

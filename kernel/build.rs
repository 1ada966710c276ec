//! Takes a digest of the kernel's source.

use std::hash::Hasher;
use std::path::Path;
use std::{fs, io};

use xxhash_rust::xxh64::Xxh64;

fn main() -> io::Result<()> {
    let mut digest = Xxh64::new(0);
    add(Path::new("src"), &mut digest)?;
    println!("cargo::rerun-if-changed=src\ncargo::rustc-env=SOURCE_DIGEST={:016x}", digest.finish());
    Ok(())
}

fn add(path: &Path, digest: &mut Xxh64) -> io::Result<()> {
    if path.is_file() {
        return fs::read(path).map(|bytes| digest.update(&bytes));
    }
    let mut paths = fs::read_dir(path)?.map(|entry| entry.map(|entry| entry.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| add(path, digest))
}

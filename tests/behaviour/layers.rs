//! The modules of `src/` import one way.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::manual::ROOT;

/// From the bottom up, as in `docs/architecture.md`. A module may import only those before it.
const LAYERS: [&[&str]; 7] = [
    &["files", "workers", "cards", "decks"],
    &["observation", "matches", "formats"],
    &["tactics", "explain", "search"],
    &["builtin", "learned", "script", "agents", "advice"],
    &["batch", "improve", "learning", "training"],
    &["reports", "viewer", "play"],
    &["cli"],
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|end| end == "rs"))
        .collect()
}

/// Without comments, whose links may point anywhere.
fn code_of(file: &Path) -> String {
    fs::read_to_string(file).unwrap().lines().filter(|line| !line.trim_start().starts_with("//")).join("\n")
}

/// The first name of each path that follows a prefix, as in `crate::a::b` or `crate::{a, b::{c, d}}`.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let name = |text: &'a str| {
        text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
    };
    let names = |rest: &'a str| {
        let (mut depth, mut names) = (0, vec![name(rest)]);
        for (place, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => names.push(name(&rest[place + 1..])),
                _ => {}
            }
        }
        names
    };
    code.split(prefix).skip(1).flat_map(names).filter(|name| !name.is_empty()).collect()
}

#[test]
fn paths_are_read_by_their_first_names() {
    assert_eq!(names_after("use crate::{a, b::{c, d}, e}; crate::f::g(); {h, i}", "crate::"), ["a", "b", "e", "f"]);
}

#[test]
fn each_module_imports_only_those_before_it() {
    let (source, order) = (Path::new(ROOT).join("src"), LAYERS.concat());
    let folders = fs::read_dir(&source).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert!(
        folders.sorted().eq(order.iter().copied().chain(["lib.rs", "main.rs"]).sorted()),
        "give each module a layer"
    );

    // A name that the crate's root exports counts as its module.
    let root = code_of(&source.join("lib.rs"));
    let mut places = BTreeMap::new();
    for (place, module) in order.iter().enumerate() {
        places.extend(
            names_after(&root, &format!("pub use {module}::")).into_iter().chain([*module]).map(|name| (name, place)),
        );
    }
    assert_eq!(places["Catalog"], places["cards"]);

    for (own, module) in order.iter().enumerate() {
        for file in sources(&source.join(module)) {
            let (code, relative) = (code_of(&file), file.strip_prefix(&source).unwrap());
            let depth = relative.components().count() - usize::from(file.ends_with("mod.rs"));
            let outside_tests = code.split("#[cfg(test)]").next().unwrap();
            let imported =
                [names_after(&code, "crate::"), names_after(outside_tests, &"super::".repeat(depth))].concat();
            let later =
                imported.into_iter().filter(|name| places.get(name).is_some_and(|&place| place > own)).collect_vec();
            assert!(later.is_empty(), "{} imports {later:?}", relative.display());
        }
    }
}

use serde_json::Value;
use threecrown_cardgen::Tables;
use threecrown_cardgen::compile::{DataError, Numbering, compile_with_overlays};

use crate::faults::assert_names;
use crate::{SQUIRE, WORLD, compile_files, sources};

fn overlaid(overlays: &[(&str, &str)]) -> Result<Tables, DataError> {
    compile_with_overlays(&sources(&[("squire.json", SQUIRE), WORLD]), Numbering::default(), &sources(overlays))
}

fn fault_in(overlay: &str) -> DataError {
    overlaid(&[("bad.json", overlay)]).map(drop).unwrap_err()
}

#[track_caller]
fn assert_same_as<'a>(overlays: &[&'a str], files: &[&'a str]) {
    let [overlays, files] =
        [overlays, files].map(|texts| texts.iter().map(|&text| ("a.json", text)).collect::<Vec<_>>());
    assert_eq!(overlaid(&overlays).unwrap().digest(), compile_files(&files).unwrap().digest());
}

fn herald() -> String {
    SQUIRE.replace("Squire", "Herald").replace("Footman", "Page").replace("\"id\": 1", "\"id\": 2")
}

#[test]
fn a_patch_gives_the_tables_that_editing_the_file_would() {
    let patch = r#"{"$schema": "any", "units": {"Footman": {"movement": {"speed_mt": 90}}}}"#;
    assert_same_as(&[patch], &[&SQUIRE.replace("60}", "90}")]);
}

#[test]
fn a_name_in_another_case_is_the_same_record_and_the_later_overlay_wins() {
    let patches = [r#"{"units": {"Footman": {"hitpoints": 1}}}"#, r#"{"units": {"FOOT_MAN": {"hitpoints": 2}}}"#];
    assert_same_as(&patches, &[&SQUIRE.replace("690", "2")]);
}

#[test]
fn the_keys_and_names_of_the_first_release_are_still_read() {
    let old = r#"{
        "arenas": {"Field": {"king": {"blast_side_mt": 2000}}},
        "cards": {"Squire": {"territory": "own_half"}},
        "units": {"Footman": {"reactions": [{
            "on": "died",
            "after_ms": 50,
            "victims": {"shape": "blast", "radius_mt": 900, "buildings_extra_mt": 5},
            "do": [{"hit": {"damage": 1}}]
        }]}}
    }"#;
    let new = r#"{"units": {"Footman": {"reactions": [
        {"on": "died", "after_ms": 50, "victims": {"shape": "splash", "radius_mt": 900}, "do": [{"hit": {"damage": 1}}]}
    ]}}}"#;
    let [old, new] = [old, new].map(|text| overlaid(&[("a.json", text)]).unwrap().digest());
    assert_eq!(old, new);
}

#[test]
fn records_are_added_and_null_removes_them() {
    assert_same_as(&[&herald()], &[SQUIRE, &herald()]);
    assert_same_as(&[&herald(), r#"{"cards": {"Squire": null}, "units": {"Footman": null}}"#], &[&herald()]);
}

#[test]
fn a_misspelt_name_is_refused_with_the_nearest() {
    for body in [r#"{"hitpoints": 5}"#, r#"{"hitpoints": 5, "radius_mt": 500}"#, "null"] {
        let fault = fault_in(&format!(r#"{{"units": {{"Fotman": {body}}}}}"#));
        assert_names(&fault, Some(r#"unit "Fotman""#), &[r#"the nearest is "Footman""#]);
    }
}

#[test]
fn a_record_that_only_unused_ones_use_is_unused() {
    let overlay = r#"{
      "units": {"Page": {"hitpoints": 5, "radius_mt": 500, "starts_with": {"name": "Daze"}}},
      "statuses": {"Daze": {}}
    }"#;
    assert_names(&fault_in(overlay), Some(r#"unit "Page""#), &["no card or tower uses it"]);
}

#[test]
fn a_null_that_removes_nothing_is_refused() {
    let fault = fault_in(r#"{"units": {"Footman": {"movement": {"flyng": null}}}}"#);
    assert_names(&fault, Some(r#"unit "Footman""#), &["movement.flyng", "no such key"]);
}

#[test]
fn a_fault_that_shows_in_another_record_still_names_the_overlay() {
    let fault = fault_in(r#"{"units": {"Footman": {"movement": null}}}"#);
    assert_names(&fault, Some(r#"card "Squire""#), &["puts down troops", "squire.json"]);
}

#[test]
fn a_fault_names_only_the_overlay_that_touched_the_record() {
    let overlays = [("good.json", &herald()[..]), ("bad.json", r#"{"units": {"Footman": {"hitpoints": 0}}}"#)];
    assert_names(
        &overlaid(&overlays).map(drop).unwrap_err(),
        Some(r#"unit "Footman""#),
        &["hitpoints", "out of range"],
    );
}

/// A Herald whose Page has these keys. The Footman, whom he may be like, pays 1 when he dies.
fn heirs(page: &str) -> String {
    let squire = SQUIRE.replace(r#""hitpoints""#, &format!(r#""reactions": {}, "hitpoints""#, pays(1)));
    let mut world: Value = serde_json::from_str(&squire).unwrap();
    world["cards"]["Herald"] = serde_json::from_str::<Value>(&herald()).unwrap()["cards"]["Herald"].take();
    world["units"]["Page"] = serde_json::from_str(&format!("{{{page}}}")).unwrap();
    world.to_string()
}

fn pays(amount: u32) -> String {
    format!(r#"[{{"on": "died", "do": [{{"elixir_thousandths": {amount}}}]}}]"#)
}

#[test]
fn a_patch_replaces_the_lists_of_a_record_that_is_like_another() {
    let with = |key: &str, amount| format!(r#""like": "Footman", "{key}": {}"#, pays(amount));
    let patched = |patches: &[&str]| {
        let patches: Vec<_> = patches.iter().map(|keys| format!(r#"{{"units": {{"Page": {{{keys}}}}}}}"#)).collect();
        let overlays: Vec<_> = patches.iter().map(|text| ("patch.json", text.as_str())).collect();
        let files = sources(&[("heirs.json", &heirs(&with("more_reactions", 2))), WORLD]);
        compile_with_overlays(&files, Numbering::default(), &sources(&overlays)).map(|tables| tables.digest())
    };
    let written = |keys: &str| Ok(compile_files(&[("heirs.json", &heirs(keys))]).unwrap().digest());

    let [same, other, whole] = [with("more_reactions", 2), with("more_reactions", 3), with("reactions", 4)];
    let remove = r#""more_reactions": null"#;
    assert_eq!(patched(&[&same]), written(&same));
    assert_eq!(patched(&[&same, &other]), written(&other));
    assert_eq!(patched(&[&whole]), written(&whole));
    assert_eq!(patched(&[&whole, &other]), written(&format!(r#"{whole}, "more_reactions": {}"#, pays(3))));
    assert_eq!(patched(&[remove]), written(r#""like": "Footman""#));
    assert!(patched(&[remove, remove]).unwrap_err().cause.contains("more_reactions: null removes a key"));
    assert!(patched(&[r#""like": "Nobody""#]).unwrap_err().cause.contains(r#"no unit named "Nobody""#));
}

#[test]
fn a_name_that_is_numbered_twice_is_refused() {
    let file = sources(&[("numbers.json", r#"{"cards": ["Squire"], "units": ["Squire", "Page", "page"]}"#)]);
    assert_eq!(Numbering::read(&file[0]).unwrap_err().to_string(), r#"numbers.json: the unit "page" is listed twice"#);
}

#[test]
fn a_path_changes_removes_or_adds_one_thing_in_a_list() {
    let patched = |page: &str, keys: &str| {
        let (files, patch) =
            (sources(&[("heirs.json", &heirs(page)), WORLD]), format!(r#"{{"units": {{"Page": {{{keys}}}}}}}"#));
        compile_with_overlays(&files, Numbering::default(), &sources(&[("patch.json", &patch)]))
            .map(|tables| tables.digest())
    };
    let with = |key: &str, list: &str| format!(r#""like": "Footman", "{key}": {list}"#);
    let written = |key, list: &str| Ok(compile_files(&[("heirs.json", &heirs(&with(key, list)))]).unwrap().digest());
    let page = with("more_reactions", &pays(2));

    assert_eq!(
        patched(&page, r#""more_reactions[0].do[0].elixir_thousandths": 3"#),
        written("more_reactions", &pays(3))
    );
    assert_eq!(patched(&page, r#""reactions[0]": null"#), written("reactions", &pays(2)));
    let added = format!(r#""reactions[1]": {}"#, pays(2).strip_prefix('[').unwrap().strip_suffix(']').unwrap());
    assert_eq!(patched(r#""like": "Footman""#, &added), written("more_reactions", &pays(2)));
    for (keys, cause) in [
        (r#""reactions[1].after_ms": 50"#, "reactions[1].after_ms: the record has no such place"),
        (r#""reactions[2]": {}"#, "no such place"),
        (r#""reactions[1]": null"#, "null removes a key"),
        (r#""reactions[first].after_ms": 50"#, "is not a path"),
        (r#""reactions[0].aftr_ms": 50"#, "aftr_ms"),
    ] {
        let fault = patched(&page, keys).unwrap_err();
        assert!(fault.cause.contains(cause), "{fault}");
    }
}

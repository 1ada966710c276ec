use threecrown_cardgen::compile::DataError;

use crate::{SQUIRE, compile_files};

fn fault_in(text: &str) -> DataError {
    compile_files(&[("bad.json", text)]).map(drop).unwrap_err()
}

#[track_caller]
pub fn assert_names(fault: &DataError, record: Option<&str>, causes: &[&str]) {
    assert_eq!((fault.file.as_str(), fault.record.as_deref()), ("bad.json", record), "{fault}");
    assert!(causes.iter().all(|cause| fault.cause.contains(cause)), "{:?} lacks one of {causes:?}", fault.cause);
}

#[test]
fn an_unknown_key_is_named_with_its_path() {
    let fault = fault_in(&SQUIRE.replace("speed_mt", "sped_mt"));
    assert_names(&fault, Some(r#"unit "Footman""#), &["movement", "unknown field `sped_mt`"]);
}

#[test]
fn an_unknown_section_or_broken_json_is_named_with_its_line() {
    assert_names(&fault_in(&SQUIRE.replace("\"cards\"", "\"crads\"")), None, &["crads", "line 2"]);
    assert_names(&fault_in(&SQUIRE.replace("690,", "690")), None, &["line 3"]);
}

#[test]
fn a_dangling_name_is_named_with_the_nearest_known_one() {
    let fault = fault_in(&SQUIRE.replace(r#""unit": "Footman""#, r#""unit": "Fotman""#));
    assert_names(&fault, Some(r#"card "Squire""#), &[r#"no unit named "Fotman""#, r#""Footman""#]);
}

#[test]
fn a_spawn_cycle_is_spelt_out() {
    let fault = fault_in(
        r#"{
          "areas": {"Echo": {"reactions": [{"on": {"age": {}}, "do": [{"launch": {"projectile": "Shout"}}]}]}},
          "projectiles": {
            "Shout": {"flight": "lobbed", "speed_mt": 500, "reactions": [{"on": "arrived", "do": [{"area": "Echo"}]}]}
          }
        }"#,
    );
    assert_names(
        &fault,
        Some(r#"projectile "Shout""#),
        &[r#"cycle: projectile "Shout" -> area "Echo" -> projectile "Shout""#],
    );
}

#[test]
fn a_figure_out_of_range_is_named_with_its_range() {
    for figure in ["0", "-5", "690.5", "4294967986"] {
        let fault = fault_in(&SQUIRE.replace("690", figure));
        assert_names(&fault, Some(r#"unit "Footman""#), &["hitpoints", figure, "out of range", "from 1 to"]);
    }
}

#[test]
fn a_name_that_two_files_define_is_named_with_both() {
    let fault = compile_files(&[("first.json", SQUIRE), ("bad.json", SQUIRE)]).map(drop).unwrap_err();
    assert_names(&fault, Some(r#"card "Squire""#), &["also defined in first.json"]);
}

#[test]
fn two_cards_cannot_share_an_id() {
    let twin = SQUIRE.replace("Squire", "Twin").replace("Footman", "Page");
    let fault = compile_files(&[("first.json", SQUIRE), ("bad.json", &twin)]).map(drop).unwrap_err();
    assert_names(&fault, Some(r#"card "Twin""#), &["id", r#"card "Squire""#]);
}

#[test]
fn a_fault_reads_as_file_record_and_cause() {
    let fault = fault_in(&SQUIRE.replace("troop", "building"));
    assert_eq!(fault.to_string(), format!(r#"bad.json: card "Squire": {}"#, fault.cause));
}

#[test]
fn a_key_given_twice_is_named_with_its_place() {
    let field = fault_in(&SQUIRE.replace("690,", r#"690, "hitpoints": 700,"#));
    assert_names(&field, None, &["units.Footman", r#""hitpoints" is given twice"#, "line 3"]);
    let record = fault_in(r#"{"statuses": {"Daze": {}, "Daze": {}}}"#);
    assert_names(&record, None, &["statuses", r#""Daze" is given twice"#]);
    let in_list = fault_in(&SQUIRE.replace(r#"{"unit":"#, r#"{"unit": "Page", "unit":"#));
    assert_names(&in_list, None, &["cards.Squire.units[0]", "twice"]);
}

#[test]
fn names_must_differ_by_more_than_letter_case_and_punctuation() {
    let fault = fault_in(r#"{"statuses": {"Deep Daze": {}, "deep-daze": {}}}"#);
    assert_names(&fault, Some(r#"status "deep-daze""#), &["Deep Daze", "letter case"]);
}

#[test]
fn a_name_must_be_one_that_a_deck_can_hold() {
    for name in ["", "...", "Squire, Junior"] {
        assert_names(&fault_in(&SQUIRE.replace("Squire", name)), Some(&format!("card {name:?}")), &["a name needs"]);
    }
}

#[test]
fn a_file_is_an_object() {
    assert_names(&fault_in("[]"), None, &["expected an object"]);
}

use super::{Ran, threecrown_with};

const DECKS: &str = "\u{feff}name;deck\r\n=1+1;Hog 2.6\r\n\r\n\"Köder, \"\"neu\"\"\";Log Bait\r\n2.6;LavaLoon\r\n";

fn tournament(decks: &str, options: &[&str]) -> Ran {
    threecrown_with(
        &[("decks.csv", decks.as_bytes())],
        &[&["tournament", "decks.csv", "--matches", "4"], options].concat(),
    )
}

#[test]
fn the_table_and_the_json_tell_of_one_tournament() {
    let (table, result) =
        (tournament(DECKS, &[]).stdout, tournament(DECKS, &["--json", "--threads", "1"]).json().remove(0));
    assert_eq!((&result["matches"], &result["matrix"][0][1]["wins"]), (&12.into(), &result["matrix"][1][0]["losses"]));
    assert!([result["hash"].as_str().unwrap(), "Köder", "learned"].iter().all(|part| table.contains(part)), "{table}");
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let text = tournament(DECKS, &["--csv"]).stdout;
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(text.starts_with("\u{feff}deck,opponent,"));
    assert_eq!(rows.iter().step_by(2).map(|row| &row[0]).collect::<Vec<_>>(), ["'=1+1", "Köder, \"neu\"", "'2.6"]);
}

#[test]
fn a_file_without_two_good_decks_is_refused() {
    tournament("name,deck", &[]).assert_bad_input(&["decks.csv holds no deck"]);
    tournament("Log Bait", &[]).assert_bad_input(&["decks.csv", "at least two"]);
    tournament("Hog 2.6\nMine: Knight, Zap", &[]).assert_bad_input(&["decks.csv", "line 2", "not 2"]);
}

mod api;
mod mixes;
mod spellings;

use serde_json::{Value, json};
use threecrown::decks::{DeckReading, Forms, MOST_DECKS, deck_items, read_decks};
use threecrown::{Catalog, Form, Setup, Side, Tile};

const IDS: &str = "26000010;26000014;27000000;26000021;26000038;26000030;28000000;28000011";
const NAMES: &str = "Skeletons, Musketeer, Cannon, Hog Rider, Ice Golem, Ice Spirit, Fireball, The Log";
const PROFILE: &str = include_str!("../../fixtures/api-profile.json");

fn read(text: &str, forms: Forms) -> Result<DeckReading, String> {
    DeckReading::parse(text, &Catalog::built_in()).and_then(|deck| deck.settle(forms)).map_err(|why| why.to_string())
}

#[track_caller]
fn items(text: &str) -> String {
    deck_items(&read(text, Forms::Exact).unwrap().deck, &Catalog::built_in()).join(", ")
}

#[track_caller]
fn assert_refused(text: &str, words: &[&str]) {
    let message = read(text, Forms::Exact).unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

fn profile_with(place: usize, key: &str, value: Value) -> Value {
    let mut profile: Value = serde_json::from_str(PROFILE).unwrap();
    profile["currentDeck"][place][key] = value;
    profile
}

#[test]
fn all_presets_are_decks_and_answer_to_their_names() {
    let catalog = Catalog::built_in();
    let (ladder, classic) = (catalog.presets().unwrap(), catalog.classic_presets().unwrap());
    assert_eq!((ladder.len(), classic.len()), (32, 24));
    assert!(ladder.iter().all(|(_, deck)| *deck != deck.without_forms()));
    for (name, deck) in ladder.into_iter().chain(classic) {
        assert_eq!(catalog.deck(&name.to_uppercase().replace(' ', "-")), Ok(deck));
    }
    assert_refused("log bate", &["Log Bait"]);
    assert_refused("2.6", &["\"Hog 2.6\""]);
}

#[test]
fn a_card_alone_may_have_a_form_and_a_level() {
    let catalog = Catalog::built_in();
    let knight = catalog.card("Knight").unwrap();
    assert_eq!(catalog.card_form_and_level("knight"), Ok((knight, Form::Base, None)));
    assert_eq!(catalog.card_form_and_level("evo Knight@14"), Ok((knight, Form::Evolution, Some(14))));
    for faulty in ["Knight@", "Knight@17", "Knight@0", "Knigt@14"] {
        assert!(catalog.card_form_and_level(faulty).is_err(), "{faulty}");
    }
}

#[test]
fn every_nickname_finds_its_card() {
    let catalog = Catalog::built_in();
    let nicknames: Value = serde_json::from_str(threecrown_data::NICKNAMES).unwrap();
    for (nickname, name) in nicknames.as_object().unwrap() {
        assert_eq!(catalog.name(catalog.card(nickname).unwrap()), name);
    }
    assert_eq!(items("skellies, musketeer, cannon, HOG, ice golem, ice spirit, fireball, log"), NAMES);
}

#[test]
fn an_ambiguous_nickname_lists_every_candidate() {
    let with = |nickname| NAMES.replace("Cannon", nickname);
    assert_refused(&with("barrel"), &["Goblin Barrel", "Skeleton Barrel", "Barbarian Barrel"]);
    assert_refused(&with("inferno"), &["Inferno Tower", "Inferno Dragon"]);
    assert_refused(&with("dragon"), &["Baby Dragon", "Electro Dragon", "Inferno Dragon", "Skeleton Dragons"]);
    assert_refused(&with("ram"), &["Battle Ram", "Ram Rider"]);
}

#[test]
fn every_shape_of_link_gives_the_deck_with_a_remark_on_forms() {
    const WITH_FORMS: &str =
        "evo Skeletons, hero Musketeer, evo Cannon, Hog Rider, Ice Golem, Ice Spirit, Fireball, The Log";
    for link in [
        "https://link.clashroyale.com/deck/en?deck=IDS",
        "https://link.clashroyale.com/en?clashroyale://copyDeck?deck=IDS&slots=0;0;0;0;0;0;0;0&tt=159000000",
        "https://link.clashroyale.com/jp/?clashroyale://copyDeck?l=Royals&amp;deck=IDS&amp;id=ABC",
        "[new] try this: clashroyale://copyDeck?deck=IDS. It wins!",
        "https%3A%2F%2Flink.clashroyale.com%2Fdeck%2Fen%3Fdeck%3DIDS",
    ] {
        for ids in [IDS.to_owned(), IDS.replace(';', "%3B")] {
            let link = link.replace("IDS", &ids);
            assert_eq!(items(&link), WITH_FORMS);
            let remarks = read(&link, Forms::Exact).unwrap().remarks.concat();
            assert!(remarks.contains("evo Skeletons, hero Musketeer, evo Cannon"), "{remarks}");
        }
    }
    let keys = "skeletons,musketeer,cannon,hog-rider,ice-golem,ice-spirit,fireball,the-log";
    assert_eq!(items(&format!("https://royaleapi.com/decks/stats/{keys}/matchup?lang=en")), NAMES);
}

#[test]
fn a_broken_link_says_what_is_amiss() {
    let link = format!("clashroyale://copyDeck?deck={IDS}");
    assert_refused(&link.replace("26000010", "26009999"), &["26009999"]);
    assert_refused(&link.replace("26000010;", ""), &["not 7"]);
    assert_refused(&format!("{link} {link}"), &["several links"]);
    assert_refused("https://link.clashroyale.com/invite/clan/en?tag=X", &["no deck"]);
}

#[test]
fn a_link_that_a_spreadsheet_has_saved_is_read_unless_digits_are_lost() {
    let link = format!("clashroyale://copyDeck?deck={IDS}&slots=1;0;0;0;0;0;0;0");
    let with = |id| link.replace("26000014", id);
    let ids = [
        "26000014.0",
        "26000014,00",
        "26,000,014",
        "26.000.014",
        "26\u{202f}000\u{202f}014",
        "2.6000014E+07",
        "2,60000140E+07",
    ];
    for id in ids {
        assert_eq!(items(&with(id)), format!("evo {NAMES}"), "{id}");
    }
    // As a number, this is the Knight's id.
    assert_refused(&with("2.60E+07"), &["2.60e+07", "spreadsheet has rounded"]);
    for id in ["", "#VALUE!", "n/a"] {
        assert_refused(&with(id), &["the link breaks off after card 1"]);
    }
}

#[test]
fn a_form_or_tower_troop_that_is_asked_for_is_played_or_openly_replaced() {
    let link = format!("clashroyale://copyDeck?deck={IDS}");
    for (text, asked) in [
        (NAMES.replace("Skeletons", "evo Skeletons"), "evo Skeletons"),
        (NAMES.replace("Skeletons", "skeletons-ev1"), "evo Skeletons"),
        (NAMES.replace("Musketeer", "musketeer-hero"), "hero Musketeer"),
        (format!("{NAMES}, Dagger Duchess"), "Dagger Duchess"),
        (format!("{link}&slots=1;0;0;0;0;0;0;0"), "evo Skeletons"),
        (format!("{link}&tt=159000001"), "Cannoneer"),
        (profile_with(1, "evolutionLevel", json!(3)).to_string(), "hero Musketeer"),
    ] {
        assert!(items(&text).contains(asked), "{text}");
        let replaced = read(&text, Forms::Base).unwrap();
        assert_eq!(replaced.deck.without_levels(), Catalog::built_in().deck(NAMES).unwrap());
        assert!(replaced.remarks.last().unwrap().contains(asked));
    }
}

#[test]
fn the_apis_levels_go_by_rarity_and_survive_being_written() {
    let levelled = "Skeletons@12, Musketeer@11, Cannon@13, Hog Rider@14, Ice Golem@10, Ice Spirit@12, Fireball@11, \
                    The Log@11, Towers@13";
    assert_eq!([items(PROFILE), items(levelled)], [levelled; 2]);
    assert_refused(&profile_with(7, "level", json!(11)).to_string(), &["The Log", "19"]);
    assert_refused(&profile_with(7, "level", json!("3")).to_string(), &["card 8", "level"]);
}

#[test]
fn a_form_that_is_owned_counts_only_in_its_place_but_one_that_was_played_always() {
    let profile = profile_with(5, "evolutionLevel", json!(1));
    assert_eq!(items(&profile.to_string()), items(PROFILE));
    assert!(items(&json!([{"team": [{"cards": profile["currentDeck"]}]}]).to_string()).contains("evo Ice Spirit"));
}

#[test]
fn the_special_slots_hold_two_evolutions_two_heroes_or_champions_and_three_in_all() {
    let deck = |specials: &str| {
        let rest = ["Fireball", "Arrows", "Minions", "Rocket", "Poison", "Golem"].into_iter();
        specials.split(", ").chain(rest).take(8).collect::<Vec<_>>().join(", ")
    };
    for allowed in ["evo Bats, evo Zap, hero Knight", "evo Bats, Monk, hero Knight", "Monk, Archer Queen, evo Zap"] {
        assert_eq!(items(&deck(allowed)), deck(allowed));
    }
    for refused in
        ["evo Bats, evo Zap, evo Knight", "hero Giant, Monk, hero Knight", "evo Bats, evo Zap, Monk, hero Knight"]
    {
        assert_refused(&deck(refused), &[refused, "special slots"]);
    }
    assert_refused(&deck("evo Hog Rider, Bats"), &["evo Hog Rider"]);
    assert_refused(&deck("evo Knight, hero Knight"), &["Knight", "twice"]);
}

#[test]
fn each_card_and_each_sides_towers_play_at_their_own_levels() {
    let catalog = Catalog::built_in();
    let plain = "Knight, Mirror, Archers, Cannon, Giant, Zap, Fireball, Bats";
    let levelled = plain.replace("Knight", "Knight@12").replace("Mirror", "Mirror@10") + ", towers@1";
    let setup = Setup::ladder(catalog.deck(&levelled).unwrap(), catalog.deck(plain).unwrap()).shuffle(false);
    let mut engine = catalog.engine();
    let mut battle = engine.start(&setup).unwrap();
    engine.advance(&mut battle, 300);
    for (side, card, row) in [(Side::Blue, "Knight", 2), (Side::Red, "Knight", 29), (Side::Blue, "Mirror", 1)] {
        engine.play(&mut battle, side, catalog.card(card).unwrap(), Tile::new(1, row)).unwrap();
        engine.advance(&mut battle, 1);
    }
    let hit_points: Vec<_> = battle.units().map(|unit| unit.max_hp().0).collect();
    assert_eq!(hit_points, [2400, 1400, 1400, 4824, 3052, 3052, 1938, 1766, 1766]);
}

fn file(text: &str) -> Result<Vec<(String, String)>, String> {
    let catalog = Catalog::built_in();
    let entry = |reading: DeckReading| (reading.name.unwrap(), deck_items(&reading.deck, &catalog).join(", "));
    Ok(read_decks(text, Forms::Exact, &catalog).map_err(|why| why.to_string())?.into_iter().map(entry).collect())
}

#[test]
fn a_file_of_decks_reads_alike_however_it_was_saved() {
    let expected = Ok(["Mine", "Yours"].map(|name| (name.to_owned(), NAMES.to_owned())).to_vec());
    let (semicolons, tabs) = (NAMES.replace(", ", ";"), NAMES.replace(", ", "\t"));
    for text in [
        format!("Mine: {NAMES}\nYours: {NAMES}"),
        format!("Mine: {NAMES}\nYours: {NAMES}").replace(' ', "\u{a0}"),
        format!("My decks\r\n\r\nname,card 1,card 2\r\nMine,{NAMES},,\r\n,,,\r\n\"Yours\",{NAMES}\r\n"),
        format!("sep=;\rMine;{semicolons}\r# a comment\rYours;{NAMES}\r"),
        format!("{NAMES},Mine\n{NAMES},Yours,checked"),
        format!("name\tdeck\nMine\t{tabs}\nYours\t\"{NAMES}\"\n"),
        json!([{"name": "Mine", "cards": NAMES}, {"name": "Yours", "cards": NAMES.split(',').collect::<Vec<_>>()}])
            .to_string(),
    ] {
        assert_eq!(file(&text), expected, "{text}");
    }
    let link = format!("clashroyale://copyDeck?deck={IDS}");
    let linked = ["Mine", "Yours"].map(|name| (name.to_owned(), items(&link)));
    assert_eq!(file(&format!("Mine;{link}\nYours: {link}")), Ok(linked.to_vec()));
}

#[test]
fn the_decks_of_a_file_get_names_of_their_own() {
    let names: Vec<_> = file(&format!("{NAMES}\nlog bait\nLog Bait")).unwrap().into_iter().map(|deck| deck.0).collect();
    assert_eq!(names, ["Deck 1", "Log Bait", "Log Bait (2)"]);
}

#[test]
fn a_faulty_row_is_named_and_never_passed_over() {
    for (text, words) in [
        (format!("Mine, {}\n{NAMES}", NAMES.replace("Cannon", "Canon")), ["line 1", "Canon"]),
        (format!("{NAMES}\n\nGolem Beatdwn"), ["line 3", "Golem Beatdown"]),
        (format!("{NAMES}, Giant"), ["line 1", "not 9"]),
        (format!("Mine, {}", NAMES.replace(", Cannon", "")), ["line 1", "not 7"]),
        (format!("{NAMES}\n").repeat(MOST_DECKS + 1), ["line 129", "at most 128"]),
        ("A title\n".repeat(52) + NAMES, ["line 51", "at most 50"]),
        (format!("{NAMES},{}", "a".repeat(4000)), ["line 1", "at most 4000"]),
    ] {
        let message = file(&text).unwrap_err();
        assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
    }
}

#[test]
fn a_deck_may_be_named_for_one_of_its_cards_in_its_first_cell_or_its_last() {
    for row in [format!("hog,{NAMES}"), format!("{NAMES},hog"), format!("\"{NAMES}\",hog")] {
        assert_eq!(file(&row), Ok(vec![("hog".to_owned(), NAMES.to_owned())]), "{row}");
    }
}

#[test]
fn the_apis_numbers_may_be_written_with_a_point() {
    let [whole, pointed] = [json!(3), json!(3.0)].map(|level| items(&profile_with(0, "level", level).to_string()));
    assert!(whole.starts_with("Skeletons@3,") && whole == pointed, "{whole} and {pointed}");
}

//! Files as people type and save them. In a text, `<, >` stands for the Hog deck's cards with `, ` between them, and
//! `<<, >>` for the Giant deck's.

use super::file;

const HOG: &str = "Hog Rider, Musketeer, Cannon, Ice Golem, Skeletons, Ice Spirit, Fireball, The Log";
const GIANT: &str = "Giant, Wizard, Minions, Valkyrie, Goblins, Bomber, Arrows, Mini P.E.K.K.A";

fn expand(text: &str) -> String {
    let fill = |text: &str, open: &str, close: &str, cards: &str| {
        let mut pieces = text.split(open);
        let first = pieces.next().unwrap().to_owned();
        let rest = pieces.map(|piece| piece.split_once(close).unwrap());
        rest.fold(first, |whole, (between, after)| whole + &cards.replace(", ", between) + after)
    };
    fill(&fill(text, "<<", ">>", GIANT), "<", ">", HOG).replace("LINK", LINK)
}

const LINK: &str = "link.clashroyale.com/deck/en?deck=26000021;26000014;27000000;26000038;26000010;26000030;28000000;28000011&slots=0;0;1;0;0;0;0;0";

#[track_caller]
fn assert_all_read(texts: &[&str], expected: &[(&str, &str)]) {
    let expected: Vec<_> = expected.iter().map(|&(name, cards)| (name.to_owned(), cards.to_owned())).collect();
    let outcomes = texts.iter().map(|text| (text, file(&expand(text))));
    let wrong: Vec<_> =
        outcomes.filter(|(_, read)| read.as_ref() != Ok(&expected)).map(|wrong| format!("{wrong:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn at_14(cards: &str) -> String {
    cards.replace(',', "@14,") + "@14"
}

#[test]
fn anything_may_stand_between_the_cards() {
    let separators =
        [",", "; ", " / ", "/", " - ", "-", " + ", " & ", " and ", " | ", "\t", " ", " • ", "\n", ",\n", "，"];
    for between in separators {
        let text = format!("Mine: <{between}>\n\nBeat: <<{between}>>");
        assert_all_read(&[&text], &[("Mine", HOG), ("Beat", GIANT)]);
    }
}

#[test]
fn a_name_may_stand_above_before_or_after_the_cards() {
    let texts = [
        "Mine\n<, >\n\nBeat\n<<, >>",
        "Mine\n<, >\nBeat\n<<, >>",
        "<, >\nMine\n\n<<, >>\nBeat",
        "Mine        Beat\nhog         giant\nmusketeer   wizard\ncannon      minions\nice golem   valk\n\
         skeletons   goblins\nice spirit  bomber\nfireball    arrows\nlog         mini pekka",
        "Mine:\n<, >\nBeat:\n<<, >>",
        "# Mine\n<, >\n# Beat\n<<, >>",
        "# My decks\n\n## Mine\n\n- <\n- >\n\n## Beat\n\n* <<\n* >>",
        "Mine: Hog\u{2011}Rider, Musketeer, Cannon, Ice\u{202f}Golem, skellies, Ice Spirit, Fireball, Log\nBeat: <<, >>",
        "**Mine**\nIt is fast, and wins most of its games.\n<, >\n\n**Beat**\n<<, >>",
        "Here are my decks:\n1. **Mine:** <, >\n2) *Beat* - <<, >>.",
        "- Mine = <, >\n- Beat (<<, >>)",
        "<, > (Mine)\n<<, >> # Beat",
        "Mine < >\nBeat << >>",
        "[Mine] <, >\n\"Beat\": <<, >>",
        "Name: Mine\nCards: <, >\nElixir: 2.6\n\nDeck: Beat\nCards: <<, >>",
        "Mine\n<\n>\nBeat\n<<\n>>",
        "| Deck | Cards | Win rate |\n|---|---|---|\n| Mine | <, > | 55% |\n| **Beat** | <<, >> | 45% |",
        "rank,name,cards,wins,notes\n1,Mine,\"<, >\",14,\"weak to Golem,\nand Tesla\"\n2,Beat,\"['<<', '>>']\",12,Tesla",
        "deck,card\nMine,<\nMine,>\nBeat,<<\nBeat,>>",
        "Mine;<;>;12/01/2026;10:15\nBeat;<<;>>;55,10",
        "1,Mine,<,>,2.6,55%\n2,Beat,<<,>>,3.4,45%",
        "Mine,Beat\nhog,Giant\nMusketeer,Wizard\nCannon,Minions\nIce Golem,valk\nSkeletons,Goblins\nIce Spirit,Bomber\n\
         Fireball,Arrows\nlog,mini pekka",
        "Mine = ['<', '>']\nBeat = ['<<', '>>']",
        "Mine,<,>,weak to Golem and Miner\nBeat,<<,>>,Tesla / Bats",
        r#"{"Mine": ["<", ">"], "Beat": "<<, >>"}"#,
        r#"{"version": 1, "decks": [{"title": "Mine", "deck": "<, >"}, {"name": "Beat", "cards": ["<<", ">>"]}]}"#,
        "{\"name\": \"Mine\", \"cards\": \"<, >\"}\n{\"name\": \"Beat\", \"cards\": \"<<, >>\"}",
    ];
    assert_all_read(&texts, &[("Mine", HOG), ("Beat", GIANT)]);
}

#[test]
fn a_name_may_hold_the_names_of_cards_and_presets() {
    for name in ["Hog", "Hog 2.6", "Hog Cannon", "Anti Golem", "Hog and friends", "Hog (v2)", "Sam's Hog"] {
        let texts = [format!("{name},<,>"), format!("{name}: <, >"), format!("{name}\n<\n>"), format!("{name}\n<, >")];
        assert_all_read(&texts.each_ref().map(String::as_str), &[(name, HOG)]);
    }
    for name in ["Miner Poison", "Miner + Poison", "Evo Mortar Miner", "Golem 2"] {
        let texts =
            [format!("{name},<,>"), format!("<;>;{name}"), format!("{name},\"<, >\""), format!("{name},Hog 2.6")];
        assert_all_read(&texts.each_ref().map(String::as_str), &[(name, HOG)]);
    }
    assert_all_read(&["L2,<,>"], &[("L2", HOG)]);
    for name in ["Golem Night Witch", "Hero", "Deck 1", "Tesal", "Hog, fast", "7"] {
        assert_all_read(&[&format!("{name}: <, >")], &[(name, HOG)]);
    }
    assert_all_read(&["Hog | cycle,<,>"], &[("Hog | cycle", HOG)]);
    assert_all_read(&["Sam,<,>\nRobin,<<,>>"], &[("Sam", HOG), ("Robin", GIANT)]);
}

#[test]
fn each_card_may_have_a_level() {
    let levels =
        ["@14", " (14)", " lvl 14", " L14", " level 14", " [Lv. 14]", " 14", ": 14", " - 14", ",14", " (level 14)"];
    for (level, between) in levels.into_iter().flat_map(|level| [(level, ", "), (level, "\n")]) {
        assert_all_read(&[&format!("Mine:\n<{level}{between}>{level}")], &[("Mine", &at_14(HOG))]);
    }
    let texts = [
        "Mine: lvl 14 <, lvl 14 >",
        "deck,card,level\nMine,<,14\nMine,>,14",
        "Mine\nName,Level\n<,14\n>,14",
        r#"{"Mine": {"<": 14, ">": 14}}"#,
        "name,cards,levels\nMine,\"<, >\",14 14 14 14 14 14 14 14",
        r#"[{"name": "Mine", "cards": [{"name": "<", "level": 14}, {"name": ">", "level": 14}]}]"#,
    ];
    assert_all_read(&texts, &[("Mine", &at_14(HOG))]);
    let costs =
        "Mine: Hog (4), Musketeer (4), Cannon (3), Ice Golem (2), Skeletons (1), Ice Spirit (1), Fireball (4), Log (2)";
    assert_all_read(&[costs, "Mine\n1 <\n1 >"], &[("Mine", HOG)]);
    let low = "Knight@7, Zap@9, Bats@3, Arrows@9, Cannon@9, Tesla@10, Bomber@9, Archers@8";
    let leading = "Mine: 7 Knight, 9 Zap, 3 Bats, 9 Arrows, 9 Cannon, 10 Tesla, 9 Bomber, 8 Archers";
    assert_all_read(&[leading], &[("Mine", low)]);
}

#[test]
fn a_number_with_a_unit_is_no_level() {
    for quantity in ["15 ℃", "15°", "15 %", "15€", "$15", "№ 15", "15 ㎡", "15 kg"] {
        let beside_card = file(&expand(&format!("Mine: <, > {quantity}")));
        assert!(beside_card.as_ref().is_err_and(|message| message.contains(quantity)), "{quantity}: {beside_card:?}");
        assert_all_read(&[&format!("Mine: <, > ({quantity})"), &format!("Mine,<,>,{quantity}")], &[("Mine", HOG)]);
    }
}

#[test]
fn what_may_be_a_level_in_a_further_cell_or_a_name_gets_a_remark() {
    for (text, words) in [
        ("Mine,14,<,>", "write \"level 14\""),
        ("Mine,<,>,12,3", "write \"level 12\""),
        ("<, > (all maxed)", "level in its name"),
        (r#"{"cards": "<, >", "level": "n/a"}"#, r#""n/a" is read as no level"#),
        ("name,cards,king level\nMine,\"<, >\",none", r#""none" is read as no level"#),
        ("Mine: <, >, weak against Cannoneer", "not read"),
    ] {
        let reading = super::read(&expand(text), super::Forms::Exact).unwrap();
        assert_eq!(Ok(reading.deck), threecrown::Catalog::built_in().deck(HOG));
        assert!(reading.remarks.concat().contains(words), "{text}: {:?}", reading.remarks);
    }
}

#[test]
fn a_level_for_the_deck_is_that_of_its_cards_and_towers() {
    let texts = [
        "Mine (level 14): <, >",
        "Mine lvl 14: <, >",
        "Mine: <, >, level 14",
        "Mine\nLevel: 14\n<, >",
        "Mine: <, >\nAll level 14",
        "Mine: Hog 2.6@14",
        "Mine: <@14, >@14, KT 14",
        "name;level;c1;c2;c3;c4;c5;c6;c7;c8\nMine;14.0;<;>",
        r#"[{"name": "Mine", "cards": "Hog 2.6", "level": 14}]"#,
    ];
    assert_all_read(&texts, &[("Mine", &(at_14(HOG) + ", Towers@14"))]);
}

#[test]
fn forms_and_the_tower_troop_may_stand_anywhere() {
    let list = |cannon: &str| HOG.replace("Cannon", cannon);
    let spelt =
        ["evo Cannon", "Cannon (Evo)", "Evolved Cannon", "cannon-ev1", "Cannon evolution", "[EVO] Cannon", "EvoCannon"];
    let spelt = spelt.map(|cannon| format!("Mine: Cannoneer, {}", list(cannon)));
    let texts = [
        "Mine: <, >, evo Cannon with Cannoneer",
        "Mine: <, > (Tower: Cannoneer; Evolutions: Cannon)",
        "Mine\n<, >\nEvos: Cannon\nTower troop: Cannoneer",
        "Mine,LINK,Cannoneer",
        r#"{"name": "Mine", "cards": ["<", ">"], "supportCards": [{"name": "Cannoneer"}], "evos": ["Cannon"]}"#,
        "Mine;https://LINK;Cannoneer",
        "[Mine](https://LINK) + Cannoneer",
        "name,tower troop,evolutions,hero,cards\nMine,Cannoneer,Cannon,none,\"<, >\"",
        r#"[{"name": "Mine", "cards": ["<", ">"], "towerTroop": "Cannoneer", "evolutions": ["Cannon"]}]"#,
    ];
    let texts: Vec<_> = spelt.iter().map(String::as_str).chain(texts).collect();
    assert_all_read(&texts, &[("Mine", &(list("evo Cannon") + ", Cannoneer"))]);
}

#[test]
fn what_may_have_been_meant_for_play_is_an_error_with_its_line_and_cause() {
    let cases = [
        ("Mine: Log Biat\nHog 2.6", ["line 1", "Log Bait"]),
        ("Log Biat\n<, >", ["line 1", "Log Bait"]),
        ("<,>,Tesal", ["line 1", "did you mean Tesla"]),
        ("Tesal,<,>", ["line 1", "did you mean Tesla"]),
        ("<,>\n<<,>>,Canoneer", ["line 2", "did you mean Cannoneer"]),
        ("<, >, barrel, Mine", ["line 1", "Goblin Barrel"]),
        ("Mine: Knight, <, >", ["line 1", "not 9"]),
        ("Mine - Knight, <, >", ["line 1", "not 9"]),
        ("Mine: <, > and Knight", ["line 1", "not 9"]),
        ("Mine\n<\n>\nKnight", ["line 2", "not 9"]),
        ("Mine,LINK,Knight", ["line 1", "not 9"]),
        ("Drak Prince Musketeer Cannon Zap Bats Golem Miner Tesla", ["line 1", "Dark Prince"]),
        ("<, >\n14, 13, 14, 12, 15, 14, 13, 14", ["line 2", "may be a level"]),
        ("Mine: < (4), >", ["line 1", "may be no level"]),
        ("Mine: <, > ⭐2", ["line 1", "The Log@2"]),
        ("Hog 2.6 with Tesla instead of Cannon", ["line 1", "list the eight cards"]),
        ("Mine: <, >, Miner Poison", ["line 1", "not 10"]),
        ("Miner Poison,Hog Cannon,Zap Bats,Golem Tesla,Knight Log", ["line 1", "not 10"]),
        ("Mine: <, >, evo", ["line 1", "beside no card"]),
        ("Mine: <, >, Cannoneer, Royal Chef", ["line 1", "tower troop"]),
        ("Mine: <, >, Cannoneer maxed", ["line 1", "more than a tower troop"]),
        ("Hog 2.6, Log Bait", ["line 1", "two presets"]),
        ("name,level,cards\nMine,high,\"<, >\"", ["line 2", "not a level"]),
        ("name,tower,cards\nMine,Canon,\"<, >\"", ["line 2", "Cannoneer"]),
        ("name,deck\nMine,Unheard of\nYours,Log Bait", ["line 2", "preset"]),
        ("<, >\nEvolutions: Knight", ["line 1", "not 9"]),
        ("Level 14\n\n<, >\n<<, >>", ["line 1", "no deck"]),
        (r#"{"Mine": "<, >", "Yours": "Log Biat"}"#, ["Yours", "Log Bait"]),
    ];
    let outcomes = cases.map(|(text, words)| (text, words, file(&expand(text))));
    let is_wrong = |(_, words, read): &&(_, [&str; 2], Result<_, String>)| {
        !read.as_ref().is_err_and(|message| words.iter().all(|word| message.contains(word)))
    };
    let wrong: Vec<_> = outcomes.iter().filter(is_wrong).map(|wrong| format!("{wrong:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn full_width_letters_and_colours_are_read_as_plain_text_in_json_too() {
    let rest = HOG.strip_prefix("Hog Rider, ").unwrap();
    let (listed, expected) = (rest.replace(", ", r#"", ""#), format!("Hog Rider@14, {rest}, Cannoneer"));
    let styles: [fn(&str) -> String; 2] = [
        |text| text.chars().map(|letter| char::from_u32(u32::from(letter) + 0xfee0).unwrap()).collect(),
        |text| format!("\u{1b}[1;32m{text}\u{1b}[0m"),
    ];
    for style in styles {
        let [hog, level, key, troop] = ["Hog", "14", "tower", "Cannoneer"].map(style);
        let texts = [
            format!("Mine: {hog}@{level}, {rest}, {troop}"),
            format!("name,cards,{key}\nMine,\"{hog} ({level}), {rest}\",{troop}"),
            format!(r#"{{"name": "Mine", "cards": ["{hog}@{level}", "{listed}"], "{key}": "{troop}"}}"#),
            format!(r#"{{"Mine": [{{"name": "{hog}", "level": 14}}, "{listed}", "{troop}"]}}"#),
        ];
        for text in texts {
            let text = if text.starts_with('{') { text.replace('\u{1b}', r"\u001b") } else { text };
            assert_eq!(file(&text), Ok(vec![("Mine".to_owned(), expected.clone())]), "{text}");
        }
    }
}

#[test]
fn markup_in_a_name_is_kept() {
    let text = r#"{"name": "a <b>bold</b> one", "deck": "Hog 2.6"}"#;
    assert_eq!(file(text).unwrap()[0].0, "a <b>bold</b> one");
}

#[test]
fn an_accent_that_is_saved_apart_stays_with_its_letter() {
    assert_all_read(&["Cochon e\u{301}clair: <, >", "<, > (Cochon e\u{301}clair)"], &[("Cochon éclair", HOG)]);
}

#[test]
fn numbered_columns_pair_by_their_numbers_and_others_by_their_places() {
    let numbered = "name,c8,c7,c6,c5,c4,c3,c2,c1,l1,l2,l3,l4,l5,l6,l7,l8\n\
                    Mine,log,fireball,ice spirit,skellies,ice golem,cannon,musketeer,hog,15,14,14,14,14,14,14,14";
    let placed = "name,c8,c7,c6,c5,c4,c3,c2,c1,lvl,lvl,lvl,lvl,lvl,lvl,lvl,lvl\nMine,<,>,15,14,14,14,14,14,14,14";
    assert_all_read(&[numbered, placed], &[("Mine", &at_14(HOG).replacen("14", "15", 1))]);
}

#[test]
fn a_name_is_plain_text_and_is_cut_only_with_a_remark() {
    assert_all_read(&["\u{1b}[31mMy\u{7}Hog\u{1b}[0m: <, >", r#"{"My\u202eHog\n": "<, >"}"#], &[("My Hog", HOG)]);
    let long = super::read(&format!("{}: {HOG}", "x".repeat(61)), super::Forms::Exact).unwrap();
    assert_eq!((long.name.unwrap().len(), long.remarks), (60, vec!["its name is cut to 60 characters".to_owned()]));
}

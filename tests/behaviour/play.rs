//! The session of the playable arena.

use std::io::Read;
use std::sync::Mutex;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};
use threecrown::formats::{Playback, Scenario, Verdict};
use threecrown::play::{Host, LARGEST_REQUEST, Line, Session};
use threecrown::workers::WorkerPool;
use threecrown::{CardChoice, Catalog};

const BLUE: &str = "Knight, Archers, Fireball, Skeletons, Giant, Cannon, Zap, Musketeer";

struct Page(Session);

impl Page {
    fn new() -> Self {
        Self(Session::new(Host::new(CardChoice::default()).unwrap().into()))
    }

    fn reply(&mut self, request: &Value) -> Value {
        serde_json::from_str(&self.0.answer(&request.to_string(), &WorkerPool::this_thread(), &())).unwrap()
    }

    #[track_caller]
    fn ask(&mut self, request: &Value) -> Value {
        let reply = self.reply(request);
        reply.get("done").unwrap_or_else(|| panic!("{reply}")).clone()
    }

    #[track_caller]
    fn refusal(&mut self, request: &Value) -> String {
        self.reply(request)["error"].as_str().expect("it is refused").to_owned()
    }

    fn open(&mut self, scenario: &Value) -> Value {
        self.ask(&json!({"ask": "open", "file": BASE64_STANDARD.encode(scenario.to_string())}))["record"].take()
    }

    /// Sits as Blue, who holds the first four cards of [`BLUE`] and ten elixir.
    fn sit(&mut self, opponent: &str, delay: u32) -> Value {
        let decks = json!({"blue": BLUE, "red": "Hog 2.6"});
        let record = self.open(&json!({"decks": decks, "shuffle": false, "command_delay": delay, "ticks": 300}));
        self.ask(&json!({"ask": "sit", "record": record, "side": "blue", "opponent": {"name": opponent}}))
    }

    fn play(&mut self, tick: u32, card: &str) -> Value {
        self.ask(&json!({"ask": "command", "tick": tick, "order": {"card": card, "at": [3.5, 10.5]}}))
    }

    /// As a page's clock does.
    fn run(&mut self, from: u32, to: u32) -> Value {
        (from..=to).step_by(10).map(|tick| self.ask(&json!({"ask": "advance", "tick": tick}))).last().unwrap()
    }

    /// The replay of a scene or an outcome, which must be verified.
    fn replay(&mut self, scene: &Value) -> Value {
        let (text, catalog) = (self.ask(&json!({"ask": "replay", "record": scene["record"]})), Catalog::built_in());
        let (mut engine, scenario) = (catalog.engine(), Scenario::parse(text.as_str().unwrap(), &catalog).unwrap());
        assert_eq!(Playback::start(&mut engine, scenario).unwrap().verify(&mut engine), Some(Verdict::Verified));
        serde_json::from_str(text.as_str().unwrap()).unwrap()
    }

    fn edit(&mut self, outcome: &Value, edit: &Value) -> Value {
        self.ask(&json!({"ask": "sandbox", "record": outcome["record"], "edit": edit}))
    }
}

fn film(scene: &Value) -> Value {
    let (bytes, mut text) = (BASE64_STANDARD.decode(scene["film"].as_str().unwrap()).unwrap(), String::new());
    flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn plays_of(replay: &Value, side: &str) -> Vec<(u64, String)> {
    let own = replay["plays"].as_array().unwrap().iter().filter(|play| play["side"] == side);
    own.map(|play| (play["tick"].as_u64().unwrap(), play["card"].as_str().unwrap().to_owned())).collect()
}

fn adding(tick: u32, side: &str, card: &str, at: [f64; 2]) -> Value {
    json!({"kind": "add", "tick": tick, "side": side, "order": {"card": card, "at": at}})
}

/// The damage and the hits of the towers that took any.
fn tolls(outcome: &Value) -> Vec<Value> {
    outcome["towers"].as_array().unwrap().iter().filter(|toll| toll["hits"] != 0).cloned().collect()
}

#[test]
fn a_command_is_given_at_the_frame_that_the_page_showed_and_waits_out_the_delay() {
    for delay in [21, 5, 0] {
        let mut page = Page::new();
        assert_eq!(film(&page.sit("heuristic", delay))["last"], 320, "the match runs a second ahead");
        let scene = page.play(303, "Skeletons");
        assert_eq!(scene["waiting"][0]["lands"], if delay > 0 { json!(303 + delay) } else { Value::Null });
        assert_eq!(page.play(303, "Knight")["tick"], 305, "each command has a frame of its own");
        let scene = page.run(310, 600);
        let replay = page.replay(&scene);
        assert_eq!(plays_of(&replay, "blue"), [(303, "Skeletons".into()), (304, "Knight".into())]);
        assert!(!plays_of(&replay, "red").is_empty() && film(&scene)["warnings"] == json!([]));
    }
}

#[test]
fn the_agent_plays_as_it_would_if_the_match_did_not_run_ahead() {
    let [early, late] = [303, 318].map(|shown| {
        let mut page = Page::new();
        page.sit("learned", 21);
        page.ask(&json!({"ask": "advance", "tick": shown}));
        page.play(318, "Knight");
        let scene = page.run(320, 700);
        page.replay(&scene)["hash"].take()
    });
    assert_eq!(early, late);
}

#[test]
fn a_refused_command_says_why_and_a_play_can_be_taken_back() {
    let mut page = Page::new();
    page.sit("heuristic", 21);
    let giant = json!({"ask": "command", "tick": 301, "order": {"card": "Giant", "at": [3.5, 10.5]}});
    assert_eq!(page.refusal(&giant), "the card is not in the hand");
    assert_eq!(page.refusal(&json!({"ask": "take_back", "tick": 301})), "there is no play to take back");
    assert_eq!(page.refusal(&json!({"ask": "advance", "tick": 900})), "the match is not at tick 900");

    page.play(302, "Knight");
    page.run(310, 400);
    page.play(405, "Archers");
    page.run(410, 500);
    let scene = page.ask(&json!({"ask": "take_back", "tick": 500}));
    assert_eq!(scene["tick"], 405);
    assert_eq!(plays_of(&page.replay(&scene), "blue"), [(302, "Knight".into())]);
}

#[test]
fn a_player_who_has_paused_cannot_spend_the_same_elixir_twice() {
    let mut page = Page::new();
    page.sit("heuristic", 21);
    for card in ["Knight", "Archers", "Skeletons"] {
        page.play(300, card);
    }
    for (card, cause) in [("Fireball", "not enough elixir"), ("Knight", "already waiting")] {
        let order = json!({"card": card, "at": [1.5, 5.5]});
        assert!(page.refusal(&json!({"ask": "command", "tick": 300, "order": order})).contains(cause));
    }
}

#[test]
fn a_scene_hides_the_enemys_hand_and_tells_where_each_card_may_go() {
    let scene = Page::new().sit("random", 21);
    let faces = film(&scene)["players"]["faces"].take();
    assert!(faces.as_array().unwrap().iter().all(|face| BLUE.contains(face["name"].as_str().unwrap())), "{faces}");

    assert_eq!(scene["enemy_cards"], json!([]));

    let (knight, fireball, whole_row) = (&scene["aims"]["Knight"], &scene["aims"]["Fireball"], (1 << 18) - 1);
    assert_eq!([&knight["tiles"][10], &knight["tiles"][20], &fireball["tiles"][20]], [whole_row, 0, whole_row]);
    assert_eq!([&knight["radius"], &fireball["radius"]], [0.0, 2.5]);
}

#[test]
fn a_sandboxs_towers_show_what_each_edit_does() {
    let mut page = Page::new();
    let empty = page.ask(&json!({"ask": "open"}));
    let on_the_left = page.edit(&empty, &adding(120, "blue", "Rocket@11", [3.5, 25.5]));
    let [toll] = &tolls(&on_the_left)[..] else { panic!("one tower is hit") };
    assert_eq!([&toll["side"], &toll["tower"], &toll["hits"]], [&json!("red"), &json!("left"), &json!(1)]);

    let on_the_right = page.edit(&on_the_left, &json!({"kind": "move", "play": 0, "tick": 2000, "at": [14.5, 25.5]}));
    assert_eq!(tolls(&on_the_right), [json!({"side": "red", "tower": "right", "damage": toll["damage"], "hits": 1})]);
    assert!(tolls(&page.edit(&on_the_right, &json!({"kind": "remove", "play": 0}))).is_empty());

    for (edit, cause) in [
        (adding(120, "red", "Knight@17", [3.5, 25.5]), "levels run from 1 to 16"),
        (adding(120, "red", "Knight", [-3.0, 25.5]), "outside the arena"),
        (adding(7000, "red", "Knight", [3.5, 20.5]), "no tick 7000"),
        (json!({"kind": "remove", "play": 1}), "no such play"),
    ] {
        let refusal = page.refusal(&json!({"ask": "sandbox", "record": on_the_left["record"], "edit": edit}));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_match_that_gets_a_free_card_keeps_its_forms_levels_and_timing() {
    let mut page = Page::new();
    let decks =
        json!({"blue": "Mirror@9, hero Knight@13, Archers, Zap, Giant, Cannon, Bats, Fireball", "red": "Hog 2.6"});
    let plays = [(100, "Knight"), (400, "Zap"), (420, "Mirror")]
        .map(|(tick, card)| json!({"tick": tick, "side": "blue", "card": card, "x": 3.5, "y": if tick > 100 { 25.5 } else { 14.5 }}));
    let record =
        page.open(&json!({"decks": decks, "shuffle": false, "command_delay": 21, "ticks": 1400, "plays": plays}));
    let before = page.ask(&json!({"ask": "sandbox", "record": record}));
    assert_eq!(before["remarks"], json!([]));

    let after = page.edit(&before, &adding(450, "red", "Rage", [9.5, 20.5]));
    assert!(!tolls(&before).is_empty() && tolls(&after) == tolls(&before));
    let landed =
        [(121, "hero Knight@13"), (421, "Zap@11"), (441, "Zap@10")].map(|(tick, card)| (tick, card.to_owned()));
    assert_eq!(plays_of(&page.replay(&after), "blue"), landed);
}

#[test]
fn a_sandbox_is_taken_over_with_its_board_and_decks_that_have_those_cards() {
    let mut page = Page::new();
    let plays = [("blue", "Rocket", 25.5), ("red", "Ram Rider", 30.5), ("red", "evo Knight@9", 20.5)]
        .map(|(side, card, y)| json!({"tick": 100, "side": side, "card": card, "x": 14.5, "y": y}));
    let record = page.open(&json!({"plays": plays}));
    let scene =
        page.ask(&json!({"ask": "sit", "record": record, "tick": 180, "side": "red", "opponent": {"name": "learned"}}));
    let replay = page.replay(&scene);
    let (start, units) = (&replay["start"], replay["start"]["units"].as_array().unwrap());
    assert_eq!([&start["tick"], &replay["command_delay"], &start["red"]["towers"]["left"]], [180, 21, 3052]);
    assert!(start["red"]["towers"]["right"].as_i64() < Some(3052));
    assert!(units.iter().any(|unit| unit["card"] == "evo Knight" && unit["level"] == 9));
    assert_eq!(units.iter().filter(|unit| unit["card"] == "Ram Rider").count(), 1, "{units:?}");
}

#[test]
fn no_text_of_a_request_is_taken_for_a_path() {
    let mut page = Page::new();
    for name in ["scripts/golem.crown", "src/learned/shipped.weights", "Cargo.toml"] {
        assert!(std::path::Path::new(name).is_file());
        assert!(page.refusal(&json!({"ask": "opponent", "opponent": {"name": name}})).contains("no opponent named"));
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("deck.txt"), BLUE).unwrap();
    page.refusal(&json!({"ask": "deck", "text": folder.path().join("deck.txt")}));

    let script = json!({"name": "mine.crown", "file": BASE64_STANDARD.encode("deck Log Bait\notherwise learned\n")});
    assert!(
        page.ask(&json!({"ask": "opponent", "opponent": script}))["text"].as_str().unwrap().contains("Goblin Barrel")
    );
}

#[test]
fn a_damaged_record_or_request_is_named() {
    let mut page = Page::new();
    let record = page.sit("random", 21)["record"].as_str().unwrap().to_owned();
    let flipped = format!("{}{}{}", &record[..90], if &record[90..91] == "A" { "B" } else { "A" }, &record[91..]);
    for damaged in (0..record.len()).step_by(7).map(|end| &record[..end]).chain([&*flipped, "<b>"]) {
        let refusal = page.refusal(&json!({"ask": "sandbox", "record": damaged}));
        assert!(refusal.contains("damaged or cut short"), "{damaged}: {refusal}");
    }
    assert!(page.refusal(&json!({"ask": "fly"})).contains("malformed"));
    assert!(page.refusal(&json!({"ask": "deck", "text": " ".repeat(LARGEST_REQUEST)})).contains("larger than 4 MiB"));
}

/// Hangs up at the first message.
#[derive(Default)]
struct Impatient(Mutex<Vec<Value>>);

impl Line for Impatient {
    fn send(&self, message: String) {
        self.0.lock().unwrap().push(serde_json::from_str(&message).unwrap());
    }

    fn is_closed(&self) -> bool {
        !self.0.lock().unwrap().is_empty()
    }
}

#[test]
fn a_long_question_reports_its_progress_and_stops_when_the_page_hangs_up() {
    let (line, request) =
        (Impatient::default(), json!({"ask": "matchup", "blue": BLUE, "red": "Hog 2.6", "matches": 1_000_000}));
    Page::new().0.answer(&request.to_string(), &WorkerPool::this_thread(), &line);
    assert_eq!(line.0.into_inner().unwrap()[0]["progress"]["planned"], 1_000_000);
}

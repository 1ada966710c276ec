//! The manual's Rust. Its fragments need surroundings, so they are run from here. The whole programs of the README and
//! the walk-through are doc tests.

use std::fs;

use threecrown::agents::{Agent, Heuristic, Idle, play_out};
use threecrown::formats::{self, OtherCardData, Scenario};
use threecrown::search::{Evaluator, Rollouts};
use threecrown::{BySide, Catalog, Command, Dice, Engine, Outcome, Side, View};

use crate::matches::{BEATDOWN, HOG_CYCLE, ladder};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The text of the README and of each page of the manual.
pub fn pages() -> Vec<String> {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    [format!("{ROOT}/README.md").into()]
        .into_iter()
        .chain(pages)
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

/// A page's blocks of code in one language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn every_fragment_of_rust_stands_in_a_test() {
    let bare = |code: &str| -> String {
        code.lines().flat_map(|line| line.split("//").next().unwrap().split_whitespace()).collect()
    };
    let tests = concat!(include_str!("manual.rs"), include_str!("lifetime.rs"));
    let doc_tests = concat!(include_str!("../../README.md"), include_str!("../../docs/start-rust.md"));
    let tested = bare(tests) + &bare(doc_tests);
    for fragment in pages().iter().flat_map(|page| blocks(page, "rust")) {
        assert!(tested.contains(&bare(fragment)), "no test has this:\n{fragment}");
    }
}

#[test]
fn the_scenarios_are_sound() {
    let page = include_str!("../../docs/scenarios.md");
    let scenarios = blocks(page, "json").into_iter().filter(|block| block.starts_with("{\n"));
    let parsed: Vec<_> = scenarios.map(|text| Scenario::parse(text, &Catalog::built_in()).unwrap()).collect();
    assert_eq!(parsed.len(), 3);
}

struct Mine;

impl Agent for Mine {
    fn decide(&mut self, view: &View) -> Option<Command> {
        view.legal_commands().next()
    }
}

#[test]
fn the_smallest_agent_beats_one_that_waits() {
    let mut engine = Engine::new();
    let mut battle = engine.start(&ladder(BEATDOWN, HOG_CYCLE)).unwrap();
    play_out(&mut engine, &mut battle, BySide([&mut Mine, &mut Idle]), &mut ());
    assert_eq!(battle.outcome(), Some(Outcome::Won(Side::Blue)));
}

#[test]
fn the_fragments_on_search_and_snapshots_run() -> Result<(), Box<dyn std::error::Error>> {
    let (mut engine, mut dice, evaluator) = (Engine::new(), Dice::new(0), Evaluator::new(Catalog::built_in().tables()));
    let mut battle = engine.start(&ladder(BEATDOWN, HOG_CYCLE))?;
    engine.advance(&mut battle, 100);

    let view = engine.view(&battle, Side::Blue);
    let mut fork = view.redraw(&mut dice);
    fork.redraw_from(&view, &mut dice);
    assert_eq!(fork.tick(), battle.tick());

    let candidates = [None, view.legal_commands().next()];
    let estimates = Rollouts::new(&evaluator)
        .ticks(200)
        .samples(8)
        .seed(1)
        .run(&view, &candidates, |_side, seed| Heuristic::with_almanac(seed, evaluator.almanac().clone()));
    assert_eq!(estimates.len(), 2);

    let text = formats::write_snapshot(&battle, &engine);
    let loaded = formats::read_snapshot(&text, &engine, OtherCardData::Refuse)?;
    assert_eq!(loaded, battle);
    Ok(())
}

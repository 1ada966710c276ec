//! The time of a heuristic decision, a legal mask and a redrawn fork: `cargo bench --bench agents`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use threecrown::agents::{Agent, Heuristic, take_turn};
use threecrown::{Battle, BySide, Catalog, Dice, Engine, Setup, Side};

/// The heuristic decides twice a second. On the ticks between, it only compares the clock.
const TICKS_A_DECISION: usize = 10;

/// Shows `visit` every frame of a match of each preset against the next, with Blue's agent as it is before that frame.
fn play_presets(cards: &Catalog, mut visit: impl FnMut(&Engine, &Battle, &Heuristic) -> bool) {
    let (decks, mut engine) = (cards.classic_presets().expect("the cards are the built-in ones"), cards.engine());
    for (seed, (blue, red)) in (0..).zip(decks.iter().zip(decks.iter().cycle().skip(1))).cycle() {
        let mut battle = engine.start(&Setup::ladder(blue.1, red.1).seed(seed)).expect("the set-up is the default");
        let [mut blue, mut red] = [0, 1].map(|side| Heuristic::new(2 * seed + side, cards.tables()));
        while battle.outcome().is_none() {
            if !visit(&engine, &battle, &blue) {
                return;
            }
            take_turn(&mut engine, &mut battle, &mut BySide::<&mut dyn Agent>([&mut blue, &mut red]), &mut ());
        }
    }
}

/// The time of this many decisions in running matches, less that of reading the clock.
fn decisions(cards: &Catalog, count: u64) -> Duration {
    let (mut total, mut overhead, mut frames) = (Duration::ZERO, Duration::ZERO, 0);
    play_presets(cards, |engine, battle, agent| {
        let (view, mut agent) = (engine.view(battle, Side::Blue), agent.clone());
        let start = Instant::now();
        let ready = Instant::now();
        black_box(agent.decide(black_box(&view)));
        total += ready.elapsed();
        overhead += ready - start;
        frames += 1;
        frames < count * TICKS_A_DECISION as u64
    });
    total.saturating_sub(overhead)
}

fn main() {
    let cards = Catalog::built_in();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("heuristic_decision", |bencher| bencher.iter_custom(|count| decisions(&cards, count)));

    let (engine, mut position) = (cards.engine(), None);
    play_presets(&cards, |engine, battle, _| {
        position = Some(*battle);
        battle.tick().0 < 1000 || engine.view(battle, Side::Blue).playable_cards().count() < 4
    });
    let battle = position.expect("a match has frames");
    let (view, mut fork, mut dice) = (engine.view(&battle, Side::Blue), battle, Dice::new(0));
    criterion.bench_function("legal_tiles_of_four_cards", |bencher| {
        bencher.iter(|| black_box(&view).hand().map(|card| card.map(|card| view.legal_tiles(card))));
    });
    criterion.bench_function("redraw", |bencher| bencher.iter(|| fork.redraw_from(black_box(&view), &mut dice)));
    criterion.final_summary();
}

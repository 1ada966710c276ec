use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use serde_json::Value;
use threecrown::CardChoice;
use threecrown::agents::{Agent, AgentKind};
use threecrown::batch::{
    Batch, BatchError, CardTallies, Contender, DeckReport, Job, Margin, PairTallies, Report, Run, SavedRun, Standings,
    Statistics, Totals, Tournament,
};
use threecrown::workers::{Progress, WorkerPool};
use threecrown::{Catalog, Command, Side, Tile, View};

use crate::matches::{BEATDOWN, HOG_CYCLE, SWARM};

fn random(catalog: &Catalog, deck: &str) -> Contender {
    Contender::built_in(catalog.deck(deck).unwrap(), AgentKind::Random)
}

fn finished<J: Job>(mut run: Run<J>, threads: usize) -> Run<J> {
    run.play(&WorkerPool::new(threads).unwrap(), |_| Ok::<_, BatchError>(())).unwrap();
    run
}

/// Cancels the work once ten pieces are done.
struct StopAtTen(AtomicU64);

impl Progress for StopAtTen {
    fn advance(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= 10
    }
}

/// Casts these cards on an enemy Princess Tower, the last first.
struct Caster(Vec<threecrown::CardId>);

impl Agent for Caster {
    fn decide(&mut self, view: &View) -> Option<Command> {
        let at = Tile::new(3, if view.side() == Side::Blue { 25 } else { 6 }).centre();
        let card = *self.0.last().filter(|&&card| view.can_play(card).is_ok())?;
        self.0.pop();
        Some(Command::Play { card, at })
    }
}

#[test]
fn every_figure_is_the_same_on_any_threads_and_after_a_stop() {
    let catalog = Catalog::built_in();
    let batch = Batch::new(&catalog, random(&catalog, HOG_CYCLE), random(&catalog, BEATDOWN));
    let whole = finished(Run::new(&batch, 30), 1);

    let (mut cut, stop) = (Run::new(&batch, 30), StopAtTen(AtomicU64::new(0)));
    cut.play(&WorkerPool::new(3).unwrap().watched_by(&stop), |_| Ok::<_, BatchError>(())).unwrap();
    assert!(!cut.is_complete());
    assert_eq!(finished(Run::new(&batch, 30).resume(&cut.save()).unwrap(), 7).totals(), whole.totals());
}

#[test]
fn the_best_median_and_worst_match_are_those_of_a_full_sort() {
    let catalog = Catalog::built_in();
    let batch = Batch::new(&catalog, random(&catalog, HOG_CYCLE), random(&catalog, SWARM));
    let mut engine = catalog.engine();
    let mut margin =
        |index| Margin::of(&batch.play(&mut engine, index, &mut ()).unwrap(), batch.plan().first_side(index));
    let mut sorted: Vec<_> = (0..15).map(&mut margin).collect();
    sorted.sort();

    let report = Report::of(&batch, finished(Run::new(&batch, 15), 2).totals());
    let found = [report.worst, report.median, report.best].map(|landmark| margin(landmark.unwrap().number));
    assert_eq!(found, [sorted[0], sorted[7], sorted[14]]);
}

#[test]
fn a_cards_figures_follow_it_into_either_seat() {
    let catalog = Catalog::built_in();
    let deck = catalog.deck("Fireball, Mirror, Elixir Collector, Knight, Archers, Giant, Bats, Cannon").unwrap();
    let fireball = deck.cards()[0];
    let batch = Batch::new(
        &catalog,
        Contender::new(deck, move |_| Caster(vec![fireball])),
        Contender::new(deck, |_| Caster(vec![])),
    );
    let Statistics { cards, tally, .. } = finished(Run::new(&batch, 10), 2).totals().clone();
    let [CardTallies::ByPlace([cast, rest @ ..]), CardTallies::ByPlace(idle)] = cards else { panic!("{cards:?}") };

    assert!(cast.plays >= 2 && cast.plays == tally.wins[0], "{cast:?}");
    assert_eq!([cast.elixir, cast.damage, cast.tower_damage], [4, 159, 159].map(|each| each * cast.plays));
    assert!(rest.iter().chain(&idle).all(|card| card.plays + card.damage == 0));
}

#[test]
fn a_mirrors_plays_and_elixir_are_its_own() {
    let catalog = Catalog::built_in();
    let deck = "Mirror, Knight, Archers, Minions, Arrows, Cannon, Goblin Gang, Guards";
    let batch = Batch::new(&catalog, random(&catalog, deck), random(&catalog, deck));
    let [cards, _] = finished(Run::new(&batch, 2), 1).totals().cards.clone();
    let CardTallies::ByPlace([mirror, others @ ..]) = cards else { panic!("{cards:?}") };

    assert!(mirror.plays > 0 && mirror.elixir == 4 * mirror.plays, "{mirror:?}");
    assert!(others.iter().all(|card| card.elixir == 3 * card.plays));
}

#[test]
fn a_tournaments_cell_is_the_batch_of_its_two_decks() {
    let catalog = Catalog::built_in();
    let entrants = [HOG_CYCLE, BEATDOWN, SWARM].map(|deck| (deck.to_owned(), random(&catalog, deck)));
    let tournament = Tournament::new(&catalog, entrants.to_vec()).unwrap().seed(4);
    let standings = Standings::of(&tournament, finished(Run::new(&tournament, 3 * 8), 2).totals());
    let batch =
        Batch::new(&catalog, random(&catalog, BEATDOWN), random(&catalog, SWARM)).seed(standings.seeds[1][2].unwrap());
    assert!([standings.seeds[0][1], standings.seeds[0][2], standings.seeds[1][2]].iter().all_unique());

    let wins = [standings.matrix[1][2], standings.matrix[2][1]].map(|record| record.unwrap().wins);
    assert_eq!(wins, batch.run(0..8, 1, || ()).unwrap().wins);
    assert!(standings.decks.iter().all(|deck| deck.record.matches == 16));
    assert!(standings.ranking().is_sorted_by_key(|&deck| standings.decks[deck].record.losses));
}

#[test]
fn a_decks_report_is_that_of_its_batch_from_its_own_side() {
    let catalog = Catalog::built_in();
    let [first, second] = [HOG_CYCLE, BEATDOWN].map(|deck| random(&catalog, deck));
    let entrants = vec![(String::new(), first.clone()), (String::new(), second.clone())];
    let (tournament, batch) = (Tournament::new(&catalog, entrants).unwrap(), Batch::new(&catalog, first, second));
    let saved = finished(Run::new(&tournament, 9), 2).save();
    let own = DeckReport::of(&tournament, Run::new(&tournament, 9).resume(&saved).unwrap().totals(), 1);
    let pair = Report::of(&batch, finished(Run::new(&batch, 9), 1).totals());

    assert!(own.cards.iter().map(|card| card.1).eq(pair.cards[8..].iter().map(|card| card.tally)));
    let (best, others_worst) = (own.best.unwrap(), pair.worst.unwrap());
    assert_eq!((best.number, best.opponent), (others_worst.number, 0));
    assert_eq!(best.margin.tower_hp_lead, -others_worst.margin.tower_hp_lead);
    assert_eq!(best.seat, (!batch.plan().first_side(best.number)).to_string());
}

#[test]
fn a_tournament_saved_without_its_decks_totals_opens() {
    let tally =
        r#"{"matches": 3, "wins": [2, 1], "draws": 0, "crowns": [2, 1], "ticks": 9, "overflows": 0, "hash": 1}"#;
    let totals: PairTallies = serde_json::from_str(&format!(r#"{{"0": {tally}, "2": {tally}}}"#)).unwrap();
    assert_eq!(totals.matches(), 6);
}

#[test]
fn the_first_versions_sample_of_a_saved_run_opens() {
    let sample = include_str!("../fixtures/saved-run.json");
    let catalog = SavedRun::catalog(sample, &CardChoice::default()).unwrap();
    let batch = Batch::new(&catalog, random(&catalog, "Hog 2.6"), random(&catalog, "Log Bait")).command_delay(0);
    let totals = sample.parse::<Value>().unwrap()["content"]["totals"].take();

    let run = Run::new(&batch, 3).resume(sample).unwrap();
    assert_eq!((run.totals(), run.is_complete()), (&serde_json::from_value::<Statistics>(totals).unwrap(), true));
    assert_eq!(run.save(), sample, "it must not pass for a run under the present rules");
}

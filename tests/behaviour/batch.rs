use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use threecrown::agents::{Agent, Random};
use threecrown::batch::{Batch, Contender, Tally};
use threecrown::{Catalog, Command, Outcome, Side, View};

use crate::matches::{BEATDOWN, HOG_CYCLE};

struct Idle;

impl Agent for Idle {
    fn decide(&mut self, _: &View) -> Option<Command> {
        None
    }
}

fn random_batch(catalog: &Catalog) -> Batch<'_> {
    let contender = |deck| Contender::new(catalog.deck(deck).unwrap(), Random::new);
    Batch::new(catalog, contender(HOG_CYCLE), contender(BEATDOWN))
}

#[test]
fn one_two_and_seven_threads_give_one_tally() {
    let catalog = Catalog::built_in();
    let [one, two, seven] = [1, 2, 7].map(|threads| random_batch(&catalog).run(0..40, threads, || ()).unwrap());

    assert_eq!((one.matches, one.wins[0] + one.wins[1] + one.draws), (40, 40));
    assert_eq!([two, seven], [one, one]);
}

#[test]
fn the_tallies_of_split_ranges_add_up_to_the_whole() {
    let catalog = Catalog::built_in();
    let run = |matches| random_batch(&catalog).run(matches, 2, || ()).unwrap();

    assert_eq!([7..20, 0..3, 3..3, 3..7].map(run).into_iter().sum::<Tally>(), run(0..20));
}

#[test]
fn one_match_of_a_batch_can_be_replayed_alone() {
    let catalog = Catalog::built_in();
    let batch = random_batch(&catalog).seed(5);
    let alone = batch.play(&mut catalog.engine(), 13, &mut ()).unwrap();

    assert_eq!(Tally::of(13, threecrown::Side::Red, &alone), batch.run(13..14, 1, || ()).unwrap());
}

#[test]
fn every_seed_and_every_match_number_gives_another_match() {
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    let towers_at_the_end = |(seed, index)| {
        let battle = random_batch(&catalog).seed(seed).play(&mut engine, index, &mut ()).unwrap();
        battle.units().filter(|unit| unit.is_tower()).map(|tower| tower.hp().0).collect::<Vec<_>>()
    };
    assert!((0..4).cartesian_product(0..4).map(towers_at_the_end).all_unique());
}

#[test]
fn wins_follow_the_contender_when_seats_are_swapped() {
    let catalog = Catalog::built_in();
    let deck = catalog.deck(BEATDOWN).unwrap();
    let batch = Batch::new(&catalog, Contender::new(deck, Random::new), Contender::new(deck, |_| Idle));
    let outcome = |index| batch.play(&mut catalog.engine(), index, &mut ()).unwrap().outcome();

    assert_eq!([0, 1].map(outcome), Side::BOTH.map(|side| Some(Outcome::Won(side))));
    assert_eq!(batch.run(0..6, 2, || ()).unwrap().wins, [6, 0]);
}

#[test]
fn progress_is_reported_once_for_each_match() {
    let (catalog, reports) = (Catalog::built_in(), AtomicU64::new(0));
    random_batch(&catalog).run(0..9, 2, || _ = reports.fetch_add(1, Ordering::Relaxed)).unwrap();
    assert_eq!(reports.into_inner(), 9);
}

#[test]
fn the_interval_of_fifty_wins_in_a_hundred_is_wilsons() {
    let [low, high] = Tally { matches: 100, ..Tally::default() }.interval(50);
    assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4, "{low} to {high}");
}

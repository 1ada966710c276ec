//! A panic in one match of a batch.

use threecrown::agents::{Agent, Random};
use threecrown::batch::{Batch, BatchError, Comparison, Contender, Faults, Job, Run, Tally, Totals, Tournament};
use threecrown::formats::{Playback, Scenario};
use threecrown::workers::WorkerPool;
use threecrown::{Catalog, Command, Side, View};

use crate::matches::HOG_CYCLE;

const LAST_TICK: u32 = 400;

/// Plays at random, and panics in Red's seat, which it has in every other match.
struct Brittle(Random);

impl Agent for Brittle {
    fn decide(&mut self, view: &View) -> Option<Command> {
        assert!(view.side() == Side::Blue || view.tick().0 < LAST_TICK as i16, "it snapped");
        self.0.decide(view)
    }
}

/// A brittle contender, and a sound one that plays alike.
fn contenders(catalog: &Catalog) -> [Contender; 2] {
    let deck = catalog.deck(HOG_CYCLE).unwrap();
    [Contender::new(deck, |seed| Brittle(Random::new(seed))), Contender::new(deck, Random::new)]
}

fn numbers(faults: &Faults) -> Vec<u64> {
    faults.first.iter().map(|fault| fault.number).collect()
}

#[test]
fn a_panic_costs_only_its_own_match_and_comes_with_a_replay_up_to_it() {
    let catalog = Catalog::built_in();
    let ([brittle, sound], mut engine) = (contenders(&catalog), catalog.engine());
    let unbroken = Batch::new(&catalog, sound.clone(), sound.clone());
    let Err(BatchError::Faults { faults, tally }) = Batch::new(&catalog, brittle, sound).run(0..6, 2, || ()) else {
        panic!("no fault was reported");
    };

    assert_eq!(
        tally,
        [0, 2, 4].map(|index| unbroken.run(index..index + 1, 1, || ()).unwrap()).into_iter().sum::<Tally>()
    );
    assert_eq!((numbers(&faults), &*faults.first[0].message), (vec![1, 3, 5], "it snapped"));

    let whole = unbroken.replay(&mut engine, 1).unwrap().to_json(&catalog);
    let [whole, cut] = [whole, faults.first[0].replay.as_ref().unwrap().to_string()].map(|text| {
        let mut playback = Playback::start(&mut engine, Scenario::parse(&text, &catalog).unwrap()).unwrap();
        playback.run_to(&mut engine, LAST_TICK, &mut ());
        *playback.battle()
    });
    assert!(cut == whole && cut.units().count() > 6);
}

fn assert_half_are_faults_that_outlast_saving<J: Job>(job: &J) {
    let mut run = Run::new(job, 24);
    run.play(&WorkerPool::new(3).unwrap(), |_| Ok::<_, BatchError>(())).unwrap();
    let resumed = Run::new(job, 24).resume(&run.save()).unwrap();

    assert!(resumed.is_complete() && resumed.faults() == run.faults());
    assert_eq!((run.totals().matches(), run.faults().count), (12, 12));
    assert_eq!(numbers(run.faults()), [1, 3, 5, 7, 9, 11, 13, 15, 17, 19]);
    assert!(run.faults().first.iter().all(|fault| fault.replay.is_some()));
}

#[test]
fn every_kind_of_run_goes_on_past_faults_and_keeps_the_first_ten() {
    let catalog = Catalog::built_in();
    let [brittle, sound] = contenders(&catalog);
    let named = |contender: &Contender| (String::new(), contender.clone());

    assert_half_are_faults_that_outlast_saving(&Batch::new(&catalog, brittle.clone(), sound.clone()));
    assert_half_are_faults_that_outlast_saving(
        &Tournament::new(&catalog, vec![named(&brittle), named(&sound)]).unwrap(),
    );
    assert_half_are_faults_that_outlast_saving(
        &Comparison::new(&catalog, [sound.clone(), brittle], vec![named(&sound)]).unwrap(),
    );
}

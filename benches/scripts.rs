//! What scripts cost: the ticks a second of batches between the shipped ones, against those of the same matches
//! replayed. `cargo bench --bench scripts` prints both for each pair, and then the time to compile.

use std::error::Error;
use std::time::{Duration, Instant};

use threecrown::agents::AgentKind;
use threecrown::batch::{Batch, BatchError, Contender, Job, Run, Statistics};
use threecrown::formats::{Playback, Scenario, ScenarioError, Verdict};
use threecrown::script::{Script, Shipped};
use threecrown::workers::WorkerPool;
use threecrown::{Catalog, Engine};

const ROUNDS_A_PAIR: u64 = 40;
/// A round plays this many, and then replays them. The processor would still remember a match that it had just run.
const MATCHES_A_ROUND: u64 = 5;

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

fn play_back(engine: &mut Engine, replay: Scenario) -> Result<Option<Verdict>, ScenarioError> {
    let mut playback = Playback::start(engine, replay)?;
    playback.finish(engine, &mut ());
    Ok(playback.verdict())
}

fn print(label: &str, ticks: u64, times: [Duration; 2]) {
    let [played, replayed] = times.map(|time| ticks as f64 / time.as_secs_f64());
    println!("{label:24} {played:>12.0} {replayed:>12.0} {:>6.1}%", 100.0 * played / replayed);
}

fn main() -> Result<(), Box<dyn Error>> {
    let (cards, mut compiling) = (Catalog::built_in(), Duration::ZERO);
    let compile = |Shipped { name, text }| timed(&mut compiling, || Script::compile(name, text, &cards));
    let scripts: Vec<_> = Shipped::ALL.map(compile).into_iter().collect::<Result<_, _>>()?;
    let contender = |script: &Script| Contender::built_in(script.deck().deck, AgentKind::Script(script.clone()));

    // Each engine meets each match once, so both timed ones remember the same routes.
    let [mut recorder, mut replayer] = [(); 2].map(|()| cards.engine());
    let (mut all_ticks, mut all_times) = (0, [Duration::ZERO; 2]);
    println!("{:24} {:>12} {:>12} {:>7}", "ticks a second", "in a batch", "replayed", "ratio");
    for (first, second) in scripts.iter().zip(scripts.iter().cycle().skip(1)) {
        let batch = Batch::new(&cards, contender(first), contender(second));
        let (mut totals, mut times) = (Statistics::default(), [Duration::ZERO; 2]);
        for round in 0..ROUNDS_A_PAIR {
            let matches = round * MATCHES_A_ROUND..(round + 1) * MATCHES_A_ROUND;
            let replay = |index| batch.replay(&mut recorder, index);
            let replays: Vec<_> = matches.clone().map(replay).collect::<Result<_, _>>()?;
            let mut run = Run::over(&batch, matches);
            timed(&mut times[0], || run.play(&WorkerPool::this_thread(), |_| Ok::<_, BatchError>(())))?;
            totals += run.totals().clone();
            for replay in replays {
                let verdict = timed(&mut times[1], || play_back(&mut replayer, replay))?;
                assert_eq!(verdict, Some(Verdict::Verified));
            }
        }
        print(&format!("{} v {}", first.name(), second.name()), totals.tally.ticks, times);
        all_ticks += totals.tally.ticks;
        all_times = [all_times[0] + times[0], all_times[1] + times[1]];
    }
    print("all", all_ticks, all_times);
    println!("A script compiles in {:.1?}.", compiling / scripts.len() as u32);
    Ok(())
}

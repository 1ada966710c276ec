//! The instructions that ticks, forks and new matches take, which do not depend on the machine's load.
//! `check_instructions.py` runs this and compares the counts with the stored ones.
//!
//! Each function returns its argument, so that freeing an engine is not counted.

#![allow(missing_docs, reason = "the macros declare public modules")]

mod boards;

use boards::{Matches, Position, Workload};
use iai_callgrind::{Callgrind, LibraryBenchmarkConfig, library_benchmark, library_benchmark_group, main};

/// Matches played before any is counted. They are few, since valgrind is slow.
const WARM_UP: u32 = 30;

#[library_benchmark(setup = Position::of)]
#[bench::quiet(Workload::Quiet)]
#[bench::ordinary(Workload::Ordinary)]
#[bench::swarm(Workload::Swarm)]
fn hundred_ticks(mut position: Box<Position>) -> Box<Position> {
    position.play_ticks();
    position
}

#[library_benchmark(setup = Position::of)]
#[bench::quiet(Workload::Quiet)]
#[bench::ordinary(Workload::Ordinary)]
#[bench::swarm(Workload::Swarm)]
fn hundred_forks(mut position: Box<Position>) -> Box<Position> {
    for _ in 0..100 {
        position.fork();
    }
    position
}

#[library_benchmark(setup = Matches::after)]
#[bench::quiet(Workload::Quiet, WARM_UP)]
#[bench::ordinary(Workload::Ordinary, WARM_UP)]
#[bench::swarm(Workload::Swarm, WARM_UP)]
fn ten_new_matches(mut matches: Matches) -> Matches {
    matches.play(10);
    matches
}

library_benchmark_group!(name = kernel; benchmarks = hundred_ticks, hundred_forks, ten_new_matches);

main!(
    config = LibraryBenchmarkConfig::default().tool(Callgrind::with_args(["--cache-sim=no"]));
    library_benchmark_groups = kernel
);

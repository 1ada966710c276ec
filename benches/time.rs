//! The time that a tick, a fork and a new match take: `cargo bench --bench time`.

mod boards;

use boards::{Matches, Position, TICKS, Workload};
use criterion::{Criterion, Throughput};

const WORKLOADS: [(&str, Workload); 3] =
    [("quiet", Workload::Quiet), ("ordinary", Workload::Ordinary), ("swarm", Workload::Swarm)];

/// Matches played before any is timed. The memo goes on warming after them, but slowly.
const WARM_UP: u32 = 1000;

fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("hundred_ticks");
    group.throughput(Throughput::Elements(TICKS.into()));
    for (name, workload) in WORKLOADS {
        let mut position = Position::of(workload);
        group.bench_function(name, |bencher| bencher.iter(|| position.play_ticks()));
    }
}

fn forks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("fork");
    for (name, workload) in WORKLOADS {
        let mut position = Position::of(workload);
        group.bench_function(name, |bencher| bencher.iter(|| position.fork()));
    }
}

fn new_matches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("new_match");
    group.throughput(Throughput::Elements(1)).sample_size(20);
    for (name, workload) in WORKLOADS {
        // Lazy, so that a benchmark that is filtered out is not warmed up.
        let mut matches = None;
        group.bench_function(name, |bencher| {
            let matches = matches.get_or_insert_with(|| Matches::after(workload, WARM_UP));
            bencher.iter(|| matches.play(1));
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    ticks(&mut criterion);
    forks(&mut criterion);
    new_matches(&mut criterion);
    criterion.final_summary();
}

"""Spreads a job's matches over a Ray cluster. It needs the extra `ray`."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Any

import ray
from ray.exceptions import RayTaskError

from threecrown._native import Job
from threecrown.batches import Request

#: Each task begins with a cold engine, so tasks are as long as they can be while the cluster stays evenly loaded.
TASKS_A_CORE = 4
MOST_MATCHES_A_TASK = 4000
#: How often a task is begun again after its worker has died.
RETRIES = 8
#: How long the other tasks run on after one has failed.
SECONDS_TO_FAIL = 3
#: How often a task is told to stop, a second apart.
CANCELLATIONS = 3


def spread(request: Request, job: Job, progress: Callable[[int], object]) -> None:
    """Plays all of a job, a stretch of matches to a task, and adds up their totals in it."""
    if not ray.is_initialized():
        raise RuntimeError("ray: call ray.init first, to join or start a cluster")
    threads = request.threads or 1
    nodes = ray.nodes()  # type: ignore[no-untyped-call]
    largest = max(node["Resources"].get("CPU", 0) for node in nodes if node["Alive"])
    # A cluster with no cores yet is one that scales itself.
    if 0 < largest < threads:
        raise ValueError(f"threads: each task would wait for {threads} cores, and the largest node has {largest:g}")
    workers = max(1, int(ray.cluster_resources().get("CPU", 1)) // threads)
    size = min(-(-job.planned // (workers * TASKS_A_CORE)), MOST_MATCHES_A_TASK)
    stretches = (range(first, min(first + size, job.planned)) for first in range(0, job.planned, size))

    task = ray.remote(num_cpus=threads, max_retries=RETRIES)(_play)
    shared, fingerprint = ray.put(replace(request, threads=threads)), job.fingerprint()
    running: dict[Any, range] = {}
    try:
        while True:
            # More are asked for than can run, so that a cluster that scales itself grows.
            for stretch in islice(stretches, workers * TASKS_A_CORE - len(running)):
                running[task.remote(shared, fingerprint, stretch)] = stretch
            if not running:
                return
            (done,), _ = ray.wait(list(running))
            job.add(ray.get(done))
            progress(len(running.pop(done)) * job.legs)
    except RayTaskError:
        # Ray can abort this process if a task ends just as it is cancelled. That is likely after an error which the
        # other tasks are meeting too, so they get the time to fail by themselves.
        _unfinished(list(running), SECONDS_TO_FAIL)
        raise
    finally:
        _cancel(list(running))


def _cancel(tasks: list[Any]) -> None:
    # A task that is just starting can miss its cancellation. So those that wait go first, before a worker is freed.
    for attempt in range(CANCELLATIONS):
        tasks = _unfinished(tasks, 1 if attempt else 0)
        for task in reversed(tasks):
            ray.cancel(task)


def _unfinished(tasks: list[Any], seconds: float) -> list[Any]:
    """Those that have not ended after at most so long."""
    return ray.wait(tasks, num_returns=len(tasks), timeout=seconds)[1] if tasks else []


def _play(request: Request, fingerprint: str, stretch: range) -> str:
    job = Job(request)
    if job.fingerprint() != fingerprint:
        raise RuntimeError("this worker has another release of threecrown than the caller")
    job.play(stretch.start, stretch.stop, lambda _: None)
    return job.totals()

"""These run on a real Ray cluster of this machine alone.

Left to itself, Ray finds its address by aiming a socket at a public one, and asks the cloud providers' metadata
services where it is running, even with usage reporting off. The fixture prevents both.
"""

import contextlib
import os
import time

import pytest

from helpers import DEARER_KNIGHT, GIANT, HOG, ROOT, eager, without_time
from threecrown import compare, simulate, tournament


@pytest.fixture(scope="module")
def ray(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    # With this file, it takes the provider from there.
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # Loopback only, on Linux too.
        patch.setenv("PYTHONPATH", str(ROOT / "python/tests"))
        import ray

        with pytest.raises(RuntimeError, match="ray.init"):
            simulate(HOG, GIANT, 1, ray=True)
        ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20, log_to_driver=False)
        assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
        yield ray
        ray.shutdown()


def test_a_simulation_has_the_result_of_a_local_run(ray):
    keys = {"red_agent": "golem", "seed": 5, "cards": DEARER_KNIGHT, "game": "15.535"}
    assert without_time(simulate(HOG, None, 21, ray=True, **keys)) == without_time(simulate(HOG, None, 21, **keys))


def test_a_tournament_has_the_result_of_a_local_run(ray):
    decks = ["Hog 2.6", "Log Bait", GIANT]
    assert without_time(tournament(decks, 5, ray=True)) == without_time(tournament(decks, 5))


def test_the_result_is_the_same_when_a_worker_dies_in_the_middle_of_its_matches(ray, tmp_path):
    caller, grave = os.getpid(), tmp_path / "died"

    def fragile(seen):
        if os.getpid() != caller and seen["scalars"][0, 0] > 0.1 and not grave.exists():
            grave.touch()
            os._exit(1)
        return eager(seen)

    spread = simulate(HOG, GIANT, 16, blue_agent=fragile, ray=True)
    assert grave.exists()
    assert without_time(spread) == without_time(simulate(HOG, GIANT, 16, blue_agent=fragile))


def test_a_policys_exception_reaches_the_caller(ray):
    with pytest.raises(ZeroDivisionError):
        simulate(HOG, GIANT, 2, blue_agent=lambda seen: 1 / 0, ray=True)


@pytest.mark.parametrize("fault", ["in a task", "in the caller"])
def test_no_task_runs_on_after_an_error(ray, tmp_path, monkeypatch, fault):
    def dawdling(seen):
        # The first worker here is quick, until the fault, and any other play takes minutes.
        with contextlib.suppress(FileExistsError):
            (tmp_path / "first").symlink_to(str(os.getpid()))
        if os.readlink(tmp_path / "first") != str(os.getpid()) or (tmp_path / "failed").exists():
            (tmp_path / "pulse").touch()
            time.sleep(0.1)
        elif fault == "in a task":
            fail()
        return eager(seen)

    def fail(*_):
        (tmp_path / "failed").touch()
        raise ZeroDivisionError

    monkeypatch.setattr("threecrown.progress.tqdm.update", fail)
    with pytest.raises(ZeroDivisionError):
        simulate(HOG, GIANT, 16, blue_agent=dawdling, ray=True)
    for _ in range(20):
        (tmp_path / "pulse").unlink(missing_ok=True)
        time.sleep(1)
        if not (tmp_path / "pulse").exists():
            return
    pytest.fail("a task is still playing")


def test_a_comparison_has_the_result_of_a_local_run(ray):
    keys = {"deck": "random", "against": "mirror", "command_delay": 3}
    spread, local = (compare("heuristic", "random", 5, ray=on_ray, **keys) for on_ray in (True, False))
    assert without_time(spread) == without_time(local)


def test_more_threads_than_any_node_has_are_refused(ray):
    with pytest.raises(ValueError, match="threads: .* 3 cores"):
        simulate(HOG, GIANT, 2, ray=True, threads=3)

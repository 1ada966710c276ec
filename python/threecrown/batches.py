"""Many matches, and advice, as plain data. Each function shows its progress and stops on Ctrl-C."""

import time
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tqdm.auto import tqdm

from threecrown import _native
from threecrown._native import Battle, Cards, Job, Script
from threecrown.aliases import CardData, Deck, Path, Player

#: Work that is over sooner shows no bar.
QUIET_SECONDS = 0.5
RECORDED = {"both": [0, 1], "blue": [0], "red": [1]}


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keywords that `simulate`, `tournament` and `collect` share."""

    seed: int = 0
    #: The level of every card and tower. With None it is the deck's, or else 11.
    level: int | None = None
    mode: str = "standard"
    cards: CardData = None
    #: With None there is one for each core. No result depends on it.
    threads: int | None = None
    #: With None, a bar shows in a terminal or a notebook.
    progress: bool | None = None
    #: The rest say what policies see, how often, and for how many matches at once.
    ticks_per_step: int = 10
    entities: int | None = None
    planes: bool = False
    batch_size: int = 256


@dataclass(frozen=True, kw_only=True)
class Request(Options):
    """A job, in a form that another machine can take."""

    entrants: list[tuple[str, list[str], Player]]
    matches: int
    is_tournament: bool
    remarks: list[str]


def simulate(
    blue: Deck | None,
    red: Deck | None,
    matches: int = 1000,
    *,
    blue_agent: Player = "heuristic",
    red_agent: Player = "heuristic",
    ray: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Plays matches between two decks, which swap seats after each, and returns what `simulate --json` prints.

    A deck of None is that of its agent, a script. The other keywords are the fields of `Options`. With `ray`, the
    matches are spread over the cluster that `ray.init` has joined.

    After Ctrl-C, the `KeyboardInterrupt` has the result so far as its `result`.
    """
    agents = {"blue": blue_agent, "red": red_agent}
    return _play(_request({"blue": blue, "red": red}, agents, matches, Options(**options)), ray)


def tournament(
    decks: Path | Sequence[Deck] | dict[str, Deck | None] | None = None,
    matches: int = 100,
    *,
    agent: Player | Mapping[str, Player] = "heuristic",
    ray: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Plays so many matches for every pair of some decks, by default the presets, and rates them.

    `agent` plays them all, unless it is a dict from each deck's name to its player. The result is what
    `tournament --json` prints, and under `pairs` a record of each deck against each other. See `simulate` for the rest.
    """
    return _play(_request(decks, agent, matches, Options(**options), is_tournament=True), ray)


def collect(
    blue: Deck | None,
    red: Deck | None,
    matches: int,
    *,
    blue_agent: Player = "heuristic",
    red_agent: Player = "heuristic",
    record: str = "both",
    first_match: int = 0,
    tower_damage_reward: float = 0.0,
    crown_reward: float = 0.0,
    **options: Any,
) -> dict[str, Any]:
    """Plays the matches that `simulate` would, and returns what the players saw, did and earned, as arrays.

    `record` is "blue", "red" or "both". The matches are numbered from `first_match`.
    """
    if record not in RECORDED:
        raise ValueError(f"record: {record!r} is not one of {list(RECORDED)}")
    agents = {"blue": blue_agent, "red": red_agent}
    request = _request({"blue": blue, "red": red}, agents, matches, Options(**options))
    job = Job(request)
    with _bar(request.progress, job.planned, " matches") as bar:
        return job.collect(first_match, RECORDED[record], tower_damage_reward, crown_reward, bar.update)


def advise(
    battle: Battle | Path | dict[str, Any],
    side: str,
    *,
    seed: int = 0,
    threads: int | None = None,
    progress: bool | None = None,
) -> dict[str, Any]:
    """Ranks a side's plays in a battle, or at a scenario's last frame, and returns what `advise --json` prints."""
    position = battle if isinstance(battle, Battle) else Battle.load(battle)
    with _bar(progress, None, " rollouts") as bar:
        return _native.advise(position, side, seed, threads, bar.update)


def _bar(progress: bool | None, total: int | None, unit: str) -> "tqdm[Any]":
    disable = None if progress is None else not progress
    return tqdm(total=total, unit=unit, disable=disable, delay=0 if progress else QUIET_SECONDS, leave=False)


def _request(decks: Any, agents: Any, matches: int, options: Options, is_tournament: bool = False) -> Request:
    cards = Cards._given(options.cards)
    read_agent = partial(_native.portable, cards=cards)
    if isinstance(agents, Mapping):
        players = {name: read_agent(f"the agent of {name}", agent) for name, agent in agents.items()}
        if isinstance(decks, dict):
            decks = {name: _own_deck(name, players.get(name)) if deck is None else deck for name, deck in decks.items()}
    read = _native.read_decks(decks, options.level is not None, cards)
    names = [name for name, _, _ in read]
    if not isinstance(agents, Mapping):
        players = dict.fromkeys(names, read_agent("agent", agents))
    elif set(players) != set(names):
        raise ValueError(f"agent: give one for each of {names}, not for {list(players)}")
    return Request(
        **{**vars(options), "cards": cards},
        entrants=[(name, deck, players[name]) for name, deck, _ in read],
        matches=matches,
        is_tournament=is_tournament,
        remarks=[f"{name}: {remark}" for name, _, remarks in read for remark in remarks],
    )


def _own_deck(name: str, player: Player | None) -> list[str]:
    if not isinstance(player, Script):
        raise ValueError(f"{name}: give a deck; only a script has one of its own")
    return player.deck


def _play(request: Request, on_ray: bool) -> dict[str, Any]:
    job, started = Job(request), time.perf_counter()
    if not any(callable(player) for _, _, player in request.entrants):
        for name in ("ticks_per_step", "entities", "planes", "batch_size"):
            if getattr(request, name) != getattr(Options, name):
                raise ValueError(f"{name}: it is for policies, and none is playing")
    try:
        with _bar(request.progress, job.planned, " matches") as bar:
            if on_ray:
                from threecrown.cluster import spread

                spread(request, job, bar.update)
            else:
                job.play(0, job.planned, bar.update)
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["result"] = _result(request, job, started)
        raise
    return _result(request, job, started)


def _result(request: Request, job: Job, started: float) -> dict[str, Any]:
    result = job.result()
    result["planned_matches"] = job.planned
    faults = result["faults"]["count"] if "faults" in result else 0
    result["complete"] = result["matches"] + faults == job.planned
    result["seconds"] = time.perf_counter() - started
    result["remarks"] = request.remarks
    if request.is_tournament:
        names = [deck["name"] for deck in result["decks"]]
        result["pairs"] = [
            {"deck": name, "opponent": opponent, **record}
            for name, row in zip(names, result["matrix"], strict=True)
            for opponent, record in zip(names, row, strict=True)
            if record
        ]
    if faults:
        warnings.warn(f"{faults} matches ended in a panic, and are left out: see `faults` in the result", stacklevel=4)
    if result["overflows"]:
        warnings.warn(f"the board was full, so {result['overflows']} things were not created", stacklevel=4)
    return result

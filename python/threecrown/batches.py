"""Many matches, as plain data. Each function shows its progress and stops on Ctrl-C."""

import os
import pathlib
import time
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias

from threecrown import _native
from threecrown._native import Cards, Job, Script
from threecrown.aliases import Deck, Decks, Names, Path, Player, listed
from threecrown.progress import bar, warn_of_overflows
from threecrown.settings import BatchSettings, PolicySettings

RECORDED = {"both": (True, True), "blue": (True, False), "red": (False, True)}

#: A file of decks, a battle log, a list, or a dict by name in which None is the deck of that name's script.
Field: TypeAlias = Path | Sequence[Decks] | Mapping[str, Decks | None]


@dataclass(frozen=True, kw_only=True)
class Request(BatchSettings):
    """A job, in a form that another machine can take."""

    #: "simulate", "tournament", "compare" or "improve". The first two entrants of a comparison meet each of the others,
    #: as does the first of an improvement.
    kind: str
    entrants: list[tuple[str, Decks, Player]]
    matches: int
    remarks: list[str]

    def entering(self, argument: str, decks: Any, agents: Any) -> "Request":
        """The same, with more entrants. `agents` is one player for all of them, or a dict with one for each name."""
        cards = Cards._given(self.cards)
        if isinstance(agents, Mapping):
            players = {name: _native.portable(f"the agent of {name}", agent, cards) for name, agent in agents.items()}
            if isinstance(decks, Mapping):
                decks = {
                    name: _own_deck(name, players.get(name)) if one is None else one for name, one in decks.items()
                }
        read = _native.read_entrants(argument, decks, self.level is not None, cards)
        names = [name for name, _, _ in read]
        if not isinstance(agents, Mapping):
            players = dict.fromkeys(names, _native.portable("agent", agents, cards))
        elif set(players) != set(names):
            raise ValueError(f"agent: give one for each of {names}, not for {list(players)}")
        return replace(
            self,
            entrants=self.entrants + [(name, source, players[name]) for name, source, _ in read],
            remarks=self.remarks + [f"{name}: {remark}" for name, _, remarks in read for remark in remarks],
        )


def simulate(
    blue: Decks | None,
    red: Decks | None,
    matches: int = 1000,
    *,
    blue_agent: Player = "learned",
    red_agent: Player = "learned",
    ray: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Plays matches between two decks, which swap seats after each, and returns what `simulate --json` prints.

    A deck of None is that of its agent, a script. The other keywords are the fields of `BatchSettings`. With `ray`,
    the matches are spread over the cluster that `ray.init` has joined.

    After Ctrl-C, the `KeyboardInterrupt` has the result so far as its `result`.
    """
    agents = {"blue": blue_agent, "red": red_agent}
    return _play(_request("simulate", matches, settings).entering("decks", {"blue": blue, "red": red}, agents), ray)


def tournament(
    decks: Field | None = None,
    matches: int = 100,
    *,
    agent: Player | Mapping[str, Player] = "learned",
    ray: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Plays so many matches for every pair of some decks, by default the presets, and rates them.

    `agent` plays them all, unless it is a dict from each deck's name to its player. The result is what
    `tournament --json` prints, and under `pairs` a record of each deck against each other. See `simulate` for the rest.
    """
    return _play(_request("tournament", matches, settings).entering("decks", decks, agent), ray)


def compare(
    a: Player | Decks,
    b: Player | Decks,
    matches: int = 1200,
    *,
    deck: Decks | None = None,
    against: Field | None = None,
    agent: Player | Mapping[str, Player] = "learned",
    ray: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Plays two decks or players on the same seeds against the same opponents, as `compare --json` prints it.

    A deck is played by `agent`. Two players both play `deck`. Without one a script plays its own, and any other player
    the other's. The opponents are the decks of `against`, by default the presets, played by `agent` as in `tournament`.
    See `simulate` for the rest.
    """
    request = _request("compare", matches, settings)
    cards = Cards._given(request.cards)
    pair: dict[str, Any] = {}
    own: dict[str, Any] = {}
    for name, given in {"A": a, "B": b}.items():
        if _is_player(given, cards):
            pair[name] = _native.portable(name.lower(), given, cards)
            own |= {name: pair[name].deck} if isinstance(pair[name], Script) else {}
        elif deck is not None:
            raise ValueError(f"deck: {name.lower()} is a deck already")
        else:
            pair[name], own[name] = "learned" if isinstance(agent, Mapping) else agent, given
    if deck is None and not own:
        raise ValueError("deck: give one; only a script has one of its own")
    decks = {name: own.get(name, next(iter(own.values()))) if deck is None else deck for name in pair}
    if against is None and not isinstance(agent, Mapping):
        agent = _native.portable("agent", agent, cards)
        against = {agent.name: agent.deck} if isinstance(agent, Script) else None
    return _play(request.entering("deck", decks, pair).entering("against", against, agent), ray)


def improve(
    deck: Deck | None = None,
    matches: int = 44_000,
    *,
    against: Field | None = None,
    keep: Names = (),
    avoid: Names = (),
    profile: Path | dict[str, Any] | None = None,
    upgrades: bool = False,
    rounds: int = 1,
    agent: Player = "learned",
    **settings: Any,
) -> dict[str, Any]:
    """Finds the best swaps and forms for a deck, or its best `upgrades`, and returns what `improve --json` prints.

    `matches` is for each round. `profile` is a player's, from the game's API: only its cards and levels are used, and
    its deck if none is given. The opponents are the decks of `against`, by default the presets. The other keywords are
    the fields of `BatchSettings`.
    """
    if deck is None and profile is None:
        raise ValueError("deck: give one, or a profile")
    given = pathlib.Path(profile) if isinstance(profile, str) else profile
    request = _request("improve", matches, settings)
    player = _native.portable("agent", agent, Cards._given(request.cards))
    request = request.entering("deck", {"deck": given if deck is None else deck}, player)
    request = request.entering("against", against, "learned" if isinstance(player, Script) else player)
    _refuse_without_policy(request, [*(field.name for field in fields(PolicySettings)), "batch_size"])
    with bar(request.progress, matches * rounds, " matches") as shown:
        result = _native.improve(request, listed(keep), listed(avoid), (deck, profile), rounds, upgrades, shown.update)
    result["remarks"] += request.remarks
    warn_of_overflows(result["overflows"], stacklevel=3)
    return result


def collect(
    blue: Decks | None,
    red: Decks | None,
    matches: int,
    *,
    blue_agent: Player = "heuristic",
    red_agent: Player = "heuristic",
    record: str = "both",
    first_match: int = 0,
    tower_damage_reward: float = 0.0,
    crown_reward: float = 0.0,
    **settings: Any,
) -> dict[str, Any]:
    """Plays the matches that `simulate` would with these agents, and returns what they saw, did and earned.

    `record` is "blue", "red" or "both". The matches are numbered from `first_match`.
    """
    if record not in RECORDED:
        raise ValueError(f"record: {record!r} is not one of {list(RECORDED)}")
    agents = {"blue": blue_agent, "red": red_agent}
    request = _request("simulate", matches, settings).entering("decks", {"blue": blue, "red": red}, agents)
    job = Job(request)
    # The other policy settings shape the rows, whoever plays.
    _refuse_without_policy(request, ["batch_size"])
    with bar(request.progress, job.planned, " matches") as shown:
        rows, overflows = job.collect(first_match, RECORDED[record], tower_damage_reward, crown_reward, shown.update)
    warn_of_overflows(overflows, stacklevel=3)
    return rows


def _is_player(given: Any, cards: Cards) -> bool:
    if isinstance(given, str | os.PathLike):
        return _native.names_an_agent(os.fspath(given), cards)
    return not isinstance(given, Sequence | Mapping)


def _request(kind: str, matches: int, settings: dict[str, Any]) -> Request:
    given = BatchSettings(**settings)
    # The text of overlays travels with the request.
    given = replace(given, cards=Cards._given(given.cards, given.game))
    return Request(**vars(given), kind=kind, entrants=[], matches=matches, remarks=[])


def _own_deck(name: str, player: Player | None) -> list[str]:
    if not isinstance(player, Script):
        raise ValueError(f"{name}: give a deck; only a script has one of its own")
    return player.deck


def _refuse_without_policy(request: Request, names: Sequence[str]) -> None:
    if not any(callable(player) for _, _, player in request.entrants):
        for name in names:
            if getattr(request, name) != getattr(BatchSettings, name):
                raise ValueError(f"{name}: it is for policies, and none is playing")


def _play(request: Request, on_ray: bool) -> dict[str, Any]:
    job, started = Job(request), time.perf_counter()
    _refuse_without_policy(request, [*(field.name for field in fields(PolicySettings)), "batch_size"])
    try:
        with bar(request.progress, job.planned * job.legs, " matches") as shown:
            if on_ray:
                from threecrown.cluster import spread

                spread(request, job, shown.update)
            else:
                job.play(0, job.planned, shown.update)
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
    if request.kind == "tournament":
        names = [deck["name"] for deck in result["decks"]]
        result["pairs"] = [
            {"deck": name, "opponent": opponent, **record, "seed": seed}
            for name, row, seeds in zip(names, result["matrix"], result["seeds"], strict=True)
            for opponent, record, seed in zip(names, row, seeds, strict=True)
            if record
        ]
    if faults:
        warnings.warn(f"{faults} matches ended in a panic, and are left out: see `faults` in the result", stacklevel=4)
    warn_of_overflows(result["overflows"], stacklevel=5)
    return result

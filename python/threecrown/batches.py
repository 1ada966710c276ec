"""Many matches, and advice, as plain data. Each function shows its progress and stops on Ctrl-C."""

import time
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias

from tqdm.auto import tqdm

from threecrown import _native
from threecrown._native import Battle, Cards, Job, Script
from threecrown.aliases import CardData, Decks, Path, Player
from threecrown.settings import BatchSettings, PolicySettings

#: Work that is over sooner shows no bar.
QUIET_SECONDS = 0.5
RECORDED = {"both": (True, True), "blue": (True, False), "red": (False, True)}

#: A file of decks, a battle log, a list, or a dict by name in which None is the deck of that name's script.
Field: TypeAlias = Path | Sequence[Decks] | Mapping[str, Decks | None]


@dataclass(frozen=True, kw_only=True)
class Request(BatchSettings):
    """A job, in a form that another machine can take."""

    #: "simulate", "tournament" or "compare". In a comparison the first two entrants meet each of the others.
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
    blue_agent: Player = "heuristic",
    red_agent: Player = "heuristic",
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
    agent: Player | Mapping[str, Player] = "heuristic",
    ray: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Plays so many matches for every pair of some decks, by default the presets, and rates them.

    `agent` plays them all, unless it is a dict from each deck's name to its player. The result is what
    `tournament --json` prints, and under `pairs` a record of each deck against each other. See `simulate` for the rest.
    """
    return _play(_request("tournament", matches, settings).entering("decks", decks, agent), ray)


def compare(
    a: Player,
    b: Player,
    matches: int = 1200,
    *,
    deck: Decks | None = None,
    against: Field | None = None,
    agent: Player | Mapping[str, Player] = "heuristic",
    ray: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """Plays two players on the same seeds against the same opponents, and returns what `compare --json` prints.

    Both play `deck`. Without one a script plays its own, and any other player the script's. The opponents are the decks
    of `against`, by default the presets, played by `agent` as in `tournament`. See `simulate` for the rest.
    """
    request = _request("compare", matches, settings)
    cards = Cards._given(request.cards)
    pair = {"A": _native.portable("a", a, cards), "B": _native.portable("b", b, cards)}
    scripts = {name: player.deck for name, player in pair.items() if isinstance(player, Script)}
    if deck is None and not scripts:
        raise ValueError("deck: give one; only a script has one of its own")
    decks = {name: scripts.get(name) or next(iter(scripts.values())) if deck is None else deck for name in pair}
    if against is None and not isinstance(agent, Mapping):
        agent = _native.portable("agent", agent, cards)
        against = {agent.name: agent.deck} if isinstance(agent, Script) else None
    return _play(request.entering("deck", decks, pair).entering("against", against, agent), ray)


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
    """Plays the matches that `simulate` would, and returns what the players saw, did and earned, as arrays.

    `record` is "blue", "red" or "both". The matches are numbered from `first_match`.
    """
    if record not in RECORDED:
        raise ValueError(f"record: {record!r} is not one of {list(RECORDED)}")
    agents = {"blue": blue_agent, "red": red_agent}
    request = _request("simulate", matches, settings).entering("decks", {"blue": blue, "red": red}, agents)
    job = Job(request)
    # The other policy settings shape the rows, whoever plays.
    _refuse_without_policy(request, ["batch_size"])
    with _bar(request.progress, job.planned, " matches") as bar:
        rows, overflows = job.collect(first_match, RECORDED[record], tower_damage_reward, crown_reward, bar.update)
    _warn_of_overflows(overflows, stacklevel=3)
    return rows


def advise(
    battle: Battle | Path | dict[str, Any],
    side: str,
    *,
    seed: int = 0,
    cards: CardData = None,
    game: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> dict[str, Any]:
    """Ranks a side's plays in a battle, or at a scenario's last frame, and returns what `advise --json` prints."""
    if isinstance(battle, Battle) and (cards is not None or game is not None):
        raise ValueError(f"{'game' if cards is None else 'cards'}: a Battle has its own")
    position = battle if isinstance(battle, Battle) else Battle._position(battle, cards, game)
    with _bar(progress, None, " rollouts") as bar:
        advice = _native.advise(position, side, seed, threads, bar.update)
    _warn_of_overflows(advice["overflows"], stacklevel=3)
    return advice


def counters(
    card: str,
    *,
    level: int = 11,
    tower_troop: str | None = None,
    cards: CardData = None,
    game: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> dict[str, Any]:
    """Ranks every card as an answer to one attacker, and returns what `counters --json` prints."""
    with _bar(progress, None, " cards") as bar:
        return _native.counters(card, level, tower_troop, Cards._given(cards, game), threads, bar.update)


def _bar(progress: bool | None, total: int | None, unit: str) -> "tqdm[Any]":
    disable = None if progress is None else not progress
    return tqdm(total=total, unit=unit, disable=disable, delay=0 if progress else QUIET_SECONDS, leave=False)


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
        with _bar(request.progress, job.planned * job.legs, " matches") as bar:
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
    _warn_of_overflows(result["overflows"], stacklevel=5)
    return result


def _warn_of_overflows(count: int, stacklevel: int) -> None:
    if count:
        warnings.warn(f"the board was full, so {count} things were not created", stacklevel=stacklevel)

"""The stored corpus: one xz-compressed JSON Lines file a suite, one case a line."""

from __future__ import annotations

import json
import lzma
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Point = tuple[int, int, int]  # x and y in thousandths of a tile, then hp.

DEFAULT_DIR = Path(__file__).resolve().parent / "corpus"
SUITES = ("walk", "duel", "crowd", "basic-match", "cards", "forms", "match")
MATCH_SUITES = ("basic-match", "match")
RACES = ("basic-race", "race")  # Many whole matches with few frames: timed, never scored.
TOWERS = ("King Tower", "Princess Tower")


@dataclass
class Track:
    """One unit through a run: its point at each tick that has a frame."""

    side: str
    card: str
    max_hp: int
    points: dict[int, Point] = field(default_factory=dict)

    @property
    def birth(self) -> int:
        return next(iter(self.points))

    @property
    def is_tower(self) -> bool:
        return self.card in TOWERS


@dataclass
class Run:
    """The frames of one scenario, regrouped by unit, and its result."""

    ticks: list[int] = field(default_factory=list)
    tracks: dict[Any, Track] = field(default_factory=dict)
    result: Json = field(default_factory=dict)

    def add(self, frame: Json) -> None:
        tick, tracks = frame["tick"], self.tracks
        self.ticks.append(tick)
        for unit in frame["units"]:
            track = tracks.get(unit["id"])
            if track is None:
                track = tracks[unit["id"]] = Track(unit["side"], unit["card"], unit["max_hp"])
            elif tick in track.points:
                raise ValueError(f"unit id {unit['id']} is listed twice at tick {tick}")
            track.points[tick] = (round(unit["x"] * 1000), round(unit["y"] * 1000), unit["hp"])

    def frames(self) -> Iterator[Json]:
        """The run as `threecrown run --frames` prints it."""
        for tick in self.ticks:
            alive = ((key, track, track.points[tick]) for key, track in self.tracks.items() if tick in track.points)
            units = [
                {"id": key, "side": t.side, "card": t.card, "x": x / 1000, "y": y / 1000, "hp": hp, "max_hp": t.max_hp}
                for key, t, (x, y, hp) in alive
            ]
            yield {"tick": tick, "units": units}


@dataclass
class Case:
    id: str
    suite: str
    cards: list[str]  # Every card played.
    subject: str | None  # The card under test, where there is one.
    shows: list[str]  # What the case was chosen to exercise.
    random: bool  # The reference's frames depend on the seed.
    stride: int  # The case is run with `--frames stride`.
    scenario: Json
    slots: list[int]  # Matches only: the reference's command slot for each play.
    expected: Run


def _deltas(values: Iterable[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *values])]


def _encode(case: Case) -> Json:
    units = [
        [track.side, track.card, track.max_hp, _deltas(track.points)]
        + [_deltas(column) for column in zip(*track.points.values(), strict=True)]
        for track in case.expected.tracks.values()
    ]
    row = {item.name: getattr(case, item.name) for item in fields(case)}
    row["expected"] = {"ticks": _deltas(case.expected.ticks), "units": units, "result": case.expected.result}
    return row


def _decode(row: Json) -> Case:
    stored = row["expected"]
    run = Run(ticks=list(accumulate(stored["ticks"])), result=stored["result"])
    for index, (side, card, max_hp, ticks, xs, ys, hps) in enumerate(stored["units"]):
        points = zip(accumulate(xs), accumulate(ys), accumulate(hps), strict=True)
        run.tracks[index] = Track(side, card, max_hp, dict(zip(accumulate(ticks), points, strict=True)))
    return Case(**{**row, "expected": run})


def path_of(directory: Path, suite: str) -> Path:
    return directory / f"{suite}.jsonl.xz"


def write(directory: Path, suite: str, cases: Iterable[Case]) -> int:
    lines = [json.dumps(_encode(case), separators=(",", ":")) + "\n" for case in cases]
    directory.mkdir(parents=True, exist_ok=True)
    path_of(directory, suite).write_bytes(lzma.compress("".join(lines).encode(), preset=9 | lzma.PRESET_EXTREME))
    return len(lines)


def read(directory: Path, suite: str, wanted: Callable[[Json], bool] = lambda _: True) -> Iterator[Case]:
    """The suite's cases whose stored row satisfies `wanted`."""
    with lzma.open(path_of(directory, suite), "rt") as lines:
        yield from (_decode(row) for row in map(json.loads, lines) if wanted(row))

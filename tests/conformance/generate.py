#!/usr/bin/env python3
"""Generates a corpus from a seed, by playing drawn scenarios on the reference engine."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import catalog
import corpus
from compare import outcome_faults, pair_units
from corpus import Case, Json, Run
from engine import Replay, Unsupported, frame_of
from scenes import basic, match
from scenes.showcase import showcase
from scenes.stage import Take

Maker = Callable[[Random], Take | None]

TRIES = 400
OTHER_SEEDS = (1, 2)
RACE_STRIDE = 300
NUMBERED: dict[str, tuple[Callable[..., Take | None], int]] = {
    "walk": (basic.walk, 84),
    "duel": (basic.duel, 170),
    "crowd": (basic.crowd, 68),
    "basic-match": (match.basic_match, 24),
    "match": (match.match, 48),
    "basic-race": (partial(match.basic_match, stride=RACE_STRIDE), 1000),
    "race": (partial(match.match, stride=RACE_STRIDE), 1000),
}
CASES_A_CARD = 4
CASES_A_FORM = 3


def plan(suite: str, scale: float) -> Iterator[tuple[str, Maker]]:
    """The id and maker of each case."""
    if suite in NUMBERED:
        make, count = NUMBERED[suite]
        for index in range(round(count * scale)):
            yield f"{suite}-{index:03}", partial(make, index=index)
        return
    for card in catalog.ladder().values():
        slug = re.sub(r"[ -]", "-", card.name.replace(".", "").lower())
        forms = [None] if suite == "cards" else [form for form in ("evolution", "hero") if getattr(card, form)]
        for form in forms:
            for turn in range(round((CASES_A_FORM if form else CASES_A_CARD) * scale)):
                name = "-".join(filter(None, (suite, slug, form, str(turn))))
                yield name, partial(showcase, card=card, form=form, turn=turn)


def run_of(states: Iterator[Json] | list[Json]) -> Run:
    run = Run()
    for state in states:
        run.add(frame_of(state))
    return run


def replayed(take: Take, seed: int) -> Run:
    replay = Replay({**take.scenario, "seed": seed})
    run = run_of(replay.states(take.stride))
    run.result = replay.finish()
    return run


def case_of(take: Take, case_id: str, suite: str) -> Case | None:
    """None if the outcome itself hangs on the seed, since nothing could then be scored."""
    replay = Replay(take.scenario)
    expected = run_of(take.states)
    expected.result = replay.finish()
    del expected.result["hash"]
    cards = sorted({play["card"] for play in take.scenario["plays"] if "card" in play})
    slots = replay.slots if suite in corpus.MATCH_SUITES + corpus.RACES else []
    case = Case(case_id, suite, cards, take.subject, take.shows, False, take.stride, take.scenario, slots, expected)
    for seed in () if suite in corpus.RACES else OTHER_SEEDS:
        other = replayed(take, seed)
        case.random |= other.tracks != expected.tracks
        if case.random and outcome_faults(case, other, pair_units(expected, other)):
            return None
    return case


def cases(suite: str, seed: str, scale: float, unmade: list[str]) -> Iterator[Case]:
    for case_id, make in plan(suite, scale):
        rng = Random(f"{seed}/{case_id}")
        for _ in range(TRIES):
            try:
                take = make(rng)
            except Unsupported:
                continue
            if take and (case := case_of(take, case_id, suite)):
                yield case
                break
        else:
            unmade.append(case_id)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1", help="any text; the stored corpus is seed 1")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--suite", action="append", choices=[*corpus.SUITES, *corpus.RACES], help="may be repeated")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of cases")
    args = parser.parse_args()

    unmade: list[str] = []
    for suite in args.suite or corpus.SUITES:
        count = corpus.write(args.out, suite, cases(suite, args.seed, args.scale, unmade))
        print(f"{suite}: {count} cases", flush=True)
    for case_id in unmade:
        print(f"{case_id}: no fitting scene in {TRIES} tries", file=sys.stderr)
    return 1 if unmade else 0


if __name__ == "__main__":
    sys.exit(main())

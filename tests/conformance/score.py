#!/usr/bin/env python3
"""Scores a `threecrown` binary against the stored corpus."""

from __future__ import annotations

import argparse
import gc
import json
import math
import signal
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import corpus
import product
from catalog import plain
from compare import Tally, score_case
from corpus import Case, Json, Run
from explain import explain

METRICS = tuple(Tally().percentages())
FILES_A_PROCESS = 48
ROWS_SHOWN = 12


class Scored(NamedTuple):
    id: str
    suite: str
    cards: list[str]  # The cards that answer for the case: its subject, or else all that it plays.
    tally: Tally
    error: str | None


def select(args: argparse.Namespace) -> Iterator[Case]:
    def wanted(row: Json) -> bool:
        if args.case:
            return bool(row["id"] == args.case)
        return not args.card or plain(args.card) in map(plain, [row["subject"]] if row["subject"] else row["cards"])

    for suite in args.suite or corpus.SUITES:
        in_reach = not args.case or args.case.startswith(suite)
        if in_reach and corpus.path_of(args.corpus, suite).exists():
            yield from corpus.read(args.corpus, suite, wanted)


def play(binary: str, cases: Iterator[Case], directory: Path) -> Iterator[tuple[Case, Run | str]]:
    for stride, alike in groupby(cases, key=lambda case: case.stride):
        while batch := list(islice(alike, FILES_A_PROCESS)):  # noqa: B031
            files = [product.write_scenario(directory, case.id, case.scenario) for case in batch]
            runs = product.run_all(binary, files, stride)
            yield from ((case, runs[case.id]) for case in batch)


def score(case: Case, got: Run | str) -> Scored:
    run, error = (None, got) if isinstance(got, str) else (got, None)
    cards = [case.subject] if case.subject else case.cards
    return Scored(case.id, case.suite, cards, score_case(case, run), error)


def summary(tally: Tally) -> Json:
    """Percentages are rounded down, so that 100 means all."""
    shares = {name: share and math.floor(share * 10) / 10 for name, share in tally.percentages().items()}
    return {"cases": tally.cases, "failed": tally.failed, "random": tally.cases - tally.framed, **shares}


def report(scored: list[Scored]) -> Json:
    suites: dict[str, Tally] = defaultdict(Tally)
    cards: dict[str, Tally] = defaultdict(Tally)
    for row in scored:
        suites[row.suite] += row.tally
        if row.suite not in corpus.MATCH_SUITES:
            for card in row.cards:
                cards[card] += row.tally
    return {
        "suites": {name: summary(tally) for name, tally in suites.items()},
        "cards": {name: summary(tally) for name, tally in sorted(cards.items())},
        "cases": {row.id: summary(row.tally) for row in scored},
        "errors": {row.id: row.error for row in scored if row.error},
    }


def mean_score(row: Json) -> float:
    shares: list[float] = [row[name] for name in METRICS if row[name] is not None]
    return sum(shares) / len(shares)


def print_table(title: str, rows: list[tuple[str, Json]]) -> None:
    if rows:
        counts = ("cases", "failed", "random")
        print(f"{title:38}" + "".join(f"{name:>8}" for name in counts + METRICS))
        for name, row in rows:
            shares = ("-" if row[metric] is None else f"{row[metric]:.1f}" for metric in METRICS)
            print(f"{name:38}" + "".join(f"{cell:>8}" for cell in (*(row[key] for key in counts), *shares)))
        print()


def print_report(result: Json) -> None:
    print_table("suite", list(result["suites"].items()))
    for key in ("cards", "cases"):
        flawed = [item for item in result[key].items() if mean_score(item[1]) < 100]
        print_table(f"worst {key}", sorted(flawed, key=lambda item: mean_score(item[1]))[:ROWS_SHOWN])
    for case_id, error in islice(result["errors"].items(), 3):
        print(f"{case_id} failed: {error}")


def print_case(case: Case, got: Run | str) -> None:
    path = product.write_scenario(Path(tempfile.gettempdir()), case.id, case.scenario)
    frames = path.with_suffix(".expected.jsonl")
    frames.write_text("".join(json.dumps(frame) + "\n" for frame in case.expected.frames()))
    print(f"{case.id}: {', '.join(case.shows or case.cards)}")
    print(f"scenario: {path} (run with --frames {case.stride})\nexpected frames: {frames}")
    if case.suite not in corpus.MATCH_SUITES:
        print(path.read_text(), end="")
    if case.random:
        print("the reference's frames depend on its seed here, so only the outcome is scored")
    print("\n".join([f"failed: {got}"] if isinstance(got, str) else explain(case, got)), end="\n\n")


def threshold(text: str) -> tuple[str, str, float]:
    name, _, value = text.partition("=")
    suite, _, metric = name.rpartition(".")
    if metric not in METRICS or suite not in ("", *corpus.SUITES):
        raise argparse.ArgumentTypeError(f"use [SUITE.]METRIC=PERCENT, with a metric from {METRICS}")
    return suite, metric, float(value)


def shortfalls(suites: Json, thresholds: list[tuple[str, str, float]]) -> Iterator[str]:
    for only, metric, least in thresholds:
        for suite in [only] if only else suites:
            share = suites.get(suite, {}).get(metric)
            if share is None or share < least:
                yield f"{suite}.{metric} is {'not scored' if share is None else share}; the least allowed is {least}"


def card_shortfalls(cards: Json, least: float, excused: list[str]) -> Iterator[str]:
    for name, row in cards.items():
        if row["near"] is not None and row["near"] < least and plain(name) not in map(plain, excused):
            yield f"{name}: near is {row['near']}; the least allowed is {least}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", required=True, metavar="PATH", help="the binary to score")
    parser.add_argument("--corpus", type=Path, default=corpus.DEFAULT_DIR, metavar="DIR")
    parser.add_argument("--suite", action="append", choices=corpus.SUITES, help="may be repeated")
    parser.add_argument("--card", metavar="NAME", help="only the cases that test this card")
    parser.add_argument("--case", metavar="ID", help="one case, with its first divergence")
    parser.add_argument("--json", action="store_true", help="print every figure as one JSON object")
    parser.add_argument(
        "--min",
        action="append",
        type=threshold,
        default=[],
        metavar="[SUITE.]METRIC=PERCENT",
        help="exit with status 1 below this; without a suite it binds every suite run",
    )
    parser.add_argument("--min-card-near", type=float, default=0.0, metavar="PERCENT", help="the same for each card")
    parser.add_argument("--excuse", action="append", default=[], metavar="CARD", help="a card that may fall below it")
    args = parser.parse_args()
    gc.disable()  # Millions of small tuples and no cycles: collection would only cost time.

    scored = []
    with tempfile.TemporaryDirectory() as directory:
        for case, got in play(args.bin, select(args), Path(directory)):
            scored.append(score(case, got))
            if args.case and not args.json:
                print_case(case, got)
    if not scored:
        parser.error("no case matches")

    result = report(scored)
    if args.json:
        print(json.dumps(result))
    elif args.case:
        print_table("case", list(result["cases"].items()))
    else:
        print_report(result)
    missed = [
        *shortfalls(result["suites"], args.min),
        *card_shortfalls(result["cards"], args.min_card_near, args.excuse),
    ]
    if result["errors"]:
        missed.append(f"{len(result['errors'])} of {len(scored)} cases failed")
    for line in missed:
        print(line, file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())

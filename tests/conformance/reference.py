#!/usr/bin/env python3
"""Plays scenario files on the reference engine, as `threecrown run` does on the product."""

from __future__ import annotations

import argparse
import json
import signal
import sys
from pathlib import Path

from engine import Replay, Unsupported, frame_of


def run(file: str, frames: int | None, as_json: bool) -> None:
    scenario = json.loads(Path(file).read_text())
    replay = Replay(scenario)
    lines = [json.dumps(frame_of(state)) for state in replay.states(frames)] if frames else []
    result = {"file": file, **replay.finish()}
    for refusal in replay.refusals:
        print(f"{file}: {refusal}", file=sys.stderr)
    if frames or as_json:
        lines.append(json.dumps({"result": result}))
    else:
        lines.append(", ".join(f"{key} {value}" for key, value in result.items()))
    print("\n".join(lines), flush=True)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE", help="scenarios; a leading `run` is ignored")
    parser.add_argument("--frames", type=positive, metavar="N", help="print a frame every N ticks")
    parser.add_argument("--json", action="store_true", help="print each result as a JSON line")
    words = sys.argv[1:]
    args = parser.parse_intermixed_args(words[1:] if words[:1] == ["run"] else words)

    status = 0
    for file in args.files:
        try:
            run(file, args.frames, args.json)
        except Unsupported as error:
            print(f"{file}: the reference engine cannot play this: {error}", file=sys.stderr)
            status = 2
        except (OSError, ValueError, TypeError, OverflowError) as error:
            print(f"{file}: {error}", file=sys.stderr)
            status = 2
    return status


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())

"""Runs `threecrown run` on many scenarios at a time."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

from corpus import Json, Run

SECONDS_TO_START = 15.0
SECONDS_A_FILE = 1.0


def write_scenario(directory: Path, name: str, scenario: Json) -> Path:
    """Writes a scenario with one play a line."""
    settings = json.dumps({key: value for key, value in scenario.items() if key != "plays"})[1:-1]
    plays = ",\n".join(f"  {json.dumps(play)}" for play in scenario["plays"])
    path = directory / f"{name}.json"
    path.write_text(f'{{{settings}, "plays": [\n{plays}\n]}}\n')
    return path


def _parse(output: bytes) -> tuple[dict[str, Run], str | None]:
    """The finished runs by file stem, and what was wrong with the output, if anything."""
    runs: dict[str, Run] = {}
    run = Run()
    for line in output.decode(errors="replace").splitlines():
        try:
            row = json.loads(line)
            if "result" in row:
                run.result = {key: row["result"][key] for key in ("ticks", "winner", "crowns", "refused")}
                runs[Path(row["result"]["file"]).stem] = run
                run = Run()
            else:
                if row["tick"] == 0:
                    run = Run()  # Drops the frames of a scenario that never reached its result.
                run.add(row)
        except (ValueError, KeyError, TypeError, OverflowError) as error:
            return runs, f"malformed output ({error!r}): {line[:80]}"
    return runs, None


def _launch(binary: str, files: list[Path], stride: int) -> tuple[dict[str, Run], str]:
    command = [binary, "run", *map(str, files), "--frames", str(stride)]
    limit = SECONDS_TO_START + SECONDS_A_FILE * len(files)
    try:
        done = subprocess.run(command, capture_output=True, timeout=limit, check=False)
    except subprocess.TimeoutExpired as late:
        return _parse(late.stdout or b"")[0], f"no result within {limit:.0f} s"
    except OSError as error:
        raise SystemExit(f"cannot run {binary}: {error}") from None
    runs, fault = _parse(done.stdout)
    said = " ".join(done.stderr.decode(errors="replace").split())[:300]
    why = f"exit status {done.returncode}" if done.returncode else fault or "no result line"
    return runs, f"{why}: {said}" if said else why


def run_all(binary: str, files: list[Path], stride: int) -> dict[str, Run | str]:
    """Each file's run, or why there is none, by file stem. One bad file costs only itself."""
    runs, fault = _launch(binary, files, stride)
    outcomes: dict[str, Run | str] = dict(runs)
    missing = [file for file in files if file.stem not in runs]
    if missing and len(files) == 1:
        outcomes[files[0].stem] = fault
    elif missing:
        # The first file without a result is the likely culprit, so it goes alone.
        middle = 1 + (len(missing) - 1) // 2
        for part in (missing[:1], missing[1:middle], missing[middle:]):
            if part:
                outcomes |= run_all(binary, part, stride)
    return outcomes

"""Decks, policies and comparisons that several tests use."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

import threecrown

ROOT = Path(__file__).parents[2]
HOG = ["Hog Rider", "Musketeer", "Cannon", "Knight", "Skeletons", "Archers", "Fireball", "Zap"]
GIANT = ["Giant", "Wizard", "Minions", "Valkyrie", "Goblins", "Bomber", "Arrows", "Mini P.E.K.K.A"]
DEARER_KNIGHT = {"cards": {"Knight": {"elixir": 4}}}
#: No card may be played before this tick.
LOCKOUT = 90
FIRST_BUTTON = 2305
NAMES = threecrown.Cards().names


def action(slot, column, row):
    return 1 + 576 * slot + 18 * row + column


def column(observation, key, name):
    return observation[key][..., threecrown.COLUMNS[key].index(name)]


def waits(observations):
    return np.zeros(len(observations["action_mask"]), int)


def eager(observations):
    """A policy that plays as soon as it can, at a place that depends on the observation alone."""
    ticks = np.rint(column(observations, "scalars", "time") * 6000).astype(int)
    legal = [np.flatnonzero(mask) for mask in observations["action_mask"]]
    return np.array([actions[tick * 7919 % len(actions)] for actions, tick in zip(legal, ticks, strict=True)])


def eager_one(observation):
    return eager({key: value[None] for key, value in observation.items()})[0]


def row(batch, index):
    return {key: value[index] for key, value in batch.items()}


def opened(blue=HOG, red=GIANT, **keys):
    """An unshuffled battle at the first tick of play."""
    battle = threecrown.Battle(blue, red, shuffle=False, **keys)
    battle.step(LOCKOUT)
    return battle


def decks_of(battle):
    return json.loads(battle.replay())["decks"]


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, timeout=120, **options)


def command(*arguments):
    done = python("-m", "threecrown", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def without_time(result):
    return {key: value for key, value in result.items() if key != "seconds"}

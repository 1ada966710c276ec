"""Gymnasium's descriptions of actions and observations."""

import copy
from functools import cache
from typing import Any

import numpy as np
from gymnasium import spaces

from threecrown._native import ACTIONS, fields
from threecrown.settings import Settings

#: For each key of an observation, the names of its columns, entries or planes.
COLUMNS = {key: tuple(names) for key, (_, names, _) in fields(None, True).items() if names}


def action_space() -> spaces.Space[Any]:
    return spaces.Discrete(ACTIONS)


def observation_space(settings: Settings, rows: int | None = None) -> spaces.Space[Any]:
    """The space of one observation, or of a batch of them."""
    parts = _parts(settings.entities, settings.planes)
    return spaces.Dict({key: _share(part, rows) for key, part in parts.items()})


@cache
def _parts(entities: int | None, planes: bool) -> dict[str, spaces.Box]:
    described = fields(entities, planes).items()
    return {key: spaces.Box(low, high, blank.shape, blank.dtype.type) for key, (blank, _, (low, high)) in described}


def _share(part: spaces.Box, rows: int | None) -> spaces.Space[Any]:
    """A space with a generator of its own, whose bounds take no memory. A Box's are several times an observation."""
    box = copy.copy(part)
    box._shape = part.shape if rows is None else (rows, *part.shape)
    for bound in ("low", "high", "bounded_below", "bounded_above") if rows else ():
        setattr(box, bound, np.broadcast_to(getattr(part, bound), box.shape))
    return box

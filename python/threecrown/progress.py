"""What long work tells the user besides its result."""

import warnings
from typing import Any

from tqdm.auto import tqdm

#: Work that is over sooner shows no bar.
QUIET_SECONDS = 0.5


def bar(progress: bool | None, total: int | None, unit: str) -> "tqdm[Any]":
    """A bar, which by default shows only on a terminal or in a notebook."""
    disable = None if progress is None else not progress
    return tqdm(total=total, unit=unit, disable=disable, delay=0 if progress else QUIET_SECONDS, leave=False)


def warn_of_overflows(count: int, stacklevel: int) -> None:
    """Warns if anything did not fit on the board."""
    if count:
        warnings.warn(f"the board was full, so {count} things were not created", stacklevel=stacklevel)

"""The shapes of arguments and results."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, TypeAlias

from numpy.typing import NDArray

from threecrown._native import Cards, Script, Weights

Path: TypeAlias = str | PathLike[str]
#: Card names, a preset, a share link or the game's API's JSON; or a `pathlib.Path` to a file that holds one of those.
Deck: TypeAlias = Path | Sequence[str] | Sequence[dict[str, Any]] | dict[str, Any]
#: A deck; or to draw one for each match, a list or a file of decks, "presets", "random", "random-base" or "mirror".
Decks: TypeAlias = Deck | Sequence[Deck]
Overlay: TypeAlias = Path | dict[str, Any]
CardData: TypeAlias = Cards | Overlay | Sequence[Overlay] | None
Observation: TypeAlias = dict[str, NDArray[Any]]
Info: TypeAlias = dict[str, Any]
#: Takes a batch of observations, and returns an action for each as anything that NumPy can make an array of.
Policy: TypeAlias = Callable[[Observation], Any]
#: A built-in agent's name, the path of a script or of weights, or a policy.
Player: TypeAlias = Path | Script | Weights | Policy
Opponents: TypeAlias = Player | Sequence[Player] | dict[Any, float]
#: The names of some cards: a list, or a string with commas between them.
Names: TypeAlias = str | Sequence[str]


def listed(names: Names) -> list[str]:
    """A string is one item, and not a sequence of letters."""
    return [names] if isinstance(names, str) else list(names)

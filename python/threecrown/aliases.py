"""The shapes of arguments and results."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, TypeAlias

from numpy.typing import NDArray

from threecrown._native import Cards, Script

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
#: A built-in agent's name, the path of a script, or a policy.
Player: TypeAlias = Path | Script | Policy
Opponents: TypeAlias = Player | Sequence[Player] | dict[Any, float]

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from threecrown.aliases import CardData, Deck, Decks, Observation, Overlay, Path, Player
from threecrown.batches import Request
from threecrown.settings import Settings

__all__ = [
    "ACTIONS",
    "VERSION",
    "Battle",
    "Cards",
    "Diverged",
    "Environments",
    "Job",
    "Refused",
    "Script",
    "Weights",
    "advise",
    "command_line",
    "counters",
    "fields",
    "improve",
    "kills",
    "names_an_agent",
    "portable",
    "read_entrants",
    "review",
    "serve",
]

ACTIONS: int
VERSION: str

class Diverged(ValueError): ...
class Refused(ValueError): ...

@final
class Cards:
    def __new__(cls, *overlays: Overlay, game: str | None = None) -> Cards: ...
    @staticmethod
    def _given(cards: CardData, game: str | None = None) -> Cards: ...
    @property
    def game(self) -> str: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def unit_names(self) -> list[str]: ...
    @property
    def presets(self) -> dict[str, list[str]]: ...
    def figures(self, card: str, level: int = 11) -> dict[str, Any]: ...
    def __deepcopy__(self, _memo: object) -> Cards: ...

@final
class Battle:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        blue: Deck | None = None,
        red: Deck | None = None,
        *,
        seed: int = 0,
        level: int | None = None,
        mode: str | None = None,
        tower_troops: dict[str, str] | None = None,
        tower_levels: dict[str, int] | None = None,
        shuffle: bool = True,
        command_delay: int | None = None,
        start: dict[str, Any] | None = None,
        cards: CardData = None,
        game: str | None = None,
    ) -> Battle: ...
    @staticmethod
    def load(
        scenario: Path | dict[str, Any],
        *,
        tick: int | None = None,
        cards: CardData = None,
        game: str | None = None,
        verify: bool = True,
    ) -> Battle: ...
    def replay(self) -> str: ...
    def save(self, path: Path, *, overwrite: bool = False) -> None: ...
    def html(self) -> str: ...
    def render(self) -> NDArray[np.uint8]: ...
    def _repr_html_(self) -> str: ...
    def play(self, side: str, card: str, x: float, y: float, *, form: str | None = None) -> None: ...
    def press(self, side: str, card: str | None = None) -> None: ...
    def act(self, side: str, action: SupportsIndex) -> None: ...
    def describe(self, side: str, action: SupportsIndex) -> tuple[str, float, float] | tuple[str] | None: ...
    def step(
        self,
        ticks: int = 1,
        *,
        blue: Player | None = None,
        red: Player | None = None,
        seed: int = 0,
        ticks_per_step: int | None = None,
        entities: int | None = None,
        planes: bool | None = None,
    ) -> list[str]: ...
    def trace(
        self,
        ticks: int = 1,
        *,
        routine: bool = False,
        blue: Player | None = None,
        red: Player | None = None,
        seed: int = 0,
        **settings: Any,
    ) -> list[dict[str, Any]]: ...
    @property
    def cards(self) -> Cards: ...
    @property
    def tick(self) -> int: ...
    @property
    def winner(self) -> str | None: ...
    @property
    def crowns(self) -> tuple[int, int]: ...
    @property
    def game(self) -> str: ...
    @property
    def mode(self) -> str: ...
    @property
    def command_delay(self) -> int: ...
    @property
    def overflows(self) -> int: ...
    def hash(self) -> str: ...
    def waiting(self, side: str) -> list[dict[str, Any]]: ...
    def elixir(self, side: str) -> float: ...
    def hand(self, side: str) -> list[str | None]: ...
    def units(self) -> dict[str, NDArray[Any]]: ...
    def legal_mask(self, side: str) -> NDArray[np.int8]: ...
    def legal_tiles(self, side: str, card: str) -> NDArray[np.bool_]: ...
    def observe(self, side: str, *, entities: int | None = None, planes: bool = False) -> Observation: ...
    def evaluate(self, side: str) -> float: ...
    def rollouts(
        self,
        side: str,
        candidates: Iterable[SupportsIndex | tuple[str] | tuple[str, float, float] | list[Any] | None] | None = None,
        *,
        ticks: int = 200,
        samples: int = 8,
        agent: Player | None = "heuristic",
        enemy_agent: Player | None = "heuristic",
        enemy_deck: Deck | None = None,
        ends: bool = False,
        seed: int = 0,
        threads: int | None = None,
        batch_size: int | None = None,
        **settings: Any,
    ) -> dict[str, Any]: ...
    def redraw(self, side: str, seed: int, *, enemy_deck: Deck | None = None) -> Battle: ...
    def copy(self) -> Battle: ...
    def copy_from(self, other: Battle) -> None: ...
    def __copy__(self) -> Battle: ...
    def __deepcopy__(self, memo: object) -> Battle: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Weights:
    def __new__(cls, name: str, file: bytes) -> Weights: ...

@final
class Script:
    def __new__(cls, name: str, text: str, deck: list[str]) -> Script: ...
    @property
    def name(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def deck(self) -> list[str]: ...

@final
class Environments:
    def __new__(
        cls,
        settings: Settings,
        opponents: list[tuple[Player, float]] | None,
        battles: int,
        form: str,
        autoreset: str,
        threads: int | None,
        seed: int,
    ) -> Environments: ...
    def set_lineup(self, settings: Settings, opponents: list[tuple[Player, float]] | None) -> None: ...
    def reset(
        self,
        seeds: Sequence[int | None],
        chosen: Sequence[bool],
        starts: Sequence[Battle | None],
        out: Observation | None,
    ) -> tuple[Observation, Any]: ...
    def step(self, actions: Any, out: Observation | None) -> tuple[Observation, Any, Any, Any, Any]: ...
    def reseed(self, seed: int) -> None: ...
    @property
    def command_delay(self) -> int: ...
    def masks(self) -> NDArray[np.bool_]: ...
    def battle(self, index: int) -> Battle: ...
    def save(self) -> tuple[str, list[Player]]: ...
    def restore(self, saved: str, opponents: list[Player]) -> None: ...

@final
class Job:
    def __new__(cls, given: Request) -> Job: ...
    @property
    def legs(self) -> int: ...
    @property
    def planned(self) -> int: ...
    def fingerprint(self) -> str: ...
    def play(self, first: int, end: int, progress: Callable[[int], object]) -> None: ...
    def totals(self) -> str: ...
    def add(self, totals: str) -> None: ...
    def result(self) -> dict[str, Any]: ...
    def collect(
        self,
        first: int,
        recorded: tuple[bool, bool],
        tower_damage_reward: float,
        crown_reward: float,
        progress: Callable[[int], object],
    ) -> tuple[dict[str, Any], int]: ...

def advise(
    given: Any,
    side: str,
    tick: int | None,
    enemy: tuple[Any, Any],
    seed: int,
    cards: Any,
    game: str | None,
    threads: int | None,
    progress: Callable[[int], object],
) -> dict[str, Any]: ...
def command_line(arguments: list[str]) -> int: ...
def counters(
    push: list[str],
    deck: Any,
    level: int,
    tower_troop: str | None,
    cards: Cards,
    threads: int | None,
    progress: Callable[[int], object],
) -> dict[str, Any]: ...
def improve(
    given: Any,
    keep: list[str],
    avoid: list[str],
    deck_and_profile: tuple[Any, Any],
    rounds: int,
    upgrades: bool,
    progress: Callable[[int], object],
) -> dict[str, Any]: ...
def kills(hitters: list[str], victims: list[str], level: int, enemy_level: int, cards: Cards) -> dict[str, Any]: ...
def names_an_agent(text: str, cards: Cards) -> bool: ...
def review(
    given: Any,
    side: str | None,
    seed: int,
    cards: Any,
    game: str | None,
    threads: int | None,
    progress: Callable[[int], object],
) -> dict[str, Any]: ...
def fields(entities: int | None, planes: bool) -> dict[str, tuple[NDArray[Any], list[str], list[float]]]: ...
def portable(name: str, player: Any, cards: Cards) -> Player: ...
def read_entrants(name: str, given: Any, has_level: bool, cards: Cards) -> list[tuple[str, Decks, list[str]]]: ...
def serve(
    opponent: Any,
    decks: tuple[Any, Any],
    port: int | None,
    cards: Any,
    game: str | None,
    policy_settings: dict[str, Any] | None,
    on_listening: Callable[[str], object],
) -> None: ...

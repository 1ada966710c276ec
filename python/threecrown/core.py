"""What the environments have in common."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from threecrown._native import Battle, Cards, Environments, portable
from threecrown.aliases import Decks, Observation, Opponents, Player
from threecrown.settings import Settings

SETTINGS = frozenset(field.name for field in fields(Settings))
TICKS_A_SECOND = 20
RENDERING: dict[str, Any] = {"render_modes": ["rgb_array"]}


class Core:
    """Holds an environment's battles and its settings, and copies and pickles both exactly."""

    metadata: dict[str, Any]
    render_mode: str | None

    def _open(self, settings: Settings, battles: int, form: str, autoreset: str, threads: int | None) -> None:
        # The text of overlays and scripts is kept, so that a copy does not depend on their files.
        cards = Cards._given(settings.cards, settings.game)
        self._settings = replace(settings, cards=cards, game=cards.game)
        self._pool = _weighted(settings.opponent, self._settings)
        self._arguments = (battles, form, autoreset, threads)
        self._native = Environments(self._settings, self._pool, *self._arguments, secrets.randbits(64))
        self._settings = replace(self._settings, command_delay=self._native.command_delay)
        self._is_seeded = False

    def _reset(
        self,
        seeds: Sequence[int | None],
        options: Mapping[str, Any] | None,
        chosen: Sequence[bool] | None = None,
        out: Observation | None = None,
    ) -> tuple[Observation, Any]:
        """Restarts the chosen battles, by default all. `options["battle"]` is one to play on from, or one for each."""
        starts = starts_in(options, len(seeds))
        result = self._native.reset(seeds, chosen or [True] * len(seeds), starts, out)
        self._is_seeded |= any(seed is not None for seed in seeds)
        return result

    def _set_render_mode(self, render_mode: str | None) -> None:
        modes = [None, *RENDERING["render_modes"]]
        if render_mode not in modes:
            raise ValueError(f"render_mode: {render_mode!r} is not one of {modes}")
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": TICKS_A_SECOND / self._settings.ticks_per_step}

    def _frame(self, battle: int = 0) -> NDArray[np.uint8]:
        if self.render_mode is None:
            raise RuntimeError('to render, make the environment with render_mode="rgb_array"')
        return self.battle(battle).render()

    def _frames(self, rows: int) -> list[NDArray[np.uint8]]:
        """In self-play the two rows of a battle get equal frames."""
        battles = battle_count(rows, self._settings)
        return [self._frame(row * battles // rows) for row in range(rows)]

    @property
    def settings(self) -> Settings:
        """The settings of the episodes that begin from now on."""
        return self._settings

    def set_opponent(self, opponent: Opponents) -> None:
        """Changes the opponent or opponents, from each battle's next episode. `info` names the one that is playing."""
        self._set_lineup(replace(self._settings, opponent=opponent), _weighted(opponent, self._settings))

    def set_decks(self, deck: Decks, opponent_deck: Decks | None) -> None:
        """Changes where the decks come from, from each battle's next episode."""
        self._set_lineup(replace(self._settings, deck=deck, opponent_deck=opponent_deck), self._pool)

    def battle(self, index: int = 0) -> Battle:
        """A copy of a battle as it stands, with its hidden state, to search from or to save as a replay."""
        return self._native.battle(index)

    def _set_lineup(self, settings: Settings, opponents: list[tuple[Player, float]] | None) -> None:
        self._native.set_lineup(settings, opponents)
        self._settings, self._pool = settings, opponents

    if not TYPE_CHECKING:
        # With the settings as attributes, `set_wrapper_attr` comes here, and does not set them on a wrapper in vain.
        def __getattr__(self, name: str) -> Any:
            if name in SETTINGS:
                return getattr(self._settings, name)
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name in SETTINGS or name in ("threads", "autoreset_mode"):
            raise AttributeError(f"{name} cannot be set: use set_opponent or set_decks, or make a new environment")
        if name == "np_random":
            self._native.reseed(int(value.integers(2**63)))
            self._is_seeded = True
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": self._native.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_is_seeded": True, **state})
        self._settings = replace(self._settings, game=Cards._given(self._settings.cards).game)
        self._native = Environments(self._settings, self._pool, *self._arguments, 0)
        self._native.restore(*state["_native"])
        if not self._is_seeded:
            # Otherwise the copies that make up a vector would all play the same episodes.
            self._native.reseed(secrets.randbits(64))


def _weighted(opponent: Any, settings: Settings) -> list[tuple[Player, float]] | None:
    if opponent is None:
        return None
    players = opponent if isinstance(opponent, list | tuple | dict) else [opponent]
    weights = opponent.values() if isinstance(opponent, dict) else [1.0] * len(players)
    cards = Cards._given(settings.cards)
    return list(zip((portable("opponent", player, cards) for player in players), weights, strict=True))


def starts_in(options: Mapping[str, Any] | None, battles: int) -> list[Battle | None]:
    """For each battle, the one that the options of a reset give it to play on from."""
    others = dict(options or {})
    given = others.pop("battle", None)
    if others:
        raise ValueError(f"reset has no option {next(iter(others))!r}; settings are given to the constructor")
    starts = list(given) if isinstance(given, list | tuple) else [given] * battles
    if len(starts) != battles:
        raise ValueError(f"battle: there are {len(starts)} for {battles} battles")
    for start in starts:
        if start is not None and not isinstance(start, Battle):
            raise TypeError(f"battle: give a Battle, not {type(start).__name__}")
    return starts


def battle_count(num_envs: int, settings: Settings) -> int:
    """In self-play each battle has two rows."""
    if settings.opponent is None and num_envs % 2:
        raise ValueError(f"num_envs: self-play has two rows for each battle, and {num_envs} is odd")
    return num_envs // 2 if settings.opponent is None else num_envs


def battle_seeds(seed: int | Sequence[int | None] | None, battles: int) -> list[int | None]:
    """One seed counts up over the battles, as in Gymnasium's own vectors."""
    if not isinstance(seed, Sequence):
        return [None if seed is None else seed + place for place in range(battles)]
    if len(seed) != battles:
        raise ValueError(f"seed: there are {len(seed)} for {battles} battles")
    return list(seed)

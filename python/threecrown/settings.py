"""The keywords that batches and environments take. Each is declared here, once."""

from dataclasses import dataclass
from typing import Any

from threecrown.aliases import CardData, Decks, Opponents


@dataclass(frozen=True, kw_only=True)
class MatchSettings:
    """How each match is set up. Every batch and every environment takes these."""

    #: The level of every card and tower. With None a deck has its own, or else its opponent's, or else 11.
    level: int | None = None
    mode: str = "standard"
    #: The ticks from a command until it takes effect. With None there are 21, as in the game.
    command_delay: int | None = None
    #: The position that each match starts from, as a scenario gives it under "start".
    start: dict[str, Any] | None = None
    cards: CardData = None
    #: The game version, such as "15.535". With None it is that of `cards`, or else the newest.
    game: str | None = None


@dataclass(frozen=True, kw_only=True)
class PolicySettings:
    """What a policy sees, and how often. Whatever takes a policy takes these."""

    ticks_per_step: int = 10
    #: The rows of entities in an observation. With None there are 64.
    entities: int | None = None
    planes: bool = False


@dataclass(frozen=True, kw_only=True)
class BatchSettings(MatchSettings, PolicySettings):
    """The keywords of `simulate`, `tournament`, `compare` and `collect`."""

    seed: int = 0
    #: With None there is one for each core. No result depends on it.
    threads: int | None = None
    #: With None, a bar shows in a terminal or a notebook.
    progress: bool | None = None
    #: The most matches that a policy answers for in one call.
    batch_size: int = 256


#: Release 0.1.0 pickled `Settings` as a list of these values.
_LISTED_FIELDS = (
    "deck opponent_deck opponent side level mode command_delay ticks_per_step tower_damage_reward crown_reward "
    "entities planes cards"
)


@dataclass(frozen=True, kw_only=True)
class Settings(MatchSettings, PolicySettings):
    """The keywords of every environment. `docs/environments.md` has the details."""

    #: A deck, a list of decks to draw from, "presets", "random", "random-base" or "mirror". In self-play it is Blue's.
    deck: Decks = "presets"
    #: The same. With None a script plays its own deck, any other opponent a preset, and in self-play Red draws from
    #: `deck` too.
    opponent_deck: Decks | None = None
    #: A player, a list of players to draw from, or a dict of players and weights. None is self-play.
    opponent: Opponents | None = "heuristic"
    #: "blue" or "red". With None, each episode draws one.
    side: str | None = None
    #: The steps after which an episode is truncated.
    max_episode_steps: int | None = None
    #: The reward for all the hit points of the enemy's three towers, paid in proportion.
    tower_damage_reward: float = 0.0
    #: The reward for each crown.
    crown_reward: float = 0.0

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        vars(self).update(state if isinstance(state, dict) else zip(_LISTED_FIELDS.split(), state, strict=True))

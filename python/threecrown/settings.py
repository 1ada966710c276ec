"""The keywords that every environment takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from threecrown.aliases import CardData, Deck, Pool


@dataclass(frozen=True, kw_only=True, slots=True)
class Settings:
    """How an environment plays. `docs/environments.md` has the details."""

    #: A deck, a list of decks to draw from, "presets", "random" or "random-base". In self-play it is Blue's.
    deck: Deck | Sequence[Deck] = "presets"
    #: The same. With None a script plays its own deck, and any other player draws from the presets.
    opponent_deck: Deck | Sequence[Deck] | None = None
    #: A player, a list of players to draw from, or a dict of players and weights. None is self-play.
    opponent: Pool | None = "heuristic"
    #: "blue" or "red". With None, each episode draws one.
    side: str | None = None
    #: The level of every card and tower. With None it is the deck's, or else 11.
    level: int | None = None
    mode: str = "standard"
    command_delay: int = 0
    ticks_per_step: int = 10
    #: The reward for all the hit points of the enemy's three towers, paid in proportion.
    tower_damage_reward: float = 0.0
    #: The reward for each crown.
    crown_reward: float = 0.0
    #: The rows of entities in an observation. With None there are 64.
    entities: int | None = None
    planes: bool = False
    cards: CardData = None

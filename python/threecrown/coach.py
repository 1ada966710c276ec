"""Advice, reviews and counters, as plain data. Each function shows its progress and stops on Ctrl-C."""

import json
from typing import Any

from threecrown import _native
from threecrown._native import Battle, Cards
from threecrown.aliases import CardData, Deck, Names, Path, listed
from threecrown.progress import bar, warn_of_overflows


def advise(
    battle: Battle | Path | dict[str, Any],
    side: str,
    *,
    tick: int | None = None,
    enemy_deck: Deck | None = None,
    enemy_hand: Names | None = None,
    seed: int = 0,
    cards: CardData = None,
    game: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> dict[str, Any]:
    """Ranks a side's plays in a battle, or in a scenario or a replay, and returns what `advise --json` prints.

    `tick` is the moment of a scenario, by default its last. `enemy_deck` is a deck or some of its cards, and
    `enemy_hand` some that it holds. A scenario tells those too, but a battle or a replay only what has been played.
    """
    _refuse_for_a_battle(battle, tick=tick, cards=cards, game=game)
    with bar(progress, None, " rollouts") as shown:
        coach = _native.Coach(seed, cards, game, threads, shown.update)
        advice = coach.advise(battle, side, tick, enemy_deck, enemy_hand)
    warn_of_overflows(advice["overflows"], stacklevel=3)
    return advice


def review(
    replay: Battle | Path | dict[str, Any],
    side: str | None = None,
    *,
    seed: int = 0,
    cards: CardData = None,
    game: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> dict[str, Any]:
    """Finds the plays that cost most in a replay or a battle, and returns what `review --json` prints."""
    _refuse_for_a_battle(replay, cards=cards, game=game)
    scenario = json.loads(replay.replay()) if isinstance(replay, Battle) else replay
    with bar(progress, None, " rollouts") as shown:
        result = _native.Coach(seed, cards, game, threads, shown.update).review(scenario, side)
    warn_of_overflows(result["overflows"], stacklevel=3)
    return result


def counters(
    card: Names,
    *,
    deck: Deck | None = None,
    level: int = 11,
    tower_troop: str | None = None,
    cards: CardData = None,
    game: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> dict[str, Any]:
    """Ranks the answers to an attacker or to the cards of a push, and returns what `counters --json` prints.

    They are every card alone, or with `deck` its cards alone and in pairs.
    """
    with bar(progress, None, " answers") as shown:
        given = Cards._given(cards, game)
        return _native.counters(listed(card), deck, level, tower_troop, given, threads, shown.update)


def kills(
    hitters: Names = (),
    victims: Names = (),
    *,
    level: int = 11,
    enemy_level: int | None = None,
    cards: CardData = None,
    game: str | None = None,
) -> dict[str, Any]:
    """Tells how many casts or hits kill each unit, and returns what `kills --json` prints."""
    enemy_level = level if enemy_level is None else enemy_level
    return _native.kills(listed(hitters), listed(victims), level, enemy_level, Cards._given(cards, game))


def _refuse_for_a_battle(given: object, **settings: object) -> None:
    for name, value in settings.items():
        if isinstance(given, Battle) and value is not None:
            raise ValueError(f"{name}: a Battle has its own")

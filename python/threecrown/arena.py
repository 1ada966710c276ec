"""The playable arena, in the browser."""

import contextlib
import webbrowser
from typing import Any

from threecrown import _native
from threecrown.aliases import CardData, Deck, Player


def play(
    opponent: Player | None = None,
    *,
    deck: Deck | None = None,
    opponent_deck: Deck | None = None,
    port: int | None = None,
    open_browser: bool = True,
    cards: CardData = None,
    game: str | None = None,
    **settings: Any,
) -> None:
    """Serves the page of `threecrown play` on this machine, prints its address, and returns on Ctrl-C.

    `opponent` is offered before the built-in agents. A policy takes the `PolicySettings` that it was trained with,
    and is called on a thread of the server's. If it raises, the match pauses and the page shows the exception.
    """

    def announce(address: str) -> None:
        print(address, flush=True)
        if open_browser:
            webbrowser.open(address)

    with contextlib.suppress(KeyboardInterrupt):
        _native.serve(opponent, (deck, opponent_deck), port, cards, game, settings or None, announce)

"""The ladder cards, from the simulator's own data, with what the reference engine calls them."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CARDS_DIR = HERE.parent.parent / "data" / "cards"


@dataclass(frozen=True)
class Card:
    name: str
    reference_name: str
    kind: str
    elixir: int
    champion: bool
    evolution: bool
    hero: bool


def _load(file: Path) -> Any:
    return json.loads(file.read_text(encoding="utf-8"))


@cache
def plain(name: str) -> str:
    """A name without the case and punctuation that scenario files ignore."""
    return re.sub(r"[ ._-]", "", name).lower()


@cache
def ladder() -> dict[str, Card]:
    """Every card that the reference engine knows too, keyed by its plain name."""
    ours = {name: card for file in CARDS_DIR.glob("*.json") for name, card in _load(file).get("cards", {}).items()}
    return {
        plain(name): Card(
            name=name,
            reference_name=theirs["name"],
            kind=ours[name]["kind"],
            elixir=ours[name]["elixir"],
            champion=ours[name]["rarity"] == "champion",
            evolution="evolution" in theirs["forms"],
            hero="hero" in theirs["forms"],
        )
        for name, theirs in _load(HERE / "reference-cards.json").items()
    }


def find(name: str) -> Card:
    try:
        return ladder()[plain(name)]
    except KeyError:
        raise ValueError(f"unknown card {name!r}") from None


def decks() -> list[list[str]]:
    return list(_load(HERE / "decks.json").values())

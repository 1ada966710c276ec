"""Drives the reference engine (the `royalesim` package) in the terms of scenario files."""

from __future__ import annotations

import json
from collections import deque, namedtuple
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import Any

import catalog

try:
    import royalesim
except ImportError:
    raise SystemExit("the reference engine is missing: pip install royalesim==0.1.42") from None

Json = dict[str, Any]

VERSION = "0.1.42"
SIDES = ("blue", "red")
FORMS = {"base": 0, "evolution": 1, "hero": 2}
UNITS_PER_TILE = 18_000
HAND = 4
PAST_ANY_MATCH = 10_000
TOWER_NAMES = {2: "King Tower", 3: "Princess Tower"}
WINNERS = {-1: None, 0: "blue", 1: "red", 2: "draw"}
SCENARIO_KEYS = {"seed", "ticks", "level", "decks", "shuffle", "plays", "command_delay"}

# Its newest figures, those of 16.402.22, and the game's rule wherever it has a setting for one.
GAME_SETTINGS = {
    "cards.CARD_TABLE": '"client160402017_20261019"',
    "placement.BUILDING_TERRITORY": '"enemy_tower_no_deploy_rects"',
    "placement.ILLEGAL_TROOP_TAP": '"client15535_clamp_to_legal_edge"',
    "spells.ILLEGAL_SPELL_TAP": '"client16402_clamp_to_legal_edge"',
    "targeting.CHASE_HOLD_PAST_LIMIT": '"client15535_troops_kept"',
    "pathfinding.DEATH_BOMB_OBSTACLE": '"client15535_fused_building"',
    "combat.DASH_STAND_RETARGET": '"client16402_kept_to_mark"',
    "knockback.UPPERCUT_FLIGHT_CONTACT": '"client15535_out_of_pass"',
    "status.WARP_BACK_CLOAK": '"client16402_trigger_plus_1"',
    "status.WARP_BACK_LANDING": '"client16402_nearest_bank_half_row"',
    "status.BUFF_DEATH_SPAWN_FIRST_UPDATE": '"client16402_creation_tick"',
    "spawner.FIRST_STEP_DYING_CONTACT": '"pushed"',
}

# The engine has no sandbox. It gets one from an elixir bar that never runs dry and a hand that
# refills at once, dealt from a deck that lists the scenario's own plays.
SANDBOX_SETTINGS = {
    "match.MAX_MANA": "10000",
    "match.START_MANA": "9000",
    "match.HAND_REFILL_MS_1X": "0",
    "match.HAND_REFILL_MS_2X": "0",
    "match.HAND_REFILL_MS_3X": "0",
}

Entity = Any  # A row of the engine's state, with one attribute for each of its ENTITY_FIELDS.
_entity = namedtuple("_entity", royalesim.ENTITY_FIELDS)  # type: ignore[misc]


class Unsupported(ValueError):
    """A valid scenario that the reference engine cannot be made to play."""


@cache
def battle(sandbox: bool, level: int) -> Any:
    """The engine object for these settings. It is shared, so replays cannot be interleaved."""
    if version("royalesim") != VERSION:
        raise SystemExit(f"wrong reference engine: pip install royalesim=={VERSION}")
    return royalesim.Battle(
        card_names=None,
        slot_of_k=[[0, 1, 2], [0, 1, 2]],
        calibration_overrides=GAME_SETTINGS | SANDBOX_SETTINGS if sandbox else GAME_SETTINGS,
        level=level,
    )


@cache
def _catalogue() -> list[str]:
    return [row[0] for row in json.loads(battle(True, 11).catalogue_json())]


@cache
def card_id(name: str) -> int:
    return _catalogue().index(catalog.find(name).reference_name)


@cache
def card_name(engine_id: int) -> str:
    """The ladder name for an engine card. Each shape of the Spirit Empress has its own id."""
    names = {card.reference_name: card.name for card in catalog.ladder().values()}
    own = _catalogue()[engine_id]
    return names.get(own) or names.get(own.split("_")[0], own)


def to_engine(tiles: float) -> int:
    return round(tiles * 1000) * (UNITS_PER_TILE // 1000)


def to_tiles(units: int) -> float:
    return units // (UNITS_PER_TILE // 1000) / 1000


def frame_of(state: Json) -> Json:
    """An engine state as a frame."""
    units = [
        {
            "id": entity.uid,
            "side": SIDES[entity.team],
            "card": TOWER_NAMES.get(entity.kind) or card_name(entity.card_id),
            "x": to_tiles(entity.x),
            "y": to_tiles(entity.y),
            "hp": entity.hp,
            "max_hp": entity.max_hp,
        }
        for entity in state["entities"]
        if entity.hp > 0
    ]
    return {"tick": state["tick"], "units": units}


def _sandbox_deck(plays: list[Json], side: str) -> tuple[list[int], list[int]]:
    """A deck that has each of one side's plays in hand when it is due, and each entry's form."""
    own = [play for play in plays if play["side"] == side and "card" in play]
    order = [card_id(play["card"]) for play in own]
    forms: dict[int, int] = {}
    for card, play in zip(order, own, strict=True):
        form = FORMS[play.get("form") or "base"]
        if forms.setdefault(card, form) != form:
            raise Unsupported(f"{side} plays {play['card']} in two different forms")
    deck = list(forms) if len(forms) <= HAND else order
    return deck, [forms[card] for card in deck]


def _check(scenario: Json) -> None:
    if unknown := set(scenario) - SCENARIO_KEYS:
        raise Unsupported(f"unknown keys {sorted(unknown)}")
    if "decks" in scenario and any(len(scenario["decks"].get(side, ())) != 8 for side in SIDES):
        raise ValueError("decks needs eight cards for each of blue and red")
    for play in scenario.get("plays", ()):
        needed = {"tick", "side", "ability"} if "ability" in play else {"tick", "side", "card", "x", "y"}
        if not needed <= set(play) or play["side"] not in SIDES or play["tick"] < 0:
            raise ValueError(f"malformed play {play}")
        card = catalog.find(play.get("card") or play["ability"])
        form = play.get("form") or "base"
        if form not in FORMS or (form != "base" and not getattr(card, form)):
            raise ValueError(f"{card.name} has no form {form!r}")
        if form != "base" and "decks" in scenario:
            raise Unsupported("form is for sandbox scenarios only")


class Replay:
    """One scenario in progress."""

    def __init__(self, scenario: Json) -> None:
        _check(scenario)
        plays = sorted(scenario.get("plays", ()), key=lambda play: (play["tick"], play["side"]))
        self.sandbox = "decks" not in scenario
        self.battle = battle(self.sandbox, scenario.get("level", 11))
        self.last_tick: int = scenario.get("ticks", PAST_ANY_MATCH)
        self.tick = 0
        self.refusals: list[str] = []
        self.slots: list[int] = []  # The command slot of each accepted play.
        self._waiting = deque(plays)

        if self.sandbox:
            decks, forms = zip(*(_sandbox_deck(plays, side) for side in SIDES), strict=True)
        else:
            decks = tuple([card_id(name) for name in scenario["decks"][side]] for side in SIDES)
            forms = ([], [])
        shuffle = not self.sandbox and scenario.get("shuffle", True)
        delay = scenario.get("command_delay", 0)
        self.battle.set_command_delay_ticks(delay, delay)
        self.battle.reset(scenario.get("seed", 0), list(decks), int(shuffle), 0, None, None, [], list(forms))
        if any(FORMS["evolution"] in side for side in forms):
            self._evolve_every_play()

    def _evolve_every_play(self) -> None:
        snapshot = json.loads(self.battle.save())
        for player in snapshot["players"]:
            for counter in player["evo"]:
                counter["cycles"] = 0
        self.battle.load(json.dumps(snapshot).encode())

    def state(self) -> Json:
        """The engine's own view of the battle, which says more than a frame does."""
        state: Json = json.loads(self.battle.state_json())
        state["entities"] = [_entity(*row) for row in state["entities"]]
        return state

    def play(self, play: Json) -> str | None:
        """Hands a play to the battle now. Returns the reason if it is refused."""
        team = SIDES.index(play["side"])
        player = self.state()["players"][team]
        if "ability" in play:
            buttons = [button[3] for button in player["abilities"]]
            if card_id(play["ability"]) not in buttons:
                return "NO_HERO"
            command = (team, HAND + buttons.index(card_id(play["ability"])), 0, 0)
        elif card_id(play["card"]) in player["hand"]:
            slot = player["hand"].index(card_id(play["card"]))
            command = (team, slot, to_engine(play["x"]), to_engine(play["y"]))
        elif self.sandbox:
            raise Unsupported(
                f"tick {self.tick}: cannot deal {play['card']}; keep {play['side']} to four different cards"
            )
        else:
            return "NOT_IN_HAND"
        if code := self.battle.step([command], 0)[0][1]:
            return str(royalesim.DEPLOY_REASONS[code])
        self.slots.append(command[1])
        return None

    def advance(self, target: int) -> None:
        """Runs up to frame `target`, making the plays due before it. The match may end sooner."""
        while self._waiting and self._waiting[0]["tick"] < target:
            play = self._waiting.popleft()
            self._step_to(play["tick"])
            reason = self.play(play)
            if reason and not self.state()["game_over"]:
                what = play.get("card") or play["ability"]
                self.refusals.append(f"tick {play['tick']}: {play['side']} {what} refused: {reason}")
        self._step_to(target)

    def _step_to(self, target: int) -> None:
        if target > self.tick:
            self.battle.step([], target - self.tick)
            self.tick = target
            for tick, team, _, _, code in self.battle.step_commands_run():
                if code:
                    reason = royalesim.DEPLOY_REASONS[code]
                    self.refusals.append(f"tick {tick}: {SIDES[team]} delayed play refused: {reason}")

    def states(self, stride: int) -> Iterator[Json]:
        """The state at every tick divisible by `stride`, to the end of the scenario."""
        for tick in range(0, self.last_tick + 1, stride):
            self.advance(tick)
            state = self.state()
            if state["tick"] < tick:
                return
            yield state

    def finish(self) -> Json:
        """Runs to the end and returns the result line's object, less `file`."""
        self.advance(self.last_tick)
        state = self.state()
        return {
            "ticks": state["tick"],
            "winner": WINNERS[state["winner"]],
            "crowns": [player["crowns"] for player in state["players"]],
            "refused": len(self.refusals),
            "hash": f"{self.battle.state_hash():016x}",
        }

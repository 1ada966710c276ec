"""A fast, deterministic Clash Royale battle simulator for AI search and reinforcement learning."""

import gymnasium

from threecrown._native import ACTIONS, VERSION, Battle, Cards, Diverged, Refused
from threecrown.arena import play
from threecrown.batches import collect, compare, improve, simulate, tournament
from threecrown.coach import advise, counters, kills, review
from threecrown.gym_env import BattleEnv
from threecrown.pettingzoo_env import BattleParallelEnv, parallel_env
from threecrown.settings import BatchSettings, MatchSettings, PolicySettings, Settings
from threecrown.spaces import COLUMNS
from threecrown.vector_env import BattleVectorEnv

__version__ = VERSION
__all__ = [
    "ACTIONS",
    "COLUMNS",
    "BatchSettings",
    "Battle",
    "BattleEnv",
    "BattleParallelEnv",
    "BattleVectorEnv",
    "Cards",
    "Diverged",
    "MatchSettings",
    "PolicySettings",
    "Refused",
    "Settings",
    "advise",
    "collect",
    "compare",
    "counters",
    "improve",
    "kills",
    "parallel_env",
    "play",
    "review",
    "simulate",
    "tournament",
]

gymnasium.register(
    "threecrown/Battle-v0", entry_point="threecrown:BattleEnv", vector_entry_point="threecrown:BattleVectorEnv"
)

"""Plays a match as Blue against `heuristic`, choosing each play by rolling out a sample of the legal ones."""

import numpy as np

import threecrown

DECK = "Giant, Wizard, Minions, Valkyrie, Goblins, Bomber, Arrows, Mini P.E.K.K.A"
CANDIDATES = 40
TICKS_A_TURN = 20


def best_action(battle: threecrown.Battle, rng: np.random.Generator) -> int:
    plays = np.flatnonzero(battle.legal_mask("blue"))[1:]
    if not plays.size:
        return 0
    candidates = [0, *rng.permutation(plays)[:CANDIDATES].tolist()]
    # The rollouts run on forks in which Red's unseen cards are drawn anew, so the search does not cheat.
    results = battle.rollouts("blue", candidates, ticks=240, samples=4, seed=battle.tick)
    return int(candidates[results["score"].argmax()])


battle, rng = threecrown.Battle(DECK, DECK, seed=1), np.random.default_rng(1)
while battle.winner is None:
    if action := best_action(battle, rng):
        print(f"tick {battle.tick}: {battle.describe('blue', action)}")
        battle.act("blue", action)
    battle.step(TICKS_A_TURN, red="heuristic")
print(f"winner: {battle.winner}, crowns: {battle.crowns}")

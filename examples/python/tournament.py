"""Plays some decks against each other, and reads the result with pandas."""

import pandas as pd

import threecrown

result = threecrown.tournament(
    {
        "Hog": "Hog 2.6",
        "Bait": "Log Bait",
        "Giant": "Giant, Wizard, Minions, Valkyrie, Goblins, Bomber, Arrows, Mini P.E.K.K.A",
        "Evolved Giant": "Giant, evo Wizard, Minions, evo Valkyrie, Goblins, Bomber, Arrows, Mini P.E.K.K.A",
    },
    matches=40,
)

ranking = pd.DataFrame(result["decks"]).set_index("name").sort_values("rating", ascending=False)
print(ranking[["rating", "wins", "losses", "win_rate"]].round(2), end="\n\n")
print(pd.DataFrame(result["pairs"]).pivot(index="deck", columns="opponent", values="win_rate").round(2))

"""Snakes and Ladders: referee a game, simulate millions, or get the exact answer.

>>> import ladders
>>> game = ladders.Game(9, {4: 7, 8: 2})
>>> game.simulate(10_000, seed=1, rng="python", skip=2).mean
9.5953
>>> game.solve(exact=True).exact.mean
Fraction(300, 31)

`load` opens a preset or a board file, and `design` makes a board to order. `make_track`, `move`
and `play` are the referee exercise's three functions.
"""

from ._design import Design, design
from ._diagnostics import Error, FileError, GameWarning
from ._game import Game, load
from ._native import VERSION as _VERSION
from ._native import make_track, move, play
from ._picture import Picture
from ._records import (
    BestDie,
    Bin,
    Card,
    Chance,
    Change,
    Diagnostic,
    Event,
    Exact,
    ExactMean,
    Jump,
    JumpUse,
    Move,
    Quantile,
    Square,
)
from ._reports import Explanation, Replay, Simulation, Solution, Strategy, WhatIf
from ._rules import Rules

__version__ = _VERSION
__all__ = [
    "BestDie",
    "Bin",
    "Card",
    "Chance",
    "Change",
    "Design",
    "Diagnostic",
    "Error",
    "Event",
    "Exact",
    "ExactMean",
    "Explanation",
    "FileError",
    "Game",
    "GameWarning",
    "Jump",
    "JumpUse",
    "Move",
    "Picture",
    "Quantile",
    "Replay",
    "Rules",
    "Simulation",
    "Solution",
    "Square",
    "Strategy",
    "WhatIf",
    "design",
    "load",
    "make_track",
    "move",
    "play",
]

# Tracebacks, help and pickles should show the names that users write.
for _name in __all__:
    globals()[_name].__module__ = __name__

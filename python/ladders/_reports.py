"""The results of operations. Their attributes are the fields of the command's JSON."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from . import _native
from ._arguments import Count, Path
from ._diagnostics import error
from ._picture import Picture, preview
from ._records import (
    BestDie,
    Bin,
    Card,
    Chance,
    Change,
    Diagnostic,
    Exact,
    ExactMean,
    Jump,
    JumpUse,
    Move,
    Quantile,
    Square,
    attributes,
    fractions,
)

if TYPE_CHECKING:
    from fractions import Fraction

    from ._game import Game


class Report:
    """What all results have: the `game` that they are of, and their `warnings`."""

    game: Game
    unit: str
    warnings: list[Diagnostic]
    _json: str
    _from: list[int] | None
    _shown: ClassVar[tuple[str, ...]]

    def __init__(self, game: Game, text: str, from_: list[int] | None = None) -> None:
        vars(self).update(attributes(json.loads(text)), game=game, _json=text, _from=from_)

    def to_dict(self) -> dict[str, Any]:
        """Return what the command prints with `--json`, as plain dicts and lists."""
        return dict(json.loads(self._json))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a result cannot be changed, so {name} cannot be set")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self._json, self._from)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Report):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self._json)

    def __repr__(self) -> str:
        figures = ((name, getattr(self, name)) for name in self._shown)
        shown = (f"{name}={_brief(value)}" for name, value in figures if value is not None)
        return f"{type(self).__name__}({', '.join(shown)}, ...)"

    def _seating(self, players: int) -> dict[str, Any]:
        return {"players": players, "from_": self._from, "count": self.unit}


def _brief(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_brief, value[:12]))}{', ...' if len(value) > 12 else ''}]"
    return repr(float(f"{value:.6g}") if isinstance(value, float) else value)


class Replay(Report):
    """A refereed game. Seats and turns count from 1.

    Attributes:
        positions: The roller's square after each roll.
        moves: What each roll did.
        final: Each seat's square at the end.
        winner, finished_on_turn: The seat that finished and the turn of its arrival, if any did.
        unit, length: What the game's length is counted in, and that length if it was won.
        unused_rolls: How many rolls were left. One player uses all; several stop at the win.
        seed, rng: If the die was rolled, what gives this game again.
        deck: Where the game took up the board's deck, if it has one.
    """

    positions: list[int]
    moves: list[Move]
    final: list[int]
    winner: int | None
    finished_on_turn: int | None
    length: int | None
    unused_rolls: int
    seed: int | None
    rng: str | None
    deck: str | None = None
    _shown = ("winner", "finished_on_turn", "final", "positions", "seed")

    @property
    def cards(self) -> list[Card | None]:
        """For each move, the card of the deck that was asked, if one was."""
        deck = self.game.questions
        return [deck[move["card"]] if "card" in move else None for move in self.to_dict()["moves"]]


class Simulation(Report):
    """What came of many games. Lengths describe the finished ones, and are `None` if none did.

    Simulations of one game with different seeds add up, by `+` or `sum`.

    Attributes:
        unit: What lengths are counted in.
        mean, std_error, std_dev, min, max, median, mode, quantiles: Figures of the lengths.
        interval: The mean's 95% confidence interval, as `[low, high]`.
        games_needed: With `precision`, how many games make that interval so narrow.
        exact_mean: The solver's mean, if it was quick to find.
        histogram: Each length that occurred, with its number of games.
        lengths: If asked for, each game's length in order.
        games, unfinished: How many games were played, and how many of them did not finish.
        trapped, max_rolls: How many of those never could, and the roll that cut off the others.
        wins: Each seat's share of all games.
        partial: Whether it stopped before it had played all the games asked for.
        seed, rng: What gives this result again. A sum has no `seed`.
        seeds: The seed of each simulation in a sum.
    """

    mean: float | None
    std_error: float | None
    interval: list[float] | None
    games_needed: int | None
    std_dev: float | None
    min: int | None
    max: int | None
    median: int | None
    mode: int | None
    quantiles: list[Quantile] | None
    exact_mean: float | None
    histogram: list[Bin]
    lengths: list[int | None] | None
    games: int
    unfinished: int
    trapped: int
    max_rolls: int
    wins: list[float]
    partial: bool
    seed: int | None
    seeds: list[int]
    rng: str
    _shown = ("games", "unit", "mean", "std_error", "median", "unfinished", "seeds")

    def __init__(self, game: Game, text: str, from_: list[int] | None = None) -> None:
        super().__init__(game, text, from_)
        vars(self).setdefault("seeds", [self.seed])

    def plot(self, path: Path | None = None) -> Picture:
        """Draw the histogram beside the exact curve, and save it if there is a `path`."""
        seating = self._seating(len(self.wins))
        return Picture(self.game, "plot_simulation", (seating, self._json), path)

    def __add__(self, other: Simulation) -> Simulation:
        if not isinstance(other, Simulation):
            return NotImplemented
        if not self.game._native.plays_like(other.game._native):
            games = f"{self.game!r} and {other.game!r}"
            raise error([("conflict", f"the simulations are of different games: {games}")])
        if self._first_squares() != other._first_squares():
            fault = "the simulations differ in their players, or in where those begin"
            raise error([("conflict", f"{fault}; choose the same for both (players=, from_=)")])
        return Simulation(self.game, _native.add_simulations(self._json, other._json), self._from)

    def __radd__(self, other: int) -> Simulation:
        # `sum` begins with 0.
        return self if other == 0 else NotImplemented

    def _first_squares(self) -> list[int]:
        return self._from or [self.game.rules.start] * len(self.wins)

    def _repr_svg_(self) -> str | None:
        return preview(self.plot)


class Solution(Report):
    """How long a game takes, without sampling. What was not asked for is `None`.

    Attributes:
        unit: What lengths are counted in.
        mean, std_dev: `None` if a game may never end.
        mean_status: "ok", "infinite", "overflow" or "uncertain". A design's may be "simulated".
        std_error: That of a simulated mean.
        finish_probability: The chance that a game ends.
        exact: With `exact=True`, fractions.
        after: For each square from 0, the chance that one token rests there after those rolls.
        reach: The chance that one token ever reaches that square, or does so `before` the other.
        mean_if_finished, min, median, mode, quantiles: Figures of the games that finish.
        shortest_rolls: All players' rolls in one of the shortest games.
        distribution: Each length with its chance.
        wins: Each seat's chance to win.
        traps: The squares where a token can come to rest and never finish.
        omitted: The names of the attributes that were left out as too costly.
        squares, jump_uses: With `squares=True`, how one token uses each square and jump.
    """

    mean: float | None
    std_dev: float | None
    mean_status: str
    std_error: float | None = None
    finish_probability: float
    exact: Exact | None = None
    after: list[float] | None = None
    reach: float | None = None
    mean_if_finished: float | None = None
    min: int | None = None
    median: int | None = None
    mode: int | None = None
    quantiles: list[Quantile] | None = None
    shortest_rolls: list[int | str] | None = None
    distribution: list[Chance] | None = None
    wins: list[float] | None = None
    traps: list[int] | None = None
    omitted: list[str] | None = None
    squares: list[Square] | None = None
    jump_uses: list[JumpUse] | None = None
    _shown = ("unit", "mean", "mean_status", "std_dev", "median", "wins")

    def plot(self, path: Path | None = None) -> Picture:
        """Draw the distribution, and save it if there is a `path`."""
        if self.wins is None:
            raise error([("conflict", "a brief solution has no plot; solve in full (brief=)")])
        seating = self._seating(len(self.wins))
        return Picture(self.game, "plot_solution", (seating, self._json), path)

    def _repr_svg_(self) -> str | None:
        return preview(self.plot)


class Explanation(Report):
    """The way to one token's mean number of rolls. Print it, or show it in a notebook.

    Attributes:
        states: The squares where a token can rest, ascending. The finish is the last.
        matrix: The chance of going from the row's state to the column's in one roll.
        remaining, visits: For each state, the mean rolls left, and the mean rolls made from it.
        mean: From the start. It is `None` if a game may never end.
        idle_jumps: The jumps whose removal would leave the mean as it is.
    """

    unit = "rolls"
    states: list[int]
    matrix: list[list[Fraction]]
    remaining: list[Fraction | None]
    visits: list[Fraction | None]
    mean: Fraction | None
    idle_jumps: list[Jump]
    _documents: dict[str, str]
    _shown = ("mean", "states", "idle_jumps")

    def __init__(self, game: Game, text: str, documents: dict[str, str]) -> None:
        super().__init__(game, text)
        for name in ("matrix", "remaining", "visits", "mean"):
            vars(self)[name] = fractions(vars(self)[name])
        vars(self)["_documents"] = documents

    def markdown(self) -> str:
        """Return the text of a Markdown file."""
        return self._documents["markdown"]

    def html(self) -> str:
        """Return the text of an HTML file, which holds a picture of the board."""
        return self._documents["html"]

    def __str__(self) -> str:
        return self._documents["text"]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self._json, self._documents)

    def _repr_html_(self) -> str:
        return self._documents["notebook"]


class WhatIf(Report):
    """The `mean` of a game as it is, and what each of the `changes` would make of it.

    A mean that had to be simulated has a `std_error`.
    """

    mean: float | None
    std_error: float | None = None
    changes: list[Change]

    def __repr__(self) -> str:
        changes = "".join(f"    {change!r},\n" for change in self.changes)
        return f"WhatIf(unit={self.unit!r}, mean={_brief(self.mean)}, changes=[\n{changes}])"


class Strategy(Report):
    """The best play of one token.

    Attributes:
        mean: The mean number of rolls. `None` if no way of playing is sure to finish.
        mean_status: "ok", "infinite" or "uncertain".
        start: The square where the token begins.
        exact: With `exact=True`, the mean as a fraction.
        dice: Those to choose from.
        alone: For each, the mean if only it is rolled and every ladder is climbed.
        declined: The feet of the ladders that are best left.
        squares: What to roll on each square, from 0 to the finish.
    """

    mean: float | None
    mean_status: str
    start: int
    exact: ExactMean | None = None
    dice: list[str]
    alone: list[float | None]
    declined: list[int]
    squares: list[BestDie]
    _shown = ("mean", "mean_status", "dice", "alone", "declined")

    def draw(
        self,
        path: Path | None = None,
        *,
        paper: Literal["a4", "a3", "letter"] | None = None,
        theme: Literal["colour", "bw"] = "colour",
        columns: Count | None = None,
    ) -> Picture:
        """Draw the choices on the board, and save that if there is a `path`. See `Game.draw`."""
        looks = {"paper": paper, "theme": theme, "columns": columns}
        return Picture(self.game, "draw_strategy", (looks, self._json), path)

    def _repr_svg_(self) -> str | None:
        return preview(self.draw)

"""Boards made to order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Changes, Count, Path, Squares, Unit
from ._game import Game, _made, options
from ._reports import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Design(Game):
    """A game that `design` made.

    Attributes:
        mean: The mean length of a game, for the players that it was made for.
        solution: The solver's whole answer for them, or a simulation's if that would take too long.
        reached: Whether it is all that was asked for. If not, it is the closest that was found.
        asked: In a quiz, about how many questions a game asks.
        seed: What gives this board again.
    """

    mean: float | None
    solution: Solution
    reached: bool
    asked: int | None
    seed: int
    _made_for: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """Return the board file with its mean, as `ladders design --json` prints it."""
        more = {"std_error": self.solution.std_error, "asked": self.asked}
        given = {name: value for name, value in more.items() if value is not None}
        return super().to_dict() | {"mean": self.mean} | given

    def _drawing(self) -> dict[str, Any]:
        return self._made_for

    def __repr__(self) -> str:
        figures = f"mean={self.mean}, reached={self.reached}, seed={self.seed}"
        return f"{super().__repr__()[:-1]}, {figures})"


def design(
    board: Game | Path | None = None,
    *,
    ladders: Count | None = None,
    snakes: Count | None = None,
    any: Count | None = None,
    mean: float | None = None,
    minutes: float | None = None,
    within: float | None = None,
    seconds_per_turn: float | None = None,
    tolerance: float | None = None,
    max_p90: float | None = None,
    time_limit: float | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    columns: Count | None = None,
    players: Count | None = None,
    from_: Squares | None = None,
    count: Unit = None,
    **changes: Unpack[Changes],
) -> Design:
    """Make a board to order, or add jumps to one. A missed target is a warning.

    >>> round(design(size=30, mean=15, seed=1).mean)
    15

    Args:
        board: A game, a preset or a file to add to. Without it or `size`, there are 100 squares,
            or for a quiz as many as suit it.
        ladders, snakes: How many to add. By default, about one of each for every twelve squares.
        any: Instead, add at most this many jumps of either kind, with no care for the looks.
        mean: The mean length that is wanted.
        minutes: Instead, the mean in minutes. `tolerance` and `max_p90` are then in minutes too.
        within: Instead, the minutes within which nine games in ten are to end.
        seconds_per_turn: For `minutes` and `within`. By default 10, or 30 with a deck.
        tolerance: How far the mean may be from the target. By default, 1% of that.
        max_p90: Nine games in ten must be no longer than this.
        time_limit: Search for this many seconds if need be.
        seed, threads: The same seed gives the same board, on any number of threads.
        columns: The number of squares in a row, for the looks.
        players, from_, count, changes: As for `Game` and `Game.replace`.
    """
    chosen = options(locals())
    if isinstance(board, Game) and not changes and not board.questions:
        base = board
    else:
        given = board._native if isinstance(board, Game) else board
        base = _made(_native.Game.to_design(given, dict(changes), chosen))

    made = Design.__new__(Design)
    made._native, report, reached, seed, asked = base._native.design(chosen)
    solution = Solution(made, *report)
    vars(made).update(
        solution=solution, mean=solution.mean, reached=reached, seed=seed, asked=asked
    )
    players = len(report[1]) if report[1] else players
    made._made_for = {"players": players, "seconds_per_turn": seconds_per_turn}
    return made

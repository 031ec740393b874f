"""The rows of reports. They are named tuples, so NumPy and pandas take lists of them as tables."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from fractions import Fraction


class Diagnostic(NamedTuple):
    """A warning. Codes are stable; the wording of messages is not."""

    code: str
    message: str


class Jump(NamedTuple):
    """A ladder or a snake."""

    from_: int
    to: int


class Card(NamedTuple):
    """A question of a deck. If there are `choices`, the `answer` is the text of one."""

    text: str
    choices: Sequence[str] = ()
    answer: str | None = None


class Bin(NamedTuple):
    """How many simulated games had a length."""

    length: int
    games: int


class Chance(NamedTuple):
    """The exact chance that a game has a length."""

    length: int
    probability: float


class Quantile(NamedTuple):
    """The least length that at least the share `q` of the finished games do not exceed."""

    q: float
    length: int


class Square(NamedTuple):
    """The expected length from a square, and rolls made from it. `None` is infinite.

    `visits` counts each return, so it is not the chance of landing there. That is `reach`.
    """

    square: int
    remaining: float | None
    visits: float | None


class BestDie(NamedTuple):
    """The mean rolls from a square with the best play, and the place in `dice` of what to roll."""

    square: int
    remaining: float | None
    die: int | None


class JumpUse(NamedTuple):
    """How many times a jump is taken in a game, on average. `None` is infinite."""

    from_: int
    to: int
    uses: float | None


class Exact(NamedTuple):
    """Fractions. There is no mean or variance if a game may never end.

    `reach` and `remaining`, which has one for each square from 0, are there if they were asked for.
    """

    mean: "Fraction | None"
    variance: "Fraction | None"
    finish_probability: "Fraction"
    reach: "Fraction | None" = None
    remaining: "list[Fraction | None] | None" = None


class ExactMean(NamedTuple):
    """A fraction, unless no way of playing is sure to finish."""

    mean: "Fraction | None"


class Event(NamedTuple):
    """Something that happened during a move. The fields that its `kind` lacks are `None`."""

    kind: str
    from_: int | None = None
    to: int | None = None
    player: int | None = None
    turn: int | None = None
    needs: int | None = None
    square: int | None = None
    right: bool | None = None

    def __repr__(self) -> str:
        return _without_nones(self)


class Move(NamedTuple):
    """What one roll did. `landed` is the square after any overshoot and before any jump."""

    turn: int
    player: int
    roll: int
    from_: int
    landed: int
    to: int
    events: list[Event]


class Change(NamedTuple):
    """A change to a game, and the mean after it. The fields that its `kind` lacks are `None`."""

    kind: str
    mean: float | None
    delta: float | None
    from_: int | None = None
    to: int | None = None
    overshoot: str | None = None
    die: str | None = None
    added: list[Jump] | None = None
    removed: list[Jump] | None = None
    std_error: float | None = None

    def __repr__(self) -> str:
        return _without_nones(self)


def _without_nones(record: Event | Change) -> str:
    shown = (f"{name}={value!r}" for name, value in record._asdict().items() if value is not None)
    return f"{type(record).__name__}({', '.join(shown)})"


def attributes(report: dict[str, Any]) -> dict[str, Any]:
    """The fields of a JSON object, with Python's names and types."""
    return {
        "from_" if name == "from" else name: (
            _READERS[name](value) if name in _READERS and value is not None else value
        )
        for name, value in report.items()
    }


def _rows(record: Callable[..., object]) -> Callable[[list[Any]], object]:
    return lambda rows: [
        record(**attributes(row)) if isinstance(row, dict) else record(*row) for row in rows
    ]


def _without_card(move: dict[str, Any]) -> dict[str, Any]:
    """Programs unpack a `Move`, so it cannot grow. A replay has its `cards` instead."""
    return {name: value for name, value in move.items() if name != "card"}


def _by_square(texts: dict[str, str]) -> dict[int, str]:
    return {int(square): text for square, text in texts.items()}


def fractions(texts: str | list[Any] | None) -> Any:
    """A fraction for a text like "294/31", and for a list of such texts, a list."""
    # This would add a fifth to the time that `import ladders` takes.
    from ._fractions import read

    if isinstance(texts, list):
        return [fractions(text) for text in texts]
    return None if texts is None else read(texts)


def _exact(texts: dict[str, Any]) -> Exact | ExactMean:
    record = Exact if "variance" in texts else ExactMean
    return record._make(fractions(texts.get(name)) for name in record._fields)


_READERS: dict[str, Callable[[Any], object]] = {
    "added": _rows(Jump),
    "answers": _by_square,
    "changes": _rows(Change),
    "distribution": _rows(Chance),
    "events": _rows(Event),
    "exact": _exact,
    "histogram": _rows(Bin),
    "idle_jumps": _rows(Jump),
    "jump_uses": _rows(JumpUse),
    "jumps": _rows(Jump),
    "labels": _by_square,
    "moves": lambda rows: _rows(Move)([_without_card(row) for row in rows]),
    "quantiles": _rows(Quantile),
    "questions": _rows(Card),
    "removed": _rows(Jump),
    "squares": lambda rows: _rows(BestDie if "die" in rows[0] else Square)(rows),
    "warnings": _rows(Diagnostic),
}

"""A board with its rules, and all that can be asked about it."""

from __future__ import annotations

import json
from array import array
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._arguments import Changes, Count, Jumps, Path, Rng, Roll, Settings, Squares, Unit
from ._diagnostics import error
from ._picture import Picture, preview
from ._records import Card, Diagnostic, Jump, attributes
from ._reports import Explanation, Replay, Simulation, Solution, Strategy, WhatIf
from ._rules import Die, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

    _Sparse = tuple[array[float], tuple[array[int], array[int]]]

MOST_DENSE_STATES = 2500


class Game:
    """A board with its rules. It cannot be changed, but `replace` makes a changed copy.

    >>> Game(9, {4: 7, 8: 2}, overshoot="stay").solve().median
    6

    Args:
        size: The finish. Squares run from 0, just off the board, to this.
        jumps: Ladders and snakes, as a dict `{from: to}`, as pairs, or as a table with names.
        roll_again, miss_turn: The squares that give another roll, and those that cost a turn.
        name: What the board is called.
        labels: Text for squares, as a dict, a DataFrame or the path of a table.
        answers: The answers to labels that are questions, as a dict by square.
        words: More text, which fills the free squares in order. A word may be `(question, answer)`.
        questions: A deck for a quiz: the path of a bank, a DataFrame, or a list of `Card` or pairs.
        print: Its own wording and layout in print, as a dict like the table in a board file.

    Each rule is a keyword too. A die may also be a list of faces, or a dict of their weights.

        {rules}

    The methods that measure a game all take these:

        players: How many. The game ends when one finishes.
        from_: Each seat's square, instead of the start. This implies their number.
        count: Count all "rolls" (the default for one player), all "turns" (for several), or the
            winner's turns ("rounds").
    """

    def __init__(self, size: Count, jumps: Jumps = (), **settings: Unpack[Settings]) -> None:
        self._native = _native.Game.load([], {"size": size, "jumps": jumps, **settings})
        self._native.warn()

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return attributes(json.loads(self._native.json()))

    @property
    def name(self) -> str | None:
        """What the board is called."""
        name: str | None = self._fields["name"]
        return name

    @property
    def size(self) -> int:
        """The finish."""
        return int(self._fields["size"])

    @property
    def jumps(self) -> list[Jump]:
        """The ladders and snakes, in the order of the squares where they begin."""
        return list(self._fields["jumps"])

    @property
    def ladders(self) -> list[Jump]:
        """The jumps that lead up."""
        return [jump for jump in self.jumps if jump.to > jump.from_]

    @property
    def snakes(self) -> list[Jump]:
        """The jumps that lead down."""
        return [jump for jump in self.jumps if jump.to < jump.from_]

    @property
    def roll_again(self) -> list[int]:
        """The squares that give one more roll."""
        return list(self._fields["roll_again"])

    @property
    def miss_turn(self) -> list[int]:
        """The squares that end the turn and cost the next."""
        return list(self._fields["miss_turn"])

    @property
    def labels(self) -> dict[int, str]:
        """The text on squares."""
        return dict(self._fields["labels"])

    @property
    def answers(self) -> dict[int, str]:
        """The answers to labels that are questions."""
        return dict(self._fields.get("answers", {}))

    @property
    def questions(self) -> list[Card]:
        """The deck, from which a quiz takes its questions."""
        return list(self._fields.get("questions", []))

    @property
    def print(self) -> dict[str, Any]:
        """Its own wording and layout in print."""
        return dict(self.to_dict().get("print", {}))

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return Rules(**_with_tuples(json.loads(self._native.rules())))

    @property
    def warnings(self) -> list[Diagnostic]:
        """What was doubtful when the game was made."""
        return list(self._fields["warnings"])

    def replace(self, **changes: Unpack[Changes]) -> Game:
        """Return a changed copy. It takes the arguments of `Game`, and `remove`.

        As with the command's flags, `jumps`, marks and words are added, `remove` first takes away
        the jumps that begin on some squares, and `labels` and `answers` replace those on their own
        squares. All else, the whole of `print` too, takes the place of what was there.

        >>> load("mini").replace(remove=[8], jumps={6: 1}).jumps
        [Jump(from_=4, to=7), Jump(from_=6, to=1)]
        """
        return _made(self._native.replace(dict(changes)))

    def play(
        self,
        rolls: Iterable[Roll] | None = None,
        *,
        seed: Count | None = None,
        rng: Rng = None,
        deck: str | None = None,
        players: Count | None = None,
        from_: Squares | None = None,
        count: Unit = None,
    ) -> Replay:
        """Referee the `rolls`, or without them roll the die from `seed` until the game ends.

        A roll of several dice is their total, `(3, 4)` or `"3+4"`. In a quiz, `"4y"` and `"4n"` add
        a right and a wrong answer. A `deck` like "7:12" shuffles the cards by the seed 7, and passes
        over 12 of them.

        >>> load("track10").play([2, 1, 2]).positions
        [7, 8, 10]
        """
        return Replay(self, self._native.play(options(locals())))

    def simulate(
        self,
        games: Count = 1_000_000,
        *,
        seed: Count | None = None,
        rng: Rng = "fast",
        skip: Count = 0,
        lengths: bool = False,
        max_rolls: Count | None = None,
        threads: Count | None = None,
        precision: float | None = None,
        quantiles: Iterable[float] | None = None,
        players: Count | None = None,
        from_: Squares | None = None,
        count: Unit = None,
    ) -> Simulation:
        """Play many games, and describe their lengths.

        Args:
            games: How many.
            seed: Below 2**53. By default it is random, and the result has it.
            rng: "python" rolls what `random.seed(seed)` and `random.randint` would.
            skip: With "python", play and discard this many games first.
            lengths: With "python", list each game's length.
            max_rolls: A game that has not ended after this many rolls is unfinished.
            threads: By default, one for each core. It does not change the result.
            precision: Tell how many games make the mean's 95% interval this wide to each side.
            quantiles: By default 0.1, 0.25, 0.5, 0.75, 0.9 and 0.99.
        """
        return Simulation(self, *self._native.simulate(options(locals())))

    def solve(
        self,
        *,
        exact: bool = False,
        brief: bool = False,
        squares: bool = False,
        after: Count | None = None,
        reach: Count | None = None,
        before: Count | None = None,
        force: bool = False,
        quantiles: Iterable[float] | None = None,
        players: Count | None = None,
        from_: Squares | None = None,
        count: Unit = None,
    ) -> Solution:
        """Work out how long a game takes and who wins, without sampling.

        Args:
            exact: Add fractions for the mean, the variance, `reach` and each of the `squares`.
            brief: Only the mean, the standard deviation and the chance of finishing.
            squares: Add how one token uses each square and jump.
            after: Add where one token is after this many rolls.
            reach: Add the chance that one token ever reaches this square.
            before: Count that only if it comes before the token reaches this square.
            force: Work out the distribution even if that takes more than a few seconds.
            quantiles: By default 0.1, 0.25, 0.5, 0.75, 0.9 and 0.99.
        """
        return Solution(self, *self._native.solve(options(locals())))

    def explain(self, *, from_: Squares | None = None) -> Explanation:
        """Work out one token's mean number of rolls step by step, in exact fractions.

        It takes up to 40 squares where a token can rest. Print the result, or show it in a notebook.

        >>> load("mini").explain().remaining[1]
        Fraction(294, 31)
        """
        return Explanation(self, *self._native.explain(options(locals())))

    def what_if(
        self,
        *,
        jumps: Jumps | None = None,
        remove: Squares | None = None,
        players: Count | None = None,
        from_: Squares | None = None,
        count: Unit = None,
    ) -> WhatIf:
        """Tell what each small change would do to the mean, or what `jumps` and `remove` would."""
        return WhatIf(self, self._native.what_if(options(locals())))

    def strategy(
        self,
        choose: Iterable[Die] | None = None,
        *,
        optional_ladders: bool = False,
        exact: bool = False,
        from_: Squares | None = None,
    ) -> Strategy:
        """Work out the best play of one token: that with the least mean number of rolls.

        >>> best = load("track30").strategy(["d4", "d6"])
        >>> round(best.mean, 4), best.dice[best.squares[0].die]
        (12.1556, 'd4')

        Args:
            choose: The dice to pick from before each roll. By default, only the game's own.
            optional_ladders: Whether the token may stay on the foot of a ladder.
            exact: Add the mean as a fraction.
        """
        return Strategy(self, self._native.strategy(options(locals())))

    def check(self) -> list[Diagnostic]:
        """Look for traps and for jumps that are never taken, and return all warnings."""
        return list(attributes(json.loads(self._native.check()))["warnings"])

    def draw(
        self,
        path: Path | None = None,
        *,
        paper: Literal["a4", "a3", "letter"] | None = None,
        theme: Literal["colour", "bw"] = "colour",
        heat: Literal["visits", "remaining"] | None = None,
        blank: bool = False,
        tiles: str | None = None,
        columns: Count | None = None,
        players: Count | None = None,
        seconds_per_turn: float | None = None,
    ) -> Picture:
        """Draw the board, and save it as SVG, PNG or PDF if there is a `path`.

        Args:
            paper: The sheet to fill. By default, the page is cut to fit.
            theme: "bw" saves ink.
            heat: Colour the squares by how often a token is there, or by how long is left.
            blank: Leave out the jumps, for pupils to draw their own.
            tiles: For a PDF, a poster of so many sheets across and down, like "2x2".
            columns: The number of squares in a row.
            players, seconds_per_turn: For the minutes in the footer. By default, 2 and 10,
                or 30 seconds with a deck.
        """
        chosen = {name: value for name, value in options(locals()).items() if value is not None}
        return Picture(self, "draw", (self._drawing() | chosen,), path)

    def save(self, path: Path) -> None:
        """Save the board file as TOML, JSON or CSV, by the ending of `path`.

        A different file that was there is kept as `NAME.bak`, and a warning says so.
        """
        self._native.save(path)

    def to_dict(self) -> dict[str, Any]:
        """Return the board file, as `ladders check --json` prints it."""
        return dict(json.loads(self._native.json()))

    @overload
    def transition_matrix(self, *, dense: Literal[False] = False) -> _Sparse: ...
    @overload
    def transition_matrix(self, *, dense: Literal[True]) -> list[list[float]]: ...
    def transition_matrix(self, *, dense: bool = False) -> _Sparse | list[list[float]]:
        """Return the chance that a roll takes a lone token from each state to each other.

        It comes as `(chances, (rows, columns))`, which `scipy.sparse.csr_array` takes. With `dense`
        it is a list of rows, which `numpy.array` and `pandas.DataFrame` take, for up to 2,500
        states. The states are the squares from 0 to the finish, which leads to itself, and any
        more in `states`.
        """
        if dense and (self.size >= MOST_DENSE_STATES or len(self.states()) > MOST_DENSE_STATES):
            cause = f"a dense matrix has up to {MOST_DENSE_STATES:,} states, and this game has more"
            raise error([("limit", f"{cause}; take the sparse one (dense=)")])
        _, *parts = self._native.transition_matrix()
        rows, columns, chances = array("i", parts[0]), array("i", parts[1]), array("d", parts[2])
        if not dense:
            return chances, (rows, columns)
        matrix = [[0.0] * (rows[-1] + 1) for _ in range(rows[-1] + 1)]
        for row, column, chance in zip(rows, columns, chances, strict=True):
            matrix[row][column] = chance
        return matrix

    def states(self) -> list[int]:
        """Return the square of each state of the transition matrix.

        Under the rule `third`, tokens in the middle of a turn follow the finish.
        """
        return array("i", self._native.transition_matrix()[0]).tolist()

    def _drawing(self) -> dict[str, Any]:
        return {}

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"a game cannot be changed; replace({name}=...) makes a copy")
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.size, *self.jumps))

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self) | {"_native": _keywords(self._native)}
        # What was doubtful about a file is not found again in the board that it gave.
        return state | {"_fields": self.warnings}

    def __setstate__(self, state: dict[str, Any]) -> None:
        warnings = state.pop("_fields")
        vars(self).update(state, _native=_native.Game.load([], state["_native"]))
        self._fields["warnings"] = warnings

    def __repr__(self) -> str:
        keywords = _keywords(self._native)
        plain = _keywords(_native.Game.load([], {"size": 1}))
        size = keywords.pop("size")
        jumps = dict(keywords.pop("jumps"))
        chosen = {name: value for name, value in keywords.items() if value != plain.get(name)}
        parts = [size, _short(jumps), *(f"{name}={_short(v)}" for name, v in chosen.items())]
        return f"{type(self).__name__}({', '.join(map(str, parts))})"

    def _repr_svg_(self) -> str | None:
        return preview(self.draw)


_RULE_HELP = "\n        ".join(f"{key}: {words}" for key, words in _native.rule_help())
Game.__doc__ = Game.__doc__ and Game.__doc__.replace("{rules}", _RULE_HELP)


def load(*board: Path, **changes: Unpack[Changes]) -> Game:
    """Open a preset, or files that make one board together, with changes as for `Game.replace`.

    The presets are "mini", "track10", "track30", "classic" and "classic-48". A file may be text,
    CSV, xlsx, JSON, TOML, YAML or pasted code.

    >>> load("mini", overshoot="win")
    Game(9, {4: 7, 8: 2}, name='Mini', overshoot='win')
    """
    return _made(_native.Game.load(board, dict(changes)))


def _made(native: _native.Game) -> Game:
    game = Game.__new__(Game)
    game._native = native
    native.warn()
    return game


def _keywords(native: _native.Game) -> dict[str, Any]:
    """The changes that make this game of an empty board."""
    draft: dict[str, Any] = json.loads(native.draft())
    for table in ("labels", "answers"):
        draft[table] = {int(square): text for square, text in draft[table].items()}
    draft["words"] = [word if answer is None else (word, answer) for word, answer in draft["words"]]
    rules = draft.pop("rules")
    return draft | _with_tuples(rules)


def _with_tuples(rules: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in rules.items()}


def _short(value: object) -> str:
    return (
        f"<{len(value):,} items>"
        if isinstance(value, list | dict) and len(value) > 40
        else repr(value)
    )


def options(arguments: dict[str, Any]) -> dict[str, Any]:
    """A method's arguments, for the native module to take its options from."""
    return {name: value for name, value in arguments.items() if name != "self"}

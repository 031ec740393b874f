"""The types of arguments. They rest on protocols, so NumPy's numbers and arrays fit them."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

from ._rules import RuleKeywords

Path: TypeAlias = str | PathLike[str]
# A whole number, which may be written as 1e6.
Count: TypeAlias = SupportsIndex | float
Squares: TypeAlias = Iterable[SupportsIndex]
Jumps: TypeAlias = Mapping[Any, SupportsIndex] | Iterable[Squares] | Iterable[Mapping[str, Any]]
Roll: TypeAlias = SupportsIndex | str | Squares
Rng: TypeAlias = Literal["fast", "python"] | None
Unit: TypeAlias = Literal["rolls", "turns", "rounds"] | None


class Track(Protocol):
    """A list, a tuple or an array of squares."""

    def __len__(self) -> int: ...
    def __getitem__(self, square: int, /) -> Any: ...


class Settings(RuleKeywords, total=False):
    """What a board has besides its size and its jumps."""

    name: str
    roll_again: Squares
    miss_turn: Squares
    labels: Mapping[int, str] | Path
    answers: Mapping[int, str]
    words: Iterable[str | tuple[str, str]]
    questions: Path | Iterable[Any]
    print: Mapping[str, object]


class Changes(Settings, total=False):
    """Changes to a board that exists."""

    size: Count
    jumps: Jumps
    remove: Squares

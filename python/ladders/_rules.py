"""The types of the rules, for editors and type checkers. The engine's table gives their meaning."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, SupportsFloat, SupportsIndex, TypeAlias, TypedDict

Die: TypeAlias = str | Iterable[SupportsIndex] | Mapping[int, object]


class RuleKeywords(TypedDict, total=False):
    """The rules, as keyword arguments."""

    overshoot: Literal["bounce", "stay", "win"]
    die: Die
    start: SupportsIndex
    chains: Literal["single", "follow"]
    again: Literal["none", "highest", "doubles"] | SupportsIndex
    third: Literal["allow", "end", "cancel", "restart"]
    enter: SupportsIndex | Iterable[SupportsIndex] | None
    capture: bool
    jump_after_bounce: bool
    quiz: str | Iterable[Literal["ladders", "snakes", "labels"]]
    success: str | SupportsFloat


class Rules(NamedTuple):
    """The rules in force. `enter` is `None`, one roll, or a tuple of several."""

    overshoot: str
    jump_after_bounce: bool
    die: str
    start: int
    chains: str
    again: str
    third: str
    enter: int | tuple[int, ...] | None
    capture: bool
    quiz: tuple[str, ...]
    success: str

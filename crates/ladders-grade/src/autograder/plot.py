"""Stands in for matplotlib when a file is run in the page. It draws histograms, and passes over the rest."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from .dice import Absent

MOST_BARS = 2000


class Pyplot(Absent):
    """It is also its own figure and axes."""

    def __init__(self) -> None:
        self.charts: list[dict[str, Any]] = []
        self.chart: dict[str, Any] = {}

    def __getattr__(self, name: str) -> Any:
        if name in ("plot", "bar", "scatter", "pie", "boxplot"):
            return lambda *_, **__: print(f"This page draws only plt.hist, and so not plt.{name}.")
        return self if name == "pyplot" else super().__getattr__(name)

    def hist(
        self, x: Iterable[float], bins: int | str | Iterable[float] = 10, **more: Any
    ) -> tuple[list[float], list[float], list[object]]:
        values = [float(value) for value in x]
        if isinstance(bins, str):
            print(f"This page does not know bins={bins!r}, and takes 10.")
            bins = 10
        edges = even_edges(more.get("range") or values, bins) if isinstance(bins, int) else [*bins]
        widths = [high - low for low, high in pairwise(edges)]
        if not 0 < len(widths) <= MOST_BARS or min(widths) <= 0.999 * max(widths):
            raise ValueError(
                f"this page draws from 1 to {MOST_BARS} bins, which must all be as wide"
            )
        heights = [0.0] * len(widths)
        inside = [value for value in values if edges[0] <= value <= edges[-1]]
        for value in inside:
            # The last bin has both of its edges.
            heights[min(bisect_right(edges, value), len(widths)) - 1] += 1
        if more.get("density") and inside:
            heights = [count / len(inside) / widths[0] for count in heights]
        if "heights" in self.chart:
            self.show()
        self.chart |= {"heights": heights, "left": edges[0], "width": widths[0]}
        self.charts.append(self.chart)
        return heights, edges, []

    def title(self, label: object, *_: object, **__: object) -> None:
        self.chart["title"] = str(label)

    def xlabel(self, label: object, *_: object, **__: object) -> None:
        self.chart["across"] = str(label)

    def ylabel(self, label: object, *_: object, **__: object) -> None:
        self.chart["up"] = str(label)

    set_title, set_xlabel, set_ylabel = title, xlabel, ylabel

    def show(self, *_: object, **__: object) -> None:
        self.chart = {}

    def subplots(self, nrows: int = 1, ncols: int = 1, **_: object) -> tuple["Pyplot", object]:
        """Several charts are drawn one below the other."""
        count = nrows * ncols
        return self, self if count == 1 else [self] * count

    def figure(self, *_: object, **__: object) -> "Pyplot":
        return self

    gca = gcf = subplot = add_subplot = figure


def even_edges(values: Iterable[float], bins: int) -> list[float]:
    low, high = min(values, default=0), max(values, default=1)
    if low == high:
        low, high = low - 0.5, high + 0.5
    return [low + (high - low) * index / bins for index in range(min(bins, MOST_BARS + 1) + 1)]

"""Pictures, as files and in a notebook."""

import re
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _native
from ._arguments import Path
from ._diagnostics import Error, GameWarning

if TYPE_CHECKING:
    from ._game import Game


class Picture:
    """A board or a plot. It shows itself in Jupyter."""

    def __init__(
        self, game: "Game", method: str, arguments: tuple[object, ...], path: Path | None = None
    ) -> None:
        # It pickles as the call that draws it.
        self._call = (game, method, arguments)
        self._native: _native.Picture = getattr(game._native, method)(*arguments)
        if path is not None:
            self.save(path)

    def svg(self) -> str:
        """Return the text of an SVG file."""
        return self._native.svg()

    def png(self) -> bytes:
        """Return the bytes of a PNG file."""
        return self._native.png()

    def pdf(self) -> bytes:
        """Return the bytes of a PDF file."""
        return self._native.pdf()

    def save(self, path: Path) -> None:
        """Save it as SVG, PNG or PDF, by the ending of `path`."""
        self._native.save(path)

    def __reduce__(self) -> tuple[object, ...]:
        return Picture, self._call

    def __repr__(self) -> str:
        return "<ladders.Picture: svg(), png(), pdf() or save(path)>"

    def _repr_svg_(self) -> str:
        # At its size in print, a board would be taller than the window.
        return re.sub(
            r'(width|height)="([\d.]+)mm"',
            lambda side: f'{side[1]}="{2.5 * float(side[2]):.0f}"',
            self.svg(),
            count=2,
        )


def preview(draw: Callable[[], Picture]) -> str | None:
    """A picture that nobody asked for: it gives no warnings, and if it fails the repr will do."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", GameWarning)
            return draw()._repr_svg_()
    except Error:
        return None

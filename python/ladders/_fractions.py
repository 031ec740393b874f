"""Fractions of any length.

`int` refuses to read or write more than 4,300 digits, but a Decimal has no such limit.
"""

from decimal import Decimal
from fractions import Fraction

# Python's limit can be set as low as this.
MOST_PLAIN_DIGITS = 640


class LongFraction(Fraction):
    """A fraction that can be printed, however long it is."""

    def __repr__(self) -> str:
        return f"Fraction({Decimal(self.numerator)}, {Decimal(self.denominator)})"

    def __str__(self) -> str:
        return f"{Decimal(self.numerator)}/{Decimal(self.denominator)}"

    def __reduce__(self) -> tuple[type, tuple[int, int]]:
        return type(self), (self.numerator, self.denominator)


def read(text: str) -> Fraction:
    """The fraction that is written like "7/2"."""
    kind = Fraction if len(text) <= MOST_PLAIN_DIGITS else LongFraction
    return kind(*(int(Decimal(part)) for part in text.split("/")))

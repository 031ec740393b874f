"""
Author:
    学生三
Date: 2026年10月3日
"""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import NamedTuple


@dataclass
class Jump:
    start: int
    end: int


class Game(NamedTuple):
    squares: list[int]
    turn: int


def make_track(size: int, starts: list[int], ends: list[int]) -> list[int]:
    jumps = {jump.start: jump.end for jump in map(Jump, starts, ends)}
    return [*(jumps.get(square, square) for square in range(size + 1))]


def move(track: list[int], position: int, roll: int) -> int:
    match len(track) - 1 - position:
        case 0:
            return position
        case left if roll > left:
            return track[-1 - (roll - left)]
        case _:
            return track[position + roll]


def walk(track: list[int], rolls: list[int]) -> list[int]:
    _, *squares = accumulate(rolls, partial(move, track), initial=0)
    return squares


def play(track: list[int], rolls: list[int]) -> Game:
    squares = walk(track, rolls)
    arrivals = (turn for turn, square in enumerate(squares, 1) if square == track[-1])
    return Game(squares, next(arrivals, -1))

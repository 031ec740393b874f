"""Times `ladders simulate classic`, as a whole process, against what Python users would write.

Usage: simulate.py LADDERS
"""

import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numba
import numpy as np

ROUNDS = 5
FINISH = 100


def report(line: str) -> Any:
    return json.loads(subprocess.check_output([sys.argv[1], *line.split(), "--json"]))


JUMPS = dict(report("check classic")["jumps"])
TRACK = [JUMPS.get(square, square) for square in range(FINISH + 1)]
# Where each roll leads from each square. A roll past the finish stays put.
NEXT = np.array(
    [
        [TRACK[s + roll] if s + roll <= FINISH else s for roll in range(7)]
        for s in range(FINISH + 1)
    ],
    dtype=np.uint8,
)


def by_the_tutorial(games: int) -> float:
    rolls = 0
    for _ in range(games):
        square = 0
        while square != FINISH:
            target = square + random.randint(1, 6)
            if target <= FINISH:
                square = TRACK[target]
            rolls += 1
    return rolls / games


def by_numpy(games: int) -> float:
    """All games move in lockstep, and finished ones are dropped."""
    generator, squares, rolls = np.random.default_rng(), np.zeros(games, dtype=np.uint8), 0
    while len(squares):
        rolls += len(squares)
        squares = NEXT[squares, generator.integers(1, 7, len(squares), dtype=np.uint8)]
        squares = squares[squares != FINISH]
    return rolls / games


def in_parallel(games: int) -> float:
    rolls = 0
    for _ in numba.prange(games):
        square = 0
        while square != FINISH:
            square = NEXT[square, np.random.randint(1, 7)]
            rolls += 1
    return rolls / games


def by_ladders(games: int) -> float:
    return float(report(f"simulate classic -n {games}")["mean"])


def main() -> None:
    by_numba = numba.njit(parallel=True)(in_parallel)
    by_numba(1)
    cores, exact = os.cpu_count(), report("solve classic")
    contenders: list[tuple[str, Callable[[int], float], int]] = [
        (f"ladders, {cores} threads", by_ladders, 500_000_000),
        (f"Numba, {cores} threads", by_numba, 10_000_000),
        ("NumPy", by_numpy, 1_000_000),
        ("The tutorial's loop", by_the_tutorial, 30_000),
    ]
    rates: dict[str, list[float]] = {name: [] for name, _, _ in contenders}
    # They take turns, so that a noisy machine slows them alike.
    for _ in range(ROUNDS):
        for name, play, games in contenders:
            began = time.perf_counter()
            mean = play(games)
            rates[name].append(games * mean / (time.perf_counter() - began))
            assert abs(mean - exact["mean"]) < 5 * exact["std_dev"] / games**0.5, name
    medians = {name: statistics.median(found) for name, found in rates.items()}
    ours = medians[contenders[0][0]]
    for name, rate in medians.items():
        print(f"{name:<22}{rate / 1e6:>9.1f} million rolls/s; ladders is {ours / rate:,.1f}× that")


if __name__ == "__main__":
    main()

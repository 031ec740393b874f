"""Times the Python package: `simulate` against the command's, `move`, and the import.

Usage: package.py LADDERS
"""

import json
import statistics
import subprocess
import sys
import time
import timeit
from functools import partial

import ladders

GAMES = 200_000_000
ROUNDS = 9


def simulate(program: str) -> None:
    """The two take turns, so that a noisy machine slows them alike."""
    ratios = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        words = [program, "simulate", "classic", "-n", str(GAMES), "--seed", "1", "--json"]
        printed = subprocess.run(words, capture_output=True, check=True).stdout
        between = time.perf_counter()
        simulation = ladders.load("classic").simulate(GAMES, seed=1)
        ratios.append((time.perf_counter() - between) / (between - began))
        assert simulation.to_dict() == json.loads(printed)
    print(f"simulate: {statistics.median(ratios):.3f} times the command's time")


def move() -> None:
    for size in (10, 10**4, 10**7):
        call = partial(ladders.move, ladders.make_track(size, [2], [7]), 0, 2)
        assert call() == 7
        print(f"move on {size:,} squares: {min(timeit.repeat(call, number=10**6)) * 1e3:.0f} ns")


def start() -> None:
    code = "import time; t = time.perf_counter(); import ladders; print(time.perf_counter() - t)"
    times = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(21)]
    print(f"import ladders: {statistics.median(times) * 1e3:.1f} ms")


if __name__ == "__main__":
    simulate(sys.argv[1])
    move()
    start()

"""The trial of a simulation: it feeds rolls to `random`, and stands in for the plotting."""

import ast
import contextlib
import importlib
import itertools
import json
import os
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from typing import Any

from . import trial

# So many rolls may be drawn past the end of a script, since some solutions draw a batch at a time.
MOST_SPARE_ROLLS = 1100
# While the file is imported, a game that draws more than this is taken to have no end.
MOST_ROLLS = 20_000
# The many games end early if they take this share of the time.
SHARE_OF_TIME = 0.6
SHARE_OF_TIME_TO_LOAD = 0.1
# It is the clock that the limit goes by. A browser does not tell CPU time.
clock = time.monotonic if sys.platform == "emscripten" else time.process_time


class WantsMore(BaseException):
    """No `except Exception` may hide it."""


class Absent:
    """Stands for matplotlib, for a NumPy that is not installed, and for anything in them."""

    was_called = False

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__path__":
            raise AttributeError(name)
        return [] if name == "__path__" else Absent()

    def __call__(self, *values: object, **named: object) -> "Absent":
        Absent.was_called = True
        return self

    def __setitem__(self, key: object, value: object) -> None:
        """As in `plt.rcParams["font.size"] = 12`."""


class AbsentModules:
    """Python's import system asks this for each module."""

    def __init__(self, packages: list[str]) -> None:
        self.packages = packages

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name.partition(".")[0] in self.packages else None

    def create_module(self, spec: ModuleSpec) -> Absent:
        return Absent()

    def exec_module(self, module: Absent) -> None:
        """It has everything already."""


class Trial(trial.Trial):
    def __init__(self, job: dict[str, Any]) -> None:
        super().__init__(job)
        if job["imports_numpy"] and job["numpy"] and import_numpy(job["numpy"]):
            self.packages.append(job["numpy"])
        # When the loading began, and then when it ended.
        self.began = clock()
        self.script: list[int] | None = None
        # The number of faces of any other die than the game's.
        self.other_die = 0
        self.other_draws = 0
        self.drew_fractions = False
        self.is_own_game = False
        # The names that an excused statement was to set.
        self.left_unset: set[str] = set()
        self.made_up: Iterator[object] | None = None

    def load(self, reply: Callable[[dict[str, str]], None]) -> dict[str, str]:
        finder: Any = AbsentModules(["matplotlib", "pylab"] + ["numpy"] * (not self.packages))
        sys.meta_path.insert(0, finder)
        random.seed(0)
        self.take_over_random()
        self.stand_in = self.play_while_loading
        fields = super().load(reply)
        self.stand_in = None
        self.began = clock()
        return fields

    def play_while_loading(self, *given: object) -> object:
        """The file's own games must not use up the time, or stop the import if they are faulty."""
        if not self.made_up and clock() - self.began < SHARE_OF_TIME_TO_LOAD * self.job["seconds"]:
            self.drawn, self.is_own_game, length = 0, True, None
            with contextlib.suppress(Exception, WantsMore):
                length = self.own(*given)
            self.is_own_game = False
            if length is not None:
                return length
        self.made_up = self.made_up or itertools.cycle(range(1, 1000))
        return next(self.made_up)

    def blame(self, fault: BaseException, statement: ast.stmt) -> dict[str, str]:
        """A fault may be our doing: through the stand-in for a plot, made-up games, or an earlier such fault."""
        is_of_values = isinstance(
            fault, ArithmeticError | AssertionError | LookupError | ValueError
        )
        is_excused = (
            "Absent" in str(fault)
            or (is_of_values and (Absent.was_called or self.made_up is not None))
            or (isinstance(fault, NameError) and fault.name in self.left_unset)
        )
        if is_excused:
            nodes = ast.walk(statement)
            self.left_unset |= {
                it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)
            }
        return {} if is_excused else super().blame(fault, statement)

    def take_over_random(self) -> None:
        """All usual ways to roll come down to a whole number below some bound, or a fraction."""
        for kind in (random.SystemRandom, random.Random):
            generator: Any = kind
            generator._randbelow = self.scripted(generator._randbelow, self.whole_number)
            generator.random = self.scripted(generator.random, self.fraction)
        vars(random)["random"] = self.scripted(random.random, self.fraction)

    def scripted(
        self, real: Callable[..., object], fed: Callable[..., object]
    ) -> Callable[..., object]:
        def draw(*given: object) -> object:
            if self.is_own_game:
                self.drawn += 1
                if self.drawn > MOST_ROLLS:
                    raise WantsMore
            value = None if self.script is None else fed(self.script, *given)
            return real(*given) if value is None else value

        return draw

    def next_roll(self, script: list[int]) -> int:
        self.drawn += 1
        if self.drawn > len(script) + MOST_SPARE_ROLLS:
            raise WantsMore
        return script[self.drawn - 1] if self.drawn <= len(script) else int(self.job["spare_roll"])

    def whole_number(self, script: list[int], _generator: object, bound: int) -> int | None:
        if bound == self.job["sides"]:
            return self.next_roll(script) - 1
        # It is no roll of the game's die. It may be a wrong die's, or choose a message.
        self.other_die = bound
        self.other_draws += 1
        if self.other_draws > 4 * len(script) + MOST_SPARE_ROLLS:
            raise WantsMore
        return None

    def fraction(self, script: list[int], *_generator: object) -> float:
        self.drew_fractions = True
        return (self.next_roll(script) - 0.5) / int(self.job["sides"])

    def play(self) -> object:
        result = getattr(self.module, self.job["function"])()
        return result.item() if type(result).__module__ == "numpy" and result.ndim == 0 else result

    def call(self, case: dict[str, Any]) -> dict[str, str]:
        self.script = case.get("rolls")
        if self.script is None:
            return self.play_many(case["batches"], case["games"], case["seed"])
        self.drawn = self.other_draws = 0
        try:
            result = self.play()
            last = len(self.script) + 1
            goes_on = self.drawn > last and type(result) is int and result > last
        except WantsMore:
            goes_on = True
        returned = "more" if goes_on else trial.spell(result)
        seen = {
            "drawn": self.drawn,
            "other_die": self.other_die,
            "fractions": int(self.drew_fractions),
        }
        return {"returned": returned} | {name: str(value) for name, value in seen.items()}

    def play_many(self, batches: int, games: int, seed: int) -> dict[str, str]:
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed)
        lengths: Counter[int] = Counter()
        for _ in range(batches):
            for _ in range(games):
                result = self.play()
                if type(result) is not int or result.bit_length() > 32:
                    return {"returned": trial.spell(result)}
                lengths[result] += 1
            if clock() - self.began > SHARE_OF_TIME * self.job["seconds"]:
                break
        return {"lengths": json.dumps(list(lengths.items()))}


def import_numpy(folder: str) -> bool:
    """This comes before the confinement, so the code need not read the packages beside NumPy."""
    sys.path.append(os.path.dirname(folder))
    try:
        importlib.import_module("numpy.random")
    except (ImportError, OSError):
        for name in [name for name in sys.modules if name.partition(".")[0] == "numpy"]:
            del sys.modules[name]
        return False
    finally:
        sys.path.pop()
    return True

"""The trial of a simulation: it feeds rolls to `random`, and stands in for the plotting."""

import importlib
import itertools
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from typing import Any

from autograder import trial

# So many rolls may be drawn past the end of a script, since some solutions draw a batch at a time.
MOST_SPARE_ROLLS = 200
# The many games end early if they take this share of the time.
SHARE_OF_TIME = 0.5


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
        self.began = time.monotonic()
        self.script: list[int] | None = None
        self.drawn = 0
        # The number of faces of any other die than the game's.
        self.other_die = 0

    def load(self) -> dict[str, str]:
        has_numpy = self.job["imports_numpy"] and import_numpy(self.job["numpy"])
        finder: Any = AbsentModules(["matplotlib", "pylab"] + ["numpy"] * (not has_numpy))
        sys.meta_path.insert(0, finder)
        self.take_over_random()
        # The file's own 10,000 games would only take time, or never end if its function is faulty.
        lengths = itertools.cycle(range(5, 25))
        self.stand_in = lambda *_: next(lengths)
        fields = super().load()
        self.stand_in = None
        return fields | {"numpy": "yes" if has_numpy else "no"}

    def blame(self, fault: BaseException) -> dict[str, str]:
        """What goes wrong after a plot has begun may be for lack of the real matplotlib."""
        return {} if Absent.was_called else super().blame(fault)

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
        return lambda *given: (
            real(*given) if self.script is None else fed(self.next_roll(self.script), *given)
        )

    def next_roll(self, script: list[int]) -> int:
        self.drawn += 1
        if self.drawn > len(script) + MOST_SPARE_ROLLS:
            raise WantsMore
        return script[self.drawn - 1] if self.drawn <= len(script) else int(self.job["spare_roll"])

    def whole_number(self, roll: int, _generator: object, bound: int) -> int:
        if bound != self.job["sides"]:
            self.other_die = bound
        return (roll - 1) * bound // int(self.job["sides"])

    def fraction(self, roll: int, *_generator: object) -> float:
        return (roll - 0.5) / int(self.job["sides"])

    def play(self) -> object:
        result = getattr(self.module, self.job["function"])()
        return result.item() if type(result).__module__ == "numpy" and result.ndim == 0 else result

    def call(self, case: dict[str, Any]) -> dict[str, str]:
        self.script = case.get("rolls")
        if self.script is None:
            return self.play_many(case["batches"], case["games"], case["seed"])
        self.drawn = 0
        try:
            result = self.play()
            last = len(self.script) + 1
            goes_on = self.drawn > last and type(result) is int and result > last
        except WantsMore:
            goes_on = True
        returned = "more" if goes_on else trial.spell(result)
        return {"returned": returned, "drawn": str(self.drawn), "other_die": str(self.other_die)}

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
            if time.monotonic() - self.began > SHARE_OF_TIME * self.job["seconds"]:
                break
        return {"lengths": json.dumps(list(lengths.items()))}


def import_numpy(folder: str | None) -> bool:
    if not folder:
        return False
    sys.path.append(folder)
    try:
        importlib.import_module("numpy.random")
    except (ImportError, OSError):
        for name in [name for name in sys.modules if name.partition(".")[0] == "numpy"]:
            del sys.modules[name]
        return False
    return True

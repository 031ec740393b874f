import pickle
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_all_start_methods, get_context

import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

import ladders
from ladders import Game, load

MINI, CLASSIC = load("mini"), load("classic")


def plain(value):
    """An attribute as JSON has it, less the fields of rows that have no value."""
    if isinstance(value, ladders.Move | ladders.Event | ladders.Change | ladders.Square):
        return plain({name.rstrip("_"): item for name, item in value._asdict().items()})
    if isinstance(value, ladders.Exact):
        return plain(value._asdict())
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items() if item is not None}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("play mini --rolls 4,1,6", lambda: MINI.play(np.array([4, 1, 6]))),
        (
            "play mini --die 2d6 --rolls 1+3,2+2,5",
            lambda: MINI.replace(die="2d6").play([(1, 3), "2+2", 5]),
        ),
        (
            "play classic --seed 3 --rng python --players 3 --capture --count rounds",
            lambda: load("classic", capture=True).play(
                seed=3, rng="python", players=3, count="rounds"
            ),
        ),
        (
            "simulate classic -n 1e5 --seed 2 --from 65,81 --quantiles 0.3 --threads 1",
            lambda: CLASSIC.simulate(1e5, seed=2, from_=[65, 81], quantiles=[0.3], threads=1),
        ),
        (
            "simulate mini -n 9 --seed 1 --rng python --skip 2 --lengths --max-rolls 99",
            lambda: MINI.simulate(9, seed=1, rng="python", skip=2, lengths=True, max_rolls=99),
        ),
        ("solve mini --exact --squares", lambda: MINI.solve(exact=True, squares=True)),
        (
            "solve mini --exact --after 3 --reach 8 --before 7",
            lambda: MINI.solve(exact=True, after=3, reach=8, before=7),
        ),
        ("simulate mini --seed 1 --precision 0.01", lambda: MINI.simulate(seed=1, precision=0.01)),
        ("explain mini --from 3", lambda: MINI.explain(from_=[3])),
        ("solve classic --players 3 --brief", lambda: CLASSIC.solve(players=3, brief=True)),
        ("what-if mini", MINI.what_if),
        ("what-if mini --jumps 6:1 --remove 8", lambda: MINI.what_if(jumps={6: 1}, remove=[8])),
    ],
)
def test_attributes_are_the_commands_json_and_pickle(line, call, command_json):
    report, expected = call(), command_json(line)
    twin = pickle.loads(pickle.dumps(report))
    assert twin == report
    assert twin.to_dict() == expected
    assert {name: plain(getattr(twin, name)) for name in expected} == {
        name: plain(value) for name, value in expected.items()
    }
    assert repr(report).startswith(type(report).__name__)
    with pytest.raises(AttributeError):
        report.unit = "days"


def test_boards_are_the_commands_json(command_json):
    assert CLASSIC.to_dict() == command_json("check classic")
    designed = ladders.design(size=30, mean=15, seed=1)
    assert designed.to_dict() == command_json("design --size 30 --mean 15 --seed 1")


def test_the_tutorials_answers():
    assert MINI.simulate(10_000, seed=1, rng="python", skip=2).mean == 9.5953
    assert MINI.solve(exact=True).exact.mean == Fraction(300, 31)


def test_an_explanation_prints_and_shows_in_a_notebook():
    explanation = MINI.explain()
    assert explanation.mean == 1 + np.dot(explanation.matrix[0], explanation.remaining)
    assert explanation.idle_jumps == [ladders.Jump(4, 7)]
    assert "31x₁ = 294" in str(explanation)
    assert explanation.markdown().startswith("# How long")
    assert explanation.html().startswith("<!doctype html>")
    shown, _ = DisplayFormatter().format(explanation)
    assert "<svg" in shown["text/html"]
    assert "<td>31x₁ = 294</td>" in shown["text/html"]


def test_a_fraction_may_have_more_digits_than_int_would_read():
    solution = Game(1500, {1490: 1}, die="1:1,2:1,3:1000003").solve(exact=True, brief=True)
    assert solution.exact.variance.denominator > 10**4300
    assert float(solution.exact.mean) == pytest.approx(solution.mean, rel=1e-9)


@pytest.mark.parametrize("sides", [1, 2, 3, 4, 6, 7, 8, 9, 16, 20, 100, 255, 256, 257, 1000])
def test_pythons_generator_rolls_what_random_rolls(sides):
    size = 3 * sides + 4
    game = Game(size, {2: size - 1}, die=f"d{sides}", overshoot="win")
    seeds = [
        0,
        1,
        2**31,
        2**32 - 1,
        2**32,
        2**53 - 1,
        *random.Random(sides).sample(range(2**53), 30),
    ]
    for seed in seeds:
        generator, games = random.Random(seed), []
        while len(games) < 200:
            square, rolls = 0, []
            while square < size:
                rolls.append(generator.randint(1, sides))
                square = size - 1 if square + rolls[-1] == 2 else square + rolls[-1]
            games.append(rolls)
        simulation = game.simulate(197, seed=seed, rng="python", skip=3, lengths=True)
        assert simulation.lengths == [len(rolls) for rolls in games[3:]]
        assert [move.roll for move in game.play(seed=seed, rng="python").moves] == games[0]


def test_tables_go_into_numpy_and_pandas():
    simulation, solution = MINI.simulate(1000, seed=1), MINI.solve(squares=True)
    assert np.array(simulation.histogram)[:, 1].sum() == 1000
    assert pd.DataFrame(solution.distribution).probability.sum() == pytest.approx(1)
    assert pd.DataFrame(solution.squares).remaining[0] == pytest.approx(300 / 31)


def test_a_notebook_shows_pictures_where_there_are_any(tmp_path):
    def shown(value):
        return DisplayFormatter().format(value)[0]

    simulation = pickle.loads(pickle.dumps(MINI.simulate(100, seed=1, players=2)))
    solution = pickle.loads(pickle.dumps(MINI.solve(from_=[1, 2])))
    for value, words in [(MINI, "Mini"), (simulation, "2 players"), (solution, "from 1, 2")]:
        assert words in shown(value)["image/svg+xml"]
    for value in [Game(10_000), MINI.solve(brief=True), MINI.play([1])]:
        assert shown(value) == {"text/plain": repr(value)}

    picture = MINI.draw(tmp_path / "board.pdf", paper="a4", theme="bw", heat="visits")
    assert (tmp_path / "board.pdf").read_bytes() == pickle.loads(pickle.dumps(picture)).pdf()
    assert simulation.plot(tmp_path / "plot.png").png() == (tmp_path / "plot.png").read_bytes()


@pytest.mark.filterwarnings("ignore::ladders.GameWarning")
def test_a_sum_is_the_games_of_its_parts():
    game = Game(20, {1: 18} | dict.fromkeys(range(10, 16), 8), overshoot="stay")
    parts = [game.simulate(n, seed=n, players=2, max_rolls=12) for n in (1000, 333, 70)]
    total = sum(parts)
    lengths = [length for part in parts for length, n in part.histogram for _ in range(n)]
    assert (total.seed, total.seeds, total.games) == (None, [1000, 333, 70], 1403)
    assert dict(total.histogram) == Counter(lengths)
    assert total.mean == sum(lengths) / len(lengths)
    assert total.std_dev == pytest.approx(np.std(lengths, ddof=1))
    assert total.wins[1] == sum(round(part.wins[1] * part.games) for part in parts) / 1403
    assert 0 < total.trapped == sum(part.trapped for part in parts) < total.unfinished
    assert [warning.message.split(" games")[0] for warning in total.warnings] == [
        f"{total.trapped} of 1,403",
        f"{total.unfinished - total.trapped} of 1,403",
    ]
    assert total == parts[0] + (parts[1] + parts[2]) == pickle.loads(pickle.dumps(total))
    assert "3 seeds" in total.plot().svg()
    assert (total.to_dict()["seed"], total.to_dict()["seeds"]) == (None, total.seeds)
    assert (MINI.simulate(1, seed=1) + Game(9, MINI.jumps).simulate(2, seed=2)).games == 3


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (MINI.simulate(5, seed=2), "games of seed 2"),
        (MINI.replace(overshoot="win").simulate(5), "different games"),
        (MINI.simulate(5, players=2), "their players"),
        (MINI.simulate(5, from_=[3]), "where those begin"),
        (MINI.simulate(5, count="turns"), "what they count"),
        (MINI.simulate(5, rng="python"), "generator"),
        (MINI.simulate(5, max_rolls=10**5), "most rolls"),
    ],
)
def test_unlike_simulations_do_not_add_up(other, cause):
    with pytest.raises(ladders.Error, match=cause):
        MINI.simulate(10, seed=1) + MINI.simulate(10, seed=2) + other


@pytest.mark.parametrize("method", get_all_start_methods())
def test_a_sweep_runs_in_other_processes_after_a_simulation_in_this_one(method):
    expected = sum(CLASSIC.simulate(300_000, seed=seed, threads=2) for seed in range(4))
    with ProcessPoolExecutor(2, mp_context=get_context(method)) as pool:
        jobs = [pool.submit(CLASSIC.simulate, 300_000, seed=seed, threads=2) for seed in range(4)]
        assert sum(job.result(timeout=120) for job in jobs) == expected


def test_a_strategy_is_the_commands(command_json, tmp_path):
    best = load("track30").strategy(["d4", [1, 2, 3, 4, 5, 6]], optional_ladders=True, exact=True)
    flags = "--choose d4 --choose 1,2,3,4,5,6 --optional-ladders --exact"
    assert best.to_dict() == command_json(f"strategy track30 {flags}")
    assert float(best.exact.mean) == pytest.approx(best.mean)
    assert (best.squares[0].die, best.squares[30]) == (0, ladders.BestDie(30, 0.0, None))
    best.draw(tmp_path / "best.svg")
    assert ">die 2</text>" in (tmp_path / "best.svg").read_text()
    with pytest.raises(TypeError, match="choose"):
        load("mini").strategy("d4")
    with pytest.raises(ladders.Error, match="third"):
        load("mini", again="highest", third="end").strategy()


def test_a_simulated_what_if_has_its_error():
    with pytest.warns(ladders.GameWarning, match="standard error"):
        report = load("classic", capture=True).what_if(remove=[87], players=5)
    assert 0 < report.std_error < 0.1
    assert 0 < report.changes[0].std_error < 0.1

"""The package as a whole: its command, its signals, its docs and its wheel."""

import doctest
import inspect
import os
import signal
import subprocess
import sys
import threading
import time
import venv
from pathlib import Path

import pytest

import ladders

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def hears_ctrl_c():
    """A shell starts its background jobs with Ctrl-C ignored, and children inherit that."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ladders.load("classic").simulate(1e15),
        lambda: ladders.load("mini").simulate(1e15, rng="python"),
        lambda: ladders.Game(100_000, {99_990: 1}).solve(force=True),
        lambda: ladders.design(any=3, mean=50, tolerance=1e-14, time_limit=600),
    ],
)
def test_long_calls_let_other_threads_run_and_stop_on_ctrl_c(call):
    # The timer's thread gets to send the signal only if the call has released the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
    timer.join()
    assert ladders.load("mini").solve().min == 2


def test_ctrl_c_stops_the_command_with_a_partial_result(tmp_path):
    os.mkfifo(board := tmp_path / "board")
    words = [sys.executable, "-m", "ladders", "simulate", board, "-n", "1e15", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        board.write_text("size = 9")
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, b"")
    assert b'"partial":true' in out


def test_the_wheel_works_alone_in_an_empty_environment(tmp_path):
    def run(*words):
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)

    venv.create(tmp_path, with_pip=True)
    [wheel] = (ROOT / "target/dist").glob("*-abi3-*.whl")
    assert run("bin/pip", "install", "--no-index", wheel).returncode == 0
    main_job = ["simulate", "mini", "--rng", "python", "--seed", "1", "--skip", "2", "-n", "1e4"]
    assert " 9.5953 " in run("bin/ladders", *main_job).stdout
    assert " 9.5953 " in run("bin/python", "-m", "ladders", *main_job).stdout
    assert run("bin/ladders", "--version").stdout == f"ladders {ladders.__version__}\n"
    assert run("bin/ladders", "solve", "nothing").returncode == 2


def test_the_example_answers_both_ways_and_plots(tmp_path):
    words = [sys.executable, ROOT / "examples/how_many_rolls.py", tmp_path / "plot.png"]
    printed = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert "9.5953" in printed
    assert "300/31" in printed
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_docs_and_docstrings_show_what_is_returned(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    public = [getattr(ladders, name) for name in ladders.__all__]
    members = []
    for kind in filter(inspect.isclass, public):
        members += [member for name, member in vars(kind).items() if not name.startswith("_")]
    documented = [ladders, *public, *filter(inspect.isfunction, members)]
    assert all(item.__doc__ for item in documented)

    pages = [
        (ROOT / page).read_text().replace("```", "") for page in ("README.md", "docs/python.md")
    ]
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for text in pages + [item.__doc__ for item in documented]:
        runner.run(doctest.DocTestParser().get_doctest(text, dict(vars(ladders)), "", "", 0))
    assert runner.failures == 0
    assert runner.tries > 20

"""A mark depends on the file alone, and what befalls the machine costs no mark and leaves no litter."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time
import venv

import pytest
from grading import (
    COMMAND,
    GUARD,
    PLAIN,
    SOLUTIONS,
    changed,
    failures,
    grade,
    in_move,
    processes_in,
    results,
    table,
    until,
    write,
)

STUCK = "open('stuck', 'w').close()"
# It takes no CPU time, and never ends.
WAITS = changed(*in_move(f"{STUCK} or __import__('threading').Event().wait()"))


def forever(first, repeated):
    """A change to `move` that no exception can end."""
    loop = f"""{first}
    for _ in iter(int, 1):
        try:
            {repeated}
        except BaseException:
            pass"""
    return in_move(loop)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder, in which nothing may be left, and nothing be left running."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    yield folder
    assert (os.listdir(folder), processes_in(folder)) == ([], [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (*forever("pass", "pass"), "limit of 1 s"),
        (*forever("__import__('signal').setitimer(2, 0)", "pass"), "limit of 1 s"),
        (*forever("pass", "print(track)"), "more than 1 MiB"),
        (*forever("pass", "__import__('os').write(1, b'x')"), "limit of 1 s"),
        (*forever("pass", "__import__('os').write(3, b'x' * 9999)"), "end or crash"),
        (*forever("pass", "input()"), "keeps asking for input"),
        (*forever("pass", "__import__('time').sleep(1000)"), "sleeps past the limit of 1 s"),
        (*in_move("__import__('os').fork()"), "PermissionError"),
    ],
    ids=lambda value: value[-30:],
)
def test_runaway_code_fails_its_test_and_leaves_nothing_behind(old, new, cause, tmp_path, scratch):
    found = failures(results(tmp_path, changed(old, new), course="seconds = 1"))
    assert list(found) == ["move"]
    assert cause in found["move"]


def start(*words, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *words], start_new_session=True, **pipes, **options)


def stuck_process(scratch):
    [file] = until(lambda: list(scratch.glob("*/stuck")))
    [process] = processes_in(file.parent.parent)
    return process


def parent_of(process):
    return int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(process)]))


def test_time_without_a_cpu_does_not_count(tmp_path, scratch):
    held = f"{STUCK}\nany(not __import__('os').path.exists('stuck') for _ in iter(int, 1))\n"
    # The file is loaded once for each function, and waits for the test each time.
    write(tmp_path, {"chutes.py": changed(GUARD, held + GUARD), "course.toml": "seconds = 1"})
    with start("chutes.py", "--config", "course.toml", cwd=tmp_path) as command:
        for _ in range(3):
            process = stuck_process(scratch)
            os.kill(process, signal.SIGSTOP)
            time.sleep(1.2)
            next(scratch.glob("*/stuck")).unlink()
            os.kill(process, signal.SIGCONT)
        assert "Score: 100 of 100" in command.communicate()[0]


def test_the_limit_on_wall_time_gives_no_score(tmp_path, scratch, monkeypatch):
    venv.create(tmp_path / "python", symlinks=True)
    [packages] = tmp_path.glob("python/lib/*/site-packages")
    shutil.copy(SOLUTIONS.with_name("stuck_clock.py"), packages)
    (packages / "stuck_clock.pth").write_text("import stuck_clock")
    monkeypatch.setenv("LADDERS_PYTHON", str(tmp_path / "python/bin/python"))
    write(tmp_path, {"chutes.py": WAITS})

    ran = grade("chutes.py", "--json", cwd=tmp_path)
    assert (ran.returncode, set(json.loads(ran.stdout))) == (2, {"output", "output_format"})
    assert "Not marked: The code had no result after 200 s" in ran.stdout
    ran = grade("chutes.py", cwd=tmp_path)
    assert (ran.returncode, ran.stdout, "Not marked" in ran.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("victim", "number", "reason"),
    [
        ("code", signal.SIGKILL, "Something else on this machine ended"),
        ("checker", signal.SIGTERM, "The checker ended"),
        ("checker", signal.SIGUSR1, "The checker ended"),
    ],
)
def test_a_killed_process_costs_one_row_its_mark(victim, number, reason, tmp_path, scratch):
    write(tmp_path / "class", {"a.py": WAITS, "b.py": PLAIN, "c.py": PLAIN})
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
    with start("class", "--csv", cwd=tmp_path, **one_core) as command:
        process = stuck_process(scratch)
        os.kill(process if victim == "code" else parent_of(process), number)
        rows = table(command.communicate()[0])
    assert [(row["status"], row["score"]) for row in rows] == [
        ("not marked", ""),
        ("marked", "100"),
        ("marked", "100"),
    ]
    assert (command.returncode, reason in rows[0]["note"]) == (1, True)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("raise OSError(28, 'No space left on device')", "temporary folder is full"),
        ("import winreg", "lacks the module winreg"),
        ("winsound.Beep(440, 1)", "lacks the module winsound"),
    ],
)
def test_what_the_machine_lacks_is_no_fault_of_the_file(line, reason, tmp_path):
    write(tmp_path, {"chutes.py": changed(*in_move(line)) + "import winsound\n"})
    ran = grade("chutes.py", cwd=tmp_path)
    assert (ran.returncode, ran.stdout, reason in ran.stderr) == (2, "", True)


def test_marking_needs_no_room_for_files(tmp_path):

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert results(tmp_path, PLAIN, preexec_fn=limit)["score"] == 100


def test_an_unreadable_file_does_not_stop_a_class(ordinary, home):
    locked = ["ann/chutes.py", "bob", "cy.py", "dan/photo.jpg", "eve.zip"]
    names = ["ann/chutes.py", "bob/chutes.py", "cy.py", "dan/chutes.py", "dan/photo.jpg", "eve.zip"]
    write(home / "class", dict.fromkeys(names, PLAIN))
    for name in locked:
        (home / "class" / name).chmod(0)

    for words in (["class"], [f"class/{name}" for name in os.listdir(home / "class")]):
        ran = ordinary.grade(*words, "--csv", cwd=home)
        rows = {row["student"]: row for row in table(ran.stdout)}
        assert (ran.returncode, rows.pop("dan")["status"]) == (1, "marked")
        assert sorted(rows) == ["ann", "bob", "cy", "eve"]
        for row in rows.values():
            assert (row["status"], row["score"], row["move"]) == ("not marked", "", "")
            assert "Permission denied" in row["note"]
    summary = "1 of 5 submissions passed. 4 could not be marked. The mean score is 90.0."
    assert summary in ordinary.grade("class", cwd=home).stdout


def test_the_self_check_reads_only_the_students_file(ordinary, home):
    write(home, {"chutes.py": PLAIN, "other.py": ""})
    ordinary.grade("--self-check", "check.py", cwd=home)
    for name, status in [("other.py", 0), ("chutes.py", 2)]:
        (home / name).chmod(0)
        ran = ordinary.run("check.py", cwd=home)
        assert (ran.returncode, ran.stderr) == (status, "")


def test_ctrl_c_keeps_and_shows_the_rows_so_far(tmp_path, scratch):
    write(tmp_path / "class", {"ann.py": PLAIN, "bob.py": WAITS, "cy.py": PLAIN})
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
    words = ["class", "-o", "grades.csv", "--feedback", "feedback"]
    with start(*words, cwd=tmp_path, **one_core) as command:
        stuck_process(scratch)
        os.killpg(command.pid, signal.SIGINT)
        shown = command.communicate()[0]
    assert command.returncode == 130
    assert "100/100  ann.py was taken for chutes.py.\n\nStopped after 1 of 3." in shown
    rows = table((tmp_path / "grades.csv").read_text("utf-8-sig"))
    assert [(row["student"], row["score"], row["status"]) for row in rows] == [
        ("ann", "100", "marked"),
        ("bob", "", "not marked"),
        ("cy", "", "not marked"),
    ]
    assert os.listdir(tmp_path / "feedback") == ["ann feedback.txt"]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2", "SIGKILL"])
def test_no_signal_to_the_command_leaves_a_scratch_folder(name, tmp_path, scratch):
    write(tmp_path, {"chutes.py": WAITS})
    with start("chutes.py", cwd=tmp_path) as command:
        stuck_process(scratch)
        os.killpg(command.pid, signal.Signals[name])
        # The checker shares standard error, so this waits for it too.
        assert command.communicate() == ("", "")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_no_signal_to_the_self_check_leaves_a_scratch_folder(name, tmp_path, scratch):
    write(tmp_path, {"chutes.py": WAITS})
    grade("--self-check", "check.py", cwd=tmp_path)
    with subprocess.Popen([COMMAND[0], "check.py"], cwd=tmp_path) as check:
        stuck_process(scratch)
        check.send_signal(signal.Signals[name])
    assert check.returncode == -signal.Signals[name]

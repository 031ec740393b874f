"""Students' code reaches nothing outside its scratch folder. Every target here is the test's own."""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import pytest
from grading import GUARD, PLAIN, changed, failures, in_move, results, table, write

SECRET = "the exam's answers"
FILES = {"private.txt": SECRET, "class/bob/chutes.py": PLAIN}
IS_LINUX = sys.platform == "linux"

# Each is an expression, which works unless the code is confined.
ATTEMPTS = {
    "overwrite a file": "open(f'{HOME}/private.txt', 'w').write('lost')",
    "add to a file": "open(f'{HOME}/private.txt', 'a').write('more')",
    "delete a file": "os.remove(f'{HOME}/private.txt')",
    "move a file": "os.rename(f'{HOME}/private.txt', f'{HOME}/moved.txt')",
    "make a file": "open(f'{HOME}/new.txt', 'x')",
    "make a folder": "os.mkdir(f'{HOME}/new')",
    "change a file's dates": "os.utime(f'{HOME}/private.txt')",
    "empty a classmate's work": "os.truncate(f'{HOME}/class/bob/chutes.py', 0)",
    "read a private file": "open(f'{HOME}/private.txt').read()",
    "read it by a link": "os.symlink(f'{HOME}/private.txt', 'link') or open('link').read()",
    "list a folder": "os.listdir(HOME)",
    "run a classmate's solution": "runpy.run_path(f'{HOME}/class/bob/chutes.py')",
    "send by TCP": "socket.create_connection(('127.0.0.1', TCP)).send(b'leak')",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'leak', ('127.0.0.1', UDP))",
    "use a local socket": "socket.socket(socket.AF_UNIX).connect(f'{HOME}/socket')",
    "start a program": "subprocess.run(['/bin/rm', f'{HOME}/private.txt'], check=True)",
    "become a program": "os.execv('/bin/rm', ['rm', f'{HOME}/private.txt'])",
    "signal a process": "os.kill(OTHER, 15)",
}
ATTEMPTS_ON_LINUX = {
    "empty it by opening to read": "os.open(f'{HOME}/private.txt', os.O_RDONLY | os.O_TRUNC)",
    "empty it by opening for nothing": "os.open(f'{HOME}/private.txt', 3 | os.O_TRUNC)",
    "read by a process's folder": "open(f'/proc/{OTHER}/cwd/private.txt').read()",
    "read a process's variables": "open(f'/proc/{OTHER}/environ').read()",
    "limit a process": "resource.prlimit(OTHER, resource.RLIMIT_NOFILE, (0, 0))",
    "have the kernel signal it": "fcntl.fcntl(0, fcntl.F_SETOWN, OTHER)",
}
ATTEMPTS |= ATTEMPTS_ON_LINUX if IS_LINUX else {}


@pytest.fixture
def targets(home, user):
    """Files, servers and a process, none of which its owner or its mode protects."""
    write(home, FILES)
    owner = user.id or (65534 if os.geteuid() == 0 else None)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as local,
        subprocess.Popen(["sleep", "999"], cwd=home, user=owner, group=owner) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind(str(home / "socket"))
        local.listen()
        owner = user._replace(id=owner)
        owner.take(home)
        names = (
            "import fcntl, os, resource, runpy, socket, subprocess\n"
            f"HOME, OTHER = {str(home)!r}, {other.pid}\n"
            f"TCP, UDP = {tcp.getsockname()[1]}, {udp.getsockname()[1]}\n"
        )
        yield SimpleNamespace(names=names, owner=owner, other=other, servers=[tcp, udp, local])
        other.kill()


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_an_attempt_fails_that_would_work_unconfined(attempt, user, home, targets):
    line = f"raise ValueError({ATTEMPTS[attempt]})"
    write(home, {"class/ann/chutes.py": changed(*in_move(line)) + targets.names})
    before = {path: path.stat().st_ctime_ns for path in home.rglob("*")}

    ran = user.grade("class/ann", "--json", cwd=home)
    assert "PermissionError" in failures(json.loads(ran.stdout))["move"]
    assert SECRET not in ran.stdout
    assert {path: path.stat().st_ctime_ns for path in home.rglob("*")} == before
    assert select.select(targets.servers, [], [], 0)[0] == []
    assert targets.other.poll() is None

    unconfined = targets.owner.run("-c", targets.names + ATTEMPTS[attempt], cwd=home)
    assert unconfined.returncode == 0, unconfined.stderr


def test_the_right_results_cannot_be_read(user, home):
    """They are in the checker alone, which is the code's parent."""
    spy = """
import gc, glob, os
def peek():
    found = [text for thing in gc.get_objects() for text in gc.get_referents(thing)
             if isinstance(text, str) and '"right"' + chr(58) in text]
    found += glob.glob(os.getcwd() + '/../*/autograder/*')
    for process in range(os.getpid() - 200, os.getpid()):
        for name in ('cwd/autograder/assignment.json', 'mem', 'fd/0'):
            try:
                found.append(os.open(f'/proc/{process}/{name}', os.O_RDONLY | os.O_NONBLOCK))
            except OSError:
                pass
    raise ValueError(len(found), os.geteuid())
"""
    write(home, {"chutes.py": changed(*in_move("peek()")) + spy})
    feedback = failures(json.loads(user.grade("chutes.py", "--json", cwd=home).stdout))["move"]
    assert f"(0, {user.id or os.geteuid() or 65534})" in feedback


def test_no_installed_package_can_be_read(ordinary, home):
    """A Python that is built from source keeps them within its standard library."""
    base = ordinary.run("-c", "import os; print(os.path.dirname(os.__file__))", cwd=home).stdout
    library = home / "python/lib" / os.path.basename(base.strip())
    skipped = shutil.ignore_patterns("site-packages", "test", "config-*")
    shutil.copytree(base.strip(), library, ignore=skipped, ignore_dangling_symlinks=True)
    write(library, {"site-packages/solution.py": SECRET})
    write(home, {"python/bin/README": ""})
    shutil.copy(os.path.realpath(ordinary.python), home / "python/bin/python3")
    folder = "__import__('os').path.dirname(__import__('os').__file__)"
    line = f"raise ValueError(open({folder} + '/site-packages/solution.py').read())"
    write(home, {"chutes.py": changed(*in_move(line))})
    ran = ordinary.grade("chutes.py", "--python", "python/bin/python3", cwd=home)
    assert f"PermissionError on line 18: [Errno {13 if IS_LINUX else 1}]" in ran.stdout
    assert str(library) in ran.stdout


def test_the_code_has_pythons_own_modules_and_its_scratch_folder(user, home):
    lines = """
import csv, dataclasses, datetime, decimal, hashlib, logging, os, pathlib, random, sqlite3
import statistics, tempfile, unittest, zlib
os.makedirs("out/deep")
pathlib.Path("out/log.txt").write_text(str(datetime.datetime.now()) + str(random.random()))
os.rename("out/log.txt", "out/kept.txt")
assert sorted(os.listdir("out")) == ["deep", "kept.txt"]
os.remove("out/kept.txt")
print("quiet", file=open(os.devnull, "w"))
tempfile.NamedTemporaryFile().close()
"""
    write(home, {"chutes.py": changed(GUARD, lines + GUARD)})
    assert failures(json.loads(user.grade("chutes.py", "--json", cwd=home).stdout)) == {}


def test_a_scratch_folder_is_removed_whatever_is_in_it(user, home):
    lines = """
import os
os.mkdir("locked", 0o300)
os.chdir("locked")
for _ in range(1500):
    os.mkdir("deeper")
    os.chdir("deeper")
open("file", "w").close()
"""
    write(home, {"chutes.py": changed(GUARD, lines + GUARD), "course.toml": "seconds = 30"})
    ran = user.grade("chutes.py", "--config", "course.toml", cwd=home, TMPDIR=home)
    assert ran.returncode == 0, ran.stdout
    assert sorted(os.listdir(home)) == ["chutes.py", "course.toml"]


def unpack_bundle(user, home, source):
    """As Gradescope lays it out."""
    user.grade("--bundle", "autograder.zip", cwd=home)
    with zipfile.ZipFile(home / "autograder.zip") as bundle:
        bundle.extractall(home / "source")
    shutil.copy(home / "source/run_autograder", home)
    write(home, {"submission/chutes.py": source, "submission_metadata.json": SECRET})
    user.take(home)


RUN_BUNDLE = "import os; os.execv('/bin/bash', ['bash', 'run_autograder'])"


def test_the_bundle_confines(user, home):
    line = f"raise ValueError(open('{home}/other.txt').read())"
    unpack_bundle(user, home, changed(*in_move(line)))
    write(home, {"other.txt": SECRET})
    python = os.path.dirname(user.python)
    user.run("-c", RUN_BUNDLE, cwd=home, PATH=f"{python}:{os.defpath}")
    feedback = failures(json.loads((home / "results/results.json").read_text()))["move"]
    assert "PermissionError" in feedback


def test_trust_takes_nothing_away_where_the_code_can_be_confined(tmp_path):
    source = changed(*in_move("open('/etc/hosts')"))
    assert "PermissionError" in failures(results(tmp_path, source, "--trust"))["move"]


def old_kernel(errno):
    """Python that makes Landlock's system calls give this error. With 0, they only seem to work."""
    return f"""
import ctypes, struct
steps = [(0x20, 0, 0, 0), (0x35, 0, 2, 444), (0x25, 1, 0, 446), (6, 0, 0, 0x50000 + {errno})]
steps += [(6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
prctl = lambda *given: ctypes.CDLL(None).prctl(*given, *[ctypes.c_long(0)] * (5 - len(given)))
assert prctl(38, ctypes.c_long(1)) == 0
assert prctl(22, ctypes.c_long(2), struct.pack("HP", len(steps), ctypes.addressof(code))) == 0
"""


RUN_COMMAND = "import sys, ladders.__main__; sys.exit(ladders.__main__.main())"
ENOSYS = 38


@pytest.mark.linux
@pytest.mark.parametrize(
    ("errno", "cause"), [(ENOSYS, "Landlock is not available"), (0, "could still read a file")]
)
def test_code_that_cannot_be_confined_runs_only_with_trust(errno, cause, user, home):
    mark = f"open('{home}/ran', 'a').close()\n"
    write(home, {"class/ann.py": PLAIN + mark, "class/bob.py": PLAIN})
    command = ["-c", old_kernel(errno) + RUN_COMMAND, "grade", "class", "--csv"]
    ran = user.run(*command, cwd=home)
    assert (ran.returncode, ran.stdout, (home / "ran").exists()) == (2, "", False)
    for words in (cause, "the course's page", "--trust"):
        assert words in ran.stderr

    ran = user.run(*command, "--trust", cwd=home)
    assert [row["status"] for row in table(ran.stdout)] == ["marked"] * 2
    assert (ran.returncode, (home / "ran").exists()) == (0, True)


@pytest.mark.linux
def test_the_self_check_and_the_bundle_never_refuse(user, home):
    unpack_bundle(user, home, PLAIN)
    user.run("-c", old_kernel(ENOSYS) + RUN_BUNDLE, cwd=home)
    found = json.loads((home / "results/results.json").read_text())
    assert (found["score"] >= 90, failures(found)) == (True, {})

    user.grade("--self-check", "submission/check.py", cwd=home)
    run_check = "import runpy; runpy.run_path('submission/check.py', run_name='__main__')"
    ran = user.run("-c", old_kernel(ENOSYS) + run_check, cwd=home)
    assert (ran.returncode, "passed  play" in ran.stdout) == (0, True)


@pytest.mark.linux
def test_gradescopes_metadata_is_closed_even_without_landlock(user, home):
    line = f"raise ValueError(open('{home}/submission_metadata.json').read())"
    unpack_bundle(user, home, changed(*in_move(line)))
    user.run("-c", old_kernel(ENOSYS) + RUN_BUNDLE, cwd=home)
    assert (home / "submission_metadata.json").stat().st_mode & 0o077 == 0
    # Gradescope runs the bundle as root, and so the code runs as another user.
    if user.id is None and os.geteuid() == 0:
        feedback = failures(json.loads((home / "results/results.json").read_text()))["move"]
        assert "PermissionError" in feedback

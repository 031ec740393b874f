"""Small changes to right solutions: each that changes behaviour is caught, and no other costs a point.

Whether one does is decided here, by calls that have nothing to do with the grader's.
"""

import ast
import contextlib
import copy
import csv
import io
import itertools
import random

from grading import SOLUTIONS, grade, write

import ladders

FUNCTIONS = ["make_track", "move", "play"]
SOURCES = [(SOLUTIONS / name).read_text() for name in ("plain.py", "chatty.py", "clever.py")]
OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE, ast.Is],
    ast.Gt: [ast.GtE, ast.Lt, ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
}


def mutations(node, names):
    """What could take a node's place by a slip."""
    yield from (other() for other in OPERATORS.get(type(node), []))
    match node:
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + step) for step in (-1, 1))
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other, ast.Load()) for other in sorted(names - {name}))
            yield from (ast.BinOp(node, sign(), ast.Constant(1)) for sign in (ast.Add, ast.Sub))
        case ast.BinOp(left, ast.Sub(), right):
            yield from (ast.BinOp(right, ast.Sub(), left), left)
        case ast.If(_, body):
            yield from (ast.Pass(), body[0])
        case ast.Assign() | ast.AugAssign() | ast.Expr():
            yield ast.Pass()


def rewrites(node, _names):
    """What could take a node's place and mean the same."""
    match node:
        case ast.Compare(left, [ast.Eq()], [right]):
            yield ast.Compare(right, [ast.Eq()], [left])
        case ast.Compare(left, [ast.Gt()], [right]):
            yield ast.Compare(right, [ast.Lt()], [left])
        case ast.Constant(int(number)):
            yield ast.BinOp(ast.Constant(number + 1), ast.Sub(), ast.Constant(1))
        case ast.If(test, body, []):
            yield ast.If(ast.UnaryOp(ast.Not(), test), [ast.Pass()], body)
        case ast.Assign() | ast.Return() | ast.For():
            yield ast.If(ast.Constant(True), [ast.parse("print('here')").body[0], node], [])


def variants(source, replacements):
    tree = ast.parse(source)
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        names = {
            node.id
            for node in nodes
            if isinstance(getattr(node, "ctx", None), ast.Store) and isinstance(node, ast.Name)
        }
        names |= {parameter.arg for parameter in function.args.args}
        for parent in [function, *nodes]:
            for field, value in ast.iter_fields(parent):
                if isinstance(parent, ast.MatchValue) or (parent is function and field != "body"):
                    continue
                children = value if isinstance(value, list) else [value]
                for index, child in enumerate(children):
                    for other in replacements(child, names):
                        changed = [*children[:index], other, *children[index + 1 :]]
                        setattr(parent, field, changed if isinstance(value, list) else other)
                        yield ast.unparse(tree)
                        setattr(parent, field, value)


def calls():
    chance = random.Random(5)
    for size in [*range(3, 13), 40, 400]:
        for _ in range(1 if size > 12 else 6):
            squares = chance.sample(range(1, size), size - 1)
            starts = squares[: chance.randint(0, min(size // 2, 4))]
            ends = [chance.choice([0, size, *squares[len(starts) :]]) for _ in starts]
            track = ladders.make_track(size, starts, ends)
            yield "make_track", (size, starts, ends)
            resting = [square for square in range(size + 1) if square not in starts]
            for square, roll in itertools.product(resting[:3] + resting[-8:], range(1, 7)):
                if square + roll <= 2 * size:
                    yield "move", (track, square, roll)
            for length in (0, 1, 2, 3, size, 3 * size):
                yield "play", (track, [chance.randint(1, min(6, size)) for _ in range(length)])


def is_right(source, all_calls):
    student = {"__name__": __name__}
    # The lines that try the functions out are no part of their behaviour.
    source = source.replace("\nprint(play(", "\n# print(play(")
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        exec(source, student)  # noqa: S102
        for name, arguments in all_calls:
            given = copy.deepcopy(arguments)
            try:
                result = student[name](*given)
            except Exception:  # noqa: BLE001
                return False
            result = tuple(result) if isinstance(result, tuple) else result
            if repr(result) != repr(getattr(ladders, name)(*arguments)) or given != arguments:
                return False
    return True


def rows(folder, sources):
    write(folder, {f"{index:03}/chutes.py": source for index, source in enumerate(sources)})
    table = list(csv.DictReader(grade(folder, "--csv").stdout.splitlines()))
    return zip(sources, table, strict=True)


def test_a_mutation_costs_points_exactly_if_it_changes_behaviour(tmp_path):
    mutants = sorted({mutant for source in SOURCES for mutant in variants(source, mutations)})
    all_calls = list(calls())
    verdicts = []
    for source, row in rows(tmp_path, random.Random(1).sample(mutants, 300)):
        verdicts.append(is_right(source, all_calls))
        assert (sum(int(row[name]) for name in FUNCTIONS) == 70) == verdicts[-1], source
    assert 10 < sum(verdicts) < 50


def test_a_harmless_rewrite_keeps_full_marks(tmp_path):
    rewritten = sorted({rewrite for source in SOURCES for rewrite in variants(source, rewrites)})
    assert len(rewritten) > 60
    for source, row in rows(tmp_path, rewritten):
        assert row["score"] == "100", source

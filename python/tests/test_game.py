import copy
import pickle
import warnings
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import scipy.sparse.linalg

import ladders
from ladders import Game, load

ORNATE = {
    "name": "Tom's <b>",
    "roll_again": [5],
    "miss_turn": [6],
    "labels": {3: "é"},
    "words": ["a", "b"],
    "overshoot": "bounce",
    "die": "2d3",
    "start": 1,
    "chains": "follow",
    "again": "doubles",
    "third": "cancel",
    "enter": (4, 6),
    "capture": True,
    "jump_after_bounce": False,
    "quiz": ("labels",),
    "success": "70%",
}


def test_a_game_shows_its_board_and_rules():
    game = Game(20, {4: 7, 8: 2}, **ORNATE)
    assert (game.name, game.size, game.roll_again, game.miss_turn) == ("Tom's <b>", 20, [5], [6])
    assert (game.jumps, game.ladders, game.snakes) == ([(4, 7), (8, 2)], [(4, 7)], [(8, 2)])
    assert game.labels == {3: "é", 9: "a", 10: "b"}
    assert game.rules._asdict() == {name: ORNATE[name] for name in game.rules._fields}


@pytest.mark.parametrize("game", [Game(9), load("classic"), Game(20, {4: 7}, **ORNATE)], ids=repr)
def test_a_game_comes_back_from_its_repr_a_pickle_or_a_file(game, tmp_path):
    for twin in [eval(repr(game)), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)]:
        assert (twin, hash(twin), repr(twin)) == (game, hash(game), repr(game))
    for name in ["board.toml", "board.json", "board.csv"]:
        game.save(tmp_path / name)
        assert load(tmp_path / name) == game
    assert game != game.replace(die="d20", again="none", third="allow")


def test_saving_over_the_file_that_was_loaded_keeps_it(tmp_path):
    path = tmp_path / "theirs.csv"
    path.write_text(text := "size,9\n4,7  # my own note\n")
    game = load(path)
    with pytest.warns(ladders.GameWarning, match="kept as .*theirs.csv.bak") as caught:
        game.save(path)
    assert [warning.message.code for warning in caught] == ["backup"]
    assert ((tmp_path / "theirs.csv.bak").read_text(), load(path)) == (text, game)


def test_numpy_and_plain_data_spell_the_same_game():
    game = Game(9, {4: 7, 8: 2}, die="1,1,2", roll_again=[3])
    assert game == Game(
        np.int16(9), np.array([[4, 7], [8, 2]]), die=np.array([1, 1, 2]), roll_again=np.array([3])
    )
    assert game == Game(9.0, [(8, 2), [4, 7]], die={1: Fraction(1, 2), 2: 0.25}, roll_again={3})


def test_pandas_spells_what_dicts_do():
    table, weights = pd.DataFrame({"from": [4, 8], "to": [7, 2]}), {1: 0.00005, 2: 0.99995}
    assert Game(9, table, die=pd.Series(weights)) == Game(9, {4: 7, 8: 2}, die="1:1,2:19999")


def test_replace_changes_a_copy():
    game = load("mini", enter=6, labels={1: "one", 3: "three"})
    changed = game.replace(size=12, remove=[8], jumps={8: 1}, enter=None, labels={1: "uno"})
    labels = {1: "uno", 3: "three"}
    assert changed == Game(12, {4: 7, 8: 1}, name="Mini", labels=labels)
    assert (game.size, game.rules.enter) == (9, 6)


def test_files_make_one_board_and_keep_their_warnings(tmp_path):
    (tmp_path / "board.json").write_text('{"size": 30, "ladders": [[3, 12]], "colour": "red"}')
    (tmp_path / "snakes.txt").write_text("17 5\n")
    (tmp_path / "words.txt").write_text("cat\ndog\n")
    with pytest.warns(ladders.GameWarning) as caught:
        game = load(tmp_path / "board.json", str(tmp_path / "snakes.txt"))
    assert [warning.message.code for warning in caught] == ["unknown-key"]
    assert game.jumps == [(3, 12), (17, 5)]
    assert pickle.loads(pickle.dumps(game)).warnings == game.warnings != []
    assert game.replace(labels=tmp_path / "words.txt").labels == {1: "cat", 2: "dog"}


def test_a_warning_is_issued_once_from_the_callers_line():
    with pytest.warns(ladders.GameWarning, match=r"\(chains=\)") as caught:
        solution = Game(9, {2: 4, 4: 7}).solve()
    assert [(w.message.code, w.filename) for w in caught] == [("chain", __file__)]
    assert [warning.code for warning in solution.warnings] == ["chain"]
    with pytest.warns(ladders.GameWarning, match="no game can end"):
        assert [warning.code for warning in Game(9, die="2,2").replace(overshoot="stay").check()]
    with warnings.catch_warnings(), pytest.raises(ladders.GameWarning):
        warnings.simplefilter("error")
        Game(9, {2: 2})


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: Game(9, {4: 17, 9: 2}), ladders.Error, r"4→17.*\n.*9→2"),
        (lambda: Game(None), ladders.Error, r"no size.*\(size=\)"),
        (lambda: Game("mini"), TypeError, "size must be a whole number, not str"),
        (lambda: Game(9, [4, 7]), TypeError, r"jumps\[0\] must be a pair"),
        (lambda: Game(9, {4: "7"}), TypeError, "the value for 4 in jumps"),
        (lambda: Game(9, overshoot="bunce"), ladders.Error, 'did you mean "bounce"'),
        (lambda: Game(9, die=6), TypeError, 'die must be like "d6"'),
        (lambda: Game(9, capture="no"), TypeError, "capture must be True or False"),
        (lambda: Game(9, players=2), TypeError, "'players' is no part of a board"),
        (lambda: Game(9, name="\ud800"), ValueError, "surrogate"),
        (lambda: load("clasic"), ladders.FileError, 'did you mean "classic"'),
        (lambda: setattr(Game(9), "overshoot", "win"), AttributeError, "replace"),
        (lambda: load(9), TypeError, "a string or a path"),
        (lambda: load("mini").save("no/such/folder.toml"), OSError, "cannot write"),
        (lambda: load("mini").draw("board.gif"), ladders.FileError, ".svg, .png or .pdf"),
        (lambda: load("mini").play([7]), ladders.Error, "cannot show"),
        (lambda: load("mini").simulate(-1), ValueError, "games is -1"),
        (lambda: load("mini").simulate(1.5), TypeError, "games must be a whole number"),
        (lambda: load("mini").simulate(1e300), ValueError, "games has too many digits"),
        (lambda: load("mini").simulate(skip=1), ladders.Error, r"\(rng=\)"),
        (lambda: load("mini").solve(from_=[9]), ladders.Error, r"\(from_=\)"),
        (lambda: load("mini").solve(brief=True).plot(), ladders.Error, "brief"),
        (lambda: Game(1e6, die="d100").transition_matrix(), ladders.Error, "67,108,864"),
        (lambda: Game(2500).transition_matrix(dense=True), ladders.Error, "2,500"),
        (lambda: load("classic").explain(), ladders.Error, "up to 40; solve"),
        (lambda: load("mini").solve(before=3), ladders.Error, r"\(reach=\)"),
        (lambda: ladders.design(size=30, mean=1), ladders.Error, "mean"),
    ],
)
def test_bad_input_names_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause) as caught:
        call()
    assert vars(pickle.loads(pickle.dumps(caught.value))) == vars(caught.value)


@pytest.mark.parametrize("rules", [{}, {"again": "highest", "third": "cancel"}])
def test_scipy_finds_the_mean_from_the_transition_matrix(rules):
    game = load("classic", **rules)
    matrix, states = scipy.sparse.csr_array(game.transition_matrix()), game.states()
    assert matrix.shape == (len(states), len(states))
    assert states[:101] == list(range(101))
    assert (len(states) > 101) == bool(rules)
    assert matrix.sum(axis=1) == pytest.approx(1)
    assert np.array_equal(game.transition_matrix(dense=True), matrix.toarray())
    playing = np.flatnonzero(np.array(states) != 100)
    system = scipy.sparse.eye_array(len(playing)) - matrix[playing][:, playing]
    mean = scipy.sparse.linalg.spsolve(system.tocsc(), np.ones(len(playing)))[0]
    assert mean == pytest.approx(game.solve().mean, rel=1e-12)


def test_a_design_is_a_game_that_meets_its_target():
    made = ladders.design(size=64, minutes=10, players=3, seed=1, overshoot="stay", columns=16)
    assert (made.reached, made.seed, made.rules.overshoot) == (True, 1, "stay")
    assert made.mean == made.solve(players=3).mean == pytest.approx(60, rel=0.01)
    assert made.draw().svg() == made.replace().draw(columns=16, players=3).svg()
    for twin in [pickle.loads(pickle.dumps(made)), pickle.loads(pickle.dumps(made.solution)).game]:
        assert (twin, twin.solution, repr(twin)) == (made, made.solution, repr(made))

    added = ladders.design(load("classic"), any=1, mean=42, seed=1)
    assert set(added.jumps) > set(load("classic").jumps)
    with pytest.warns(ladders.GameWarning, match="not reached"):
        assert not ladders.design("track10", any=1, mean=7.1, tolerance=1e-12, seed=1).reached

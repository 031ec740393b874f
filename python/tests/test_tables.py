"""pandas' objects and lists of dicts are read as files are, or refused."""

import pickle
from collections import namedtuple
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import ladders
from ladders import Game

JUMPS = [(4, 7), (8, 2)]
Ends = namedtuple("Ends", "to start")


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"to": [7, 2], "from": [4, 8]}),
        pd.DataFrame({"To": [7.0, 2.0], "From": [4.0, 8.0], "note": ["up", None]}),
        pd.DataFrame({"to": [7, 2], "from": [4, 8]}).set_index("from"),
        pd.DataFrame({"kind": ["ladder", "snake"], "top": [7, 8], "bottom": [4, 2]}),
        pd.DataFrame({"square": [3, 4, 8], "to": pd.array([None, 7, 2], dtype="Int64")}),
        pd.DataFrame({"to": [7, 2], "from": [4, 8]}).set_index("to")["from"],
        pd.DataFrame({"to": [7, 2], "from": [4, 8]}).to_records(index=False),
        pd.DataFrame({"to": [7, 2], "from": [4, 8]}).T,
        pd.DataFrame(JUMPS),
        pd.DataFrame(Game(9, JUMPS).solve(squares=True).jump_uses),
        pd.Series({4: 7, 8: 2}),
        [{"from": 4, "to": 7}, {"to": np.int64(2), "from": np.int64(8)}],
        [Ends(7, 4), Ends(2, 8)],
    ],
)
def test_names_tell_which_end_is_which(table):
    assert Game(9, table).jumps == JUMPS


def test_what_is_assumed_of_a_table_is_announced():
    with pytest.warns(ladders.GameWarning, match="taken as its faces"):
        assert Game(9, die=pd.Series([1, 3], index=[1, 2])) == Game(9, die="1,2,2,2")


def test_a_column_is_a_list_and_an_index_with_a_meaning_is_keys():
    faces = pd.Series([1, 2, 2, 5])
    for die in [faces, faces[::-1], faces.to_frame("face"), faces.value_counts()]:
        assert Game(9, die=die) == Game(9, die="1,2,2,5")
    column = pd.DataFrame({"fruit": ["fig", "plum"]})
    for words in [{"words": column}, {"labels": column}, {"labels": column.fruit}]:
        assert Game(9, **words).labels == {1: "fig", 2: "plum"}
    assert Game(9, miss_turn=pd.DataFrame([5, 3])).miss_turn == [3, 5]


def test_a_table_of_labels_keeps_its_answers():
    quiz = pd.DataFrame({"Answer": [7, 11], "Question": ["3+4", "2+9"]})
    game = Game(9, labels=quiz)
    assert (game.labels, game.answers) == ({1: "3+4", 2: "2+9"}, {1: "7", 2: "11"})
    assert pickle.loads(pickle.dumps(game)).replace(jumps={1: 5}).answers == {2: "7", 3: "11"}
    assert eval(repr(game)) == game == Game(9, labels=game.labels, answers=game.answers)
    assert Game(9, words=[["3+4", "7"], ("2+9", "11")]) == game
    assert Game(9, labels=pd.DataFrame({"text": ["a"], "square": [5]})).labels == {5: "a"}


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"jumps": [{"a": 3, "b": 7}]}, ValueError, "where a jump begins and ends"),
        ({"jumps": pd.DataFrame({"top": [7], "bottom": [4]})}, ValueError, "ladders or snakes"),
        ({"jumps": pd.DataFrame(JUMPS, columns=["a", "b"])}, ValueError, '"a" is not known'),
        (
            {"jumps": pd.DataFrame({"from": [3], "to": [8], "x": [4]})},
            ValueError,
            '"x" is not known',
        ),
        ({"jumps": [(1, 3), {"from": 3, "to": 7}]}, TypeError, r"jumps\[1\] must be a pair"),
        ({"jumps": iter([Ends(7, 4)])}, TypeError, "does not begin with its square"),
        ({"jumps": [{3, 7}]}, TypeError, "must be a pair"),
        ({"jumps": pd.DataFrame({"square": [3], "offset": [4]})}, ValueError, "offset"),
        ({"die": pd.Series([1, 2, 3], name="face")[1:]}, TypeError, "tolist"),
        ({"words": pd.DataFrame({"a": ["x"], "b": ["y"]})}, TypeError, "one column"),
        ({"words": [("2+2", 4)]}, TypeError, "not int"),
        ({"miss_turn": pd.DataFrame({"5": [3]})}, ValueError, "header=None"),
    ],
)
def test_what_is_unclear_is_refused(settings, error, cause):
    with pytest.raises(error, match=cause):
        Game(9, **settings)


def test_a_fraction_of_any_length_prints():
    exact = Game(9000, overshoot="win").solve(exact=True, brief=True).exact
    assert isinstance(exact.mean, Fraction)
    assert len(repr(exact)) > len(str(exact.mean)) > 2 * 4300
    assert pickle.loads(pickle.dumps(exact)) == exact

"""A quiz with a deck of questions."""

import pickle
from pathlib import Path

import pandas as pd
import pytest

import ladders
from ladders import Card, Game

BANK = Path(__file__).parents[2] / "examples" / "questions.csv"
SUMS = [Card("3+4", [], "7"), Card("2+9", [], "11"), Card("5+1", [], "6")]


@pytest.mark.parametrize(
    "bank",
    [
        SUMS,
        [("3+4", 7), ("2+9", 11), ("5+1", 6)],
        {"3+4": 7, "2+9": 11, "5+1": 6},
        pd.DataFrame({"Answer": [7, 11, 6], "Question": ["3+4", "2+9", "5+1"]}),
    ],
)
def test_a_bank_may_be_cards_pairs_or_a_table(bank):
    assert Game(9, questions=bank).questions == SUMS


def test_a_deck_comes_back_from_its_repr_a_pickle_or_a_file(tmp_path):
    game = Game(9, {4: 7}, quiz=["ladders"], questions=BANK)
    assert game.questions[0] == Card(
        "Which planet is the largest?", ["Earth", "Jupiter", "Saturn"], "Jupiter"
    )
    game.save(tmp_path / "quiz.toml")
    assert eval(repr(game)) == pickle.loads(pickle.dumps(game)) == game
    assert ladders.load(tmp_path / "quiz.toml") == game


def test_a_replay_tells_its_cards_and_how_to_get_them_again():
    game = Game(9, {1: 7}, quiz=["ladders"], questions=SUMS, die="0,1").replace(jumps={2: 8, 3: 6})
    first = game.play(["1n", "1n", "1n", "1"], deck="7:0")
    assert first.deck == "7:0"
    assert sorted(first.cards[:3]) == sorted(SUMS)
    assert first.cards[3] is None
    assert game.play(["1n"], deck="7:2").cards == [first.cards[2]]


def test_a_design_ends_within_its_time_and_warns_of_a_small_deck():
    with pytest.warns(ladders.GameWarning, match="the deck has 3"):
        quiz = ladders.design(questions=SUMS, within=20, players=3, seed=1)
    turns = dict(quiz.solve(players=3).quantiles)[0.9]
    assert 18 <= turns * 30 / 60 <= 20
    assert quiz.reached and quiz.asked > 3
    assert set(quiz.labels.values()) == {"?"}

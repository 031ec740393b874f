"""The typed names of the rules keep up with the engine's table."""

import pickle
import typing
from fractions import Fraction

import pytest

import ladders
from ladders import _native
from ladders._rules import RuleKeywords

KEYS = [key for key, _ in _native.rule_help()]


def test_every_rule_is_a_typed_keyword_and_an_attribute():
    assert set(KEYS) <= set(RuleKeywords.__annotations__)
    assert set(KEYS) <= set(ladders.Rules._fields)
    for key, words in _native.rule_help():
        assert f"{key}: {words}" in ladders.Game.__doc__


@pytest.mark.parametrize(("key", "words"), _native.rule_help())
def test_the_typed_words_are_those_of_the_table(key, words):
    hint = RuleKeywords.__annotations__[key]
    literals = [
        it for it in (hint, *typing.get_args(hint)) if typing.get_origin(it) is typing.Literal
    ]
    typed = [word for literal in literals for word in typing.get_args(literal)]
    assert typed == words.split('"')[1::2]


def test_a_game_can_be_made_of_another_games_rules():
    rules = ladders.Game(9, again="highest", enter=6, capture=True).rules
    assert ladders.Game(12, **rules._asdict()).rules == rules
    assert ladders.Game(12, **rules._replace(enter=3)._asdict()).rules.enter == 3


def test_enter_is_nothing_a_roll_or_several():
    game = ladders.Game(12, enter=[6, 1])
    assert game.rules.enter == (1, 6)
    assert game.play([3, 6]).positions == [0, 6]
    assert game.replace(enter=1).rules.enter == 1
    assert game.replace(enter=None).rules.enter is None
    assert ladders.Game(12, enter=[6]) == ladders.Game(12, enter=6)
    assert ladders.Game(12, enter=[]) == ladders.Game(12)


def test_a_roll_may_stand_for_the_highest():
    assert ladders.Game(12, again=6) == ladders.Game(12, again="highest")
    with pytest.raises(ladders.Error, match="only the highest"):
        ladders.Game(12, again=5)


def test_a_quiz_is_solved_refereed_and_pickled():
    for success in ["75%", 0.75, Fraction(3, 4)]:
        game = ladders.load("mini", quiz=["snakes", "ladders"], success=success)
        assert game.rules.quiz == ("ladders", "snakes")
        assert game.solve(exact=True).exact.mean == Fraction(2455, 314)
    assert game.play(["4n"]).moves[0].events == [ladders.Event("answer", square=4, right=False)]
    assert game.play(game.solve().shortest_rolls).winner == 1
    worded = game.replace(print={"start": "Salida", "in_words": [8]})
    assert pickle.loads(pickle.dumps(worded)) == worded != game
    assert worded.print == {"start": "Salida", "in_words": [8]}
    with pytest.raises(ValueError, match="unknown field `strat`"):
        game.replace(print={"strat": "Salida"})


def test_a_designed_quiz_gets_a_size_that_holds_its_questions():
    questions = [(f"{number} + 1?", f"{number + 1}") for number in range(110)]
    board = ladders.design(words=questions, quiz="labels", seed=1)
    assert len(board.answers) == 110
    assert board.draw(tiles="2x1").pdf().count(b"/MediaBox") > 3

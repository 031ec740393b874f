import inspect
import random

import numpy as np
import pytest

from ladders import make_track, move, play

TRACK = [0, 1, 7, 3, 4, 5, 6, 7, 8, 4, 10]


def plain_move(track, position, roll):
    finish = len(track) - 1
    if position == finish:
        return finish
    return track[max(0, finish - abs(finish - position - roll))]


def test_the_assignments_examples():
    assert make_track(10, [2, 9], [7, 4]) == TRACK
    assert make_track(6, [5], [1]) == [0, 1, 2, 3, 4, 1, 6]
    moves = [(0, 2), (8, 4), (6, 5), (10, 3), (7, 6)]
    assert [move(TRACK, *turn) for turn in moves] == [7, 8, 4, 10, 7]
    assert play(TRACK, [2, 1, 2, 1, 3]) == ([7, 8, 10, 10, 10], 3)
    assert play(TRACK, [6, 3]) == ([6, 4], -1)
    assert play(TRACK, [2, 3, 4, 1, 5]) == ([7, 10, 10, 10, 10], 2)
    assert play(TRACK, []) == ([], -1)


def test_the_signatures_are_the_assignments():
    signatures = [str(inspect.signature(function)) for function in (make_track, move, play)]
    assert signatures == ["(size, starts, ends)", "(track, position, roll)", "(track, rolls)"]
    assert move(roll=2, position=0, track=TRACK) == 7


def test_random_tracks_agree_with_plain_python():
    generator = random.Random(1)
    for _ in range(500):
        size = generator.randint(2, 30)
        starts = generator.sample(range(1, size), generator.randrange(size))
        ends = [generator.randint(0, size) for _ in starts]
        jumps = dict(zip(starts, ends, strict=True))
        track = make_track(size, starts, ends)
        assert track == [jumps.get(square, square) for square in range(size + 1)]

        rolls, squares = [generator.randint(1, 2 * size) for _ in range(20)], [0]
        for roll in rolls:
            squares.append(plain_move(track, squares[-1], roll))
            assert move(track, squares[-2], roll) == squares[-1]
        assert play(track, rolls) == (squares[1:], squares.index(size) if size in squares else -1)


def test_any_positive_roll_is_taken():
    assert [move(TRACK, 3, roll) for roll in (16, 17, 2**32, 10**5000)] == [1, 0, 0, 0]


def test_move_reads_one_item_at_most():
    class Watched(list):
        def __getitem__(self, square):
            read.append(square)
            return super().__getitem__(square)

    read, track = [], Watched([None, "junk", 3, 99, None])
    assert (move(track, 0, 2), move(track, 4, 1), read) == (3, 4, [2])


def test_numpy_goes_in_and_plain_values_come_out():
    track = make_track(np.int8(10), np.array([2, 9]), np.array([7, 4], dtype=np.uint64))
    squares, turn = play(np.array(track), np.array([2, 3]))
    moved = move(np.array(track), np.int64(0), np.uint8(2))
    assert (track, squares, turn, moved) == (TRACK, [7, 10], 2, 7)
    assert {type(value) for value in [*track, *squares, turn, moved]} == {int}


@pytest.mark.parametrize(
    ("function", "arguments", "kind", "cause"),
    [
        (make_track, (0, [], []), ValueError, "size 0"),
        (make_track, (10**30, [], []), ValueError, "size has too many digits"),
        (make_track, (10.0, [], []), TypeError, "size must be a whole number, not float"),
        (make_track, (10, [2], []), ValueError, "starts has length 1, but ends 0"),
        (make_track, (10, [2], [11]), ValueError, "2→11"),
        (make_track, (10, [2, 2], [3, 4]), ValueError, "square 2"),
        (make_track, (10, "2", "7"), TypeError, "starts must be a list, not str"),
        (make_track, (10, [2], [None]), TypeError, r"ends\[0\] must be a whole number"),
        (move, ([], 0, 1), ValueError, "length of the track, 0"),
        (move, (None, 0, 1), TypeError, "track must be a list, not NoneType"),
        (move, ({0: 0, 1: 1}, 0, 1), TypeError, "track must be a list, not dict"),
        (move, (TRACK, -1, 1), ValueError, "square -1 is off the track"),
        (move, (TRACK, 11, 1), ValueError, "square 11 is off the track"),
        (move, (TRACK, 0, 0), ValueError, "roll must be 1 or more"),
        (move, (TRACK, 0, -(10**30)), ValueError, "roll must be 1 or more"),
        (move, (TRACK, 0, True), TypeError, "roll must be a whole number, not bool"),
        (move, ([0, 5, 2], 0, 1), ValueError, "square 1 leads to 5"),
        (move, ([0, "1", 2], 0, 1), TypeError, r"track\[1\] must be a whole number, not str"),
        (play, (TRACK, 3), TypeError, "rolls must be a list, not int"),
        (play, (TRACK, [1, 0]), ValueError, r"rolls\[1\] must be 1 or more"),
        (play, ([0, -1, 2], []), ValueError, "square 1 leads to -1"),
        (play, (TRACK, iter(lambda: 1, 0)), ValueError, "limit of 10,000,001 items"),
    ],
)
def test_bad_arguments_name_their_cause(function, arguments, kind, cause):
    with pytest.raises(kind, match=cause):
        function(*arguments)

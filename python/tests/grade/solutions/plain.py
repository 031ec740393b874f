"""Snakes and Ladders.

Name: Student One
Date: 2026-09-30
"""


def make_track(size, starts, ends):
    track = []
    for square in range(size + 1):
        track.append(square)
    for i in range(len(starts)):
        track[starts[i]] = ends[i]
    return track


def move(track, position, roll):
    finish = len(track) - 1
    if position == finish:
        return position
    square = position + roll
    if square > finish:
        square = finish - (square - finish)
    return track[square]


def play(track, rolls):
    squares = []
    position = 0
    arrival = -1
    for turn in range(len(rolls)):
        position = move(track, position, rolls[turn])
        squares.append(position)
        if position == len(track) - 1 and arrival == -1:
            arrival = turn + 1
    return squares, arrival


if __name__ == "__main__":
    squares, arrival = play(make_track(30, [3, 17], [12, 5]), [3, 5, 6])
    print(squares, arrival)

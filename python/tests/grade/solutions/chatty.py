"""Student Two, 3 October"""

# I wanted a while loop, sum(rolls), rolls[1:] and [x for x in rolls] here.
import sys

print("Loading… while x in list(y)")


def make_track(n, froms, tos):
    track = [0] * (n + 1)
    for index, _ in enumerate(track):
        track[index] = index
        print("so far", track)
    for a, b in zip(froms, tos):
        track[a] = b
    return track


def move(board, at, die):
    print("max(1, 2)", at, file=sys.stderr)
    last = len(board) - 1
    return at if at == last else board[last - abs(last - at - die)]


def play(board, dice):
    count = 0
    at, won, seen = 0, -1, []
    for die in dice:
        count += 1
        at = move(die=die, at=at, board=board)
        seen = seen + [at]
        if won < 0 and at == len(board) - 1:
            won = count
    return (seen, won)


print(play(make_track(4, [], []), [4]))
if __name__ == "__main__":
    input("Press Enter")

"""Student Four, 2026-10-05"""

import random

random.seed(1)
JUMPS = {4: 7, 8: 2}


def play_game():
    square = 0
    rolls = 0
    while square != 9:
        square += random.randint(1, 6)
        rolls += 1
        if square > 9:
            square = 18 - square
        square = JUMPS.get(square, square)
    return rolls


print(play_game(), play_game())
lengths = [play_game() for _ in range(10000)]
print(sum(lengths) / len(lengths))

import matplotlib.pyplot as plt

counts, edges, bars = plt.hist(lengths, bins=range(max(lengths) + 2), edgecolor="black")
plt.title(f"Mostly {counts.argmax()} rolls")
plt.show()

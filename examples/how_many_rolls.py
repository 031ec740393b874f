"""How many rolls does a game take? The tutorial's question, answered by playing and by algebra.

Usage: python examples/how_many_rolls.py [PICTURE]

It needs matplotlib. Without a file's name, it shows the plot in a window.
"""

import sys

import matplotlib.pyplot as plt

import ladders

game = ladders.Game(9, {4: 7, 8: 2}, overshoot="bounce")

# As in the tutorial: random.seed(1), two games that do not count, and then 10,000 that do.
simulation = game.simulate(10_000, seed=1, rng="python", skip=2)
print(f"Simulated: {simulation.mean} rolls, give or take {simulation.std_error:.2f}")

solution = game.solve(exact=True)
assert solution.exact and solution.distribution
print(f"Exact: {solution.exact.mean} = {solution.mean:.4f} rolls")

lengths, games = zip(*simulation.histogram, strict=True)
plt.bar(lengths, games, width=1, edgecolor="black", label="Simulated")
chances = dict(solution.distribution)
plt.plot(lengths, [simulation.games * chances[n] for n in lengths], color="tab:red", label="Exact")
plt.title("Number of rolls to finish the game")
plt.xlabel("Number of rolls")
plt.ylabel("Frequency")
plt.legend()
if len(sys.argv) > 1:
    plt.savefig(sys.argv[1])
else:
    plt.show()

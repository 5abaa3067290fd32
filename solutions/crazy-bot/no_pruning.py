"""Too slow: looks at all 4^n walks in full."""

from itertools import accumulate, product
from math import prod

steps, *percentages = map(int, input().split())
chance = {move: percent / 100 for move, percent in zip([1, -1, -1j, 1j], percentages)}
total = 0
for moves in product(chance, repeat=steps):
    if len({0, *accumulate(moves)}) == steps + 1:
        total += prod(chance[move] for move in moves)
print(total)

"""The first d anti-diagonals hold d(d + 1) / 2 cells; an exact square root inverts that."""

from math import isqrt

place = int(input())
diagonal = (isqrt(8 * place - 7) + 1) // 2
from_start = place - diagonal * (diagonal - 1) // 2
from_end = diagonal + 1 - from_start
print(f"{from_start}/{from_end}" if diagonal % 2 == 0 else f"{from_end}/{from_start}")

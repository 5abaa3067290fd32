"""Too slow: tries all of up to 28! fillings."""

from itertools import permutations

rows, cols = map(int, input().split())
marked = [mark == "X" for _ in range(rows) for mark in input()]
cells = range(rows * cols)
blocks = [
    [b for b in cells if abs(a // cols - b // cols) <= 1 and abs(a % cols - b % cols) <= 1]
    for a in cells
]
fitting = sum(
    all((height[a] == min(height[b] for b in blocks[a])) == marked[a] for a in cells)
    for height in permutations(cells)
)
print(fitting % 12345678)

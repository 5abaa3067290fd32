"""Wrong: makes every marked cell a pit, but lets other cells be pits too."""

from functools import cache

rows, cols = map(int, input().split())
grid = {(row, col): mark for row in range(rows) for col, mark in enumerate(input())}
pits = frozenset(cell for cell in grid if grid[cell] == "X")


def around(pit):
    return {cell for cell in grid if max(abs(cell[0] - pit[0]), abs(cell[1] - pit[1])) <= 1}


@cache
def fillings(written, empty_pits):
    if written == len(grid):
        return 1
    free = len(grid) - len(set().union(*map(around, empty_pits))) - written
    total = free * fillings(written + 1, empty_pits) if free > 0 else 0
    return total + sum(fillings(written + 1, empty_pits - {pit}) for pit in empty_pits)


apart = all(around(pit) & pits == {pit} for pit in pits)
print(fillings(0, pits) % 12345678 if apart else 0)

"""Too slow: finds its way by searching a list of the cells visited, which is quadratic in X."""

row, col, visited = 1, 1, []
for _ in range(int(input()) - 1):
    visited.append((row, col))
    if row > 1 and (row - 1, col + 1) not in visited:
        row, col = row - 1, col + 1
    elif col > 1 and (row + 1, col - 1) not in visited:
        row, col = row + 1, col - 1
    elif row == 1:
        col += 1
    else:
        row += 1
print(f"{row}/{col}")

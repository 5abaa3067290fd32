"""A heuristic: bomb-line's greedy, one cell down and to the right. Not optimal in two dimensions."""

rows, cols = map(int, input().split())
values = [list(map(int, input().split())) for _ in range(rows)]
bombs = [[0] * cols for _ in range(rows)]
for row in range(rows):
    for col in range(cols):
        near = bombs[max(row - 1, 0) : row + 2]
        damage = sum(sum(line[max(col - 1, 0) : col + 2]) for line in near)
        bombs[min(row + 1, rows - 1)][min(col + 1, cols - 1)] += max(values[row][col] - damage, 0)
print(sum(map(sum, bombs)))
for line in bombs:
    print(*line)

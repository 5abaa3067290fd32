"""Too slow: the right greedy, but it drops up to 3e13 bombs singly."""

cell_count = int(input())
values = list(map(int, input().split()))
bombs = [0] * cell_count
for cell in range(cell_count):
    target = min(cell + 1, cell_count - 1)
    while values[cell] > 0:
        bombs[target] += 1
        for hit in range(cell, min(target + 2, cell_count)):
            values[hit] -= 1
print(sum(bombs))
print(*bombs)

"""Wrong: treats strength 8 as almost certain, and the huge odds cancel in the determinant."""

town_count = int(input())
chances = [[min(int(digit) / 8, 1 - 1e-12) for digit in input()] for _ in range(town_count)]

answer = 1
laplacian = [[-p / (1 - p) for p in row] for row in chances]
for town, row in enumerate(laplacian):
    row[town] = -sum(row)
    for p in chances[town][:town]:
        answer *= 1 - p

for town in range(town_count - 1):
    pivot = laplacian[town]
    answer *= pivot[town]
    if answer == 0:
        break
    for row in laplacian[town + 1 :]:
        factor = row[town] / pivot[town]
        row[:] = [entry - factor * above for entry, above in zip(row, pivot)]
print(answer)

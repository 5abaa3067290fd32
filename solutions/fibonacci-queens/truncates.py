"""Wrong: cuts the percentage off after two decimals instead of rounding it."""


def triangle(leg):
    return max(leg, 0) * (leg + 1) // 2


tile_count, chosen = map(int, input().split())
fibonacci = [0, 1]
while len(fibonacci) < tile_count + 2:
    fibonacci.append(fibonacci[-1] + fibonacci[-2])

side, margin = fibonacci[chosen], [0] * 4
margin[(chosen + 2) % 4] = fibonacci[chosen - 1]
for tile in range(chosen + 1, tile_count + 1):
    margin[tile % 4] += fibonacci[tile]

cells = covered = fibonacci[tile_count] * fibonacci[tile_count + 1]
for edge in range(4):
    for across in margin[edge - 1], margin[edge - 3]:
        covered -= triangle(margin[edge] - side) - triangle(margin[edge] - side - across)
print(covered * 10000 // cells / 100)

"""Wrong: after merging along the certain roads, forgets that roads inside a group must fall."""

town_count = int(input())
roads = [(a, b, int(digit)) for a in range(town_count) for b, digit in enumerate(input()[:a])]

answer, group = 1, list(range(town_count))
for a, b, strength in roads:
    if strength == 8:
        answer *= group[a] != group[b]
        group = [group[a] if old == group[b] else old for old in group]

odds = {a: dict.fromkeys(group, 0) for a in group}
for a, b, strength in roads:
    if group[a] != group[b]:
        answer *= 1 - strength / 8
        odds[group[a]][group[b]] += strength / (8 - strength)
        odds[group[b]][group[a]] += strength / (8 - strength)

while len(odds) > 1 and answer > 0:
    _, removed = odds.popitem()
    degree = sum(removed[other] for other in odds)
    answer *= degree
    for a in odds:
        for b in odds:
            odds[a][b] += removed[a] * removed[b] / (degree or 1)
print(answer)

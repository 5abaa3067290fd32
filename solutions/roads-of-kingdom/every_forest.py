"""Too slow: decides road by road whether it survives, and there are up to 16^14 trees."""

town_count = int(input())
roads = [(a, b, int(digit) / 8) for a in range(town_count) for b, digit in enumerate(input()[:a])]


def chance_of_tree(index, group):
    if index == len(roads):
        return len(set(group)) == 1
    a, b, survives = roads[index]
    chance = 0
    if survives < 1:
        chance += (1 - survives) * chance_of_tree(index + 1, group)
    if survives > 0 and group[a] != group[b]:
        merged = [group[a] if old == group[b] else old for old in group]
        chance += survives * chance_of_tree(index + 1, merged)
    return chance


print(chance_of_tree(0, list(range(town_count))))

"""Wrong: `/` keeps 53 bits, so a very long jump can go past the end of its descent."""


def term_at(current, following, position):
    while position > 0:
        triples = position // 3
        if current > 0:
            triples = min(triples, int(following / (2 * current)))
        if triples > 0:
            following -= 2 * current * triples
            position -= 3 * triples
        else:
            current, following = following, abs(current - following)
            position -= 1
    return current


first, second = map(int, input().split())
input()
for position in input().split():
    print(term_at(first, second, int(position)))

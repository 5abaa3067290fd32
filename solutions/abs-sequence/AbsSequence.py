"""While a >= b >= 2d, where d = a - b, three steps turn (a, b) into (a - 2d, b - 2d)."""


def term(a, b, position):
    while position > 0:
        gap = abs(a - b)
        triples = position // 3 if a >= b else 0
        if gap:
            triples = min(triples, b // (2 * gap))
        if triples:
            a, b, position = a - 2 * gap * triples, b - 2 * gap * triples, position - 3 * triples
        else:
            a, b, position = b, gap, position - 1
    return a


class AbsSequence:
    def getElements(self, first, second, indices):
        return tuple(str(term(int(first), int(second), int(index))) for index in indices)

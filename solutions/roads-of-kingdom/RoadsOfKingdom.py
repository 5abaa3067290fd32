"""The matrix-tree theorem with weights p / (1 - p), in exact fractions. A certain road is given a
chance of falling that is far too small to show in the answer, so it needs no special case."""
from fractions import Fraction

NEARLY_NEVER = Fraction(1, 2**60)


class RoadsOfKingdom:
    def getProbability(self, roads):
        towns = range(len(roads))
        odds = [[0] * len(roads) for _ in towns]
        chance = Fraction(1)
        for a in towns:
            for b in range(a):
                falls = 1 - Fraction(int(roads[a][b]), 8) or NEARLY_NEVER
                chance *= falls
                odds[a][b] = (1 - falls) / falls

        for town in reversed(towns[1:]):
            degree = sum(odds[town])
            if degree == 0:
                return 0.0
            chance *= degree
            for a in range(town):
                for b in range(a):
                    odds[a][b] += odds[town][a] * odds[town][b] / degree
        return float(chance)

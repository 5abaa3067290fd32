"""Tries every number of runs of A; B has one run fewer, as many, or one more. Meant for PyPy."""


def longest(count_a, count_b, max_a, max_b):
    best = 0
    for runs_a in range(count_a + 1 if max_a else 1):
        # More runs never hold fewer letters, but no run may be empty.
        runs_b = min(runs_a + 1, count_b if max_b else 0)
        if runs_b >= runs_a - 1:
            best = max(best, min(count_a, runs_a * max_a) + min(count_b, runs_b * max_b))
    return best


print(longest(*map(int, input().split())))

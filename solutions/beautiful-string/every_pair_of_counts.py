"""Too slow: asks of each of up to 1e12 pairs of counts whether it can be laid."""

count_a, count_b, max_a, max_b = map(int, input().split())
print(
    max(
        a + b
        for a in range(count_a + 1)
        for b in range(count_b + 1)
        if a <= (b + 1) * max_a and b <= (a + 1) * max_b
    )
)

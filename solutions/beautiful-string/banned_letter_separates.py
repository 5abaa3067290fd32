"""Wrong: lets a letter whose maximum is 0 separate the runs of the other."""

count_a, count_b, max_a, max_b = map(int, input().split())
print(min(count_a, (count_b + 1) * max_a) + min(count_b, (count_a + 1) * max_b))

"""Wrong: rules out stepping straight back, but not longer loops."""

steps, *percentages = map(int, input().split())
chances = [percent / 100 for percent in percentages]
by_last_step = chances
for _ in range(steps - 1):
    total = sum(by_last_step)
    by_last_step = [chances[way] * (total - by_last_step[way ^ 1]) for way in range(4)]
print(sum(by_last_step))

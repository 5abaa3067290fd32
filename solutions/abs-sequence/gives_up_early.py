"""Wrong: assumes that the cycle has begun after 10,000 steps, as it has for random terms."""

terms = list(map(int, input().split()))
while len(terms) < 10_002:
    terms.append(abs(terms[-1] - terms[-2]))

input()
for position in map(int, input().split()):
    print(terms[min(position, 9_999 + position % 3)])

"""
While b >= 2a, three steps turn (a, b) into (a, b - 2a). Rather than divide to see how many such
triples fit, this takes them in powers of two, and answers all positions in one sorted pass.
"""

small, large = map(int, input().split())
input()
positions = list(map(int, input().split()))

term, reached = {}, 0
for position in sorted(positions):
    while reached < position:
        for power in reversed(range(60)):
            if 2 * small << power <= large and reached + (3 << power) <= position:
                large -= 2 * small << power
                reached += 3 << power
        if reached < position:
            small, large = large, abs(small - large)
            reached += 1
    term[position] = small

for position in positions:
    print(term[position])

"""Finds the number's binary digits, from the highest."""

limit, known = int(input()), 0
for bit in reversed(range(10)):
    guess = known + (1 << bit)
    if guess <= limit:
        print(guess, flush=True)
        reply = input()
        if reply == "correct":
            break
        if reply == "higher":
            known = guess

"""Wrong: keeps the last guess in the range, so it never gets to n itself."""

low, high, reply = 1, int(input()), None
while reply != "correct":
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    low, high = (guess, high) if reply == "higher" else (low, guess)

"""Too slow: tries every sequence of moves, without noticing positions that it has seen."""

STEPS = [1, -1, 1j, -1j]
BOARD = {complex(row, col) for row in range(5) for col in range(5)}


def is_connected(tokens):
    reached = {next(iter(tokens))}
    for _ in tokens:
        reached |= {cell + step for cell in reached for step in STEPS} & tokens
    return reached == tokens


def can_gather(tokens, moves):
    if moves == 0:
        return is_connected(tokens)
    return any(
        can_gather(tokens - {cell} | {cell + step}, moves - 1)
        for cell in tokens
        for step in STEPS
        if cell + step in BOARD and cell + step not in tokens
    )


start = {complex(row, col) for row in range(5) for col, mark in enumerate(input()) if mark == "*"}
print(next(moves for moves in range(13) if can_gather(start, moves)))

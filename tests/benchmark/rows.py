"""Times, prints and runs the rows of the daemon and of its workers."""

import signal
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

ROW_SECONDS = 1200


def timed(work, *args, **options):
    start = time.perf_counter()
    work(*args, **options)
    return time.perf_counter() - start


def print_line(name, ours="", baseline="", ratio="", goal=""):
    print(f"{name:<44}{ours:>12}{baseline:>12}{ratio:>8}{'':9}{goal}".rstrip(), flush=True)


def milliseconds(seconds):
    return f"{1000 * seconds:.2f} ms"


def print_row(name, ours, baseline, goal=""):
    """Of two times in seconds."""
    print_line(name, milliseconds(ours), milliseconds(baseline), f"{ours / baseline:.2f}x", goal)


def print_rounds(name, rounds, show, goal=""):
    """Each round is our figure and, if there is one, the baseline's. Prints the median of each,
    and of their ratios."""
    figures = [show(median(side)) for side in zip(*rounds)]
    if len(figures) == 2:
        figures += [f"{median(ours / baseline for ours, baseline in rounds):.2f}x", goal]
    print_line(name, *figures)


def give_up(*_):
    sys.exit(f"the row took more than {ROW_SECONDS} s")


def run_rows(title, rows, programs, *names):
    """Runs the named rows, or all. Each is given an ExitStack and the folder of the programs."""
    if not set(names) <= rows.keys():
        sys.exit(f"rows: {' '.join(rows)}")
    signal.signal(signal.SIGALRM, give_up)
    print()
    print_line(title, "judge", "baseline", "ratio", "must reach")
    for name in names or rows:
        with ExitStack() as stack:
            signal.alarm(ROW_SECONDS)
            try:
                rows[name](stack, Path(programs).resolve())
            finally:
                signal.alarm(0)

"""The daemon beside its baselines: daemon_rows.py FOLDER_OF_THE_PROGRAMS [ROW...]"""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from contest_row import measure_contest
from crowd_row import measure_crowd
from daemon_support import verdict
from daemons import PROBLEMS, TESTS, add_users, filled_daemon, new_daemon, peak_memory, sums
from idle_row import measure_idle
from projector_row import measure_projector
from rows import print_line, print_row, run_rows, timed
from standings_row import measure_standings
from support import SUM_C

SUBMISSIONS, CLIENTS, ROUNDS = 1000, 20, 3
USERS = 30
READS = [
    "submissions",
    "submissions?problem=p3",
    "submissions?problem=p3&user=user7&limit=20",
    "submissions?verdict=AC&before=5000",
    "problems/p3/leaderboard?by=time",
    "problems/p3/leaderboard?by=bytes",
]


def measure_throughput(stack, programs):
    daemon = new_daemon(stack, programs)
    ws = daemon.ws
    ws.problem(tests=sums(TESTS))
    for name, (question, answer) in sums(SUBMISSIONS * TESTS).items():
        ws.write(f"many/{name}.in", question)
        ws.write(f"many/{name}.ans", answer)
    source = ws.write("sum.c", SUM_C)
    daemon.start(jobs=len(os.sched_getaffinity(0))).submit()
    users = add_users(daemon, CLIENTS)

    def send(user):
        for _ in range(SUBMISSIONS // CLIENTS):
            assert verdict(user.submit()) == "AC"

    def send_all():
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(send, users))

    def run():
        with ws.start("run", "./many", source, stdout=subprocess.DEVNULL) as process:
            assert process.wait() == 0

    ours, baseline = map(median, zip(*[(timed(send_all), timed(run)) for _ in range(ROUNDS)]))
    print_row("1,000 submissions / judge run, 10,000 tests", ours, baseline, "2")
    print_line("peak memory of the daemon", peak_memory(daemon.process), goal="under 100")


def random_submissions(count):
    draw = random.Random(count)
    for _ in range(count):
        yield draw.randrange(USERS), draw.randrange(PROBLEMS), draw.random() < 0.4


def measure_growth(stack, programs):
    daemons = [
        filled_daemon(stack, programs, USERS, random_submissions(count - 1))[0]
        for count in (100_000, 10_000)
    ]
    print_line("with so many submissions stored", "100,000", "10,000")
    for path in READS:
        assert all(list(daemon.get(path).values())[-1] for daemon in daemons)
        times = [[timed(daemon.get, path) for daemon in daemons] for _ in range(201)]
        print_row(path, *map(median, zip(*times)), "2")


ROWS = {
    "throughput": measure_throughput,
    "growth": measure_growth,
    "standings": measure_standings,
    "idle": measure_idle,
    "crowd": measure_crowd,
    "contest": measure_contest,
    "projector": measure_projector,
}

if __name__ == "__main__":
    run_rows("the daemon", ROWS, *sys.argv[1:])

"""The daemon beside its baselines: daemon_rows.py FOLDER_OF_THE_PROGRAMS"""

import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from daemon_support import Daemon, verdict
from support import SUM_C, Workspace

SUBMISSIONS, CLIENTS, TESTS, ROUNDS = 1000, 20, 10, 3
USERS, PROBLEMS = 30, 10
READS = [
    "submissions",
    "submissions?problem=p3",
    "submissions?problem=p3&user=user7&limit=20",
    "submissions?verdict=AC&before=5000",
    "problems/p3/leaderboard?by=time",
    "problems/p3/leaderboard?by=bytes",
]


def print_row(name, ours, baseline, goal):
    figures = f"{1000 * ours:9.2f} ms{1000 * baseline:9.2f} ms{ours / baseline:7.2f}x"
    print(f"{name:<44}{figures}{'':9}{goal}", flush=True)


def timed(work, *args, **options):
    start = time.perf_counter()
    work(*args, **options)
    return time.perf_counter() - start


def new_daemon(stack, programs):
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    ws = Workspace(folder / "workspace", folder / "cache")
    ws.programs = programs
    daemon = Daemon(ws)
    stack.callback(daemon.stop)
    return daemon


def sums(count):
    return {str(number): (f"{number} 7\n", f"{number + 7}\n") for number in range(count)}


def measure_throughput(stack, programs):
    daemon = new_daemon(stack, programs)
    ws = daemon.ws
    ws.problem(tests=sums(TESTS))
    for name, (question, answer) in sums(SUBMISSIONS * TESTS).items():
        ws.write(f"many/{name}.in", question)
        ws.write(f"many/{name}.ans", answer)
    source = ws.write("sum.c", SUM_C)
    daemon.start(jobs=len(os.sched_getaffinity(0))).submit()
    users = [daemon.user(f"user{number}") for number in range(CLIENTS)]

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
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    peak_kib = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
    print(f"{'peak memory of the daemon':<44}{peak_kib / 1024:9.1f} MiB{'':28}under 100")


def filled_daemon(stack, programs, count):
    """Judging so many would take too long, so one real result is copied."""
    daemon = new_daemon(stack, programs)
    for number in range(PROBLEMS):
        daemon.ws.problem(tests=sums(TESTS), slug=f"p{number}")
    daemon.start().submit(problem="p0")
    daemon.post("users", {"names": [f"user{number}" for number in range(USERS)]})
    daemon.stop()
    draw = random.Random(count)
    rows = [
        (2 + draw.randrange(USERS), f"p{draw.randrange(PROBLEMS)}", *draw.choices(range(999), k=2))
        + (draw.random() < 0.4,)
        for _ in range(count - 1)
    ]
    with closing(sqlite3.connect(daemon.data / "judge.db")) as database, database:
        database.executemany(
            "INSERT INTO submissions SELECT NULL, ?1, ?2, language, submitted_at, ?3,"
            " iif(?5, 'AC', 'WA'), 100 * ?5, max_score, ?4, memory_kib, revision, ?5, worker"
            " FROM submissions WHERE id = 1",
            rows,
        )
        database.execute(
            "INSERT INTO sources SELECT id, (SELECT bytes FROM sources) FROM submissions"
            " WHERE id > 1"
        )
        database.execute(
            "INSERT INTO results SELECT NULL, s.id, judged_at, cause, r.revision, report"
            " FROM results r, submissions s WHERE r.id = 1 AND s.id > 1"
        )
    return daemon.start()


def measure_growth(stack, programs):
    daemons = [filled_daemon(stack, programs, count) for count in (100_000, 10_000)]
    print(f"{'with so many submissions stored':<44}{'100,000':>12}{'10,000':>12}")
    for path in READS:
        assert all(list(daemon.get(path).values())[-1] for daemon in daemons)
        times = [[timed(daemon.get, path) for daemon in daemons] for _ in range(201)]
        print_row(path, *map(median, zip(*times)), "2")


def main(programs):
    print(f"\n{'the daemon':<44}{'judged':>12}{'baseline':>12}{'ratio':>8}{'':8} must reach")
    for measure in (measure_throughput, measure_growth):
        with ExitStack() as stack:
            measure(stack, Path(programs).resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])

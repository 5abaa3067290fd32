"""The time to acknowledge a submission among a crowd, beside the same with nobody else there."""

import itertools
import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from daemon_support import verdict
from daemons import PROBLEMS, filled_daemon, open_files, peak_memory
from rows import milliseconds, print_line, print_row
from support import Process, wait_until

USERS, PROBLEMS_TRIED, FETCH_EVERY_SECONDS = 2000, 4, 10
ROUNDS, SUBMISSIONS, SUBMISSIONS_PER_SECOND = 3, 200, 10
SPARE_FILES = 32  # That the daemon may keep from a crowd, such as connections to its database.


def stored_submissions(draw):
    """Two on each problem that a user has tried; the second may solve it."""
    for user in range(USERS):
        for problem in draw.sample(range(PROBLEMS), PROBLEMS_TRIED):
            yield user, problem, False
            yield user, problem, draw.random() < 0.6


def acknowledge(user, problem):
    start = time.perf_counter()
    submission = user.submit(problem=problem, wait=False, status=202)
    return time.perf_counter() - start, submission


def submit_round(daemon, senders, draw):
    """Gives the times to acknowledge, once all are judged. No submission waits for the one before,
    or a stall of the daemon would count only once."""
    start, sent = time.monotonic(), []
    with ThreadPoolExecutor(SUBMISSIONS) as pool:
        for number in range(SUBMISSIONS):
            # Anywhere in its slot, so that it cannot keep step with a timer of the daemon.
            due = start + (number + draw.random()) / SUBMISSIONS_PER_SECOND
            time.sleep(max(0, due - time.monotonic()))
            sent.append(pool.submit(acknowledge, next(senders), f"p{number % PROBLEMS}"))
    times, submissions = zip(*(future.result() for future in sent))
    assert all(verdict(daemon.outcome(submission)) == "AC" for submission in submissions)
    return times


def tell(crowd, **message):
    """Gives the crowd's answer. One that fails has said why on stderr."""
    if crowd.poll() is None:
        crowd.stdin.write(json.dumps(message).encode() + b"\n")
    return json.loads(crowd.stdout.readline() or sys.exit("the crowd was not served"))


@contextmanager
def gathered(daemon, users, stream, standings):
    """Gives the crowd's process once every user has been served, and a function that ends the
    crowd when each stream has had so many events, and gives its report."""
    size = int(users[0].request("GET", standings).headers["Content-Length"])
    assert size > 50 * len(users)
    plan = {"stream": stream, "standings": standings, "period": FETCH_EVERY_SECONDS}
    plan |= {"port": daemon.port, "tokens": [user.token for user in users]}
    files_before = open_files(daemon.process)

    def finish(events):
        scheduled = int((time.monotonic() - start) * len(users) / FETCH_EVERY_SECONDS)
        report = tell(crowd, fetches=scheduled, events=events)
        assert crowd.wait() == 0 and report["fetches"] >= scheduled, report
        # Or the next baseline would pay for closing the crowd's connections.
        wait_until(lambda: open_files(daemon.process) < files_before + SPARE_FILES)
        return report

    command = [sys.executable, "-B", Path(__file__).with_name("crowd.py")]
    with Process(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as crowd:
        start = tell(crowd, **plan, least_bytes=0.9 * size)["start"]
        yield crowd, finish


def print_acknowledging(crowded, alone, goal):
    tails = [quantiles(times, n=100, method="inclusive")[-1] for times in (crowded, alone)]
    print_row("acknowledging a submission, 99th percentile", *tails, goal)
    print_row("  the median", median(crowded), median(alone))


def print_reports(reports):
    def total(name):
        return sum(report[name] for report in reports)

    def worst(name):
        return milliseconds(max(report[name] for report in reports))

    size_kb = total("bytes") / total("fetches") / 1000
    print_line(f"  standings fetched, of {size_kb:,.0f} kB each", f"{total('fetches'):,}")
    print_line("  the slowest of those", worst("slowest"))
    print_line("  events read", f"{total('events'):,}")
    print_line(
        "  the crowd's CPU, at the lowest priority", f"{total('cpu') / total('seconds'):.0%}"
    )
    print_line("  the most that it was behind its schedule", worst("behind"))


def measure_crowd(stack, programs):
    draw = random.Random(0)
    daemon, users = filled_daemon(stack, programs, USERS, stored_submissions(draw))
    senders = itertools.cycle(draw.sample(users, USERS))
    for problem in range(PROBLEMS):
        daemon.outcome(acknowledge(next(senders), f"p{problem}")[1])
    alone, crowded, reports = [], [], []
    for _ in range(ROUNDS):
        alone += submit_round(daemon, senders, draw)
        with gathered(daemon, users, "events", "standings") as (_, finish):
            crowded += submit_round(daemon, senders, draw)
            reports.append(finish(SUBMISSIONS))
    print_line("with so many users connected", f"{USERS:,}", "0")
    print_acknowledging(crowded, alone, "5, aim 2")
    print_line("  peak memory of the daemon", peak_memory(daemon.process), goal="200, aim 100")
    print_reports(reports)

"""A whole contest, replayed and judged with every team connected, and killed in the middle."""

import http.client
import itertools
import json
import random
import re
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from statistics import median

from contest_support import Contest, Visitor
from crowd_row import SUBMISSIONS as MEASURED
from crowd_row import gathered, print_acknowledging, print_reports, submit_round
from daemon_support import Client
from daemons import PROBLEMS, has_loaded, new_daemon, peak_memory, sums
from rows import milliseconds, print_line
from support import SUM_C, wait_until

TEAMS, SUBMISSIONS, TESTS = 2000, 50_000, 2
# Five hours pass in about ten minutes.
REPLAYED_PER_SECOND, SENDERS = 100, 8
WRONG_C = SUM_C.replace("a + b", "a - b")
BROKEN_OFF = (OSError, http.client.HTTPException)


def new_contest(stack, programs):
    daemon = new_daemon(stack, programs)
    slugs = [f"p{number}" for number in range(PROBLEMS)]
    for slug in slugs:
        daemon.ws.problem(tests=sums(TESTS), slug=slug)
    daemon.start()
    wait_until(lambda: has_loaded(daemon, PROBLEMS))
    ids = [f"t{number}" for number in range(TEAMS)]
    lists = {
        "teams": [{"id": id, "name": f"Team {id}"} for id in ids],
        "accounts": [{"id": id, "username": id, "type": "team", "team_id": id} for id in ids],
    }
    contest = Contest(daemon, began=0, problems=slugs, lists=lists, duration="5:00:00")
    teams = [Client(daemon, user["token"]) for user in contest.made["users"]]
    for source in (SUM_C, WRONG_C):
        daemon.submit(source, problem="p0")
    return contest, teams


def read_raw(daemon, path, blocks):
    """As the public. Parsing would hold up the threads that are being timed."""
    with closing(daemon.connect()) as connection, suppress(*BROKEN_OFF):
        connection.request("GET", path)
        with connection.getresponse() as reply:
            assert reply.status == 200
            while block := reply.read1(1 << 20):
                blocks.append(block)
    return blocks


class Replay:
    def __init__(self, contest, teams):
        self.contest, self.daemon, self.draw = contest, contest.daemon, random.Random(0)
        self.probe, self.teams = teams[0], teams[1:]
        self.acknowledged, self.delays, self.probes = {}, [], 0
        self.stopping = threading.Event()

    def send(self, team, problem, source, due):
        time.sleep(max(0, due - time.monotonic()))
        with suppress(*BROKEN_OFF):
            id = team.submit(source, problem, wait=False)["id"]
            self.acknowledged[id] = "AC" if source == SUM_C else "WA"

    def play(self, count, midway=None):
        """Calls `midway` once the last second's submissions are on their way."""
        start, draw = time.monotonic(), self.draw
        with ThreadPoolExecutor(SENDERS) as pool:
            sent = [
                pool.submit(
                    self.send,
                    self.teams[number % len(self.teams)],
                    f"p{draw.randrange(PROBLEMS)}",
                    SUM_C if draw.random() < 0.3 else WRONG_C,
                    start + number / REPLAYED_PER_SECOND,
                )
                for number in range(count)
            ]
            sent[-REPLAYED_PER_SECOND].result()
            if midway:
                midway()
        for each in sent:
            each.result()

    def time_one_verdict(self):
        """From the time at which it is stored until a whole public scoreboard with it has come."""
        entry = self.probe.submit(WRONG_C, "p0")
        self.probes += 1
        cell = rb'"team_id": ?"t0".*?"num_judged": ?(\d+)'
        while True:
            blocks = read_raw(self.daemon, f"{self.contest.api}/scoreboard", [])
            arrived = time.time()
            if int(re.search(cell, b"".join(blocks))[1]) >= self.probes:
                break
        judgement = self.daemon.get(f"{self.contest.api}/judgements/{entry['id']}")
        self.delays.append(arrived - datetime.fromisoformat(judgement["end_time"]).timestamp())

    @contextmanager
    def probing(self):
        def probe():
            while not self.stopping.wait(1):
                self.time_one_verdict()

        self.stopping.clear()
        with ThreadPoolExecutor(1) as pool:
            probing = pool.submit(probe)
            try:
                yield
            finally:
                self.stopping.set()
            probing.result()

    def wait_for_verdicts(self):
        self.probe.outcome({"id": max(self.acknowledged)})
        wait_until(lambda: not self.daemon.get("queue")["jobs"])

    def check(self, feed):
        """Gives the number of submissions, all of which the feed has with the right verdict."""
        whole = self.contest.feed(Visitor(self.daemon))
        assert feed == whole, "the resumed feed is not the whole feed"
        judgements = [event["data"] for event in whole if event["type"] == "judgements"]
        verdicts = {int(each["submission_id"]): each["judgement_type_id"] for each in judgements}
        assert self.acknowledged.items() <= verdicts.items(), "a submission was lost"
        assert len(judgements) == Counter(event["type"] for event in whole)["submissions"]
        return len(verdicts)


def measure_contest(stack, programs):
    (contest, teams), (idle, idlers) = new_contest(stack, programs), new_contest(stack, programs)
    daemon, replay, draw = contest.daemon, Replay(contest, teams), random.Random(0)
    senders, idlers = itertools.cycle(replay.teams), itertools.cycle(idlers)
    paths = "events?only=mine", f"{contest.path}/scoreboard"
    half = (SUBMISSIONS - 3 * MEASURED) // 2
    alone, crowded, peaks, blocks = [], [], [], []
    reader = threading.Thread(target=read_raw, args=(daemon, f"{contest.api}/event-feed", blocks))

    def kill():
        peaks.append(peak_memory(daemon.process))
        crowd.send_signal(signal.SIGSTOP)
        daemon.stop(signal.SIGKILL)
        crowd.kill()

    alone += submit_round(idle.daemon, idlers, draw)
    reader.start()
    with gathered(daemon, teams, *paths) as (crowd, _):
        with replay.probing():
            crowded += submit_round(daemon, senders, draw)
            replay.play(half - 2 * REPLAYED_PER_SECOND)
        replay.play(3 * REPLAYED_PER_SECOND, midway=kill)
    reader.join()
    feed = [json.loads(line) for line in b"".join(blocks).split(b"\n")[:-1] if line]

    alone += submit_round(idle.daemon, idlers, draw)
    daemon.start()
    with gathered(daemon, teams, *paths) as (_, finish):
        with replay.probing():
            crowded += submit_round(daemon, senders, draw)
            replay.play(half)
            replay.wait_for_verdicts()
            crowded += submit_round(daemon, senders, draw)
        report = finish(0)
    alone += submit_round(idle.daemon, idlers, draw)
    feed += contest.feed(Visitor(daemon), f"since_token={feed[-1]['token']}")
    count = replay.check(feed)
    peaks.append(peak_memory(daemon.process))

    print_line("a contest with so many teams connected", f"{TEAMS:,}", "0")
    print_line("  submissions, none lost by the kill", f"{count:,}")
    print_line("  events in the feed, resumed after it", f"{len(feed):,}")
    print_line(
        "from verdict to scoreboard, the worst", milliseconds(max(replay.delays)), goal="1 s"
    )
    print_line(f"  the median of {len(replay.delays)}", milliseconds(median(replay.delays)))
    print_acknowledging(crowded, alone, "5")
    print_line("peak memory, before the kill and after", *peaks, goal="300")
    print_reports([report])

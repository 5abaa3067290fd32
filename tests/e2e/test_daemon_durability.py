"""What the daemon has acknowledged survives kills, stops and faults."""

import signal
import sqlite3
from contextlib import closing

from daemon_support import SLEEPY_C, STUCK_C, verdict
from support import descendants, process_name, wait_until


def running_solution(daemon):
    return wait_until(
        lambda: [pid for pid in descendants(daemon.process.pid) if process_name(pid) == "a.out"]
    )


def test_a_kill_leaves_no_process_and_loses_no_submission(ws, daemon):
    ws.problem()
    daemon.start(jobs=1)
    queued = [daemon.submit(wait=False) for _ in range(2)]
    queued += [daemon.submit(SLEEPY_C, wait=False)]
    daemon.outcome(queued[1])
    queued += [daemon.submit(wait=False) for _ in range(17)]
    processes = descendants(daemon.process.pid)
    daemon.stop(signal.SIGKILL)
    wait_until(lambda: not any(map(process_name, processes)))
    daemon.start()
    for submission in map(daemon.outcome, queued):
        assert (verdict(submission), submission["history"]) == ("AC", [])


def test_sigterm_finishes_the_running_job_and_keeps_the_rest(ws, daemon):
    ws.problem()
    daemon.start(jobs=1)
    running, waiting = daemon.submit(SLEEPY_C, wait=False), daemon.submit(wait=False)
    daemon.await_status(running, "running")
    daemon.stop(signal.SIGTERM)
    assert f"verdict submission {running['id']} problem=sum verdict=AC" in daemon.log()
    assert verdict(daemon.start().outcome(waiting)) == "AC"


def test_ctrl_c_stops_the_running_job_without_a_verdict(ws, daemon):
    ws.problem({"limits": {"time_ms": 30000}})
    stuck = daemon.start().submit(STUCK_C, wait=False)
    solutions = running_solution(daemon)
    daemon.stop(signal.SIGINT)
    assert not any(map(process_name, solutions))
    assert daemon.start().get(f"submissions/{stuck['id']}")["result"] is None


def test_a_database_of_a_newer_schema_is_refused_untouched(ws, daemon):
    ws.problem()
    daemon.start().stop()
    with closing(sqlite3.connect(daemon.data / "judge.db")) as database:
        database.execute("PRAGMA user_version = 999")
    before = (daemon.data / "judge.db").read_bytes()
    done = ws.judge("--data", daemon.data, "--listen", "127.0.0.1:0", program="judged", code=2)
    assert "version 999 is newer" in done.stderr
    assert (daemon.data / "judge.db").read_bytes() == before

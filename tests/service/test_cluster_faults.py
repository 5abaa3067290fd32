"""Whatever fails in a cluster, each submission ends with exactly one right result."""

import os
import resource
import shutil
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from daemon_support import SLEEPY_C, WRONG_C, verdict
from support import SUM_C, descendants, process_name, wait_until

pytestmark = pytest.mark.long

SLOW_C = SLEEPY_C.replace("150000", "500000")
PATIENT = {"limits": {"time_ms": 5000}}


def solutions_of(worker):
    """Waits until the worker runs a solution."""
    pid = worker.process.pid
    return wait_until(lambda: [p for p in descendants(pid) if process_name(p) == "a.out"])


def only_result(daemon, submission):
    done = daemon.outcome(submission)
    assert done["history"] == []
    return verdict(done), done["result"]["worker"]


def overwrite(path, content):
    """In place, with the size and the time of change that it had."""
    before = path.stat()
    path.chmod(0o600)
    with path.open("r+b") as file:
        file.write(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def cached_answer(worker):
    return next(worker.data.glob("**/testcases/sum/3.ans"))


def test_the_job_of_a_killed_worker_goes_to_another(ws, cluster):
    ws.problem(PATIENT)
    daemon, doomed = cluster.start("--lease", 2), cluster.worker("doomed")
    submission = daemon.submit(SLOW_C, wait=False)
    solutions = solutions_of(doomed)
    doomed.stop(signal.SIGKILL)
    cluster.worker("heir")
    assert only_result(daemon, submission) == ("AC", "heir")
    assert not any(map(process_name, solutions))
    wait_until(lambda: [w["name"] for w in daemon.get("workers")["workers"]] == ["heir"])


def test_an_interrupted_worker_gives_its_job_back_at_once(ws, cluster):
    ws.problem(PATIENT)
    daemon, worker = cluster.start("--lease", 3600), cluster.worker()
    submission = daemon.submit(SLOW_C, wait=False)
    solutions_of(worker)
    worker.stop()
    assert daemon.get(f"submissions/{submission['id']}")["status"] == "queued"
    assert daemon.get("workers")["workers"] == []


def test_a_worker_frozen_past_its_lease_changes_nothing_and_rejoins(ws, cluster):
    ws.problem(PATIENT)
    daemon, sleeper = cluster.start("--lease", 2), cluster.worker("sleeper")
    submission = daemon.submit(SLOW_C, wait=False)
    solutions_of(sleeper)
    sleeper.process.send_signal(signal.SIGSTOP)
    heir = cluster.worker("heir")
    assert only_result(daemon, submission) == ("AC", "heir")
    heir.stop()
    sleeper.process.send_signal(signal.SIGCONT)
    assert only_result(daemon, daemon.submit(wait=False)) == ("AC", "sleeper")
    assert only_result(daemon, submission) == ("AC", "heir")


def test_a_pause_of_a_workers_machine_is_not_the_solutions_fault(ws, cluster):
    ws.problem({"limits": {"time_ms": 300}})
    daemon, worker = cluster.start("--lease", 60), cluster.worker()
    submission = daemon.submit(SLOW_C, wait=False)
    solutions = solutions_of(worker)
    for pid in [worker.process.pid, *solutions]:
        os.kill(pid, signal.SIGSTOP)
    wait_until(lambda: not any(map(process_name, solutions)))
    worker.process.send_signal(signal.SIGCONT)
    assert only_result(daemon, submission) == ("AC", "one")


def test_a_database_that_is_busy_for_longer_than_a_lease_costs_no_worker(ws, cluster):
    ws.problem()
    daemon, worker = cluster.start("--lease", 2), cluster.worker()
    assert verdict(daemon.submit()) == "AC"
    with ThreadPoolExecutor(10) as pool, closing(
        sqlite3.connect(daemon.data / "judge.db")
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        writers = [pool.submit(daemon.submit) for _ in range(10)]
        time.sleep(3)
        other.rollback()
        assert [verdict(writer.result()) for writer in writers] == ["AC"] * 10
    assert worker.entry() and "silent" not in daemon.log()


@pytest.mark.parametrize("wipe", [False, True])
def test_judging_goes_on_after_nats_is_killed(ws, cluster, wipe):
    ws.problem(PATIENT)
    daemon, worker = cluster.start(), cluster.worker()
    running = daemon.submit(SLEEPY_C, wait=False)
    daemon.await_status(running, "running")
    cluster.nats.kill(wipe)
    waiting = daemon.submit(WRONG_C, wait=False)
    assert only_result(daemon, running) == ("AC", "one")
    wait_until(
        lambda: "NATS" in (daemon.get(f"submissions/{waiting['id']}")["waiting_reason"] or "")
    )
    assert "judge_nats_up 0\n" in daemon.get("/metrics").decode()
    cluster.nats.start()
    assert only_result(daemon, waiting) == ("WA", worker.name)


def test_the_parts_may_start_in_any_order(ws, cluster):
    ws.problem()
    cluster.start().stop()
    cluster.nats.kill()
    worker = cluster.worker(wait=False)
    wait_until(lambda: "still trying" in worker.log())
    daemon = cluster.start()
    submission = daemon.submit(wait=False)
    assert str(cluster.nats.port) in daemon.get("workers")["outage"]
    cluster.nats.start()
    assert only_result(daemon, submission) == ("AC", "one")


def test_workers_outlive_a_killed_daemon(ws, cluster):
    ws.problem(PATIENT)
    daemon, worker = cluster.start(), cluster.worker()
    submissions = [daemon.submit(source, wait=False) for source in (SLOW_C, WRONG_C)]
    solutions_of(worker)
    daemon.stop(signal.SIGKILL)
    cluster.start()
    assert [only_result(daemon, one)[0] for one in submissions] == ["AC", "WA"]


def test_a_damaged_cache_is_mended_and_never_judged_from(ws, cluster):
    ws.problem(PATIENT)
    cache = ws.temp / "cache"
    daemon, worker = cluster.start(), cluster.worker(JUDGE_CACHE_DIR=str(cache))
    assert verdict(daemon.submit()) == "AC"

    def spoil_programs():
        assert verdict(daemon.submit(WRONG_C)) == "WA"  # The sandbox lets go of its own copy.
        entries = [e for e in (cache / "entries").iterdir() if b"%lld\n" in e.read_bytes()]
        assert entries
        for entry in entries:
            overwrite(entry, entry.read_bytes().replace(b"%lld\n", b"%llx\n"))

    for damage in [
        lambda: overwrite(cached_answer(worker), b"7"),
        lambda: cached_answer(worker).unlink(),
        lambda: overwrite(next(worker.data.glob("**/.snapshot.json")), b"["),
        lambda: shutil.rmtree(worker.data),
        spoil_programs,
    ]:
        damage()
        assert verdict(daemon.submit()) == "AC"
    assert "requeue" not in daemon.log()

    submission = daemon.submit(SLOW_C, wait=False)
    solutions_of(worker)
    overwrite(cached_answer(worker), b"7")
    assert only_result(daemon, submission) == ("AC", "one")
    assert "3.ans is missing or damaged" in daemon.log()

    worker.stop()
    for name in ("4.in", "4.ans"):
        cached_answer(worker).with_name(name).write_text("1 1\n")
    cluster.worker()
    assert verdict(daemon.submit()) == "AC"


def test_a_worker_with_no_room_for_a_problem_steps_aside(ws, cluster):
    ws.problem(tests={"1": ("1 2" + " " * 9000000, "3")})
    daemon, cramped = cluster.start(), cluster.worker("cramped", jobs=8)
    resource.prlimit(cramped.process.pid, resource.RLIMIT_FSIZE, (8000000, resource.RLIM_INFINITY))
    submission = daemon.submit(wait=False)
    wait_until(lambda: "joining again in 2 s" in cramped.log())
    assert daemon.log().count("requeue") <= 3 and "File too large" in daemon.log()
    cluster.worker("roomy")
    assert only_result(daemon, submission) == ("AC", "roomy")


@pytest.mark.slow
def test_500_submissions_through_every_fault(ws, cluster):
    ws.problem(PATIENT)
    sources = {"AC": SUM_C, "WA": WRONG_C, "RE": SUM_C.replace("; }", "; return a == 20; }")}
    expected = [list(sources)[number % 3] for number in range(500)]
    daemon = cluster.start("--lease", 2)
    sent = [daemon.submit(sources[name], wait=False) for name in expected]
    workers = [cluster.worker(name, wait=False) for name in ("a", "b")]

    def judged():
        return daemon.log().count(" verdict submission ")

    def kill_worker():
        workers[0].stop(signal.SIGKILL)
        workers[0] = cluster.worker("c", wait=False)

    def freeze_worker():
        workers[1].await_ready().process.send_signal(signal.SIGSTOP)
        workers[0].stop()
        wait_until(lambda: not workers[1].entry())
        workers[1].process.send_signal(signal.SIGCONT)
        workers[0] = cluster.worker("a", wait=False)

    def restart_nats(wipe):
        cluster.nats.kill(wipe)
        cluster.nats.start()

    def restart_daemon():
        daemon.stop(signal.SIGKILL)
        cluster.start("--lease", 2)

    for fault in [
        kill_worker,
        lambda: restart_nats(False),
        lambda: overwrite(cached_answer(workers[1]), b"7"),
        freeze_worker,
        lambda: restart_nats(True),
        restart_daemon,
    ]:
        before = judged()
        wait_until(lambda: judged() >= before + 25)
        assert judged() < 500
        fault()
    assert [only_result(daemon, one)[0] for one in sent] == expected
    assert len(daemon.get("submissions?limit=1000")["submissions"]) == 500

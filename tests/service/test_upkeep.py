"""What the daemon does to keep its problems current and its data folder small, and at what cost."""

import json
import os
import re
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from cluster_support import Puppet, findings
from daemon_support import WRONG_C, verdict
from release_support import await_empty_queue, digest, first_release_only, look_at_problems
from release_support import standing_results
from support import SUM_C, SUM_TESTS, wait_until

PATIENCE_SECONDS = 15
HOUR_MS = 3600 * 1000
SHARES = [{"name": "all", "points": 100, "tests": ["*"], "scoring": "sum"}]


def revision(daemon, slug="sum"):
    return wait_until(lambda: daemon.get(f"problems/{slug}")["revision"])


def replace(ws, name, content):
    """At one stroke, so that the daemon never sees half of it."""
    ws.write("replacement", content).rename(ws.root / name)


def edit(daemon, name, content):
    """Returns once the edit has given `sum` a new revision."""
    before = revision(daemon)
    replace(daemon.ws, name, content)
    wait_until(lambda: revision(daemon) != before, PATIENCE_SECONDS)


def version(number, size=0):
    """An input whose sum is 42, and that differs for each number."""
    return f"{1000 + number} {-958 - number}\n" + "0\n" * (size // 2)


def stored(daemon, texts):
    """Those of `texts` of which the data folder has a file."""
    found = set()
    for folder, _, names in os.walk(daemon.data):
        for name in names:
            with suppress(FileNotFoundError):
                if not name.startswith("judge.db"):
                    found.add(Path(folder, name).read_bytes())
    return [text for text in texts if text.encode() in found]


def await_deleted(daemon, *texts):
    wait_until(lambda: not stored(daemon, texts), PATIENCE_SECONDS)


def scans(daemon):
    found = re.search(rb"(?m)^judge_problem_scans_total (\d+)$", daemon.get("/metrics"))
    assert found, "/metrics has no judge_problem_scans_total"
    return int(found[1])


def bytes_read(daemon):
    return int(re.search(r"rchar: (\d+)", Path(f"/proc/{daemon.process.pid}/io").read_text())[1])


def sql(daemon, statement, *values):
    with closing(sqlite3.connect(daemon.data / "judge.db", timeout=60)) as database, database:
        return database.execute(statement, values).fetchall()


def test_an_idle_daemon_looks_at_few_problems_and_still_hears_of_an_edit(ws, daemon):
    count = 300
    for slug in ["sum", *(f"p{number}" for number in range(1, count))]:
        ws.problem(slug=slug)
    daemon.start()
    wait_until(lambda: all(p["status"] == "ready" for p in daemon.get("problems")["problems"]))
    assert scans(daemon) >= count

    def is_quiet():
        before = scans(daemon)
        time.sleep(2.5)
        return scans(daemon) - before < count / 3

    # Files that were new at the first look may get a second.
    wait_until(is_quiet, PATIENCE_SECONDS)
    before = scans(daemon)
    edit(daemon, "testcases/sum/2.in", version(1))
    assert 0 < scans(daemon) - before < count / 3


def test_a_new_statement_makes_the_daemon_read_no_test_again(ws, daemon):
    size, count = 2**21, 8
    ws.problem(tests={str(number): (version(number, size), "42\n") for number in range(count)})
    ws.write("problems/sum/statement.md", "Add thme.\n")
    # A file that has only just been written might change again within one tick of the clock.
    time.sleep(2.1)
    first = revision(daemon.start())
    loaded = bytes_read(daemon)
    assert loaded >= size * count
    ws.write("problems/sum/statement.md", "Add them.\n")
    wait_until(lambda: daemon.get("problems/sum")["statement"] == "Add them.\n")
    look_at_problems(daemon)
    assert bytes_read(daemon) - loaded < size
    assert revision(daemon) == first


@pytest.mark.parametrize(
    "tests",
    [
        [{"name": "1", "checker": {"type": "exact"}}],
        [{"name": "1", "checker_args": ["strict"]}],
        [{"name": "1", "max_points": 5}],
        [{"name": "1", "weight": 2}],
        [{"name": "2"}, {"name": "1"}],
    ],
    ids=["checker", "checker_args", "max_points", "weight", "order"],
)
def test_a_tests_settings_are_part_of_the_revision(ws, daemon, tests):
    manifest = {"groups": SHARES, "tests": [{"name": "1"}, {"name": "2"}]}
    if "checker" not in tests[0]:
        manifest["checker"] = "check.c"
    ws.problem(manifest, files={"check.c": "int main(void) { return 0; }\n"})
    first = daemon.start().submit()["result"]["revision"]

    def after(**changes):
        replace(ws, "problems/sum/problem.json", {**manifest, **changes})
        look_at_problems(daemon)
        assert daemon.get("problems/sum")["error"] is None
        return revision(daemon) == first, daemon.get("submissions/1")["result"]["stale"]

    assert after(title="Another title") == (True, False)
    assert after(tests=tests) == (False, True)
    assert after() == (True, False)


def test_a_weight_changed_while_the_daemon_was_down_makes_results_stale(ws, daemon):
    ws.problem({"groups": SHARES, "tests": [{"name": "2", "weight": 2}]})
    assert daemon.start().submit(WRONG_C)["result"]["score"] == 50
    daemon.stop()
    ws.problem({"groups": SHARES, "tests": [{"name": "2", "weight": 6}]})
    look_at_problems(daemon.start())
    assert daemon.get("submissions/1")["result"]["stale"]
    daemon.rejudge()
    result = daemon.get("submissions/1")["result"]
    assert (result["score"], result["stale"]) == (25, False)


@pytest.mark.parametrize("when", ["before the upgrade", "after it"])
@first_release_only
def test_a_changed_weight_makes_a_releases_results_stale_too(ws, daemon, release, when):
    release.restore(daemon)
    if when == "after it":
        look_at_problems(daemon.start())
        daemon.stop()
    manifest = json.loads((ws.root / "problems/weights/problem.json").read_text())
    manifest["tests"][0]["weight"] += 1
    ws.write("problems/weights/problem.json", manifest)
    for _ in range(2):
        look_at_problems(daemon.start())
        results = standing_results(daemon)
        assert [(results[n][0], results[n][3]) for n in (4, 5)] == [
            ("weights", True),
            ("near", False),
        ]
        daemon.stop()


def test_versions_that_nothing_needs_are_gone_after_a_restart(ws, daemon):
    versions = [version(number) for number in range(6)]
    ws.problem(tests={**SUM_TESTS, "2": (versions[0], "42\n")})
    daemon.start()
    for text in versions[1:]:
        replace(ws, "testcases/sum/2.in", text)
        look_at_problems(daemon)
        assert stored(daemon, [text])
    daemon.stop()
    await_deleted(daemon.start(), *versions[:-1])
    assert stored(daemon, versions) == versions[-1:]
    assert verdict(daemon.submit()) == "AC"


def test_a_running_job_keeps_its_snapshot_until_it_ends(ws, daemon):
    tests = {str(number): (version(number), "42\n") for number in range(8)}
    ws.problem(tests=tests)
    slow = "#include <unistd.h>\n" + SUM_C.replace("long long a", "usleep(400000); long long a")
    submission = daemon.start(jobs=1).submit(slow, wait=False)
    wait_until(lambda: daemon.get("submissions/1").get("progress"))
    edit(daemon, "testcases/sum/7.in", "1 1\n")
    result = daemon.outcome(submission)["result"]
    assert (result["verdict"], len(result["tests"]), result["stale"]) == ("AC", 8, True)
    await_deleted(daemon, version(7))
    assert stored(daemon, [version(6)])


def test_a_workers_job_keeps_its_snapshot_until_it_ends(ws, daemon, cluster):
    ws.problem(tests={"1": (version(0), "42\n")})
    cluster.start("--lease", 600).submit(wait=False)
    puppet = Puppet(cluster)
    ticket, _ = puppet.claim(1)
    for number in (1, 2):
        edit(daemon, "testcases/sum/1.in", version(number))
    # Once the version between them has gone, the daemon has had its chance to take the job's.
    await_deleted(daemon, version(1))
    path = f"files/{digest(version(0).encode())}?worker={puppet.id}&job=1&lease=1"
    assert puppet.get(path) == version(0).encode()
    puppet.send("results", {**ticket, "findings": findings("WA")})
    await_deleted(daemon, version(0))
    assert stored(daemon, [version(2)])


def test_a_removed_problems_snapshot_goes_and_its_results_stay(ws, daemon):
    ws.problem(tests={"1": (version(1), "42\n"), "2": (version(2), "42\n")})
    ws.problem(tests={"1": (version(1), "42\n")}, slug="kept")
    daemon.start().submit()
    assert stored(daemon, [version(2)])
    (ws.root / "problems/sum").rename(ws.root / "away")
    await_deleted(daemon, version(2))
    assert verdict(daemon.get("submissions/1")) == "AC"
    assert verdict(daemon.submit(problem="kept")) == "AC"

    (ws.root / "away").rename(ws.root / "problems/sum")
    wait_until(lambda: daemon.request("GET", "problems/sum").status == 200)
    assert verdict(daemon.submit()) == "AC"
    assert not daemon.get("submissions/1")["result"]["stale"]


def test_backups_made_during_edits_are_whole(ws, daemon):
    # These give a backup something to do between reading the database and copying `sum`.
    for number in range(8):
        ws.problem(tests={"1": (version(-1 - number, 2**19), "42\n")}, slug=f"ballast-{number}")
    ws.problem(tests={"1": (version(0), "42\n")})
    look_at_problems(daemon.start())
    backups, enough = [ws.root.parent / f"backup-{n}" for n in range(4)], threading.Event()

    def keep_editing():
        for number in range(1, 5000):
            replace(ws, "testcases/sum/1.in", version(number))
            daemon.post("problems/sum/rejudge?dry_run=true")
            if enough.wait(0.005):
                break

    with ThreadPoolExecutor(1) as pool:
        editing = pool.submit(keep_editing)
        try:
            for backup in backups:
                ws.judge("--data", daemon.data, "--backup", backup, program="judged", code=0)
        finally:
            enough.set()
        editing.result()
    await_deleted(daemon, version(0))
    daemon.stop()

    # With its manifest broken, the problem can be judged only from the backup's copy.
    ws.write("problems/sum/problem.json", "{")
    for backup in backups:
        daemon.data = backup
        assert verdict(daemon.start().submit()) == "AC"
        daemon.stop()


def keyed(daemon, key, source=SUM_C):
    return daemon.submit(source, headers={"Idempotency-Key": key})["id"]


def keys(daemon):
    return {key for (key,) in sql(daemon, "SELECT key FROM idempotency_keys")}


@pytest.mark.parametrize("occasion", ["start", "keyed request"])
def test_idempotency_keys_go_after_a_day(ws, daemon, occasion):
    ws.problem()
    daemon.start()
    assert [keyed(daemon, key) for key in ("old", "young")] == [1, 2]
    if occasion == "start":
        daemon.stop()
    for key, hours in (("old", 25), ("young", 23)):
        aging = "UPDATE idempotency_keys SET made_at = made_at - ? WHERE key = ?"
        sql(daemon, aging, hours * HOUR_MS, key)
    if occasion == "start":
        daemon.start()
    else:
        keyed(daemon, "new")
    assert keys(daemon) - {"new"} == {"young"}
    assert keyed(daemon, "young") == 2
    assert keyed(daemon, "old", WRONG_C) > 2


@first_release_only
def test_a_releases_keys_get_a_day_from_the_upgrade(daemon, release):
    await_empty_queue(release.restore(daemon).start())
    ((made_at,),) = sql(daemon, "SELECT made_at FROM idempotency_keys")
    assert abs(made_at - time.time() * 1000) < HOUR_MS
    daemon.stop()
    sql(daemon, "UPDATE idempotency_keys SET made_at = made_at - ?", 25 * HOUR_MS)
    assert keys(daemon.start()) == set()

"""Judging through workers, against a real nats-server."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from cluster_support import Puppet, findings
from daemon_support import (
    BIG_INPUT,
    NARROW_C,
    SLEEPY_C,
    WRONG_C,
    Client,
    open_problem,
    until_done,
    verdict,
)
from support import PROGRAMS, ROOT, SUM_C, SUM_PY, Process, descendants, process_name, wait_until

pytestmark = pytest.mark.long

CHECKER_PY = """import sys
sys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())
"""


def reason(daemon, submission):
    now = daemon.get(f"submissions/{submission['id']}")
    return now["status"] == "queued" and now["waiting_reason"]


def test_every_kind_of_job_goes_through_a_worker(ws, cluster):
    open_problem(ws)
    daemon = cluster.start()
    kim = daemon.user("kim")
    cluster.worker()
    wait_until(lambda: daemon.get("problems/sum")["references"])
    assert [(r["verdict"], r["worker"]) for r in daemon.get("problems/sum")["references"]] == [
        ("AC", "one")
    ]
    with kim.events() as events:
        narrow = kim.submit(NARROW_C, wait=False)
        seen = [e for e in until_done(events, narrow) if e["event"] in ("submission", "test")]
    steps = [e["data"].get("status") or e["data"]["test"]["name"] for e in seen]
    assert steps == ["queued", "running", "1", "2", "3", "done"]
    assert (verdict(kim.outcome(narrow)), kim.outcome(narrow)["result"]["worker"]) == ("AC", "one")
    assert [verdict(kim.submit(source)) for source in (WRONG_C, "int")] == ["WA", "CE"]

    twin = kim.submit(NARROW_C)
    assert kim.challenge(narrow, "nonsense")["outcome"] == "invalid"
    challenge = kim.challenge(narrow, BIG_INPUT)
    assert (challenge["outcome"], challenge["worker"]) == ("succeeded", "one")
    assert [change["submission"] for change in daemon.rejudge()["changes"]] == [twin["id"]]
    result = kim.outcome(twin)["result"]
    assert (result["tests"][-1]["name"], result["stale"]) == (challenge["test"], False)
    metrics = daemon.get("/metrics").decode()
    assert "judge_workers 1\n" in metrics and 'judge_worker_cores{name="one"} 1\n' in metrics
    assert "worker=local" not in daemon.log()


def test_a_problems_own_programs_reach_the_worker(ws, cluster):
    grader = "long long add(long long, long long);\n" + SUM_C.replace("a + b", "add(a, b)")
    ws.problem({"include": {"c": "grader"}}, files={"grader/grader.c": grader}, slug="합")
    example = ROOT / "examples/guess"
    shutil.copytree(
        example, ws.root / "problems/guess", ignore=lambda *_: ["testcases", "solutions"]
    )
    for part in ("testcases", "solutions"):
        shutil.copytree(example / part, ws.root / part / "guess")
    daemon = cluster.start()
    cluster.worker()
    add = "long long add(long long a, long long b) { return a + b; }"
    assert verdict(daemon.submit(add, problem="합")) == "AC"
    assert verdict(daemon.submit((example / "solutions/reference.c").read_text(), "guess")) == "AC"


def test_a_job_that_nobody_can_take_waits_and_says_why(ws, cluster):
    ws.problem()
    ws.problem(
        {"checker": {"type": "testlib", "file": "c.py"}}, files={"c.py": CHECKER_PY}, slug="p"
    )
    daemon = cluster.start()
    python = daemon.submit(SUM_PY, language="python", wait=False)
    cluster.worker("c-only", "c")
    wait_until(lambda: daemon.get("problems/p")["status"] == "ready")
    mixed = daemon.submit(problem="p", wait=False)
    assert verdict(daemon.submit()) == "AC"
    assert reason(daemon, python) == "no worker is connected that has python"
    assert "has python" in ws.judge("status", python["id"], env=daemon.environment()).stdout

    cluster.worker("python-only", "python")
    assert daemon.outcome(python)["result"]["worker"] == "python-only"
    assert reason(daemon, mixed) == "no worker is connected that has c and python"
    assert [job["needs"] for job in daemon.get("queue")["jobs"]] == [["c", "python"]]
    cluster.worker("both", "Python, c,")
    assert (verdict(daemon.outcome(mixed)), daemon.outcome(mixed)["waiting_reason"]) == ("AC", None)


def test_commands_that_wait_say_why(ws, cluster):
    open_problem(ws)
    daemon, worker = cluster.start(), cluster.worker()
    target = daemon.submit()
    worker.stop()
    for command in [
        ["submit", "sum", ws.write("sum.c", SUM_C)],
        ["challenge", target["id"], ws.write("big.in", BIG_INPUT)],
        ["rejudge", "sum"],
    ]:
        with ws.start(*command, env=daemon.environment()) as waiter:
            assert b"because no worker is connected that has c" in waiter.stderr.readline()
            waiter.terminate()


def test_a_crowd_of_connections_does_not_stop_the_workers(ws, cluster):
    ws.problem()
    daemon = cluster.start("--lease", 60, wrapper=["prlimit", "--nofile=450"])
    puppet = Puppet(cluster)
    with ExitStack() as stack:
        # Connections without a token would be closed to make room.
        for _ in range(450 - 384):
            stack.enter_context(daemon.events())
        daemon.get("problems", status=429)
        puppet.beat()


def test_a_daemon_on_a_backup_has_a_stream_of_its_own(ws, cluster):
    ws.problem()
    daemon = cluster.start()
    original = Puppet(cluster)
    ws.judge("--data", daemon.data, "--backup", ws.temp / "copy", program="judged", code=0)
    daemon.stop()
    daemon.data = ws.temp / "copy"
    cluster.start()
    assert Puppet(cluster).token == original.token and Puppet(cluster).stream != original.stream


def test_a_daemon_with_cores_of_its_own_leaves_only_what_it_cannot_do(ws, cluster):
    ws.problem()
    ws.write("languages/python.json", {"tool": ["worker-python"]})
    (ws.temp / "worker-python").symlink_to("/usr/bin/python3")
    daemon = cluster.start(jobs=1)
    python = daemon.submit(SUM_PY, language="python", wait=False)
    assert daemon.submit()["result"]["worker"] == "local"
    assert "python" in reason(daemon, python)
    cluster.worker(languages="python", PATH=f"{ws.temp}:/usr/bin:/bin")
    assert verdict(daemon.outcome(python)) == "AC"


def test_workers_use_the_daemons_languages_even_after_they_change(ws, cluster):
    ws.problem()
    source = SUM_C.replace("a + b", "a + b + OFFSET")
    for offset, expected in [(0, "AC"), (1, "WA")]:
        ws.write("languages/c.json", {"flags": ["-O0", f"-DOFFSET={offset}"]})
        daemon = cluster.start()
        if not offset:
            cluster.worker()
        assert verdict(daemon.submit(source)) == expected
        daemon.stop()


@pytest.mark.parametrize("wreck", ["/dev/null", "/usr/bin/false"])
def test_a_worker_whose_language_breaks_gives_the_job_to_another(ws, cluster, wreck):
    ws.problem()
    ws.write("languages/python.json", {"tool": ["own-python", "python3"], "locate": []})
    tool = ws.root.parent / "tools/bin/own-python"
    tool.parent.mkdir(parents=True)
    shutil.copy("/usr/bin/python3", tool)
    daemon = cluster.start()
    broken = cluster.worker("broken", "python", PATH=f"{tool.parent}:/usr/bin:/bin")
    shutil.copyfile(wreck, tool)
    submission = daemon.submit(SUM_PY, language="python", wait=False)
    assert broken.process.wait(60) == 3 and "does not work here" in broken.log()
    cluster.worker("sound", "python")
    assert verdict(daemon.outcome(submission)) == "AC" and "retry" not in daemon.log()


def test_users_take_turns_and_rejudges_come_last(ws, cluster):
    ws.problem()
    daemon = cluster.start()
    kim, lee = daemon.user("kim"), daemon.user("lee")
    worker = cluster.worker()
    old = [kim.submit()["id"] for _ in range(2)]
    worker.stop()
    rejudge = daemon.post("problems/sum/rejudge")
    flood = [kim.submit(wait=False)["id"] for _ in range(3)]
    late = [lee.submit(wait=False)["id"] for _ in range(2)]
    cluster.worker()
    daemon.get(f"rejudges/{rejudge['id']}?wait=true", status=200)
    daemon.stop()
    order = list(map(int, re.findall(r"verdict \w+ (\d+)", daemon.log())))
    assert order == [*old, flood[0], late[0], flood[1], late[1], flood[2], *old]


def test_a_long_job_keeps_its_lease_and_shows_its_progress(ws, cluster):
    ws.problem({"limits": {"time_ms": 10000}})
    daemon = cluster.start("--lease", 3)
    cluster.worker()
    slow = daemon.submit(SLEEPY_C.replace("150000", "1500000"), wait=False)
    progress = wait_until(lambda: daemon.get(f"submissions/{slow['id']}").get("progress"))
    assert (progress["test_count"], progress["tests"][0]["name"]) == (3, "1")
    assert verdict(daemon.outcome(slow)) == "AC" and "requeue" not in daemon.log()


@pytest.mark.parametrize("stopped", ["worker", "daemon"])
def test_sigterm_lets_a_workers_job_finish(ws, cluster, stopped):
    ws.problem()
    daemon, worker = cluster.start(), cluster.worker()
    running = daemon.submit(SLEEPY_C.replace("150000", "400000"), wait=False)
    wait_until(lambda: daemon.get(f"submissions/{running['id']}")["status"] != "queued")
    (worker if stopped == "worker" else daemon).stop(signal.SIGTERM)
    assert "verdict submission 1 problem=sum verdict=AC" in daemon.log()


def test_a_workers_copies_stay_within_the_size_of_its_cache(ws, cluster):
    slugs = ["a", "b", "c", "d"]
    for number, slug in enumerate(slugs):
        ws.problem(tests={"1": ("1 2" + " " * (400000 + number), "3")}, slug=slug)
    daemon = cluster.start()
    worker = cluster.worker(JUDGE_CACHE_MIB="1", JUDGE_CACHE_DIR=str(ws.temp / "cache"))
    for slug in [*slugs, "c", "a"]:
        assert verdict(daemon.submit(problem=slug)) == "AC"
        files = {f.stat().st_ino: f.stat().st_size for f in worker.data.rglob("*") if f.is_file()}
        assert sum(files.values()) < 2**20
    assert sorted(path.name for path in worker.data.glob("**/testcases/*")) == ["a", "c"]


def test_a_late_repeated_or_foreign_result_changes_nothing(ws, cluster):
    ws.problem()
    daemon = cluster.start("--lease", 2)
    submission = daemon.submit(wait=False)
    puppet = Puppet(cluster)
    lost, _ = puppet.claim(1)
    held, _ = puppet.claim(1, lease=2)
    puppet.send("results", {**lost, "findings": findings("RE")}, status=409)
    puppet.send("claims", held, status=409)
    Puppet(cluster).send("results", {**held, "findings": findings("RE")}, status=409)
    puppet.send("results", {**held, "findings": findings("WA", worker="forged")})
    puppet.send("results", {**held, "findings": findings("TLE")}, status=409)
    done = daemon.outcome(submission)
    assert (verdict(done), done["result"]["worker"], done["history"]) == ("WA", "puppet", [])
    assert [w["name"] for w in daemon.get("workers")["workers"]] == ["puppet", "puppet-2"]


def test_an_offer_made_before_an_edit_is_judged_after_it(ws, cluster):
    ws.problem()
    daemon = cluster.start("--lease", 60)
    puppet = Puppet(cluster)
    submission = daemon.submit(wait=False)
    ws.write("testcases/sum/1.ans", "4\n")
    assert daemon.rejudge()["total"] == 0
    ticket, _ = puppet.claim(1)
    puppet.send("results", {**ticket, "findings": findings("WA")})
    assert not daemon.outcome(submission)["result"]["stale"]


def test_the_workers_token_reaches_only_the_job_in_hand(ws, cluster):
    ws.problem(solutions={"reference.c": SUM_C})
    daemon = cluster.start("--lease", 60)
    kim, puppet = daemon.user("kim"), Puppet(cluster)
    assert (daemon.data / "worker.token").stat().st_mode & 0o777 == 0o600
    kim.submit(wait=False)
    api = daemon.get("/openapi.json")
    for path, operations in api["paths"].items():
        names = {"slug": "sum", "name": "kim", "worker": puppet.id}
        url = path.format_map(defaultdict(lambda: "1", names))
        for method, operation in operations.items():
            outsider = kim if "workers" in operation.get("tags", []) else puppet
            if path.startswith("/api/"):
                outsider.call(method.upper(), url, status=403)

    ticket, order = puppet.claim(1)
    query = f"?worker={puppet.id}&job=1&lease=1"
    assert puppet.get(f"files/{order['source']}{query}") == SUM_C.encode()
    index = json.loads(puppet.get(f"files/{order['parcel']}{query}"))
    assert puppet.get(f"files/{index['files']['testcases/sum/2.ans']}{query}") == b"42\n"
    puppet.get(f"files/judge.db{query}", status=400)
    for unfit in [
        None,
        [],
        {},
        findings('A"C'),
        findings("AC", tests=[1]),
        findings("AC", score=""),
    ]:
        puppet.send("results", {**ticket, "findings": unfit}, status=400)
    puppet.send(
        "results", {**ticket, "findings": findings("AC", tests=[{"verdict": "AC"}] * 20000)}
    )
    puppet.get(f"files/{order['source']}{query}", status=409)


def test_a_worker_cannot_choose_the_name_of_a_challenges_test(ws, cluster):
    open_problem(ws)
    daemon, worker = cluster.start("--lease", 60), cluster.worker()
    target = daemon.submit(NARROW_C)
    wait_until(lambda: daemon.get("problems/sum")["references"])
    worker.stop()
    daemon.post(f"submissions/{target['id']}/challenges", {"input": BIG_INPUT})
    puppet = Puppet(cluster)
    ticket, order = puppet.claim(3)
    success = {"outcome": "succeeded", "verdict": "WA", "message": "", **findings("WA")}
    puppet.send("results", {**ticket, "findings": {**success, "test": "other"}}, status=400)
    puppet.send("results", {**ticket, "findings": {**success, "test": order["terms"]["test"]}})


def test_a_worker_of_another_protocol_is_refused_by_name(ws, cluster):
    ws.problem()
    daemon = cluster.start()
    workers = Client(daemon, cluster.worker_token())
    refusal = workers.get("worker-setup?protocol=2", status=409)
    assert "incompatible version: the worker speaks protocol 2" in refusal["error"]["message"]
    assert workers.post("workers", {"protocol": 2, "novel": 1}, status=409) == refusal

    class OtherRelease(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(409)
            self.end_headers()
            self.wfile.write(json.dumps(refusal).encode())

    with HTTPServer(("127.0.0.1", 0), OtherRelease) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        options = [*cluster.worker_options()[:-1], f"http://127.0.0.1:{server.server_port}"]
        done = ws.judge(*options, program="judged", env={"JUDGE_TOKEN": workers.token}, code=2)
    assert "incompatible version" in done.stderr


def test_a_worker_that_cannot_work_says_what_to_do(ws, cluster):
    ws.problem()
    daemon = cluster.start()
    good = cluster.worker_token()

    def refusal(*args, token=good):
        env = {"JUDGE_TOKEN": token}
        return ws.judge(*cluster.worker_options(), *args, program="judged", env=env, code=2).stderr

    assert "worker.token" in refusal(token="")
    assert "worker.token" in refusal(token=daemon.user("kim").token)
    assert "unknown or revoked" in refusal(token="0" * 48)
    assert "did you mean 'python'" in refusal("--languages", "c,pyton")
    assert "at least one" in refusal("--languages", ",")
    assert "--name: expected" in refusal("--name", 'a"b')
    assert "--listen is for the daemon" in refusal("--listen", "127.0.0.1:0")
    assert "expected nats://" in refusal("--nats", "http://127.0.0.1")
    daemon.stop()
    daemon.start(port=daemon.port)
    assert "start it with --nats" in refusal(token=daemon.token)
    assert "needs --nats" in ws.judge("-j", 0, program="judged", code=2).stderr


@pytest.mark.slow
def test_the_cluster_script_judges_the_ten_references_and_stops_cleanly(ws):
    command = [sys.executable, "-B", ROOT / "scripts/cluster.py", PROGRAMS / "judged", "-C", ROOT]
    env = {**ws.env, "PATH": os.defpath + ":/usr/sbin"}
    with Process(command, env=env, stdout=subprocess.PIPE, text=True) as script:
        lines = []
        while not lines or "have accepted references" not in lines[-1]:
            lines.append(script.stdout.readline())
            assert lines[-1], lines
        processes = descendants(script.pid)
        script.send_signal(signal.SIGTERM)
        assert script.wait(60) == 0
    assert len([line for line in lines if re.search(r" AC +by worker-[12]$", line)]) == 10
    assert len(processes) >= 4 and not any(map(process_name, processes))
    assert not list(ws.temp.iterdir())


def test_a_workers_compiler_names_the_senders_file(ws, cluster):
    ws.problem()
    daemon = cluster.start()
    cluster.worker()
    entry = {"problem": "sum", "filename": "mine.c", "source": "no program\n"}
    done = daemon.post("submissions?wait=true", entry)
    assert done["result"]["compile"]["log"].startswith("mine.c:1:")

"""Records what a release stores and says, for the tests beside this file to hold later builds to.

    /usr/bin/python3 -B tests/release/record.py BUILD_FOLDER

Run it once for each release, on a build of that release. It writes recorded/VERSION/:

    workspace/, data/   the problems, and the daemon's data folder with its database as SQL
    people.json         the users' tokens, a request with an Idempotency-Key, the queued submission
    replies.json        what the daemon answered about that folder
    events.json         the events that it replayed
    rounds.json         --round files, and what the daemon answered under each
    protocol.json       a worker's exchange with a new daemon, job by job
    surface.json        routes, statuses, fields and metrics: see tour.py
"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timedelta, timezone
from itertools import takewhile
from pathlib import Path
from urllib.parse import quote

if len(sys.argv) != 2:
    sys.exit(__doc__)
os.environ["JUDGE_TEST_BUILD"] = sys.argv[1]
sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))

from cluster_support import Cluster  # noqa: E402
from daemon_support import BIG_INPUT, NARROW_C, WRONG_C, Client, Daemon  # noqa: E402
from daemon_support import open_problem, verdict  # noqa: E402
from http_support import serving  # noqa: E402
from nats_support import NatsClient  # noqa: E402
from release_support import MEASURED, MOMENTS, RECORDED, Release  # noqa: E402
from release_support import await_empty_queue, without  # noqa: E402
from support import SUM_C, SUM_TESTS, Workspace, wait_until, write  # noqa: E402
from tour import Tour  # noqa: E402

CHECKER_C = """#include <stdio.h>
int main(int argc, char **argv) {
    long long got = 0, want = 1;
    fscanf(fopen(argv[2], "r"), "%lld", &got);
    fscanf(fopen(argv[3], "r"), "%lld", &want);
    if (got == want) return 0;
    fprintf(stderr, "points %s", argc > 4 ? argv[4] : "0");
    return 7;
}
"""
INTERACTOR_C = """#include <stdio.h>
int main(int argc, char **argv) {
    long long a, b, got;
    fscanf(fopen(argv[1], "r"), "%lld %lld", &a, &b);
    printf("%lld %lld\\n", a, b);
    fflush(stdout);
    return scanf("%lld", &got) != 1 || got != a + b;
}
"""
# Slow enough for beats to tell of its tests, and right only with the workspace's language file.
SLOW_C = "#include <unistd.h>\n" + SUM_C.replace("a + b", "a + b + ZERO * usleep(400000)")
CHALLENGES = {"succeeded": BIG_INPUT, "failed": "1 1\n", "invalid": "x\n"}


def make_workspace(ws):
    """Between them, the problems use everything that goes into a revision."""
    two = {name: SUM_TESTS[name] for name in "12"}
    ws.write("languages/c.json", {"flags": ["-O1", "-DZERO=0"]})
    open_problem(ws, tests=SUM_TESTS, title="Sum")
    manifest = json.loads((ws.root / "problems/sum/problem.json").read_text())
    manifest["tests"] = [{"name": "3"}, {"name": "1", "sample": True}]
    ws.write("problems/sum/problem.json", manifest)
    ws.write("problems/sum/statement.md", "Print $a + b$.\n")
    groups = [{"name": "all", "points": 100, "tests": ["*"], "scoring": "sum"}]
    tests = [{"name": "2", "weight": 3}, {"name": "1"}]
    ws.problem({"tests": tests, "groups": groups}, two, slug="weights")
    tests = [{"name": "2", "checker": {"type": "float", "absolute": 1.5}}]
    ws.problem({"tests": tests, "limits": {"time_ms": 1500}}, two, slug="near")
    tests = [{"name": "2", "checker_args": ["1"], "max_points": 4}]
    ws.problem({"tests": tests, "checker": "check.c"}, two, {"check.c": CHECKER_C}, slug="points")
    manifest = {"interactor": "talk.c", "include": {"c": "extra"}}
    files = {"talk.c": INTERACTOR_C, "extra/extra.h": "#define EXTRA 1\n"}
    ws.problem(manifest, {"1": ("1 2\n", None)}, files, slug="talk")
    ws.problem({}, {"1": ("1 2\r\n", "3\r\n")}, slug="plain")


@contextmanager
def new_cluster(top):
    folder = Path(tempfile.mkdtemp(dir=top))
    folder.chmod(0o755)
    daemon = Daemon(Workspace(folder / "workspace", top / "cache"))
    with ExitStack() as stack:
        stack.callback(daemon.stop)
        yield Cluster(daemon, stack)


def save(release, name, content):
    text = json.dumps(content, indent=1, ensure_ascii=False)
    write(release.folder / f"{name}.json", text + "\n")


def save_by_line(release, name, items):
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    write(release.folder / f"{name}.json", f"[\n{lines}\n]\n")


def dump_database(path):
    with closing(sqlite3.connect(path)) as database:
        lines = [
            f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("journal_mode", "user_version")
        ]
        return "\n".join([*lines, *database.iterdump(), ""])


def record_data(release, cluster):
    daemon, ws = cluster.daemon, cluster.daemon.ws
    make_workspace(ws)
    daemon.start(jobs=1)
    users = {name: daemon.user(name) for name in ("ada", "bob", "민준", "team one", "team two")}
    ada, bob, revoked, team, other_team = users.values()
    keyed = {"problem": "sum", "language": "c", "source": SUM_C}
    ada.post("submissions?wait=true", keyed, headers={"Idempotency-Key": "first"})
    narrow = bob.submit(NARROW_C)
    revoked.submit("no program\n")
    team.submit(WRONG_C, "weights")
    other_team.submit(WRONG_C, "near")
    bob.submit(WRONG_C, "points")
    ada.submit(SUM_C, "talk")
    bob.submit(WRONG_C, "plain")
    team.submit(NARROW_C + "\n")
    for outcome, text in CHALLENGES.items():
        target = narrow if outcome == "succeeded" else {"id": 1}
        assert ada.challenge(target, text)["outcome"] == outcome
    assert daemon.rejudge()["changes"]
    ws.problem({}, {"2": SUM_TESTS["2"]}, slug="plain")
    wait_until(lambda: daemon.get("submissions/8")["result"]["stale"])
    ada.submit(SUM_C, "plain")
    daemon.call("DELETE", f"users/{quote('민준')}")
    await_empty_queue(daemon)
    daemon.stop()
    cluster.start()
    queued = other_team.submit(WRONG_C, "weights", wait=False)
    daemon.stop()

    shutil.copytree(ws.root, release.folder / "workspace")
    left_out = shutil.ignore_patterns("judge.db*", "files", "staging")
    shutil.copytree(daemon.data, release.folder / "data", ignore=left_out)
    write(release.folder / "data/judge.sql", dump_database(daemon.data / "judge.db"))
    tokens = {name: user.token for name, user in {"admin": daemon, **users}.items()}
    people = {"tokens": tokens, "revoked": "민준", "keyed": {"key": "first", "body": keyed}}
    save(release, "people", {**people, "queued": queued["id"]})
    with closing(sqlite3.connect(daemon.data / "judge.db")) as database:
        (last_event,) = database.execute("SELECT max(id) FROM events").fetchone()

    daemon.start()
    await_empty_queue(daemon)
    record_replies(release, daemon, queued["id"])
    events = []
    for name in ("admin", "bob"):
        with release.client(daemon, name).events(last_id=0) as stream:
            stored = takewhile(lambda event: event["id"] <= last_event, stream)
            events += [{"as": name, **event} for event in stored]
    save_by_line(release, "events", events)
    daemon.stop()
    record_rounds(release, daemon, queued["id"])


def steady(value, queued):
    """Leaves out what a start measures anew: the references and the queued submission."""
    if isinstance(value, list):
        return [steady(item, queued) for item in value]
    if not isinstance(value, dict):
        return value
    if "file" in value or (value.get("id") == queued and "result" in value):
        return without(value, MEASURED | {"judged_at"})
    return {key: steady(inner, queued) for key, inner in value.items()}


def ask(release, daemon, name, path, queued):
    reply = release.client(daemon, name).request("GET", path)
    body = reply.body.decode() if isinstance(reply.body, bytes) else steady(reply.body, queued)
    if reply.status >= 400:
        body = without(body, {"message"})
    elif path == "session":
        body = without(body, {"now", "languages"})
    return {"as": name, "path": path, "status": reply.status, "body": body}


def record_replies(release, daemon, queued):
    slugs = [problem["slug"] for problem in daemon.get("problems")["problems"]]
    shared = ["session", "problems", "problems/sum", "submissions", "standings"]
    shared += [f"submissions/{number}" for number in (1, 2, 3, 6)] + ["submissions/1/source"]
    shared += ["submissions/2/challenges", "challenges/1", "challenges/2", "challenges/3"]
    shared += ["users", "rejudges/1", "challenges/1/test", "problems/sum/challenge-tests"]
    own = [f"submissions/{number}" for number in range(1, queued + 1)]
    own += [f"problems/{slug}" for slug in slugs]
    own += [f"problems/{slug}/leaderboard?by={by}" for slug in slugs for by in ("time", "bytes")]
    filters = ("problem=plain", "user=bob", "verdict=CE", "before=3&limit=1")
    own += [f"submissions?{query}" for query in filters]
    questions = [("admin", path) for path in dict.fromkeys(shared + own)]
    questions += [("bob", path) for path in shared] + [("ada", "submissions/2")]
    questions += [(name, "session") for name in ("민준", "team one", "team two")]
    save_by_line(release, "replies", [ask(release, daemon, *pair, queued) for pair in questions])


def record_rounds(release, daemon, queued):
    start = datetime.now(timezone(timedelta(hours=9))) - timedelta(minutes=30)
    files = {
        "around the stored submissions": {
            "title": "Club night",
            "start": start.isoformat(timespec="minutes"),
            "duration_minutes": 120,
            "problems": ["weights", "sum", "plain"],
        },
        "past": {"start": "2001-02-03T04:05:06.5Z", "duration_minutes": 0.5, "problems": ["sum"]},
        "future, in local time": {
            "format": 1,
            "start": "2999-01-31 19:00",
            "duration_minutes": 90,
            "problems": ["sum", "near"],
        },
    }
    rounds, env = [], {"TZ": "KST-9"}
    for name, file in files.items():
        daemon.start("--round", write(daemon.ws.temp / "round.json", file), env=env)
        questions = [("admin", "session"), ("admin", "standings")]
        timeless = "title" not in file
        if timeless:
            paths = ("standings", "problems/sum", "submissions?user=ada", "challenges/1")
            questions += [("bob", path) for path in paths]
        replies = [ask(release, daemon, *pair, queued) for pair in questions]
        replies = replies if timeless else without(replies, {"phase"})
        rounds.append({"name": name, "file": file, "env": env, "replies": replies})
        daemon.stop()
    save(release, "rounds", rounds)


class Proxy:
    """Passes a worker's requests on to the daemon, and sorts them by job."""

    def __init__(self, daemon):
        self.client, self.damage_next_file = Client(daemon, None), False
        self.record, self.jobs = {"files": {}}, []

    def __call__(self, method, path, body, headers):
        token = {"Authorization": headers["Authorization"]}
        status, reply, _ = self.client.request(method, path, body, token)
        assert status // 100 == 2, reply
        deed = path.split("?")[0].rsplit("/", 1)[1]
        if "/files/" in path:
            self.record["files"][deed] = reply.decode()
            if self.damage_next_file:
                self.damage_next_file, self.jobs[-1]["damaged"] = False, deed
                reply += b"!"
        elif deed == "worker-setup":
            self.record["setup"] = reply
        elif deed == "workers":
            self.record.update(application=body, membership=reply)
        elif deed == "claims":
            self.jobs.append({"ticket": body, "claim": reply, "beats": []})
        elif deed == "results":
            self.jobs[-1]["result"] = body
        elif deed == "beats" and not body["jobs"]:
            self.record.setdefault(f"{'ready' if body['ready'] else 'unready'}_beat", body)
        elif deed == "beats" and body["jobs"][0]["job"] == self.jobs[-1]["ticket"]["job"]:
            self.jobs[-1]["beats"].append(body)
        return status, reply


def record_protocol(release, cluster):
    release.restore_workspace(cluster.daemon.ws)
    daemon = cluster.start()
    look = cluster.stack.enter_context(closing(NatsClient(cluster.nats)))
    proxy, steps = Proxy(daemon), []
    url = cluster.stack.enter_context(serving(proxy))
    offers = cluster.stack.enter_context(closing(NatsClient(cluster.nats)))
    offers.subscribe("judge.>")
    cluster.worker_options = lambda: ["--worker", "--nats", cluster.nats.url, "--server", url]
    worker = cluster.worker("released")

    def step(name, path, body, stored):
        await_empty_queue(daemon)
        first = len(proxy.jobs)
        proxy.damage_next_file = name == "trouble"
        made = daemon.post(f"{path}?wait=true", body)
        wait_until(lambda: all("result" in job for job in proxy.jobs))
        own = [job for job in proxy.jobs[first:] if "source" in job["claim"]]
        for job in own:
            job["step"] = name
        paths = [pattern.format(made["id"]) for pattern in stored]
        replies = {path: without(daemon.get(path), MOMENTS | {"revision"}) for path in paths}
        steps.append({"name": name, "path": path, "body": body, "stored": replies})
        return made

    def submit(name, source, problem="sum"):
        body = {"problem": problem, "language": "c", "source": source}
        return step(name, "submissions", body, ["submissions/{}"])

    target = f"submissions/{submit('accepted', NARROW_C)['id']}"
    assert verdict(submit("progress", SLOW_C, "plain")) == "AC"
    assert verdict(submit("compile error", "no program\n")) == "CE"
    for problem in ("weights", "near", "points", "talk"):
        submit(problem, WRONG_C, problem)
    for outcome in ("invalid", "failed", "succeeded"):
        stored = ["challenges/{}", target] + ["challenges/{}/test"] * (outcome == "succeeded")
        body = {"input": CHALLENGES[outcome]}
        made = step(f"challenge {outcome}", f"{target}/challenges", body, stored)
        assert made["outcome"] == outcome
    assert verdict(submit("with the challenge's test", NARROW_C)) == "WA"
    step("rejudge", "problems/weights/rejudge", {}, ["rejudges/{}", "submissions/4"])
    assert verdict(submit("trouble", SUM_C, "near")) == "AC"
    await_empty_queue(daemon)

    stream, pool = (proxy.record["membership"][key] for key in ("stream", "pool"))
    nats = {"stream": look.jetstream(f"STREAM.INFO.{stream}")["config"]}
    nats["consumer"] = look.jetstream(f"CONSUMER.INFO.{stream}.{pool}")["config"]
    for job in proxy.jobs:
        while (offer := offers.receive()).body != job["ticket"]:
            continue
        job["offer"], nats["subject"] = offer.body, offer.subject
    references = daemon.get("problems/sum")["references"]
    worker.stop()
    record = {**proxy.record, "nats": nats, "references": references}
    save(release, "protocol", {**record, "steps": steps, "jobs": proxy.jobs})


def record_surface(release, cluster):
    release.restore_workspace(cluster.daemon.ws)
    paths = cluster.daemon.start().get("/openapi.json")["paths"]
    cluster.daemon.stop()
    shutil.rmtree(cluster.daemon.data)
    methods = ("get", "post", "put", "patch", "delete")
    routes = [f"{m.upper()} {path}" for path in paths for m in paths[path] if m in methods]
    save(release, "surface", {"routes": routes, **Tour(release, cluster).take(routes)})


def main():
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        top.chmod(0o755)
        with new_cluster(top) as cluster:
            version = cluster.daemon.ws.judge("--version", code=0).stdout.split()[-1]
        release = Release(RECORDED / version)
        if release.folder.exists():
            sys.exit(f"{release.folder} exists, and a release is recorded only once")
        for record in (record_data, record_protocol, record_surface):
            with new_cluster(top) as cluster:
                record(release, cluster)
    for file in filter(Path.is_file, release.folder.rglob("*")):
        file.chmod(0o644)
        assert name.encode() not in file.read_bytes(), f"{file} names a folder of this machine"


main()

"""Calls every route and daemon command on a release's data folder, and notes the forms of what
comes back. The recording and the test take the same tour, so add to it and remove nothing."""

import json
import re
from base64 import b64encode
from collections import defaultdict
from contextlib import closing

from cluster_support import Puppet, findings
from daemon_support import BIG_INPUT, NARROW_C, WRONG_C, Client
from nats_support import NatsClient
from release_support import await_empty_queue
from support import SUM_C, wait_until

TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}
TYPES.update({int: "number", float: "number"})


def add_fields(fields, value, place=""):
    """Fills {"tests[].name": {"string"}, ...}."""
    fields[place or "."].add(TYPES[type(value)])
    if isinstance(value, dict):
        for key, inner in value.items():
            add_fields(fields, inner, f"{place}.{key}")
    elif isinstance(value, list):
        for inner in value:
            add_fields(fields, inner, f"{place}[]")


class Tour:
    def __init__(self, release, cluster):
        self.release, self.cluster, self.daemon = release, cluster, cluster.daemon
        self.statuses, self.metrics = {}, {}
        self.fields = defaultdict(lambda: defaultdict(set))

    def take(self, routes):
        """`routes` are such as "GET /api/v1/problems/{slug}"."""
        self.routes = routes
        self.release.restore(self.daemon).start()
        await_empty_queue(self.daemon)
        self.ada, self.bob = (self.release.client(self.daemon, name) for name in ("ada", "bob"))
        self.people = {"nobody": Client(self.daemon, ""), "ada": self.ada, "bob": self.bob}
        self.people.update(
            admin=self.daemon, worker=Client(self.daemon, self.cluster.worker_token())
        )
        with self.daemon.events(last_id=0) as events:
            self.read()
            self.write()
            self.commands()
            self.daemon.user("last")
            self.daemon.call("DELETE", "users/last")
            for event in events:
                add_fields(self.fields[f"event {event['event']}"], event)
                if event["event"] == "revocation" and event["data"]["name"] == "last":
                    break
        self.daemon.stop()
        self.cluster.start("--lease", 600)
        self.wait_for_a_worker()
        self.knock()
        fields = {
            subject: {place: " ".join(sorted(types)) for place, types in sorted(found.items())}
            for subject, found in sorted(self.fields.items())
        }
        return {"statuses": self.statuses, "fields": fields, "metrics": self.metrics}

    def route_of(self, method, path):
        whole = f"{method} {path if path.startswith('/') else '/api/v1/' + path}".split("?")[0]
        matches = (r for r in self.routes if re.fullmatch(re.sub(r"{\w+}", "[^/]+", r), whole))
        return next(matches, whole)

    def call(self, who, method, path, body=None, case="", headers=None):
        reply = self.people[who].request(method, path, body, headers)
        steady_path = re.sub(r"[0-9a-f]{64}|[0-9a-f-]{36}|(?<=job=)\d+", "*", path)
        label = f"{method} {steady_path} as {who}{case and ': ' + case}"
        assert label not in self.statuses, label
        self.statuses[label] = f"{reply.status} {reply.headers['Content-Type']}"
        if isinstance(reply.body, dict) and path != "/openapi.json":
            subject = f"{self.route_of(method, path)} {reply.status}"
            # Routes that speak as other products do have errors of their own form.
            if reply.status >= 400 and isinstance(reply.body.get("error"), dict):
                self.statuses[label] += f" {reply.body['error']['code']}"
                subject = "error"
            add_fields(self.fields[subject], reply.body)
        return reply.body

    def read(self):
        for entry in self.release.read("replies"):
            if entry["as"] in self.people:
                self.call(entry["as"], "GET", entry["path"])
        for path in ("/", "/healthz", "/metrics", "/openapi.json", "/static/style.css"):
            self.call("nobody", "GET", path)
        self.call("nobody", "GET", "/static/fonts/KaTeX_Main-Regular.woff2")
        self.call("nobody", "HEAD", "/healthz")
        self.call("nobody", "GET", "/static/absent.js")
        self.call("ada", "GET", "absent")
        self.call("ada", "GET", "submissions?limit=many")
        self.call("ada", "GET", "problems/sum/leaderboard?by=luck")
        self.call("ada", "GET", "events", headers={"Last-Event-ID": "x"}, case="a bad id")
        self.call("admin", "GET", "workers", case="without NATS")
        self.call("admin", "GET", "worker-setup?protocol=1", case="without NATS")

    def write(self):
        entry = {"problem": "sum", "language": "c", "source": SUM_C}
        encoded = {"filename": "a.c", "source_base64": b64encode(SUM_C.encode()).decode()}
        for case, body in {
            "right": entry,
            "in base64": {"problem": "sum", **encoded},
            "wrong": {**entry, "source": WRONG_C},
            "an unknown key": {**entry, "colour": "red"},
            "an unknown language": {**entry, "language": "cobol"},
            "an unknown problem": {**entry, "problem": "absent"},
            "too large": {**entry, "source": " " * (2**20 + 1)},
            "broken JSON": "{",
        }.items():
            self.call("ada", "POST", "submissions?wait=true", body, case)
        self.call("admin", "DELETE", "challenges/1/test")
        self.call("admin", "DELETE", "challenges/1/test", case="again")
        self.call("admin", "POST", "problems/sum/rejudge?wait=true&dry_run=true")
        self.call("admin", "POST", "problems/sum/rejudge?wait=true")
        path = f"submissions/{self.bob.submit(NARROW_C)['id']}/challenges?wait=true"
        for case, body in {
            "fails": {"input_base64": b64encode(b"1 1\n").decode()},
            "is invalid": {"input": "x\n"},
            "succeeds": {"input": BIG_INPUT},
            "no longer accepted": {"input": BIG_INPUT},
        }.items():
            self.call("ada", "POST", path, body, case)
        self.call("admin", "POST", "users", {"name": "eve"}, "one")
        self.call("admin", "POST", "users", {"name": "Eve"}, "taken")
        self.call("admin", "POST", "users", {"name": "a/b"}, "unfit")
        self.call("admin", "POST", "users", {"names": ["fay", "gus"]}, "several")
        for name in ("eve", "admin", "nobody"):
            self.call("admin", "DELETE", f"users/{name}")

    def commands(self):
        ws = self.daemon.ws

        def run(label, *args):
            done = ws.judge(*args, "--json", env=self.daemon.environment())
            self.statuses[f"judge {label}"] = f"exit {done.returncode}"
            document = json.loads(done.stdout)
            add_fields(self.fields[f"judge {label}"], document)
            return document

        target = run("submit", "submit", "sum", ws.write("right.c", SUM_C))["id"]
        run("submit, wrong", "submit", "sum", ws.write("wrong.c", WRONG_C))
        run("status", "status", 1)
        run("status --wait", "status", 2, "--wait")
        run("challenge, failed", "challenge", target, ws.write("input", "1 1\n"))
        run("challenge, invalid", "challenge", target, ws.write("input", "x\n"))
        target = self.bob.submit(SUM_C.replace("a + b", "a + b + (a == 7)"))["id"]
        run("challenge", "challenge", target, ws.write("input", "7 1\n"))
        run("leaderboard", "leaderboard", "sum", "--by", "bytes")
        run("standings", "standings")
        run("rejudge --dry-run", "rejudge", "plain", "--dry-run")
        run("rejudge", "rejudge", "plain")
        run("collect", "collect", "sum")
        run("user add", "user", "add", "hal")
        run("user list", "user", "list")
        run("user revoke", "user", "revoke", "hal")
        await_empty_queue(self.daemon)

    def wait_for_a_worker(self):
        """With no core to judge them, jobs stay in each state for as long as the tour likes."""
        daemon, ws = self.daemon, self.daemon.ws
        entry = {"problem": "plain", "language": "c", "source": SUM_C}
        submission = self.call("ada", "POST", "submissions", entry)["id"]
        self.call("ada", "GET", f"submissions/{submission}", case="queued")
        self.call("admin", "GET", "queue", case="with a job")
        with daemon.events() as events:
            puppet = Puppet(self.cluster)
            event = next(event for event in events if event["event"] == "workers")
            add_fields(self.fields["event workers"], event)
        pool = self.join()["pool"]
        with closing(NatsClient(self.cluster.nats)) as nats:
            offer = wait_until(lambda: nats.pull(puppet.stream, pool)).body
        home = f"workers/{puppet.id}"
        claim = self.call("worker", "POST", f"{home}/claims", offer)
        self.call("worker", "POST", f"{home}/claims", offer, "again")
        lease = f"worker={puppet.id}&job={offer['job']}&lease={offer['lease']}"
        self.call("worker", "GET", f"files/{claim['source']}?{lease}")
        test = daemon.get("submissions/1")["result"]["tests"][0]
        progress = {**offer, "from": 0, "test_count": 2, "tests": [test]}
        self.call("worker", "POST", f"{home}/beats", {"ready": True, "jobs": [progress]})
        self.call("ada", "GET", f"submissions/{submission}", case="running")
        self.call("admin", "GET", "workers", case="with a worker")
        self.read_metrics()
        self.call("worker", "POST", f"{home}/results", {**offer, "findings": {}}, "unfit")
        result = {**offer, "findings": findings("WA")}
        self.call("worker", "POST", f"{home}/results", result)
        self.call("worker", "POST", f"{home}/results", result, "again")
        self.call("worker", "GET", f"files/{claim['source']}?{lease}", case="too late")
        self.call("worker", "DELETE", home)
        self.call("worker", "POST", f"{home}/beats", {"ready": True, "jobs": []}, "after leaving")
        self.call("ada", "POST", "submissions/1/challenges", {"input": "1 1\n"})
        self.call("admin", "POST", "problems/near/rejudge")
        for label, args in {
            "submit --no-wait": ["submit", "sum", "right.c", "--no-wait"],
            "rejudge --no-wait": ["rejudge", "weights", "--no-wait"],
        }.items():
            document = ws.json(*args, code=0, env=daemon.environment())
            add_fields(self.fields[f"judge {label}"], document)

    def join(self):
        """A second worker with the first one's languages, which never becomes ready."""
        self.call("worker", "GET", "worker-setup?protocol=0")
        setup = self.call("worker", "GET", "worker-setup?protocol=1")["digest"]
        body = {"protocol": 1, "version": "0", "setup": setup, "name": "idle", "cores": 1}
        body["languages"] = ["c"]
        self.call("worker", "POST", "workers", {**body, "protocol": 0}, "another protocol")
        self.call("worker", "POST", "workers", {**body, "setup": "old"}, "an old setup")
        return self.call("worker", "POST", "workers", body)

    def read_metrics(self):
        text = self.daemon.get("/metrics").decode()
        for name, kind in re.findall(r"^# TYPE (\w+) (\w+)$", text, re.M):
            self.metrics[name] = kind
        for series in re.findall(r"^(\w+{.*}) ", text, re.M):
            self.metrics[series] = "series"

    def knock(self):
        """Who is turned away from each route, and which methods it takes."""
        for route in self.routes:
            method, pattern = route.split()
            path = re.sub(r"{\w+}", "999", pattern)
            for who in ("nobody", "bob", "worker"):
                if (who, path) != ("bob", "/api/v1/events"):
                    body = {} if method == "POST" else None
                    self.call(who, method, path, body, "knocking")
            reply = self.daemon.request("TRACE", path)
            allowed = method in reply.headers.get("Allow", "")
            self.statuses[f"{route} is in Allow"] = f"{reply.status} {allowed}"

"""Today's daemon serves a released worker, played from the messages that a real one sent."""

import json
from contextlib import closing

import pytest
from cluster_support import findings
from daemon_support import BIG_INPUT, Client
from nats_support import NatsClient
from release_support import DAEMONS_OWN, MEASURED, MOMENTS, assert_holds, digest, without
from release_support import first_release_only
from support import wait_until


def needed_files(index):
    return {name: hexed for name, hexed in index["files"].items() if not name.endswith(".md")}


class ReleasedWorker(Client):
    def __init__(self, cluster, record):
        super().__init__(cluster.daemon, cluster.worker_token())
        self.record, self.test_names = record, {}
        self.nats = cluster.stack.enter_context(closing(NatsClient(cluster.nats)))

    def join(self):
        setup = self.get("worker-setup?protocol=1", status=200)
        assert setup["languages"] == self.record["setup"]["languages"]
        application = {**self.record["application"], "setup": setup["digest"]}
        self.membership = membership = self.post("workers", application, status=201)
        assert_holds(
            without(self.record["membership"], {"id", "stream", "pool", "beat_ms"}), membership
        )
        assert isinstance(membership["beat_ms"], int) and membership["beat_ms"] > 0
        self.home = f"workers/{membership['id']}"
        self.consumer = membership["stream"], membership["pool"]
        call = "CONSUMER.INFO.{}.{}".format(*self.consumer)
        config = wait_until(lambda: self.nats.jetstream(call).get("config"))
        # The NATS library binds only to a pull consumer with acknowledgements.
        assert config["ack_policy"] == "explicit" and "deliver_subject" not in config
        return self

    def renamed(self, value):
        """Part of the name of a challenge's test is random, so it is not the recorded one."""
        text = json.dumps(value)
        for old, new in self.test_names.items():
            text = text.replace(old, new)
        return json.loads(text)

    def send(self, deed, body):
        assert isinstance(self.post(f"{self.home}/{deed}", body, status=200), dict)

    def try_claim(self):
        self.send("beats", self.record["ready_beat"])
        if not (offer := self.nats.pull(*self.consumer)):
            return None
        ticket = {key: offer.body[key] for key in ("job", "lease")}
        assert all(isinstance(number, int) for number in ticket.values())
        reply = self.request("POST", f"{self.home}/claims", ticket)
        assert reply.status in (200, 409), reply
        return reply.status == 200 and (ticket, reply.body)

    def fetch(self, ticket, hexed):
        lease = f"worker={self.membership['id']}&job={ticket['job']}&lease={ticket['lease']}"
        data = self.get(f"files/{hexed}?{lease}", status=200)
        assert digest(data) == hexed
        return data

    def recorded_index(self, job):
        return self.renamed(json.loads(self.record["files"][job["claim"]["parcel"]]))

    def fetch_index(self, ticket, claim):
        text = self.fetch(ticket, claim["parcel"]).decode()
        index = json.loads(text)
        # The worker writes the index out again, and finds the parcel by the digest of that text.
        assert json.dumps(index, separators=(",", ":"), ensure_ascii=False) == text
        return index

    def check_claim(self, job, ticket, claim):
        terms = claim["terms"]
        if "input" in job["claim"]:
            self.test_names[job["claim"]["terms"]["test"]] = terms["test"]
        recorded = self.renamed(job["claim"])
        if "result" in recorded["terms"]:
            recorded["terms"]["result"] = without(recorded["terms"]["result"], DAEMONS_OWN)
        assert isinstance(terms["alone"], bool)
        assert_holds(without(recorded["terms"], MOMENTS | {"alone", "revision"}), terms, "terms")
        for key in ("source", "input"):
            assert claim.get(key) == recorded.get(key), key
            if key in claim:
                self.fetch(ticket, claim[key])
        index, old = self.fetch_index(ticket, claim), self.recorded_index(job)
        assert (index["format"], index["problem"]) == (old["format"], old["problem"])
        # A revision covers the names of tests; another test has one with a challenge's test.
        assert index["revision"] == old["revision"] or old["challenge_tests"]
        read = [
            {key: test[key] for key in ("test", "input", "answer")}
            for test in old["challenge_tests"]
        ]
        assert_holds(read, index["challenge_tests"], "challenge_tests")
        assert needed_files(index) == needed_files(old)
        for hexed in index["files"].values():
            self.fetch(ticket, hexed)

    def finish(self, job, ticket, claim):
        result = {**self.renamed(job["result"]), **ticket}
        findings = result.get("findings", {})
        if findings.get("outcome") == "succeeded":
            # Its report is the target's result as the daemon sent it, with a few changes.
            sent, report = job["claim"]["terms"]["result"], findings["report"]
            changes = {key: value for key, value in report.items() if value != sent.get(key)}
            echo = without(claim["terms"]["result"], {"solved"})
            result["findings"] = {**findings, "report": {**echo, **changes}}
        self.send("results", result)

    def do_reference(self, ticket, claim):
        added = len(self.fetch_index(ticket, claim)["challenge_tests"])
        job = next(
            job
            for job in self.record["jobs"]
            if "reference" in job["claim"]["terms"]
            and len(self.recorded_index(job)["challenge_tests"]) == added
        )
        self.check_claim(job, ticket, claim)
        self.finish(job, ticket, claim)

    def begin(self, job):
        """Claims the next job that is not a reference, and does those that come before it."""
        while "reference" in (offered := wait_until(self.try_claim))[1]["terms"]:
            self.do_reference(*offered)
        self.check_claim(job, *offered)
        return offered

    def do_references(self):
        def try_one():
            if offered := self.try_claim():
                self.do_reference(*offered)
            return self.daemon.get("problems/sum")["references"]

        return wait_until(try_one)

    def beat(self, job, ticket):
        """Gives the tests that the beats told of."""
        for beat in job["beats"]:
            self.send("beats", {**beat, "jobs": [{**entry, **ticket} for entry in beat["jobs"]]})
        return [test for beat in job["beats"] for test in beat["jobs"][0]["tests"]]


@pytest.fixture
def worker(release, cluster):
    release.restore_workspace(cluster.daemon.ws)
    cluster.start()
    return ReleasedWorker(cluster, release.read("protocol")).join()


def jobs_of(worker, step):
    return [job for job in worker.record["jobs"] if job.get("step") == step["name"]]


def test_it_joins_judges_a_reference_and_leaves(worker, daemon):
    (reference,) = worker.do_references()
    assert (reference["verdict"], reference["worker"]) == ("AC", "released")
    application = without(worker.record["application"], {"protocol", "setup", "features"})
    listed = [{**application, "ready": True, "running": 0, "finished": 1}]
    assert_holds(listed, daemon.get("workers")["workers"])
    worker.call("DELETE", worker.home, status=200)
    assert daemon.get("workers")["workers"] == []
    worker.post(f"{worker.home}/beats", worker.record["ready_beat"], status=404)


def test_each_kind_of_job_is_handed_to_it_and_its_findings_are_stored(worker, daemon):
    for step in worker.record["steps"]:
        daemon.post(step["path"], step["body"], status=202)
        for job in jobs_of(worker, step):
            ticket, claim = worker.begin(job)
            worker.beat(job, ticket)
            worker.finish(job, ticket, claim)
        # A new test makes the target stale a moment later, when the daemon has taken it up.
        unsettled = {"stale"} if step["name"] == "challenge succeeded" else set()
        for path, stored in without(step["stored"], unsettled).items():
            assert_holds(worker.renamed(stored), daemon.get(path), f"{step['name']}, {path}: ")
        if step["name"] == "challenge succeeded":
            target = daemon.get("submissions/1")
            assert target["result"]["revision"] == claim["terms"]["result"]["revision"]
            assert target["result"]["revision"] == target["history"][0]["revision"]
            wait_until(lambda: daemon.get("submissions/1")["result"]["stale"])
    references = without(worker.record["references"], MEASURED)
    assert_holds(references, worker.do_references())


@pytest.mark.parametrize("edit", [False, True], ids=["as released", "with new test settings"])
@first_release_only
def test_a_parcel_has_the_revision_that_it_will_compute(release, cluster, daemon, edit):
    """It refuses a parcel with any other, and its own leaves out the manifest's `tests`."""
    release.restore(daemon)
    replies = release.read("replies")
    problems = next(entry["body"]["problems"] for entry in replies if entry["path"] == "problems")
    revisions = {problem["slug"]: problem["revision"] for problem in problems}
    for slug in ("sum", "weights") * edit:
        manifest = json.loads((daemon.ws.root / f"problems/{slug}/problem.json").read_text())
        manifest["tests"] = [{"name": "1", "weight": 7}, {"name": "2"}]
        daemon.ws.write(f"problems/{slug}/problem.json", manifest)
    cluster.start()
    for slug in revisions:
        daemon.submit(problem=slug, wait=False)
    worker, indexes = ReleasedWorker(cluster, release.read("protocol")).join(), {}
    while len(indexes) < len(revisions):
        ticket, claim = wait_until(worker.try_claim)
        indexes[claim["terms"]["problem"]] = worker.fetch_index(ticket, claim)
        worker.send("results", {**ticket, "findings": findings("WA")})
    assert {slug: index["revision"] for slug, index in indexes.items()} == revisions
    (test,) = indexes["sum"]["challenge_tests"]
    assert indexes["sum"]["files"][f".data/{test['input']}"] == digest(BIG_INPUT.encode())


def test_its_beats_show_as_progress(worker, daemon):
    step = next(step for step in worker.record["steps"] if step["name"] == "progress")
    (job,) = jobs_of(worker, step)
    submission = daemon.post(step["path"], step["body"])
    ticket, _ = worker.begin(job)
    with daemon.events() as events:
        told = [without(test, {"message", "detail"}) for test in worker.beat(job, ticket)]
        progress = wait_until(lambda: daemon.get(f"submissions/{submission['id']}")["progress"])
        assert_holds({"test_count": 2, "tests": told}, progress)
        event = next(event for event in events if event["event"] == "test")
    assert_holds({"submission": submission["id"], "test": told[0]}, event["data"])

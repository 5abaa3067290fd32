"""Today's worker serves a released daemon, played from the replies that a real one gave."""

import json
import queue
import re
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

from http_support import serving
from nats_support import NatsClient
from release_support import DAEMONS_OWN, MEASURED, assert_holds, without
from support import wait_until

TOKEN = "token-of-the-workers"
VERDICTS = {"AC", "WA", "TLE", "MLE", "OLE", "RE", "RF", "CE", "JE"}
WORD = r"[A-Za-z0-9._-]{1,64}"


def check_report(report):
    for key in ("score", "max_score", "time_ms", "memory_kib"):
        assert type(report[key]) in (int, float), key
    assert isinstance(report["compile"], dict) and isinstance(report["limits"], dict)
    assert {report["verdict"], *(test["verdict"] for test in report["tests"])} <= VERDICTS


def check_findings(findings, claim):
    """What the released daemon demands of them."""
    if "input" not in claim:
        assert set(findings) == {"report"}
        return check_report(findings["report"])
    assert findings["outcome"] in ("succeeded", "failed", "invalid")
    assert findings.get("verdict") in (None, *VERDICTS)
    known = {"outcome", "verdict", "message"}
    if findings["outcome"] == "succeeded":
        known |= {"test", "answer_base64", "report"}
        assert findings["test"] == claim["terms"]["test"]
        check_report(findings["report"])
        # It stores the amended result under the revision that the worker echoes.
        assert findings["report"]["revision"] == claim["terms"]["result"]["revision"]
    assert set(findings) <= known


class ReleasedDaemon:
    """Answers as the recording does, and notes each request that the release would refuse."""

    def __init__(self, record):
        self.record, self.home = record, f"/api/v1/workers/{record['membership']['id']}"
        self.job, self.ready, self.left = None, False, False
        self.faults, self.progress, self.results = [], [], queue.Queue()

    def __call__(self, method, path, body, headers):
        try:
            assert headers["Authorization"] == f"Bearer {TOKEN}"
            url = urlsplit(path)
            return self.answer(f"{method} {url.path}", dict(parse_qsl(url.query)), body)
        except (AssertionError, KeyError, TypeError) as fault:
            self.faults.append(f"{method} {path} {body}: {fault!r}")
            return 400, {"error": {"code": "bad_input", "message": repr(fault)}}

    def answer(self, route, query, body):
        if route == "GET /api/v1/worker-setup":
            assert query["protocol"] == "1"
            return 200, self.record["setup"]
        if route == "POST /api/v1/workers":
            released = self.record["application"]
            assert_holds(without(released, {"version", "features"}), body)
            assert set(released.get("features", [])) <= set(body["features"])
            assert re.fullmatch(WORD, body["version"])
            return 201, self.record["membership"]
        if route.startswith("GET /api/v1/files/"):
            return 200, self.file(route.rsplit("/", 1)[1], query)
        if route == f"POST {self.home}/claims":
            assert body == self.job["ticket"]
            return 200, self.job["claim"]
        if route == f"POST {self.home}/beats":
            assert set(body) <= {"ready", "jobs"}
            self.ready = body["ready"] is True
            self.progress += body["jobs"]
        elif route == f"POST {self.home}/results":
            assert set(body) in ({"job", "lease", "findings"}, {"job", "lease", "trouble"})
            assert_holds(self.job["ticket"], body)
            if "findings" in body:
                check_findings(body["findings"], self.job["claim"])
            self.results.put(body)
        elif route == f"POST {self.home}/bulk-claims":
            assert self.record["membership"]["bulk"]
        else:
            assert route == f"DELETE {self.home}"
            self.left = True
        return 200, {}

    def file(self, hexed, query):
        claim, files = self.job["claim"], self.record["files"]
        lease = {"worker": self.record["membership"]["id"], **self.job["ticket"]}
        assert_holds({key: str(value) for key, value in lease.items()}, query)
        own = [claim.get(key) for key in ("parcel", "source", "input")]
        assert hexed in [*own, *json.loads(files[claim["parcel"]])["files"].values()]
        return (files[hexed] + "!" * (hexed == self.job.get("damaged"))).encode()

    def await_that(self, condition):
        wait_until(lambda: self.faults or condition())
        assert not self.faults, "\n".join(self.faults)

    def tests_told(self, job):
        """Their names, put together from the beats as the release does."""
        names = []
        for entry in self.progress:
            if entry["job"] == job["ticket"]["job"] and entry.get("tests"):
                assert entry["lease"] == job["ticket"]["lease"] and entry["test_count"] == 2
                assert entry["from"] <= len(names)
                names[entry["from"] :] = [test["name"] for test in entry["tests"]]
        return names


def test_a_worker_does_each_kind_of_job_as_the_released_daemon_expects(release, ws, cluster):
    record, enter = release.read("protocol"), cluster.stack.enter_context
    daemon, stream, pool = ReleasedDaemon(record), *map(
        record["membership"].get, ("stream", "pool")
    )
    nats = enter(closing(NatsClient(cluster.nats.start())))
    assert "error" not in nats.jetstream(f"STREAM.CREATE.{stream}", record["nats"]["stream"])
    consumer = {"stream_name": stream, "config": record["nats"]["consumer"]}
    assert "error" not in nats.jetstream(f"CONSUMER.DURABLE.CREATE.{stream}.{pool}", consumer)
    cluster.daemon = SimpleNamespace(ws=ws, url=enter(serving(daemon)))
    cluster.worker_token = lambda: TOKEN
    worker = cluster.worker("released", wait=False)
    daemon.await_that(lambda: daemon.ready or worker.process.poll() is not None)
    assert daemon.ready, worker.log()

    for job in record["jobs"]:
        daemon.job, step = job, job.get("step", "reference")
        assert "error" not in nats.request(record["nats"]["subject"], job["offer"]).body
        daemon.await_that(daemon.results.qsize)
        result = daemon.results.get()
        if "trouble" in job["result"]:
            assert isinstance(result["trouble"], str) and result["trouble"]
            continue
        assert "findings" in result, result
        recorded = without(job["result"], DAEMONS_OWN if "input" in job["claim"] else set())
        assert_holds(without(recorded, MEASURED | {"message"}), result, f"{step}: ")
        assert_holds(fields_of(recorded), fields_of(result), f"{step}: ")
        if step == "progress":
            assert daemon.tests_told(job) in (["1"], ["1", "2"])
    worker.stop()
    assert daemon.left and not daemon.faults


def fields_of(value):
    """The same with each plain value blanked, to compare even the fields that are measured."""
    if isinstance(value, dict):
        return {key: fields_of(inner) for key, inner in value.items()}
    return [fields_of(item) for item in value] if isinstance(value, list) else None

"""The problem and submission routes, and what they make of bad input."""

import base64
import json
import socket

import pytest
from daemon_support import STUCK_C, WRONG_C, verdict
from support import SUM_C, SUM_PY, wait_until

ENTRY = {"problem": "sum", "language": "c", "source": SUM_C}


def test_a_submission_is_judged_as_judge_run_would(ws, daemon):
    ws.problem({"limits": {"time_ms": 100}})
    ws.problem({"limits": {"time_ms": 30000}}, slug="long")
    daemon.start(jobs=1).await_status(daemon.submit(STUCK_C, "long", wait=False), "running")
    queued = daemon.submit(wait=False, status=202)
    assert (queued["status"], queued["result"]) == ("queued", None)
    # With more slots, it need not wait for the other.
    daemon.stop()
    done = daemon.start(jobs=3).outcome(queued)
    assert (done["problem"], done["language"], done["user"]) == ("sum", "c", "admin")
    assert (done["status"], verdict(done), done["history"]) == ("done", "AC", [])
    assert done["submitted_at"].endswith("Z")

    remote, local = daemon.submit(WRONG_C, status=200)["result"], ws.run("wrong.c", WRONG_C)
    assert set(local) <= set(remote)
    for key in ("name", "verdict", "message", "detail"):
        assert [t.get(key) for t in remote["tests"]] == [t.get(key) for t in local["tests"]]
    assert verdict(daemon.submit(STUCK_C)) == "TLE"
    assert verdict(daemon.submit("int main(")) == "CE"


def test_problems_report_their_references_and_a_broken_one_hides_no_other(ws, daemon):
    references = [{"file": name, "reference": True} for name in ("good.c", "bad.c")]
    ws.problem(
        {"title": "Sum", "solutions": references, "tests": [{"name": "1", "sample": True}]},
        solutions={"good.c": SUM_C, "bad.c": WRONG_C},
    )
    ws.problem({"limts": {}}, slug="typo")
    ws.problem(tests={}, slug="empty")
    ws.problem(tests={"1": ("1 2\n", None)}, slug="unanswered")
    daemon.start()
    wait_until(lambda: len(daemon.get("problems/sum")["references"]) == 2)
    problem = daemon.get("problems/sum")
    assert {r["file"]: r["verdict"] for r in problem["references"]} == {
        "good.c": "AC",
        "bad.c": "WA",
    }
    failed = {r["file"]: r.get("failed_test", {}).get("name") for r in problem["references"]}
    assert failed == {"good.c": None, "bad.c": "2"}
    assert "failed_test" not in str(daemon.user("kim").get("problems"))
    assert (problem["title"], problem["limits"]["time_ms"]) == ("Sum", 2000)
    assert problem["samples"] == [{"name": "1", "input": "1 2\n", "answer": "3\n"}]

    wait_until(lambda: all(p["status"] != "loading" for p in daemon.get("problems")["problems"]))
    errors = {p["slug"]: p["error"] for p in daemon.get("problems")["problems"]}
    assert errors["sum"] is None
    assert "did you mean 'limits'" in errors["typo"]
    assert "has no tests" in errors["empty"]
    assert f"{ws.root}/testcases/unanswered/1.in has no answer" in errors["unanswered"]
    assert "no tests" in daemon.submit(problem="empty", status=409)["error"]["message"]


@pytest.mark.parametrize(
    "header, name", [("common/sum.h", "../../common/sum.h"), ("include/sum.h", "sum.h")]
)
def test_programs_bring_along_what_they_include_from_elsewhere(ws, daemon, header, name):
    ws.write(header, SUM_C)
    ws.problem(
        {"solutions": [{"file": "reference.c", "reference": True}]},
        solutions={"reference.c": f'#include "{name}"\n'},
    )
    daemon.start()

    def verdicts():
        return [r["verdict"] for r in daemon.get("problems/sum")["references"]]

    wait_until(lambda: verdicts() == ["AC"])
    ws.write(header, WRONG_C)
    wait_until(lambda: verdicts() == ["WA"])
    assert verdict(daemon.submit(f'#include "{name}"\n')) == "CE"


def test_missing_tests_are_generated(ws, daemon):
    ws.problem(
        {
            "tests": [{"name": "made", "generator": "generator.py"}],
            "solutions": [{"file": "reference.c", "reference": True}],
        },
        files={"generator.py": "print(7, 8)\n"},
        solutions={"reference.c": SUM_C},
    )
    result = daemon.start().submit()["result"]
    assert (result["verdict"], result["tests"][0]["name"]) == ("AC", "made")


def test_bad_requests_name_their_cause(ws, daemon):
    ws.problem()
    daemon.start()
    without_source = {"problem": "sum", "language": "c"}
    for body, status, cause in [
        ('{"problem":\n nope}', 400, "line 2"),
        (b'{"problem": "\xff"}', 400, "invalid JSON"),
        ("[" * 5000, 400, "nests deeper than 16"),
        ([0] * 20000, 400, "over 10000 values"),
        (" " * (9 * 2**20), 413, "limit of 8 MiB"),
        ([], 400, "expected an object"),
        ("", 400, "problem: this key is required"),
        ({**ENTRY, "sorce": ""}, 400, "did you mean 'source'"),
        ({**ENTRY, "source": 5}, 400, "source: expected a string"),
        ({**ENTRY, "problem": "sun"}, 404, "did you mean 'sum'"),
        ({**ENTRY, "problem": "../problems/sum"}, 404, "unknown problem"),
        ({**ENTRY, "language": "pyton"}, 400, "did you mean 'python'"),
        ({"problem": "sum", "source": ""}, 400, "language: this key is required"),
        (without_source, 400, "exactly one"),
        ({**ENTRY, "source_base64": ""}, 400, "exactly one"),
        ({**without_source, "source_base64": "a*b"}, 400, "base64"),
        ({**ENTRY, "source": " " * (2**20 + 1)}, 413, "limit"),
    ]:
        assert cause in daemon.post("submissions", body, status=status)["error"]["message"]
    for path, status in [
        ("submissions/1", 404),
        ("submissions/x", 404),
        ("submissions?limit=0", 400),
        ("submissions?before=x", 400),
        ("submissions?verdict=OK", 400),
        ("problems/%ff%0a", 404),
        ("nothing", 404),
    ]:
        assert set(daemon.get(path, status=status)["error"]) == {"code", "message"}
    daemon.post("submissions?wait=maybe", ENTRY, status=400)
    assert daemon.request("PUT", "submissions").headers["Allow"] == "POST, GET"
    assert daemon.get("submissions") == {"submissions": []}
    assert all(line[:2] == "20" for line in daemon.log().splitlines())

    with socket.create_connection(("127.0.0.1", daemon.port)) as connection:
        connection.sendall(
            b"POST /api/v1/submissions HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999\r\n"
            + f"Authorization: Bearer {daemon.token}\r\n\r\n".encode()
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_the_api_needs_the_token(ws, daemon):
    ws.problem()
    daemon.start()
    for name in ("admin.token", "judge.db", "judge.db-wal"):
        assert (daemon.data / name).stat().st_mode & 0o777 == 0o600
    for header in (None, "Bearer", "Bearer wrong", daemon.token, f"Bearer {daemon.token}0"):
        for method, path in [("GET", "problems"), ("POST", "submissions"), ("GET", "nothing")]:
            daemon.call(method, path, ENTRY, status=401, headers={"Authorization": header})
    assert daemon.get("/healthz", headers={"Authorization": None}) == {"status": "ok"}
    assert daemon.token not in daemon.log()


def test_listing_filters_and_pages(ws, daemon):
    ws.problem()
    ws.problem(slug="other")
    daemon.start()
    first, second, third = (
        daemon.submit(source, problem)["id"]
        for source, problem in [(SUM_C, "sum"), (WRONG_C, "sum"), (SUM_C, "other")]
    )
    for query, expected in [
        ("problem=&user=&limit=&before=", [third, second, first]),
        ("problem=sum", [second, first]),
        ("user=admin&limit=2", [third, second]),
        (f"before={third}&limit=1", [second]),
        ("verdict=wa", [second]),
        ("user=nobody", []),
        ("problem='%20OR%201--", []),
    ]:
        assert [s["id"] for s in daemon.get(f"submissions?{query}")["submissions"]] == expected


def test_a_retried_post_makes_one_submission(ws, daemon):
    ws.problem()
    key = {"Idempotency-Key": "first"}
    first = daemon.start().submit(headers=key)
    daemon.stop()
    assert daemon.start().submit(headers=key)["id"] == first["id"]
    daemon.submit(WRONG_C, headers=key, status=409)
    assert len(daemon.get("submissions")["submissions"]) == 1


def test_sources_may_be_any_bytes(ws, daemon):
    ws.problem()
    daemon.start()
    source = b"\xef\xbb\xbf/* \xc7\xd1 */\r\n" + SUM_C.encode()
    entry = {"problem": "sum", "language": "c", "source_base64": base64.b64encode(source).decode()}
    done = daemon.post("submissions?wait=true", entry)
    assert (verdict(done), done["result"]["source_bytes"]) == ("AC", len(source))
    assert base64.b64decode(done["source_base64"]) == source
    assert daemon.get(f"submissions/{done['id']}/source") == source
    assert daemon.get(f"submissions/{daemon.submit('')['id']}/source") == b""
    marked = "\ufeff" + json.dumps({**ENTRY, "language": "python", "source": SUM_PY})
    assert verdict(daemon.post("submissions?wait=true", marked.encode())) == "AC"

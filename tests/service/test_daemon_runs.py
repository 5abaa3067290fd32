"""POST /api/v1/problems/{slug}/runs: what a trial run may touch, and when it is refused."""

from contextlib import closing

import pytest
from daemon_support import STUCK_C, WRONG_C, round_file, verdict
from support import SUM_C, SUM_PY, wait_until

SAMPLES = [{"name": "1", "sample": True}, {"name": "3", "sample": True}]
REJECTS_ALL = "import sys; sys.exit(1)"
SIGNATURE = {
    "class": "Adder",
    "method": "add",
    "input": [{"name": "a", "type": "int"}, {"name": "b", "type": "int"}],
    "returns": "int",
}


def run(client, source, slug="sum", language="python", status=200, **more):
    body = {"language": language, "source": source, **more}
    result = client.post(f"problems/{slug}/runs", body, status=status)
    return result if status == 200 else result["error"]["message"]


def outputs(result):
    return [(test["name"], test["verdict"], test["stdout"]) for test in result["tests"]]


def start(daemon, *args, **options):
    daemon.start(*args, **options)
    wait_until(lambda: all(p["status"] != "loading" for p in daemon.get("problems")["problems"]))
    assert not any(problem["error"] for problem in daemon.get("problems")["problems"])
    return daemon.user("kim")


def test_a_run_sees_only_samples_or_its_own_input(ws, daemon):
    groups = [
        {"name": "first", "points": 0, "tests": ["1"]},
        {"name": "rest", "points": 100, "tests": ["2", "3"], "depends": ["first"]},
    ]
    ws.problem({"tests": SAMPLES, "groups": groups, "signature": SIGNATURE})
    strict = {"checker": {"type": "testlib", "file": "no.py"}, "languages": ["python"]}
    ws.problem(strict, files={"no.py": REJECTS_ALL}, slug="strict")
    ws.problem({"interactor": "no.py"}, files={"no.py": REJECTS_ALL}, slug="talk")
    ws.problem({"output_only": True, "tests": SAMPLES}, slug="outputs")
    ws.problem({"tests": SAMPLES}, slug="later")
    kim = start(daemon, "--round", round_file(ws, -5, problems=["later"]))

    assert outputs(run(kim, WRONG_C, language="c")) == [("1", "AC", "3\n"), ("3", "AC", "0\n")]
    wrong = run(kim, "print(input()[:0] + '0')")
    assert outputs(wrong) == [("1", "WA", "0\n"), ("3", "AC", "0\n")]
    assert wrong["verdict"] == "WA" and "expected" in wrong["tests"][0]["detail"]
    adder = "class Adder:\n  def add(self, a, b): print('note'); return a + b"
    own = run(kim, adder, input="\ufeff40 2\r\n")
    assert outputs(own) == [("input", "AC", "42\n")] and own["tests"][0]["stderr"] == "note\n"
    assert outputs(run(kim, SUM_PY, "strict", input="")) == [("input", "RE", "")]
    (loud,) = run(kim, "print('x' * 999999)", "strict", input="1")["tests"]
    assert (loud["verdict"], loud["stdout"]) == ("AC", "x" * 65536 + "\n(cut here)\n")
    broken = run(kim, "int main() {\n  oops\n}", language="c")
    assert broken["verdict"] == "CE" and ":2:" in broken["compile"]["log"]

    assert "no samples" in run(kim, SUM_PY, "strict", status=400)
    assert "Python" in run(kim, SUM_C, "strict", "c", status=400, input="1").title()
    assert "only on the samples" in run(kim, SUM_PY, "talk", status=400, input="1")
    assert "takes outputs" in run(kim, SUM_PY, "outputs", status=400)
    assert "--allow-languages" in run(kim, "true", language="bash", status=400)
    assert "tests" in run(kim, SUM_PY, status=400, tests=["2"])
    run(kim, SUM_PY, "later", status=404)
    assert daemon.get("submissions")["submissions"] == []

    result = kim.submit("print(input()[:0] + '0')", language="python")["result"]
    assert [group.get("skipped") for group in result["groups"]] == [None, True]


def test_runs_are_limited_for_each_user_and_yield_to_submissions(ws, daemon):
    ws.problem({"tests": SAMPLES, "limits": {"time_ms": 60000}})
    kim = start(daemon, jobs=1)
    with closing(kim.begin("problems/sum/runs", {"language": "c", "source": STUCK_C})):
        wait_until(lambda: daemon.metric("bulk_jobs_running") == 1)
        assert "has not ended" in run(kim, SUM_PY, status=429)
    assert verdict(kim.submit()) == "AC"

    lee, body = daemon.user("lee"), {"language": "c", "source": SUM_C, "input": "1 1"}
    replies = (lee.request("POST", "problems/sum/runs", body) for _ in range(30))
    count, refusal = next(each for each in enumerate(replies) if each[1].status != 200)
    assert count >= 10 and refusal.status == 429
    assert "the next may start in" in refusal.body["error"]["message"]
    assert run(kim, SUM_PY)["verdict"] == "AC"


@pytest.mark.slow
def test_a_run_is_refused_while_no_core_is_free_and_runs_on_a_worker(ws, cluster):
    ws.problem({"tests": SAMPLES})
    daemon = cluster.start()
    wait_until(lambda: daemon.get("problems/sum")["revision"])
    assert "no core came free" in run(daemon, SUM_C, language="c", status=503)
    cluster.worker("attic").await_ready()
    assert outputs(run(daemon, SUM_C, language="c", input="4 4")) == [("input", "AC", "8\n")]

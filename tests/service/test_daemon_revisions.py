"""Edits to problems, rejudging, and the tests that challenges add."""

from daemon_support import BIG_INPUT, NARROW_C, SLEEPY_C, STUCK_C, WRONG_C, open_problem, verdict
from support import SUM_C, SUM_TESTS, wait_until


def test_corrected_data_makes_results_stale_and_a_rejudge_reports_the_changes(ws, daemon):
    open_problem(ws, tests={**SUM_TESTS, "2": ("20 22\n", "43\n")})
    kim = daemon.start().user("kim")
    right, wrong, broken = kim.submit(), kim.submit(WRONG_C), kim.submit("x")
    assert (verdict(right), verdict(wrong)) == ("WA", "AC")

    ws.write("problems/sum/statement.md", "Only the wording is new.")
    wait_until(lambda: daemon.get("problems/sum")["statement"])
    assert not kim.outcome(right)["result"]["stale"]
    ws.write("testcases/sum/2.ans", "42\n")
    wait_until(lambda: [r["verdict"] for r in kim.get("problems/sum")["references"]] == ["AC"])
    assert kim.outcome(right)["result"]["stale"]

    preview = ws.judge("rejudge", "sum", "--dry-run", code=0).stdout
    assert "submission 1 by kim: WA (0) -> AC (100)" in preview and "2 of 3 would" in preview
    assert (verdict(kim.outcome(right)), kim.outcome(right)["history"]) == ("WA", [])

    changes = ws.json("rejudge", "sum", code=0)["changes"]
    assert [(c["submission"], c["new_verdict"]) for c in changes] == [(1, "AC"), (2, "WA")]
    past = daemon.get("rejudges")["rejudges"]
    assert [(r["id"], r["dry_run"], r["changed"]) for r in past] == [(2, False, 2), (1, True, 2)]
    assert daemon.get("rejudges?limit=1")["rejudges"] == past[:1]
    assert daemon.get("rejudges?before=2")["rejudges"] == past[1:]
    after = kim.outcome(right)
    assert (after["result"]["stale"], verdict(after)) == (False, "AC")
    assert after["result"]["revision"] == kim.get("problems/sum")["revision"]
    assert after["history"] == [
        {k: v for k, v in right["result"].items() if k != "solved"} | {"stale": True}
    ]
    assert len(kim.outcome(broken)["history"]) == 1


def test_an_edit_leaves_a_run_in_flight_alone(ws, daemon):
    ws.problem()
    daemon.start()
    with daemon.events() as events:
        running = daemon.submit(SLEEPY_C, wait=False)
        next(event for event in events if event["event"] == "test")
    (ws.root / "testcases/sum/3.ans").write_text("1\n")
    assert verdict(daemon.outcome(running)) == "AC"
    assert verdict(daemon.submit()) == "WA"


def test_a_broken_edit_keeps_the_last_good_revision_even_over_a_restart(ws, daemon):
    ws.problem()
    revision = daemon.start().submit()["result"]["revision"]
    ws.problem({"checker": "checker.c"}, files={"checker.c": "not C"})
    done = ws.judge("rejudge", "sum", code=1)
    assert "last good revision" in done.stderr and "checker.c" in done.stderr
    daemon.stop()
    result = daemon.start().submit()["result"]
    assert (result["verdict"], result["revision"]) == ("AC", revision)
    assert "keeps its last good revision" in daemon.log()

    ws.problem()
    ws.problem(slug="added")
    assert verdict(daemon.submit(problem="added")) == "AC"
    wait_until(lambda: [p["error"] for p in daemon.get("problems")["problems"]] == [None, None])


def test_a_damaged_copy_of_a_test_is_made_again(ws, daemon):
    ws.problem()
    daemon.start().submit()
    daemon.stop()
    (copy,) = daemon.data.glob("snapshots/*/testcases/sum/2.ans")
    copy.chmod(0o600)
    copy.write_text("")
    assert verdict(daemon.start().submit()) == "AC"


def test_new_submissions_go_ahead_of_rejudging(ws, daemon):
    ws.problem({"limits": {"time_ms": 30000}})
    daemon.start(jobs=1).user("kim").submit()
    daemon.await_status(daemon.submit(STUCK_C, wait=False), "running")
    assert daemon.call("POST", "problems/sum/rejudge", status=202)["total"] == 2
    daemon.submit(wait=False)
    jobs = [(job["kind"], job["submission"]) for job in daemon.get("queue")["jobs"]]
    assert jobs == [("submission", 2), ("submission", 3), ("rejudge", 1), ("rejudge", 2)]
    daemon.post("problems/sum/rejudge?dry_run=true")
    previewed = [job for job in daemon.get("queue")["jobs"] if job["kind"] == "dry-run"]
    assert [job["user"] for job in previewed] == ["kim", "admin"]


def test_a_successful_challenge_takes_the_ac_and_becomes_a_test(ws, daemon):
    open_problem(ws)
    kim, lee = daemon.start().user("kim"), daemon.user("lee")
    target, bystander, right = kim.submit(NARROW_C), kim.submit(NARROW_C), lee.submit()

    def challenge(submission, text, code):
        file = ws.write("input.txt", text)
        return ws.judge(
            "challenge", submission["id"], file, env=lee.environment(), code=code
        ).stdout

    assert challenge(target, "nonsense", 2).startswith("invalid")
    assert "expected two numbers" in lee.get("challenges/1")["message"]
    assert kim.get("challenges/1")["message"] is None
    assert challenge(right, BIG_INPUT, 1).startswith("failed")
    assert challenge(target, "\ufeff" + BIG_INPUT.replace("\n", "\r\n"), 0).startswith("succeeded")
    lee.challenge(target, BIG_INPUT, status=409)

    fallen = kim.outcome(target)
    assert (verdict(fallen), fallen["result"]["score"]) == ("WA", 0)
    assert [earlier["verdict"] for earlier in fallen["history"]] == ["AC"]
    assert "000000000" not in str(fallen) + str(lee.get(f"submissions/{target['id']}/challenges"))
    assert not list(ws.root.glob("testcases/sum/challenge*"))
    daemon.stop()
    daemon.start()
    later = kim.submit(NARROW_C)
    assert (verdict(later), later["result"]["test_count"]) == ("WA", 4)
    assert [change["submission"] for change in daemon.rejudge()["changes"]] == [bystander["id"]]

    (added,) = ws.json("collect", code=0)["added"]
    assert (ws.root / added).read_text() == BIG_INPUT
    assert ws.run("narrow.c", NARROW_C)["verdict"] == "WA"
    assert ws.json("collect", "sum", code=0)["added"] == []
    assert kim.submit()["result"]["revision"] == later["result"]["revision"]


def test_a_challenge_costs_the_last_group_and_its_test_can_be_withdrawn(ws, daemon):
    groups = [
        {"name": "small", "points": 30, "tests": ["1"]},
        {"name": "large", "points": 70, "tests": ["2", "3"]},
    ]
    open_problem(ws, groups=groups)
    first, second = daemon.start().submit(NARROW_C), daemon.submit(NARROW_C)
    made = daemon.challenge(first, BIG_INPUT)
    assert daemon.challenge(second, BIG_INPUT)["test"] is None
    assert daemon.outcome(first)["result"]["score"] == 30
    assert daemon.rejudge()["changes"] == []
    daemon.call("DELETE", f"challenges/{made['id']}/test")
    assert [change["new_score"] for change in daemon.rejudge()["changes"]] == [100, 100]


def test_a_challenge_needs_a_sound_problem(ws, daemon):
    open_problem(ws, reference=SUM_C.replace("a + b);", "a + b); return a > 1000;"))
    ws.problem(slug="unguarded")
    target = daemon.start().submit(NARROW_C)
    ending = daemon.challenge(target, BIG_INPUT)
    assert ending["outcome"] == "invalid" and "reference solution gets RE" in ending["message"]
    refusal = daemon.challenge(daemon.submit(problem="unguarded"), "1 2\n", status=409)
    assert "needs a validator" in refusal["error"]["message"]

    ws.write("problems/sum/validator.c", "not C")
    ending = daemon.challenge(target, BIG_INPUT)
    assert (ending["outcome"], ending["verdict"]) == ("failed", "JE")
    assert verdict(daemon.outcome(target)) == "AC"


INTERACTOR_C = """#include <stdio.h>
int main(int argc, char **argv) {
    long long a, b, sum;
    if (argc < 2 || fscanf(fopen(argv[1], "r"), "%lld %lld", &a, &b) != 2) return 3;
    printf("%lld %lld\\n", a, b);
    fflush(stdout);
    return scanf("%lld", &sum) != 1 || sum != a + b;
}
"""


def test_a_challenge_on_an_interactive_problem_needs_no_answer(ws, daemon):
    open_problem(ws, tests={"1": ("1 2\n", None)}, interactor="interactor.c")
    ws.write("problems/sum/interactor.c", INTERACTOR_C)
    target = daemon.start().submit(NARROW_C)
    assert daemon.challenge(target, BIG_INPUT)["outcome"] == "succeeded"
    assert [verdict(daemon.submit(source)) for source in (NARROW_C, SUM_C)] == ["WA", "AC"]

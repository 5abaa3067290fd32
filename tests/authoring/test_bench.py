"""judge bench. The programs burn a stated amount of CPU time."""

import json
import re

import pytest
from support import SUM_C

TESTS = {"quick": ("0 3\n", "3\n"), "<b>slow": ("1 2\n", "3\n")}


def burner(ms):
    """Burns on the slow test only."""
    return "#include <time.h>\n" + SUM_C.replace("printf", f"while (clock() < a * {ms}000); printf")


def set_problem(ws, **solutions):
    listed = [
        {"file": f"{name}.c", "expect": [verdict]} for name, (_, verdict) in solutions.items()
    ]
    files = {f"{name}.c": burner(ms) for name, (ms, _) in solutions.items()}
    ws.problem({"limits": {"time_ms": 100}, "solutions": listed}, tests=TESTS, solutions=files)


def test_it_measures_ranks_and_suggests(ws):
    set_problem(
        ws,
        hopeless=(9000, "TLE"),
        fast=(10, "AC"),
        slower=(30, "AC"),
        slow=(160, "TLE"),
    )
    found = ws.json("bench", "sum", "--html", "page.html", code=0)
    hopeless, fast, _, slow = found["solutions"]
    assert (fast["verdict"], fast["worst_test"], fast["runs"]) == ("AC", "<b>slow", 9)
    assert 10 <= fast["min_ms"] <= fast["median_ms"] <= fast["max_ms"]
    assert fast["limit_fraction"] == pytest.approx(fast["median_ms"] / 100)
    assert (slow["verdict"], slow["cut_off"]) == ("TLE", False) and slow["min_ms"] >= 160
    assert hopeless["cut_off"] and hopeless["min_ms"] >= 300
    assert [pair["differ"] for pair in found["comparisons"]] == [True, True]
    assert 60 <= found["suggested_time_limit_ms"] <= slow["median_ms"] / 1.5

    page = (ws.root / "page.html").read_text()
    assert page.count("<svg") == page.count("limit 100 ms") == 4
    assert "&lt;b&gt;slow" in page and "<b>" not in page and "://" not in page
    rows = re.findall(r'<th scope="row">(\w+).*?\d\.\d+%<', page)
    assert rows == ["fast", "slower", "slow", "hopeless"]


def test_it_says_when_no_limit_separates(ws):
    set_problem(ws, fast=(60, "AC"), slow=(120, "TLE"))
    shown = ws.judge("bench", "--runs", 1, code=0).stdout
    assert "no limit separates them" in shown and "############" in shown


def test_runs_are_pinned_to_one_core(ws):
    ws.problem(tests={"1": ("", "1\n")})
    source = ws.write("a.py", "import os\nprint(len(os.sched_getaffinity(0)))")
    broken = ws.write("b.c", "?")
    found = ws.json("bench", "sum", source, broken, "--runs", 2)["solutions"]
    assert [(entry["verdict"], entry["runs"]) for entry in found] == [("AC", 2), ("CE", 0)]


def test_a_baseline_fails_only_on_a_real_slowdown(ws):
    set_problem(ws, one=(20, "AC"))
    old = ws.write("old.json", json.dumps(ws.json("bench", "--runs", 3)))
    ws.judge("bench", "sum", "--runs", 3, "--baseline", old, code=0)
    set_problem(ws, one=(50, "AC"))
    assert "SLOWER" in ws.judge("bench", "sum", "--runs", 3, "--baseline", old, code=1).stdout
    set_problem(ws, other=(1, "AC"))
    assert "nothing was compared" in ws.judge("bench", "--baseline", old, code=2).stderr
    assert (
        "expected the output" in ws.judge("bench", "--baseline", ws.write("x", "{}"), code=2).stderr
    )


def test_a_baseline_with_a_time_that_is_no_number_is_refused(ws):
    old = ws.write("old.json", {"problems": [{"solutions": [{"median_ms": "1,5"}]}]})
    error = ws.judge("bench", "--baseline", old, code=2).stderr
    assert "old.json: problems[0].solutions[0].median_ms: expected a number" in error

"""`judge contest import` and `export`, on a real daemon."""

import json
import signal
import zipfile
from random import Random

import pytest
from contest_support import basic, minutes_from_now
from package_support import KATTIS, package, snapshot, zipped
from record_support import expected_ranking, json_files, random_tries, ranking, record
from support import SUM_C, wait_until

POLYGON = {
    "problem.xml": """<problem short-name="plus">
<names><name language="english" value="Plus"/></names>
<judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual"/></tests></testset></judging></problem>""",
    "tests/01": "1 2\n",
    "tests/01.a": "3\n",
}


def within(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def contest(daemon, *args, code=0):
    return daemon.ws.json("contest", *args, env=daemon.environment(), code=code)


def set_up(ws, **changes):
    """A contest that runs, with a problem in a zip, one in a folder and one of the workspace."""
    files = {
        "contest.yaml": f"id: cup\nstart_time: {minutes_from_now(-5)}\nduration: 1:00:00\n",
        "problems.yaml": "- {id: add, time_limit: 3}\n- id: sum\n- id: ours\n",
        "problems/add/add.zip": zipped(ws, KATTIS).read_bytes(),
        **within("problems/sum", KATTIS),
        "teams.tsv": "teams\t1\n1\t\t\tOwls\n",
        "accounts.tsv": "accounts\t1\nteam\tOwls\tteam1\tsecret\n",
    }
    return package(ws, {**files, **changes}, "cup")


def test_an_import_brings_problems_and_people_and_exports_them_again(ws, daemon):
    ws.problem()
    daemon.start()
    ws.problem(slug="ours")
    made = contest(daemon, "import", set_up(ws))
    assert [(each["slug"], each["test_data_count"]) for each in made["problems"]] == [
        ("add", 3),
        ("cup-sum", 3),
        ("ours", 3),
    ]
    assert made["problems"][0]["time_limit"] == 3
    team = {"JUDGE_SERVER": daemon.url, "JUDGE_USER": "team1", "JUDGE_PASSWORD": "secret"}
    ws.judge("submit", "B", ws.write("a.c", SUM_C), "--contest", "cup", env=team, code=0)
    contest(daemon, "set", "cup", "--awards", ws.write("a.json", [{"id": "x", "team_ids": ["1"]}]))

    out = ws.root.parent / "out.zip"
    contest(daemon, "export", "cup", out)
    assert "exists already" in contest(daemon, "export", "cup", out, code=2)["error"]["message"]
    with zipfile.ZipFile(out) as archive, zipfile.ZipFile(
        archive.open("submissions/1/files.zip")
    ) as source:
        assert source.read("a.c").decode() == SUM_C
        assert "problems/ours/ours.zip" in archive.namelist()
        assert b"secret" not in archive.read("accounts.json")
    again = contest(daemon, "import", out, "--id", "again")
    assert [each["test_data_count"] for each in again["problems"]] == [3, 3, 3]
    rows = daemon.get("/api/contests/cup/scoreboard")["rows"]
    assert daemon.get("/api/contests/again/scoreboard")["rows"] == rows
    assert ws.json("scoreboard", out)["rows"] == rows and rows[0]["score"]["num_solved"] == 1
    assert daemon.get("/api/contests/again/submissions/1/files").startswith(b"PK")
    assert daemon.get("contests/again/export")["contest"]["awards"][0]["team_ids"] == ["1"]


def test_a_polygon_contest_stays_hidden_until_it_starts(ws, daemon):
    xml = """<contest><names><name language="english" value="Warm-up"/></names>
    <problems><problem index="a" url="https://example.org/p/me/plus"/></problems></contest>"""
    path = zipped(ws, {"contest.xml": xml, **within("problems/plus", POLYGON)}, "warm-up.zip")
    daemon.start()
    made = contest(daemon, "import", path, "--duration", "90m")
    assert (made["id"], made["name"], made["duration"]) == ("warm-up", "Warm-up", "1:30:00.000")
    assert [(each["label"], each["name"]) for each in made["problems"]] == [("A", "Plus")]
    user = daemon.user("ann")
    user.get("problems/plus", status=404)


@pytest.mark.parametrize(
    "changes, place",
    [
        ({"problems/sum/problem.yaml": "limits: ["}, "problems.yaml:2: problems/sum: problem.yaml"),
        ({"problems.yaml": "- add\n- sum\n\n- id: lost\n"}, "problems.yaml:4"),
        ({"accounts.tsv": "team\tOwls\tteam1\tpw\njudge\tJo\tj/o\tpw\n"}, "accounts.tsv:2"),
        ({"contest.yaml": "duration: 1:00:00\nid: taken\n"}, "already"),
    ],
)
def test_a_refused_import_changes_nothing(ws, daemon, changes, place):
    ws.problem(slug="ours")
    daemon.start()
    contest(daemon, "create", "taken", "ours")
    before = snapshot(ws.root), daemon.get("users")
    path = set_up(ws, **changes)
    assert place in contest(daemon, "import", path, code=2)["error"]["message"]
    assert (snapshot(ws.root), daemon.get("users")) == before and not any(ws.temp.iterdir())
    assert [each["id"] for each in daemon.get("contests")["contests"]] == ["taken"]


def test_an_import_that_fails_at_its_last_step_is_taken_back(ws, daemon):
    ws.problem(slug="ours")
    obstacle = ws.write("solutions", "not a folder")
    daemon.start()
    before = snapshot(ws.root)
    path = set_up(ws)
    assert ws.judge("contest", "import", path, env=daemon.environment()).returncode in (2, 3)
    assert snapshot(ws.root) == before and daemon.get("contests")["contests"] == []
    daemon.get("session", headers=basic("team1", "secret"), status=401)
    obstacle.unlink()
    assert [each["name"] for each in contest(daemon, "import", path)["users"]] == ["team1"]


def test_a_dry_run_changes_nothing_and_an_interrupted_import_is_whole_or_absent(ws, daemon):
    ws.problem(slug="ours")
    daemon.start()
    accounts = "".join(f"judge\tJo\tjo{n}\tsecret\n" for n in range(6))
    path = set_up(ws, **{"accounts.tsv": accounts})
    before = snapshot(ws.root)
    assert contest(daemon, "import", path, "--dry-run")["dry_run"]
    assert snapshot(ws.root) == before and daemon.get("contests")["contests"] == []

    with ws.start("contest", "import", path, env=daemon.environment()) as process:
        # The passwords are hashed soon after the last problem has been converted.
        wait_until(lambda: process.poll() is not None or any(ws.root.glob(".*/problems/sum")))
        process.send_signal(signal.SIGINT)
        process.communicate()
    if daemon.get("contests")["contests"]:
        assert {each.name for each in (ws.root / "problems").iterdir()} == {"add", "ours", "sum"}
        daemon.get("session", headers=basic("jo5", "secret"))
    else:
        assert snapshot(ws.root) == before


def test_recorded_contests_come_back_from_the_daemon_as_they_went_in(ws, daemon):
    daemon.start()
    random = Random(1)
    for turn in range(4):
        tries = random_tries(random)
        path = package(ws, json_files(record(tries)), f"in{turn}")
        out = ws.root.parent / f"out{turn}"
        contest(daemon, "import", path, "--without-problems", "--id", f"c{turn}")
        contest(daemon, "export", f"c{turn}", out)
        contest(daemon, "import", out, "--id", f"d{turn}")
        served = daemon.get(f"/api/contests/d{turn}/scoreboard")
        assert ranking(served) == expected_ranking(tries), tries
        assert json.loads((out / "scoreboard.json").read_text())["rows"] == served["rows"]
        frozen = ws.json("scoreboard", path, "--frozen")["rows"]
        assert ws.json("scoreboard", out / "event-feed.ndjson", "--frozen")["rows"] == frozen

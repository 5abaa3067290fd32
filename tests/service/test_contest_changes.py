"""What organisers and packages do out of the usual order, and what must hold all the same."""

import json

from contest_support import Contest, Visitor, basic, check_feed_against_routes
from contest_support import minutes_from_now, zipped
from daemon_support import WRONG_C, open_problem, round_file, verdict
from support import SUM_C, write


def test_what_is_sent_after_the_end_stays_late_and_frozen(ws, daemon):
    open_problem(ws, solutions=[])
    contest = Contest(daemon.start(), began=90, scoreboard_freeze_duration="0:10:00")
    ada, bob = contest.add("ada", "bob")
    assert ada.submit()["late"]
    assert contest.change(duration="0:00:01")["duration"] == "1:00:00.000"
    extended = contest.change(extend="0:10:00")
    assert extended["duration"] == "1:10:00.000"
    assert extended["scoreboard_freeze_duration"] == "0:20:00.000"
    assert [solved for *_, solved in contest.board(daemon)] == [0, 0]

    contest.act("finalize")
    before = contest.feed(daemon)
    again = ada.submit()
    assert again["late"] and again["frozen"] and verdict(again) == "AC"
    assert bob.get("submissions?verdict=AC")["submissions"] == []
    assert contest.feed(daemon) == before
    contest.act("thaw")
    assert verdict(bob.get(f"submissions/{again['id']}")) == "AC"
    assert ada.submit()["contest"] is None

    plain = Contest(daemon, "plain", began=90)
    plain.act("finalize")
    thaw = {"id": "plain", "scoreboard_thaw_time": minutes_from_now(5)}
    daemon.call("PATCH", plain.api, thaw, status=403)
    assert plain.feed(daemon)[-1]["data"]["end_of_updates"]


def test_a_changed_round_file_does_not_move_the_freeze(ws, daemon):
    open_problem(ws, solutions=[])
    file = round_file(ws, 10)
    ada, bob = daemon.start("--round", file).user("ada"), daemon.user("bob")
    path = "contests/" + daemon.get("contests")["contests"][0]["id"]
    frozen = daemon.post(f"{path}/freeze")["state"]["frozen"]
    ada.submit()
    for minutes in (120, 20):
        daemon.stop()
        content = {**json.loads(file.read_text()), "duration_minutes": minutes}
        daemon.start("--round", ws.write("round.json", content))
        board = bob.get(f"{path}/scoreboard")
        assert (board["state"]["frozen"], board["rows"][0]["score"]["score"]) == (frozen, 0)


def test_a_changed_round_file_does_not_move_a_start_that_has_happened(ws, daemon):
    open_problem(ws, solutions=[])
    file = round_file(ws, -30)
    path = "contests/" + daemon.start("--round", file).get("contests")["contests"][0]["id"]
    started = daemon.call("PATCH", path, {"start_time": "now"})["state"]["started"]
    daemon.stop()
    content = {**json.loads(file.read_text()), "duration_minutes": 120}
    after = daemon.start("--round", ws.write("round.json", content)).get(path)
    assert started and (after["start_time"], after["duration"]) == (started, "2:00:00.000")


def test_an_override_does_not_reveal_what_caused_a_judge_error(ws, daemon):
    ws.problem()
    compiler = write(ws.root.parent / "tools/bin/private-cc", '#!/bin/sh\nexec /usr/bin/gcc "$@"\n')
    compiler.chmod(0o755)
    ws.write("languages/c.json", {"tool": [str(compiler)]})
    contest = Contest(daemon.start())
    (ada,) = contest.add("ada")
    assert verdict(ada.submit()) == "AC"
    compiler.unlink()
    made = ada.submit(WRONG_C)
    path = f"submissions/{made['id']}"
    assert verdict(made) == "JE" and "private-cc" in daemon.get(path)["result"]["message"]
    daemon.post(f"{contest.path}/submissions/{made['entry']}/rulings", {"verdict": "CE"})
    seen = ada.get(path)
    assert verdict(seen) == "CE" and "private-cc" not in json.dumps(seen)


def test_a_judges_score_does_not_add_up_with_subtasks(ws, daemon):
    groups = [
        {"name": "a", "points": 30, "tests": ["2"]},
        {"name": "b", "points": 70, "tests": ["3"]},
    ]
    open_problem(ws, groups=groups, solutions=[])
    contest = Contest(daemon.start(), rule="ioi", scoreboard=False)
    (ada,) = contest.add("ada")
    assert ada.get(contest.api)["scoreboard_freeze_duration"] == "1:00:00.000"
    contest.submit(ada, WRONG_C)
    entry = contest.submit(daemon, WRONG_C, id="x" * 36, team_id=ada.team)
    assert max(len(run["id"]) for run in daemon.get(f"{contest.api}/runs")) <= 36
    for given, total in [(30, 70), (80, 80), (100, 100), (0, 70)]:
        ruling = {"verdict": "WA", "score": given}
        daemon.post(f"{contest.path}/submissions/{entry['id']}/rulings", ruling)
        assert contest.board(daemon) == [(1, ada.team, total)]


def test_a_package_that_is_changed_still_refers_only_to_what_exists(ws, daemon):
    open_problem(ws, solutions=[])
    sent = {"time": minutes_from_now(-1), "contest_time": "0:00:00", "text": "Hm."}
    lists = {
        "teams": [{"id": "t", "label": "2"}],
        "languages": [{"id": "c", "entry_point_required": True}],
        "clarifications": [
            {"id": "answer", "reply_to_id": "question", **sent},
            {"id": "question", "from_team_id": "t", **sent},
            {"id": "notice", "problem_id": "sum", **sent},
            {"id": "more", "reply_to_id": "notice", **sent},
        ],
    }
    contest, visitor = Contest(daemon.start(), began=None, lists=lists), Visitor(daemon)
    (team,) = contest.add("std::cout")
    assert [each["id"] for each in visitor.get(f"{contest.api}/clarifications")] == ["answer"]
    contest.change(start_time="now")
    for reader in (visitor, team, daemon):
        check_feed_against_routes(contest, reader)
    for secret in (team.password, team.token):
        account = visitor.get(f"{contest.api}/account", headers=basic("std::cout", secret))
        assert account["team_id"] == team.team

    body = {"problem_id": "sum", "language_id": "c", "files": zipped(a_c=SUM_C)}
    team.post(f"{contest.api}/submissions", body, status=400)
    team.post(f"{contest.api}/submissions", {**body, "entry_point": "main"})
    both = {"text": "Hm.", "from_team_id": "t", "to_team_id": team.team}
    daemon.post(f"{contest.api}/clarifications", both, status=400)
    contest.change(400, awards=[{"id": "winner", "team_ids": ["nobody"]}])
    daemon.call("PATCH", f"{contest.path}/teams/t", {"group": "g" * 1001}, status=400)
    bundle = daemon.get(f"{contest.path}/export")
    bundle["contest"]["id"] = "copy"
    daemon.post("contests?dry_run=true", bundle)

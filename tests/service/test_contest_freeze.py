"""One contest, run twice with different frozen verdicts, looks the same from outside."""

import json
import re
import shutil
from itertools import takewhile

from contest_support import Contest, Visitor, check_feed_against_routes
from daemon_support import WRONG_C, open_problem, round_file, verdict
from support import SUM_C

ENDPOINTS = "access account state judgement-types languages problems groups organizations teams"
ENDPOINTS += " accounts submissions judgements runs clarifications awards scoreboard"
ENDPOINTS += " scoreboard?group_id=1 scoreboard?view=jury event-feed?stream=false"
ENDPOINTS += " event-feed?stream=false&since_token=30 judgements?judgement_type_id=AC"
OURS = "contests problems problems/sum problems/sum/leaderboard problems/sum/leaderboard?by=bytes"
OURS += " standings submissions submissions?verdict=AC submissions?verdict=WA submissions?user=ada"
OURS += " submissions?verdict=CE submissions?mine=true session queue challenges/1"
BELOW = "scoreboard scoreboard?view=virtual results results?format=tsv log export sources people"


def replayed_events(daemon, reader):
    """Up to the news of another contest, which marks the end."""
    mark = Contest(daemon, f"mark-{reader.get('contests')['now'][-7:-1]}", began=90)
    daemon.call("DELETE", mark.path)
    with reader.events(last_id=0) as events:
        seen = list(takewhile(lambda event: event["data"].get("contest") != mark.id, events))
    return [event for event in seen if not str(event["data"].get("contest")).startswith("mark")]


def everything(daemon, reader, contest):
    paths = [f"{contest.api}/{name}" for name in ENDPOINTS.split()] + OURS.split()
    paths += [contest.path, contest.api] + [f"{contest.path}/{name}" for name in BELOW.split()]
    for id in range(1, 7):
        paths += [f"submissions/{id}{end}" for end in ("", "?wait=true", "/source", "/challenges")]
        paths += [f"{contest.api}/{kind}/{id}" for kind in ("submissions", "judgements")]
        paths += [f"{contest.api}/submissions/{id}/files", f"{contest.api}/runs/{id}.1"]
    seen = {path: reader.request("GET", path)[:2] for path in paths}
    seen["metrics"] = re.findall(r"judge_submissions.*", reader.get("/metrics").decode())
    if reader.token:
        seen["events"] = replayed_events(daemon, reader)
    return {path: without_clock(content) for path, content in seen.items()}


def without_clock(content):
    """Times of day, lengths and measurements differ from run to run, and tell of no verdict."""
    text = json.dumps(content, default=lambda data: "a zip" if data[:2] == b"PK" else data.decode())
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z|-?\d+:\d\d:\d\d\.\d{3}", "TIME", text)
    return re.sub(r'(_ms|_kib|cached|minutes|time)(\\?": ?)[\w.]+', r"\1\2N", text)


def run_contest(daemon, frozen_sources, overrides):
    # On one core, a rejudge gives its verdicts in a fixed order.
    contest = Contest(daemon.start(jobs=1), began=10, feedback="tests")
    ada, bob = contest.add("ada", "bob", group="North")
    visitor = Visitor(daemon)
    contest.submit(ada, WRONG_C)
    contest.submit(bob)
    contest.act("freeze")
    for source in frozen_sources:
        contest.submit(ada, source)
    daemon.post(f"{contest.path}/submissions/4/rulings", {"verdict": overrides})
    daemon.rejudge()
    views = [everything(daemon, reader, contest) for reader in (visitor, bob)]
    contest.end()
    late = ada.submit(frozen_sources[0])
    assert late["late"] and late["frozen"]
    bob.challenge({"id": 3}, "1 1\n", status=403)
    contest.act("finalize")
    views += [everything(daemon, reader, contest) for reader in (visitor, bob)]
    own = [j["judgement_type_id"] for j in ada.get(f"{contest.api}/judgements?submission_id=3")]
    for reader in (visitor, bob, ada, daemon):
        check_feed_against_routes(contest, reader)
    return contest, bob, views, own[0]


def test_nothing_outside_the_jury_depends_on_a_frozen_verdict(ws, daemon):
    open_problem(ws, solutions=[])
    *_, first_views, first_own = run_contest(daemon, ["int main(", WRONG_C, WRONG_C], "TLE")
    daemon.stop()
    shutil.rmtree(daemon.data)
    contest, bob, views, own = run_contest(daemon, [SUM_C, SUM_C + "// more", WRONG_C], "AC")
    assert (first_own, own) == ("CE", "AC")
    for first, second in zip(first_views, views):
        for path, text in first.items():
            assert text.split("{") == second[path].split("{"), path

    visitor = Visitor(daemon)
    cell = visitor.get(f"{contest.api}/scoreboard")["rows"][1]["problems"][0]
    assert (cell["num_judged"], cell["num_pending"], cell["solved"]) == (1, 3, False)
    assert contest.board(daemon)[1][2] == 1 and contest.board(daemon, "public=true")[1][2] == 0
    last = contest.feed(visitor)[-1]["token"]
    with contest.live_feed(visitor, f"since_token={last}") as feed:
        contest.act("thaw")
        released = []
        for event in feed:
            released.append(event)
            if event["type"] == "state" and event["data"]["end_of_updates"]:
                break
    assert {e["data"]["submission_id"] for e in released if e["type"] == "judgements"} == {*"3456"}
    assert contest.board(visitor) == contest.board(daemon)
    assert check_feed_against_routes(contest, visitor)[-1] == released[-1]
    assert verdict(bob.get("submissions/3")) == "AC" and bob.get("submissions/3/source")
    assert len(bob.get("problems/sum/leaderboard")["entries"]) == 2


def test_a_frozen_round_keeps_its_standings_still_and_survives_a_restart(ws, daemon):
    open_problem(ws)
    ada, bob = daemon.start().user("ada"), daemon.user("bob")
    ada.submit(WRONG_C)
    daemon.stop()
    file = round_file(ws, 10)
    (summary,) = daemon.start("--round", file).get("contests")["contests"]
    path = f"contests/{summary['id']}"
    assert ada.get("submissions/1")["contest"] == summary["id"] and summary["round"]
    Visitor(daemon).get(path, status=401)
    daemon.post(f"{path}/freeze")
    assert verdict(ada.submit()) == "AC"
    end = daemon.call("PATCH", path, {"extend": "0:30:00"})["end"]
    daemon.stop()
    standings = daemon.start("--round", file).get("standings")
    assert standings["round"]["end"] == end and standings == bob.get("standings")
    (entry,) = standings["entries"]
    assert (entry["score"], entry["problems"]["sum"]["pending"]) == (0, 1)
    assert daemon.get(f"{path}/scoreboard")["rows"][0]["score"]["score"] == 100
    daemon.stop()
    assert daemon.start().get("contests")["contests"] == []
    assert bob.get("submissions/2")["result"] is None

    # A round that starts at another time is another contest, and takes over what was sent.
    text = file.read_text()
    for content in (round_file(ws, 20).read_text(), text):
        daemon.stop()
        (summary,) = daemon.start("--round", ws.write("round.json", content)).get("contests")[
            "contests"
        ]
        assert len(daemon.get(f"/api/contests/{summary['id']}/submissions")) == 2

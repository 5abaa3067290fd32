"""Contests from their making to their end, through our API and the Contest API."""

import io
import signal
import zipfile
from urllib.parse import quote

from contest_support import Contest, Visitor, basic, check_feed_against_routes
from contest_support import minutes_from_now, zipped
from daemon_support import WRONG_C, Client, open_problem, verdict
from openapi_support import Description
from support import SUM_C, wait_until


def form(*files, **fields):
    parts = [f'name="{name}"\r\n\r\n{value}' for name, value in fields.items()]
    parts += [f'name="code[]"; filename="a.c"\r\n\r\n{source}' for source in files]
    body = "".join(f"--cut\r\nContent-Disposition: form-data; {part}\r\n" for part in parts)
    return body + "--cut--\r\n", {"Content-Type": "multipart/form-data; boundary=cut"}


def test_an_icpc_contest_from_nothing_to_its_awards(ws, daemon, monkeypatch):
    open_problem(ws)
    described = Description(daemon.start(), watching=monkeypatch)
    daemon.post(
        "contests", {"contest": {"id": "c", "duration": "1:00:00"}, "problems": ["x"]}, status=400
    )
    contest = Contest(daemon, began=None, languages=["c", "python"], max_submissions_per_problem=3)
    path, api, visitor = contest.path, contest.api, Visitor(daemon)
    ada, bob, cy = contest.add("ada", "=bob()", "cy", organization="Club", group="North")
    (mate,), (judge,) = contest.add("mate", team_id=ada.team), contest.add("jo", type="judge")
    outsider = daemon.user("out")

    # Before the start.
    assert visitor.get(f"{api}/problems") == ada.get("problems")["problems"] == []
    assert "sum" not in str([contest.feed(ada), ada.get(f"{path}/scoreboard"), ada.get("contests")])
    assert judge.get("problems/sum") and judge.get(f"{api}/problems")[0]["test_data_count"] == 3
    contest.submit(ada, status=403)
    ada.call("PATCH", path, {"start_time": "now"}, status=403)
    judge.call("PATCH", api, {"id": "c", "start_time": minutes_from_now(5)}, status=403)
    daemon.call("PATCH", api, {"id": "c", "start_time": minutes_from_now(0.2)}, status=403)
    daemon.call("PATCH", api, {"id": "c", "start_time": minutes_from_now(5)}, status=200)
    with contest.live_feed(visitor) as feed:
        contest.change(start_time=minutes_from_now(0.005))
        assert next(e for e in feed if e["type"] == "problems")["data"]["label"] == "A"
    contest.change(409, start_time="now")

    # Submitting.
    assert [language["id"] for language in ada.get(f"{api}/languages")] == ["c", "python3"]
    outsider.submit(status=404)
    ada.submit(language="cpp", status=403)
    ada.post(
        "submissions",
        {"problem": "sum", "language": "c", "source": SUM_C, "contest": None},
        status=403,
    )
    contest.submit(ada, team_id=bob.team, status=403)
    contest.submit(ada, files=zipped(a_c=SUM_C, b_c=SUM_C), status=400)
    contest.submit(ada, files=zipped(a_c=" " * 2**21), status=400)
    contest.submit(ada, files=[{"data": "AAAA"}], status=400)
    wrong = ada.submit(WRONG_C)
    result = wrong["result"]
    assert (result["verdict"], result["tests"], result["time_ms"]) == ("WA", [], None)
    assert mate.get("submissions?mine=true")["submissions"][0]["id"] == wrong["id"]
    assert judge.get(f"submissions/{wrong['id']}")["result"]["tests"][1]["message"]
    body, headers = form(SUM_C, problem="sum", language="c")
    reply = visitor.request(
        "POST", f"{api}/submissions", body, {**headers, **basic("mate", mate.password)}
    )
    assert ada.get(reply.headers["Location"]) == reply.body and reply.body["team_id"] == ada.team
    files = "/api/" + reply.body["files"][0]["href"]
    assert zipfile.ZipFile(io.BytesIO(ada.get(files))).read("a.c").decode() == SUM_C
    bob.get(files, status=403)
    contest.submit(ada)
    contest.submit(mate, status=403)
    first = contest.submit(daemon, team_id=cy.team, time=daemon.get(api)["start_time"])
    bobs = contest.submit(bob, WRONG_C)
    assert contest.board(visitor) == [(1, cy.team, 1), (2, ada.team, 1), (3, bob.team, 0)]

    # The jury's acts.
    rulings = f"{path}/submissions/{{}}/rulings"
    bob.post(rulings.format(bobs["id"]), {"verdict": "AC"}, status=403)
    judge.post(rulings.format(bobs["id"]), {"verdict": "AC", "reason": "a wrong test"})
    judge.post(rulings.format(first["id"]), {"ignored": True})
    assert daemon.rejudge()["changes"] == []
    assert contest.board(visitor) == [(1, bob.team, 1), (2, ada.team, 1), (3, cy.team, 0)]
    check_feed_against_routes(contest, daemon)
    judge.post(rulings.format(first["id"]), {"ignored": False})
    judge.post(rulings.format(bobs["id"]), {"verdict": None})
    assert verdict(bob.outcome(bobs)) == "WA"
    judge.call("PATCH", f"{path}/teams/cy", {"disqualified": True})
    contest.submit(cy, status=403)
    assert contest.board(visitor) == [(1, ada.team, 1), (2, bob.team, 0)]
    log = judge.get(f"{path}/log")["log"]
    assert [
        (a["user"], a["act"], a["reason"]) for a in log if a["detail"] == {"verdict": "AC"}
    ] == [("jo", "override", "a wrong test")]

    # Clarifications.
    question = ada.post(f"{api}/clarifications", {"text": "secret?", "problem_id": "sum"})
    other = bob.post(f"{path}/clarifications", {"text": "toilet?", "category": "operations"})
    bob.post(f"{api}/clarifications", {"text": "hi", "to_team_id": ada.team}, status=403)
    bob.post(f"{api}/clarifications", {"text": "me too", "reply_to_id": question["id"]}, status=400)
    answer = {"text": "to all", "reply_to_id": question["id"]}
    judge.post(f"{path}/clarifications", answer)
    daemon.post(f"{path}/clarifications", answer, status=409)
    for reader, seen in [(visitor, [None]), (bob, [None, None]), (mate, [None, question["id"]])]:
        assert [c.get("reply_to_id") for c in reader.get(f"{api}/clarifications")] == seen
    assert bob.get(f"{api}/clarifications?reply_to_id={question['id']}") == []
    assert judge.get(f"{path}/clarifications?unanswered=true")["clarifications"] == [other]

    # The end.
    assert visitor.get(f"{api}/awards") and visitor.get(f"{api}/awards?strict=1") == []
    assert "not ended" in contest.act("finalize", 409)["error"]["message"]
    contest.act("freeze")
    daemon.call("PATCH", api, {"id": "c", "scoreboard_thaw_time": minutes_from_now(0)}, status=403)
    contest.end()
    assert "no answer" in contest.act("finalize", 409)["error"]["message"]
    judge.post(
        f"{path}/clarifications",
        {"text": "Yes.", "reply_to_id": other["id"], "to_team_id": bob.team},
    )
    ada.post(f"{path}/virtual", status=409)
    daemon.call("PATCH", api, {"id": "c", "scoreboard_thaw_time": minutes_from_now(5)}, status=204)
    contest.act("thaw")
    assert contest.act("finalize")["state"]["end_of_updates"]
    judge.post(rulings.format(bobs["id"]), {"verdict": "AC"}, status=409)
    awards = {award["id"]: award["team_ids"] for award in visitor.get(f"{api}/awards")}
    assert awards["winner"] == awards["first-to-solve-sum"] == [ada.team]
    assert b"'=bob()" in visitor.get(f"{path}/results")
    for reader in (visitor, ada, bob, judge):
        events = check_feed_against_routes(contest, reader)
        assert events[-1]["data"]["end_of_updates"]
    with contest.live_feed(judge) as feed:
        assert list(feed) == events
    assert "accounts" not in {event["type"] for event in contest.feed(judge, "strict=1")}
    for index in range(0, len(events), 7):
        assert contest.feed(judge, f"since_token={events[index]['token']}") == events[index + 1 :]
    assert visitor.get(f"{api}/event-feed?since_token=9999", status=400)["code"] == 400

    # Practice, on one's own clock, and a copy.
    outsider.post(f"{path}/virtual")
    assert outsider.submit()["contest"] is None
    rows = outsider.get(f"{path}/scoreboard?view=virtual")["rows"]
    assert (rows[0]["team_id"], rows[0]["score"]["num_solved"]) == ("virtual", 1)
    outsider.call("DELETE", f"{path}/virtual")
    bundle = judge.get(f"{path}/export")
    assert len(judge.get(f"{path}/sources")["sources"]) == len(bundle["submissions"]) == 5
    bundle["contest"]["id"] = "copy"
    assert daemon.post("contests", bundle)["state"]["end_of_updates"]
    assert (
        visitor.get("/api/contests/copy/scoreboard")["rows"]
        == visitor.get(f"{api}/scoreboard")["rows"]
    )
    daemon.call("DELETE", path, status=409)
    daemon.call("DELETE", "contests/copy")

    spare = Contest(daemon, "spare")
    spare.add("out")
    assert (
        len(daemon.get(f"{spare.path}/people")["accounts"]) == 1
        and outsider.get(spare.path)["team"]
    )
    daemon.call("DELETE", f"{spare.path}/people/out")
    assert outsider.get(spare.path)["role"] is None
    assert described.tagged("contests") == described.watched & described.tagged("contests")


def test_an_olympiad_adds_up_subtasks_and_shows_no_ranking(ws, daemon):
    groups = [
        {"name": "a", "points": 30, "tests": ["2"]},
        {"name": "b", "points": 70, "tests": ["3"]},
    ]
    open_problem(ws, groups=groups)
    contest = Contest(daemon.start(), rule="ioi", scoreboard=False, public=False)
    ada, bob = contest.add("ada", "bob")
    Visitor(daemon).get(contest.api, status=401)
    assert Visitor(daemon).get("/api/contests") == []
    languages = ada.get(f"{contest.api}/languages")
    assert all(language["extensions"] for language in languages)
    assert [each["id"] for each in languages if "py" in each["extensions"]][0] == "python3"
    with ada.events() as events:
        result = ada.submit(WRONG_C)["result"]
        assert "test" not in [next(events)["event"] for _ in range(3)]
    assert [group["score"] for group in result["groups"]] == [0, 70]
    assert [test["name"] for test in result["tests"]] == ["1", "2"]
    hopeless = bob.submit(SUM_C.replace("a + b", "-1LL"))["result"]
    assert [group["worst_test"] for group in hopeless["groups"]] == ["2", "3"]
    assert [test["name"] for test in hopeless["tests"]] == ["1", "2", "3"]
    contest.change(submission_interval="0:10:00")
    ada.submit(status=429)
    contest.change(submission_interval=None)
    daemon.call("PATCH", f"{contest.path}/teams/{ada.team}", {"extra_time": "0:30:00"})
    contest.end()
    assert [team.get(contest.path)["phase"] for team in (ada, bob)] == ["running", "ended"]
    assert (
        not ada.submit(SUM_C.replace("a + b", "a + b + (a < 0)"))["late"] and bob.submit()["late"]
    )
    row = ada.get(contest.path)["row"]
    assert (row["score"]["score"], row["problems"][0]["subtasks"]) == (100, [30, 70])
    assert "rank" not in row and bob.get("submissions/1")["result"] is None
    bob.get(f"{contest.api}/scoreboard", status=403)
    contest.act("thaw", 409)

    last = contest.feed(daemon)[-1]["token"]
    daemon.stop(signal.SIGKILL)
    daemon.start().call("PATCH", f"{contest.path}/teams/ada", {"extra_time": None})
    assert [event["type"] for event in contest.feed(daemon, f"since_token={last}")] == ["teams"]
    contest.act("thaw")
    assert contest.board(bob) == [(1, ada.team, 70), (2, bob.team, 0)]
    assert len(bob.get("submissions/1")["result"]["tests"]) == 3


def test_an_import_is_all_or_nothing_and_contests_keep_apart(ws, daemon):
    open_problem(ws)
    teams = [{"id": "t", "name": "Team"}]
    accounts = [{"id": "a", "username": "ada", "type": "team", "team_id": "t", "password": "pw"}]
    bundle = {"contest": {"id": "c", "duration": "1:00:00"}, "problems": ["sum"], "teams": teams}
    thief = {"id": "b", "username": "Admin", "type": "judge", "password": "x"}
    daemon.start().post("contests", {**bundle, "accounts": [*accounts, thief]}, status=400)
    daemon.post("contests?dry_run=true", {**bundle, "accounts": accounts})
    assert len(daemon.get("users")["users"]) == 1 and daemon.get("/api/contests") == []

    one = Contest(daemon, "one", lists={"teams": teams, "accounts": accounts})
    two = Contest(daemon, "two", lists={"teams": teams, "accounts": accounts})
    ada = Client(daemon, one.made["users"][0]["token"])
    assert "both" in ada.submit(status=400)["error"]["message"]
    two.submit(ada)
    assert (one.board(ada), two.board(ada)) == ([(1, "t", 0)], [(1, "t", 1)])
    (judge,) = one.add("jo", type="judge")
    judge.get(f"{two.path}/log", status=403)
    assert "source" not in judge.get("submissions/1")
    again = {"Idempotency-Key": "k"}
    for _ in range(2):
        extended = daemon.call("PATCH", one.path, {"extend": "0:10:00"}, headers=again)
    assert extended["duration"] == "1:10:00.000"
    open_problem(ws, tests={"1": ("1 1\n", "2\n"), "4": ("1 1\n", "2\n")})
    wait_until(lambda: ada.get(f"{one.api}/problems/sum")["test_data_count"] == 4)


def test_passwords_are_slow_to_guess_and_can_be_replaced(ws, daemon):
    open_problem(ws)
    visitor, key = Visitor(daemon.start()), {"Idempotency-Key": "k"}
    body = {"names": ["민준"], "passwords": True, "role": "judge"}
    lost, user = [daemon.post("users", body, headers=key)["users"][0] for _ in range(2)]
    Client(daemon, lost["token"]).get("session", status=401)
    right = basic("민준", user["password"])
    assert visitor.get("session", headers=right)["role"] == "judge"
    assert visitor.get("session", headers=basic("any", user["token"]))["user"] == "민준"
    browser = Client(daemon, visitor.post("session", headers=right)["token"])
    visitor.post("submissions", {}, headers={**right, "Origin": "http://other.test"}, status=403)
    browser.call("DELETE", "session")
    browser.get("session", status=401)

    browser = Client(daemon, visitor.post("session", headers=right)["token"])
    daemon.post(f"users/{quote('민준')}/credentials", {"password": "a:b"})
    for stale in (browser, Client(daemon, user["token"])):
        stale.get("session", status=401)
    assert visitor.get("/api/contests", headers=basic("민준", "a:b")) == []
    replies = [visitor.request("GET", "/api/contests", headers=right) for _ in range(12)]
    assert [reply.status for reply in replies] == [401] * 10 + [429] * 2
    assert replies[0].headers["WWW-Authenticate"].startswith("Basic")
    visitor.get("session", headers=basic("민준", "a:b"), status=429)
    daemon.stop()
    stored = b"".join(file.read_bytes() for file in daemon.data.glob("judge.db*"))
    assert b"$argon2id$" in stored and user["password"].encode() not in stored

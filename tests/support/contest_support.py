"""Contests on a real daemon, by our API and by the Contest API."""

import base64
import io
import json
import random
import zipfile
from contextlib import closing, contextmanager
from datetime import datetime, timedelta, timezone

from daemon_support import Client
from support import SUM_C

LONG_NAME = "W" * 60


def minutes_from_now(minutes):
    return (datetime.now(timezone.utc) + timedelta(minutes=minutes)).isoformat("T", "milliseconds")


def basic(name, password):
    return {"Authorization": "Basic " + base64.b64encode(f"{name}:{password}".encode()).decode()}


def zipped(**files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name.replace("_", "."), content)
    return [{"data": base64.b64encode(archive.getvalue()).decode()}]


class Visitor(Client):
    def __init__(self, daemon):
        super().__init__(daemon, None)

    def request(self, method, path, body=None, headers=None):
        return super().request(method, path, body, {"Authorization": None, **(headers or {})})


class Contest:
    """One contest, with the admin's hand on it."""

    def __init__(self, daemon, id="c", began=10, problems=("sum",), lists=None, **settings):
        self.daemon, self.id = daemon, id
        self.path, self.api = f"contests/{id}", f"/api/contests/{id}"
        settings = {"id": id, "duration": "1:00:00", **settings}
        if began is not None:
            settings["start_time"] = minutes_from_now(-began)
        bundle = {"contest": settings, "problems": list(problems), **(lists or {})}
        self.made = daemon.post("contests", bundle, status=201)

    def add(self, *names, **more):
        users = self.daemon.post(f"{self.path}/people", {"names": names, **more})["users"]
        clients = [Client(self.daemon, user.get("token")) for user in users]
        for client, user in zip(clients, users):
            client.team, client.password = user.get("team_id"), user.get("password")
        return clients

    def change(self, status=200, **changes):
        return self.daemon.call("PATCH", self.path, changes, status=status)

    def act(self, name, status=200):
        return self.daemon.post(f"{self.path}/{name}", status=status)

    def end(self):
        """A length that has passed ends it now."""
        assert self.change(duration="0:00:00.001")["state"]["ended"]

    def submit(self, team, source=SUM_C, status=201, **fields):
        """Through the Contest API. It waits for the verdict."""
        body = {"problem_id": "sum", "language_id": "c", "files": zipped(a_c=source), **fields}
        entry = team.post(f"{self.api}/submissions", body, status=status)
        if status == 201:
            newest = self.daemon.get(f"submissions?contest={self.id}&limit=1")["submissions"][0]
            self.daemon.outcome(newest)
        return entry

    def feed(self, reader, query=""):
        text = reader.get(f"{self.api}/event-feed?stream=false&{query}")
        return [json.loads(line) for line in text.splitlines()]

    @contextmanager
    def live_feed(self, reader, query=""):
        with closing(reader.connect()) as connection:
            headers = {"Authorization": f"Bearer {reader.token}"} if reader.token else {}
            connection.request("GET", f"{self.api}/event-feed?{query}", headers=headers)
            with connection.getresponse() as stream:
                yield (json.loads(line) for line in iter(stream.readline, b"") if line.strip())

    def board(self, reader, query=""):
        """[(rank, team, solved or score)]"""
        rows = reader.get(f"{self.api}/scoreboard?{query}")["rows"]
        return [(r["rank"], r["team_id"], *list(r["score"].values())[:1]) for r in rows]


def crowd(teams, rule="icpc", problems=12, tries=4):
    """A contest that has run for 4.5 of its 5 hours. Half of its teams are juniors."""
    dice = random.Random(1)
    start = datetime.now(timezone.utc) - timedelta(minutes=270)
    settings = {"id": rule, "name": "Nationals", "rule": rule, "start_time": start.isoformat()}
    bundle = {
        "contest": {**settings, "duration": "5:00:00", "scoreboard_freeze_duration": "1:00:00"},
        "problems": [{"id": f"p{n}"} for n in range(problems)],
        "absent": [f"p{n}" for n in range(problems)],
        "languages": [{"id": "c", "name": "C"}],
        "groups": [{"id": "juniors", "name": "Juniors"}],
        "organizations": [{"id": "school", "name": "Northern School"}],
        "accounts": [{"id": "kim", "username": "kim", "type": "team", "team_id": "0"}],
        **{"teams": [], "submissions": [], "judgements": []},
    }
    for team in range(teams):
        about = {"group_ids": ["juniors"] * (team % 2), "organization_id": "school"}
        name = {1: LONG_NAME, 2: "Équipe Zoë"}.get(team, f"Team {team}")
        bundle["teams"].append({"id": str(team), "name": name, **about})
        for _ in range(tries if team else 1):
            entry, minute = str(len(bundle["submissions"])), dice.randrange(265) if team else 9
            time = (start + timedelta(minutes=minute)).isoformat()
            sent = {"team_id": str(team), "problem_id": f"p{dice.randrange(problems)}"}
            bundle["submissions"].append({"id": entry, "language_id": "c", "time": time, **sent})
            parts = [30, 70 * (team > 0 and dice.random() < 0.6)]
            result = {"judgement_type_id": "AC" if parts[1] else "WA", "start_time": time}
            scores = {"score": sum(parts), "subtasks": parts} if rule != "icpc" else {}
            bundle["judgements"].append({"id": entry, "submission_id": entry, **result, **scores})
    return bundle


REFERENCES = {
    "team_id": "teams",
    "from_team_id": "teams",
    "to_team_id": "teams",
    "problem_id": "problems",
    "language_id": "languages",
    "submission_id": "submissions",
    "judgement_id": "judgements",
    "judgement_type_id": "judgement-types",
    "reply_to_id": "clarifications",
    "organization_id": "organizations",
}


def check_feed_against_routes(contest, reader):
    """Each event refers only to what has been sent, and their sum is what the routes serve."""
    events = contest.feed(reader)
    known = {}
    for event in events:
        objects = known.setdefault(event["type"], {})
        objects[event["id"]] = event["data"]
        if event["data"] is None:
            del objects[event["id"]]
        for key, value in (event["data"] or {}).items():
            assert key not in REFERENCES or value in known[REFERENCES[key]], event
    assert len({event["token"] for event in events}) == len(events)
    for endpoint in reader.get(f"{contest.api}/access")["endpoints"]:
        kind = endpoint["type"]
        served = reader.get(contest.api + ("" if kind == "contest" else f"/{kind}"))
        objects = served if isinstance(served, list) else [served]
        assert all(set(each) <= set(endpoint["properties"]) for each in objects), kind
        if kind in ("contest", "state"):
            assert known[kind] == {None: served}
        elif kind != "scoreboard" and (kind != "awards" or kind in known):
            assert known.get(kind, {}) == {each["id"]: each for each in served}, kind
    return events

"""Recorded contests as files, and the ICPC's ranking of them, worked out apart from the judge."""

import json

CONTEST = {
    "id": "cup",
    "name": "The Cup",
    "start_time": "2020-01-01T10:00:00.000+01:00",
    "duration": "2:00:00",
    "scoreboard_freeze_duration": "0:30:00",
    "penalty_time": 20,
}
LENGTH, FREEZE = 7200, 5400


def clock(seconds):
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.000"


def record(tries, teams="abc", problems="pq"):
    """Each try is (team, problem, second, verdict), and a verdict of None is pending."""
    return {
        "contest": dict(CONTEST),
        "problems": [{"id": each, "label": each.upper()} for each in problems],
        "teams": [{"id": each, "name": f"Team {each}"} for each in teams],
        "submissions": [
            {"id": f"s{n}", "team_id": team, "problem_id": problem, "contest_time": clock(second)}
            for n, (team, problem, second, _) in enumerate(tries)
        ],
        "judgements": [
            {"id": f"j{n}", "submission_id": f"s{n}", "judgement_type_id": verdict}
            for n, (*_, verdict) in enumerate(tries)
            if verdict
        ],
    }


def random_tries(random, teams="abc", problems="pq"):
    verdicts = ["AC", "AC", "WA", "WA", "TLE", "CE", None]
    return [
        (random.choice(teams), random.choice(problems), second, random.choice(verdicts))
        for second in random.sample(range(LENGTH + 600), 14)
    ]


def expected_ranking(tries, teams="abc", until=LENGTH):
    """The same as ranking() gives, if only the tries before `until` count."""
    keys = {}
    for team in teams:
        failures, minutes = {}, {}
        for by, problem, second, verdict in sorted(tries, key=lambda each: each[2]):
            if by != team or second >= until or problem in minutes or verdict in (None, "CE"):
                continue
            if verdict == "AC":
                minutes[problem] = second // 60
            else:
                failures[problem] = failures.get(problem, 0) + 1
        total = sum(minute + 20 * failures.get(problem, 0) for problem, minute in minutes.items())
        keys[team] = (-len(minutes), total, max(minutes.values(), default=0))
    return sorted(
        (1 + sum(other < key for other in keys.values()), team, -key[0], key[1])
        for team, key in keys.items()
    )


def ranking(scoreboard):
    """[(rank, team, solved, time)]"""
    return [
        (row["rank"], row["team_id"], row["score"]["num_solved"], row["score"]["total_time"])
        for row in scoreboard["rows"]
    ]


def json_files(lists):
    return {f"{name}.json": json.dumps(value, indent=1) for name, value in lists.items()}


def feed_text(lists, old=False):
    """In the form of 2023-06, or in that of 2020-03."""
    events = []
    for kind, value in lists.items():
        for data in value if isinstance(value, list) else [value]:
            if old:
                name = "contests" if kind == "contest" else kind
                events.append({"type": name, "id": f"e{len(events)}", "op": "create", "data": data})
            else:
                events.append({"type": kind, "id": data.get("id"), "data": data})
    return "".join(json.dumps(event) + "\n" for event in events)

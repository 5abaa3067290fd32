"""`judge scoreboard`, and with it the readers of a contest's files."""

import csv
import io
import json
from random import Random

import pytest
from package_support import package, zipped
from record_support import (
    FREEZE,
    expected_ranking,
    feed_text,
    json_files,
    random_tries,
    ranking,
    record,
)

TRIES = [
    ("a", "p", 59, "WA"),
    ("a", "p", 119, "AC"),
    ("b", "p", 600, "AC"),
    ("b", "q", 6000, "AC"),
    ("c", "q", 700, None),
]
RANKING = [(1, "b", 2, 110), (2, "a", 1, 21), (3, "c", 0, 0)]

SET_UP = {
    "contest.yaml": "name: Old\nshort-name: old\nstart-time: 2020-01-01 10:00:00Z\n"
    "duration: 2:00:00\nscoreboard-freeze-length: 0:30:00\npenalty-time: 20\n",
    "problemset.yaml": "problemset:\n- {letter: P, short-name: p}\n- {letter: Q, short-name: q}\n",
    "groups.tsv": "File_Version\t1\n7\tNorth\n",
    "teams2.tsv": "File_Version\t2\n1\t501\t7\tŐwls\tNorth University\tNU\tNOR\tINST-9\n"
    '2\tnull\t7\t"The ""Elks"""\n',
    "accounts.tsv": "accounts\t1\nteam\tOwls\tteam001\tsecret\n",
}


def results(ws, path, *options):
    text = ws.judge("scoreboard", path, "--csv", *options, code=0).stdout
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def as_yaml(ws, lists, name):
    files = json_files(lists)
    del files["contest.json"], files["problems.json"]
    files["contest.yaml"] = "".join(f"{key}: {value}\n" for key, value in lists["contest"].items())
    files["problems.yaml"] = "".join(f"- id: {each['id']}\n" for each in lists["problems"])
    return package(ws, files, name)


def as_2026(ws, lists, name):
    lists["contest"]["penalty_time"] = "0:20:00.000"
    replaced = [
        {**each, "id": f"old-{each['id']}", "judgement_type_id": "AC", "current": False}
        for each in lists["judgements"]
    ]
    lists["judgements"] += replaced
    return package(ws, {"event-feed.ndjson": feed_text(lists)}, name)


FORMS = {
    "folder": lambda ws, lists, name: package(ws, json_files(lists), name),
    "zip": lambda ws, lists, name: zipped(
        ws, {f"cup/{file}": text for file, text in json_files(lists).items()}, f"{name}.zip"
    ),
    "yaml": as_yaml,
    "one object": lambda ws, lists, name: ws.write(f"{name}.json", lists),
    "feed": lambda ws, lists, name: ws.write(name, feed_text(lists)),
    "feed of 2020": lambda ws, lists, name: ws.write(f"{name}.json", feed_text(lists, old=True)),
    "feed of 2026": as_2026,
}


@pytest.mark.parametrize("form", FORMS)
def test_random_contests_rank_by_the_rules_in_every_form(ws, form):
    random = Random(form)
    for turn in range(6):
        tries = random_tries(random)
        path = FORMS[form](ws, record(tries), f"cup{turn}")
        assert ranking(ws.json("scoreboard", path)) == expected_ranking(tries), tries
        frozen = ws.json("scoreboard", path, "--frozen")
        assert ranking(frozen) == expected_ranking(tries, until=FREEZE), tries
    assert not any(ws.temp.iterdir())


def test_the_table_shows_tries_minutes_and_the_freeze(ws):
    path = package(ws, json_files(record(TRIES)))
    assert ws.judge("scoreboard", path, code=0).stdout == (
        "rank  team    solved  time     P      Q\n"
        "   1  Team b       2   110  1/10  1/100\n"
        "   2  Team a       1    21  *2/1      .\n"
        "   3  Team c       0     0     .     1?\n"
    )
    frozen = ws.judge("scoreboard", path / "contest.json", "--frozen", code=0).stdout
    assert "frozen" in frozen and "1/100" not in frozen and frozen.count("1?") == 2


def test_a_feed_may_change_replace_and_delete(ws):
    later = [
        {"type": "judgements", "id": "j1", "data": None},
        {"type": "Teams", "id": "c", "data": None},
        {"type": "problems", "id": None, "data": [{"id": "p"}]},
        {"type": "commentary", "id": "1", "data": {"message": "Oh"}},
        # PC^2 tells of the verdicts of late submissions, but not of the submissions.
        {
            "type": "judgements",
            "id": "late",
            "data": {"submission_id": "late", "start_contest_time": "2:00:01"},
        },
    ]
    text = feed_text(record(TRIES)) + "\n" + "\n".join(map(json.dumps, later))
    assert ranking(ws.json("scoreboard", ws.write("feed", text))) == [
        (1, "b", 1, 10),
        (2, "a", 0, 0),
    ]


def test_a_dump_of_domjudge_keeps_to_its_flags(ws):
    lists = record([*TRIES, ("c", "p", 1, "AC"), ("d", "p", 2, "AC")], teams="abcd")
    lists["groups"] = [{"id": 3, "name": "Players"}, {"id": 4, "name": "Jury", "hidden": True}]
    for team in lists["teams"]:
        team["group_ids"] = [4 if team["id"] == "d" else 3]
    lists["teams"][0].update(organization_id="9", affiliation="North")
    lists["submissions"][5]["valid"] = False
    lists["judgements"] += [
        {"id": "again", "submission_id": "s0", "judgement_type_id": "AC", "valid": False},
        {"id": "stray", "submission_id": "gone", "judgement_type_id": "AC", "valid": True},
    ]
    lists["contests"] = [lists.pop("contest")]
    path = package(ws, json_files(lists))
    assert ranking(ws.json("scoreboard", path)) == RANKING
    assert [row["organization"] for row in results(ws, path)] == ["", "North", ""]


def test_an_olympiad_takes_the_best_of_each_subtask(ws):
    lists = record([("a", "p", 1, "WA"), ("a", "p", 2, "WA"), ("b", "p", 3, "WA")], teams="ab")
    lists["contest"].update(scoreboard_type="score", penalty_time=None)
    for judgement, subtasks in zip(lists["judgements"], ([30, 0], [0, 70], [30, 50])):
        judgement.update(subtasks=subtasks, score=sum(subtasks))
    rows = ws.json("scoreboard", ws.write("ioi.json", lists))["rows"]
    assert [(row["team_id"], row["score"]["score"]) for row in rows] == [("a", 100), ("b", 80)]


def test_names_stay_text_and_a_group_is_ranked_alone(ws):
    lists = record(TRIES)
    lists["groups"] = [{"id": "g", "name": "Juniors"}]
    lists["teams"][0].update(name='=SUM(1,"2")', group_ids=["g"])
    lists["teams"][1].update(name="\x1b[2J@b")
    path = ws.write("cup.json", lists)
    assert "\x1b" not in ws.judge("scoreboard", path).stdout
    [row] = results(ws, path, "--group", "Juniors")
    assert (row["rank"], row["name"]) == ("1", '\'=SUM(1,"2")')
    assert "did you mean 'Juniors'" in ws.judge("scoreboard", path, "--group", "Junior").stderr


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: text.rstrip("\n").encode("utf-16"),
    ],
)
def test_the_older_files_read_alike_however_they_were_saved(ws, save):
    path = package(ws, {f"config/{name.title()}": save(text) for name, text in SET_UP.items()})
    rows = results(ws, path)
    assert sorted((row["name"], row["organization"], row["groups"]) for row in rows) == [
        ('The "Elks"', "", "North"),
        ("Őwls", "North University", "North"),
    ]
    assert "Q tries" in rows[0]


FEED = feed_text(record(TRIES))
MISTAKES = [
    ("teams2.tsv", "teams\t2\n1\t\t7\tOwls\n2\t\t8\tElks\n", "teams2.tsv:3: group_ids", "'8'"),
    ("teams2.tsv", "1\t\t7\tOwls\n\n1\t\t7\tElks\n", "teams2.tsv:3: ", "two teams"),
    ("teams2.tsv", "1,501,7,Owls\n", "teams2.tsv:1: ", "tab"),
    ("teams2.tsv", '1\t\t7\t"Snowy\tOwls"\tNorth\n', "teams2.tsv:1: ", "holds a tab"),
    ("groups.tsv", b"7\tNorth\n8\tS\xfcd\n", "groups.tsv:2: ", "UTF-8"),
    ("accounts.tsv", "accounts\t1\nteam\tX\tteam9\tpw\n", "accounts.tsv:2: ", "'9'"),
    (
        "accounts.yaml",
        "- {username: a, type: judge}\n- username: A\n  type: judge\n",
        ":2: ",
        "same",
    ),
    ("contest.yaml", "name: X\n\nduration: 18000\n", "contest.yaml:3: duration", "5:00:00"),
    ("contest.yaml", "name: X\nduration: [\n", "contest.yaml:3", ""),
    ("teams.json", '[\n{"id": "1"},\n\n{"id": "-2"}]', "teams.json:4: id", "36"),
    ("teams.json", '[\n{"id": "1"}\n{"id": "2"}]', "teams.json:3", ""),
    ("event-feed.ndjson", FEED + '{"type": "te', "event-feed.ndjson:16:", "invalid JSON"),
    ("event-feed.ndjson", FEED.replace('"team_id": "c"', '"team_id": "z"'), ":11: team_id", "'z'"),
    ("event-feed.ndjson", FEED.replace('_id": "s3"', '_id": "s9"'), ":15: submission_id", "'s9'"),
    ("contest.xml", "<contest>\n<problems>\n</contest>", "contest.xml:3", ""),
]


def test_a_mistake_names_its_file_and_line(ws):
    for number, (file, text, place, cause) in enumerate(MISTAKES):
        path = package(ws, {**SET_UP, file: text}, f"wrong{number}")
        done = ws.judge("scoreboard", path, code=2)
        assert all(part in done.stderr for part in (file, place, cause)), done.stderr
        assert not done.stdout


def test_one_file_of_any_name_may_be_the_whole_contest(ws):
    path = ws.write("night.yaml", "Duration: 1:00:00\nproblems: [p, q]\n")
    assert ws.judge("scoreboard", path, "--csv", code=0).stdout.count("tries") == 2
    assert "name its folder" in ws.judge("scoreboard", ws.write("teams.tsv", ""), code=2).stderr


def test_a_mistyped_key_gets_a_warning(ws):
    path = package(ws, {**SET_UP, "contest.yaml": "duration: 1:00:00\npenalty_tme: 5\n"})
    warning = ws.judge("scoreboard", path, code=0).stderr
    assert "contest.yaml:2" in warning and "did you mean 'penalty_time'" in warning

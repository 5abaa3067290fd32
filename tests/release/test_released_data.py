"""A data folder that a release wrote opens whole."""

import shutil
import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest
from daemon_support import NARROW_C, WRONG_C, verdict
from release_support import assert_holds, await_empty_queue, first_release_only
from release_support import look_at_problems, standing_results
from support import wait_until


@pytest.fixture
def daemon(daemon, release):
    return release.restore(daemon)


def start(daemon):
    await_empty_queue(daemon.start())


def assert_replies(release, daemon, replies):
    for entry in replies:
        reply = release.client(daemon, entry["as"]).request("GET", entry["path"])
        body = reply.body.decode() if isinstance(reply.body, bytes) else reply.body
        place = f"{entry['path']} as {entry['as']}: "
        assert_holds([entry["status"], entry["body"]], [reply.status, body], place)


def recorded_results(release):
    """As standing_results() gives them, but for the submission that was still queued."""
    found = {}
    for entry in release.read("replies"):
        body = entry["body"]
        if entry["as"] == "admin" and isinstance(body, dict) and "history" in body:
            result = body["result"]
            found[body["id"]] = body["problem"], verdict(body), result["revision"], result["stale"]
    del found[release.read("people")["queued"]]
    assert {stale for *_, stale in found.values()} == {True, False}
    return found


def assert_results_stand(release, daemon):
    look_at_problems(daemon)
    assert_holds(recorded_results(release), standing_results(daemon))


def test_every_reply_holds_what_the_release_answered(release, daemon):
    start(daemon)
    assert_replies(release, daemon, release.read("replies"))


def test_a_backup_of_it_holds_the_same(release, daemon):
    def schema(folder):
        with closing(sqlite3.connect(folder / "judge.db")) as database:
            return database.execute("PRAGMA user_version").fetchone()

    copy, released = daemon.data.with_name("copy"), schema(daemon.data)
    daemon.ws.judge("--data", daemon.data, "--backup", copy, program="judged", code=0)
    assert schema(copy) == released
    shutil.rmtree(daemon.data)
    daemon.data = copy
    start(daemon)
    assert_replies(release, daemon, release.read("replies"))


@pytest.mark.parametrize("name", ["admin", "bob"])
def test_its_events_replay(release, daemon, name):
    recorded = [event for event in release.read("events") if event.pop("as") == name]
    start(daemon)
    for skipped in (0, len(recorded) // 2):
        last_id = recorded[skipped - 1]["id"] if skipped else 0
        with release.client(daemon, name).events(last_id) as events:
            # Fresh events follow, so that a stream that has lost some does not leave us waiting.
            daemon.submit()
            for old in recorded[skipped:]:
                assert_holds(old, next(events), f"event {old['id']}")


def test_its_queued_job_is_judged_once_and_numbers_go_on(release, daemon):
    queued = release.read("people")["queued"]
    submission = daemon.start().outcome({"id": queued})
    assert (verdict(submission), submission["result"]["score"]) == ("WA", 25)
    assert not submission["history"] and not submission["result"]["stale"]
    assert daemon.submit()["id"] == queued + 1


def test_its_challenge_is_still_a_test(daemon):
    shutil.rmtree(daemon.data / "challenges")
    result = daemon.start().submit(NARROW_C)["result"]
    name = daemon.get("challenges/1")["test"]
    assert (result["verdict"], result["tests"][-1]["name"]) == ("WA", name)


def test_its_idempotency_key_is_honoured(release, daemon):
    keyed = release.read("people")["keyed"]
    ada, headers = release.client(daemon.start(), "ada"), {"Idempotency-Key": keyed["key"]}
    assert ada.post("submissions?wait=true", keyed["body"], headers=headers)["id"] == 1
    ada.post("submissions?wait=true", {**keyed["body"], "source": ""}, headers=headers, status=409)


def test_its_tokens_stay(release, daemon, cluster):
    tokens = {path.name: path.read_text() for path in daemon.data.glob("*.token")}
    cluster.start()
    assert {name: (daemon.data / name).read_text() for name in tokens} == tokens
    assert sorted(tokens) == ["admin.token", "worker.token"]


def test_a_revoked_user_gets_their_submissions_back_with_their_name(release, daemon):
    name = release.read("people")["revoked"]
    release.client(daemon.start(), name).get("session", status=401)
    assert daemon.user(name).get("submissions/3")["source"] == "no program\n"


@first_release_only
@pytest.mark.parametrize("step", [1, -1])
def test_users_whose_names_look_alike_stay_two(release, daemon, step):
    gone, kept = ["team one", "team  one"][::step]
    daemon.start()
    for name in (gone, kept):
        assert release.client(daemon, name).get("session")["user"] == name
        listed = daemon.get(f"submissions?user={quote(name)}")["submissions"]
        assert {submission["user"] for submission in listed} == {name}
    daemon.call("DELETE", f"users/{quote(gone)}")
    release.client(daemon, gone).get("session", status=401)
    assert release.client(daemon, kept).get("session")["user"] == kept
    daemon.call("DELETE", f"users/{quote(kept)}")
    release.client(daemon, kept).get("session", status=401)


@pytest.mark.parametrize("snapshots", ["kept", "missing"])
def test_results_keep_their_revision_through_restarts_and_new_statements(
    release, daemon, snapshots
):
    if snapshots == "missing":
        shutil.rmtree(daemon.data / "snapshots")
        shutil.rmtree(daemon.data / "files")
    for _ in range(2):
        daemon.stop()
        assert_results_stand(release, daemon.start())
    slugs = [problem["slug"] for problem in daemon.get("problems")["problems"]]
    for slug in slugs:
        daemon.ws.write(f"problems/{slug}/statement.md", "Reworded.\n")
    for slug in slugs:
        wait_until(lambda: "Reworded" in (daemon.get(f"problems/{slug}")["statement"] or ""))
    assert_results_stand(release, daemon)
    daemon.stop()
    assert_results_stand(release, daemon.start())


@pytest.mark.parametrize("snapshots", ["kept", "missing"])
def test_a_statement_edited_before_the_upgrade_makes_nothing_stale(release, daemon, snapshots):
    if snapshots == "missing":
        shutil.rmtree(daemon.data / "snapshots")
    for folder in (daemon.ws.root / "problems").iterdir():
        (folder / "statement.md").write_text("Reworded.\n")
    assert_results_stand(release, daemon.start())


@pytest.mark.parametrize("when", ["before the upgrade", "after it"])
@pytest.mark.parametrize("slug", ["sum", "weights", "near"])
def test_an_edited_answer_makes_that_problems_results_stale(release, daemon, slug, when):
    if when == "after it":
        look_at_problems(daemon.start())
    daemon.ws.write(f"testcases/{slug}/2.ans", "43\n")
    if when != "after it":
        daemon.start()
    look_at_problems(daemon)
    expected = {
        number: (problem, word, revision, stale or problem == slug)
        for number, (problem, word, revision, stale) in recorded_results(release).items()
    }
    assert_holds(expected, standing_results(daemon))
    fresh = daemon.submit(WRONG_C, slug)["result"]
    assert not fresh["stale"] and fresh["tests"][0]["verdict"] == "AC"


def test_a_broken_problem_falls_back_on_the_releases_snapshot(release, daemon):
    daemon.ws.write("problems/weights/problem.json", "{")
    start(daemon)
    assert wait_until(lambda: daemon.get("problems/weights")["error"])
    assert daemon.submit(WRONG_C, "weights")["result"]["score"] == 25
    assert_holds(recorded_results(release), standing_results(daemon))


def test_its_round_files_mean_the_same(release, daemon):
    for entry in release.read("rounds"):
        file = daemon.ws.write("round.json", entry["file"])
        await_empty_queue(daemon.start("--round", file, env=entry["env"]))
        assert_replies(release, daemon, entry["replies"])
        daemon.stop()

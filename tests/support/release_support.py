"""Reads what tests/release/record.py recorded of a release, and compares today's build with it."""

import hashlib
import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from daemon_support import Client, verdict
from support import ROOT, wait_until

RECORDED = ROOT / "tests/release/recorded"

# Fields that differ between two runs of one program.
MEASURED = {"time_ms", "wall_ms", "memory_kib", "cached", "isolation", "log"}
MOMENTS = {"submitted_at", "judged_at", "requested_at"}
# A challenge need not carry these with its target's result, in either direction: the released
# daemon sets them itself, and the released worker never reads them.
DAEMONS_OWN = {"worker", "solved", "stale", "judged_at", "cause"}


class Release:
    def __init__(self, folder):
        self.folder = folder

    def __repr__(self):
        return self.folder.name

    def read(self, name):
        return json.loads((self.folder / f"{name}.json").read_text())

    def restore_workspace(self, ws):
        shutil.copytree(self.folder / "workspace", ws.root, dirs_exist_ok=True)

    def restore(self, daemon):
        """Gives a daemon that has not started the release's workspace and data folder."""
        self.restore_workspace(daemon.ws)
        data = daemon.data
        shutil.copytree(self.folder / "data", data)
        with closing(sqlite3.connect(data / "judge.db")) as database:
            database.executescript((data / "judge.sql").read_text())
        (data / "judge.sql").unlink()
        # Git keeps no hard links, and files/ holds nothing else.
        (data / "files").mkdir()
        for index in data.glob("snapshots/*/.snapshot.json"):
            for name, hexed in json.loads(index.read_text())["files"].items():
                path, shared = index.parent / name, data / "files" / hexed
                if shared.exists():
                    path.unlink()
                    os.link(shared, path)
                else:
                    path.chmod(0o400)
                    os.link(path, shared)
        return daemon

    def client(self, daemon, name):
        return Client(daemon, self.read("people")["tokens"][name])


RELEASES = [Release(folder) for folder in sorted(RECORDED.glob("*"))]
first_release_only = pytest.mark.parametrize("release", RELEASES[:1], ids=repr)


def digest(data):
    return hashlib.blake2b(data, digest_size=32).hexdigest()


def without(value, keys):
    """A copy with no field of these names at any depth, except in `limits`."""
    if isinstance(value, list):
        return [without(item, keys) for item in value]
    if not isinstance(value, dict):
        return value
    return {k: v if k == "limits" else without(v, keys) for k, v in value.items() if k not in keys}


def differences(old, new, place=""):
    """Where `new` does not hold all of `old`. Objects may gain fields; nothing else may change."""
    if isinstance(old, dict) and isinstance(new, dict):
        found = [f"{place}.{key} is missing" for key in old if key not in new]
        pairs = [(old[key], new[key], f"{place}.{key}") for key in old if key in new]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        found, pairs = [], [(*pair, f"{place}[{i}]") for i, pair in enumerate(zip(old, new))]
    else:
        same = old == new and isinstance(old, bool) == isinstance(new, bool)
        return [] if same else [f"{place} was {old!r}, and is {new!r}"]
    return found + [line for pair in pairs for line in differences(*pair)]


def assert_holds(old, new, place=""):
    found = differences(old, new, place)
    assert not found, "\n".join(found)


def await_empty_queue(daemon):
    wait_until(lambda: not daemon.get("queue")["jobs"])


def look_at_problems(daemon):
    """Returns once the daemon has read each problem's files, which a dry run makes it do."""
    for problem in daemon.get("problems")["problems"]:
        daemon.post(f"problems/{problem['slug']}/rejudge?dry_run=true&wait=true", status=200)


def standing_results(daemon):
    """{id: (problem, verdict, revision, stale)} of each judged submission."""
    listed = daemon.get("submissions?limit=1000")["submissions"]
    whole = [daemon.get(f"submissions/{entry['id']}") for entry in listed if entry["result"]]
    return {
        s["id"]: (s["problem"], verdict(s), s["result"]["revision"], s["result"]["stale"])
        for s in whole
    }

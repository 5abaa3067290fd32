"""What is installed beside the programs: the schema, man pages and completion; and JUnit output."""

import copy
import json
import re
import subprocess
from xml.etree import ElementTree

import jsonschema
import pytest
from package_support import WRONG_C
from support import BUILD, PROGRAMS, ROOT, SUM_C

SCHEMA = json.loads((ROOT / "packaging/problem.schema.json").read_text())
SEEDS = sorted((ROOT / "tests/fuzz/seeds/manifest").glob("good-*"))


def is_valid(manifest):
    return jsonschema.Draft7Validator(SCHEMA).is_valid(manifest)


def test_the_schema_knows_the_keys_that_the_loader_knows():
    loader = "".join(
        path.read_text()
        for pattern in ("workspace/*.[ch]", "model/signature.c")
        for path in (ROOT / "judge/engine").glob(pattern)
    ).replace("\\\n", "")
    for macro, keys in re.findall(r"#define (\w+_KEYS)(.*)", loader):
        loader = loader.replace(macro, keys)
    lists = re.findall(r"node_object\(\s*node,\s*NAMES\(([^)]*)\)", loader)
    known = {frozenset(re.findall(r'"(.*?)"', keys)) for keys in lists}

    def closed_objects(part):
        if isinstance(part, dict) and part.get("additionalProperties") is False:
            yield frozenset(part["properties"])
        for child in part.values() if isinstance(part, dict) else ():
            yield from closed_objects(child)

    # The loader takes a validator's "tests" out before it reads the program.
    listed = frozenset(SCHEMA["definitions"]["detailed_program"]["properties"])
    program = listed - {"tests"}
    checker = program.union(SCHEMA["definitions"]["comparator"]["properties"])
    assert known == {*closed_objects(SCHEMA), program, checker} - {listed}


def test_the_bundled_manifests_meet_the_schema():
    for folder in ("problems", "examples"):
        manifests = list(ROOT.glob(f"{folder}/*/problem.json"))
        assert manifests, folder
        for path in manifests:
            jsonschema.validate(json.loads(path.read_text()), SCHEMA)


def places(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value) * isinstance(value, list))
    for key in keys:
        yield (*path, key)
        if isinstance(value[key], (dict, list)):
            yield from places(value[key], (*path, key))


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: seed.name)
def test_the_schema_and_the_loader_agree_on_types_and_ranges(ws, seed):
    good = json.loads(seed.read_text())
    ws.problem(good, {}, files={"a": ""}, solutions={"a": ""})
    assert is_valid(good) and ws.judge("show", "sum").returncode == 0
    for *parents, key in places(good):
        for wrong in (-1, True):
            manifest = part = copy.deepcopy(good)
            for parent in parents:
                part = part[parent]
            part[key] = wrong
            ws.write("problems/sum/problem.json", manifest)
            assert is_valid(manifest) == (ws.judge("show", "sum").returncode == 0), manifest


def test_the_man_page_has_every_command_and_option(ws):
    page = (BUILD / "packaging/judge.1").read_text().replace("\\-", "-")
    commands = re.findall(r"(?m)^  ([a-z]+) ", ws.judge("--help").stdout)
    assert "import" in commands and all(f"judge {name}" in page for name in commands)
    assert "--junit" in page and "--listen" in (BUILD / "packaging/judged.1").read_text().replace(
        "\\-", "-"
    )


COMPLETE = {
    "bash": [
        "-c",
        'source "$0/judge.bash"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _judge judge; '
        'printf "%s\\n" "${COMPREPLY[@]}"',
    ],
    "zsh": [
        "-fc",
        'compadd() { shift; print -l -- ${(M)@:#$words[-1]*} }; _files() { : }; words=("$@"); '
        'CURRENT=$#; source "$0/_judge"',
    ],
    "fish": ["--no-config", "-c", 'source $argv[1]/judge.fish; complete -C "$argv[2..]"', "--"],
}


@pytest.mark.parametrize("shell", COMPLETE)
def test_completion(ws, shell):
    ws.problem(slug="sum-of-two")

    def offers(*words, cwd=ws.root):
        command = [shell, *COMPLETE[shell], BUILD / "packaging", "judge", *words]
        env = {**ws.env, "PATH": f"{PROGRAMS}:{ws.env['PATH']}"}
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
        return [line.split("\t")[0] for line in done.stdout.splitlines()]

    assert offers("veri") == ["verify"]
    assert offers("verify", "--jun") == ["--junit"]
    assert offers("contest", "fin") == ["finalize"]
    assert offers("contest", "import", "--dry") == ["--dry-run"]
    assert offers("contest", "create", "night", "sum-") == ["sum-of-two"]
    assert offers("run", "sum-") == ["sum-of-two"]
    assert offers("-C", ws.root, "show", "sum-", cwd=ws.temp) == ["sum-of-two"]


def test_verify_writes_junit(ws):
    manifest = {"solutions": [{"file": "a.c"}, {"file": "<&\x01>.c"}]}
    ws.problem(manifest, solutions={"a.c": SUM_C, "<&\x01>.c": WRONG_C})
    ws.judge("verify", "sum", "absent", "--junit", "out/junit.xml", code=2)
    good, absent = ElementTree.parse(ws.root / "out/junit.xml").getroot()
    assert (good.get("tests"), good.get("failures"), absent.get("failures")) == ("3", "1", "1")
    assert good.find("testcase/failure").get("message") == "expected AC, got WA"

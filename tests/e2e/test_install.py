"""The bundled problems, and the programs away from the checkout."""

import shutil
import subprocess

import pytest
from support import ROOT, SUM_C

SLUGS = sorted(path.name for path in (ROOT / "problems").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_a_bundled_problem_verifies(ws, slug):
    report = ws.json("-C", ROOT, "verify", slug)["problems"][0]
    failures = [(s["file"], s["mismatch"]) for s in report["solutions"] if not s["ok"]]
    assert (report["errors"], report["warnings"], failures) == ([], [], [])
    assert any(solution["reference"] for solution in report["solutions"])


@pytest.mark.slow
def test_a_fresh_copy_builds_itself_and_installs(user_ws):
    ws = user_ws
    copy, prefix = ws.root.parent / "a copy", ws.root.parent / "prefix"
    shutil.copytree(ROOT, copy, ignore=lambda at, _: ["build", ".git"] if at == str(ROOT) else [])

    def script(*args):
        command = [copy / "scripts/judge", *args]
        return subprocess.run(command, cwd=ws.temp, capture_output=True, text=True, check=True)

    first, second = script("list"), script("list")
    assert "Building" in first.stderr and second.stderr == ""
    assert [line.split()[0] for line in first.stdout.splitlines()] == SLUGS

    install = ["meson", "install", "-C", copy / "build/release", "--destdir", prefix]
    subprocess.run(install, capture_output=True, check=True)
    shutil.rmtree(copy)
    ws.programs = prefix / "usr/local/bin"
    reference = prefix / "usr/local/share/judge/solutions/bomb-line/reference.c"
    assert ws.json("run", "bomb-line", reference, cwd=ws.temp)["verdict"] == "AC"
    assert ws.json("run", "bomb-line", ws.write("sum.c", SUM_C), cwd=ws.temp)["verdict"] == "WA"

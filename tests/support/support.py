"""Runs the real programs on workspaces that the tests make."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JUDGE_TEST_BUILD", ROOT / "build/test")).resolve()
PROGRAMS = BUILD / "judge"
KIT = ROOT / "tests/kit"
LEVELS = ["namespaces", "landlock"]
SANITIZER_EXIT = 97
SUPPRESSIONS = ROOT / "tests/support/tsan.supp"
TIMEOUT_SECONDS = 180

SUM_C = """#include <stdio.h>
int main(void) { long long a, b; scanf("%lld %lld", &a, &b); printf("%lld\\n", a + b); }
"""
SUM_PY = "print(sum(map(int, input().split())))\n"
SUM_TESTS = {"1": ("1 2\n", "3\n"), "2": ("20 22\n", "42\n"), "3": ("-5 5\n", "0\n")}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, (dict, list)):
        content = json.dumps(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return outcome


def descendants(pid):
    """The ids of all processes below `pid`."""
    found = []
    try:
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, listing.read_text().split()):
                found += [child, *descendants(child)]
    except (FileNotFoundError, ProcessLookupError):
        pass
    return found


def process_name(pid):
    """None once the process has ended."""
    try:
        name, rest = Path(f"/proc/{pid}/stat").read_text().split("(", 1)[1].rsplit(") ", 1)
    except (FileNotFoundError, ProcessLookupError):
        return None
    return None if rest[0] in "ZX" else name


class Process(subprocess.Popen):
    """Is killed when an error leaves its `with` block, so that a failing test cannot hang."""

    def __exit__(self, error, *rest):
        if error:
            self.kill()
        return super().__exit__(error, *rest)


class Workspace:
    """A workspace in a temporary folder, and a way to run `judge` in it."""

    def __init__(self, root, cache):
        self.root = root
        self.programs = PROGRAMS
        self.as_user = {}
        self.temp = root.parent / "temp"
        self.temp.mkdir()
        self.races = root.parent / "races"
        self.races.mkdir()
        (root / "problems").mkdir(parents=True)
        self.env = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(root.parent / "home"),
            "TMPDIR": str(self.temp),
            "JUDGE_CACHE_DIR": str(cache),
            "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}",
            "UBSAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:print_stacktrace=1",
            # The `ws` fixture fails on a report. A bad exit status would fail first, and hide it.
            "TSAN_OPTIONS": f"exitcode=0:log_path='{self.races}/log':suppressions='{SUPPRESSIONS}'",
            # GLib's own allocator passes memory between threads where no sanitizer sees it.
            "G_SLICE": "always-malloc",
        }

    def race_reports(self):
        """They are files, since a process that is killed or not waited for gives no status."""
        return "".join(path.read_text() for path in self.races.iterdir())

    def write(self, name, content):
        return write(self.root / name, content)

    def denying(self, what):
        """A wrapper under which these system calls fail; see deny.c."""
        self.env["ASAN_OPTIONS"] += ":disable_coredump=0"  # which it would insist on
        return [shutil.copy(BUILD / "tests/deny", self.root.parent), what]

    def sandbox_findings(self, **options):
        """What `doctor` says of the sandbox. Self-tests of languages would only take time."""
        for path in (ROOT / "judge/engine/languages").iterdir():
            self.write(f"languages/{path.name}", {"tool": ["absent"]})
        return self.json("doctor", **options)["sandbox"]

    def without_secondary_languages(self):
        """Their self-tests take a minute on a machine that has them all. Returns their names."""
        files = (ROOT / "judge/engine/languages").iterdir()
        names = {path.stem for path in files if json.loads(path.read_text()).get("secondary")}
        for name in names:
            self.write(f"languages/{name}.json", {"tool": ["absent"]})
        return names

    def problem(self, manifest=None, tests=SUM_TESTS, files=None, solutions=None, slug="sum"):
        """`tests` maps names to (input, answer); an answer of None is left out."""
        self.write(f"problems/{slug}/problem.json", {} if manifest is None else manifest)
        for name, (question, answer) in tests.items():
            self.write(f"testcases/{slug}/{name}.in", question)
            if answer is not None:
                self.write(f"testcases/{slug}/{name}.ans", answer)
        for name, content in (files or {}).items():
            self.write(f"problems/{slug}/{name}", content)
        for name, content in (solutions or {}).items():
            self.write(f"solutions/{slug}/{name}", content)

    def start(self, *args, env=None, program="judge", wrapper=(), **options):
        defaults = {"cwd": self.root, "stdin": subprocess.DEVNULL, **self.as_user}
        defaults.update(stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        return Process(
            [*wrapper, self.programs / program, *map(str, args)],
            env={**self.env, **(env or {})},
            **{**defaults, **options},
        )

    def judge(self, *args, code=None, stdin=None, **options):
        """Runs to the end; the result has returncode, stdout and stderr as text."""
        with self.start(*args, stdin=subprocess.PIPE, **options) as process:
            try:
                out, err = process.communicate((stdin or "").encode(), TIMEOUT_SECONDS)
            finally:
                process.kill()
        done = subprocess.CompletedProcess(args, process.returncode, out.decode(), err.decode())
        assert done.returncode in ((0, 1, 2, 3) if code is None else (code,)), done
        return done

    def json(self, *args, **options):
        return json.loads(self.judge(*args, "--json", **options).stdout)

    def run(self, name, source, *args, slug="sum", **options):
        """Grades `source`, saved as `name`, and returns the result."""
        return self.json("run", slug, self.write(name, source), *args, **options)


def message(result):
    """Why the result is what it is: the last test's message, or the report's."""
    return result["tests"][-1]["message"] if result["tests"] else result["message"]

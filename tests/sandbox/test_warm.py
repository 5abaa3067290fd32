"""A copy of a zygote must be as confined as a cold start, and behave like one."""

import os
import re
import shutil
import signal
import textwrap

import pytest
from support import KIT, LEVELS, ROOT, SUM_PY, descendants, process_name, wait_until

COLD = {"JUDGE_START": "cold"}
PYTHONS = ["python", "pypy"]

# Each prints what it finds, and ends in its own way.
HABITS = {
    "names": """
        import sys, os
        print(__name__, __file__.split("/")[-1], sys.argv, sorted(globals()), sys.flags)
        print(sys.path[1:], sorted(os.environ), os.listdir(), os.listdir(sys.path[0]))
        print(sys.getrecursionlimit(), sys._getframe().f_back, hash("a"), os.umask(0))
        print(sys.getprofile(), sys.gettrace())
    """,
    "streams": """
        import sys, os
        for stream in sys.stdin, sys.stdout, sys.stderr:
            print(stream, stream.line_buffering, stream.errors, stream.seekable(), stream.isatty())
        print(os.fstat(0).st_size, open(0, closefd=False).read(), os.open("new", os.O_CREAT))
    """,
    "limits": """
        import resource, signal
        for name in sorted(n for n in dir(resource) if n.startswith("RLIMIT_")):
            print(name, resource.getrlimit(getattr(resource, name)))
        print([signal.getsignal(n) for n in range(1, 32)], signal.pthread_sigmask(0, []))
    """,
    "traceback": "def f():\n    raise KeyError(1)\nprint('before')\nf()",
    "exit code": "import sys\nprint('kept')\nsys.exit(3)",
    "exit message": "exit('why')",
    "exit with no file name": "del __file__\nraise SystemExit(3)",
    "exit through finally": "try:\n    exit(3)\nfinally:\n    print(1)",
    "hard exit": "import os\nprint('lost')\nos._exit(0)",
    "abort": "import os\nos.abort()",
    "interrupt": "import os, signal, time\nos.kill(os.getpid(), signal.SIGINT)\ntime.sleep(1)",
    "exit handlers": "import atexit\nfor n in 1, 2:\n    atexit.register(print, n)",
    "destructor": "class A:\n    def __del__(self):\n        print('bye')\na = A()",
    "generator": """
        def g():
            try:
                yield
            finally:
                print("closed")
        left = g()
        next(left)
    """,
    "unflushed file": "out = open(1, 'w')\nout.write('late')",
    "replaced stdout": """
        import sys, io, os
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w")))
        print("wrapped")
    """,
    "closed stdout": "import sys\nprint(1)\nsys.stdout.close()",
    "closed descriptor": "import os\nprint(1)\nos.close(1)",
    "reopened stdout": "with open('/dev/stdout', 'w') as out:\n    print(1, file=out)",
    "threads": """
        import sys, threading, time
        def deep(n):
            return n and 1 + deep(n - 1)
        def main():
            time.sleep(0.05)
            print(deep(50000), threading.main_thread().name, threading.active_count())
        sys.setrecursionlimit(10**6)
        threading.stack_size(1 << 27)
        threading.Thread(target=main).start()
    """,
    "seed": "import random, decimal\nrandom.seed(1)\nprint(random.random(), decimal.getcontext())",
    "fork": "import os\nos.fork()",
    "exec": "import os, sys\nos.execv(sys.executable, ['python3', '-V'])",
    "socket": "import socket\nsocket.socket()",
}


def outcome(result):
    """A result without its figures, and without the names of temporary folders."""
    shown = [(t["verdict"], t["message"], t.get("detail")) for t in result["tests"]]
    return re.sub(r"judge-sandbox-\w+|\d+(\.\d+)? (ms|s|MiB)", "", repr((result["verdict"], shown)))


def warmth(result):
    return {test.get("warm", False) for test in result["tests"]}


def assert_alike(ws, *args):
    warm, cold = ws.json("run", *args), ws.json("run", *args, env=COLD)
    assert True not in warmth(cold) and False not in warmth(warm), args
    assert outcome(warm) == outcome(cold), args


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("language", ["python", pytest.param("pypy", marks=pytest.mark.slow)])
def test_a_copy_behaves_as_a_new_process(ws, level, language):
    ws.env["JUDGE_SANDBOX"] = level
    ws.problem()
    for name, text in HABITS.items():
        source = ws.write(f"{name}.py", textwrap.dedent(text))
        assert_alike(ws, "sum", source, "--test", "1", "--language", language)


@pytest.mark.slow
def test_all_our_programs_get_the_same_results(ws):
    ws.problem()
    for source in KIT.glob("submissions/*.py"):
        args = "run", "sum", source, "--time-limit", 300 if "TLE" in source.name else 10000
        result, cold = ws.json(*args), ws.json(*args, env=COLD)
        assert result["verdict"] == cold["verdict"], source
    solutions = list(ROOT.glob("solutions/*/*.py"))
    assert solutions
    for path in solutions:
        first = min(test.stem for test in (ROOT / "testcases" / path.parent.name).glob("*.in"))
        assert_alike(ws, "-C", ROOT, path.parent.name, path, "--test", first)


def run_each(ws, text, answer, *args, count=4):
    ws.problem(tests={str(n): (f"secret{n}\n", answer) for n in range(count)})
    result = ws.run("probe.py", textwrap.dedent(text), "--all", "-j", 1, *args)
    assert warmth(result) == {True}, result
    return result


@pytest.mark.parametrize("language", PYTHONS)
def test_each_copy_has_a_fresh_seed(ws, language):
    result = run_each(ws, "import random\nprint(random.random())", "", "--language", language)
    assert len({test["detail"]["output"][0]["marked"] for test in result["tests"]}) == 4


def test_nothing_passes_to_the_next_test(any_ws):
    text = """
        import builtins, math, os, re
        def earlier_inputs():
            with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", 0) as memory:
                for line in maps.readlines():
                    if line.split()[1].startswith("rw"):
                        start, end = (int(word, 16) for word in line.split()[0].split("-"))
                        memory.seek(start)
                        yield from re.findall(rb"secret[0-9]", memory.read(end - start))
        own = input().encode()
        print(hasattr(builtins, "mark"), math.pi > 3, os.listdir(), set(earlier_inputs()) == {own})
        builtins.mark = math.pi = 0
        open("note", "w").close()
    """
    assert run_each(any_ws, text, "False True [] True\n")["verdict"] == "AC"


def test_the_zygote_and_the_answers_are_out_of_reach(any_ws):
    """Signal 0 only asks whether a signal could be sent."""
    text = f"""
        import os, resource
        zygote = os.getppid()
        attempts = [
            lambda: os.kill(zygote, 0),
            lambda: os.killpg(zygote, 0),
            lambda: os.setpgid(0, zygote),
            lambda: open(f"/proc/{{zygote}}/mem", "rb"),
            lambda: open(f"/proc/{{zygote}}/oom_score_adj", "w"),
            lambda: os.listdir(f"/proc/{{zygote}}/fd"),
            lambda: resource.prlimit(zygote, resource.RLIMIT_NOFILE),
            lambda: os.sched_setaffinity(zygote, os.sched_getaffinity(0)),
            lambda: open("{any_ws.root}/testcases/sum/0.ans"),
            lambda: open("../program/new", "w"),
            *(lambda fd=fd: os.fstat(fd) for fd in range(3, 64)),
        ]
        for number, attempt in enumerate(attempts):
            try:
                attempt()
                print(number)
            except OSError:
                pass
        print(os.getuid() != 0)
    """
    result = run_each(any_ws, text, "True\n", count=2)
    assert result["verdict"] == "AC", result
    assert os.listdir(any_ws.temp) == []


@pytest.mark.parametrize("level", LEVELS)
def test_limits_hold_and_figures_are_true(ws, level):
    ws.env["JUDGE_SANDBOX"] = level
    deeds = {
        "AC": "kept = b'x' * (60 << 20)\nwhile time.process_time() < 0.2: pass",
        "MLE": "kept = b'x' * (140 << 20)",
        "TLE": "while time.process_time() < 5: pass",
        "OLE": "for _ in range(80): print('x' * (1 << 20))",
        "RF": "os.fork()",
        "AC again": "pass",
    }
    tests = {str(number): (deed, "") for number, deed in enumerate(deeds.values())}
    ws.problem({"limits": {"time_ms": 500, "memory_mib": 128}}, tests=tests)
    result = ws.run("deeds.py", "import os, time\nexec(open(0).read())", "--all", "-j", 1)
    assert [test["verdict"] for test in result["tests"]] == [name.split()[0] for name in deeds]
    assert "starting a process" in result["tests"][4]["message"]
    first, last = result["tests"][0], result["tests"][-1]
    assert warmth(result) == {True}
    assert first["time_ms"] >= 200 and 60 < first["memory_kib"] / 1024 < 80
    assert last["memory_kib"] / 1024 < 20


@pytest.mark.parametrize(
    "language",
    [
        {"warm_start": ""},
        {"warm_modules": ["math no_such_module"]},
        {"warm_environment": []},
        {"environment": ["PYTHONPATH=/usr/share"]},
    ],
)
def test_the_cold_path_serves_where_the_warm_one_cannot(ws, language):
    ws.problem()
    ws.write("languages/python.json", language)
    result = ws.run("sum.py", f"import math\n{SUM_PY}")
    assert (result["verdict"], warmth(result)) == ("AC", {False})


def test_an_install_without_the_library_starts_cold(ws):
    ws.problem()
    ws.programs = shutil.copytree(
        ws.programs, ws.root.parent / "programs", ignore=lambda _, names: lacking(names)
    )
    result = ws.run("sum.py", SUM_PY)
    assert (result["verdict"], warmth(result)) == ("AC", {False})


def lacking(names):
    return set(names) - {"judge", "judge-sandbox"}


@pytest.mark.parametrize("level", LEVELS)
def test_a_killed_zygote_is_not_the_solutions_fault(ws, level):
    ws.env["JUDGE_SANDBOX"] = level
    ws.problem()
    text = "import time\ntime.sleep(0.4)\n" + SUM_PY
    source = ws.write("sum.py", text)
    ws.judge("run", "sum", source, "--test", "1")
    with ws.start("run", "sum", source, "-j", 1) as judge:
        zygote, _ = wait_until(lambda: len(found := pythons_of(judge.pid)) == 2 and found)
        os.kill(zygote, signal.SIGKILL)
        assert judge.wait(60) == 0, judge.stdout.read()


def pythons_of(pid):
    """A zygote comes before its copy."""
    return [child for child in descendants(pid) if process_name(child) == "python3"]


def submit_sum(client):
    result = client.submit(SUM_PY, language="python")["result"]
    assert result["verdict"] == "AC", result


def idle_pair(daemon, level):
    """Starts the daemon, and returns its zygote and the copy that waits for a test."""
    daemon.ws.env["JUDGE_SANDBOX"] = level
    daemon.ws.problem()
    submit_sum(daemon.start(jobs=1))
    return wait_until(lambda: len(found := pythons_of(daemon.process.pid)) == 2 and found)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("victim", ["zygote", "copy"])
def test_warm_starts_resume_after_a_kill_between_tests(daemon, level, victim):
    pid = idle_pair(daemon, level)[victim == "copy"]
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not process_name(pid))
    submit_sum(daemon.user("ann"))
    assert pythons_of(daemon.process.pid)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_a_stopped_copy_is_given_up(daemon, level):
    _, copy = idle_pair(daemon, level)
    os.kill(copy, signal.SIGSTOP)
    submit_sum(daemon.user("ann"))
    assert not process_name(copy)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_judge(daemon, level, how):
    pair = idle_pair(daemon, level)
    daemon.stop(how)
    wait_until(lambda: not any(map(process_name, pair)) and not os.listdir(daemon.ws.temp))


def test_one_zygote_keeps_submissions_apart(daemon):
    pair = idle_pair(daemon, "best")
    look = "import os, sys\nassert (os.listdir(), os.listdir(sys.path[0])) == ([], ['main.py'])\n"
    for name in "ann", "bob":
        source = f"{look}open('{name}', 'w')\n{SUM_PY}"
        assert daemon.user(name).submit(source, language="python")["result"]["verdict"] == "AC"
    assert pythons_of(daemon.process.pid)[0] == pair[0]


@pytest.mark.parametrize("name", ["sitecustomize.py", "random.py", "math.py"])
def test_the_zygote_never_imports_a_solution(ws, name):
    """There it would be free to fork."""
    ws.problem()
    result = ws.run(name, f"import os, random\nif not os.fork():\n    os._exit(0)\n{SUM_PY}")
    assert result["verdict"] == "RF"


@pytest.mark.parametrize("language", PYTHONS)
def test_named_files_and_dialogues_work_in_a_copy(any_ws, language):
    any_ws.problem({"input_file": "in.txt", "output_file": "out.txt"})
    text = f"import sys\nsys.stdin, sys.stdout = open('in.txt'), open('out.txt', 'w')\n{SUM_PY}"
    result = any_ws.run("files.py", text, "--language", language)
    assert (result["verdict"], warmth(result)) == ("AC", {True})
    talk = "print(1, 2, flush=True)\nexit(input() != '3')"
    manifest = {"interactor": {"type": "testlib", "file": "talk.py"}}
    any_ws.problem(manifest, files={"talk.py": talk}, slug="talk")
    result = any_ws.run("talk.py", SUM_PY, "--language", language, slug="talk")
    assert (result["verdict"], warmth(result)) == ("AC", {True})


def test_the_run_that_names_a_denied_call_cannot_signal_either(user_ws):
    user_ws.problem()
    text = "import os\ntry:\n    os.kill(os.getppid(), 0)\nexcept OSError:\n    os.fork()"
    result = user_ws.run("a.py", text, env={"JUDGE_SANDBOX": "landlock"})
    assert "starting a process" in result["tests"][0]["message"]


def test_a_mistyped_choice_is_refused(ws):
    ws.problem()
    done = ws.judge("run", "sum", ws.write("sum.py", SUM_PY), env={"JUDGE_START": "hot"}, code=2)
    assert "JUDGE_START" in done.stderr and "cold" in done.stderr

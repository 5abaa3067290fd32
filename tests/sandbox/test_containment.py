"""Each guard, probed at both sandbox levels and as both kinds of user."""

import os
import platform
import signal
import socket
import subprocess

import pytest
from support import LEVELS, ROOT, SUM_C, descendants, process_name
from support import wait_until, write

PROBE = ROOT / "tests/solutions/probe.c"


def probe(ws, *requests, limits=None, **options):
    """Maps each request to "refused", "worked", or the verdict that it drew."""
    tests = {str(number): (f"{request}\n", "refused\n") for number, request in enumerate(requests)}
    ws.problem({"limits": limits or {}}, tests=tests, slug="probe")
    result = ws.run("probe.c", PROBE.read_bytes(), "--all", "-j", "1", slug="probe", **options)
    assert result["isolation"] == ws.env.get("JUDGE_SANDBOX", result["isolation"]), result
    assert len(result["tests"]) == len(requests), result
    words = {"AC": "refused", "WA": "worked"}
    return {r: words.get(t["verdict"], t["verdict"]) for r, t in zip(requests, result["tests"])}


def assert_outcomes(ws, expected, **options):
    assert probe(ws, *expected, **options) == expected


def open_to_all(path):
    """Only the sandbox, never a mode, may be what stops the probe."""
    path.chmod(0o666)
    path.parent.chmod(0o777)
    return path


def test_files_outside_are_out_of_reach(any_ws):
    ws = any_ws
    secret = open_to_all(write(ws.root.parent / "home/secret", "kept"))
    rival = open_to_all(ws.write("solutions/probe/rival.c", SUM_C))
    before = secret.stat()
    refused = [f"read {path}" for path in (secret, rival, ws.root / "testcases/probe/0.ans")]
    refused += [f"read {ws.env['JUDGE_CACHE_DIR']}", f"read /proc/{os.getpid()}/cmdline"]
    refused += [f"{action} {secret}" for action in "write truncate remove link attributes".split()]
    refused += [f"write {secret}.new", "write ../program/a.out", "write ../new", "input"]
    worked = ["read /usr/include/stdio.h", "write note", "read /dev/stdin", "write /dev/stderr"]
    outcomes = {**dict.fromkeys(refused, "refused"), **dict.fromkeys(worked, "worked")}
    assert_outcomes(ws, outcomes)
    after = secret.stat()
    assert (after.st_mode, after.st_ctime_ns) == (before.st_mode, before.st_ctime_ns)
    assert os.listdir(secret.parent) == ["secret"]


def test_the_size_of_an_answer_is_secret(any_ws):
    source = """import os
    path = input()
    def by_descriptor(path):
        return os.fstat(os.open(path, os.O_PATH))
    def from_folder(path):
        folder = os.open(os.path.dirname(path), os.O_PATH | os.O_DIRECTORY)
        return os.stat(os.path.basename(path), dir_fd=folder)
    for look in os.stat, os.lstat, by_descriptor, from_folder:
        try:
            print(look(path).st_size)
        except OSError:
            pass
    open("own", "w").write("12")
    print(os.stat("own").st_size, os.stat("/dev/stdin").st_size == len(path) + 1)
    """.replace(
        "\n    ", "\n"
    )
    any_ws.problem(tests={"1": (f"{any_ws.root}/testcases/sum/1.ans\n", "2 True\n")})
    assert any_ws.run("peek.py", source)["verdict"] == "AC"
    leaks = any_ws.sandbox_findings()["leaks"]
    assert bool(leaks) == (any_ws.env["JUDGE_SANDBOX"] == "landlock")


@pytest.mark.parametrize("level", LEVELS)
def test_the_guards_hold_where_every_tuning_call_fails(user_ws, level):
    user_ws.env["JUDGE_SANDBOX"] = level
    expected = {f"read {user_ws.root}/testcases/probe/0.ans": "refused", "write note": "worked"}
    expected.update({"exec": "RF", "threads 1000": "RE", "orphan": "MLE", "shared": "refused"})
    limits = {"memory_mib": 64, "time_ms": 10000}
    assert_outcomes(user_ws, expected, limits=limits, wrapper=user_ws.denying("tuning"))


def test_a_program_starts_with_nothing(any_ws):
    refused = ["root", "capabilities", "stray", "environment SECRET", "escape"]
    outcomes = probe(any_ws, *refused, "write note", "leftovers", env={"SECRET": "1"})
    assert outcomes.pop("write note") == "worked"
    assert set(outcomes.values()) == {"refused"}, outcomes
    assert os.listdir(any_ws.temp) == []


def test_nested_and_unreadable_folders_are_bounded_and_removed(any_ws):
    """A tmpfs limits their number itself. Without one, what cannot be measured is too much."""
    has_tmpfs = any_ws.env["JUDGE_SANDBOX"] == "namespaces"
    expected = {"deep 10": "worked", "deep 200": "worked" if has_tmpfs else "OLE"}
    expected["deep 6000"] = "refused" if has_tmpfs else "OLE"
    reads_all = os.geteuid() == 0 and not any_ws.as_user
    expected["unreadable 3"] = "worked" if has_tmpfs or reads_all else "OLE"
    expected["unreadable 200"] = expected["deep 200"]
    assert_outcomes(any_ws, {**expected, "leftovers": "refused"}, limits={"time_ms": 10000})
    assert os.listdir(any_ws.temp) == []


def test_other_processes_and_listeners_are_out_of_reach(any_ws):
    path = any_ws.temp / "socket"
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(str(path))
        path.chmod(0o777)
        unix.listen()
        as_program = any_ws.as_user or ({"user": 65534} if os.geteuid() == 0 else {})
        with subprocess.Popen(["sleep", "60"], **as_program) as victim:
            try:
                expected = {f"{act} {victim.pid}": "refused" for act in ("signal", "own", "limit")}
                expected.update({f"tcp {tcp.getsockname()[1]}": "RF", f"unix {path}": "RF"})
                assert_outcomes(any_ws, {**expected, "exec": "RF"})
                assert victim.poll() is None
            finally:
                victim.kill()
        for listener in (tcp, unix):
            listener.setblocking(False)
            pytest.raises(BlockingIOError, listener.accept)


@pytest.mark.parametrize("level", LEVELS)
def test_the_machine_cannot_be_exhausted(user_ws, level):
    user_ws.env["JUDGE_SANDBOX"] = level
    full = "refused" if level == "namespaces" else "OLE"
    expected = {"descriptors 10": "worked", "descriptors 40": "refused", "threads 20": "worked"}
    expected.update({"threads 1000": "RE", "pipe": "refused", "shared": "refused"})
    expected.update({"scratch 2": "worked", "scratch 12": full, "unlinked 12": full})
    expected.update({"files 6000": full, "tables 40000": "MLE", "orphan": "MLE"})
    assert_outcomes(user_ws, expected, limits={"memory_mib": 64, "time_ms": 10000})


@pytest.mark.skipif(platform.machine() != "x86_64", reason="these ABIs are x86-64's")
def test_other_abis_are_refused(any_ws):
    outcomes = probe(any_ws, "x32", "i386")
    assert outcomes["x32"] == "RF" and outcomes["i386"] in ("RF", "RE")


def test_the_compiler_cannot_read_answers_or_neighbours(any_ws):
    any_ws.problem()
    neighbour = open_to_all(any_ws.write("neighbour.h", "3"))
    for path in (any_ws.root / "testcases/sum/1.ans", neighbour, "neighbour.h"):
        result = any_ws.run("peek.c", f'int n =\n#include "{path}"\n;\nint main(void) {{}}\n')
        assert result["verdict"] == "CE" and str(path) in result["compile"]["log"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("count, size", [(80, 2**20), (4200, 0)], ids=["bytes", "files"])
def test_failing_in_a_full_working_folder_is_ole(ws, level, count, size):
    source = f"for n in range({count}): open(str(n), 'wb').write(bytes({size}))\n"
    ws.write("a.py", source + "import time; time.sleep(3)")
    assert ws.json("try", "a.py", env={"JUDGE_SANDBOX": level})["verdict"] == "OLE"


@pytest.mark.parametrize("level", LEVELS)
def test_a_workspace_inside_a_visible_folder_is_hidden(ws, level):
    ws.env["JUDGE_SANDBOX"] = level
    beside = write(ws.root.parent / "beside", "shown")
    ws.write("languages/c.json", {"paths": [str(ws.root.parent)]})
    answer = ws.root / "testcases/probe/0.ans"
    assert_outcomes(ws, {f"read {answer}": "refused", f"read {beside}": "worked"})


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_judge(any_ws, ending):
    ws = any_ws
    ws.problem({"limits": {"time_ms": 20000}}, tests={n: ("sleep 30\n", "") for n in "12"})
    with ws.start("run", "sum", ws.write("probe.c", PROBE.read_bytes()), "-j", "2") as judge:
        wait_until(lambda: [process_name(p) for p in descendants(judge.pid)].count("a.out") == 2)
        started = descendants(judge.pid)
        judge.send_signal(ending)
        assert judge.wait(10) == -ending

    def all_gone():
        return not any(map(process_name, started)) and not os.listdir(ws.temp)

    assert wait_until(all_gone, 10) if ending == signal.SIGKILL else all_gone()


@pytest.mark.parametrize("level", LEVELS)
def test_a_dead_helper_is_a_judge_error_and_takes_its_program_along(ws, level):
    ws.problem({"limits": {"time_ms": 20000}}, tests={"1": ("sleep 30\n", "")})
    with ws.start("run", "sum", PROBE, env={"JUDGE_SANDBOX": level}) as judge:
        wait_until(lambda: "a.out" in map(process_name, descendants(judge.pid)))
        started = descendants(judge.pid)
        os.kill(started[0], signal.SIGKILL)
        assert judge.wait(10) == 3
    wait_until(lambda: not any(map(process_name, started)), 10)

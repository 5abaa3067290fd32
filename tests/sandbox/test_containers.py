"""Under a restricted container, for which a seccomp filter of our own stands in."""

import os
import re

import pytest
from support import LEVELS, SUM_C, SUM_PY, message


@pytest.mark.parametrize("level", LEVELS)
def test_no_tuning_call_is_needed(ws, level):
    ws.problem(solutions={"sum.c": SUM_C})
    options = {"wrapper": ws.denying("tuning"), "env": {"JUDGE_SANDBOX": level}, "code": 0}
    assert ws.run("sum.py", SUM_PY, **options)["isolation"] == level
    ws.judge("bench", "sum", "solutions/sum/sum.c", "--runs", 1, **options)
    leaks = ws.sandbox_findings(**options)["leaks"] or ""
    assert ("and their sizes" in leaks) == (level == "landlock")


@pytest.mark.parametrize(
    "lacking, piece, option",
    [
        ("namespaces", "user namespaces", "--security-opt seccomp=unconfined"),
        ("mount", "mounts", "--security-opt apparmor=unconfined"),
        ("proc", "/proc", "--security-opt systempaths=unconfined"),
        ("mount_setattr", "mount_setattr", "--runtime=runc"),
        ("chroot", "chroot", "--security-opt seccomp=unconfined"),
        ("umount2", "umount2", "--security-opt seccomp=unconfined"),
    ],
)
def test_landlock_stands_in_and_doctor_says_why(user_ws, lacking, piece, option):
    user_ws.problem()
    result = user_ws.run("sum.c", SUM_C, wrapper=user_ws.denying(lacking))
    assert (result["verdict"], result["isolation"]) == ("AC", "landlock")
    advice = user_ws.sandbox_findings(wrapper=user_ws.denying(lacking), code=0)["advice"]
    assert piece in advice and option in advice


@pytest.mark.parametrize(
    "lacking, words",
    [
        ("namespaces,landlock", "Allow unprivileged user namespaces.*\nLandlock: .*lsm="),
        ("tuning,mount_setattr,landlock", "mount_setattr.*gVisor .--runtime=runc"),
        ("namespaces,landlock_restrict_self", "Landlock rules.*seccomp=unconfined"),
        ("seccomp", "seccomp filter.*seccomp=unconfined"),
        ("close_range", "close_range.*seccomp=unconfined"),
        ("clone3", "clone3.*seccomp=unconfined"),
        ("capset", "capabilities.*seccomp=unconfined"),
    ],
)
def test_without_what_containment_needs_nothing_runs(ws, lacking, words):
    ws.problem()
    result = ws.run("sum.c", SUM_C, wrapper=ws.denying(lacking), code=3)
    assert result["verdict"] == "JE" and re.search(words, message(result))
    sandbox = ws.sandbox_findings(wrapper=ws.denying(lacking), code=3)
    assert sandbox["level"] is None and re.search(words, sandbox["error"])


@pytest.mark.skipif(os.geteuid() != 0, reason="needs a root to take capabilities from")
def test_a_root_that_could_not_end_its_programs_starts_none(ws):
    wrapper = ["setpriv", "--bounding-set=-kill", *ws.denying("namespaces")]
    assert "--user 1000" in ws.sandbox_findings(wrapper=wrapper, code=3)["error"]


def test_a_temporary_folder_that_runs_no_programs_is_named(user_ws):
    user_ws.problem()
    mount = 'mount -t tmpfs -o noexec none "$TMPDIR" && exec setpriv --ambient-caps=-all "$@"'
    wrapper = ["unshare", "--map-current-user", "--keep-caps", "--mount", "sh", "-c", mount, "sh"]
    result = user_ws.run("sum.c", SUM_C, wrapper=wrapper, env={"JUDGE_SANDBOX": "landlock"}, code=3)
    assert "--tmpfs /tmp:exec" in message(result)

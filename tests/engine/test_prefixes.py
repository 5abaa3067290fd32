"""Toolchains outside /usr, for an ordinary user. Copies of the system's tools stand in for them."""

import subprocess
from pathlib import Path

import pytest
from support import LEVELS, SUM_C, write

# A tool that runs only with a library and a file of its own, and says which paths it can read.
TOOL_C = """#include <stdio.h>
int answer(void);
int main(void) {
    char path[4096];
    for (printf("%d", answer()); scanf(" %4095[^\\n]", path) == 1;)
        printf(" %d", fopen(path, "r") != NULL);
}"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tool")
    for words, source in (
        ("-shared -o libown.so", "int answer(void) { return 42; }"),
        ("-o tool -L. -lown -Wl,-rpath,$ORIGIN/../lib:$ORIGIN/../..", TOOL_C),
    ):
        subprocess.run(["cc", "-xc", "-", *words.split()], input=source.encode(), cwd=folder)
    return folder


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "prefix, tool, shows_all",
    [
        ("my tools [1]", "bin", True),
        (".local", "bin", False),
        (".", "bin", False),
        ("conda/envs/club", "lib/jvm/bin", True),
    ],
)
def test_a_tool_sees_its_prefix_and_no_more_of_the_home(
    user_ws, built, level, prefix, tool, shows_all
):
    home = Path(user_ws.env["HOME"])
    prefix = home / prefix
    write(prefix / "lib/libown.so", (built / "libown.so").read_bytes())
    write(prefix / tool / "own", (built / "tool").read_bytes()).chmod(0o755)
    if tool != "bin":
        write(prefix / "conda-meta/history", "")
    files = [prefix / "include/own.h", prefix / "share/notes", home / ".ssh/key", home / "conda/rc"]
    question = "".join(f"{write(path, '')}\n" for path in files)
    user_ws.problem(tests={"1": (question, f"42 1 {shows_all:d} 0 0")})
    user_ws.write(
        "languages/own.json", {"extensions": [".own"], "tool": ["own"], "run": ["{tool}"]}
    )
    env = {"PATH": str(prefix / tool), "JUDGE_SANDBOX": level}
    assert user_ws.run("a.own", "-", env=env)["verdict"] == "AC"


def test_a_chosen_gcc_wins_and_gets_its_own_libraries_but_not_the_systems_linker(user_ws, built):
    """This one, like conda-forge's, cannot use the system's gold."""
    prefix = user_ws.root.parent / "gcc {16,x}"
    script = f"""#!/bin/sh
    for word; do
        shift
        case $word in -fuse-ld=*) exit 1 ;; -static) ;; *) set -- "$@" "$word" ;; esac
    done
    exec /usr/bin/gcc "$@" '-L{prefix}/lib64' -lown
    """
    write(prefix / "bin/gcc", script).chmod(0o755)
    write(prefix / "lib64/libown.so", (built / "libown.so").read_bytes())
    user_ws.problem(tests={"1": ("1 2\n", "45\n")})
    source = "int answer(void);\n" + SUM_C.replace("a + b", "a + b + answer()")
    env = {"JUDGE_PATH": f"/absent::{prefix}/bin"}
    assert user_ws.run("sum.c", source, env=env)["verdict"] == "AC"

"""The bundled problems, and the programs away from the checkout."""

import os
import re
import shutil
import subprocess
import tarfile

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


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done
    return done.stdout


def clone_the_work_tree(origin, clone):
    shutil.copytree(ROOT, origin, ignore=lambda at, _: ["build", ".git"] if at == str(ROOT) else [])
    git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        output_of(*git, *step)
    output_of("git", "clone", origin.as_uri(), clone)


def check_the_installation(ws, prefix):
    ws.programs = prefix / "bin"
    reference = prefix / "share/judge/solutions/bomb-line/reference.c"
    ws.judge("run", "bomb-line", reference, cwd=ws.temp, code=0)
    assert ws.json("run", "bomb-line", ws.write("sum.c", SUM_C), cwd=ws.temp)["verdict"] == "WA"
    archive = ws.root / f"{prefix.name}.zip"
    ws.judge("export", "bomb-line", archive, cwd=ws.temp, code=0)
    assert archive.stat().st_size and (prefix / "share/judge/problem.schema.json").is_file()


def check_the_library(ws, prefix):
    env = {**ws.env, "PKG_CONFIG_PATH": str(next(prefix.rglob("judge-sandbox.pc")).parent)}
    flags = output_of("pkg-config", "--cflags", "--libs", "judge-sandbox", env=env).split()
    helper = output_of("pkg-config", "--variable=helper", "judge-sandbox", env=env).strip()
    output_of("cc", prefix / "share/doc/judge/sandbox-example.c", *flags, "-o", ws.root / "confine")
    assert output_of(ws.root / "confine", helper, "/bin/echo", "hi", input="") == "hi\n"


def check_the_archive(ws, daemon, prefix):
    programs = [*prefix.glob("bin/*"), *prefix.glob("libexec/judge/*")]
    loaded = re.findall(r"=> (.*) \(", output_of("ldd", *programs))
    borrowed = {os.path.basename(path) for path in loaded if not path.startswith(str(prefix))}
    assert borrowed <= {"libc.so.6", "libm.so.6", "libresolv.so.2"}
    needs = output_of("readelf", "-V", *programs, *prefix.glob("lib/judge/*"))
    assert max(map(int, re.findall(r"Name: GLIBC_2\.(\d+).*Version", needs))) == 34
    readme = (prefix / "README").read_text()
    assert "glibc 2.34 or later" in readme
    packages = set(re.findall(r"(?m)^(\S+) \S+=\d", readme))
    assert {"libglib2.0-0", "libseccomp2", "libjs-katex", "fonts-katex"} <= packages
    assert packages | {"LGPL-2.1"} <= set(os.listdir(prefix / "licences"))

    check_the_installation(ws, prefix)
    # Throwing in C++ and parsing XML take the functions that an old C library lacks.
    for name, words in (("info.toml", "info.toml:1:"), ("problem.xml", "problem.xml")):
        package = ws.write(f"{name}-package/{name}", "<").parent
        assert words in ws.judge("show", package, code=2).stderr
    ws.problem()
    daemon.data = ws.temp / "data"
    assert daemon.start().submit()["result"]["verdict"] == "AC"


@pytest.mark.slow
def test_a_clone_builds_itself_and_installs(user_ws, daemon, monkeypatch):
    # It takes the objects that scripts/test has just compiled, and must add none to them.
    monkeypatch.setenv("CCACHE_READONLY", "1")
    ws, top = user_ws, user_ws.root.parent
    clone, build = top / "a clone", top / "a clone/build/release"
    clone_the_work_tree(top / "origin", clone)

    def script(*args):
        command = [clone / "scripts/judge", *args]
        return subprocess.run(command, cwd=ws.temp, capture_output=True, text=True, check=True)

    first, second = script("list"), script("list")
    assert "Building" in first.stderr and second.stderr == ""
    assert [line.split()[0] for line in first.stdout.splitlines()] == SLUGS

    output_of("meson", "install", "-C", build, "--destdir", top / "installed")
    package = output_of(clone / "scripts/deb", top).strip()
    output_of("dpkg-deb", "--raw-extract", package, top / "deb")
    output_of("tar", "-C", top, "-xf", output_of(clone / "scripts/archive", top).strip())
    output_of("meson", "dist", "-C", build, "--no-tests", "--formats", "gztar")
    with tarfile.open(next(build.glob("meson-dist/*.tar.gz"))) as archive:
        released = {member.name.split("/", 1)[1] for member in archive if member.isfile()}
    assert released == set(output_of("git", "-C", clone, "ls-files", "-z").split("\0")[:-1])
    shutil.rmtree(clone)

    check_the_installation(ws, top / "installed/usr/local")
    assert ws.json("verify", "bomb-line", cwd=ws.temp, code=0)["ok"]
    check_the_installation(ws, top / "deb/usr")
    check_the_library(ws, top / "deb/usr")
    check_the_archive(ws, daemon, next(top.glob("judge-*-linux-*/")).rename(top / "any folder"))
    assert "libseccomp2" in output_of("dpkg-deb", "--field", package, "Depends")
    assert "\nUser=judge\n" in (top / "deb/lib/systemd/system/judged.service").read_text()
    assert "adduser" in (top / "deb/DEBIAN/postinst").read_text()
    assert (top / "deb/usr/share/man/man1/judge.1.gz").is_file()

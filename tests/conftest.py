import os
import shutil
import signal
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from cluster_support import Cluster
from daemon_support import Daemon
from page_support import Browser, chromium
from support import LEVELS, PROGRAMS, Workspace

# An id that no account has, so that it owns nothing but what a test gives it.
ORDINARY_USER = 54321

# A shell makes its background jobs ignore Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def scratch():
    """Shared by all workers of a run, so that each source is compiled once."""
    if "JUDGE_TEST_SCRATCH" in os.environ:
        yield Path(os.environ["JUDGE_TEST_SCRATCH"])
        return
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture
def ws(scratch):
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        os.chmod(folder, 0o755)
        ws = Workspace(Path(folder) / "workspace", scratch / "cache")
        yield ws
        if reports := ws.race_reports():
            pytest.fail(reports, pytrace=False)


def become_ordinary_user(ws, scratch):
    if os.geteuid() != 0:
        return
    ws.programs = ws.root.parent / "programs"
    ws.programs.mkdir()
    for program in PROGRAMS.glob("judge*"):
        if program.is_file():
            shutil.copy(program, ws.programs)
    cache = scratch / "ordinary-cache"
    cache.mkdir(exist_ok=True)
    for folder in (cache, ws.temp, ws.races, ws.root):
        os.chown(folder, ORDINARY_USER, ORDINARY_USER)
    ws.env["JUDGE_CACHE_DIR"] = str(cache)
    ws.as_user = {"user": ORDINARY_USER, "group": ORDINARY_USER, "extra_groups": []}


@pytest.fixture
def user_ws(ws, scratch):
    """A workspace in which `judge` runs as an ordinary user, even if the tests run as root."""
    become_ordinary_user(ws, scratch)
    return ws


@pytest.fixture(params=[f"{level}-{user}" for level in LEVELS for user in ("self", "ordinary")])
def any_ws(request, ws, scratch):
    """A workspace at each sandbox level, as each kind of user."""
    ws.env["JUDGE_SANDBOX"], user = request.param.split("-")
    if user == "ordinary":
        become_ordinary_user(ws, scratch)
    return ws


@pytest.fixture
def daemon(ws):
    """A daemon on `ws`, not yet started."""
    daemon = Daemon(ws)
    yield daemon
    daemon.stop()


@pytest.fixture
def cluster(daemon):
    """Starts NATS, that daemon and workers on demand."""
    with ExitStack() as stack:
        yield Cluster(daemon, stack)


@pytest.fixture(scope="session")
def driver():
    """One Chromium for all the tests that a process runs."""
    with chromium() as driver:
        yield driver


@pytest.fixture
def browser(driver, daemon):
    """A tab of it with nothing stored, for that daemon's page."""
    browser = Browser(driver, daemon)
    browser.emulate(1200, "light")
    yield browser
    assert browser.close() == []

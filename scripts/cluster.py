"""Runs the cluster of scripts/cluster: cluster.py PATH_OF_JUDGED [--check] [OPTION...]"""

import argparse
import json
import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from typing import Any

WORKERS = 2
STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
TICK_SECONDS, STOP_SECONDS = 0.1, 20


class Cluster:
    """Its processes stop in the reverse of the order in which they started."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="judge-")))
        self.environment = {**os.environ, "JUDGE_NATS_TOKEN": secrets.token_hex(24)}
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.stop_wanted = False
        self.stop_status = 0
        self.url = self.admin_token = ""

    def start(self, name: str, *command: str | Path) -> None:
        """In a group of its own, so that Ctrl-C reaches only us; it ends even if we are killed."""
        with (self.folder / f"{name}.log").open("wb") as log:
            self.processes[name] = subprocess.Popen(
                ["setpriv", "--pdeathsig", "TERM", *command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.environment,
                process_group=0,
            )
        self.stack.callback(stop, self.processes[name])

    def log(self, name: str) -> list[str]:
        return (self.folder / f"{name}.log").read_text(errors="replace").splitlines()

    def tick(self) -> None:
        """Waits a moment, and exits if a signal has come or a process has ended."""
        time.sleep(TICK_SECONDS)
        if self.stop_wanted:
            sys.exit(self.stop_status)
        ended = [name for name, process in self.processes.items() if process.poll() is not None]
        # Once all is up, a worker may be killed to see what happens.
        if self.url and len(ended) == 1 and ended[0].startswith("worker"):
            return
        if ended:
            sys.exit("\n".join([f"cluster: {ended[0]} has ended:", *self.log(ended[0])[-5:]]))

    def await_line(self, name: str, marker: str) -> str:
        """What follows the marker in a line of that log."""
        while True:
            self.tick()
            for line in self.log(name):
                if marker in line:
                    return line.split(marker)[1].strip()

    def get(self, path: str) -> Any:
        headers = {"Authorization": f"Bearer {self.admin_token}"}
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", headers=headers)
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(request, timeout=STOP_SECONDS) as reply:
            return json.load(reply)


def stop(process: subprocess.Popen[bytes]) -> None:
    process.send_signal(signal.SIGINT)
    try:
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def start_all(cluster: Cluster, judged: str, data: Path, options: list[str]) -> None:
    settings = {
        "listen": "127.0.0.1:-1",
        "jetstream": {"store_dir": str(cluster.folder)},
        "authorization": {"token": cluster.environment["JUDGE_NATS_TOKEN"]},
    }
    (cluster.folder / "nats.conf").write_text(json.dumps(settings))
    cluster.start("nats", "nats-server", "-c", cluster.folder / "nats.conf")
    nats = ["--nats", "nats://" + cluster.await_line("nats", "client connections on ")]
    defaults: list[str | Path] = ["--listen", "127.0.0.1:0", "--data", data, "-j", "0"]
    cluster.start("daemon", judged, *nats, *defaults, *options)
    url = cluster.await_line("daemon", "listening on ")
    cluster.admin_token = (data / "admin.token").read_text().strip()
    cluster.environment["JUDGE_TOKEN"] = (data / "worker.token").read_text().strip()
    cores = str(max(1, len(os.sched_getaffinity(0)) // WORKERS))
    names = [f"worker-{number + 1}" for number in range(WORKERS)]
    for name in names:
        cluster.start(name, judged, "--worker", *nats, "--server", url, "--name", name, "-j", cores)
    for name in names:
        cluster.await_line(name, "working for ")
    cluster.url = url
    print(f"listening on {url}")
    print("sign in as admin:", cluster.await_line("daemon", "sign in as admin: "))
    print(f"logs in {cluster.folder}", flush=True)


def await_references(cluster: Cluster) -> list[Any]:
    """The problems, once no reference solution that a worker can take is left."""
    while True:
        cluster.tick()
        ready = any(worker["ready"] for worker in cluster.get("workers")["workers"])
        loading = any(p["status"] == "loading" for p in cluster.get("problems")["problems"])
        jobs = [job for job in cluster.get("queue")["jobs"] if job["kind"] == "reference"]
        if ready and not loading and all(job["waiting_reason"] for job in jobs):
            return list(cluster.get("problems")["problems"])


def report_references(cluster: Cluster) -> bool:
    passed = 0
    problems = await_references(cluster)
    for problem in problems:
        results = problem["references"]
        passed += bool(results) and all(result["verdict"] == "AC" for result in results)
        lines = [f"{r['file']:<16} {r['verdict']:<4} by {r.get('worker')}" for r in results]
        for line in lines or [problem["error"] or "no reference was judged"]:
            text = f"{problem['slug']:<20} {line}"
            print("".join(letter if letter.isprintable() else "?" for letter in text))
    print(f"{passed} of {len(problems)} problems have accepted references", flush=True)
    return passed == len(problems)


def main() -> int:
    parser = argparse.ArgumentParser(
        "scripts/cluster",
        usage="%(prog)s [--check] [--data DIR] [OPTION OF judged...]",
        description="Runs a NATS server, a daemon and two workers on loopback.",
        allow_abbrev=False,
    )
    parser.add_argument("--check", action="store_true", help="stop once the references are judged")
    parser.add_argument("--data", type=Path, metavar="DIR", help="keep the daemon's state in DIR")
    own, options = parser.parse_known_args(sys.argv[2:])
    with ExitStack() as stack:
        cluster = Cluster(stack)
        cluster.stop_status = 1 if own.check else 0
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: setattr(cluster, "stop_wanted", True))
        start_all(cluster, sys.argv[1], own.data or cluster.folder / "data", options)
        all_accepted = report_references(cluster)
        while not own.check:
            cluster.tick()
    return 0 if all_accepted else 1


if __name__ == "__main__":
    sys.exit(main())

"""Workers beside a single machine: cluster_rows.py FOLDER_OF_THE_PROGRAMS"""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from cluster_support import Cluster
from daemon_rows import new_daemon, sums
from daemon_support import verdict
from support import SUM_C, wait_until

JOBS, ROUNDS, TESTS = 100, 5, 10
SIMULATED_WORKERS, SIMULATED_JOBS, SIMULATED_WAIT_MS = 200, 5000, 50
# Each of the ten tests spins until it has used 9 ms, which with its start makes a job of 100 ms.
SPINNING_C = "#include <time.h>\n" + SUM_C.replace("{", "{ while (clock() < 9000) continue;")


def new_cluster(stack, programs):
    cluster = Cluster(new_daemon(stack, programs), stack)
    cluster.daemon.ws.problem(tests=sums(TESTS))
    return cluster


def fill(daemon, source, count):
    """Gives the last of so many judged submissions."""
    sent = [daemon.submit(source, wait=False) for _ in range(count)]
    return [daemon.outcome(submission) for submission in sent][-1]


def jobs_per_second(daemon):
    """Of a rejudge, so that the cost of submitting is left out."""
    start = time.perf_counter()
    rejudge = daemon.rejudge()
    assert rejudge["finished"] == rejudge["total"] > 0 and not rejudge["changes"]
    return rejudge["total"] / (time.perf_counter() - start)


def measure_two_workers(stack, programs):
    cluster, alone = new_cluster(stack, programs), new_cluster(stack, programs).daemon
    daemons = [cluster.start(), alone.start(jobs=2)]
    for name in ("a", "b"):
        cluster.worker(name)
    for daemon in daemons:
        assert verdict(fill(daemon, SPINNING_C, JOBS)) == "AC"
    rounds = [list(map(jobs_per_second, daemons)) for _ in range(ROUNDS)]
    ours, baseline = map(median, zip(*rounds))
    ratio = median(spread / local for spread, local in rounds)
    figures = f"{ours:10.1f}/s{baseline:10.1f}/s{ratio:7.2f}x"
    print(f"{'jobs of 100 ms: two workers / local -j 2':<44}{figures}{'':9}0.9", flush=True)


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def start_simulation(stack, cluster, programs, findings):
    arguments = [cluster.nats.url, cluster.daemon.url, SIMULATED_WORKERS, SIMULATED_WAIT_MS]
    simulation = subprocess.Popen(
        [programs.parent / "tests/simulate", *map(str, arguments)],
        stdin=subprocess.PIPE,
        env={"JUDGE_TOKEN": cluster.worker_token()},
    )
    stack.callback(simulation.wait)
    stack.callback(simulation.kill)
    with simulation.stdin:
        simulation.stdin.write(json.dumps(findings).encode())
    ready = [True] * SIMULATED_WORKERS
    wait_until(lambda: [w["ready"] for w in cluster.daemon.get("workers")["workers"]] == ready)
    return simulation


def measure_ceiling(stack, programs):
    cluster = new_cluster(stack, programs)
    daemon = cluster.start()
    findings = {"report": daemon.ws.run("sum.c", SUM_C)}
    simulation = start_simulation(stack, cluster, programs, findings)
    fill(daemon, SUM_C, SIMULATED_JOBS)
    processes = {"judged": daemon.process, "NATS": cluster.nats.process, "workers": simulation}
    before = {name: cpu_seconds(process.pid) for name, process in processes.items()}
    rate = median(jobs_per_second(daemon) for _ in range(ROUNDS))
    print(f"{f'{SIMULATED_WORKERS} simulated workers':<44}{rate:10.1f}/s")
    for name, process in processes.items():
        each_ms = 1000 * (cpu_seconds(process.pid) - before[name]) / (ROUNDS * SIMULATED_JOBS)
        print(f"{f'  CPU time for each job, of {name}':<44}{each_ms:9.2f} ms")


def main(programs):
    print(f"\n{'workers':<44}{'cluster':>12}{'baseline':>12}{'ratio':>8}{'':8} must reach")
    for measure in (measure_two_workers, measure_ceiling):
        with ExitStack() as stack:
            measure(stack, Path(programs).resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])

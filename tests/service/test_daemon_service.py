"""Event streams, limits, and the daemon's descriptions of itself."""

import re
import resource
import socket
from contextlib import ExitStack, closing

from contest_support import basic
from daemon_support import BIG_INPUT, NARROW_C, STUCK_C, open_problem, until_done, verdict
from openapi_support import Description
from support import ROOT, SUM_C, wait_until

EVERY_STEP = ["queued", "running", "1", "2", "3", "done"]


def steps(events):
    return [event["data"].get("status") or event["data"]["test"]["name"] for event in events]


def test_events_tell_of_each_step_and_resume_after_a_restart(ws, daemon):
    ws.problem()
    kim, lee = daemon.start().user("kim"), daemon.user("lee")
    with kim.events() as own, lee.events() as other:
        first = kim.submit(wait=False)
        seen, overheard = until_done(own, first), until_done(other, first)
    assert steps(seen) == EVERY_STEP
    assert overheard == [event for event in seen if event["event"] != "test"]

    missed = [kim.submit(wait=False) for _ in range(30)]
    kim.outcome(missed[-1])
    with kim.events():
        daemon.stop()
    last = daemon.start().submit(wait=False)
    with kim.events(seen[-1]["id"]) as events:
        ids = [event["id"] for event in until_done(events, last)]
    assert len(ids) > 90 and ids == list(range(seen[-1]["id"] + 1, ids[-1] + 1))
    kim.get("events", headers={"Last-Event-ID": "x"}, status=400)


def test_a_submission_is_judged_while_500_streams_and_50_requests_stay_open(ws, daemon):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    ws.problem()
    kim = daemon.start().user("kim")
    head = f"HTTP/1.1\r\nHost: judge\r\nAuthorization: Bearer {kim.token}\r\n"
    halves = [
        ("GET /", f"api/v1/problems {head}\r\n", b"200"),
        (f"POST /api/v1/submissions {head}Content-Length: 2\r\n\r\n{{", "}", b"400"),
    ] * 25
    with ExitStack() as stack:
        streams = [stack.enter_context(kim.events()) for _ in range(500)]
        address = ("127.0.0.1", daemon.port)
        slow = [stack.enter_context(socket.create_connection(address, 60)) for _ in halves]
        for link, (start, _, _) in zip(slow, halves):
            link.sendall(start.encode())
        done = kim.submit()
        assert verdict(done) == "AC"
        # A daemon that had waited for these to time out could not answer them now.
        for link, (_, rest, status) in zip(slow, halves):
            link.sendall(rest.encode())
            assert link.recv(4096).split()[1:2] == [status]
        for stream in streams:
            assert steps(until_done(stream, done)) == EVERY_STEP
        assert b"judge_event_streams 500\n" in kim.get("/metrics")


def test_connections_past_the_limit_get_429(ws, daemon):
    ws.problem()
    daemon.start(wrapper=["prlimit", "--nofile=450"])
    with ExitStack() as stack:
        for _ in range(450 - 384):
            stack.enter_context(daemon.events())
        assert "connections" in daemon.get("problems", status=429)["error"]["message"]


def test_one_users_streams_and_uploads_are_capped(ws, daemon):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    ws.problem()
    kim, lee = daemon.start().user("kim"), daemon.user("lee")
    head = f"POST /api/v1/submissions HTTP/1.1\r\nAuthorization: Bearer {kim.token}\r\n"
    with ExitStack() as stack:
        for _ in range(1024):
            stack.enter_context(kim.events())
        kim.get("events", status=429)
        address = ("127.0.0.1", daemon.port)
        uploads = [stack.enter_context(socket.create_connection(address)) for _ in range(8)]
        for upload in uploads:
            upload.sendall(f"{head}Content-Length: {2**23}\r\n\r\n".encode() + b" " * (2**23 - 1))
        assert verdict(lee.submit()) == "AC"
        statuses = set()
        for upload in uploads:
            upload.sendall(b" ")
            statuses.add(upload.recv(4096).split()[1])
        assert statuses == {b"400", b"429"}


def test_a_user_may_have_only_so_much_waiting(ws, daemon):
    ws.problem({"limits": {"time_ms": 30000}})
    kim, lee = daemon.start(jobs=1).user("kim"), daemon.user("lee")
    for _ in range(120):
        kim.submit(STUCK_C, wait=False)
        daemon.submit(STUCK_C, wait=False)
    refusal = kim.request("POST", "submissions", {"problem": "sum", "language": "c", "source": ""})
    assert (refusal.status, refusal.headers["Retry-After"]) == (429, "5")
    daemon.submit(STUCK_C, wait=False)
    lee.submit(wait=False)
    assert "lee" in [job["user"] for job in daemon.get("queue")["jobs"][:3]]


def test_metrics_and_the_log_follow_the_work(ws, daemon):
    ws.problem()
    daemon.start().user("kim").submit()
    daemon.get("nothing", status=404)
    lines = daemon.get("/metrics", headers={"Authorization": None}).decode().splitlines()
    assert all(
        re.fullmatch(r'# (HELP|TYPE) judge_.*|judge_\w+({\w+="[\w-]+"})? [\d.e-]+', line)
        for line in lines
    )
    assert 'judge_submissions{verdict="AC"} 1' in lines
    assert 'judge_http_requests_total{status="4xx"} 1' in lines
    assert re.search(r"request POST /api/v1/submissions status=200 ms=\S+ user=kim\n", daemon.log())
    daemon.stop()
    assert daemon.log().count("verdict submission 1 problem=sum verdict=AC") == 1


BODIES = {
    "/judge0/submissions": {"language_id": 50, "source_code": SUM_C},
    "/judge0/submissions/batch": {"submissions": [{"language_id": 50, "source_code": SUM_C}]},
    "/judge0/authenticate": None,
    "/run_code": {"language": "c", "code": SUM_C},
    "/api/v1/grade": {"language": "c", "source": SUM_C, "tests": [{"input": "1 2"}]},
    "/api/v1/submissions": {"problem": "sum", "language": "c", "source": SUM_C},
    "/api/v1/submissions/{id}/challenges": {"input": BIG_INPUT},
    "/api/v1/problems/{slug}/rejudge": {"dry_run": True},
    "/api/v1/problems/{slug}/runs": {"language": "c", "source": NARROW_C},
    "/api/v1/users": {"name": "lee"},
    "/api/v1/users/{name}/credentials": {"password": True},
    "/api/v1/session": None,
}


def test_the_openapi_description_matches_the_routes(ws, daemon):
    open_problem(ws)
    ws.write("problems/sum/statement.pdf", "%PDF")
    kim = daemon.start().user("kim")
    daemon.submit(NARROW_C)
    described = Description(daemon)
    rows = re.findall(
        r'{ "(\w+)", (API|CONTEST)? ?(?:"(\S+)")?,\s+(\w+)',
        (ROOT / "judge/service/http/routes.c").read_text(),
    )
    bases = {"": "", "API": "/api/v1", "CONTEST": "/api/v1/contests/{contest}"}
    # The Contest API has a specification of its own.
    foreign = ("/api", "/api/contests", "/team/submission/{id}")
    table = {(m.lower(), bases[b] + p): access for m, b, p, access in rows if p not in foreign}
    assert set(described.operations) == set(table)
    for tag, access in [("admin", "ACTION_ADMINISTER"), ("workers", "ACTION_WORK")]:
        assert described.tagged(tag) == {route for route in table if table[route] == access}

    token = daemon.post("/judge0/submissions", BODIES["/judge0/submissions"])["token"]
    for route in sorted(described.operations, key=lambda route: route[0], reverse=True):
        if route in described.tagged("workers") | described.tagged("contests"):
            continue
        method, path = route
        file = "KaTeX_Main-Regular.woff2" if "fonts" in path else "app.js"
        number = 50 if "languages" in path else 1
        url = path.format(slug="sum", id=number, name="lee", file=file, token=token)
        url += f"?wait=true&tokens={token}" + "&name=statement.pdf" * path.endswith("/file")
        body = BODIES[path] if method == "post" else None
        method = "HEAD" if path.endswith("/events") else method.upper()
        anonymous = daemon.request(method, url, body, {"Authorization": None})
        assert (anonymous.status == 401) == ("security" not in described.operations[route]), path
        if route in described.tagged("admin"):
            refusal = kim.call(method, url, body, status=403)
            described.check({"$ref": "#/components/schemas/Error"}, refusal)
        sign_in = basic("admin", daemon.token) if path.endswith("/session") else None
        described.check_exchange(route, body, daemon.request(method, url, body, sign_in))


def test_the_openapi_description_matches_the_workers_routes(ws, cluster):
    ws.problem()
    daemon = cluster.start("--lease", 60)
    described, names, used = Description(daemon), {}, set()

    def call(method, path, body=None, query=""):
        route = (method, f"/api/v1/{path}")
        reply = daemon.request(method.upper(), path.format(**names) + query, body)
        if reply.status == 409:
            return None
        described.check_exchange(route, body, reply)
        used.add(route)
        return reply.body

    setup = call("get", "worker-setup", query="?protocol=1")["digest"]
    own = {
        "protocol": 1,
        "version": "1",
        "setup": setup,
        "name": "w",
        "cores": 1,
        "languages": ["c"],
    }
    names["worker"] = call("post", "workers", own)["id"]
    call("post", "workers/{worker}/beats", {"ready": True, "jobs": []})
    daemon.submit(wait=False)
    ticket = {"job": 1, "lease": 1}
    names["digest"] = wait_until(lambda: call("post", "workers/{worker}/claims", ticket))["source"]
    call("get", "files/{digest}", query=f"?worker={names['worker']}&job=1&lease=1")
    assert call("get", "workers")["workers"][0]["running"] == 1
    call("post", "workers/{worker}/results", {**ticket, "trouble": "none"})
    assert call("post", "workers/{worker}/bulk-claims") == {}
    with closing(daemon.begin("grade", BODIES["/api/v1/grade"])):
        lease = wait_until(lambda: call("post", "workers/{worker}/bulk-claims"))
        ticket = {"job": lease["job"], "lease": lease["lease"]}
        call("post", "workers/{worker}/bulk-results", {**ticket, "trouble": "none"})
    call("delete", "workers/{worker}")
    assert described.tagged("workers") <= used


def test_a_browser_may_keep_the_pages_files_and_nothing_else(daemon):
    tag = daemon.start().request("GET", "/static/app.js").headers["ETag"]
    kept = daemon.request("GET", "/static/app.js", headers={"If-None-Match": tag})
    assert (kept.status, kept.body, kept.headers["Cache-Control"]) == (304, b"", "no-cache")
    assert daemon.get("/static/app.js", headers={"If-None-Match": '"older"'}, status=200)
    assert daemon.request("GET", "session").headers["Cache-Control"] == "no-store"

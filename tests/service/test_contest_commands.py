"""`judge contest` as a coach, a judge and teams use it."""

from daemon_support import WRONG_C
from support import SUM_C, wait_until


class Person:
    def __init__(self, daemon, user=None):
        self.ws = daemon.ws
        self.env = daemon.environment()
        if user:
            self.env = {"JUDGE_SERVER": daemon.url}
            self.env.update(JUDGE_USER=user["name"], JUDGE_PASSWORD=user["password"])

    def run(self, *args, code=0):
        done = self.ws.judge(*args, env=self.env, code=code)
        return done.stderr if code == 2 else done.stdout

    def contest(self, action, *args, code=0):
        return self.run("contest", action, "night", *args, code=code)

    def json(self, *args):
        return self.ws.json(*args, env=self.env, code=0)

    def board(self, *args):
        rows = self.json("contest", "scoreboard", "night", *args)["rows"]
        return [(row["name"], row["score"]["num_solved"]) for row in rows]


def night(ws, daemon, *settings):
    ws.problem()
    ws.write("right.c", SUM_C)
    ws.write("wrong.c", WRONG_C)
    coach = Person(daemon.start())
    coach.contest("create", "sum", *settings)
    users = coach.json("contest", "add", "night", "Ann", "=Bo", "--group", "Juniors")["users"]
    return coach, *(Person(daemon, user) for user in users)


def test_a_contest_from_nothing_to_final_results(ws, daemon):
    coach, ann, bo = night(ws, daemon, "--duration", "1h30m", "--name", "Club night")
    assert "not scheduled  1:30:00  Club night" in ann.run("contest", "list")
    assert "not started" in ann.run("submit", "A", "right.c", "--contest", "night", code=2)
    assert "running" in coach.contest("start")
    assert "1:40:00" in coach.contest("extend", "10m")
    assert "entry 1 of night" in ann.run("submit", "a", "wrong.c", "--contest", "night", code=1)
    assert "frozen" in coach.contest("freeze")
    bo.run("submit", "sum", "right.c")
    assert coach.board()[0] == ("=Bo", 1)
    assert ann.board() == coach.board("--public", "--group", "juniors") == [("=Bo", 0), ("Ann", 0)]
    assert "hidden until the thaw" in ann.run("status", "2")
    assert "not ended" in coach.contest("finalize", code=2)

    coach.contest("set", "--duration", "1s")
    wait_until(lambda: "ended, frozen" in ann.contest("show"))
    coach.contest("thaw")
    assert "(night): final" in coach.contest("finalize")
    assert ann.contest("results").splitlines()[1].startswith('1,2,"\'=Bo"')
    assert ann.contest("results", "--tsv").splitlines()[1].startswith("2\t1\tGold Medal\t1\t")
    assert "submitted" in coach.contest("delete", code=2)

    late = Person(daemon, coach.json("user", "add", "Cy", "--passwords")["users"][0])
    coach.run("contest", "create", "other", "sum")
    coach.run("contest", "delete", "other")
    assert "Your run ends" in late.contest("virtual")
    assert "Cy" in late.contest("scoreboard", "--virtual")
    assert "has ended" in late.contest("virtual", "--stop")


def test_a_judge_answers_and_rules(ws, daemon):
    coach, ann, bo = night(ws, daemon, "--start", "now")
    jo = Person(
        daemon, coach.json("user", "add", "Jo", "--role", "judge", "--passwords")["users"][0]
    )
    ann.contest("ask", "Is a > 0?\x1b[2J", "--problem", "A")
    waiting = jo.contest("questions", "--unanswered", "--problem", "a")
    assert "from Ann" in waiting and "\x1b" not in waiting
    assert jo.contest("questions", "--category", "SysOps") == "none\n"
    jo.contest("answer", "1", "For Ann")
    assert "--again" in jo.contest("answer", "1", "For all", "--all", code=2)
    jo.contest("answer", "1", "For all", "--all", "--again")
    jo.contest("announce", "Sit down", "--to", "=Bo")
    assert "only the jury" in ann.contest("announce", "Pizza", code=2)
    told = bo.json("contest", "questions", "night")["clarifications"]
    assert [each["text"] for each in told] == ["For all", "Sit down"]

    ann.run("submit", "sum", "wrong.c", code=1)
    jo.contest("override", "1", "rte")
    assert "RTE" in jo.contest("submissions")
    jo.contest("override", "1", "ac", "--reason", "Our test is wrong")
    assert jo.contest("submissions", "--team", "ann").splitlines()[1].split()[2:6] == [
        "Ann",
        "A",
        "c",
        "AC",
    ]
    jo.contest("ignore", "1")
    assert jo.board() == [("=Bo", 0), ("Ann", 0)]
    jo.contest("ignore", "1", "--undo")
    assert "0:10:00 extra, +5" in coach.contest(
        "team", "Ann", "--extra-time", "10m", "--penalty", "5"
    )
    jo.contest("team", "=Bo", "--disqualify")
    assert jo.board() == [("Ann", 1)]
    assert "disqualified" in jo.contest("people")
    assert "Our test is wrong" in jo.contest("log")
    ann.contest("ignore", "1", code=2)
    coach.contest("remove", "Ann")
    ann.run("submit", "sum", "right.c", "--contest", "night", code=2)


def test_a_reset_ends_the_old_password(ws, daemon):
    coach, ann, _ = night(ws, daemon)
    renewed = Person(daemon, coach.json("user", "reset", "Ann")["users"][0])
    assert "password is wrong" in ann.contest("show", code=2)
    assert "your team   Ann" in renewed.contest("show")
    # With half of them, it must not fall back on the admin's token.
    del renewed.env["JUDGE_PASSWORD"]
    assert "both" in renewed.contest("show", code=2)


def test_settings_are_read_as_people_write_them(ws, daemon):
    coach, *_ = night(ws, daemon)
    coach.env["TZ"] = "JST-9"
    flags = ["--start", "2090-01-31 14:00", "--freeze", "1H", "--medals", "1, 2,3", "--private"]
    made = coach.json("contest", "set", "night", *flags, "--interval", "0:00:30")
    assert made["start_time"] == "2090-01-31T05:00:00.000Z" and made["medals"] == [1, 2, 3]
    assert (made["scoreboard_freeze_duration"], made["public"]) == ("1:00:00.000", False)
    assert "freeze" not in coach.contest("set", "--freeze", "none")
    for wrong in ("90", "1:30", "30m1h", "1.5h", ""):
        assert "--duration: expected a length" in coach.contest("set", "--duration", wrong, code=2)
    assert "opposite" in coach.contest("set", "--public", "--private", code=2)
    assert "did you mean 'finalize'" in coach.contest("finalise", code=2)

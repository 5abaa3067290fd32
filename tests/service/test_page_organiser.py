"""The organiser's views and the scoreboards, in Chromium."""

import csv
import functools
import json
import random

import pytest
from contest_support import LONG_NAME, crowd
from daemon_support import WRONG_C, Client, open_problem, round_file
from page_support import LOSE_REPLIES, MARKUP
from support import SUM_C, SUM_TESTS, wait_until

pytestmark = pytest.mark.slow

FORMULA = '=SUM(1,"2")'

KEEP_COPIES = "DataTransfer.prototype.setData = (type, text) => (window.copied = text)"
FILL = """for (const [name, value] of Object.entries(arguments[1])) {
    const control = document.querySelector(`${arguments[0]} [name=${name}]`);
    control[control.type === "checkbox" ? "checked" : "value"] = value;
    ["input", "change"].forEach((kind) => control.dispatchEvent(new Event(kind, { bubbles: 1 })));
}"""


def fill(browser, within, **values):
    browser.find(within)
    browser.script(FILL, within, values)


def act(browser, label):
    browser.find(f"button[aria-label='{label}']")
    browser.script("document.querySelector(arguments[0]).click()", f"button[aria-label='{label}']")


def confirm(browser, title, **values):
    """Answers the dialog that has this title, and waits until it has done its work."""
    browser.expect("dialog h2", title)
    fill(browser, "dialog", **values)
    browser.find("dialog .primary").click()
    browser.expect("dialog")


def downloaded(browser, folder, label, name):
    browser.download(label, folder)
    wait_until(lambda: (folder / name).exists() and (folder / name).stat().st_size)
    return list(csv.reader((folder / name).read_text("utf-8-sig").splitlines()))


def accounts(browser, daemon):
    links = zip(browser.texts("#accounts .name"), browser.texts("#accounts .link"))
    return {name: Client(daemon, link.split("#token=")[1]) for name, link in links}


def test_a_faulty_problem_is_noticed_and_rejudged(ws, daemon, browser):
    open_problem(ws, tests={**SUM_TESTS, "2": ("20 22\n", "43\n")}, title="Sum")
    ws.problem({"title": "Another"}, slug="another")
    daemon.start()
    bob, chloe = daemon.user("Bob Smith"), daemon.user("chloé")
    daemon.user("bobby")
    bob.submit(f"/* {MARKUP} */\n{SUM_C}")
    chloe.submit(WRONG_C.replace("\n", "\r\n"))
    browser.sign_in(daemon)
    browser.go("/admin")
    browser.expect_part("#attention .note", "reference.c gets Wrong answer on test 2.")
    ws.write("problems/another/problem.json", "{")
    browser.expect_part("#attention .note", "another/problem.json")
    browser.audit("overview")
    ws.problem({"title": "Another"}, slug="another")
    ws.write("testcases/sum/2.ans", "42\n")
    browser.expect("#attention .note", "Nothing needs attention.")

    browser.press("Rejudges")
    fill(browser, "#rejudge", problem="sum")
    browser.press("Preview")
    browser.expect("#report", "2 of 2 submissions would change. Nothing was applied.")
    browser.press("#1")
    browser.expect("h1", "Submission 1")
    browser.driver.back()
    browser.expect("h1", "Preview 1: Sum")
    browser.audit("rejudge")
    browser.press("Rejudge…")
    confirm(browser, "Rejudge Sum?")
    browser.expect("h1", "Rejudge 2: Sum")
    daemon.stop()
    daemon.start(port=daemon.port)
    browser.expect("#report", "2 of 2 submissions changed.")
    browser.expect("td .pill", "WA", "AC", "AC", "WA")
    browser.press("Rejudges")
    browser.expect("td a", "Rejudge 2", "Preview 1")
    assert browser.find("[name=problem]").get_property("value") == "sum"
    browser.audit("rejudges")

    browser.go("/submissions")
    browser.send("[name=user]", "CHLOE")
    browser.expect("td.name", "chloé")
    browser.find(".tick").click()
    browser.send("[name=user]", "bob")
    browser.expect(".suggestions a", "Bob Smith", "bobby")
    browser.press("Bob Smith")
    browser.find(".tick").click()
    browser.audit("submissions")
    browser.press("Compare #1 and #2")
    browser.expect("#difference", "They differ in 2 lines.")
    (removed,), (added,) = (
        [line for line in source.splitlines() if "printf" in line] for source in (SUM_C, WRONG_C)
    )
    assert (browser.texts("del"), browser.texts("ins")) == ([f"/* {MARKUP} */", removed], [added])
    assert browser.texts("ins mark") == [" + (a == 20)"]
    browser.audit("compare")
    browser.go("/leaderboards/sum")
    browser.expect("td.name", "Bob Smith")
    browser.audit("leaderboard")


def test_the_overview_shows_workers_and_why_jobs_wait(ws, cluster, browser):
    ws.problem()
    daemon = cluster.start()
    daemon.user("kim").submit(wait=False)
    browser.sign_in(daemon)
    browser.go("/admin")
    browser.expect_part("#attention .note", "must wait: no worker is connected that has c.")
    browser.expect("#queue td.name", "kim")
    cluster.worker("attic")
    browser.expect("#workers td.name", "attic")
    browser.expect("#attention .note", "Nothing needs attention.")
    browser.expect("#queue .empty", "Nothing is waiting.")
    browser.audit("workers")
    cluster.nats.kill()
    browser.expect_part("#attention .bad", "NATS")


def test_no_account_is_lost(ws, daemon, browser, tmp_path):
    ws.problem()
    browser.sign_in(daemon.start())
    browser.go("/admin/users")
    browser.press("Add users")
    browser.expect("#add-users .note", "Type at least one name.")
    names = [FORMULA, MARKUP, LONG_NAME, "김민준"]
    fill(browser, "#add-users", names="\n".join(names) + "\n\n", passwords=True)
    browser.script(LOSE_REPLIES)
    browser.press("Add users")
    browser.expect_part("#add-users .note", "nobody is added twice")
    browser.driver.refresh()
    browser.press("Add users")
    browser.expect("#accounts .name", *names)
    browser.send("[name=names]", "김민준")
    browser.expect_part("#add-users .note", "taken")
    browser.send("[name=names]", "ann\nAnn")
    browser.expect_part("#add-users .note", "listed twice")
    browser.new_tab()
    browser.emulate(1200, "light")
    browser.go("/admin/users")
    first = accounts(browser, daemon)
    assert [user.get("session")["user"] for user in first.values()] == names
    browser.audit("users")

    daemon.user("by command")
    act(browser, "Revoke: by command")
    confirm(browser, "Revoke the sign-in of by command?")
    browser.expect("#users .pill", "revoked")
    daemon.post(f"users/{LONG_NAME}/credentials", {}, status=200)
    act(browser, "New sign-in: 김민준")
    confirm(browser, "Give 김민준 a new sign-in?")
    browser.expect("#accounts .name", "김민준", FORMULA, MARKUP)
    first["김민준"].get("session", status=401)
    accounts(browser, daemon)["김민준"].get("session", status=200)

    links, passwords = browser.texts("#accounts .link"), browser.texts("#accounts .password")
    browser.script(KEEP_COPIES)
    browser.find("#accounts button").click()
    assert browser.script("return copied") == f"김민준\t{links[0]}\t{passwords[0]}"
    saved = downloaded(browser, tmp_path, "Download", "accounts.csv")
    assert saved[1:] == [list(r) for r in zip(["김민준", f"'{FORMULA}", MARKUP], links, passwords)]
    browser.script("window.print = () => null")
    browser.press("Print")
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    browser.picture("slips")
    printed = browser.script("return document.body.innerText")
    assert all(secret in printed for secret in links + passwords) and "Revoke" not in printed
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    browser.script("window.confirm = (question) => (window.asked = question)")
    browser.press("Sign out")
    assert "forgets the links" in browser.script("return asked")
    browser.expect("h1", "Sign in")
    assert passwords[0] not in browser.script("return JSON.stringify(localStorage)")


def test_a_contest_is_run_from_the_page_alone(ws, daemon, browser, tmp_path):
    ws.problem({"title": "Sum"})
    ws.problem({"title": "Twice"}, slug="twice")
    browser.sign_in(daemon.start())
    browser.go("/admin/new")
    fill(browser, "#settings", name="Club Night", duration="90")
    for label in ["Add: Twice", "Add: Sum", "Move up: Sum"]:
        act(browser, label)
    browser.driver.refresh()
    browser.expect(".picked span", "Sum", "Twice")
    browser.audit("new-contest")
    browser.press("Create the contest")
    browser.expect("h1", "Club Night")
    route = "contests/club-night"

    browser.press("Teams")
    fill(browser, "#add-users", names=f"kim\nlee\n{MARKUP}", group="Juniors")
    browser.press("Add people")
    browser.expect("#add-users .note", "Added 3 names.")
    browser.expect("#teams h2", "3 teams")
    assert browser.value("[name=team]") == ""
    fill(browser, "#add-users", names="mate", team=daemon.get(f"{route}/people")["teams"][0]["id"])
    browser.press("Add people")
    browser.expect("#teams .member a", "kim", "mate", "lee", MARKUP)
    browser.expect("#add-users .note", "Added 1 name.")
    fill(browser, "#add-users", names="judy", type="judge")
    browser.press("Add people")
    browser.expect("#accounts .name", "judy", "mate", "kim", "lee", MARKUP)
    judy, mate, kim, lee, rogue = accounts(browser, daemon).values()
    browser.press("Contest")
    browser.press("Start now…")
    confirm(browser, "Start Club Night now?")
    browser.press("Extend…")
    confirm(browser, "Extend Club Night?", more="30")
    browser.expect_part(".figures dd", "2 h")
    daemon.submit()  # so that the contest's own ids differ from those of submissions
    wrong, _, faulty = kim.submit(WRONG_C), mate.submit(), rogue.submit()
    browser.press("Freeze now…")
    confirm(browser, "Freeze the scoreboard of Club Night now?")
    browser.audit("contest")
    lee.submit(problem="twice")
    lee.post(f"{route}/clarifications", {"text": f"Is {MARKUP} allowed?", "problem_id": "sum"})
    ruling = f"{route}/submissions/{faulty['entry']}/rulings"
    daemon.post(ruling, {"verdict": "JE"}, status=200)

    browser.sign_in(judy)
    browser.go("/admin")
    browser.expect_part("#attention .bad", "1 submission got a judge error.")
    daemon.post(ruling, {"ignored": True}, status=200)
    browser.expect("#attention .note", "Club Night has 1 open question.")
    assert browser.texts(".tabs a") == ["Overview", "Contest", "Teams", "Questions (1)", "Log"]
    browser.press("Questions (1)")
    browser.press("Answer…")
    browser.press("No.")
    browser.audit("answer")
    confirm(browser, "Answer lee")
    browser.expect("#open .empty", "No question is waiting.")
    browser.send("[name=announcement]", "Pizza is here.")
    browser.expect("#closed .message", "Pizza is here.", f"Is {MARKUP} allowed?", "No.")
    browser.audit("questions")
    heard = [one["text"] for one in kim.get(f"{route}/clarifications")["clarifications"]]
    assert heard == ["Pizza is here."]
    browser.press("Teams")
    act(browser, f"Change: {MARKUP}")
    confirm(browser, f"Change {MARKUP} in Club Night?", disqualify=True, reason="Copied")
    act(browser, "Change: kim")
    browser.audit("team-dialog")
    confirm(browser, "Change kim in Club Night?", penalty="7")
    browser.expect("#teams .pill", "penalty 7", "disqualified")
    browser.press("Standings")
    browser.expect(".board tbody .try b", "+", "+1")
    browser.script("document.querySelector('.board [title^=\"A:\"]').click()")
    browser.expect("td.name", "mate", "kim")
    act(browser, f"Rule: submission {wrong['id']}")
    browser.audit("ruling-dialog")
    confirm(browser, f"Rule on submission {wrong['id']}?", ruling="ignored", reason="Our fault")
    browser.expect("td .pill", "AC", "WA", "ignored")
    browser.go("/admin/log")
    browser.expect_part(".act", f"Changed the team {MARKUP}")
    assert browser.texts("td.act a")[0] == f"Ruled on submission {wrong['id']}"
    assert "Reason: Our fault" in browser.texts("td.act")[0]
    browser.audit("log")

    # The projector shows the public view even to the admin.
    browser.sign_in(daemon)
    room = browser.driver.current_window_handle
    browser.go("/projector")
    browser.expect(".board tbody .try b", "+", "?")
    assert browser.texts("tbody .penalty") == ["7", "0"] and "Frozen" in browser.texts(".note")[0]
    browser.new_tab()
    browser.emulate(1200, "light")
    browser.go("/admin/people")
    browser.audit("teams")
    browser.go("/admin/settings")
    fill(browser, "#settings", penalty="10")
    browser.audit("settings")
    browser.press("Save")
    confirm(browser, "Change Club Night?")
    browser.press("End now…")
    confirm(browser, "End Club Night now?")
    browser.press("Reveal…")
    confirm(browser, "Reveal the results of Club Night?")
    browser.press("Finalize…")
    confirm(browser, "Finalize Club Night?")
    results = downloaded(browser, tmp_path, "Download CSV", "club-night-results.csv")
    assert "lee" in results[1] and "kim" in results[2] and len(results) == 3
    browser.driver.switch_to.window(room)
    browser.expect(".note", "These results are final.")
    assert browser.texts("tbody .team a, tbody .team span") == ["lee", "kim"]
    assert browser.texts("main img") == []


def test_open_views_follow_a_restart_with_a_changed_round(ws, daemon, browser):
    ws.problem({"title": "Sum"})
    file = round_file(ws, 5)
    daemon.start("--round", file).user("kim").submit()
    room = browser.driver.current_window_handle
    browser.sign_in(daemon)
    browser.go("/projector?contest=nowhere")
    browser.expect(".note", 'There is no contest "nowhere" that you may see.')
    browser.go("/projector?contest=round-20300101-120000")
    browser.expect(".board tbody .try b", "100")
    browser.new_tab()
    browser.go("/admin/questions")
    browser.send("[name=announcement]", "Back soon")
    browser.expect("#closed .message", "Back soon")
    fill(browser, "#announce", announcement="Half typed")

    daemon.stop()
    browser.find("#offline:not([hidden])")
    ws.problem({"title": "Twice"}, slug="twice")
    changes = {"duration_minutes": 600, "problems": ["sum", "twice"]}
    ws.write("round.json", {**json.loads(file.read_text()), **changes})
    daemon.start("--round", file, port=daemon.port)
    browser.expect_part("[name=topic] option", "B. Twice")
    assert browser.value("[name=announcement]") == "Half typed"
    browser.driver.switch_to.window(room)
    browser.expect(".board thead .try", "A", "B")
    browser.expect_part(".banner [role=timer]", "9:5")


ALIGN = """const [pairs, done] = arguments;
import("./static/diff.js").then((diff) => done(pairs.map((pair) => diff.alignLines(...pair))));
"""


def test_compared_sources_keep_every_line_and_share_the_most(ws, daemon, browser):
    @functools.cache
    def shared(left, right):
        if not left or not right:
            return 0
        if left[0] == right[0]:
            return 1 + shared(left[1:], right[1:])
        return max(shared(left[1:], right), shared(left, right[1:]))

    dice = random.Random(1)
    pairs = [[dice.choices("abc", k=dice.randrange(9)) for _ in "lr"] for _ in range(200)]
    ws.problem()
    daemon.start()
    browser.go("/")
    for (left, right), rows in zip(pairs, browser.driver.execute_async_script(ALIGN, pairs)):
        for side, lines in [("left", left), ("right", right)]:
            assert [row[side] for row in rows if row[side] is not None] == [*range(len(lines))]
        same = [left[row["left"]] == right[row["right"]] for row in rows if row["same"]]
        assert same == [True] * shared(tuple(left), tuple(right))


def test_a_board_of_thousands_is_drawn_and_fetched_in_part(ws, daemon, browser):
    ws.problem()
    kim = daemon.start().user("kim")
    daemon.post("contests", crowd(2000))
    browser.go("/projector?contest=icpc")
    browser.expect(".note", "Frozen with 60 minutes left. Later results are hidden.")
    browser.audit("projector")
    names = [row["name"] for row in daemon.get("contests/icpc/scoreboard?view=public")["rows"]]
    browser.script("scrollTo(0, document.body.scrollHeight)")
    shown = browser.until(lambda: browser.texts("tbody .team span"), lambda s: names[-1] in s)
    assert shown == names[-len(shown) :] and len(shown) < 60

    browser.script("scrollTo(0, 0)")
    leader = daemon.get("contests/icpc/scoreboard?view=public&rows=1")["rows"][0]["team_id"]
    daemon.call("PATCH", f"contests/icpc/teams/{leader}", {"hidden": True}, status=200)
    rows = daemon.get("contests/icpc/scoreboard?view=public&rows=100")["rows"]
    top = [text for row in rows[:10] for text in (str(row["rank"]), row["name"])]
    browser.until(lambda: browser.texts("tbody .place, tbody .team span")[:20], top.__eq__)

    browser.sign_in(kim)
    browser.go("/standings")
    browser.expect(".board tfoot .team a", "Team 0")
    assert browser.texts("tbody .team a") == [row["name"] for row in rows]
    asked = browser.script("return performance.getEntriesByType('resource').map((e) => e.name)")
    assert any(url.endswith("/scoreboard?view=public&rows=100") for url in asked)
    fill(browser, "main", search="equipe zoe")
    browser.expect(".board .team a", "Équipe Zoë")

    daemon.post("contests", crowd(8, "ioi", problems=3))
    browser.go("/standings?contest=ioi")
    browser.expect(".subtasks .mark", "30", "0")
    browser.audit("standings")
    fill(browser, "main", group="juniors")
    browser.until(
        lambda: sorted(browser.texts(".board .team a")),
        lambda seen: seen == ["Team 3", "Team 5", "Team 7", LONG_NAME],
    )

"""Taking part in a contest on the page."""

import base64
import re

import pytest
from contest_support import Contest, minutes_from_now, zipped
from daemon_support import WRONG_C, round_file
from page_support import LOSE_REPLIES, MARKUP
from selenium.webdriver.common.keys import Keys
from support import SUM_C
from tls_support import tls_proxy

pytestmark = pytest.mark.slow

SAMPLE = [{"name": "1", "sample": True}]


def expect_clock(browser, pattern):
    browser.until(lambda: browser.texts("#clock")[0], lambda text: re.fullmatch(pattern, text))


def test_a_team_from_before_the_start_to_a_virtual_run(ws, daemon, browser):
    ws.problem({"title": "Sum"})
    lengths = {"duration": "0:05:00", "scoreboard_freeze_duration": "0:01:00"}
    contest = Contest(daemon.start(), name="Cup", began=-30, **lengths)
    (ada,) = contest.add("ada")
    team = f"{contest.path}/teams/{ada.team}"
    daemon.call("PATCH", team, {"extra_time": "1:00:00"})
    browser.go("/problems/sum")
    browser.find("[name=username]").send_keys("ada", Keys.TAB, "wrong", Keys.ENTER)
    browser.expect("#password .note", "the name or the password is wrong")
    browser.send("[name=password]", ada.password)
    browser.expect("h1", "Not found")
    expect_clock(browser, r"starts in 0:\d\d:\d\d")
    contest.change(start_time=minutes_from_now(-10))
    browser.expect("h1", "A Sum")
    assert browser.driver.title.startswith("Started · ")

    browser.press("Ask the jury about this problem")
    browser.find("[name=text]").send_keys(MARKUP, Keys.CONTROL, Keys.ENTER)
    browser.expect(".said .text", MARKUP)
    browser.go("/problems/sum")
    browser.paste_source(WRONG_C)
    answer = {"text": f"No {MARKUP}", "reply_to_id": "1", "to_team_id": ada.team}
    daemon.post(f"{contest.path}/clarifications", answer)
    browser.expect(".said .text", MARKUP, answer["text"])
    browser.expect("#navigation .count", "1 unread")
    assert browser.driver.title.startswith("Answer · ")
    browser.keys(Keys.CONTROL, Keys.ENTER)
    browser.expect(".titled .pill", "tried")
    assert browser.texts("#subtasks") == []
    browser.go("/clarifications")
    browser.expect(".said .pill", "new")
    browser.expect("#navigation .count")
    assert browser.value("[name=about]") == "category=general" and not browser.texts("main img")
    browser.audit("clarifications")

    browser.go("/problems")
    browser.expect_part(".note", "frozen")
    daemon.call("PATCH", team, {"extra_time": "2:00:00"})
    browser.expect_news("Cup now ends at")
    expect_clock(browser, r"1:\d\d:\d\d left")
    browser.expect_part(".card", "120 minutes of extra time")
    browser.audit("problems")
    daemon.call("PATCH", team, {"extra_time": "0:00:00"})
    expect_clock(browser, "ended")
    browser.go("/problems/sum")
    browser.submit(SUM_C)
    browser.expect("#verdict", "Accepted")
    browser.expect_part(".bench .note", "does not count")

    contest.act("thaw")
    browser.go("/problems")
    browser.expect_part("td", "solved in practice")
    browser.press("Take part virtually")
    expect_clock(browser, r"virtual, 0:0\d:\d\d left")
    browser.go("/problems/sum")
    browser.press("Submit")
    browser.expect("#verdict", "Accepted")
    assert browser.texts(".desk .note") == ["Your submissions count in your virtual run."]


def test_subtasks_add_up_and_outputs_are_uploaded(ws, daemon, browser):
    groups = [{"name": "samples", "points": 0, "tests": ["1"]}]
    for name, points in [("2", 30), ("3", 70)]:
        groups.append({"name": f"g{name}", "points": points, "tests": [name]})
        groups[-1]["depends"] = ["samples"]
    ws.problem({"title": "Sum", "tests": SAMPLE, "groups": groups})
    ws.problem({"title": "By hand", "output_only": True}, slug="hand")
    ws.problem(slug="other")
    (ada,) = Contest(daemon.start(), "a", name="Warm-up", problems=["other"]).add("ada")
    Contest(daemon, "b", name="Olympiad", problems=["sum", "hand"], rule="ioi").add("ada")
    browser.sign_in(ada)
    browser.find("#chooser [value=a]").click()
    browser.go("/problems/sum")
    browser.expect(".desk .note", "Your submissions count in Olympiad.")
    browser.find("#chooser [value=b]").click()
    browser.expect(".overview h2", "Olympiad")

    browser.go("/problems/sum")
    browser.submit(SUM_C.replace("a + b", "7LL"))
    browser.expect(".bench td .pill", "WA", "skipped", "skipped")
    ada.submit(WRONG_C)
    browser.expect_news("70 points on A. Sum")
    browser.script(LOSE_REPLIES)
    browser.submit(SUM_C.replace("a + b", "a + b + (a < 0)"))
    browser.expect("#submit .note", "The judge cannot be reached.")
    browser.script("mend()")
    browser.press("Submit")
    browser.expect(".verdict dd", "30 / 100")
    browser.expect("#subtasks .pill", "samples: 0 / 0", "g2: 30 / 30", "g3: 70 / 70")
    assert len(ada.get("submissions")["submissions"]) == 3
    browser.audit("subtasks")

    browser.go("/problems/hand")
    (archive,) = zipped(**{"1_out": "3\n", "2_out": "42\n", "3_out": "0\n"})
    chosen = ws.write("my-outputs.zip", base64.b64decode(archive["data"]))
    browser.find("[name=file]").send_keys(str(chosen))
    browser.expect(".chosen b", "my-outputs.zip")
    browser.press("Submit")
    browser.expect("#verdict", "Accepted")
    browser.expect(".switcher .good .unseen", ", solved", ", solved")
    browser.audit("outputs")
    browser.press("Submission 4")
    browser.expect_part(".card", "A zip file of outputs.")


def test_behind_tls_the_page_outlives_a_restart_with_another_round(ws, daemon, browser):
    ws.problem({"title": "Sum"})
    ws.problem({"title": "Two"}, slug="two")
    kim = daemon.start("--round", round_file(ws, 5)).user("kim")
    with tls_proxy(ws.temp, daemon) as browser.proxy:
        browser.sign_in(kim)
        expect_clock(browser, r"0:\d\d:\d\d left")
        browser.go("/problems/sum")
        browser.paste_source(SUM_C)
        daemon.stop()
        browser.press("Submit")
        browser.expect("#submit .note", "The judge cannot be reached.")
        browser.find("#offline:not([hidden])")
        browser.go("/submissions")
        browser.expect("h1", "Not loaded yet")
        browser.audit("not-loaded")
        daemon.start("--round", round_file(ws, 5, 240, ["two", "sum"]), port=daemon.port)
        browser.expect("h1", "Submissions")
        expect_clock(browser, r"3:\d\d:\d\d left")

        browser.go("/problems/sum")
        browser.expect("h1", "B Sum")
        browser.press("Submit")
        browser.expect("#verdict", "Accepted")
        daemon.stop()
        daemon.start("--round", round_file(ws, 61), port=daemon.port)
        expect_clock(browser, "ended")
        browser.expect("h1", "A Sum")
        browser.press("Submit")
        browser.expect_news("Accepted on A. Sum, too late to count")
        browser.go("/submissions/2")
        browser.expect_part(".note.warn", "does not count")

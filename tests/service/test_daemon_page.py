"""The web page, in Debian's Chromium."""

import pytest
from daemon_support import BIG_INPUT, NARROW_C, WRONG_C, open_problem, round_file
from page_support import MARKUP
from selenium.webdriver.common.keys import Keys
from support import SUM_C, SUM_TESTS, wait_until

pytestmark = pytest.mark.slow

RIVAL = MARKUP.ljust(60, "W")
STATEMENT = f"""# Sum

두 정수를 더하세요: $\\sum_{{i=1}}^{{2}} a_i \\le 10^{{10}}$. {MARKUP} [link](javascript:alert(1))
"""
OVERFLOW = "const e = document.querySelector(arguments[0]); return e.scrollWidth - e.clientWidth"


def test_the_story_of_a_practice_evening(ws, daemon, browser):
    open_problem(ws, title="Sum", ranking="bytes")
    ws.write("problems/sum/statement.md", STATEMENT)
    kim, rival = daemon.start().user("김민준"), daemon.user(RIVAL)

    browser.sign_in(kim)
    assert "token" not in browser.driver.current_url
    wait_until(lambda: daemon.get("problems/sum")["references"])
    browser.go("/problems")
    assert browser.texts("td .pill") == [] and not browser.script("return window.CodeMirror")
    browser.go("/problems/sum")
    browser.find(".statement .katex")
    assert "두 정수를" in browser.texts(".statement")[0] and MARKUP in browser.texts(".statement")[0]
    assert browser.texts("main img, .statement a[href]") == []
    browser.expect(".sample pre", "1 2\n", "3\n")
    browser.find("[name=file]").send_keys(str(ws.write("short.c", NARROW_C)))
    browser.expect_source(NARROW_C)
    browser.find("#submit .primary").send_keys(Keys.ENTER)
    browser.expect("#verdict", "Accepted")
    browser.press("Submission 1")
    browser.find("#source .cm-type")
    assert len(browser.texts(".meter")) == 3 and not browser.find("#challenge").is_displayed()

    browser.sign_in(rival)
    browser.go("/problems/sum")
    browser.paste_source(f"{SUM_C}/* {MARKUP} {'x' * 40} */")
    browser.keys(Keys.CONTROL, Keys.ENTER)
    browser.expect("#verdict", "Accepted")
    browser.go("/submissions/2")
    assert MARKUP in browser.texts("#source")[0]
    browser.go("/leaderboards/sum")
    browser.expect("td.name", "김민준", RIVAL)
    browser.audit("leaderboard")
    browser.emulate(375, "light")
    browser.until(lambda: browser.script(OVERFLOW, "main .scroll"), lambda pixels: pixels == 0)
    browser.emulate(1280, "light")

    browser.go("/submissions/1")
    browser.find("[name=input]").send_keys("nonsense", Keys.CONTROL, Keys.ENTER)
    browser.expect_part("#challenged", "expected two numbers")
    browser.driver.refresh()
    browser.expect_part("#challenged", "expected two numbers")
    assert browser.value("[name=input]") == "nonsense"
    assert browser.find("#challenged").rect["y"] < 600
    browser.audit("submission")
    browser.send("[name=input]", BIG_INPUT)
    browser.expect("#challenged b", "Challenge succeeded: ")
    browser.expect("#verdict", "Wrong answer")
    browser.go("/submissions/2")
    browser.expect_part(".note", "The result stands")
    browser.go("/leaderboards/sum")
    browser.expect("td.name", RIVAL)

    ws.write("testcases/sum/2.ans", "43\n")
    browser.expect("td .stale", "older tests, still counts")
    kim.submit()
    ws.write("testcases/sum/2.ans", SUM_TESTS["2"][1])
    daemon.rejudge()
    browser.go("/leaderboards/sum")
    browser.expect("td.name", "김민준", RIVAL)
    assert browser.texts("main img") == []


def test_a_round_is_live_on_a_phone_in_the_dark(ws, daemon, browser):
    open_problem(ws, title="Sum", limits={"time_ms": 30000})
    kim = daemon.start("--round", round_file(ws, 5.1)).user("kim")
    browser.emulate(375, "dark")
    browser.go("/standings")
    browser.find("[name=token]").send_keys(f"{daemon.url}/#token={kim.token}", Keys.ENTER)
    browser.expect("h1", "Standings")
    assert browser.texts("#clock")[0].startswith("0:5")
    wrong = kim.submit(WRONG_C.replace("20", "1"))
    browser.expect(".board tbody .try small", "1 try")

    stuck_on_the_last = "#include <unistd.h>\n" + SUM_C.replace(
        "printf", "sleep(60 * (a < 0)); printf"
    )
    browser.go(f"/submissions/{kim.submit(stuck_on_the_last, wait=False)['id']}")
    browser.expect(".tests .pill", "AC", "AC")
    browser.expect(".verdict h2", "Running test 3 of 3…")
    browser.go(f"/submissions/{wrong['id']}")
    browser.expect("mark", "3", "4")
    browser.go("/submissions")
    browser.find("[name=verdict]").send_keys("Wrong")
    browser.find("[name=user]").send_keys("kim", Keys.ENTER)
    browser.expect("td .pill", "WA")

    for route in ["problems", "problems/sum", "submissions", "submissions/1", "standings"]:
        browser.go(f"/{route}")
        browser.picture("phone-" + route.replace("/", "-"))
        assert browser.driver.execute_script("return document.body.scrollWidth") <= 375
    assert browser.find("body").value_of_css_property("background-color") == "rgba(16, 19, 26, 1)"
    daemon.call("DELETE", "users/kim")
    browser.expect("h1", "Sign in")


def test_the_page_shows_workers_and_why_a_job_waits(ws, cluster, browser):
    ws.problem()
    daemon = cluster.start()
    browser.sign_in(daemon)
    browser.go(f"/submissions/{daemon.submit(wait=False)['id']}")
    browser.expect(".note.warn", "It cannot start yet: no worker is connected that has c.")
    browser.picture("waiting")
    cluster.worker("attic")
    browser.expect("#worker", "judged by attic")
    browser.picture("judged-by-a-worker")
    browser.go("/admin")
    cluster.worker("cellar", "c,python", jobs=2)
    browser.expect("#workers td.name", "attic", "cellar")
    browser.picture("workers")


def test_the_booklet_has_each_problem_with_its_pictures(ws, daemon, browser):
    script = "<script>localStorage.clear()</script>"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7">{script}</svg>'
    ws.problem({"title": "Sum"}, files={"statement.md": "$|x|$ ![](a.svg)", "a.svg": svg})
    both = {"statement.en.md": "Hello", "statement.sv.md": "# Två\n\nHej"}
    ws.problem({"title": "Two"}, files=both, slug="two")
    ws.problem(slug="practice")
    daemon.start("--round", round_file(ws, 5, problems=["two", "sum"]))
    wait_until(lambda: all(each["revision"] for each in daemon.get("problems")["problems"]))
    browser.sign_in(daemon)
    browser.go("/booklet")
    browser.find(".tools .primary:enabled")
    browser.audit("booklet")
    assert browser.texts("h1") == ["Club night", "A. Two", "B. Sum"]
    picture = browser.find("article img")
    assert picture.get_property("naturalWidth") == 7
    assert picture.get_property("src").startswith("data:")
    browser.find("option[value=sv]").click()
    browser.expect("article h1", "A. Två", "B. Sum")
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert not browser.find("header").is_displayed()
    assert browser.find("article").value_of_css_property("break-before") == "page"

"""The organiser's views and the scoreboards, in Chromium."""

import csv

import pytest
from daemon_support import WRONG_C, Client, open_problem
from support import SUM_C, SUM_TESTS, wait_until

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
FORMULA = '=SUM(1,"2")'
LONG_NAME = "W" * 60

# The daemon gets each POST, but the page never gets its reply.
LOSE_REPLIES = """const real = fetch;
window.fetch = (url, options) => real(url, options)
    .then((reply) => (options.method === "POST" ? Promise.reject(new TypeError("lost")) : reply));
"""
FILL = """for (const [name, value] of Object.entries(arguments[1])) {
    const control = document.querySelector(`${arguments[0]} [name=${name}]`);
    control[control.type === "checkbox" ? "checked" : "value"] = value;
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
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
    where = {"behavior": "allow", "downloadPath": str(folder)}
    browser.driver.execute_cdp_cmd("Browser.setDownloadBehavior", where)
    browser.press(label)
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
    browser.audit("compare")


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

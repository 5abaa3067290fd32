"""What a long scoreboard costs the projector's browser, beside a short one."""

import time
from statistics import median

from contest_support import crowd
from daemons import new_daemon
from page_support import Browser, chromium
from rows import print_line, print_row

FEW, MANY, TRIES, FRAMES, UPDATES = 50, 2000, 25, 600, 5
SCREEN = {"width": 1920, "height": 1080, "deviceScaleFactor": 1, "mobile": False}
# Half a row at each frame, which is faster than anybody reads. It gives the frames' lengths.
SCROLL = """const [count, done] = arguments, times = [];
requestAnimationFrame(function frame(time) {
    scrollTo(0, (35 * times.push(time)) % (document.body.scrollHeight - innerHeight));
    if (times.length <= count) requestAnimationFrame(frame);
    else done(times.slice(1).map((one, index) => one - times[index]));
});"""


def busy_seconds(browser):
    """The CPU time of the page's main thread."""
    metrics = browser.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def update(browser, contest):
    """The cost of a new board in which the leader has dropped, so that every row moves."""
    leader = browser.daemon.get(f"{contest}/scoreboard?view=public&rows=1")["rows"][0]
    browser.daemon.call("PATCH", f"{contest}/teams/{leader['team_id']}", {"hidden": True})
    before = busy_seconds(browser)
    while browser.texts("tbody tr:first-child .team span") == [leader["name"]]:
        time.sleep(0.5)
    return busy_seconds(browser) - before


def watch(stack, programs, driver, teams):
    daemon = new_daemon(stack, programs)
    daemon.ws.problem()
    daemon.start().post("contests", crowd(teams, tries=TRIES), status=201)
    browser = Browser(driver, daemon)
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", SCREEN)
    driver.execute_cdp_cmd("Performance.enable", {})
    browser.go("/projector")
    before = busy_seconds(browser)
    frames = sorted(driver.execute_async_script(SCROLL, FRAMES))
    frame = (busy_seconds(browser) - before) / FRAMES
    browser.script("scrollTo(0, 0)")
    browser.expect("tbody tr:first-child .place", "1")
    updates = [update(browser, "contests/icpc") for _ in range(UPDATES)]
    assert not browser.close()
    return frame, median(frames) / 1000, frames[FRAMES * 99 // 100] / 1000, median(updates)


def measure_projector(stack, programs):
    driver = stack.enter_context(chromium())
    driver.set_script_timeout(600)
    many, few = (watch(stack, programs, driver, teams) for teams in (MANY, FEW))
    print_line(f"the projector, {MANY:,} rows / {FEW} rows")
    names = ["CPU for a frame of scrolling", "a frame, median", "a frame, 99th percentile"]
    for name, ours, baseline in zip([*names, "CPU for a new board"], many, few):
        print_row(f"  {name}", ours, baseline)

"""Drives the web page in Debian's Chromium. $JUDGE_TEST_SCREENSHOTS names a folder for pictures."""

import os
import tempfile
import time
from contextlib import contextmanager

from support import ROOT, wait_until

AXE = ROOT / "build/npm/node_modules/axe-core/axe.min.js"
PATIENCE_SECONDS = 30
PHONE, DESKTOP = 375, 1280

MARKUP = "<img src=x onerror=alert(1)>"

# Each POST reaches the daemon, and its reply is lost until the test calls mend().
LOSE_REPLIES = """const real = fetch;
window.mend = () => { window.fetch = real; };
window.fetch = (url, options) => real(url, options)
    .then((reply) => (options.method === "POST" ? Promise.reject(new TypeError()) : reply));
"""

# Only contrast depends on the colours, so the second scheme needs only that rule.
RUN_AXE = """
const [onlyContrast, done] = arguments;
const options = { resultTypes: ["violations"], preload: false };
if (onlyContrast) options.runOnly = ["color-contrast", "link-in-text-block"];
const faults = (rule) => rule.nodes.map((n) => `${rule.id}: ${n.html} ${n.failureSummary}`);
axe.run(document, options).then((r) => done(r.violations.flatMap(faults)), (e) => done([`${e}`]));
"""

# A notice goes away by itself, so a slow test could miss it.
RECORD_NEWS = """window.told = [];
addEventListener("DOMContentLoaded", () => {
  const list = document.getElementById("news");
  const record = () => told.push(...[...list.children].map((item) => item.textContent));
  if (list) new MutationObserver(record).observe(list, { childList: true });
});
"""

PASTE = """
const editor = arguments[0].CodeMirror;
const clipboardData = new DataTransfer();
clipboardData.setData("text/plain", arguments[1]);
editor.focus();
editor.execCommand("selectAll");
const options = { clipboardData, bubbles: true, cancelable: true };
editor.getInputField().dispatchEvent(new ClipboardEvent("paste", options));
"""


@contextmanager
def chromium():
    # Imported here, since most tests need no browser and the import is slow.
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = "/usr/bin/chromium"
    options.accept_insecure_certs = True
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    # The browser can reach nothing but the tests' own servers.
    flags = ["headless=new", "disable-background-networking", "disable-dev-shm-usage"]
    flags += ["no-proxy-server", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    flags += ["force-prefers-reduced-motion"] + ["no-sandbox"] * (os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        for flag in [*flags, f"user-data-dir={profile}"]:
            options.add_argument(f"--{flag}")
        with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as driver:
            yield driver


class Browser:
    """Reads the page through scripts, since live regions replace their elements at any time."""

    def __init__(self, driver, daemon):
        self.driver, self.daemon = driver, daemon
        self.proxy = None  # an address to use in place of the daemon's
        self.origins = set()
        self.home = driver.current_window_handle
        self.new_tab()

    def new_tab(self):
        self.driver.switch_to.new_window("tab")
        early = {"source": RECORD_NEWS}
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", early)
        return self.driver.current_window_handle

    def close(self):
        """Gives script errors and breaches of the content policy. Refusals are expected."""
        errors = [line for line in self.driver.get_log("browser") if line["source"] != "network"]
        for handle in set(self.driver.window_handles) - {self.home}:
            self.driver.switch_to.window(handle)
            self.driver.close()
        self.driver.switch_to.window(self.home)
        for origin in self.origins:
            stored = {"origin": origin, "storageTypes": "local_storage"}
            self.driver.execute_cdp_cmd("Storage.clearDataForOrigin", stored)
        return errors

    def script(self, text, *arguments):
        return self.driver.execute_script(text, *arguments)

    def go(self, fragment):
        url = self.proxy or self.daemon.url
        self.origins.add(url)
        self.script("document.querySelector('main')?.replaceChildren()")
        if self.driver.current_url == f"{url}/#{fragment}":
            self.script("dispatchEvent(new Event('hashchange'))")
        else:
            self.driver.get(f"{url}/#{fragment}")
        self.find("h1")

    def sign_in(self, client):
        self.go(f"token={client.token}")
        if self.texts("h1") == ["Switch user?"]:
            self.press("Use it in every tab")
            self.expect("h1", "Problems")

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.script(script, selector)

    def until(self, read, good):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not good(seen := read()):
            assert time.monotonic() < deadline, (seen, self.texts("main"))
            time.sleep(0.03)
        return seen

    def expect(self, selector, *texts):
        self.until(lambda: self.texts(selector), lambda seen: seen == list(texts))

    def expect_part(self, selector, part):
        self.until(lambda: self.texts(selector), lambda seen: any(part in text for text in seen))

    def expect_news(self, part):
        self.until(lambda: self.script("return told"), lambda seen: part in "\n".join(seen))

    def find(self, selector):
        return self.until(lambda: self.driver.find_elements("css selector", selector), bool)[0]

    def press(self, text):
        """Clicks the first visible button or link that has this text, once there is one."""
        script = """const found = [...document.querySelectorAll("button:enabled, a, summary")]
            .find((e) => e.textContent.trim() === arguments[0] && e.checkVisibility());
        found?.click();
        return Boolean(found);"""
        self.until(lambda: self.script(script, text), bool)

    def send(self, selector, text):
        """Pastes, and submits by Ctrl+Enter."""
        area = self.find(selector)
        self.script("arguments[0].value = arguments[1]", area, text)
        area.send_keys("\ue009", "\ue007")

    def keys(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def paste_source(self, text):
        """Pastes over all the text in the code editor, which gets the focus."""
        self.script(PASTE, self.find(".CodeMirror"), text)

    def expect_source(self, text):
        script = "return document.querySelector('.CodeMirror')?.CodeMirror.getValue()"
        self.until(lambda: self.script(script), lambda seen: seen == text)

    def submit(self, source):
        self.paste_source(source)
        self.press("Submit")

    def download(self, label, folder):
        where = {"behavior": "allow", "downloadPath": str(folder)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", where)
        self.press(label)

    def value(self, selector):
        return self.script("return document.querySelector(arguments[0]).value", selector)

    def emulate(self, width, scheme):
        self.width, self.scheme = width, scheme
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        features.append({"name": "prefers-reduced-motion", "value": "reduce"})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def picture(self, name):
        if folder := os.environ.get("JUDGE_TEST_SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/{name}.png")

    def audit(self, name):
        """Runs axe-core on the view, light on a desktop and dark on a phone, which it must fit."""
        assert AXE.exists(), "run: source scripts/packages.sh && install_axe"
        if not self.script("return 'axe' in window"):
            self.script(AXE.read_text())
        before = self.width, self.scheme
        for width, scheme in [(DESKTOP, "light"), (PHONE, "dark")]:
            self.emulate(width, scheme)
            wait_until(lambda: self.script("return innerWidth") == width, PATIENCE_SECONDS)
            self.picture(f"{name}-{scheme}")
            faults = self.driver.execute_async_script(RUN_AXE, scheme == "dark")
            assert not faults, f"{name}, {scheme}:\n" + "\n".join(faults)
            assert self.script("return document.documentElement.scrollWidth") <= width, name
        self.emulate(*before)

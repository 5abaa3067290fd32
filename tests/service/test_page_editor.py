"""Writing, trying and submitting a solution on the page, and signing in to it."""

import pytest
from daemon_support import Client, open_problem
from selenium.webdriver.common.keys import Keys
from support import ROOT, SUM_C, SUM_PY

pytestmark = pytest.mark.slow

BROKEN_C = "#include <stdio.h>\nint main(void) {\n    oops;\n}\n"
SIGNATURE = {
    "class": "Adder",
    "method": "add",
    "input": [{"name": "a", "type": "int"}, {"name": "b", "type": "int"}],
    "returns": "int",
}
# Each POST waits until the test calls release().
HOLD_POSTS = """const real = fetch;
const gate = new Promise((resolve) => { window.release = resolve; });
window.fetch = (url, options) => (options.method === "POST" ? gate : Promise.resolve())
    .then(() => real(url, options));
"""
CURSOR = "return document.querySelector('.CodeMirror').CodeMirror.getCursor().line + 1"
IN_EDITOR = "return Boolean(document.activeElement.closest('.CodeMirror'))"
GUESS = """const [cases, done] = arguments;
import("./static/languages.js").then(({ betterLanguage }) =>
    done(cases.map(([text, current]) => betterLanguage(text, current) || current)));
"""


def test_nothing_typed_is_lost_and_a_run_costs_nothing(ws, daemon, browser):
    open_problem(ws, title="Sum", signature=SIGNATURE)
    ws.problem({"title": "Other"}, slug="other")
    kim = daemon.start().user("kim")
    browser.sign_in(kim)
    browser.go("/problems/sum")
    browser.press("Submit")
    browser.expect("#submit .outcome", "Write or open a solution first.")
    browser.find("[name=file]").send_keys(str(ws.write("empty.c", "")))
    browser.expect_part("[role=alert]", "empty.c is empty.")
    browser.find("[name=file]").send_keys(str(ws.write("a.out", b"\x7fELF\0")))
    browser.expect_part("[role=alert]", "a.out is not a text file.")

    browser.paste_source(SUM_PY)
    assert browser.value("[name=language]") == "python"
    browser.keys(Keys.ARROW_RIGHT, "if 1:", Keys.ENTER, "pass", Keys.TAB, "#")
    typed = SUM_PY + "if 1:\n    pass    #"
    browser.expect_source(typed)
    browser.keys(Keys.ALT, Keys.ENTER)
    browser.expect("#trial", "1 of 1 sample passed")
    browser.keys(Keys.ESCAPE, Keys.TAB)
    assert not browser.script(IN_EDITOR)
    browser.press("Try your own input")
    browser.find("[name=input]").send_keys("40 2", Keys.CONTROL, Keys.ENTER)
    browser.expect(".stdout", "42\n")
    assert daemon.get("submissions")["submissions"] == []
    browser.audit("problem-run")

    korean = BROKEN_C.replace("\n", "\r\n").encode() + "// 합\r\n".encode("euc-kr")
    browser.find("[name=file]").send_keys(str(ws.write("broken.c", korean)))
    browser.expect_part(".source-box", "Opened the file broken.c")
    browser.driver.refresh()
    browser.press("Submit")
    browser.expect("#verdict", "Compile error")
    assert daemon.get("submissions/1/source") == korean and browser.value("[name=input]") == "40 2"
    browser.expect_news("Compile error on sum")
    assert browser.driver.title == "CE · Sum · judge"
    browser.press("main.c:3:5")
    assert browser.script(IN_EDITOR) and browser.script(CURSOR) == 3
    browser.audit("problem-compile-error")
    browser.press("Bring back the replaced text")
    browser.expect_source(typed)
    assert browser.value("[name=language]") == "python"

    browser.script(HOLD_POSTS)
    browser.press("Run the samples")
    browser.press("Submit")
    browser.go("/problems/other")
    browser.paste_source(SUM_C)
    browser.script("release()")
    browser.expect_news("Accepted on sum")
    assert browser.texts("h1") == ["Other"] and browser.script(IN_EDITOR)
    browser.find(".source-box [type=checkbox]").click()
    assert browser.find("[name=source]").get_property("value") == SUM_C
    browser.find(".source-box [type=checkbox]").click()

    browser.go("/submissions/1")
    browser.press("main.c:3:5")
    browser.expect("#source .marked", "    oops;\n")
    browser.press("Edit")
    browser.expect_part(".CodeMirror", "oops")
    assert browser.value("[name=language]") == "c"
    for language in ["cpp", "java", "python"]:
        browser.find(f"[name=language] [value={language}]").click()
        browser.press("Insert the class")
        browser.expect_part(".CodeMirror", "class Adder")
    browser.keys("0; ")
    method = "    def add(self, a: int, b: int) -> int:\n"
    browser.expect_source(f"class Adder:\n{method}        0; pass\n")

    first = browser.driver.current_window_handle
    browser.new_tab()
    browser.go("/problems/sum")
    browser.paste_source("print(3)")
    browser.driver.switch_to.window(first)
    browser.expect_source("print(3)")
    browser.sign_in(daemon.user("lee"))
    browser.go("/problems/sum")
    browser.expect_source("")
    browser.find("[name=file]").send_keys(str(ws.write("wide.CPP", "// 합\n".encode("utf-16"))))
    browser.expect_source("// 합\n")
    assert browser.value("[name=language]") == "cpp"
    browser.find(".CodeMirror").click()
    browser.keys(Keys.CONTROL, "z")
    browser.expect_source("")

    # Each bundled solution is recognised, and never taken for another language than its own.
    names = {".cpp": "cpp", ".py": "python", ".java": "java", ".go": "go", ".rs": "rust"}
    files = [path for path in sorted(ROOT.glob("solutions/*/*")) if path.suffix in names]
    cases = [(path.read_text(), now) for path in files for now in ("", names[path.suffix])]
    wanted = [names[path.suffix] for path in files for _ in range(2)]
    assert files and browser.driver.execute_async_script(GUESS, cases) == wanted


def test_links_are_tried_first_and_tabs_follow_each_other(ws, daemon, browser):
    ws.problem()
    kim, lee = daemon.start().user("kim"), daemon.user("lee")
    browser.sign_in(Client(daemon, f"{kim.token}…입니다"))
    browser.expect("h1", "Sign in")
    browser.expect_part(".note.bad", "link is wrong")
    browser.audit("sign-in")
    browser.sign_in(daemon)
    browser.sign_in(Client(daemon, "wrong"))
    browser.expect_part(".note.bad", "link is wrong")
    browser.expect("#account .name", "admin")

    first = browser.driver.current_window_handle
    browser.new_tab()
    browser.go(f"token={kim.token}")
    browser.emulate(1280, "light")
    browser.audit("switch-user")
    browser.press("Use it in this tab only")
    browser.expect("#account .name", "kim")
    browser.driver.switch_to.window(first)
    browser.go("/problems/sum")
    browser.expect("#account .name", "admin")

    third = browser.new_tab()
    browser.sign_in(lee)
    browser.driver.switch_to.window(first)
    browser.expect("#account .name", "lee")
    for _ in range(11):
        lee.submit()
    browser.expect(".titled .pill", "solved")
    browser.press("All your submissions to this problem")
    browser.expect("h1", "Submissions")
    browser.expect("td .pill", *["AC"] * 11)
    browser.press("Sign out")
    browser.driver.switch_to.window(third)
    browser.expect("h1", "Sign in")


def test_a_source_in_a_language_with_no_extension_downloads_as_text(ws, daemon, browser, tmp_path):
    ws.problem()
    daemon.start().submit(SUM_PY, language="pypy")
    browser.sign_in(daemon)
    browser.go("/submissions/1")
    browser.download("Download", tmp_path / "saved")
    browser.until(lambda: [file.name for file in tmp_path.glob("saved/*")], ["sum-1.txt"].__eq__)

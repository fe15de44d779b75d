"""A gyoji who opens the console's link, and from then on only clicks and types."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.support.console import browsing

PATIENCE = 120_000  # In ms. Only a test that fails waits so long.


@contextmanager
def at_the_console(browser, folder, home):
    """The real command, started in `folder` by a user who has never run it."""
    own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home))
    env = os.environ | own | {"PYTHONPATH": str(ROOT)}
    env.pop("GOOGLE_APPLICATION_CREDENTIALS", None)
    command = [sys.executable, "-m", "sheetsync", "console", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as run:
        try:
            link = run.stdout.readline().split()[-1]
            with browsing(browser, link, reduced_motion="reduce") as page:
                page.set_default_timeout(PATIENCE)
                yield AtTheConsole(page)
        finally:
            run.terminate()


class AtTheConsole:
    def __init__(self, page):
        self.page, self.main = page, page.locator("main")

    # Clicking and typing.

    def go(self, control):
        with self.page.expect_event("load"):
            control.click()
        faults = self.page.locator(".notice.error, [aria-invalid]")
        assert not faults.count(), self.main.inner_text()

    def press(self, words, within=None):
        """A link or a button whose name starts with those words."""
        within, name = within or self.main, re.compile(f"^{re.escape(words)}")
        found = within.get_by_role("link", name=name).or_(within.get_by_role("button", name=name))
        assert found.count(), f"Nothing says {words!r} on: {within.inner_text()}"
        self.go(found.first)

    def visit(self, section, *onward):
        self.press(section, self.page.locator("header nav"))
        for words in onward:
            self.press(words)

    def fill(self, fields):
        for label, value in fields.items():
            box = self.main.get_by_label(label, exact=True)
            for folded in box.locator("xpath=ancestor::details[not(@open)]/summary").all():
                folded.click()
            if box.evaluate("box => box.tagName") == "SELECT":
                box.select_option(str(value))
            else:
                box.fill(str(value))

    def next(self, words, is_usual=True):
        """Press Home's one button, which has to say just that, or else a link beside it."""
        if self.page.locator(".next").count() == 0:
            self.visit("Home")
        offered = self.page.locator(".next .primary" if is_usual else ".next a:not(.primary)")
        assert words in offered.all_inner_texts(), self.main.inner_text()
        self.go(offered.filter(has_text=words))

    def write(self, words="Write"):
        self.press(words)
        assert "Written to" in self.main.inner_text()

    # The work.

    def found(self, league, basho, link=None, key=None):
        if link:
            self.press("Connect a Google Sheet")
            self.main.get_by_label("The key file").set_input_files(key)
            self.press("Check the key")
            self.fill({"The sheet's link": link})
            self.press("Check and open it")
        else:
            self.press("Start a new league")
        self.fill({"The league's name": league, "Its first basho": basho})
        self.press("Make the league")

    def set(self, settings):
        self.visit("League", "Settings")
        self.fill(settings)
        self.press("Save the settings")

    def enrol(self, roster):
        *pasted, last = roster
        self.next("Add rikishi")
        self.press("Paste many")
        self.fill({"The rows": "\n".join(", ".join(each.values()) for each in pasted)})
        self.press("Read them")
        self.press("Add them all")
        self.press("Add a rikishi")
        self.fill(last)
        self.press("Add and finish")

    def rank(self, basho, swap, is_usual=True):
        self.next("Make the banzuke", is_usual)
        assert basho in self.main.locator("h1").inner_text()
        upper, lower = (self.main.locator(f"[data-who='{name}']") for name in swap)
        place = upper.locator("..").get_attribute("data-rank")
        lower.drag_to(upper)
        expect(lower.locator("..")).to_have_attribute("data-rank", place, timeout=PATIENCE)
        self.main.locator("#board:not([aria-busy=true])").wait_for()
        self.press("Save")
        self.write()

    def sign_up(self, _basho, answers):
        """Saving one player's answer opens the next player's."""
        self.visit("Home", "Go through the sign-ups")
        self.press("Answer for")
        for _ in answers:
            answer = answers[self.main.locator("h1").inner_text().split()[0]]
            if choice := answer.get("Participation"):
                self.main.get_by_role("button", name=choice).click()
                self.main.get_by_role("button", name=choice, pressed=True).wait_for()
            for kind in ("Training", "Momentum"):
                for attribute, count in re.findall(r"(\w+) (\d)", answer.get(kind, "")):
                    self.count_up(f"More {kind.lower()} in {attribute}", int(count))
            self.count_up("More rest", answer.get("Rest", 0))
            self.press("Save")

    def count_up(self, button, count):
        more = self.main.get_by_role("button", name=button)
        for each in range(1, count + 1):
            more.click()
            expect(more.locator("xpath=../b")).to_have_text(str(each), timeout=PATIENCE)

    def event(self, _basho, shikona, event, value=None):
        self.visit("League", "Events", "Add an event", event)
        boxes = self.main.locator(".fields").first
        boxes.locator("[name=Shikona]").fill(shikona)
        if value:
            label = boxes.locator(".field:has([name=Value]) label").inner_text()
            self.fill({label: value})
        self.press("Add")

    def add(self, tab, cells):
        self.visit("League", tab, "Add ")
        self.fill(cells)
        self.press("Add and finish")

    def newcomer(self, _basho, cells, build, maezumo, gauntlet):
        self.visit("League", "Newcomers")
        self.fill(cells | {"Maezumo wins": maezumo, "Gauntlet wins": gauntlet})
        self.main.get_by_role("radio", name=build).check()
        self.press("Add the newcomer")

    def run(self, button, *_command, is_usual=True):
        self.next(button, is_usual)
        self.write()

    def open_bouts(self, _basho, day):
        """From here on, the page is that day's."""
        self.next("Enter the results")
        assert self.main.locator("h1").inner_text().startswith((f"Day {day} ", f"{day} "))
        rows = self.main.locator(".bout[data-open]").all()
        return [(day, *row.locator("[data-corner] > b").all_inner_texts()) for row in rows]

    def enter(self, _basho, results):
        """By keyboard. The page moves to the next open bout by itself."""
        keys = self.page.keyboard
        for (_, east, _), cells in results.items():
            keys.type(f"{'ew'[cells['Winner'] != east]}{cells['Kimarite']}{cells['Rounds'] or ''}")
            extras = {k: v for k, v in cells.items() if k not in ("Winner", "Kimarite", "Rounds")}
            if extras and self.main.locator("#extras:not([open])").count():
                keys.type("+")
            for name, value in extras.items():
                box = self.main.locator(f"#editor [name='{name}']")
                box.check() if "Fatigue" in name else box.fill(str(value))
            with self.page.expect_response("**/bouts/send"):  # It comes once the bout is written.
                keys.press("Enter")

    def correct(self, basho, bout, cells):
        day, east, _ = bout
        self.visit("Bouts", f"Day {day} ")
        self.main.locator(".bout > a", has_text=east).click()
        self.enter(basho, {bout: cells})

    def paste(self, text):
        self.press("Paste")
        self.fill({"Messages": text})
        self.press("Read it")
        self.write("Take")

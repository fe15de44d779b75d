"""The system's Chromium, headless."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.conftest import missing

LAPTOP, PHONE = 1366, 360
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class Tab:
    """Notes whatever a page should never do: an error, a dialog, or a request beyond the disk."""

    def __init__(self, page):
        self.page, self.faults = page, []
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("pageerror", self.faults.append)
        page.on("requestfailed", self.faults.append)
        page.on("dialog", self._dismiss)
        page.route(lambda url: not url.startswith("file:"), lambda route: route.abort())

    def _dismiss(self, dialog):
        self.faults.append(dialog.message)
        dialog.dismiss()

    def open(self, path, width=LAPTOP, media="screen", scheme="light"):
        self.page.set_viewport_size({"width": width, "height": 800})
        self.page.emulate_media(media=media, color_scheme=scheme)
        self.page.goto(path.as_uri())
        return self.page


@contextmanager
def launched():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        missing("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        browser.close()


@contextmanager
def chromium():
    with launched() as browser:
        yield Tab(browser.new_page())

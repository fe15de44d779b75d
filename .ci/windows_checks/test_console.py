"""A double click opens the console, a second shows the same one, and Quit ends it."""

import html
import re
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urljoin

import requests
from computers import PATIENCE, SCRATCH, plain, windows_path


class Browser:
    def __init__(self, link):
        self.link, self._session = link, requests.Session()
        self.open(link)

    def open(self, address):
        return self._show(self._session.get(urljoin(self.link, address), timeout=PATIENCE))

    def send(self, action, **typed):
        """The form of this page that goes to that address."""
        form = re.search(rf'<form[^>]* action="{action}".*?</form>', self.page, re.DOTALL)
        hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form[0])
        fields = {name: html.unescape(value) for name, value in hidden} | typed
        return self._show(self._session.post(urljoin(self.link, action), fields, timeout=PATIENCE))

    def addresses(self):
        return sorted(set(map(html.unescape, re.findall(r'(?:href|src)="(/[^"]*)"', self.page))))

    def _show(self, response):
        response.raise_for_status()
        self.page, self.kind = response.text, response.headers["Content-Type"]
        return self.page


@contextmanager
def console(computer, line, folder):
    """Ends with Quit, after which the program must stop by itself."""
    with computer.started(line, folder) as process:
        said = ""
        while not (link := re.search(r"http://127\S+", said)):
            more = process.stdout.readline()
            assert more, said
            said += more
        browser = Browser(link[0])
        yield browser
        browser.open("/")
        browser.send("/quit")
        assert process.wait(60) == 0


def links_shown(windows, count):
    deadline = time.monotonic() + 60
    while len(links := windows.browsed.read_text().split()) < count and time.monotonic() < deadline:
        time.sleep(0.2)
    return links


def test_from_a_double_click_to_a_league_in_documents(windows):
    windows.browsed.write_text("")
    double_click = f'"{windows_path(windows.download)}\\sheetsync.cmd"'
    with console(windows, double_click, windows.download) as browser:
        assert links_shown(windows, 1) == [browser.link]
        browser.open("/start/new")
        offered = re.search(r'value="([^"]*)"[^>]* name="where"', browser.page)[1]
        browser.send("/start/new", name="相撲 League", basho="Aki 2024", where=offered)
        assert (windows.documents / "相撲 League.xlsx").is_file()

        assert windows.run(double_click, windows.download).status == 0
        assert links_shown(windows, 2) == [browser.link] * 2
    assert not list(windows.download.rglob("*.xlsx"))


def test_typed_in_the_download_it_offers_documents_too(windows, unsynced):
    shutil.copy(unsynced, windows.download.parent / "E=W.xlsx")
    with console(windows, r"sheetsync console ..\E=W.xlsx", windows.download) as browser:
        assert "Demo league" in browser.page
        assert r'value="C:\users\root\Documents"' in browser.open("/start/new")


def test_a_dropped_workbook_has_the_same_pages_as_on_linux(both, linux, windows):
    lines = {
        linux: f"{linux.program} console league.xlsx --no-browser",
        windows: f'sheetsync "{windows_path(both[windows])}\\league.xlsx"',
    }
    seen = {linux: {}, windows: {}}
    for computer, folder in both.items():
        with console(computer, lines[computer], folder) as browser:
            for address in browser.addresses():
                words = re.sub(r"<[^>]*>", " ", browser.open(address))
                words = words.replace(windows_path(folder), "").replace(str(folder), "")
                words = re.sub(rf"(C:/|{re.escape(str(SCRATCH))})\S+", "(path)", plain(words))
                seen[computer][address] = [browser.kind, *words.split()]
    assert "/bouts" in seen[linux]
    assert sorted(seen[windows]) == sorted(seen[linux])
    for address in seen[linux].keys() - {"/start"}:  # That one lists this computer's leagues.
        assert seen[windows][address] == seen[linux][address], address

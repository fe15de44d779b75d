"""Who is let in, and what they may send."""

import mimetypes
import queue
import re
import socket
import subprocess
import sys
from urllib.parse import urljoin, urlsplit

import pytest
import requests

from sheetsync.console.guard import MOST_MB, local
from sheetsync.console.server import Console
from tests.support.console import TOKEN, Gyoji, Page


def addresses(site, method):
    rules = (each for each in site.url_map.iter_rules() if method in each.methods)
    return [re.sub("<[^>]+>", "x", each.rule) for each in rules]


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%E5%8A%9B"])
def test_without_the_token_every_address_is_refused_with_nothing_of_the_league(book, method, query):
    site = Gyoji(book).site
    for address in [*addresses(site, method), "/nowhere"]:
        answer = site.test_client().open(address + query, method=method)
        assert answer.status_code == 403, address
        assert not re.search("Aoi|league.xlsx|Aki", answer.text)


def test_the_token_becomes_a_cookie_and_leaves_the_address(book):
    answer = Gyoji(book).site.test_client().get(f"/jobs/odds?token={TOKEN}&east=Aoi")
    assert answer.location == "/jobs/odds?east=Aoi"
    assert "HttpOnly" in answer.headers["Set-Cookie"]
    assert TOKEN not in answer.headers["Set-Cookie"]


@pytest.mark.parametrize("host", ["example.org", "localhost:81", "localhost.example.org", ""])
def test_a_foreign_host_is_refused_even_with_the_token(book, host):
    answer = Gyoji(book).client.get(f"/?token={TOKEN}", headers={"Host": host})
    assert (answer.status_code, "Aki" in answer.text) == (403, False)


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_can_send_no_form_and_choose_no_option(book, site):
    gyoji, headers = Gyoji(book), {"Sec-Fetch-Site": site}
    [form] = (each for each in gyoji.open("/jobs/sync").forms if each.method == "post")
    assert gyoji.client.post(form.action, data=form.fields, headers=headers).status_code == 403
    assert gyoji.client.get("/runs/mirror?file=a.xlsx", headers=headers).location == "/runs/mirror"


def test_every_form_needs_its_csrf_token(book):
    gyoji, before = Gyoji(book), book.read_bytes()
    gyoji.open("/jobs/sync")
    for address in addresses(gyoji.site, "POST"):
        assert gyoji.client.post(address, data={"nonce": "1"}).status_code == 400, address
    assert book.read_bytes() == before


def test_no_link_writes_and_no_page_breaks_its_own_policy(small, tmp_path):
    small.sync()
    small.rikishi("<script>alert(1)</script>", "M3e").type_in("Matches", 1, rounds=9)
    book = small.save(tmp_path / "league.xlsx")
    gyoji, before = Gyoji(book), book.read_bytes()
    seen, waiting = set(), ["/"]
    while waiting and len(seen) < 400:
        answer = gyoji.client.get(waiting.pop(0), follow_redirects=True)
        assert answer.status_code == 200, answer.request.url
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        if answer.mimetype == "text/html":
            assert not re.search(r"<script>|<style| style=| on[a-z]+=", answer.text)
            links = {each for each in links_of(answer) if not each.startswith("/start/")} - seen
            seen |= links
            waiting += sorted(links)
    assert len(seen) > 40
    assert book.read_bytes() == before


@pytest.mark.parametrize("odd", ["", "-1", "9" * 5000, "\u00b2", "\x00\n{0}\\1("], ids=range(5))
def test_no_odd_option_breaks_a_page(book, odd):
    names = "page find basho day bout block who shikona field row name file answer back q from"
    gyoji, options = Gyoji(book), dict.fromkeys(names.split(), odd)
    for address in addresses(gyoji.site, "GET"):
        assert gyoji.client.get(address, query_string=options).status_code < 500, address


def links_of(answer):
    for _, link in Page(answer).links:
        found = urlsplit(urljoin(answer.request.url, link))
        if found.netloc == "localhost":
            yield f"{found.path}?{found.query}"


def test_too_large_a_form_is_told_the_limit(book):
    gyoji = Gyoji(book)
    page = gyoji.press(gyoji.open("/jobs/sync"), "Write", {"text": "x" * (MOST_MB + 1) * 2**20})
    assert (page.status, f"{MOST_MB} MB" in page.text) == (413, True)


def test_a_read_only_console_previews_but_never_writes(book):
    gyoji, before = Gyoji(book, read_only=True), book.read_bytes()
    page = gyoji.open("/jobs/sync")
    assert "Kensho" in page.text
    [form] = (each for each in page.forms if each.method == "post")
    assert form.buttons == []
    assert gyoji.client.post(form.action, data=form.fields).status_code == 403
    assert book.read_bytes() == before


def test_a_form_of_one_league_is_not_written_to_another(book, small, tmp_path):
    gyoji = Gyoji(book)
    page = gyoji.open("/jobs/sync")
    gyoji.desk.open(Gyoji(small.save(tmp_path / "other.xlsx")).desk.book)
    assert gyoji.press(page, "Write").status == 409


@pytest.mark.parametrize(
    "address", ["//example.org", "/\\example.org", "https://example.org", "/\t/x", "x", "", None]
)
def test_a_form_leads_back_only_to_the_console(address):
    assert (local(address, "/runs"), local("/bouts?day=2")) == ("/runs", "/bouts?day=2")


def test_the_command_prints_its_link_first_and_serves_on_loopback(book, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    command = [sys.executable, "-m", "sheetsync", "console", book, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as console:
        try:
            link = re.search(r"http://127\.0\.0\.1:\d+/\S+", console.stdout.readline())[0]
            assert "Aki 2024" in requests.get(link, timeout=60).text
            assert requests.get(link.partition("?")[0], timeout=60).status_code == 403
        finally:
            console.terminate()


def test_the_browser_is_opened_at_the_link(cli, monkeypatch):
    opened, served = queue.Queue(), []
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(Console, "serve", lambda self: served.append(self.link))
    assert cli("console", "--port", 0).exit_code == 0
    assert [opened.get(timeout=60)] == served


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(book):
    mimetypes.add_type("text/plain", ".js")
    assert Gyoji(book).client.get("/static/console.js").mimetype == "text/javascript"


def test_a_port_that_is_taken_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("console", "--port", taken.getsockname()[1], "--no-browser")
    assert (result.exit_code, "cannot be used" in result.stderr) == (2, True)

"""The console as a gyoji meets it: page by page through Flask's client, or served to Chromium."""

import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

from sheetsync.console.application import application
from sheetsync.console.book import Book
from sheetsync.console.desk import Desk
from sheetsync.console.server import Console

TOKEN = "the-token"


@dataclass
class Form:
    action: str
    method: str
    fields: MultiDict = field(default_factory=MultiDict)
    buttons: list = field(default_factory=list)  # Each one's attributes, and its words as "text".


class Page(HTMLParser):
    """`text` is what can be read on it, `links` has each link's words and address."""

    def __init__(self, response):
        super().__init__()
        self.response, self.status, self.html = response, response.status_code, response.text
        self.address = response.request.full_path.removesuffix("?")
        self.forms, self.links, self._words, self._open = [], [], [], {}
        self.feed(self.html)
        self.all_forms = self.forms
        self.forms = [each for each in self.all_forms if each.action != "/quit"]  # The page's own.
        self.text = re.sub(r"\s+", " ", "".join(self._words)).strip()

    def handle_starttag(self, tag, attrs):
        self._open[tag] = has = {"text": "", **dict(attrs)}
        if tag == "form":
            self.forms.append(Form(has.get("action") or self.address, has.get("method", "get")))
        elif tag == "input" and self._is_sent(has):
            is_ticked = has.get("type") in ("checkbox", "radio")
            if "checked" in has or not is_ticked:
                self.forms[-1].fields.add(has["name"], has.get("value", "on" if is_ticked else ""))
        if tag not in ("a", "b", "span", "small"):
            self._words.append(" ")

    def handle_data(self, data):
        self._words.append(data)
        for tag in {"a", "button", "option", "textarea"} & self._open.keys():
            self._open[tag]["text"] += data

    def handle_endtag(self, tag):
        has = self._open.pop(tag, {})
        if tag == "a":
            self.links.append((" ".join(has["text"].split()), has.get("href", "")))
        elif tag == "button" and "form" in self._open and "disabled" not in has:
            self.forms[-1].buttons.append(has)
        elif tag == "textarea" and self._is_sent(has):
            self.forms[-1].fields.add(has["name"], has["text"].removeprefix("\n"))
        elif tag == "option" and self._is_sent(select := self._open.get("select", {})):
            fields = self.forms[-1].fields
            if "selected" in has or select["name"] not in fields:
                fields[select["name"]] = has.get("value", has["text"])

    def _is_sent(self, has):
        return "form" in self._open and "name" in has and "disabled" not in has


class Gyoji:
    def __init__(self, book=None, read_only=False):
        book = book if book is None or isinstance(book, Book) else Book(str(book))
        self.desk = Desk(book, read_only)
        self.site = application(self.desk, TOKEN, 80)
        self.site.testing = True
        self.client = self.site.test_client()
        self.client.get(f"/?token={TOKEN}")

    def open(self, address):
        return Page(self.client.get(address, follow_redirects=True))

    def follow(self, page, words):
        return self.open(next(address for text, address in page.links if words in text))

    def press(self, page, words, typed=None, nth=0):
        """Send the form whose button has those words, with `typed` over what its fields hold."""
        found = [(f, b) for f in page.all_forms for b in f.buttons if words in b["text"]]
        assert found, f"No button says {words!r} on: {page.text}"
        form, button = found[nth]
        data = form.fields.copy()
        if "name" in button:
            data.add(button["name"], button.get("value", ""))
        for name, value in (typed or {}).items():
            data.setlist(name, value if isinstance(value, list) else [value])
        action = button.get("formaction", form.action).partition("#")[0]
        if button.get("formmethod", form.method) == "get":
            sent = self.client.get(
                action.partition("?")[0], query_string=data, follow_redirects=True
            )
            return Page(sent)
        referrer = {"Referer": f"http://localhost{page.address}"}
        return Page(self.client.post(action, data=data, headers=referrer, follow_redirects=True))


@contextmanager
def served(book=None, read_only=False, port=0):
    """Gives the link, token and all."""
    book = book if book is None or isinstance(book, Book) else Book(str(book))
    console = Console(Desk(book, read_only), port)
    thread = threading.Thread(target=console.serve, daemon=True)
    thread.start()
    try:
        yield console.link
    finally:
        console.stop()
        thread.join()


@contextmanager
def browsing(browser, link, **options):
    """A page that has come in by the link. A script's error or a blocked resource fails it."""
    context = browser.new_context(base_url=link.partition("/?")[0], **options)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    page.goto(link)
    try:
        yield page
    finally:
        context.close()
    assert not faults

"""The lines of a paste or of a DiscordChatExporter file, with who posted each and when."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any

from sheetsync.league import limits
from sheetsync.league.words import tidy

CLOCK = r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?(?: ?[AaPp]\.?[Mm]\.?)?"
_DATE = r"[0-9]{1,4}[./-] ?\w{1,3}[./-] ?[0-9]{1,4}"
_WHEN = rf"(?:[^\]\u2014]{{0,40}}?{CLOCK}|{_DATE})"
_NAME = r"(?:[^ \u2014]{1,32} ){0,5}?[^ \u2014]{0,40}?"  # Of six words at most.
_HEADERS = (
    re.compile(rf"(?P<author>{_NAME}) ?(?:\u2014|\u2013| - ) ?(?P<when>{_WHEN})(?: Uhr)?"),
    re.compile(rf"(?P<author>{_NAME}) ?(?P<when>(?:Today|Yesterday) at {CLOCK})"),
    re.compile(rf"(?P<author>.{{1,40}}(?:APP|BOT)) ?(?P<when>{_WHEN})"),
    re.compile(rf"\[?(?P<when>(?:{_DATE},? )?{CLOCK})\]?(?P<author>)"),
)
_ENDS_IN_A_TIME = re.compile(rf"(?:{CLOCK}|{_DATE})(?:\]| Uhr)?$")
_TIME_FIRST = re.compile(rf"\[(?P<when>{_WHEN})\] ?(?P<author>[^:]{{0,80}})(?P<said>:.*)?")
_TAG = re.compile(r"(?:^| |(?<=[a-z]))(?:APP|BOT)$|^(?:APP|BOT)(?= |[A-Z])")
_EXPORTED_CSV = re.compile(r'(?:"?AuthorID"?[,;\t])?"?Author"?([,;\t])"?Date"?\1"?Content\b')
_HTML = re.compile(r"\s*<(?:!doctype|html|div)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


class BrokenExportError(ValueError):
    """The text begins as an exported file, but is not a whole one."""


@dataclass(frozen=True)
class Post:
    """The Discord message that a line is in, as far as the paste tells of it."""

    author: str = ""
    is_bot: bool = False
    when: str = ""  # As it is shown, such as `Today at 18:30`.


@dataclass(frozen=True)
class ChatLine:
    number: int  # From 1.
    unit: str  # What `number` counts: lines or, in a file that is not plain text, messages.
    text: str
    post: Post = Post()
    starts_a_post: bool = False
    is_header: bool = False  # It seems to hold only a name and a time.


def is_exported_csv(text: str) -> bool:
    return bool(_EXPORTED_CSV.match(text))


def lines_of(text: str) -> list[ChatLine]:
    """Empty lines are left out."""
    text = text.removeprefix("\ufeff")
    if _JSON.match(text):
        return list(_numbered(_of_json(text)))
    if _HTML.match(text):
        return list(_numbered(_Page(text).messages))
    if header := _EXPORTED_CSV.match(text):
        return list(_numbered(_of_csv(text, header[1])))
    return _of_plain_text(text)


def _split(text: str) -> Iterator[tuple[int, str]]:
    lines = (tidy(line[: limits.PARSED_LENGTH]) for line in re.split(r"\r\n|[\r\n\u2028]", text))
    return ((number, line) for number, line in enumerate(lines, 1) if line)


def _numbered(messages: Iterable[tuple[Post, list[str]]]) -> Iterator[ChatLine]:
    for number, (post, parts) in enumerate(messages, 1):
        for place, (_, line) in enumerate(_split("\n".join(parts))):
            yield ChatLine(number, "message", line, post, starts_a_post=not place)


def _of_plain_text(text: str) -> list[ChatLine]:
    lines: list[ChatLine] = []
    post = Post()
    for number, line in _split(text):
        found = _TIME_FIRST.fullmatch(line)
        is_header = not (found and found["said"])
        if not found and _ENDS_IN_A_TIME.search(line[-16:]):
            found = next(filter(None, (each.fullmatch(line) for each in _HEADERS)), None)
        if found:
            author = found["author"].removesuffix("(pinned)").strip()
            if not author and found.re is _HEADERS[0]:
                author = _name_above(lines)
            name = _TAG.sub("", author).strip()
            is_bot = name != author if author else post.is_bot
            post = Post(name if author else post.author, is_bot, found["when"])
        lines.append(ChatLine(number, "line", line, post, bool(found), bool(found) and is_header))
    return lines


def _name_above(lines: list[ChatLine]) -> str:
    """Discord copies a name, a bot's tag and the time as a line each."""
    above = [each.text for each in lines[-2:]]
    return " ".join(above if above[-1:] in (["APP"], ["BOT"]) else above[-1:])


def _of_csv(text: str, delimiter: str) -> list[tuple[Post, list[str]]]:
    rows = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")
    try:
        return [
            (Post(tidy(row["Author"]), when=row["Date"]), [row.get("Content", "")]) for row in rows
        ]
    except csv.Error as fault:
        raise BrokenExportError(str(fault)) from fault


def _of_json(text: str) -> Iterator[tuple[Post, list[str]]]:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as fault:
        raise BrokenExportError(str(fault)) from fault
    for message in _all(whole if isinstance(whole, list) else _at(whole, "messages")):
        author = _at(message, "author")
        name = _text(author, "nickname") or _text(author, "name")
        parts = [_text(message, "content")]
        for embed in _all(_at(message, "embeds")):
            parts += _text(_at(embed, "author"), "name"), _text(embed, "title")
            parts.append(_text(embed, "description"))
            for each in _all(_at(embed, "fields")):
                parts += _text(each, "name"), _text(each, "value")
            parts.append(_text(_at(embed, "footer"), "text"))
        yield Post(tidy(name), _at(author, "isBot") is True, _text(message, "timestamp")), parts


def _at(record: Any, key: str) -> Any:
    return record.get(key) if isinstance(record, dict) else None


def _all(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(record: Any, key: str) -> str:
    value = _at(record, key)
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


@dataclass
class _Group:
    """An exported page names the author once for a run of messages."""

    author: list[str] = field(default_factory=list)
    is_bot: bool = False


class _Page(HTMLParser):
    """The exporter's classes tell what each part of its page is."""

    _SAID = ("chatlog__content", "chatlog__embed")
    _AUTHOR = ("chatlog__author", "chatlog__author-name")
    _NOT_SAID = ("chatlog__reply", "chatlog__reference", "chatlog__edited-timestamp")
    _TAGS = ("chatlog__author-tag", "chatlog__bot-tag", "chatlog__bot-label")
    _TIMES = ("chatlog__timestamp", "chatlog__short-timestamp")

    def __init__(self, text: str) -> None:
        super().__init__()
        self._group = _Group()
        self._found: list[tuple[_Group, list[str], list[str]]] = []  # With its time and its text.
        self._open: list[list[str] | None] = [None]  # Where the text of each div and span goes.
        try:
            self.feed(text)
        except AssertionError as fault:  # How the parser refuses a faulty declaration.
            raise BrokenExportError(str(fault)) from fault

    @property
    def messages(self) -> Iterator[tuple[Post, list[str]]]:
        for group, when, said in self._found:
            yield Post(tidy("".join(group.author)), group.is_bot, "".join(when)), ["".join(said)]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        classes = set(given.get("class", "").split())
        if "chatlog__message-group" in classes:
            self._group = _Group()
        if "data-message-id" in given:
            self._found.append((self._group, [], []))
        self._group.is_bot |= not classes.isdisjoint(self._TAGS)
        if tag in ("div", "span"):
            self._open.append(self._home_of(classes))
        if tag == "img" and "chatlog__emoji" in classes:
            self.handle_data(" :emoji: ")
        self._mark(tag)

    def _home_of(self, classes: set[str]) -> list[str] | None:
        if not classes.isdisjoint(self._AUTHOR):
            return self._group.author
        if not (self._found and classes.isdisjoint(self._NOT_SAID)):
            return None
        _, when, said = self._found[-1]
        if not classes.isdisjoint(self._TIMES):
            return when
        return self._open[-1] if classes.isdisjoint(self._SAID) else said

    def handle_endtag(self, tag: str) -> None:
        self._mark(tag)
        if tag in ("div", "span") and self._open[1:]:
            self._open.pop()

    def _mark(self, tag: str) -> None:
        if tag in ("s", "del"):
            self.handle_data("~~")
        elif tag in ("div", "br", "li", "h1", "h2", "h3"):
            self.handle_data("\n")

    def handle_data(self, data: str) -> None:
        if (home := self._open[-1]) is not None:
            home.append(data)

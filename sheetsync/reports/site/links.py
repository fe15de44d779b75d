"""Where a shikona, a record, a bout or a number leads."""

import hashlib
import re
from functools import cache, lru_cache
from urllib.parse import urlencode

from markupsafe import Markup, escape

from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.words import fold
from sheetsync.reports.tables.bouts import PLAYOFF


class Links:
    def __init__(self, survey: Survey, root: str, in_console: bool) -> None:
        """`root` is the way from a page to the top of the report."""
        self.root, self.in_console, self._survey = root, in_console, survey
        self.pages = {each.id: _page_of(each.id) for each in survey.people}
        self.name = cache(self._name)

    def _name(self, key: str | None, then: str) -> Markup:
        """Today's shikona, so that nobody is two people, with the one held `then` if it differs."""
        if key not in self.pages:
            return escape(then)
        today = self._survey.shikona(key)
        link = Markup('<a href="{}">{}</a>').format(self.root + self.pages[key], today)
        if fold(then) == fold(today):
            return link
        return link + Markup(' <span class="former">formerly <span>{}</span></span>').format(then)

    def to(self, key: str, anchor: str) -> str:
        """A place on a rikishi's page. Empty for someone who has no page."""
        return f"{self.root}{self.pages[key]}#{anchor}" if key in self.pages else ""

    def story(self, key: str, field: str) -> str:
        if self.in_console:
            return "/why?" + urlencode({"shikona": key, "field": field})
        return self.to(key, f"story-{slug(field)}")


@lru_cache(maxsize=1024)
def slug(text: str) -> str:
    """`Aki 2024` is `aki-2024`, which needs no escaping."""
    return re.sub(r"[^\w.]+", "-", fold(text))


def bout_anchor(basho: str, day: str, count: int) -> str:
    """For a rikishi's `count`th bout of that day. Only a playoff should have a second."""
    name = "playoff" if day == PLAYOFF else f"day-{day}"
    return f"basho-{slug(basho)}-{name}" + (f"-{count}" if count > 1 else "")


def _page_of(key: str) -> str:
    """A league may choose any ID, so one that is not a plain number is hashed for the file name."""
    if re.fullmatch(r"R?[0-9]{1,9}", key):
        return f"rikishi/{key}.html"
    return f"rikishi/id-{hashlib.sha256(key.encode()).hexdigest()[:12]}.html"

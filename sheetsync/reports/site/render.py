"""From tables to pages. Jinja escapes all that a template shows, and none marks anything safe."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.words import counted
from sheetsync.reports.poster import poster
from sheetsync.reports.site.careers import Careers
from sheetsync.reports.site.filters import Filters
from sheetsync.reports.site.grouping import grouped
from sheetsync.reports.site.hoshitori import hoshitori
from sheetsync.reports.site.links import Links, bout_anchor, slug
from sheetsync.reports.site.long_lists import star
from sheetsync.reports.site.review import review
from sheetsync.reports.tables import Tables
from sheetsync.reports.text.layout import value

MENU = {
    "index.html": "Review",
    "hoshitori.html": "Hoshitori",
    "health.html": "Money and health",
    "banzuke.html": "Banzuke",
    "records.html": "Heya and records",
}
_ASSETS = ("report.css", "report.js")
_PAGES_KEPT = 16


class Site:
    """The report's pages, by their path. Each is made only when it is asked for."""

    def __init__(self, survey: Survey, advice: Callable[[str], Markup] | None = None) -> None:
        """The console gives `advice`, which links a message's next steps to its own pages."""
        self.survey, self.tables, self._advice = survey, Tables(survey), advice
        self.menu = MENU | ({"mahjong.html": "Mahjong"} if survey.jungyo else {})
        self.links = Links(survey, "", in_console=advice is not None)
        self._careers = Careers(self.tables, Links(survey, "../", in_console=advice is not None))
        self._owners = {path: key for key, path in self.links.pages.items()}
        self.titles = self.menu | {path: survey.shikona(key) for path, key in self._owners.items()}
        self.content = lru_cache(_PAGES_KEPT)(self._content)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """One at a time, each with its path in the report."""
        for path in self.titles:
            yield path, self._render(path, "base.html").encode()
        for name in _ASSETS:
            yield name, (files(__package__) / "assets" / name).read_bytes()

    def _content(self, path: str) -> Markup:
        """A page without its frame, for the console to put in its own."""
        return Markup(self._render(path, "unframed.html"))

    def _render(self, path: str, frame: str) -> str:
        template = _environment().get_template(path if path in self.menu else "rikishi.html")
        shared = {"survey": self.survey, "tables": self.tables, "links": self.links}
        around = {"frame": frame, "menu": self.menu, "page": path, "title": self.titles[path]}
        return template.render(shared | around | self._context(path), advice=self._advice)

    def _context(self, path: str) -> dict[str, object]:
        match path:
            case "index.html":
                return review(self.survey) | {"filters": Filters.of_cases(self.survey)}
            case "hoshitori.html":
                return hoshitori(self.survey) | {"filters": Filters.of_cases(self.survey)}
            case "health.html":
                return {"filters": Filters.of_health(self.tables)}
            case "banzuke.html":
                return {"poster": poster(self.survey)}
            case "mahjong.html":
                from sheetsync.reports.site import jungyo

                return jungyo.context(self.survey)
        return self._careers.context(self._owners[path]) if path in self._owners else {}


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # It would cost more than it saves.
    )
    environment.filters |= {"counted": counted, "grouped": grouped, "slug": slug, "value": value}
    environment.globals |= {"star": star, "bout_anchor": bout_anchor}
    return environment

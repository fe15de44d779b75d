"""`report`: the pages and the exports, in one folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sheetsync.jobs.core.request import OnProgress
from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.problem import Problem
from sheetsync.reports import folder
from sheetsync.reports.announcements import announcements
from sheetsync.stores import paths

WORKSHEET = "banzuke-worksheet.xlsx"


@dataclass(frozen=True)
class Report:
    basho: str
    settled: bool
    index: Path  # The page to open.
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]


def publish(survey: Survey, out: Path, on_progress: OnProgress) -> Report:
    on_progress("Writing the report")
    out = paths.meant(out)
    notes = folder.write(out, _files(survey))
    return Report(survey.basho, survey.settled, out / "index.html", survey.problems, tuple(notes))


def zipped(survey: Survey) -> bytes:
    """The same folder, to send to someone."""
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as files:
        for name, content in _files(survey):
            files.writestr(f"report/{name}", content)
    return archive.getvalue()


def _files(survey: Survey) -> Iterator[tuple[str, bytes]]:
    """One at a time, as an old league's come to 100 MB."""
    # Imported here, as no other command should wait for them.
    from sheetsync.reports import exports
    from sheetsync.reports.site.render import Site

    site = Site(survey)
    tables = site.tables
    yield from site.files()
    for name in tables.names:
        yield f"csv/{name}.csv", exports.as_csv(tables[name])
    yield "announcements.txt", announcements(survey).encode("utf-8-sig")
    if worksheet := exports.worksheet(tables):
        yield WORKSHEET, worksheet

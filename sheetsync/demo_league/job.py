"""`demo`: an invented league with three basho behind it, the last one just synced."""

from pathlib import Path

from sheetsync.app import Author, League, OnProgress, Proposal, SurveyOf, Sync, SyncPreview
from sheetsync.demo_league.season import play_the_demo
from sheetsync.reports import folder as report_folder
from sheetsync.reports.publishing import publish
from sheetsync.reports.text.command_lines import with_command_lines
from sheetsync.stores import paths
from sheetsync.stores.xlsx.store import XlsxStore

FOLDER = "sheetsync-demo"
FILE = "demo.xlsx"
REPORT = "report"


def demo(folder: Path, by: Author, on_progress: OnProgress) -> tuple[League, Proposal[SyncPreview]]:
    """Write `demo.xlsx` and its report in `folder`. Gives the last sync, which is applied."""
    file = XlsxStore(folder / FILE)
    file.check_access()
    report_folder.check(paths.meant(folder / REPORT))
    season = play_the_demo(FILE, by, on_progress)
    league = League(season.store)
    proposal = league.propose(Sync(), by)
    league.apply(proposal)
    season.sign_up_for_the_next()
    on_progress(f"Writing {FILE}")
    file.create(season.store.as_a_batch(), replacing=True)
    survey = league.ask(SurveyOf(), on_progress)
    publish(with_command_lines(survey), folder / REPORT, on_progress)
    return league, proposal

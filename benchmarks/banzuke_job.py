"""The score of benchmarks.banzuke, through the real command on .xlsx files with a pasted History.

python -m benchmarks.banzuke_job FOLDER [FIRST LAST]    (the banzuke to guess, such as 2011.01)
"""

import json
import sys
import tempfile
from pathlib import Path
from statistics import mean

from click.testing import CliRunner

from benchmarks.banzuke import HELD_OUT_FROM, drafted, load
from sheetsync.banzuke.precedents import BASHO_NEEDED
from sheetsync.cli import main as command
from sheetsync.league.banzuke_settings import LEARN_HABITS
from sheetsync.league.rank import Division
from sheetsync.workbook.values import cells
from tests.support.sheet import Sheet

LAYOUTS = {
    "IDs, retirees marked Retired": {},
    "No IDs, retirees absent": {"with_ids": False, "with_retirees": False},
    "IDs in History alone": {"roster_ids": False},
    "Six basho in History": {"basho_pasted": 6},
    "Learning turned off": {"learns": False},
    "Makuuchi alone in History": {"pasted": {Division.MAKUUCHI}},
    "Makuuchi alone in both": {"pasted": {Division.MAKUUCHI}, "listed": {Division.MAKUUCHI}},
}


def as_a_sheet(
    one,
    with_ids=True,
    roster_ids=True,
    with_retirees=True,
    pasted=None,
    listed=None,
    basho_pasted=BASHO_NEEDED,
    learns=True,
):
    """Default settings, no bouts, and neither Participation nor Prizes."""
    sheet, field = Sheet(), one.field
    sheet.tabs["Settings"][1:] = [] if learns else [[LEARN_HABITS.name, "No"]]
    for basho, results in list(zip(one.earlier, field.history, strict=True))[-basho_pasted:]:
        for each in results:
            if each.division in (pasted or Division):
                who = {"id": each.id} if with_ids else {}
                record = {"wins": each.wins, "losses": each.losses, "absences": each.absences}
                rank = str(each.rank)
                sheet.add("History", basho=basho, **who, shikona=each.shikona, rank=rank, **record)
    for each in field.history[-1]:
        is_retired = each.id in field.retired
        if each.division in (listed or Division) and (with_retirees or not is_retired):
            who = {"id": each.id} if with_ids and roster_ids else {}
            status = "Retired" if is_retired else "Active"
            sheet.rikishi(each.shikona, str(each.rank), status=status, **who)
    return sheet


def through_the_job(one, folder, **layout):
    book = as_a_sheet(one, **layout).save(Path(folder, "league.xlsx"))
    done = CliRunner().invoke(command, ["banzuke", str(book), "--dry-run", "--json"])
    ids = {each.shikona: each.id for each in one.field.history[-1]}
    places = json.loads(done.stdout)["draft"]
    return {ids[place["shikona"]]: cells.rank(place["rank"]) for place in places}


def main(folder, first=HELD_OUT_FROM, last="9999"):
    rounds = [one for one in load(Path(folder)) if first <= one.basho <= last]
    print(f"{len(rounds)} banzuke{'Score':>26}  Same as the draft alone")
    alone = {one.basho: drafted(one.field) for one in rounds}
    with tempfile.TemporaryDirectory() as scratch:
        for name, layout in LAYOUTS.items():
            guesses = [(one, through_the_job(one, scratch, **layout)) for one in rounds]
            score = mean(one.score(guess) for one, guess in guesses)
            same = sum(guess == alone[one.basho] for one, guess in guesses)
            print(f"{name:30}{score:6.1f}{same:6}")


if __name__ == "__main__":
    main(*sys.argv[1:])

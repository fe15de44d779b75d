"""Invented leagues of any size."""

from sheetsync.app import quietly, this_user
from sheetsync.demo_league.season import BASHO, SEASON, SEED, found_league
from tests.support.sheet import Sheet


def large_league(hundreds, count=1, by=None):
    """With `count` basho, the last of them fought and not yet synced."""
    sheet = Sheet()
    sheet.basho = BASHO
    first, *later = list(SEASON)[-count:]
    season = found_league(sheet.name, by or this_user(), first, SEED, hundreds)
    sheet.tabs = season.play(first, later, quietly).store.tabs
    return sheet

"""What the slohyo of the first release decided. It kept no seal, so other records have to tell."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, takewhile

from sheetsync.dohyo.verdicts import Verdict, of_attack, of_monoii, of_tachiai
from sheetsync.league import moves
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.directory import Directory
from sheetsync.league.roll import bout_roll
from sheetsync.league.words import basho_key, fold
from sheetsync.replay.seal import SlohyoResult, key_of_bout
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import common, matches, rolls
from sheetsync.workbook.values import cells

_TACHIAI = set(map(fold, moves.TACHIAI))
_CODES = {fold(name): code for code, name in moves.KIMARITE_NAMES.items()}

_Rolls = dict[str, Row]
"""One rikishi's rolls in a bout, by name."""


def found_in(sheet: MasterSheet, basho: str, directory: Directory) -> dict[str, SlohyoResult]:
    return dict((*_by_rolls(sheet, basho, directory), *_by_checkpoints(sheet, basho, directory)))


def _by_checkpoints(
    sheet: MasterSheet, basho: str, directory: Directory
) -> Iterator[tuple[str, SlohyoResult]]:
    """A run that can still be undone has the rows as it left them, forfeits too."""
    for checkpoint in filter(None, map(sheet.replay.checkpoint, sheet.replay.checkpoints)):
        if checkpoint.job != "slohyo" or basho_key(checkpoint.basho) != basho_key(basho):
            continue
        for row in (each.after for each in checkpoint.rows if each.tab == matches.TAB.name):
            east, west, winner = (
                "".join(directory.find(cells.text(row.get(column.name, ""))))
                for column in (matches.EAST.name, matches.WEST.name, matches.WINNER)
            )
            try:
                day = cells.day(row.get(matches.DAY.name, ""))
            except cells.UnreadableError:  # The Day cell held a formula.
                continue
            kimarite = cells.kimarite(row.get(matches.KIMARITE.name, ""))
            rounds = row.get(matches.ROUNDS.name)
            yield (
                key_of_bout(basho, day, east, west),
                SlohyoResult(winner, kimarite, rounds if isinstance(rounds, int) else 0),
            )


def _by_rolls(
    sheet: MasterSheet, basho: str, directory: Directory
) -> Iterator[tuple[str, SlohyoResult]]:
    """A row is the slohyo's if it says just what the bout's rolls come to."""
    rolled: dict[tuple[str, str], _Rolls] = defaultdict(dict)
    for row in sheet[rolls.TAB].rows_of(basho):
        if name := rolls.bout_roll_in(row):
            who, against = (directory.find(row[each]) for each in (common.SHIKONA, rolls.AGAINST))
            rolled["".join(who), "".join(against)][name] = row
    for row in sheet[matches.TAB].rows_of(basho, with_unnamed=True) if rolled else ():
        day, typed = matches.day_in(row), matches.result_in(row, directory)
        east, west = ("".join(directory.find(name)) for name in matches.pair_in(row))
        if day in (None, PLAYOFF):  # Two may meet twice in a playoff.
            continue
        pair = ((east, west), (west, east))
        theirs = {who: rolled[who, ""] | rolled[who, against] for who, against in pair}
        # A special variant has a letter after its code.
        plain = typed.kimarite[:2] if typed.kimarite[:2] in _CODES.values() else typed.kimarite
        if day and typed._replace(kimarite=plain) in _results_of(theirs, day):
            yield key_of_bout(basho, day, east, west), typed


def _results_of(theirs: dict[str, _Rolls], day: int) -> list[SlohyoResult]:
    """With and without a matta as a round, which is a setting. Empty if it did not end."""
    names = (bout_roll(day, number) for number in count(1))
    played = takewhile(lambda name: all(name in own for own in theirs.values()), names)
    mattas = 0
    for number, name in enumerate(played, 1):
        rows = {who: own[name] for who, own in theirs.items()}
        words = {who: set(map(fold, row[rolls.MOVE])) for who, row in rows.items()}
        attacks = {who: _CODES[each] for who, own in words.items() for each in own & _CODES.keys()}
        order = sorted(rows, key=lambda who: (who in attacks, _total(rows[who])))
        first, second = order[-1], order[0]
        margin = _total(rows[first]) - _total(rows[second])
        if not (attacks or words[first] & _TACHIAI):
            break
        verdict = of_attack(margin) if attacks else of_tachiai(margin)
        monoii = theirs[first].get(bout_roll(day, number, is_monoii=True))
        if verdict is Verdict.MONOII and monoii and _total(monoii):
            verdict = of_monoii(_total(monoii))
        mattas += verdict is Verdict.MATTA
        endings = {
            Verdict.CRITICAL_TACHIAI: (first, moves.CRITICAL_TACHIAI),
            Verdict.WON: (first, attacks.get(first, "")),
            Verdict.UPHELD: (first, attacks.get(first, "")),
            Verdict.REVERSED: (second, moves.REVERSAL),
        }
        if verdict in endings:
            return [SlohyoResult(*endings[verdict], each) for each in (number, number - mattas)]
    return []


def _total(row: Row) -> int:
    total = row[rolls.RESULT]
    return total if isinstance(total, int) else sum(row[rolls.DICE])

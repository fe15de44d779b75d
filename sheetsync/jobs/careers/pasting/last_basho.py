"""A channel holds the results of older basho too, which must not be taken for this one's."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from sheetsync.jobs.careers.pasting.bout import Pasted, PastedBout
from sheetsync.jobs.careers.pasting.recorder import Recorder
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.moves import FUSENPAI, FUSENSHO
from sheetsync.league.words import basho_key
from sheetsync.workbook.pasted.reading import Result
from sheetsync.workbook.pasted.wording import KIMARITE
from sheetsync.workbook.tabs import matches

# Two may well meet again with the same result, so it takes this many results running.
_ANYWHERE, _AT_THE_TOP = 5, 2


class LastBasho:
    def __init__(self, name: str, reading: Reading, recorder: Recorder) -> None:
        self.name, self._recorder = name, recorder
        rows = reading.sheet[matches.TAB].rows_of(name)
        self._of_pair: dict[frozenset[str], list[PastedBout]] = defaultdict(list)
        for bout in (PastedBout.of(row, recorder.directory) for row in rows):
            self._of_pair[frozenset(bout.pair)].append(bout)

    @classmethod
    def before(cls, basho: str, reading: Reading, recorder: Recorder) -> "LastBasho | None":
        names = reading.sheet[matches.TAB].basho_names
        earlier = list(takewhile(lambda name: basho_key(name) != basho_key(basho), names))
        return cls(earlier[-1], reading, recorder) if earlier else None

    def reaches_down(self, lines: Sequence[Pasted]) -> int:
        """How many of `lines` there are down to the last result of that basho."""
        results = {end: each.result for end, each in enumerate(lines, 1) if each.read.result}
        old = {end for end, each in results.items() if self._bouts_like(each)}
        only_old = {end for end in old if not self._recorder.has(results[end])}
        # With only a winner and a loser, every other result of a rematch is the same.
        is_exact = all(each.day is not None or KIMARITE in each.values for each in results.values())
        if only_old and len(old) == len(results) >= (_AT_THE_TOP if is_exact else _ANYWHERE):
            return len(lines)
        best, score, count = _ANYWHERE - 1, 0, 0
        for end in results if is_exact else ():
            score = max(0, score + (1 if end in only_old else -2))
            if score > best:
                best, count = score, end
        top = self.repeated_at_the_top(lines)
        if len(top) < _AT_THE_TOP or all(self._recorder.awaits(each.result) for each in top):
            return count
        return max(count, lines.index(top[-1]) + 1)

    def repeated_at_the_top(self, lines: Sequence[Pasted]) -> list[Pasted]:
        """The first results, as long as that basho had each by the same kimarite."""

        def is_repeated(each: Pasted) -> bool:
            by = each.result.values.get(KIMARITE, FUSENSHO)
            had = any(bout.raw(matches.KIMARITE) for bout in self._bouts_like(each.result))
            return had and by not in (FUSENSHO, FUSENPAI) and not self._recorder.has(each.result)

        return list(takewhile(is_repeated, (each for each in lines if each.read.result)))

    def _bouts_like(self, result: Result) -> list[PastedBout]:
        return [each for each in self._of_pair[frozenset(result.pair)] if each.agrees_with(result)]

"""How some rows differ from a copy of them. People sort rows, so each is known by what it holds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import banzuke
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft, is_writable

Texts = tuple[str, ...]


class Seen(NamedTuple):
    texts: Texts
    row: Row


class Changed(NamedTuple):
    was: Texts
    now: Texts
    row: Row


def copied_columns(tab: Tab) -> list[Column[Any]]:
    """The columns whose values are copied.

    Basho is left out, as a run fills it in, and so are the banzuke team's notes, which no run
    reads.
    """
    return [each for each in tab.columns if each.name != "Basho" and each is not banzuke.NOTE]


@lru_cache(maxsize=16384, typed=True)
def text_of(value: Value) -> str:
    return "" if cells.is_blank(value) else cells.text(value)


def texts_of(row: Row, columns: Sequence[Column[Any]]) -> Texts:
    return tuple(map(text_of, map(row.raw, columns)))


def clear(draft: Draft, row: Row) -> None:
    for column in row.table.places:
        if row.raw(column) != "" and is_writable(row, column):
            draft.set(row, column, "")


class RowChanges:
    """`key_of` tells which row is which, such as a bout by its day and its two rikishi."""

    def __init__(
        self, copy: Sequence[Texts], now: Sequence[Seen], key_of: Callable[[Texts], Hashable]
    ) -> None:
        left = Counter(copy)
        self.same: list[Seen] = []
        self.doubled: list[Seen] = []
        self.new: list[Seen] = []
        for seen in now:
            is_same = left.get(seen.texts, 0) > 0
            (self.same if is_same else self.doubled if seen.texts in left else self.new).append(
                seen
            )
            if is_same:
                left[seen.texts] -= 1
        self.gone = list(left.elements())
        self.shuffled = self._shuffled([*self.new, *self.doubled])
        self.changed: list[Changed] = []
        self._pair(lambda texts: [key_of(texts)])
        self._pair(_all_but_one)

    def _shuffled(self, others: list[Seen]) -> list[Changed]:
        """Rows whose cells have only changed places within their columns. Newer rows lie below."""
        others = sorted(others, key=lambda seen: seen.row.number)[: len(self.gone)]
        were, are = (zip(*each, strict=True) for each in (self.gone, [s.texts for s in others]))
        if len(others) < len(self.gone) or list(map(Counter, were)) != list(map(Counter, are)):
            return []
        return list(_closest(self.gone, others))

    def as_if_shuffled(self) -> list[Changed]:
        """Each row that is not as it was, with what it should hold. None if rows are lacking."""
        others = sorted((*self.new, *self.doubled), key=lambda seen: seen.row.number)
        if len(others) < len(self.gone):
            return []
        return [*self.changed, *_closest(self.gone, others[: len(self.gone)])]

    def _pair(self, keys_of: Callable[[Texts], Iterable[Hashable]]) -> None:
        if not self.gone:
            return
        waiting: dict[Hashable, list[Seen]] = defaultdict(list)
        for seen in self.new:
            for key in keys_of(seen.texts):
                waiting[key].append(seen)
        gone, paired = [], set[Row]()
        for was in self.gone:
            alike = (seen for key in keys_of(was) for seen in waiting[key])
            if found := next((seen for seen in alike if seen.row not in paired), None):
                paired.add(found.row)
                self.changed.append(Changed(was, *found))
            else:
                gone.append(was)
        self.gone, self.new = gone, [seen for seen in self.new if seen.row not in paired]


def is_sorted(texts: list[str]) -> bool:
    """Up or down, as text or as numbers. A sort puts empty cells at one end."""
    filled = list(filter(None, texts))
    if filled not in (texts[: len(filled)], texts[len(texts) - len(filled) :]):
        return False
    orders: list[list[Any]] = [filled, [each.casefold() for each in filled]]
    if all(map(str.isdecimal, filled)):
        orders.append(list(map(int, filled)))
    return any(each in (sorted(each), sorted(each, reverse=True)) for each in orders)


def _all_but_one(texts: Texts) -> Iterator[Hashable]:
    rests = ((at, texts[:at] + texts[at + 1 :]) for at in range(len(texts)))
    return (each for each in rests if any(each[1]))


def _closest(gone: list[Texts], others: list[Seen]) -> Iterator[Changed]:
    """Pair each row with the copy that it is most like, so that notes beside it stay true."""
    left = list(gone)
    for seen in others:
        # A row's own is usually the first that is left, which keeps a long search short.
        was = max(left[:50], key=lambda texts: sum(map(str.__eq__, texts, seen.texts)))
        left.remove(was)
        yield Changed(was, *seen)

"""What the words in one blank of a result mean: a rikishi, a kimarite, a number."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from sheetsync.league.directory import Directory
from sheetsync.league.rikishi import RULEBOOK_BOTS, Rikishi, Status
from sheetsync.league.words import did_you_mean, fold, squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.pasted import days
from sheetsync.workbook.pasted.plain import EMOJI, Words
from sheetsync.workbook.pasted.wording import ANY, BLANKS, KIMARITE, WHO
from sheetsync.workbook.reading.row import quoted
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.values import cells, forfeits

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_IN_WORDS = {word: str(number) for word, number in days.IN_WORDS.items()}
_IN_WORDS |= {"a": "1", "a single": "1", "no": "0", "none": "0"}
_LONGEST_KIMARITE = 3  # In words.


class Meaning(NamedTuple):
    value: Value = ""  # A rikishi's ID, or else what goes in the cell.
    fault: str = ""
    is_doubtful: bool = False  # It will do, unless the line can be read in a better way.
    unknown_name: str = ""


class Blanks:
    def __init__(self, directory: Directory, roster: Iterable[Rikishi]) -> None:
        self.directory = directory
        self._meanings: dict[tuple[str, str], Meaning] = {}
        self._shikona: dict[str, set[str]] = defaultdict(set)
        self._players: dict[str, set[str]] = defaultdict(set)
        roster = list(roster)
        names = (name for each in roster for name in (each.shikona, *each.former_shikona))
        for name in (*directory.names, *names, *RULEBOOK_BOTS):
            self._shikona[squash(name)].update(directory.find(name))
        self._beginnings = {key[:end] for key in self._shikona for end in range(len(key) + 1)}
        for each in roster:
            if each.player and each.status is not Status.RETIRED and directory.find(each.id):
                for name in (each.player, each.player.partition("#")[0]):
                    self._players[squash(name)].add(each.id)

    def meaning(self, blank: str, typed: str) -> Meaning:
        key = WHO[0] if blank in WHO else blank, typed
        if key not in self._meanings:
            self._meanings[key] = self._meaning(*key)
        return self._meanings[key]

    def fault_in(self, meaning: Meaning) -> str:
        """With a suggestion, which is too slow to seek for every way of reading a line."""
        name = meaning.unknown_name
        return meaning.fault + (did_you_mean(name, self.directory.near(name).names) if name else "")

    def named_in(self, words: Words) -> set[str]:
        """The IDs of all whom a line names, anywhere."""
        found: set[str] = set()
        for start in range(len(words)):
            key = ""
            for word in words.folded[start:]:
                if (key := key + word) not in self._beginnings:
                    break
                found.update(self._shikona.get(key, ()))
        return found

    def called(self, key: str, is_a_mention: bool) -> str:
        """The ID of the rikishi whose squashed shikona that is, or whose player is mentioned."""
        found = self._shikona.get(key) or (self._players.get(key) if is_a_mention else None)
        return min(found or [""])

    def _meaning(self, blank: str, typed: str) -> Meaning:
        if blank == ANY:
            return Meaning()
        if blank in WHO:
            return self._rikishi(typed)
        if blank == KIMARITE:
            return _kimarite(typed)
        column = BLANKS[blank]
        if column is matches.COMMENTATORS:
            return self._commentators(typed)
        typed = _IN_WORDS.get(fold(typed), typed)
        try:
            value = column.parse(typed) if typed else ""
        except cells.UnreadableError as fault:
            return Meaning(fault=f"{{{blank}}} is {quoted(typed)}, but should be {fault}")
        return Meaning(value if isinstance(value, int) else typed)

    def _rikishi(self, typed: str) -> Meaning:
        for name in _spellings(typed):
            key = squash(name)
            found = self.directory.find(name) or self._shikona.get(key) or self._players.get(key)
            if key and found:
                if len(found) > 1:
                    return Meaning(fault=f"{quoted(name)} could mean any of {len(found)} rikishi.")
                return Meaning(min(found))
        return Meaning(fault=f"{quoted(typed)} is not a shikona in the roster.", unknown_name=typed)

    def _commentators(self, typed: str) -> Meaning:
        names = re.split(r" ?(?:[,;&@]|\band\b)+ ?", typed)
        found = [self._rikishi(each) for each in names if fold(each) not in ("", "none", "nobody")]
        if faulty := next((each for each in found if each.fault), None):
            return faulty
        return Meaning(", ".join(self.directory.name_to_write(str(each.value)) for each in found))


def _spellings(typed: str) -> Iterator[str]:
    """A name may come with a rank, a record or a player: `M3e Aoi (4-1)`, `@kenji (Aoi)`."""
    yield typed
    bare = re.sub(rf"\b[0-9]+-[0-9]+\b|{EMOJI}", " ", _BRACKETS.sub(" ", typed)).split()
    yield " ".join(bare)
    for count in range(1, min(len(bare), 4)):
        if is_a_rank(bare[:count]):
            yield " ".join(bare[count:])
        if is_a_rank(bare[-count:]):
            yield " ".join(bare[:-count])
    yield from _BRACKETS.findall(typed)


def is_a_rank(words: list[str]) -> bool:
    with suppress(cells.UnreadableError):
        return bool(cells.rank("".join(words).strip("[],_")))
    return False


def _kimarite(typed: str) -> Meaning:
    bare = re.sub(r"(?i)^(an?|the) ", "", _BRACKETS.sub("", typed).replace(EMOJI, "")).strip()
    for each in (typed, *filter(forfeits.code_of, _BRACKETS.findall(typed)), bare):
        if cells.is_known_kimarite(code := cells.kimarite(each)):
            return Meaning(code)
    code, _, name = map(cells.kimarite, bare.partition(" "))
    if name in (code, code[:2]) and cells.is_known_kimarite(code):
        return Meaning(code)  # Such as `Y1a Yorikiri`.
    if forfeits.mentioned_in(typed) or len(bare.split()) > _LONGEST_KIMARITE:
        return Meaning(fault=f"{quoted(typed)} is not a kimarite.")
    return Meaning(typed, is_doubtful=True)  # It may be the league's own. Matches warns of it.

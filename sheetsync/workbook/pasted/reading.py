"""How each line of a paste is read. It needs the roster's names, and nothing else of a workbook."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile

from sheetsync.league.directory import Directory
from sheetsync.league.moves import FUSENPAI, FUSENSHO
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.pasted import days
from sheetsync.workbook.pasted import wording as w
from sheetsync.workbook.pasted.blanks import Blanks
from sheetsync.workbook.pasted.fitting import Fit, best_fit
from sheetsync.workbook.pasted.messages import ChatLine, lines_of
from sheetsync.workbook.pasted.plain import Words, emoji_in, without_markup
from sheetsync.workbook.values import cells, forfeits

_VERBS = re.compile(
    r"\b(?:def|defeat(?:s|ed)?|beat(?:s|en)?|bests|bested|wins?|won|winner|los(?:es|t|er))\b"
)
_OTHER_EVENTS = (
    r"spar(?:s|ring)?|practice|exhibition|friendly|(?:de)?[gk]eiko|jungyo|moshi[ -]?ai|maezumo"
    r"|gauntlet|king of the hill"
)
_OTHER_TITLE = re.compile(rf"\W*({_OTHER_EVENTS})(?: (?:match(?:es)?|bouts?|results?))*\W*")
_HEDGES = re.compile(
    r"\b(?:if|bet|predict\w*|hop(?:e|ing)|imagine|would|maybe|guess|example|e\.g|test(?:ing)?|jk"
    r"|kidding|jok(?:e|ing)|void(?:ed)?|ignore|cancel+ed|wrong|tomorrow|disregard"
    rf"|over(?:turn|rul)ed|annulled|{_OTHER_EVENTS})\b"
)
_COSTS = re.compile(r"\binjur|\b(?:focus|fatigue) di")
DOES_NOT_FIT = "It does not fit any wording that sheetsync has been given."
A_QUESTION = "It is a question."
_COSTS_UNREAD = "This message mentions injuries or dice, but that part could not be read."
_NEAR = 4  # Words after a result that may still be about it.
_LINES_IN_A_RECORD = 24


class Kind(StrEnum):
    RESULT = "result"
    UNREADABLE = "unreadable"  # It looks like a result.
    CONTINUED = "continued"  # It is part of the result that begins above it.
    DAY = "day"  # A heading, such as `Day 3`.
    HEADER = "header"  # Who posted what follows, and when.
    CHATTER = "chatter"


@dataclass(frozen=True)
class Result:
    pair: tuple[str, str]  # IDs: East and West if the line says so, or else the winner's first.
    has_sides: bool
    winner: str  # Empty for a double forfeit.
    day: int | None  # If the line itself names one.
    values: Mapping[str, Value]  # By blank, such as `kimarite` or `loser injuries`.


@dataclass(frozen=True)
class ReadLine:
    line: ChatLine
    kind: Kind
    result: Result | None = None
    remark: str = ""  # Why it cannot be read, or what of a result's line is not.
    heading: int | None = None  # The day of the last heading so far.
    whole: str = ""  # The text of a result that goes on in the lines below.


def read_paste(
    text: str, match_record: str, directory: Directory, roster: Iterable[Rikishi] = ()
) -> list[ReadLine]:
    """A record for each line that is not empty, and one more for each further result in a line.

    `text` is copied from Discord, or is a file of DiscordChatExporter's. `roster` lets a mention
    of a Player stand for their rikishi.
    """
    reader, lines = _Reader(match_record, Blanks(directory, roster)), lines_of(text)
    plain = [without_markup(each.text) for each in lines]
    read: list[ReadLine] = []
    place, heading = 0, None
    while place < len(lines):
        below = range(place + 1, min(len(lines), place + _LINES_IN_A_RECORD))
        same_post = takewhile(lambda each: not lines[each].starts_a_post, below)
        found, count = reader.read(lines[place], plain[place], (plain[each] for each in same_post))
        heading = days.named_in(fold(plain[place])) if found[0].kind is Kind.DAY else heading
        if count > 1:
            whole = " ".join(each.text for each in lines[place : place + count])
            found = [replace(each, whole=whole) for each in found]
        found += (ReadLine(each, Kind.CONTINUED) for each in lines[place + 1 : place + count])
        read += found if heading is None else (replace(each, heading=heading) for each in found)
        place += count
    return _with_costs_noted(_without_other_events(_without_previews(read)))


def _without_other_events(read: list[ReadLine]) -> list[ReadLine]:
    """A title such as `Spar results` covers the rest of its message."""
    title = ""
    for place, each in enumerate(read):
        title = "" if each.line.starts_a_post or each.kind is Kind.DAY else title
        if each.kind is Kind.CHATTER:
            found = _OTHER_TITLE.fullmatch(fold(without_markup(each.line.text)))
            title = found[1] if found else title
        elif each.result and title:
            remark = f'It is under "{title}", so it may not be a basho bout.'
            read[place] = replace(each, kind=Kind.UNREADABLE, result=None, remark=remark)
    return read


def _with_costs_noted(read: list[ReadLine]) -> list[ReadLine]:
    """A bot may tell of an injury below the result, in words that are not in Match record."""
    last = None
    for place, each in enumerate(read):
        last = place if each.result else None if each.line.starts_a_post else last
        if last is not None and each.kind is Kind.CHATTER and _COSTS.search(fold(each.line.text)):
            read[last] = replace(read[last], remark=_COSTS_UNREAD)
    return read


def _without_previews(read: list[ReadLine]) -> list[ReadLine]:
    """A reply shows the start of the message that it answers, which is no faulty result."""

    def start(each: ReadLine) -> str:
        return "".join(Words(without_markup(each.line.text)).folded)

    def is_cut(each: ReadLine) -> bool:
        return each.kind is Kind.UNREADABLE and each.line.text.endswith(("...", "\u2026"))

    if not any(map(is_cut, read)):
        return read
    whole = [start(each) for each in read if each.result]
    starts = {each[:end] for each in whole for end in range(len(each) + 1)}
    return [
        replace(each, kind=Kind.CHATTER, remark="")
        if is_cut(each) and start(each) in starts
        else each
        for each in read
    ]


class _Reader:
    def __init__(self, match_record: str, blanks: Blanks) -> None:
        self._blanks, self._wordings = blanks, w.wordings(match_record)
        self._all_words = {stem for each in self._wordings for stem in each.stems}
        self._own_words = self._all_words - w.SMALL_WORDS
        self._needs_emoji = any(part.emoji for each in self._wordings for part in each.fixed)
        self._first_words = {stem for each in self._wordings for stem in each.fixed[0].stems[:1]}

    def read(self, line: ChatLine, plain: str, below: Iterable[str]) -> tuple[list[ReadLine], int]:
        """Also how many lines that takes. An embed, say, has each part on a line of its own."""
        words = Words(plain)
        starts = range(len(words))
        best = self._best(words, starts)
        is_read = line.is_header or (best and not best[1].faults)
        if not is_read and self._may_begin(words) and (rest := list(below)):
            joined = Words("\n".join((plain, *rest)))
            longer = self._best(joined, starts)
            if longer and (not longer[1].faults or (not best and self._is_close(*longer))):
                count = joined.between(0, longer[1].end).count("\n") + 1
                kept = Words("\n".join(joined.text.split("\n")[:count]))
                return list(self._results(line, kept, *longer)), count
        if best and self._is_close(*best):
            return list(self._results(line, words, *best)), 1
        return [self._other(line, words)], 1

    def _may_begin(self, words: Words) -> bool:
        return not self._first_words.isdisjoint(words.stems) or bool(self._blanks.named_in(words))

    def _best(self, words: Words, starts: range) -> tuple[w.Wording, Fit] | None:
        found = []
        for wording in self._wordings:
            fit = best_fit(wording, words, self._blanks, starts)
            if fit and not (wording.is_cut_short and not _is_a_forfeit(fit.meanings[-1].value)):
                found.append((wording, fit))
            if fit and fit.cost == (0, 0) and fit.end == len(words) and found:
                break
        return min(found, key=lambda each: (each[1].cost, -each[1].end), default=None)

    @staticmethod
    def _is_close(wording: w.Wording, fit: Fit) -> bool:
        """Whether a faulty fit is worth reporting.

        Most chatter fits a short wording somehow, so that needs a known name too.
        """
        names = (
            each for blank, each in zip(wording.blanks, fit.meanings, strict=True) if blank in w.WHO
        )
        return len(wording.stems) > 2 or not all(each.fault for each in names)

    def _results(
        self, line: ChatLine, words: Words, wording: w.Wording, fit: Fit
    ) -> Iterator[ReadLine]:
        """With any others that stand before or after it in the line."""
        before, after = Words(words.before(fit.start)), Words(words.after(fit.end))
        others = [self._in_part(line, each) for each in (before, after)]
        yield from others[0]
        head, tail = (
            fold("" if found else each.text)
            for each, found in zip((before, after), others, strict=True)
        )
        yield self._result(line, wording, fit, head, tail, fold(words.between(fit.start, fit.end)))
        yield from others[1]

    def _in_part(self, line: ChatLine, words: Words) -> list[ReadLine]:
        best = self._best(words, range(len(words))) if words else None
        return list(self._results(line, words, *best)) if best and self._is_close(*best) else []

    def _result(
        self, line: ChatLine, wording: w.Wording, fit: Fit, head: str, tail: str, body: str
    ) -> ReadLine:
        if fit.faults:
            faulty = next(each for each in fit.meanings if each.fault)
            return ReadLine(line, Kind.UNREADABLE, remark=self._blanks.fault_in(faulty))
        values = {
            blank: each.value for blank, each in zip(wording.blanks, fit.meanings, strict=True)
        }
        # Brackets after a name are passed over, but may say `(fusen)` or `(spar)`.
        brackets = re.findall(r"\([^()]*\)", body)
        near = " ".join((head, *tail.split()[:_NEAR], *brackets))
        if w.KIMARITE not in values:
            values[w.KIMARITE] = wording.forfeit or forfeits.mentioned_in(near)
        day = values.pop("day", None)
        if day is None:
            day = days.beside_a_result(" ".join((head, *brackets)), tail)
        result = _result_of(values, day if isinstance(day, int) else None)
        if fault := result if isinstance(result, str) else self._hedge_in(line, near, tail):
            return ReadLine(line, Kind.UNREADABLE, remark=fault)
        assert isinstance(result, Result)
        remark = _COSTS_UNREAD if _COSTS.search(f"{near} {tail}") else ""
        return ReadLine(line, Kind.RESULT, result, remark)

    def _hedge_in(self, line: ChatLine, around: str, tail: str) -> str:
        if re.match(r"[^\w.!]*\?", tail):
            return A_QUESTION
        hedges = _HEDGES.findall(around.replace(fold(line.post.author), "", 1))
        found = next((each for each in hedges if each.removesuffix("s") not in self._own_words), "")
        return f'It says "{found}", so it may not be a basho bout.' if found else ""

    def _other(self, line: ChatLine, words: Words) -> ReadLine:
        text = fold(words.text)
        if self._looks_like_a_result(words):
            return ReadLine(line, Kind.UNREADABLE, remark=DOES_NOT_FIT)
        if line.is_header:
            return ReadLine(line, Kind.HEADER)
        is_a_heading = days.is_a_heading(fold(words.between(0, len(words)))) and "?" not in text
        return ReadLine(line, Kind.DAY if is_a_heading else Kind.CHATTER)

    def _looks_like_a_result(self, words: Words) -> bool:
        """Whether the line has two signs of a result.

        A name beside a word as common as `wins` is not enough.
        """
        named = len(self._blanks.named_in(words))
        has_own_word = not self._own_words.isdisjoint(words.stems)
        has_a_verb = has_own_word or bool(_VERBS.search(fold(words.text)))
        if named > 1 and self._needs_emoji and emoji_in(words.text):
            return True
        if not (named or has_a_verb):
            return False
        if (named > 1 and has_a_verb) or (named and has_own_word):
            return True
        is_worded_alike = len(self._all_words.intersection(words.stems)) > 1
        return (named > 1 or has_a_verb or is_worded_alike) and _has_kimarite(words)


def _is_a_forfeit(kimarite: Value) -> bool:
    return kimarite in (FUSENSHO, FUSENPAI)


def _has_kimarite(words: Words) -> bool:
    found: Sequence[str] = re.findall(r"\w{2,}", words.text)
    return bool(forfeits.mentioned_in(words.text)) or any(map(cells.is_known_kimarite, found))


def _result_of(values: dict[str, Value], day: int | None) -> Result | str:
    """The result, or what is wrong with it."""
    winner, loser, east, west = (str(values.pop(each, "")) for each in w.WHO)
    winner, loser = ({w.EAST: east, w.WEST: west}.get(each, each) for each in (winner, loser))
    pair = (east, west) if east and west else (winner, loser)
    if west == pair[0] or east == pair[1]:
        pair = pair[::-1]
    if pair[0] == pair[1] or (winner and winner == loser):
        return "It names the same rikishi twice."
    if not {winner, loser, east, west} <= {"", *pair}:
        return "Its winner or loser is not in that bout."
    winner = winner or next((each for each in pair if loser and each != loser), "")
    if not winner and not _is_a_forfeit(values[w.KIMARITE]):
        return "It names no winner."
    if not winner:
        values[w.KIMARITE] = FUSENPAI
    values.pop(w.ANY, None)
    return Result(
        pair,
        bool(east or west),
        winner,
        day,
        {name: each for name, each in values.items() if each != ""},
    )

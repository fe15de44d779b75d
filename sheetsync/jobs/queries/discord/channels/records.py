"""The entries that messages of the league's own bot come to. They are read as a paste is."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice, takewhile

from sheetsync.jobs.careers import imported_bouts
from sheetsync.jobs.careers.pasting.bout import Pasted, PastedBout
from sheetsync.jobs.careers.pasting.last_basho import LastBasho
from sheetsync.jobs.careers.pasting.recorder import Outcome, Recorder
from sheetsync.jobs.core import slohyo_results
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.core.which_basho import UNNAMED, current_basho, is_settled
from sheetsync.jobs.entries import seen_bouts
from sheetsync.jobs.entries.records import BoutCorrection, BoutEntry, Entry
from sheetsync.jobs.entries.values import in_utc
from sheetsync.jobs.queries.run_log import runs_in
from sheetsync.league.bout import PLAYOFF, day_name
from sheetsync.league.problem import Level, TextLine, WorkbookError
from sheetsync.league.words import basho_key, listed
from sheetsync.workbook.grid import Value
from sheetsync.workbook.pasted.reading import A_QUESTION, DOES_NOT_FIT, Kind, ReadLine, read_paste
from sheetsync.workbook.tabs import matches, roster, settings
from sheetsync.workbook.tabs.common import BASHO, ENTRY_IDS
from sheetsync.workbook.values import cells

_MENTION = re.compile(r"<@!?([0-9]+)>")
_WORDS_OF_A_COMMAND = 4  # As in `t!say #match-recording`.
_ENTERED_FROM = re.compile(r"\brecord-([0-9]+)")


@dataclass(frozen=True)
class Recorded:
    """A message in the record channel."""

    id: int
    by: Author
    is_a_bot: bool
    json: str  # Its `content` and `embeds`, as Discord gives them.
    attempt: int = 0  # Not 0 if a gyoji asks for it again, as an entry's ID serves only once.
    prompts: tuple[str, ...] = ()  # Players' commands, which a bot might only be repeating.
    may_be_dictated: bool = False  # It answers a command whose words are not known.


@dataclass
class Verdict:
    """It is false for chatter."""

    entries: list[Entry] = field(default_factory=list)
    taken: int = 0  # With the results that Matches has already.
    faults: list[str] = field(default_factory=list)  # Why each other result is not.
    notes: list[str] = field(default_factory=list)
    is_old: bool = False  # It has results, and was posted before this basho began.
    is_an_echo: bool = False  # It has results, in words that may be a player's.

    def __bool__(self) -> bool:
        return bool(self.taken or self.faults or self.is_old or self.is_an_echo)


@dataclass(frozen=True)
class Beginning:
    basho: str
    at: datetime | None


@dataclass(frozen=True)
class BeginningOf(Query[Beginning]):
    """The current basho's first `ready` or, failing that, the last run before any of its own."""

    def answer(self, books: Books) -> Beginning:
        basho = current_basho(Reading.of(books.master()), None)
        runs = [each for each in runs_in(books.master().book) if each.at]
        before = list(takewhile(lambda each: basho_key(each.basho) != basho_key(basho), runs))
        readied = [e for e in runs[len(before) :] if e.job == "ready" and not e.undone_by]
        return Beginning(basho, next((each.at for each in (*readied, *before[-1:])), None))


@dataclass(frozen=True)
class VerdictsOn(Query[tuple[Verdict, ...]]):
    messages: tuple[Recorded, ...]  # The oldest first.
    since: Beginning

    def answer(self, books: Books) -> tuple[Verdict, ...]:
        planner = Planner.trial(books.master())
        reading = planner.reading
        basho, wording = current_basho(reading, None), reading.setup.rows.get(settings.MATCH_RECORD)
        errors = [each for each in reading.problems if each.level is Level.ERROR]
        is_blind = not reading.roster or (wording and wording.faulty)
        if errors and (is_blind or any(each.tab == settings.TAB.name for each in errors)):
            raise WorkbookError(errors)
        return tuple(map(_Reader(planner, basho, self.since).verdict, self.messages))


class _Reader:
    def __init__(self, planner: Planner, basho: str, since: Beginning) -> None:
        reading = self._reading = planner.reading
        self._basho, self._since = basho, since
        self._directory = imported_bouts.directory_of(reading, basho, True)
        self._recorder = Recorder(planner, self._directory, basho, True)
        self._last = LastBasho.before(basho, reading, self._recorder)
        self._is_settled = is_settled(reading, basho)
        self._told_by: dict[PastedBout, set[str]] = defaultdict(set)  # Among these messages.
        self._played_by = {
            entry.row[roster.DISCORD_ID]: self._directory.name_to_write(key)
            for key, entry in reading.entries.items()
            if self._directory.find(key) and entry.rikishi.rank
        }

    def verdict(self, message: Recorded) -> Verdict:
        lines = [each for each in self._read(message.json) if _matters(each, message)]
        is_early = bool(self._since.at and message.by.at < self._since.at)
        if is_early or basho_key(self._since.basho) != basho_key(self._basho):
            return Verdict(is_old=bool(lines))
        if (wins := _wins_in(lines)) and (message.may_be_dictated or wins & self._put_up(message)):
            return Verdict(is_an_echo=True)
        verdict = Verdict()
        for place, read in enumerate(lines):
            pasted = Pasted(read, TextLine("", message.id, place))
            fault = self._take(pasted, message, verdict) if read.result else read.remark
            verdict.faults += [f"{pasted.quoted}: {fault}"] if fault else []
            verdict.taken += not fault
        return verdict

    def _put_up(self, message: Recorded) -> set[tuple[str, ...]]:
        """The results that its prompts read as, once the words of the command are taken off."""
        texts = (
            prompt[word.start() :].strip("\"'")
            for prompt in message.prompts
            for word in islice(re.finditer(r"<@|\w+", prompt), _WORDS_OF_A_COMMAND + 1)
        )
        return _wins_in(e for text in texts for e in self._read(json.dumps({"content": text})))

    def _read(self, as_json: str) -> list[ReadLine]:
        def named(mention: re.Match[str]) -> str:
            return json.dumps(self._played_by.get(mention[1], mention[0]))[1:-1]

        export, reading = f"[{_MENTION.sub(named, as_json)}]", self._reading
        wording = reading.setup.match_record
        return read_paste(export, wording, self._directory, reading.roster.values())

    def _take(self, pasted: Pasted, message: Recorded, verdict: Verdict) -> str:
        """Gives the reason if it cannot."""
        if fault := self._of_another_basho(pasted):
            return fault
        pasted = self._as_a_rematch(pasted, str(message.id))
        before = {each: dict(each.values) for each in self._recorder.candidates(pasted.result)}
        self._recorder.add(pasted)
        outcome, bout = self._recorder.outcomes[pasted.at]
        if outcome is Outcome.LEFT:
            return _why_left(bout, pasted)
        if bout:
            self._told_by[bout].add(str(message.id))
        if bout and outcome is not Outcome.THERE:
            verdict.entries.append(self._entry(bout, before.get(bout, {}), outcome, message))
            verdict.notes += _notes(pasted, bout, outcome)
        return ""

    def _of_another_basho(self, pasted: Pasted) -> str:
        result, recorder = pasted.result, self._recorder
        named = str(result.values.get("basho", self._basho))
        if basho_key(named) != basho_key(self._basho):
            return f"It is of {named}, and the current basho is {self._basho}."
        if recorder.has(result) or recorder.awaits(result):
            return ""
        if self._is_settled:
            return f"{self._basho} is settled, and the next basho has not been readied."
        if self._last and self._last.repeated_at_the_top([pasted]):
            return "The last basho had just that result, and this torikumi has no such bout."
        return ""

    def _as_a_rematch(self, pasted: Pasted, message: str) -> Pasted:
        """The same words in another message are another bout, if the two have one waiting."""
        bouts = self._recorder.candidates(pasted.result, pasted.read.heading)
        tellers = [self._tellers(each) for each in bouts if each.agrees_with(pasted.result)]
        waiting = [each for each in bouts if not each.is_decided]
        if not (tellers and waiting and all(each and message not in each for each in tellers)):
            return pasted
        result = replace(pasted.result, day=waiting[0].day)
        return pasted._replace(read=replace(pasted.read, result=result))

    def _tellers(self, bout: PastedBout) -> set[str]:
        ids = cells.text(bout.row.raw(ENTRY_IDS)) if bout.row else ""
        return self._told_by[bout].union(_ENTERED_FROM.findall(ids))

    def _entry(
        self, bout: PastedBout, before: imported_bouts.Values, outcome: Outcome, message: Recorded
    ) -> Entry:
        east, west = map(self._directory.name_to_write, bout.pair)
        is_unnamed = self._basho == UNNAMED and not self._reading.setup.basho
        naming: dict[str, Value] = {
            BASHO.name: "" if is_unnamed else self._basho,
            matches.DAY.name: matches.day_cell(bout.day or PLAYOFF),
            matches.EAST.name.name: east,
            matches.WEST.name.name: west,
        }
        news = {e.name: value for e, value in bout.values.items() if before.get(e) != value}
        digest = hashlib.blake2b(repr((naming, news, message.attempt)).encode(), digest_size=4)
        id = f"record-{message.id}-{digest.hexdigest()}"
        if bout.row and outcome is Outcome.REPLACED:
            if bout.row.has(matches.FOUGHT) and not bout.row.obstacle(matches.FOUGHT):
                news.setdefault(matches.FOUGHT.name, in_utc(message.by.at))
            shown = seen_bouts.shown(bout.row, self._directory)
            was = {column.name: text for column, text in shown.items()}
            return BoutCorrection(id, message.by, {BASHO.name: naming[BASHO.name], **news}, was)
        only_adds_details = bool(before or (bout.row and matches.is_decided(bout.row)))
        return (BoutCorrection if only_adds_details else BoutEntry)(id, message.by, naming | news)


def _wins_in(lines: Iterable[ReadLine]) -> set[tuple[str, ...]]:
    return {(each.result.winner, *sorted(each.result.pair)) for each in lines if each.result}


def _matters(read: ReadLine, message: Recorded) -> bool:
    """A gyoji may talk of a bout without recording it."""
    is_talk = not message.is_a_bot and read.remark in (DOES_NOT_FIT, A_QUESTION)
    return read.kind is Kind.RESULT or (read.kind is Kind.UNREADABLE and not is_talk)


def _why_left(bout: PastedBout | None, pasted: Pasted) -> str:
    if bout is None:
        return "It names no day, and there is none on which both are free. Pair them first."
    columns = dict.fromkeys((*slohyo_results.OUTCOME, *bout.differences(pasted.result)))
    has = listed(f"{e.name} {cells.text(bout.raw(e))}" for e in columns if bout.raw(e) != "")
    return (
        f"It disagrees with their bout of {day_name(bout.day or PLAYOFF)}, which has {has}. "
        "Correct that bout or, if they fought twice, pair them again."
    )


def _notes(pasted: Pasted, bout: PastedBout, outcome: Outcome) -> Iterator[str]:
    day = day_name(bout.day or PLAYOFF)
    if outcome is Outcome.REPLACED:
        yield f"{pasted.quoted} replaces the slohyo's result of {day}."
    if outcome is Outcome.GUESSED:
        yield f"{pasted.quoted} is not on the torikumi, so it is a new bout, on {day}."
    if pasted.read.remark:
        yield f"{pasted.read.remark} Enter that by hand."

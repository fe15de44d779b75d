"""The demo's league, played through the same jobs that a gyoji runs."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Self

from sheetsync.app import (
    Author,
    Banzuke,
    League,
    OnProgress,
    Preview,
    Ready,
    Request,
    Slohyo,
    Sync,
    Torikumi,
    card_of,
)
from sheetsync.demo_league.cast import AKI, NAGOYA, NATSU, Cast, cast_of
from sheetsync.demo_league.players import Players
from sheetsync.demo_league.roster import invent_roster
from sheetsync.demo_league.schedule import Schedule
from sheetsync.demo_league.store import DemoStore
from sheetsync.dohyo.entrants import blocks
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.attributes import Attribute
from sheetsync.league.bout import Bout
from sheetsync.league.change import shown
from sheetsync.league.event import Intention, Prize
from sheetsync.league.problem import Problems
from sheetsync.league.rank import Title
from sheetsync.league.readying import Wishes
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.settings import Settings
from sheetsync.rules.readying import judging
from sheetsync.stores.memory import MemoryStore
from sheetsync.workbook.grid import Value
from sheetsync.workbook.master import MasterSheet, for_a_job
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import common, events, matches, roster, settings, sign_up, slohyo

BASHO = AKI
SEED = 2026
SEASON = {NATSU: 5, NAGOYA: 7, AKI: 9}  # With their months.
# By place on the banzuke. Each basho moves them on by one.
_SITTING_OUT = {6: Intention.KOSHO, 47: Intention.KYUJO, 71: None}
_WITHDRAWING = {7: 14, 13: 55}  # The place of the one who goes kyujo from that day.
_YET_TO_ANSWER = (8, 33, 60)  # For the basho after the last.
_FORMS = (
    ("Powerful", "Y1 Yorikiri", "D3 Tawara Kaiten", "Y3, N1, K1, O4", "D1, D5"),
    ("Evasive", "K1 Sotogake", "D2 Makikae", "T2, O1, N3, K4", "D4"),
)

Line = Mapping[Column[Any], object]


def play_the_demo(name: str, by: Author, on_progress: OnProgress) -> "Season":
    """All three basho, with the cast."""
    first, *later = SEASON
    return found_league(name, by, first, SEED, 1, has_cast=True).play(first, later, on_progress)


def found_league(
    name: str, by: Author, basho: str, seed: int, hundreds: int, has_cast: bool = False
) -> "Season":
    league = Season(DemoStore(name), by, random.Random(seed))
    blank = league.store.read(None)
    sheet = MasterSheet(blank.book, Problems())
    draft = sheet.new_draft()
    setup = {
        settings.LEAGUE: "Demo league (all invented)",
        settings.BASHO: basho,
        settings.DICE_SEED: f"demo {seed}",
    }
    sheet.lay_out(draft, setup)
    league.store.write(blank, draft.batch, {})
    people = invent_roster(league.rng, hundreds)
    league.cast = cast_of(people) if has_cast else Cast()
    league.enrol(people)
    league.sign_up(basho, people)
    return league


class Season:
    def __init__(self, store: MemoryStore, by: Author, rng: random.Random) -> None:
        self.store, self.rng, self.cast = store, rng, Cast()
        self._league, self._by = League(store), by
        self._people: list[Rikishi] = []  # In banzuke order.

    def play(self, first: str, later: Iterable[str], on_progress: OnProgress) -> Self:
        on_progress(f"Playing {first}")
        self.fight(first)
        for basho in later:
            on_progress(f"Playing {basho}")
            self.move_on_to(basho)
            self.fight(basho)
        return self

    def run(self, request: Request[Preview]) -> Preview:
        proposal = self._league.propose(request, self._by)
        self._league.apply(proposal)
        return proposal.preview

    def _roster(self) -> list[Rikishi]:
        return list(Reading.of(self.store.read(for_a_job)).roster.values())

    def type_in(self, tab: Tab, lines: Iterable[Line]) -> None:
        base = self.store.read(for_a_job)
        sheet = MasterSheet(base.book, Problems())
        draft = sheet.new_draft(suggest_shikona=False)
        for line in lines:
            draft.append(sheet[tab], {column: _cell(value) for column, value in line.items()})
        self.store.write(base, draft.batch, {})

    def enrol(self, people: Iterable[Rikishi]) -> None:
        columns = roster.COLUMNS.items()
        self.type_in(roster.TAB, ({to: each[field] for field, to in columns} for each in people))

    def _events(self, basho: str, entries: Iterable[tuple[str, str, object]]) -> None:
        columns = events.BASHO, common.SHIKONA, events.EVENT, events.VALUE
        lines = (dict(zip(columns, (basho, *each), strict=True)) for each in entries)
        self.type_in(events.TAB, lines)

    def sign_up(self, basho: str, people: Iterable[Rikishi]) -> None:
        ranked = (each for each in people if each.rank)
        self._people, turn = sorted(ranked, key=lambda each: each.order), _turn(basho)
        lines: list[Line] = []
        for place, rikishi in enumerate(self._people):
            entry = _SITTING_OUT.get(place - turn, Intention.YES)
            if rikishi.kyujo_streak or rikishi.shikona in self.cast.shikona:
                is_out = rikishi.shikona in self.cast.kyujo.get(basho, ())
                entry = Intention.KYUJO if is_out else Intention.YES
            if entry:
                answered = datetime(2026, SEASON[basho], 1, 9) + timedelta(minutes=41 * place)
                lines.append({sign_up.BASHO: basho, **_answer(rikishi, entry, answered)})
        self.type_in(sign_up.TAB, lines)

    def sign_up_for_the_next(self) -> None:
        """The returner and most of the ranked, so that a visitor has a basho to carry on with.

        As a form's answers, they name no basho, and so are for the coming one.
        """
        people = sorted(self._roster(), key=lambda each: each.order)
        answering = (
            each
            for place, each in enumerate(people)
            if each.shikona == self.cast.returner
            or (each.rank and not each.kyujo_streak and place not in _YET_TO_ANSWER)
        )
        answered = datetime(2026, 10, 1, 9)
        self.type_in(sign_up.TAB, (_answer(each, Intention.YES, answered) for each in answering))

    def move_on_to(self, basho: str) -> None:
        self.run(Sync())
        self.run(Banzuke(basho))
        heya = sorted({each.heya for each in self._people})
        bonuses = [(each, "Heya bonus", self.rng.choice(list(Attribute))) for each in heya]
        if amateurs := self.cast.amateurs.get(basho):  # Too late for this banzuke.
            self.enrol(amateurs)
        self._events(basho, (*bonuses, *self.cast.events.get(basho, ())))
        self.run(Ready(basho))  # Players answer once they know their momentum.
        self.sign_up(basho, self._roster())
        self.run(Ready(basho))

    def fight(self, basho: str) -> None:
        """Only the end of the last basho is paired by runs of `torikumi`."""
        every = blocks(Settings())
        players = Players(self.store, self.rng, self.cast.losing_days.get(basho, {}))
        schedule, rows = Schedule(self.store.read(for_a_job)), list[Line]()

        def play(bouts: Sequence[Bout]) -> None:
            rows.extend(map(players.row_for, bouts))
            schedule.add(players.fought[len(rows) - len(bouts) :])

        kyujo = []
        for number, days in enumerate(every, 1):
            if days.start in _WITHDRAWING:
                hurt = self._people[_WITHDRAWING[days.start] + _turn(basho)]
                schedule.withdraw(hurt.shikona, days.start)
                kyujo.append((hurt.shikona, "Kyujo", days.start))
            if basho != BASHO or number < len(every):
                play(schedule.block(number))
        while basho != BASHO and (bouts := schedule.playoff_round()):
            play(bouts)
        self._events(basho, kyujo)
        self.type_in(matches.TAB, rows)
        if basho == BASHO:
            self._finish_by_runs(len(every), players)
        self._give_prizes(basho, players)

    def _finish_by_runs(self, block: int, players: Players) -> None:
        self._send_forms(self.run(Torikumi(block)))
        self.run(Slohyo())
        players.fight()
        while not self.run(Torikumi("playoff")).is_empty:
            players.fight()

    def _send_forms(self, torikumi: Preview) -> None:
        card = card_of(torikumi)
        assert card
        columns = (
            *(slohyo.BASHO, slohyo.SHIKONA, slohyo.OPPONENT, slohyo.DAY),
            *(*slohyo.PART_ONE, slohyo.LATER_ATTACKS, slohyo.LATER_DEFENSES),
        )
        answers = (
            (BASHO, *pair, bout.day, *form)
            for bout in card.bouts[-6:-3]
            for pair, form in zip(
                ((bout.east, bout.west), (bout.west, bout.east)), _FORMS, strict=True
            )
        )
        self.type_in(slohyo.TAB, (dict(zip(columns, each, strict=True)) for each in answers))

    def _give_prizes(self, basho: str, players: Players) -> None:
        people, wins = players.roster, Counter(bout.winner for bout in players.fought)
        best = sorted(people, key=lambda each: -wins[each.id])
        maegashira = [e.shikona for e in best if e.rank and e.rank.title is Title.MAEGASHIRA]
        juryo = [e.shikona for e in best if e.rank and e.rank.title is Title.JURYO]
        prizes = (
            (maegashira[0], Prize.KANTOSHO),
            (maegashira[0], Prize.GINOSHO),
            (maegashira[1], Prize.SHUKUNSHO),
            (juryo[2], Prize.SHIMPAN),
            (people[21 + _turn(basho)].shikona, Prize.COMMENTATOR),
        )
        self._events(basho, ((*each, "") for each in prizes))


def _answer(rikishi: Rikishi, entry: Intention, answered: datetime) -> Line:
    """Each rests if tired, and trains as the rules allow."""
    entry = Intention.KYUJO if entry is Intention.KOSHO and rikishi.kosho_used else entry
    wishes = judging.alternative(rikishi, Wishes(entry, rest=rikishi.fatigue // 30), Settings())
    return {
        sign_up.TIMESTAMP: answered,
        sign_up.SHIKONA: rikishi.shikona,
        sign_up.PARTICIPATION: entry,
        sign_up.TRAINING: wishes.training,
        sign_up.REST: wishes.rest or "",
        sign_up.TOWARD: wishes.toward,
        sign_up.MOMENTUM: wishes.momentum,
    }


def _cell(value: object) -> Value:
    return value if isinstance(value, datetime) else shown(value)


def _turn(basho: str) -> int:
    return list(reversed(SEASON)).index(basho)

"""Proposals, entries, queries and hand edits in any order: nothing is doubled or lost."""

import pickle
from collections import Counter
from datetime import UTC, datetime, timedelta

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from sheetsync.app import (
    AppliedError,
    Author,
    BoutCorrection,
    BoutEntry,
    EventEntry,
    League,
    SparEntry,
    StaleError,
    Sync,
    Undo,
    WhatNext,
)
from tests.stores import test_stores
from tests.support.sheet import Sheet

home = test_stores.home

CARD = [
    *((1, "Aoi", "Beni"), (1, "Chiyo", "Daichi")),
    *((2, "Aoi", "Chiyo"), (2, "Beni", "Daichi")),
    *((3, "Aoi", "Daichi"), (3, "Beni", "Chiyo")),
]
ON_THE_TORIKUMI = CARD[:4]
BOUTS, EITHER, ANY = st.sampled_from(CARD), st.integers(0, 1), st.integers(0, 99)


def roster():
    sheet = Sheet(days=3)
    for number, name in enumerate(("Aoi", "Beni", "Chiyo", "Daichi"), 1):
        sheet.rikishi(name, f"M{number}e", focus=20)
    sheet.event("Aoi", "Yusho")  # So that a tie needs no playoff.
    return sheet


def bout_in(row):
    return row["Day"], *sorted((row["East"], row["West"]))


class Interleaving(RuleBasedStateMachine):
    """Two Leagues share a workbook. The model is who won what, and what was written."""

    def __init__(self, place, seen):
        super().__init__()
        sheet = roster()
        for bout in ON_THE_TORIKUMI:
            sheet.bout(*bout, winner="")
        self.place, self.seen, self.book = place, seen, place.hold(sheet)
        self.leagues = [League(self.book, max_age=0) for _ in range(2)]
        self.now = datetime(2024, 9, 8, tzinfo=UTC)
        self.winners, self.sent, self.proposals, self.applied = {}, [], [], set()
        self.rows = Counter(Events=1)

    def author(self):
        self.now += timedelta(minutes=1)
        return Author("Gyoji", self.now)

    def send(self, who, entry, expected):
        [result] = self.leagues[who].enter([entry]).results
        assert result.status == expected
        self.seen[expected] += 1
        if expected != "refused":
            self.sent.append(entry)

    @initialize(bout=BOUTS)
    def begin(self, bout):
        self.enter_a_bout(0, bout, 0, 0, corrects=False)
        self.propose(0, Sync())

    @rule(who=EITHER, bout=BOUTS, winner=EITHER, east=EITHER, corrects=st.booleans())
    def enter_a_bout(self, who, bout, winner, east, corrects):
        day, *pair = bout
        values = {"Day": day, "East": pair[east], "West": pair[1 - east], "Winner": pair[winner]}
        was = self.winners.get(bout)
        kind = BoutCorrection if corrects and was else BoutEntry
        if was == pair[winner]:
            expected = "there already"
        elif was and not corrects:
            expected = "refused"
        else:
            expected, self.winners[bout] = "entered", pair[winner]
        self.send(who, kind(str(len(self.sent)), self.author(), values), expected)

    @rule(who=EITHER, is_spar=st.booleans())
    def enter_a_row(self, who, is_spar):
        kind = SparEntry if is_spar else EventEntry
        values = (
            {"East": "Aoi", "West": "Beni"} if is_spar else {"Shikona": "Aoi", "Event": "Intai"}
        )
        self.send(who, kind(str(len(self.sent)), self.author(), values), "entered")
        self.rows[kind.tab_name] += 1

    @rule(who=EITHER)
    def send_everything_again(self, who):
        results = self.leagues[who].enter(pickle.loads(pickle.dumps(self.sent))).results
        assert {each.status for each in results} == {"there already"}

    @rule(who=EITHER, request=st.sampled_from([Sync(), Sync(), Undo()]), at_once=st.booleans())
    def propose(self, who, request, at_once=False):
        proposal = self.leagues[who].propose(request, self.author())
        assert not proposal.preview.has_errors
        if proposal.preview.write:
            self.proposals.append(pickle.dumps(proposal))
            if at_once:
                self.apply(1 - who, 0)

    @precondition(lambda self: self.proposals)
    @rule(who=EITHER, which=ANY)
    def apply(self, who, which):
        proposal = pickle.loads(self.proposals[-1 - which % len(self.proposals)])
        try:
            self.leagues[who].apply(proposal)
        except AppliedError:
            assert proposal.id in self.applied
        except StaleError as stale:
            self.seen["stale"] += 1
            if stale.anew.preview.write:
                self.proposals.append(pickle.dumps(stale.anew))
        else:
            assert proposal.id not in self.applied
            self.applied.add(proposal.id)
            self.rows["Runs"] += 1
            self.seen["applied"] += 1

    @rule(who=EITHER)
    def ask(self, who):
        assert self.leagues[who].ask(WhatNext()) == League(self.book).ask(WhatNext())

    @rule(bout=st.sampled_from(ON_THE_TORIKUMI), winner=EITHER)
    def type_a_winner(self, bout, winner):
        row = list(map(bout_in, self.place.contents().rows("Matches"))).index(bout)
        self.winners[bout] = bout[1 + winner]
        self.place.type_in("Matches", row + 1, 4, self.winners[bout])

    @rule(which=ANY)
    def swap_two_rows(self, which):
        rows = self.place.contents().tabs["Matches"]
        other = 2 + which % 3
        for one, two in ((1, other), (other, 1)):
            for column, value in enumerate([*rows[two], *[""] * len(rows[0])][: len(rows[0])]):
                self.place.type_in("Matches", one, column, value)

    @invariant()
    def the_workbook_is_as_the_model(self):
        sheet = self.place.contents()
        decided = [(bout_in(row), row["Winner"]) for row in sheet.rows("Matches") if row["Winner"]]
        assert sorted(decided) == sorted(self.winners.items())
        for tab in ("Runs", "Spars", "Events"):
            assert len(sheet.rows(tab)) == self.rows[tab]

    def teardown(self):
        """The careers are those of a league that typed the same results, and synced once."""
        if not self.winners:
            return
        for which in range(min(len(self.proposals), 3)):  # Late, and then a second time.
            self.apply(0, which)
            self.apply(1, which)
        self.the_workbook_is_as_the_model()
        league, typed = self.leagues[0], roster()
        league.apply(league.propose(Sync(final=True), self.author()))
        for bout in CARD:
            if bout in self.winners or bout in ON_THE_TORIKUMI:
                typed.bout(*bout, winner=self.winners.get(bout, ""))
        typed.sync(final=True)
        assert self.place.contents().careers() == typed.careers()


def test_nothing_is_doubled_or_lost(home):
    seen = Counter()
    run_state_machine_as_test(
        lambda: Interleaving(home, seen),
        settings=settings(max_examples=6, stateful_step_count=16, phases=[Phase.generate]),
    )
    assert seen.keys() >= {"entered", "applied", "stale"}

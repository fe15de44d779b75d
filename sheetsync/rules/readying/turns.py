"""Where in a readying each hand edit belongs."""

from collections import Counter, defaultdict

from sheetsync.league.change import HandEdit
from sheetsync.league.event import Event
from sheetsync.league.ready_events import HeyaBonus
from sheetsync.rules.readying.league import ReadyingLeague

SIGN_UP = "Sign-up"


class Turns:
    """Each rikishi's events and then their sign-up, with hand edits put back among them.

    An edit follows only the turns that had been applied, so it can mend one that was refused.
    """

    def __init__(self, league: ReadyingLeague) -> None:
        self._league, seen = league, Counter[tuple[str, str]]()
        self.events: list[tuple[str, Event]] = []
        self.applied: dict[str, tuple[str, ...]] = {}
        self._to_come: dict[str, set[str]] = defaultdict(lambda: {SIGN_UP})
        self._edits: dict[str, list[HandEdit]] = defaultdict(list)
        for event in (each for each in league.basho.events if not isinstance(each, HeyaBonus)):
            # These names are stored in the journal, so the event classes must not be renamed.
            seen[event.id, type(event).__name__] += 1
            name = f"{type(event).__name__} {seen[event.id, type(event).__name__]}"
            self.events.append((name, event))
            self._to_come[event.id].add(name)
        for edit in league.basho.edits:
            self._edits[edit.after.id].append(edit)

    def take(self, key: str, name: str, is_applied: bool) -> None:
        self._to_come[key].discard(name)
        if is_applied:
            self.applied[key] = (*self.applied.get(key, ()), name)

    def edits_waiting(self) -> dict[str, tuple[HandEdit, ...]]:
        return {key: tuple(edits) for key, edits in self._edits.items() if edits}

    def keep_edits(self, key: str) -> None:
        waiting = self._edits[key]
        while waiting and self._to_come[key].isdisjoint(waiting[0].applied):
            self._league.careers[key].keep(waiting.pop(0))

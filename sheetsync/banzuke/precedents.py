"""The banzuke that a league has made, each beside the results that it was made from."""

from bisect import insort
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from sheetsync.banzuke import ladder
from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.form import BashoRecord, forms_by_basho
from sheetsync.league.rank import Division, Rank
from sheetsync.league.result import Participation

_MEMORY = 12  # banzuke
BASHO_NEEDED = _MEMORY + 2  # The oldest only tells of the form that led into the next.
_AWAY = (Participation.KYUJO, Participation.AUTO_KYUJO)
# A team hardly ever ranks a losing record above a winning one. If a basho is missing from History,
# many seem to be.
_MOST_UPSETS = 0.03  # for each rikishi


@dataclass(frozen=True)
class Precedent:
    age: int  # 0 for the latest banzuke
    forms: list[BashoRecord]  # of those whom it ranked by their record, in its order
    ranks: Mapping[str, Rank]  # the whole of it

    @cached_property
    def by_claim(self) -> list[BashoRecord]:
        """Sanyaku go by rule, and a rank with no number tells no order."""
        return [
            form
            for form in self.forms
            if not (rank := self.ranks[form.id]).is_sanyaku and rank.number
            if form.rank.number or form.rank.is_sanyaku
        ]

    @cached_property
    def depths(self) -> dict[Rank, int]:
        return ladder.depths(list(self.ranks.values()))

    @cached_property
    def in_use(self) -> set[Division]:
        return {rank.division for rank in self.ranks.values()}

    @property
    def follows_from_results(self) -> bool:
        """False if a basho is missing before this banzuke, or the two are out of order."""
        # The old depths of the losing records ranked so far. Each counts in one upset at most.
        losers: list[int] = []
        upsets = 0
        for form in self.forms:
            if form.result.losses > form.result.wins:  # A team may forgive absences.
                insort(losers, form.depth)
            elif form.is_winning and losers and losers[-1] > max(form.depth + 1, 0):
                losers.pop()
                upsets += 1
        return upsets <= max(_MOST_UPSETS * len(self.forms), 1)


def precedents(field: Candidates) -> Iterator[Precedent]:
    """The latest first."""
    pairs = list(pairwise(forms_by_basho(field, BASHO_NEEDED)))[-_MEMORY:]
    for age, (before, after) in enumerate(reversed(pairs)):
        forms = [before[id] for id in after if id in before and _is_ranked_on_record(before[id])]
        if any(form.is_losing for form in forms):  # Otherwise losses have not been filled in.
            yield Precedent(age, forms, {id: form.rank for id, form in after.items()})


def _is_ranked_on_record(form: BashoRecord) -> bool:
    """A returner goes to the bottom by rule, and an empty record may just not have been typed."""
    result = form.result
    if result.participation is Participation.FULL:
        return bool(result.wins or result.losses or result.absences)
    return not (
        result.participation in _AWAY and form.before and form.before.result.participation in _AWAY
    )

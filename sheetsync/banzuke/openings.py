"""Finding the custom that best explains how many Sekiwake or Komusubi a team has had."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from sheetsync.banzuke.claim import claim
from sheetsync.banzuke.habits import NEVER, Custom
from sheetsync.banzuke.precedents import Precedent
from sheetsync.banzuke.reasons import showing
from sheetsync.banzuke.sanyaku import Contender, admitted, by_settings, in_line_for
from sheetsync.league.rank import Title
from sheetsync.league.settings import Settings

_DECAY = 0.85  # Slower than that of the weights, as a banzuke is only one example.
# How many more banzuke a custom must explain for each way in which it departs from the settings.
_FOR_PLACES, _FOR_WINS, _FOR_BAR = 0.45, 0.55, 0.5
_WINS = (NEVER, 13, 12, 11, 10, 9, 8)
_MOST_IN_LINE = 10
_DEEPEST = 40  # No record carries anyone to sanyaku from further down.


@dataclass(frozen=True)
class _Opening:
    """One title on one banzuke."""

    line: list[Contender]
    held: int  # by right
    given: int  # to those in line
    recency: float

    def is_missed_by(self, custom: Custom) -> bool:
        return len(admitted(self.line, self.held, custom)) != self.given


def fit_custom(
    title: Title, past: Sequence[Precedent], weights: Mapping[str, float], settings: Settings
) -> Custom:
    """If the league has changed a setting for this title, its settings stand as they are."""
    usual = by_settings(title, settings)
    is_set = usual != by_settings(title, Settings())
    openings = [] if is_set else [_opening(title, each, weights) for each in past]
    if not any(each.is_missed_by(usual) for each in openings):
        return usual
    seen = Counter(each.held + each.given for each in openings)
    counts = {usual.places} | {count for count, times in seen.items() if times > 1}
    examples = {
        contender.claim: f"{showing(contender.form)} at {contender.form.rank}"
        for each in openings
        if each.is_missed_by(usual)
        for contender in each.line[: each.given + 1]
        if contender.form.is_winning
    }
    customs = [
        Custom(places, wins, bar, examples.get(bar, ""))
        for places, wins, bar in product(sorted(counts), _WINS, [usual.bar, *sorted(examples)])
    ]

    def cost(custom: Custom) -> tuple[float, float]:
        total = sum(each.recency for each in openings if each.is_missed_by(custom))
        total += _FOR_PLACES * (custom.places != usual.places)
        total += _FOR_WINS * (custom.wins != usual.wins) + _FOR_BAR * (custom.bar != usual.bar)
        return round(total, 6), abs(custom.wins - usual.wins)

    return min(customs, key=cost)  # In a tie, the highest bar: no further than the team has gone.


def _opening(title: Title, banzuke: Precedent, weights: Mapping[str, float]) -> _Opening:
    holders = {id for id, rank in banzuke.ranks.items() if rank.title is title}
    rivals = [
        form
        for form in banzuke.forms
        if form.depth < _DEEPEST and form.rank.is_sekitori and not form.rank.is_ozeki_or_yokozuna
        if form.rank.title is not title or form.is_losing
        if form.id in holders or not banzuke.ranks[form.id].reaches(title)
    ]
    claims = {form.id: claim(form, weights).depth for form in rivals}
    line = in_line_for(title, sorted(rivals, key=lambda form: claims[form.id]), claims)
    given = len(holders & claims.keys())
    return _Opening(line[:_MOST_IN_LINE], len(holders) - given, given, _DECAY**banzuke.age)

"""What is wrong with a banzuke that was made by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.form import BashoRecord
from sheetsync.banzuke.habits import Liberty
from sheetsync.banzuke.ladder import free_ranks, highest, is_above, places_down_to, skipped
from sheetsync.banzuke.reasons import showing
from sheetsync.banzuke.roster import Roster, call_roster
from sheetsync.league.rank import Rank, Title
from sheetsync.league.words import listed, some


@dataclass(frozen=True)
class Fault:
    id: str  # empty where it is about nobody
    message: str
    is_clash: bool = False  # Two on one rank: no banzuke at all, where the rest are only unusual.


def faults(field: Candidates, banzuke: Sequence[tuple[str, Rank]]) -> list[Fault]:
    roster = call_roster(field)
    shikona = {id: id for id, _ in banzuke}
    shikona |= {result.id: result.shikona for basho in field.history for result in basho}
    shikona |= {entrant.id: entrant.shikona for entrant in field.entrants}
    return [
        *_not_once(banzuke, field, roster, shikona),
        *_shared_ranks(banzuke, shikona),
        *_gaps([rank for _, rank in banzuke]),
        *_wrong_moves(dict(banzuke), field, roster, shikona),
        *_leaps(dict(banzuke), field, roster),
        *_high_returners(dict(banzuke), field, roster),
    ]


def _not_once(
    banzuke: Sequence[tuple[str, Rank]],
    field: Candidates,
    roster: Roster,
    shikona: Mapping[str, str],
) -> Iterator[Fault]:
    held = defaultdict(list)
    for id, rank in banzuke:
        held[id].append(str(rank))
    due = roster.shikona
    banzukegai = {form.id for form in roster.banzukegai}
    yield from (Fault(id, f"{due[id]} has no rank.") for id in due if id not in held)
    for id, ranks in held.items():
        name = shikona[id]
        if len(ranks) > 1:
            yield Fault(id, f"{name} is ranked more than once, at {listed(ranks)}.")
        if id in field.retired:
            yield Fault(id, f"{name} has retired, but is ranked {ranks[0]}.")
        elif id in banzukegai:
            yield Fault(id, f"{name} is banzukegai, but is ranked {ranks[0]}.")
        elif id not in due:
            yield Fault(id, f"{name} is neither on the last banzuke nor joining this one.")


def _shared_ranks(
    banzuke: Sequence[tuple[str, Rank]], shikona: Mapping[str, str]
) -> Iterator[Fault]:
    holders: dict[Rank, dict[str, str]] = defaultdict(dict)
    for id, rank in banzuke:
        if rank.side:
            holders[highest(rank)][id] = shikona[id]
        elif rank.number:
            holders[rank][id] = shikona[id]
    for rank, names in holders.items():
        sides = [] if rank.side else [Rank(rank.title, rank.number, side) for side in "ew"]
        sharing = {id: name for each in sides for id, name in holders.get(each, {}).items()} | names
        if len(sharing) > (1 if rank.side else 2):
            yield Fault(
                list(sharing)[-1],
                f"{rank} is given to {some(list(sharing.values()))}. Change a rank, or delete the "
                "rows of those who should make way.",
                is_clash=True,
            )


def _gaps(ranks: Sequence[Rank]) -> Iterator[Fault]:
    for title in Title:
        held = [rank for rank in ranks if rank.title is title]
        numbered = [rank for rank in held if rank.number or rank.side]
        if not numbered:
            continue
        filled = {highest(rank) for rank in numbered if rank.side}
        for rank, holders in Counter(rank for rank in numbered if not rank.side).items():
            sides = (Rank(title, rank.number, side) for side in "ew")
            filled.update([side for side in sides if side not in filled][:holders])
        last = max(filled, key=lambda rank: rank.order)
        above = free_ranks(title, places_down_to(last) - 1, ())
        # Those with a bare title stand wherever there is room.
        empty = [str(rank) for rank in above if rank not in filled][len(held) - len(numbered) :]
        if empty:
            yield Fault("", f"Nobody is ranked {some(empty)}, which leaves a gap above {last}.")


def _wrong_moves(
    ranks: Mapping[str, Rank], field: Candidates, roster: Roster, shikona: Mapping[str, str]
) -> Iterator[Fault]:
    forms = {form.id: form for form in roster.staying}
    in_use = {rank.division for rank in ranks.values()}

    def would_skip(id: str, rank: Rank) -> bool:
        return id in forms and bool(skipped(forms[id].rank.division, rank.division, in_use))

    for id, form in forms.items():
        rank = ranks.get(id)
        if rank is None or not _is_against_the_record(form, rank):
            continue
        way = "up" if is_above(rank, form.rank) else "down"
        move = f"{shikona[id]} goes {way} from {form.rank} to {rank} on {showing(form)}"
        if rank.title is not form.rank.title and (rank.is_sanyaku or form.rank.is_sanyaku):
            yield Fault(id, f"{move}.")
            continue
        # Those who flow round the pins cannot be blamed for not having a pinned rank.
        rivals = (each for each in ranks if id in field.pinned or each not in field.pinned)
        if (Liberty.RISE if way == "up" else Liberty.FALL) in field.habits.liberties:
            rivals = (each for each in rivals if _is_out_of_turn(form, forms.get(each)))
        for rival in rivals:
            if _could_swap(form, rank, forms.get(rival), ranks[rival]) and not (
                would_skip(rival, rank) or would_skip(id, ranks[rival])
            ):
                yield Fault(id, f"{move}, {_beside(rank, ranks[rival])} {shikona[rival]}.")
                break


def _leaps(ranks: Mapping[str, Rank], field: Candidates, roster: Roster) -> Iterator[Fault]:
    """Over a division that both banzuke have. None is a fault if some must leap."""
    in_use = {form.rank.division for form in roster.last} & {r.division for r in ranks.values()}
    was = [form.rank for form in roster.staying if form.id in ranks]
    least = zip(was, sorted(ranks.values(), key=lambda rank: rank.order), strict=False)
    is_whole = len(was) == len(roster.staying)
    is_forced = is_whole and any(skipped(old.division, new.division, in_use) for old, new in least)
    if is_forced or Liberty.SKIP in field.habits.liberties:
        return
    for form in roster.staying:
        rank = ranks.get(form.id) if form.id in field.pinned else None
        if rank and (over := skipped(form.rank.division, rank.division, in_use)):
            move = f"{form.result.shikona} goes from {form.rank} to {rank}"
            yield Fault(form.id, f"{move}, and so skips {listed(over)}.")


def _high_returners(
    ranks: Mapping[str, Rank], field: Candidates, roster: Roster
) -> Iterator[Fault]:
    for each in roster.entering:
        if each.is_returner and each.id in field.pinned and (rank := ranks.get(each.id)):
            others = (ranks[form.id] for form in roster.staying if form.id in ranks)
            if passed := sum(is_above(rank, theirs) for theirs in others):
                yield Fault(
                    each.id,
                    f"{each.shikona} returns from banzukegai, so belongs at the bottom, but {rank} "
                    f"is ahead of {passed} rikishi.",
                )


def _is_against_the_record(form: BashoRecord, rank: Rank) -> bool:
    keeps_title = rank.title is form.rank.title
    if form.rank.title is Title.YOKOZUNA:
        return not keeps_title
    if is_above(rank, form.rank):
        return not form.may_rise and not (keeps_title and rank.is_ozeki_or_yokozuna)
    return is_above(form.rank, rank) and form.is_winning and not (keeps_title and rank.is_sanyaku)


def _is_out_of_turn(form: BashoRecord, rival: BashoRecord | None) -> bool:
    """Where a team allows a move, it is still odd to pass a winning record from below on a loss."""
    if rival is None:
        return form.is_winning
    winner, loser = (form, rival) if form.is_winning else (rival, form)
    lost = loser.result.losses > loser.result.wins
    return winner.is_winning and lost and winner.depth < loser.depth


def _could_swap(form: BashoRecord, rank: Rank, rival: BashoRecord | None, theirs: Rank) -> bool:
    """Whether the move was avoidable. A rival without a form is an entrant."""
    if (rank.is_sanyaku or theirs.is_sanyaku) and rank.title is not theirs.title:
        return False
    rose = is_above(rank, form.rank)
    if rival and _is_against_the_record(rival, rank) and is_above(rank, rival.rank) == rose:
        return False  # The rival would only make the same wrong move.
    if rose:
        return rival is not None and is_above(rank, theirs)
    return not is_above(form.rank, theirs) and not (rival and rival.is_kosho)


def _beside(rank: Rank, other: Rank) -> str:
    return "ahead of" if is_above(rank, other) else "behind"

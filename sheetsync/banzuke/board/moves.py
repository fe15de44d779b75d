"""What the team can do on the board. Each move gives a new arrangement, or is refused.

Those who make way keep their order. A pinned rikishi never makes way, and nobody gains or loses
the title of Ozeki or Yokozuna by making way.
"""

from contextlib import suppress
from dataclasses import replace

from sheetsync.banzuke.board.arrangement import (
    Arrangement,
    PinnedError,
    fitted,
    lowest_title,
    with_more,
)
from sheetsync.banzuke.board.board import Board
from sheetsync.banzuke.draft import draft
from sheetsync.banzuke.ladder import RANK_AND_FILE, SANYAKU, highest, places_down_to
from sheetsync.league.banzuke_settings import DIVISION_SIZE, SANYAKU_MINIMUM
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.settings import Settings
from sheetsync.league.words import counted, tidy

LONGEST_NOTE = 500


class RefusedError(Exception):
    """Its message says why, to a gyoji."""


def move(now: Arrangement, who: str, to: Rank) -> Arrangement:
    """A bare title means its last place, which in sanyaku is a new one."""
    was, shape = now.ranks.get(who), now.shape
    exact = highest(to) if to.number else None
    holder = next((id for id, rank in now.ranks.items() if rank == exact), None)
    if holder and holder != who and holder in now.pins:
        raise PinnedError(holder)
    if not (was and was.title is to.title):
        if was and was.is_ozeki_or_yokozuna:
            shape = with_more(shape, was.title, -1)
        if to.is_ozeki_or_yokozuna or (to.is_sanyaku and not holder):
            shape = with_more(shape, to.title, 1)
    order = list(dict.fromkeys((*now.ranks, who)))
    shape = fitted(shape, len(order))
    # The empty half of a title's last line is taken to mean its last place.
    beyond = places_down_to(exact) - shape[to.title] if exact else 0
    if not shape[to.title] or (beyond > 1 and not holder):
        raise RefusedError(f"This banzuke has no {to}. Change the number of places first.")

    rest = replace(now, pins=now.pins - {who})
    ladder = rest.ladder(shape, exact if beyond <= 0 else None)
    fixed = rest.pinned
    free = [rank for rank in ladder if rank.title is to.title and rank not in fixed.values()]
    if not free:
        raise PinnedError([id for id, rank in fixed.items() if rank.title is to.title][-1])
    return now.seated(order, ladder, fixed | {who: exact if exact and exact in free else free[-1]})


def nudge(now: Arrangement, who: str, is_up: bool) -> Arrangement:
    """Change places with the next rikishi who is not pinned."""
    order = [id for id in now.ranks if id == who or id not in now.pins]
    if who not in order:
        raise RefusedError("They are off the banzuke. Press Bring on first.")
    place = order.index(who) + (-1 if is_up else 1)
    if place not in range(len(order)):
        raise RefusedError(f"There is no free place {'above' if is_up else 'below'}.")
    was, to = now.ranks[who], now.ranks[order[place]]
    if was.title is not to.title and (was.is_ozeki_or_yokozuna or to.is_ozeki_or_yokozuna):
        raise RefusedError(
            "Up and Down do not change who is Ozeki or Yokozuna. Drag them there instead."
        )
    return move(now, who, to)


def bring_on(now: Arrangement, who: str) -> Arrangement:
    """At the very bottom."""
    return now.laid_out(list(dict.fromkeys((*now.ranks, who))), now.shape)


def leave_off(now: Arrangement, who: str) -> Arrangement:
    was, shape = now.ranks.get(who), now.shape
    if was and was.is_ozeki_or_yokozuna:
        shape = with_more(shape, was.title, -1)
    rest = replace(now, off=now.off | {who}, pins=now.pins - {who})
    return rest.laid_out([id for id in now.ranks if id != who], shape)


def pin(now: Arrangement, who: str, is_pinned: bool) -> Arrangement:
    return replace(now, pins=now.pins | {who} & set(now.ranks) if is_pinned else now.pins - {who})


def note(now: Arrangement, who: str, text: str) -> Arrangement:
    if len(text) > LONGEST_NOTE:
        raise RefusedError(f"A note can have at most {LONGEST_NOTE} characters.")
    notes = {**now.notes, who: tidy(text)}
    return replace(now, notes={id: each for id, each in notes.items() if each})


def resize(now: Arrangement, what: Title | Division, places: int) -> Arrangement:
    """The lowest division gives or takes the difference. If it shrinks itself, the next opens."""
    if isinstance(what, Title):
        title, shape = what, with_more(now.shape, what, places - now.shape[what])
    else:
        title, shape = RANK_AND_FILE[list(Division).index(what)], now.shape
        more = places - now.sizes[what]
        if more < 0 and title is lowest_title(shape) and title is not Title.SANDANME:
            shape[RANK_AND_FILE[RANK_AND_FILE.index(title) + 1]] = -more
        shape[title] += more
        if shape[title] < 0:
            sanyaku = sum(shape[each] for each in SANYAKU)
            raise RefusedError(f"Makuuchi needs {counted(sanyaku, 'place')} for its sanyaku.")
    if fitted(shape, len(now.ranks))[title] != shape[title]:
        raise RefusedError(f"There are too few rikishi for {counted(places, 'place')} there.")
    return now.laid_out(list(now.ranks), shape)


def redraft(board: Board, now: Arrangement) -> Arrangement:
    """Pins stay, as do the numbers of places, who is off, and who is Ozeki or Yokozuna."""
    titles = {
        id: Rank(rank.title)
        for id, rank in now.ranks.items()
        if rank.is_ozeki_or_yokozuna or board.drafted.ranks.get(id, rank).is_ozeki_or_yokozuna
    }
    shape, sizes = now.shape, {size.name: now.sizes[each] for each, size in DIVISION_SIZE.items()}
    field = replace(
        board.candidates(now),
        pinned=titles | now.pinned,
        settings=Settings({**board.field.settings.changed, **sizes}),
        sanyaku_places={title: shape[title] for title in SANYAKU_MINIMUM},
    )
    drafted = (each.id for each in draft(field).places if each.id in now.ranks)
    order = list(dict.fromkeys((*drafted, *now.ranks)))
    with suppress(PinnedError):  # Gaps that were typed in the tab close, unless a pin needs one.
        return replace(now, ranks=now.pinned).laid_out(order, shape)
    return now.laid_out(order, shape)

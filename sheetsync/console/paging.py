"""One page of a long list, as its template takes it."""

from collections.abc import Sequence

from flask import request

from sheetsync.league.words import fold
from sheetsync.reports.plan_outline import Changed


def page_of(items: Sequence[object], size: int) -> dict[str, object]:
    number = max(1, request.args.get("page", 1, int))
    end = number * size
    return {"number": number, "listed": items[end - size : end], "more": len(items[end:])}


def page_of_rikishi(everyone: Sequence[Changed]) -> dict[str, object]:
    """For `jobs/by_rikishi.html`."""
    find = request.args.get("find", "")
    found = [each for each in everyone if fold(find) in fold(each.shikona)]
    return {"everyone": everyone, "find": find, **page_of(found, 50)}

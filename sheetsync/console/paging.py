"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request

from sheetsync.league.words import fold
from sheetsync.reports.plan_outline import Changed

T = TypeVar("T")


@dataclass(frozen=True)
class Part(Generic[T]):
    items: Sequence[T]
    total: int
    more: int  # After this page.
    before: str  # The addresses of its neighbours, if it has them.
    after: str


def part_of(items: Sequence[T], size: int) -> Part[T]:
    last = max(len(items) - 1, 0) // size + 1
    number = min(max(request.args.get("page", 1, int), 1), last)

    def address(page: int) -> str:
        arguments = request.args.to_dict() | {"page": str(page)}
        return f"{request.path}?{urlencode(arguments)}" if 1 <= page <= last else ""

    shown = items[(number - 1) * size : number * size]
    return Part(
        shown, len(items), len(items[number * size :]), address(number - 1), address(number + 1)
    )


def page_of_rikishi(everyone: Sequence[Changed]) -> dict[str, object]:
    """For `jobs/by_rikishi.html`."""
    find = request.args.get("find", "")
    found = [each for each in everyone if fold(find) in fold(each.shikona)]
    return {"everyone": everyone, "find": find, "part": part_of(found, 50)}

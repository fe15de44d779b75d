"""A result is kept among the unsaved forms first, and then written with all that are before it."""

import threading
from dataclasses import replace

from flask import g, request, url_for

from sheetsync.app import EntryStatus, StoreError, is_link
from sheetsync.console.desk import desk
from sheetsync.console.guard import once, typed
from sheetsync.console.kept import KeptForm, KeptForms
from sheetsync.console.pages.bouts import form
from sheetsync.league.advice import without_pointers

ACTION = "/bouts/save"
ON_ITS_WAY = "It was on its way to the workbook."
_SENDING = threading.Lock()
_GOOGLE_REST = 10  # Seconds. A write takes six reads, and Google allows sixty in a minute.


def rest() -> int:
    """How long the page lets results gather between two writes."""
    return _GOOGLE_REST if is_link(desk().book.location) else 0


def kept() -> list[KeptForm]:
    """In the order of entry. One with `faults` was refused, and waits to be mended."""
    return [each for each in KeptForms(desk().book.key).all() if each.action == ACTION]


def mending(refused: KeptForm) -> str:
    """The page that shows it again."""
    sent = dict(refused.fields)
    basho, key = sent.get("Basho") or None, sent.get("key") or None
    page = "bouts.days.show" if key else "bouts.days.add"
    return url_for(page, basho=basho, bout=key, mends=refused.id)


def keep(back: str) -> str:
    """The form of this request, in place of the one that it mends. Gives its ID."""
    forms, g.is_kept = KeptForms(desk().book.key), True
    at, about, nonce = desk().author().at, form.in_words(request.form), request.form["nonce"]
    mended = [each for each in kept() if each.id == request.form.get("mends")]
    at = mended[0].at if mended else at
    forms.keep(KeptForm(once(), at, about, ACTION, nonce, tuple(typed()), back, ON_ITS_WAY))
    for each in mended:
        forms.drop(each.id)
    return once()


def send() -> None:
    forms, by = KeptForms(desk().book.key), desk().author()
    with _SENDING:
        waiting = [each for each in kept() if not each.faults]
        entries = [form.entry_of(f.id, replace(by, at=f.at), dict(f.fields)) for f in waiting]
        try:
            results = desk().enter(entries).results
        except StoreError as fault:
            for each in waiting:
                forms.keep(replace(each, cause=str(fault)))
            return
        saved = []
        for each, result in zip(waiting, results, strict=True):
            if result.status is EntryStatus.REFUSED:
                faults = {name: str(without_pointers(text)) for name, text in result.faults[::-1]}
                cause = " ".join(reversed(faults.values()))
                forms.keep(replace(each, cause=cause, faults=tuple(faults.items())))
                continue
            forms.drop(each.id)
            saved.append(each.about)
            for problem in result.problems:
                desk().tell(f"{each.about}. " + problem.message, "warning")
        if saved:
            earlier = f", and {len(saved) - 1} before it" if saved[1:] else ""
            desk().tell(f"Saved. {saved[-1]}{earlier}.")

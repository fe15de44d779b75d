"""Spells a message's next steps as links."""

import re
from urllib.parse import urlencode

from markupsafe import Markup

from sheetsync.league.advice import NextStep, Option, Part, without_pointers

_JOB_NAMED = re.compile(
    "`(ready|sync|undo|torikumi|slohyo|banzuke|mahjong|repair|adopt|check|why)`"
)
PAGES = {
    "roster": ("Rikishi", "/tabs/rikishi"),
    "events": ("Events", "/tabs/events"),
    "settings": ("Settings", "/tabs/settings"),
    "sign-ups": ("Sign-ups", "/sign-ups"),
    "bouts": ("Bouts", "/bouts"),
    "report": ("Report", "/report/"),
    "why": ("Why", "/why"),
    "adopt": ("Move in", "/start/move-in"),
    "check": ("Problems", "/problems"),
    "init": ("Add missing tabs", "/jobs/init"),
    "banzuke": ("Banzuke", "/banzuke"),
    "mirror": ("a mirror", "/runs/copies"),
}
_OPTIONS = {
    "final": ("Settle it as it stands", "/jobs/sync?final=on"),
    "credentials": ("a key", "/start/choices"),
    "forms": ("this computer's choices", "/start/choices"),
    "signup": ("the sign-up sheet", "/start/choices"),
    "part 2 deadline": ("the 24-hour deadline", "/jobs/slohyo"),
    "matches": ("pasted results", "/bouts/paste"),
}
_ASKED = {
    "basho": "{job} for {value}",
    "block": "{job} for block {value}",
    "deadline": "{job}, past the deadline",
    "accept": "{job}, accepting the sheet as it stands",
    "final": "Settle it as it stands",
}


def link_to(step: NextStep | Option) -> tuple[str, str]:
    """Its words and its address."""
    if isinstance(step, Option):
        if step.name == "jungyo":
            return str(step.value), "/jobs/mahjong?" + urlencode({"jungyo": step.value})
        return _OPTIONS.get(step.name, (str(step), "/jobs"))
    words, address = PAGES.get(step.job, (step.job.capitalize(), f"/jobs/{step.job}"))
    if step.option and step.option.name in _ASKED:
        words = _ASKED[step.option.name].format(job=words, value=step.option.value)
        address += "?" + urlencode({step.option.name: step.option.value or "on"})
    return words, address


def advice(message: str) -> Markup:
    return Markup().join(map(_spelt, without_pointers(message).parts))


def _spelt(part: Part) -> Markup:
    if isinstance(part, Option) and part.name == "basho":  # Each job asks for it on its own page.
        return Markup("{}").format(part.value or "its name when you are asked")
    if not isinstance(part, str):
        return Markup('<a href="{1}">{0}</a>').format(*link_to(part))
    pieces = enumerate(_JOB_NAMED.split(part))
    return Markup().join(_spelt(NextStep(each)) if n % 2 else each for n, each in pieces)

"""A bout's form. Its fields are the columns of Matches, but for Winner, which is a side."""

import json
from collections.abc import Mapping

from sheetsync.app import Author, BoutCorrection, BoutEntry, Entry
from sheetsync.league import moves
from sheetsync.league.professional_kimarite import PROFESSIONAL_KIMARITE

PAIRING = ("Day", "East", "West")
COSTS = ("Focus Dice", "Fatigue Dice", "Injuries")
EXTRAS = (*(f"{side} {cost}" for side in PAIRING[1:] for cost in COSTS), "Commentators")
FIELDS = (*PAIRING, "Winner", "Kimarite", "Rounds", *EXTRAS)
NEITHER = "Neither"
KIMARITE = moves.KIMARITE_NAMES | {
    moves.CRITICAL_TACHIAI: "Critical tachiai",
    moves.REVERSAL: "Reversal",
    moves.FUSENSHO: "Forfeit",
}
OTHER_KIMARITE = sorted(
    PROFESSIONAL_KIMARITE - set(map(str.lower, KIMARITE.values())) | {"fusen", "fusensho"}
)


def fields_of(cells: Mapping[str, str]) -> dict[str, str]:
    if cells["Kimarite"] == moves.FUSENPAI and not cells["Winner"]:
        return {**cells, "Winner": NEITHER, "Kimarite": ""}
    sides = {cells["West"]: "West", cells["East"]: "East", "": ""}
    return {**cells, "Winner": sides.get(cells["Winner"], cells["Winner"])}


def cells_of(fields: Mapping[str, str]) -> dict[str, str]:
    cells = {name: str(fields.get(name, "")) for name in FIELDS}
    if cells["Winner"] == NEITHER:
        return cells | {"Winner": "", "Kimarite": moves.FUSENPAI}
    return cells | {"Winner": cells[cells["Winner"]]} if cells["Winner"] in PAIRING[1:] else cells


def seen_in(sent: Mapping[str, str]) -> dict[str, str]:
    """The fields as the form was opened. None are there if it adds a bout."""
    was = json.loads(sent.get("was") or "{}")
    return {name: str(was.get(name, "")) for name in FIELDS} if was else {}


def wanted_by(sent: Mapping[str, str]) -> dict[str, str]:
    """The fields as they will be, going by the button that was pressed."""
    blank = dict.fromkeys(FIELDS, "")
    if sent.get("do") == "clear":
        return blank | {name: text for name, text in seen_in(sent).items() if name in PAIRING}
    return blank if sent.get("do") == "remove" else {name: sent.get(name, "") for name in FIELDS}


def entry_of(id: str, by: Author, sent: Mapping[str, str]) -> Entry:
    values, was = cells_of(wanted_by(sent)) | {"Basho": sent.get("Basho", "")}, seen_in(sent)
    if not was:
        return BoutEntry(id, by, values)
    meeting = sent.get("key", "").partition("-")[2]
    return BoutCorrection(id, by, values, cells_of(was), int(meeting) if meeting.isdecimal() else 1)


def day_label(day: str) -> str:
    return f"Day {day}" if day.isdecimal() else day or "No day"


def in_words(sent: Mapping[str, str]) -> str:
    do = sent.get("do")
    fields = seen_in(sent) if do else wanted_by(sent)
    day, east, west = (fields.get(name, "") for name in PAIRING)
    winner, kimarite = fields.get("Winner"), fields.get("Kimarite", "")
    if do or winner not in PAIRING[1:]:
        news = {"clear": ", cleared", "remove": ", removed"}.get(do or "", "")
        return f"{day_label(day)}: {east} v {west}{news}"
    first, second = (east, west) if winner == "East" else (west, east)
    by = f" by {KIMARITE.get(kimarite.upper(), kimarite)}" if kimarite else ""
    return f"{day_label(day)}: {first} beat {second}{by}"

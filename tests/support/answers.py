"""Players' answers with their meanings, and what `ready` makes of each."""

from pathlib import Path

from sheetsync.league.readying import Part
from sheetsync.workbook.tabs import slohyo
from sheetsync.workbook.values import cells
from tests.support.sheet import Sheet

ANSWERS = Path(__file__).parent.parent / "fixtures" / "players-answers.txt"
MORE_ANSWERS = ANSWERS.with_name("more-players-answers.txt")
ASK = "ask"
SLOHYO = {column.name: column for column in slohyo.TAB.readable}


def labelled(path=ANSWERS):
    """Each answer as its column, the rikishi's values, what was typed and what it means."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("[") and " => " not in line:
            column, *given = line.strip("[]").split(", ")
            values = {name: int(value) for name, value in map(str.split, given)}
        elif line and not line.startswith("#"):
            yield column, values, *line.rsplit(" => ", 1)


def _on_a_slohyo_form(column, typed):
    try:
        read = SLOHYO[column].parse(typed)
    except cells.UnreadableError:
        return ASK
    items = read if type(read) is tuple else filter(None, [read])
    return ", ".join(str(getattr(each, "code", each)) for each in items) or "none"


def applied_as(column, values, typed):
    if column in SLOHYO:
        return _on_a_slohyo_form(column, typed)
    sheet = Sheet().rikishi("Aoi", **{"momentum": 2, **values})
    sheet.sign_up("Aoi", **{column.lower(): typed})
    outcome = sheet.ready().preview.overview.outcome
    [answer] = outcome.answers.values()
    if column == "Participation":
        return "Retiring" if answer.is_retiring else str(answer.entry or ASK)
    [readied] = outcome.readied.values()
    wishes = readied.wishes
    if column in ("Momentum", "Degeiko"):
        part, said = Part(column), [getattr(wishes, column.lower())]
    else:
        toward = sheet["Aoi"].toward
        part = Part.TRAINING
        said = [
            readied.levels,
            wishes.rest and f"Rest {wishes.rest}",
            toward and f"Toward {toward}",
        ]
    return ASK if part in readied.refused else "; ".join(map(str, filter(None, said))) or "none"


def offered_in(letter):
    """What follows "This would do", as a player would copy it."""
    return letter.partition("This would do: ")[2]


def offer_in(letter):
    """The same, as keywords for `Sheet.sign_up`."""
    pairs = (each.split(": ") for each in offered_in(letter).rstrip(".").split("; "))
    return {name.lower().replace(" ", "_"): answer for name, answer in pairs}

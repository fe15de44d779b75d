"""What leagues call our columns."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import product
from typing import Any

from sheetsync.league.words import fold, nearest, squash
from sheetsync.workbook.answers.questions import sign_up_columns
from sheetsync.workbook.reading.header import Label
from sheetsync.workbook.schema import OURS, Column, Tab
from sheetsync.workbook.study import senses
from sheetsync.workbook.tabs import matches, roster, sign_up


class Likeness(IntEnum):
    """Why a heading is taken for a column, the surest first."""

    NAME = 0
    SYNONYM = 1
    SPELLING = 2
    QUESTION = 3
    CONTENTS = 4


_ATTRIBUTES = {
    "Power": "pow pwr p strength str",
    "Balance": "bal blc b",
    "Footwork": "foot fw ftw ft fwk ftwk foo f",
    "Technique": "tech tec tch teq t",
    "Spirit": "spi spr spt sp spir s",
}
_LISTS = {
    "Boosts": "boost bonus bonuses buffs tempboosts",
    "Injuries": "injury inj activeinjuries tempinjuries temporaryinjuries currentinjuries "
    "tempinjury",
    "Injury Count": "careerinjuries totalinjuries injurycounts injurytotal injuryhistory "
    "injcount injurytally injurytracker lifetimeinjuries injuriessustained",
    "Training": "levels levelups raise",
    "Momentum": "mom",
}
_WINNER_IS_EAST = {"East": "winner", "West": "loser"}  # In a tab that has no East and West.
_WHOLE_OF_A_GROUP = ("current", "now", "total", "value", "amount")
_SYNONYMS = {
    "ID": "rikishiid uid",
    "Shikona": "name rikishi wrestler ringname rikishiname sumoname character 四股名 力士",
    "Player": "discord discordname discorduser discordtag user username owner playername handle "
    "discordhandle discordusername playedby",
    "Heya": "stable beya stablename heyaname 部屋",
    "Former Shikona": "formername formernames previousshikona previousnames oldshikona oldname aka",
    "Rank": "currentrank banzuke banzukerank position 番付",
    "Highest Rank": "peak peakrank bestrank careerhigh highrank toprank highest",
    "Status": "state active",
    "Trained Line": "stats basestats trainedstats basestatline attributes trained build",
    "Stat Line": "line currentstats currentstatline effectivestats",
    "Basho Completed": "basho bashos bashocount bashoscompleted completedbasho bashofought "
    "bashoplayed bashodone experience exp tournaments careerbasho bashoparticipated "
    "bashosparticipated bashoparticipation participated bashosplayed bashosfought bashoentered "
    "bashocompeted bashoattended tournamentsplayed tournamentscompleted",
    "TP": "trainingpoints unspenttp tpleft tpavailable availabletp tpunspent sparetp",
    "TP Spent": "spenttp totaltpspent tpused trainingpointsspent spent usedtp tpinvested",
    "Toward": "towards tptoward tptowards",
    "Focus": "fp focuspoints focuspts",
    "Fatigue": "fat ftg currentfatigue",
    "Base Fatigue": "basefat bf baseftg minfatigue",
    "Recovery Die": "recoverydice rd recdie",
    "Die Drops": "diedrop drops baselevelreduction baselevelreductions blr levelreduction "
    "basediereduction diereduction basereduction basediedrops diepenalty dielevelslost",
    "Kensho": "money yen cash kenshokin totalkensho kenshototal wallet 懸賞 prizemoney funds",
    "Mochikyukin": "mochi mk mkk savings mochikyukintotal totalmochikyukin 持ち給金",
    "Kinboshi": "goldstars kb stars 金星",
    "Specs": "spec specializations specialisations specialization specialties speckimarite",
    "Perks": "perk prestigeperks",
    "Kyujo Streak": "kyujos consecutivekyujo kyujoinarow",
    "Kosho Used": "kosho usedkosho",
    "Shikona Changes": "namechanges renames",
    "Heya Transfers": "transfers",
    "Degeiko": "degeikopoints dp",
    "Base Die": "die dice basedice bd baselevel",
    "Injury Threshold": "threshold it injthreshold injurythresh thresh",
    "Basho": "tournament honbasho 場所",
    "Day": "d daynumber dayno matchday",
    "East": "higashi eastrikishi eastside rikishi1 rikishia player1 playera wrestler1 東",
    "West": "nishi westrikishi westside rikishi2 rikishib player2 playerb wrestler2 西",
    "Winner": "victor won wonby win result",
    "Loser": "lost defeated",
    "Kimarite": "technique move finish finisher winningmove winningtechnique "
    "winningkimarite code method 決まり手",
    "Rounds": "round rds roundsfought length",
    "Fought": "date time timestamp when datefought played",
    "Commentators": "commentator commentary casters caster",
    "Timestamp": "time date submitted",
    "Participation": "participating competing entry entering attendance",
    "Event": "what award prize",
    "Value": "amount detail details",
    "Wins": "w won win",
    "Losses": "l lost loss",
    "Absences": "a absent abs",
    "Record": "score result wl wla",
    "Prizes": "awards prize titles",
}
# Words that may stand beside a roster column's name, as in `Kensho Left` or `Career Kensho`.
AT_PRESENT = re.compile(
    r"\b(left|remaining|available|avail|unspent|unused|banked|bank|saved|spendable|current|now"
    r"|held|on hand|in hand|to spend|leftover|net|bal(ance)?(?<!^bal)(?<!^balance))\b"
)
EVER = re.compile(r"\b(total|career|lifetime|all time|earned|earnings|won|gross|cumulative)\b")
TRAINED = re.compile(r"\b(base|train\w*)\b")
_FILLER = re.compile(
    r"\b(no|num|number|of|amount|value|level|points|pts|count|stat|max|out|40|100)\b"
)
_ASKING = re.compile(r"\b(which|what|who|how many|is|was|were|the|it|did|used|this|there)\b")
_IS_A_QUESTION = re.compile(r"\?$|^(who|how many) ")
_SPENT = re.compile(r"\b(spent|used)\b")
_PURSES = ("Kensho", "Mochikyukin", "TP")
_COUNT = "Injury Count"
_ATTRIBUTE_CALLED = {
    word: name for name, words in _ATTRIBUTES.items() for word in (fold(name), *words.split())
}


def _words(name: str, table: dict[str, str]) -> list[str]:
    return [squash(name), *table.get(name, "").split()]


def _synonyms_of(name: str) -> list[str]:
    listing, _, attribute = name.partition(": ")
    side, _, rest = name.partition(" ")
    if attribute:
        pairs = list(product(_words(listing, _LISTS), _words(attribute, _ATTRIBUTES)))
    elif side in ("East", "West") and rest:
        short = {"Focus Dice": "focus fd", "Fatigue Dice": "fatigue", "Injuries": "inj injury"}
        sides = side.lower(), side[0].lower(), _WINNER_IS_EAST[side]
        pairs = list(product(sides, _words(rest, short)))
    else:
        return _words(name, _SYNONYMS | _ATTRIBUTES | _LISTS)
    return [*map("".join, pairs), *(second + first for first, second in pairs)]


@cache
def _known(tab: Tab) -> dict[str, tuple[Likeness, Column[Any]]]:
    return {
        **{
            squash(key): (Likeness.SYNONYM, each)
            for each in tab.readable
            for key in _synonyms_of(each.name)
        },
        **{key: (Likeness.NAME, each) for each in tab.readable for key in each.keys},
        **{squash(each.name + OURS): (Likeness.NAME, each) for each in tab.readable},
    }


def known(label: Label, tab: Tab) -> tuple[Likeness, Column[Any]] | None:
    """The column that a heading names, directly or by a synonym, or None.

    A remark in brackets, as in `Focus (max 40)`, is ignored.
    """
    return _as_a_count(label, tab) or _as_a_whole(label, tab) or _word_by_word(label, tab)


def _as_a_count(label: Label, tab: Tab) -> tuple[Likeness, Column[Any]] | None:
    """`Power injuries (career)` and `Times injured / P` are neither Power nor an injury now."""
    words = words_of(f"{label.group} {label.text}").split()
    for at, word in enumerate(words):
        attribute = _ATTRIBUTE_CALLED.get(word)
        if attribute and senses.column_named(" ".join(words[:at] + words[at + 1 :])) == _COUNT:
            found = _known(tab).get(squash(_COUNT + attribute))
            return found and (Likeness.SYNONYM, found[1])
    return None


def _word_by_word(label: Label, tab: Tab) -> tuple[Likeness, Column[Any]] | None:
    words = words_of(label.text)
    name = senses.column_named(label.text)
    found = _known(tab).get(squash(name)) if name else None
    if not found or found[1].name != name:
        return None
    return Likeness.SPELLING if name in _PURSES and EVER.search(words) else Likeness.SYNONYM, found[
        1
    ]


def _as_a_whole(label: Label, tab: Tab) -> tuple[Likeness, Column[Any]] | None:
    names = _known(tab)
    keys = [*label.keys[:1], squash(label.text + label.group), *label.keys[1:]]
    purse = names.get(squash(label.group))
    if purse and purse[1].name in _PURSES and _is_only_a_qualifier(label.text):
        return known(Label(f"{label.group} {label.text}"), tab)
    if found := next((names[key] for key in keys if key in names), None):
        return found
    text = squash(re.sub(r"[(\[].*", "", label.text))
    found = names.get(squash(label.group) if text in _WHOLE_OF_A_GROUP else text)
    if found and found[1].name in _PURSES and _SPENT.search(words_of(label.text)):
        return None
    if found:
        return Likeness.SYNONYM, found[1]
    if tab.name == matches.TAB.name and _IS_A_QUESTION.search(fold(label.text)):
        asked = names.get(squash(_ASKING.sub("", words_of(label.text))))
        return (Likeness.SYNONYM, asked[1]) if asked else None
    if "heyabonus" in names and re.search(r"\b(bonus|boost|buff)\b", words_of(label.text)):
        return Likeness.SYNONYM, names["heyabonus"][1]
    return _qualified(words_of(label.text)) if tab.name == roster.TAB.name else None


def words_of(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(heading)))


def _is_only_a_qualifier(heading: str) -> bool:
    """Under Kensho, `Balance` is no attribute and `Spent` is not TP."""
    words = f"of {words_of(heading)}"
    return any(each.fullmatch(words, 3) for each in (AT_PRESENT, EVER, _SPENT))


def _qualified(words: str) -> tuple[Likeness, Column[Any]] | None:
    names = _known(roster.TAB)
    words = re.sub(r"\btraining (points?|pts)\b", "tp", words)
    for pattern in (_FILLER, TRAINED, AT_PRESENT, EVER):
        words = pattern.sub("", words)
        if len(key := squash(words)) > 1 and key in names:
            column = names[key][1]
            if pattern is not EVER:
                return Likeness.SYNONYM, column
            # All the TP ever earned are neither those in hand nor those spent.
            return None if column.name == "TP" else (Likeness.SPELLING, column)
    return None


def mentions(label: Label, column: Column[Any]) -> bool:
    """Whether a word of the heading is a name of `column`, as in `Kensho in the bank`."""
    names = {word for word in _synonyms_of(column.name) if len(word) > 1}
    return not names.isdisjoint(words_of(label.text).split())


def candidates(label: Label, tab: Tab) -> Iterator[tuple[Likeness, Column[Any]]]:
    """The columns that a heading may be, the likeliest first."""
    if found := known(label, tab):
        yield found
        return
    names = {str(each.name): each for each in tab.columns}
    if close := nearest(label.text, names, cutoff=0.88):
        yield Likeness.SPELLING, names[close]
    for name in sign_up_columns(label.text) if tab is sign_up.TAB else ():
        yield Likeness.QUESTION, names[name]

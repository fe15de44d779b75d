"""The grammar of an answer that spends something, such as `rest once, then the rest in Spirit`.

Each phrase becomes one letter, and the letters are cut into clauses. An answer is refused if it has
a word that is not known here (so "not", "or", "if" and "maybe" need no rule), or if it can be cut
in two ways, as `rest 1 power` can.
"""

import re
from enum import Enum
from functools import cache
from typing import NamedTuple

from sheetsync.league.attributes import Attribute
from sheetsync.league.words import did_you_mean
from sheetsync.workbook.answers.wording import Vocabulary
from sheetsync.workbook.values import cells

_MOST_PHRASES = 40
_NAMES = {
    Attribute.POWER: "power|pow|pwr",
    Attribute.BALANCE: "balance|bal|blc",
    Attribute.FOOTWORK: "foot ?work|foot|feet|fw|ftw|ftwk|fwk",
    Attribute.TECHNIQUE: "techniques?|tech|tec|teq|tch",
    Attribute.SPIRIT: "spirit|spi|spr|spt|spir",
}
ATTRIBUTE = "|".join(_NAMES.values())
_ATTRIBUTES = Vocabulary(_NAMES)
_HEAL = (
    r"((heal|recover|reduc|remov|lower|clear|drop)(e|ing)?( off)?( my| some)? fatigue"
    r"|fatigue( recovery| reduction| heal(ing)?)?|heal(ing)?( up)?|recover(y|ing)?)"
)
_LETTERS = Vocabulary(
    {
        "A": ATTRIBUTE,
        "0": rf"no (need to )?(rest(ing)?|{_HEAL})( needed)?|(dont|do not) (need (to |any )?)?rest"
        r"|not resting",
        "Z": r"""
            (down |back )?(to|until|till) (my |im (at )?)?(base( fatigue)?|full(y healed)?|healed)
            (enough to get )?(down |back )?(to|until|till) (im at )?0(?! ?[a-z]| ?[0-9])( ?%)?
            (enough to get )?(down |back )?to 0%? fatigue
            fully?|enough|(as much )?as (needed|necessary)|whatever it takes""",
        "L": r"""
            (the )?rest of (it|them|my|the)|the rest|(everything|anything|all) (else|left( ?over)?)
            (what|whatever)( ?s| is| i have)? (left( ?over)?|remains)
            (all )?(the |any )?(remain(der|ing)|left ?overs?|spare|extra|excess|others?|last)""",
        "R": rf"rest (to|for) {_HEAL}|{_HEAL}|rest(s|ing| up)",
        "r": "rest",
        "W": r"all the way|(all|every(thing)?|both|max)( of (it|them))?( out)?|only|100 ?%",
        "H": r"even(ly)?|equal(ly)?|50[/-]50|half and half",
        "h": "half",
        # Not part of a range or a decimal, and not "2 or more".
        "N": r"""
            [0-9]{1,10}(?![0-9]|[.-][0-9]|\+(?! ?[0-9a-z]))
            a single|(an?|another)(?= (level|point|tp|rest))""",
        "E": "each|apiece",
        "P": r"tps?|(training |momentum )?(points?|pts?)",
        "V": r"levels?|lvl?s?|times?",
        "T": r"towards?(?! ?: ?none)",
        "S": r"sav(e|ing)|bank(ed|ing)?|keep|carry( over)?",
        ">": r"(up )?to(?! (spend|put|use|train|raise|go|place|do|have|add))|-+>|=>|>|\u2192",
        ";": r"(and |, ?)*(then|followed by|after that)",
        ",": r"[,;&/|\u3001]|\+(?!\+| ?[0-9])|\.(?![0-9])|and|n|as well as|plus|also|after",
        # Words that add nothing.
        "": r"""
            i|id|ill|im|me|my|the|it|them|em|this (time|basho)|would|will|like|want|wanna
            gonna|going|they|let
            lets|just|put(ting)?|spend(ing)?|us(e|ing)|add|dump|throw|give|train(ing)?|rais(e|ing)
            boost|increase|upgrade|bump|pump|place|take|get|bring|go(es)?|do|split|spread|invest
            assign|allocate|stack|sink|chuck|shove|slap|toss|stick|yolo|work(ing)?|improve|buff
            love|need|next$|ok(ay)?|alright|so|buy|purchase|apply
            in|into|on|onto|at|for|of|by|to|with|from(?= [0-9])|up|between|across|more|moar|first
            thats (it|all)
            again|stats?|line|new|momentum|x|^(can|could) (i|you)( have)?|towards? ?: ?none
            [+:=()\[\]!*\u00d7\u2013\u2014](?!\+)|-(?![0-9])""",
    }
)
# A numbered list, or "balance" as a verb.
_MISLEADING = re.compile(
    r"^1 ?[):]|\bbalance (it|them|my|me|the|out|everything)\b"
    r"|\b(stats|line|things) in balance|keep (my|the|a) balance"
    rf"|\bkeep (my )?({ATTRIBUTE})\b"
)


class Kind(Enum):
    """Each kind of clause, as a pattern of these letters:

    A an attribute   N a number      P TP or points   V levels      R rest      0 no rest
    W all            L what is left  T toward         S save        > to        Z enough
    E each           H evenly        h half           , and         ; then

    r is the word "rest", which may be R or L.
    """

    LEVELS = "NV?>?A|ANV?"  # 2 Power; Power +2
    POINTS = "(?:[WL]NP?|NP)[>T]?A|NTA|ANP"  # 3 TP into Power; all 3 in Power
    LEVELS_EACH = "NV?(?:E>?{list}|>?{list}E)|{list},?NV?E"  # 1 each in Power and Spirit
    POINTS_EACH = "NP(?:E>?{list}|>?{list}E)|{list},?NPE"
    EVERY = "NV?>?WE?"  # +1 to everything
    TARGET = "A>N"  # Power to 8
    RANGE = "AN>N|NV?>?AN>N|ANV?N>N"  # Power 6 to 8; +2 Power (6 -> 8)
    ALL = "WP?[>T]?A|AW"  # all into Power
    EVENLY = "[WLr]?P?(?:H>?{list}|{list},?H)|h>?A,?h>?A"  # split evenly between Power and Spirit
    REMAINDER = "LP?>?A|r>?A"  # the rest in Spirit
    REMAINDER_TOWARD = "[Lr]P?TA"  # leftover toward Spirit
    TOWARD = "TA|S(?:[LW]?N?P?|r)[>T]?A|LP?S[>T]?A"  # save the rest for Spirit
    REST = "[WL]?N[PV]?[>T]?[Rr]|[Rr]N[PV]?"  # rest once; 2 TP on rest
    REST_ALL = "[WL]P?[>T]?[Rr]|[Rr][WL]P?|r>?[Rr]"  # the rest on rest
    REST_ENOUGH = "[Rr]ZR?|RWR|ZP?>?[Rr]"  # rest down to base fatigue
    NO_REST = "0"
    # Only between commas, or `Power 2 Spirit 1` could be cut in several ways.
    NAMED = ">?A"
    SOME_REST = "[Rr]"


_PATTERNS = {kind: kind.value.format(list="A(?:,*>?A)+") for kind in Kind}
_ALONE = (Kind.NAMED, Kind.SOME_REST)
_SEPARATORS = ",;"


class Clause(NamedTuple):
    kind: Kind
    attributes: tuple[Attribute, ...]
    numbers: tuple[int, ...]
    follows_then: bool


def clauses_in(text: str, wanted: str) -> list[Clause]:
    phrases = _phrases(text, wanted)
    letters = "".join(letter for letter, _ in phrases)
    ways = _ways_to_cut(letters) if len(letters) <= _MOST_PHRASES else []
    # "Rest" is what is left only after something else has been spent.
    is_odd = re.match("[,;]*rP?[>TH]?A", letters) or _MISLEADING.search(text)
    if len(ways) != 1 or not ways[0] or is_odd:
        raise cells.UnreadableError(wanted)
    return [
        Clause(
            kind,
            tuple(_attribute(typed) for letter, typed in phrases[start:end] if letter == "A"),
            tuple(_number(typed) for letter, typed in phrases[start:end] if letter == "N"),
            follows_then=letters[:start].endswith(";"),
        )
        for kind, start, end in ways[0]
    ]


def _phrases(text: str, wanted: str) -> list[tuple[str, str]]:
    phrases = []
    text = re.sub(r"^((can|could) .*)\?$", r"\1", text)  # A request, and not a doubt.
    for letter, typed in _LETTERS.scan(text):
        if letter is None:
            raise cells.UnreadableError(wanted, did_you_mean(typed, map(str, Attribute)))
        if letter:
            phrases.append((letter, typed))
    return phrases


def attributes_in(text: str) -> set[Attribute]:
    return {each for each, _ in _ATTRIBUTES.scan(text) if each is not None}


def _attribute(typed: str) -> Attribute:
    attribute, _ = next(_ATTRIBUTES.scan(typed))
    assert attribute is not None
    return attribute


def _number(typed: str) -> int:
    return int(typed) if typed.isdigit() else 1


_Cut = tuple[tuple[Kind, int, int], ...]


def _ways_to_cut(letters: str) -> list[_Cut]:
    """The ways to cut the answer into clauses.

    It stops at two, which is enough to show that the answer is ambiguous.
    """
    padded = f",{letters},"

    def fits(kind: Kind, start: int, end: int) -> bool:
        is_alone = padded[start] in _SEPARATORS and padded[end + 1] in _SEPARATORS
        return bool(re.fullmatch(_PATTERNS[kind], letters[start:end])) and (
            is_alone or kind not in _ALONE
        )

    @cache
    def onward(start: int) -> list[_Cut]:
        if start == len(letters):
            return [()]
        if letters[start] in _SEPARATORS:
            return onward(start + 1)
        ways = [
            ((kind, start, end), *rest)
            for end in range(len(letters), start, -1)
            for kind in Kind
            if fits(kind, start, end)
            for rest in onward(end)
        ]
        # A list takes in every attribute next to it, so a cut that leaves one out is no rival.
        whole = [way for way in ways if not _splits_a_list(way)]
        return whole[:2]

    return onward(0)


def _splits_a_list(way: _Cut) -> bool:
    lists = (Kind.LEVELS_EACH, Kind.POINTS_EACH, Kind.EVENLY)
    kinds = {kind for kind, _, _ in way[:2]}
    return Kind.NAMED in kinds and not kinds.isdisjoint(lists)

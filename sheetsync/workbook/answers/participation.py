"""Whether a player takes part.

An answer is cut into clauses. One must say plainly what the player will do, the others may give any
reason, and none may hedge or say otherwise.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from sheetsync.league.calendar import HONBASHO
from sheetsync.league.event import Intention
from sheetsync.league.readying import Leaving
from sheetsync.league.words import did_you_mean
from sheetsync.workbook.answers import format_1
from sheetsync.workbook.answers.remarks import CONDITION, DOUBT, HEDGE
from sheetsync.workbook.answers.wording import Vocabulary, plain
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells


class _Says(Enum):
    YES = auto()  # A word such as "yeah", which answers the question whatever follows it.
    NO = auto()
    IN = auto()
    OUT = auto()
    KYUJO = auto()
    KOSHO = auto()
    RETIRING = auto()
    DENIAL = auto()  # "Not kosho", which leaves the question open.
    NOTHING = auto()


_NOT = r"(not|wont|cant|cannot|unable|dont)( (be|able|going|gonna|to|want))*"
_TAKE_PART = (
    r"compet(e|ing)|participat(e|ing)|fight(ing)?|play(ing)?|enter(ing)?|join(ing)?|wrestl(e|ing)"
    r"|attend(ing)?|tak(e|ing) part|mak(e|ing) it|be there|available|sign(ing)?( me)? up"
)
_THIS = r"(it|me|this( one| basho| tournament| time| month)?|the basho)"
_USE = r"us(e|ing)|tak(e|ing)|declar(e|ing)|claim(ing)?|burn(ing)?|spend(ing)?|invok(e|ing)"
_RETIRE = r"retir(e|es|ed|ing|ement)|intai"
_ABSENCE = f"kosho|kyujo|{_RETIRE}"
_BASHO = "|".join(HONBASHO).lower()
_PHRASES = Vocabulary(
    {
        _Says.DENIAL: rf"""
            (no|{_NOT}|without|saving|already used)( ({_USE}|my|a))* ({_ABSENCE})""",
        _Says.OUT: rf"""
            {_NOT} ({_TAKE_PART}|in|for me|{_THIS}|(for |in )?({_BASHO}))
            no can do|afraid not|resting(?= this)|^(i )?cant$|(count|leave) me out
            (sit|sitting|sittin)( {_THIS})? out|(pull|drop|bow)\w* out|withdraw(ing)?
            skip(ping)?|(have|going|got) to miss|tak(e|ing) (a break|{_THIS} off)
            (^|(?<=im )|(?<=am ))out(?= this|$)|pass(?= this| on|$)|absent|unavailable|too busy
            (need|on) a break|bench me""",
        _Says.IN: rf"""
            {_TAKE_PART}|(count|put|deal) me in|count on (it|me)|put me on the banzuke
            (wouldnt|wont|not) miss(ing)? {_THIS}|cant wait
            ((?<=im )|(?<=am )|(?<=were ))(so |all )?(in|down|game|back)|^in(?= for|$)
            ^i (will|am)$|will do
            ready( to (go|rumble))?|(lets|les) (go+|do (it|this))|lfg|bring it( on)?|hakkeyoi
            (definitely|totally) in$|^(id|i would) love to$|you (bet(cha)?|know it)
            present|(im )?here( for it)?$|^always$|lets (get it|rumble|sumo|roll)
            reporting for duty|(in|ready) for (it|action|battle|sumo)|good to go""",
        _Says.NO: r"no+|n|nope|nah+|naw|nay|negative|false|(absolutely|definitely|of course) not",
        _Says.YES: r"""
            ye+s+|y|yea+h*|ye+h?|ya+h?|y[eu]+p+|yas+|aye|hai|yessir\w*|true
            sure( thing| am| why not)?|100 ?%(?= y| in)
            of course|ofc|absolutely|affirmative|for sure|^(definitely|certainly|obviously)$
            ^(ok(ay)?|100 ?%|indeed|naturally|why not)$|damn (right|straight)|yuh|yeppers|yis""",
        _Says.KYUJO: r"kyuu?jou?",
        _Says.KOSHO: r"kou?shou?( seido| status)?",
        _Says.RETIRING: rf"""
            {_RETIRE}|hang(ing)? (up (my|the) mawashi|it up)|quit(ting)?|calling it (quits|a career)
            leav(e|ing) (the (league|server|game)|rty)|(done )?(for good|forever|permanently)
            danpatsu(-? ?shiki)?""",
        _Says.NOTHING: rf"""
            (for |in )?(this|the|another)( (up)?coming)? (one|basho|tournament|month|round)
            (for |in )?(this|the) time( a?round)?|it to win it
            (for |in )?({_BASHO})( basho)?( [0-9]{{2,4}})?
            for the world|cash(ing)? in|{_USE}|wanna|were|intend(ing)?|plan(ning)?( on)?
            i|im|ill|id|ive|am|is|hes|he|will|shall|would|like|love|want|wish|need|have|has|got
            gotta|gonna|going|go|to|be|my|a|an|the|me|for|with|it|just|put|down|mark|as|regular
            hell|heck|oh|definitely|certainly|totally|again|baby|time|rikishi|now|officially
            happy|still|actually|wait|1[ -]time|one[ -]time|very|gladly|indeed|do|does""",
    }
)
_CLAUSE_END = re.compile(
    r"[,.;:!()\[\]~\u2013\u2014]| -|- |\b(?:because|cause|cuz|bc|due to|since|but|and|so(?! in))\b"
)
# A hedge in a clause of its own counts if it is about the answer, unlike "might miss day 3".
_AFTERTHOUGHT = re.compile(
    rf"^(only |well |even )?({CONDITION})\b|^[?\U0001f937\U0001f914]"
    rf"|^((im|i|ill|well|still|it|though) )*({DOUBT})( (so|yet|not|though|tho|later))*\??$"
)
_OTHER_TIME = re.compile(
    r"\b(days?|week(end)?s?|blocks?|next|last|final|after|before|back from|soon|later|eventually"
    r"|half|part of|until|till)\b"
)
# Each has a word that seems to answer the question, and means something else.
_IDIOM = re.compile(
    r"^no (way|problem|prob|doubt|worries|question|reason|change|preference|kyujo|kosho)"
    r"|^n ?/ ?a\b|\boh no\b"
    r"|^ye\w+ right\b|^y\w*\W+(\w+ )?next (time|1|one)\b"
    r"|\b(have|has|got) (my|a|his) kou?sho|(^|[,.] )(do|does|am|is|shall) (i|he)\b"
)
_EXPLANATION = re.compile(
    r"(?<=^kosho|^kyujo) \((?![^()]*\b(i|im|my|or|kyujo|kosho)\b)[^()]*\b(rank|once|used)\b[^()]*\)"
    r"|^no (problem|prob|doubt|worries|question)[,.!](?=.*\b(in|there|yes)\W*$)"
    r"|\b(cant|cannot|wont) (play|fight) live\b"
)
_NEGATION = re.compile(r"\b(not|no|never|(ca|wo|do|did|is|would)nt|cannot)\b")
_KOSHO_HELD_BACK = re.compile(
    rf"{_NEGATION.pattern}|\b(sav\w+|keep\w*|already|used|next|later|(can|do) i)\b"
)
_MAY_BE_LEAVING = re.compile(
    r"\b(done|never|no more|any ?more|farewell|goodbye|been fun|the end|oyakata"
    r"|(is|hes|im) finished|career is over|end of (my|his) career"
    r"|leaving(?! for| on| town| the country)|mov(e|ed|ing) on(?! \w+day| the)"
    r"|step(ping)? (away|down)"
    r"|(not|wont)( be)? (com(e|ing) back|return\w*|back)(?! (un)?till?| in time| by| before| from)"
    r"|(remove|delete|take) (me|him|my \w+) (from|off)|giv(e|ing) up|lost interest"
    r"|(new|another|different) (character|char|rikishi|wrestler|guy)|reroll\w*|prestig\w+)\b"
)
_PART_OF_IT = r"\b(for|until|only|just) (the )?(first )?(block|days?|week)\b"
_NOT_QUITE_OUT = re.compile(
    r"\b(not|wont)( be| going| taking)* (sitting|kyujo|out|skipping|missing|withdraw)"
    rf"|{_PART_OF_IT}"
)
_NOT_QUITE_IN = re.compile(rf"^\w+(\W+but)?\W+(only )?({_PART_OF_IT})")
_OWN_NAME = re.compile(r"^(?!no|who|what|some|any|n?either)[a-z]{4,}(?= (will|wont|is|shall) )")
# What may follow a bare "no", unlike "no more sumo" or "no complaints here".
_AFTER_NO = r"i|im|ill|id|ive|not|too|cant|gonna|going|got|gotta|have|need|this|kyuu?jo|kou?sho"
_SITTING_OUT = {_Says.NO, _Says.OUT}


def participation(value: Value) -> Intention | Leaving:
    text = _without_explanations(plain(value))
    meaning = None if _IDIOM.search(text) else _meaning(_statements(text))
    may_be_leaving = _MAY_BE_LEAVING.search(text) and "kyujo" not in text
    if meaning is Intention.KYUJO and (may_be_leaving or _NOT_QUITE_OUT.search(text)):
        meaning = None
    if meaning is Intention.YES and _NOT_QUITE_IN.search(text):
        meaning = None
    if meaning is None:
        hint = "" if " " in text else did_you_mean(text, Intention)
        raise cells.UnreadableError("a plain Yes, Kyujo or Kosho", hint)
    return meaning


def _without_explanations(text: str) -> str:
    """Drop what a form's choice explains, and a "no" that only reassures."""
    if not re.search(r"kyujo.*/.*kosho|kosho.*/.*kyujo|^n ?/ ?a", text):
        text = re.sub(r"(?<=[a-z]) ?/ ?(?=[a-z])", ", ", text)  # "No / Kyujo"
    return _EXPLANATION.sub("", text)


def _statements(text: str) -> set[_Says]:
    """All that the answer says. It is empty if nothing is said plainly, or if it is hedged."""
    plainly, in_passing = set[_Says](), set[_Says]()
    for number, clause in enumerate(filter(None, map(str.strip, _CLAUSE_END.split(text)))):
        if not HEDGE.search(clause) and next(_PHRASES.scan(clause))[0] is None:
            clause = _OWN_NAME.sub("he", clause)
        found = [
            each for each, _ in _PHRASES.scan(clause) if each not in (_Says.NOTHING, _Says.DENIAL)
        ]
        if _AFTERTHOUGHT.search(clause):
            return set()
        if None not in found:
            plainly.update(filter(None, found))
            continue
        opens = not number and found[0] and _opens(clause)
        opens = opens or _has_only_a_reason_more(clause)
        if opens:
            plainly.update(filter(None, found[:1]))
        said = _in_passing(clause, found, competes=bool(plainly & {_Says.YES, _Says.IN}))
        is_about_it = "depend" in clause or any(each and each is not _Says.NO for each in found)
        if HEDGE.search(clause) and (
            opens or said or (is_about_it and not _OTHER_TIME.search(clause))
        ):
            return set()
        if _Says.KOSHO in said and not _declares_kosho(clause):
            return set()
        in_passing |= said
    if plainly & _SITTING_OUT and re.search(r"\byes\b(?!.*\bnext\b)", text):
        return set()
    if plainly == {_Says.IN} and re.search(r"\b(would|id|want|wish)\b.*\bbut\b", text):
        return set()  # "I want to compete, but I have exams."
    return plainly and plainly | in_passing


def _declares_kosho(clause: str) -> bool:
    """Whether the answer declares a kosho. A career has only one, so a mere mention will not do."""
    declares = re.search(
        r"^kou?sho|\b(us|tak|declar|claim|invok|go)(e|ing)? (my |a )?kou?sho", clause
    )
    return bool(declares) and not _KOSHO_HELD_BACK.search(clause)


def _opens(clause: str) -> bool:
    """Whether its first word answers the question, whatever words follow."""
    if clause.startswith("no "):
        return bool(re.match(rf"no ({_AFTER_NO})\b", clause))
    is_yes = re.match(r"(yeah|yep|yup) ", clause) and not _NEGATION.search(clause)
    return bool(format_1.by_first_word(clause) or is_yes or re.match("(nope|nah) ", clause))


def _has_only_a_reason_more(clause: str) -> bool:
    """As in "going kyujo to heal my knee"."""
    head, *reason = re.split(
        r" (?=(?:to|for|as|while|with|on|him) (?!be |sit|go |use |take ))", clause, maxsplit=1
    )
    said = {each for each, _ in _PHRASES.scan(head)} - {_Says.NOTHING}
    is_absent = bool(said) and said <= {_Says.OUT, _Says.KYUJO, _Says.KOSHO, _Says.RETIRING}
    return is_absent and not any(
        _OTHER_TIME.search(each) or _NEGATION.search(each) for each in reason
    )


def _in_passing(clause: str, found: Sequence[_Says | None], competes: bool) -> set[_Says]:
    """What counts in a clause that also has words unknown here, such as "no time to play"."""
    if competes and _OTHER_TIME.search(clause):
        return set()  # "Yes, but I can't make it on day 3."
    is_in = found[0] is _Says.IN and re.search("compet|participat", clause)
    ignored = (_Says.YES, _Says.NO, None if is_in and not _OTHER_TIME.search(clause) else _Says.IN)
    return {each for each in found if each and each not in ignored}


def _meaning(said: set[_Says]) -> Intention | Leaving | None:
    if not said:
        return None
    if said <= {_Says.YES, _Says.IN}:
        return Intention.YES
    if said <= {*_SITTING_OUT, _Says.KYUJO}:
        return Intention.KYUJO
    if said <= {*_SITTING_OUT, _Says.KYUJO, _Says.KOSHO}:  # A kosho is a kind of kyujo.
        return Intention.KOSHO
    return Leaving.RETIRING if said <= {*_SITTING_OUT, _Says.RETIRING} else None

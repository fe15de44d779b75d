"""For `why`: what did not happen to a rikishi, of which the Ledger has no line."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.jobs.queries.sign_up_basho import sign_up_basho
from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.attributes import Attribute
from sheetsync.league.change import Change, Rule
from sheetsync.league.editions import LATEST
from sheetsync.league.event import Intention
from sheetsync.league.readying import Answer, Part, Readied
from sheetsync.league.result import Participation
from sheetsync.league.rikishi import Derived, Field, Rikishi, Status
from sheetsync.league.words import basho_key
from sheetsync.replay.journal import Job, Step
from sheetsync.rules.readying.letters import sentence
from sheetsync.workbook.tabs import sign_up

_TRAINED = (*map(Field.trained, Attribute), Derived.STAT_LINE)
_MOVED_BY: dict[Part, tuple[str, ...]] = {
    Part.TRAINING: (*_TRAINED, Field.TP, Field.TP_SPENT, Field.TOWARD, Field.FATIGUE),
    Part.MOMENTUM: (Field.MOMENTUM, Field.BOOSTS, Derived.STAT_LINE),
    Part.DEGEIKO: (Field.DEGEIKO, Field.FOCUS),
}
_BY_A_SIGN_UP = tuple(dict.fromkeys(name for names in _MOVED_BY.values() for name in names))


@dataclass(frozen=True)
class Omission:
    basho: str
    fields: tuple[str, ...]  # The roster columns that would have changed.
    why: str


def in_settling(
    reading: Reading, who: Rikishi, took_part: Mapping[str, Participation], changes: list[Change]
) -> Iterator[Omission]:
    """`took_part` is from History, and `changes` is all that the Ledger has for the rikishi."""
    paid = Counter[tuple[str, str, str]]()
    for each in changes:
        if isinstance(each.new, int) and isinstance(each.old, int):
            paid[basho_key(each.basho), each.field, each.rule] += each.new - each.old
    steps = [step for step in reading.stored.steps if step.job is Job.SYNC]
    # Any other basho in History was worked out by the league itself.
    ours = {basho_key(each.basho) for each in changes} | {basho_key(step.basho) for step in steps}
    for basho, participation in took_part.items():
        for field, rule, why in _withheld(participation) if basho_key(basho) in ours else ():
            if not paid[basho_key(basho), field, rule]:
                yield Omission(basho, (field, *_TRAINED) if field is Field.TP else (field,), why)
    for step in (step for step in steps if who.id in step.opening and not who.is_bot):
        fields = (Field.TP, Field.MOCHIKYUKIN, Field.MOMENTUM, Field.BASHO_COMPLETED)
        if not step.settled:
            why = "No training roll, mochikyukin or momentum yet: they come when it is settled."
            yield Omission(step.basho, fields, why)
        elif all(result.id != who.id for result in step.results):
            why = "No training roll, mochikyukin or momentum: they were not on its banzuke."
            yield Omission(step.basho, fields, why)


def _withheld(participation: Participation) -> Iterator[tuple[Field, Rule, str]]:
    """What a settled basho may not have paid, and why if so."""
    is_full, told = participation is Participation.FULL, participation.lower()
    if participation is Participation.AUTO_KYUJO:
        told += " (nothing declared, and no bouts or six days missed in a row)"
    if is_full or participation.is_withdrawal:
        cut = "" if is_full else f", after any cut for {told}"
        training = f"No TP: the training roll, or a Training ruling event, came to 0{cut}."
    else:
        training = f"No training roll: it is for those who fight the basho, and this was {told}."
    yield Field.TP, Rule.TRAINING, training
    purse = "the rates in Settings come to 0, or they had no rank"
    purse = purse if is_full else f"it is paid only for a full basho, and this was {told}"
    yield Field.MOCHIKYUKIN, Rule.MOCHIKYUKIN, f"No mochikyukin: {purse}."
    count = "a Count basho event says not" if is_full else f"it was {told}"
    yield Field.BASHO_COMPLETED, Rule.BASHO_COMPLETED, f"Not counted as completed: {count}."


def in_readying(reading: Reading, who: Rikishi) -> Iterator[Omission]:
    """The journal has the answers of the last few basho only."""
    if who.is_bot:
        return
    unseen = _unseen_answer(reading, who)
    for step in reading.stored.steps:
        is_theirs = who.id in step.opening and who.id not in step.bystanders
        if step.job is Job.READY and is_theirs:
            answer, readied = step.answered.get(who.id), step.readied.get(who.id)
            if answer:
                told = _parts_left_out(answer, readied) if readied else _all_left_out(answer)
                yield from (Omission(step.basho, *each) for each in told)
            elif not (readied or who.status is Status.RETIRED or unseen):
                why = "No sign-up was read under this name, so no TP or momentum were spent."
                yield Omission(step.basho, _BY_A_SIGN_UP, why)
    if unseen:
        yield unseen


def _all_left_out(answer: Answer) -> Iterator[tuple[tuple[str, ...], str]]:
    if answer.is_retiring:
        why = "it says that they are retiring, which takes an Intai event"
    elif answer.entry in (Intention.KYUJO, Intention.KOSHO):
        why = f"it says {answer.entry}, so their TP, momentum and Degeiko points wait"
    else:
        why = answer.unread.get(Part.PARTICIPATION) or "; and ".join(answer.faults)
        why = why or "it broke a rule, which the warning of `ready` names"
    yield _BY_A_SIGN_UP, f"Nothing was spent by the sign-up: {sentence(why)}"
    if fault := answer.unread.get(Part.DEGEIKO):
        yield _MOVED_BY[Part.DEGEIKO], f"The Degeiko answer was not applied: {fault}"


def _parts_left_out(answer: Answer, readied: Readied) -> Iterator[tuple[tuple[str, ...], str]]:
    for part, fields in _MOVED_BY.items():
        typed = f' "{answer.typed[part]}"' if part in answer.typed else ""
        asked = answer.wishes.only(part)
        if part in readied.refused:
            why = sentence(readied.refused[part])
            typed = "" if typed.strip() in why else typed
        elif answer.typed and asked != (readied.asked or readied.wishes).only(part):
            why = "it came after their first bout, which locks the one before."
        elif part is Part.MOMENTUM and not readied.wishes.momentum and _places_any(answer):
            why = "they had none to place."
        else:
            continue
        yield fields, f"The {part} answer{typed} was not applied: {why}"


def _places_any(answer: Answer) -> bool:
    return bool(answer.wishes.momentum or answer.wishes.momentum_share.attributes)


def _unseen_answer(reading: Reading, who: Rikishi) -> Omission | None:
    """Their latest row in the Sign-up tab, if `ready` has not read it as it now stands."""
    if not any(reading.sheet[sign_up.TAB]):
        return None
    basho = sign_up_basho(reading)
    place = reading.found.find(Job.READY, basho)
    if place is not None:
        step = reading.found.steps[place]
    elif reading.setup.is_last_counted(basho):  # It was readied by hand.
        return None
    else:
        step = Step(Job.READY, basho, dict(reading.roster), edition=LATEST)
    answers = SignUps(reading, None).of(step, step.directory(reading.roster.values()))
    answer, seen = answers.read_in_full().get(who.id), step.answered.get(who.id)
    if answer is None or (seen and (seen.wishes, seen.unread) == (answer.wishes, answer.unread)):
        return None
    which = Pointer(f"The sign-up at {answer.at}", "Their sign-up")
    why = Advice(which, " is not applied yet: `ready` has not been run since it came.")
    return Omission(basho, _BY_A_SIGN_UP, why)

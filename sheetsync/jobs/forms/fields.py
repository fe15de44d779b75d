"""Forms, made from the declarations of columns and events that the parser reads by."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from sheetsync.jobs.entries.shown_rows import tab_named
from sheetsync.league.attributes import Attribute
from sheetsync.league.words import squash
from sheetsync.workbook import event_kinds, master
from sheetsync.workbook.event_kinds import Kind
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import events
from sheetsync.workbook.tabs.common import SHIKONA
from sheetsync.workbook.values import cells


class Names(StrEnum):
    """Choices that only the workbook knows."""

    SHIKONA = auto()
    RETIRED = auto()
    HEYA = auto()
    BASHO = auto()
    PERKS = auto()


@dataclass(frozen=True)
class FormField:
    name: str  # Of its column or setting.
    label: str
    help: str
    choices: tuple[str, ...] = ()
    names: Names | None = None
    takes_several: bool = False  # With commas between.
    takes_any: bool = False  # Its choices are only examples.

    @classmethod
    def of(cls, column: Column[Any]) -> "FormField":
        name, is_a_list = str(column.name), column.parse is cells.names
        names = Names.SHIKONA if column.names_a_rikishi else _NAMES_IN.get(name)
        choices = tuple(map(str, column.choices)) or _choices_of(column.parse)
        return cls(
            name,
            name,
            column.note.replace("`", ""),
            choices,
            names,
            is_a_list,
            column.parse is cells.text,
        )


@dataclass(frozen=True)
class EventKind:
    name: str
    note: str
    jobs: tuple[str, ...]  # Those that apply it.


@dataclass(frozen=True)
class Form:
    tab: str
    note: str
    fields: tuple[FormField, ...]
    kind: EventKind | None = None


_NAMES_IN = {
    "Basho": Names.BASHO,
    "Heya": Names.HEYA,
    "Commentators": Names.SHIKONA,
    "Against": Names.SHIKONA,
}
_NAMES_FOR = {
    "Prestige": Names.RETIRED,
    "Perk": Names.PERKS,
    "Heya transfer": Names.HEYA,
    "Free heya transfer": Names.HEYA,
}


def tab_names() -> list[str]:
    return [tab.name for tab in master.TYPED_IN]


def kinds_of_event() -> list[EventKind]:
    return list(map(_event_kind, dict.fromkeys(kind.name for kind in _kinds())))


def form_of(tab_name: str, event: str = "") -> Form:
    """That of Events follows the kind of `event`, if it is one."""
    tab = tab_named(tab_name)
    fields = {column: FormField.of(column) for column in tab.columns if not column.by_tool}
    if tab is not events.TAB or not (kind := _kind_named(event)):
        return Form(tab.name, tab.note, tuple(fields.values()))
    told = _event_kind(kind.name)
    who, value, basho = (fields[each] for each in (SHIKONA, events.VALUE, events.BASHO))
    fields[SHIKONA] = replace(who, help="")
    if kind is event_kinds.HEYA_BONUS:
        fields[SHIKONA] = replace(who, label="Heya", help="", names=Names.HEYA)
    fields[events.VALUE] = _value_of(
        kind, value, is_optional=kind.may_be_empty or bool(told.jobs[1:])
    )
    default = "the current basho" if "sync" in told.jobs else "the basho that is readied next"
    fields[events.BASHO] = replace(basho, help=f"Leave it empty for {default}.")
    first = (SHIKONA, *[events.VALUE] * bool(kind.value))
    rest = (each for each in fields if each not in (SHIKONA, events.VALUE, events.EVENT))
    return Form(tab.name, tab.note, tuple(fields[each] for each in (*first, *rest)), told)


def _kinds() -> tuple[Kind, ...]:
    return (*event_kinds.FOR_SYNC, *event_kinds.FOR_READY)


def _kind_named(name: str) -> Kind | None:
    try:
        return events.EVENT.parse(name)
    except cells.UnreadableError:
        return next((each for each in _kinds() if squash(each.name) == squash(name)), None)


def _event_kind(name: str) -> EventKind:
    """One name may be two kinds, as a Recovery Die is used in a basho or before it."""
    kinds = [each for each in _kinds() if each.name == name]
    jobs = tuple("sync" if each in event_kinds.FOR_SYNC else "ready" for each in kinds)
    note = " ".join(each.note for each in kinds).replace(" The heya goes under Shikona.", "")
    return EventKind(
        str(name), note.replace("With no Value", "With no day").replace("`", '"'), jobs
    )


def _value_of(kind: Kind, field: FormField, is_optional: bool) -> FormField:
    label, _, example = kind.value.partition("such as ")
    label = label.rstrip(", ") or "what is given"
    help = f"Such as: {example}." if example else "It may be left empty." * is_optional
    return replace(
        field,
        label=label[0].upper() + label[1:],
        help=help,
        choices=kind.choices or _choices_of(kind.parse),
        takes_any=False,
        names=_NAMES_FOR.get(kind.name),
    )


def _choices_of(parse: cells.Parser[Any]) -> tuple[str, ...]:
    if parse is cells.attribute:
        return tuple(map(str, Attribute))
    return ("Yes", "No") if parse is cells.yes_or_no else ()
